"""Choose rounds of questions: varied, never repeated, and in an order that spoils nothing."""

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from algebench_widgets.cas import Report
from algebench_widgets.quiz.claims import Claim
from algebench_widgets.quiz.draft import (
    CheckedDraft,
    finish,
)
from algebench_widgets.quiz.facts import NOTHING, Facts
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds.tools import TOOL_NAMES
from algebench_widgets.quiz.pool import Pool, pools_of, pools_of_tool
from algebench_widgets.quiz.question import Question, Range, Reveal
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.spoilers import Exposure
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.topics import check_kinds

ROUND_SIZE = 4
# How far chance may move a kind's turn.
_SHUFFLE = 0.7
_POOLS_IN_USE = threading.Lock()
_USUAL_RANKING = ("extrema", "singularities", "zeros", "limits_at_infinity", "inflections")


def generate_questions(
    about: Report | Scope | Sequence[Scope],
    *,
    ranked: Sequence[str] = (),
    x_range: Range | None = None,
    asked: Sequence[Question] = (),
    seed: int = 0,
    count: int = ROUND_SIZE,
    in_sight: bool = False,
    kinds: str | Iterable[str] | None = None,
) -> tuple[Question, ...]:
    """Up to `count` checked questions that are not among `asked`, in rounds of at most four.

    They are about a report, on the part of its curve in `x_range`, or about any subjects.
    `ranked` names the report's features, best first: the first round is about those.
    With `in_sight`, the learner can see the lesson, so questions that it answers in print come
    later. None asks for what an earlier one gave away. `kinds` keeps to the kinds or topics so
    named, and one may then come several times in a round.
    """
    wanted = None if kinds is None else check_kinds(kinds)
    subject = Subject.of(about, x_range) if isinstance(about, Report) else about
    scopes = [subject] if isinstance(subject, Scope) else subject
    pools = [
        pool
        for scope in scopes
        if scope.has_questions
        for pool in _pools(scope, seed, TOOL_NAMES if wanted else scope.tools.settings)
        if wanted is None or pool.kind.name in wanted
    ]
    new: list[Question] = []
    while len(new) < count:
        earlier = [*asked, *new]
        size = min(ROUND_SIZE, count - len(new))
        chance = Random(f"{seed} {len(earlier)}")
        turns = _in_turn(pools, ranked or _USUAL_RANKING, earlier, in_sight, chance)
        turns *= size if wanted else 1
        with _POOLS_IN_USE:
            chosen = _round(turns, earlier, seed, size, _told_by(earlier))
        new += number_rounds(chosen, earlier)
        # A short round is better than a straggler, unless the caller has set the length.
        if not chosen or (count <= ROUND_SIZE and not wanted):
            break
    return tuple(new)


def _pools(scope: Scope, seed: int, tools: Iterable[str]) -> list[Pool]:
    brought = (pool for tool in tools for pool in pools_of_tool(tool, scope, seed))
    return [*pools_of(scope, seed), *brought]


def number_rounds(questions: Iterable[Question], asked: Sequence[Question]) -> tuple[Question, ...]:
    """The questions as the round that follows `asked`."""
    number = 1 + max((question.round for question in asked), default=0)
    return tuple(replace(question, round=number) for question in questions)


def join_round(
    first: Sequence[Question], then: Sequence[Question], asked: Sequence[Question]
) -> tuple[Question, ...]:
    """One round from two sources, less repeats and any of `then` that `first` gives away."""
    exposures = [Exposure.of(question.claim, question.way, question.reveal) for question in first]
    unspoilt = [
        question
        for question in then
        if not any(
            e.spoils(Exposure.of(question.claim, question.way, question.reveal)) for e in exposures
        )
    ]
    seen = set(map(identity_of, asked))
    joined: list[Question] = []
    for question in (*first, *unspoilt):
        is_told = question.source == "model" and _told_by((*asked, *joined)) & set(question.tells)
        if identity_of(question) not in seen and not is_told:
            joined.append(question)
            seen.add(identity_of(question))
    return tuple(joined)


def identity_of(question: Question) -> object:
    """What two questions share if one repeats the other, even in a file from another release."""
    if question.claim is None or question.source == "teacher":
        return question.id
    return question.kind, question.claim


def _told_by(questions: Iterable[Question]) -> Facts:
    return NOTHING.union(*(question.tells for question in questions))


def _round(
    pools: Sequence[Pool], asked: Sequence[Question], seed: int, size: int, told: Facts
) -> list[Question]:
    taken = set(map(identity_of, asked))
    proposed = {question.claim for question in asked if question.source != "rules"}
    order: list[CheckedDraft] = []

    def is_wanted(kind: str, claim: Claim) -> bool:
        if (kind, claim) in taken or claim in proposed:
            return False
        # Of all ways to ask a claim, a sketch is the hardest to spoil.
        return bool(_slots(kind, Exposure.of(claim, "sketch", Reveal()), order))

    for pool in pools:
        for checked in pool.questions(partial(is_wanted, pool.kind.name)):
            if told.isdisjoint(checked.asks) and (slot := _slot(checked, order)) is not None:
                order.insert(slot, checked)
                taken.add((checked.kind, checked.claim))
                break
        if len(order) == size:
            break
    questions = []
    for position, checked in enumerate(order):
        secrets = frozenset().union(
            *(later.exposure.asks | later.asks for later in order[position + 1 :])
        )
        questions.append(finish(checked, secrets, seed))
    return questions


def _in_turn(
    pools: Sequence[Pool],
    ranked: Sequence[str],
    asked: Sequence[Question],
    in_sight: bool,
    chance: Random,
) -> list[Pool]:
    """The opening round follows the ranking. After it, the least used kinds come first.

    A kind's turn is counted in uses: 1 is the wait that being asked once adds.
    """
    uses = Counter(question.kind for question in asked)
    opening = not any(question.source == "rules" for question in asked)

    def turn(kind: Kind[Any, Any]) -> float:
        rank = min((ranked.index(f) for f in kind.features if f in ranked), default=len(ranked))
        printed = in_sight and not kind.derived
        if kind.tool:  # the teacher has opened it to teach it
            return 2 * uses[kind.name] + kind.wait - 2
        if not opening:  # the ranking only breaks ties
            return kind.pace * uses[kind.name] + kind.wait + 0.03 * rank + 0.8 * printed
        if in_sight:  # what the page prints comes after all else
            return kind.wait + 0.3 * min(rank, 4) + 9 * printed
        return 10 * rank + kind.wait * (30 if kind.derived else 1)  # the ranking outweighs all else

    return sorted(pools, key=lambda pool: turn(pool.kind) + chance.uniform(0, _SHUFFLE))


def _slot(new: CheckedDraft, order: Sequence[CheckedDraft]) -> int | None:
    """The latest place in the round where it neither is spoilt nor spoils."""
    for slot in reversed(_slots(new.kind, new.exposure, order)):
        is_told = any(earlier.tells & new.asks for earlier in order[:slot])
        if not is_told and not any(new.tells & later.asks for later in order[slot:]):
            return slot
    return None


def _slots(kind: str, new: Exposure, order: Sequence[CheckedDraft]) -> list[int]:
    """The places that its topics and its drawing allow."""
    return [
        slot
        for slot in range(len(order) + 1)
        if not any(other.exposure.spoils(new, other.kind == kind) for other in order[:slot])
        and not any(new.spoils(other.exposure, other.kind == kind) for other in order[slot:])
    ]
