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
    Kind,
    finish,
    full_prompt,
)
from algebench_widgets.quiz.kinds import KINDS
from algebench_widgets.quiz.pool import pools_of
from algebench_widgets.quiz.question import InputType, Key, Question, Range, Reveal
from algebench_widgets.quiz.spoilers import Exposure, told_by
from algebench_widgets.quiz.subject import Subject

ROUND_SIZE = 4
_POOLS_IN_USE = threading.Lock()
_USUAL_RANKING = ("extrema", "singularities", "zeros", "limits_at_infinity", "inflections")


def generate_questions(
    report: Report,
    *,
    ranked: Sequence[str] = (),
    x_range: Range | None = None,
    asked: Sequence[Question] = (),
    seed: int = 0,
    count: int = ROUND_SIZE,
    in_sight: bool = False,
) -> tuple[Question, ...]:
    """Up to `count` checked questions that are not among `asked`, in rounds of at most four.

    `ranked` names the report's features, best first: the first round is about those.
    `x_range` is the part of the curve to ask about. With `in_sight`, the learner can see the
    lesson, so questions that it answers in print come later.
    """
    subject = Subject.of(report, x_range)
    if report.degenerate or subject.is_enormous:
        return ()
    new: list[Question] = []
    while len(new) < count:
        earlier = [*asked, *new]
        size = min(ROUND_SIZE, count - len(new))
        chance = Random(f"{seed} {len(earlier)}")
        kinds = _kinds_in_turn(ranked or _USUAL_RANKING, earlier, in_sight, chance)
        with _POOLS_IN_USE:
            chosen = _round(subject, kinds, earlier, seed, size, told_by(earlier))
            chosen = chosen or _round(subject, kinds, earlier, seed, size, set())
        new += number_rounds(chosen, earlier)
        if not chosen or count <= ROUND_SIZE:  # better a short round than a straggler
            break
    return tuple(new)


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
    seen = {mark for question in asked for mark in (question.id, question.prompt)}
    joined = []
    for question in (*first, *unspoilt):
        is_own = question.source == "teacher"  # two of theirs may share a prompt
        if question.id not in seen and (is_own or question.prompt not in seen):
            joined.append(question)
            seen |= {question.id, question.prompt}
    return tuple(joined)


def for_export(questions: Sequence[Question]) -> tuple[Question, ...]:
    """With no kernel to mark a typed formula, its known slips become options."""

    def as_choice(question: Question) -> Question:
        if question.way != "formula" or not isinstance(question.answer, Key) or not question.slips:
            return question
        options = [(question.answer, ""), *((s.key, s.feedback) for s in question.slips[:3])]
        Random(question.id).shuffle(options)
        return replace(
            question,
            way="choice",
            options=tuple(f"${key.latex or key.text}$" for key, _ in options),
            answer=options.index((question.answer, "")),
            feedback=tuple(feedback for _, feedback in options),
            fillers=tuple(key.text for key, _ in options),
            slips=(),
        )

    return tuple(map(as_choice, questions))


def _round(
    subject: Subject,
    kinds: Sequence[Kind[Any]],
    asked: Sequence[Question],
    seed: int,
    size: int,
    told: set[Claim],
) -> list[Question]:
    taken: set[object] = {mark for question in asked for mark in (question.id, question.prompt)}
    taken |= {question.claim for question in asked if question.source != "rules"} | told
    order: list[CheckedDraft] = []

    def is_wanted(way: InputType, name: str, claim: Claim) -> bool:
        is_new = name not in taken and claim not in taken
        return is_new and _slot(Exposure.of(claim, way, Reveal()), order) is not None

    for kind in kinds:
        way: InputType = "sketch" if kind.name == "sketch" else "choice"
        for checked in pools_of(subject, seed)[kind.name].questions(partial(is_wanted, way)):
            slot, prompt = _slot(checked.exposure, order), full_prompt(checked.draft, subject)
            if slot is not None and prompt not in taken:
                order.insert(slot, checked)
                taken.add(prompt)
                break
        if len(order) == size:
            break
    questions = []
    for position, checked in enumerate(order):
        secrets = frozenset().union(*(later.exposure.asks for later in order[position + 1 :]))
        questions.append(finish(checked, subject, secrets, seed))
    return questions


def _kinds_in_turn(
    ranked: Sequence[str], asked: Sequence[Question], in_sight: bool, chance: Random
) -> list[Kind[Any]]:
    """The opening round follows the ranking. After it, the least used kinds come first."""
    uses = Counter(question.kind for question in asked)
    opening = not any(question.source == "rules" for question in asked)

    def turn(kind: Kind[Any]) -> float:
        rank = min((ranked.index(f) for f in kind.features if f in ranked), default=len(ranked))
        printed = in_sight and not kind.derived
        if not opening:
            return kind.pace * uses[kind.name] + kind.wait + 0.03 * rank + 0.8 * printed
        if in_sight:
            return kind.wait + 0.3 * min(rank, 4) + 9 * printed
        return 10 * rank + kind.wait * (30 if kind.derived else 1)

    return sorted(KINDS, key=lambda kind: turn(kind) + chance.uniform(0, 0.7))


def _slot(new: Exposure, order: Sequence[CheckedDraft]) -> int | None:
    """The latest place in the round where it neither is spoilt nor spoils."""
    for slot in range(len(order), -1, -1):
        spoilt = any(earlier.exposure.spoils(new) for earlier in order[:slot])
        if not spoilt and not any(new.spoils(later.exposure) for later in order[slot:]):
            return slot
    return None
