"""A question as a kind drafts it, the check of its options, and the finished question."""

import hashlib
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

import msgspec

from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.formula import drawable
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.quiz.boxes import with_box
from algebench_widgets.quiz.checker import are_equivalent, decide
from algebench_widgets.quiz.claims import Claim
from algebench_widgets.quiz.facts import NOTHING, Facts, asked_by, told_by, topics_in
from algebench_widgets.quiz.question import (
    AnswerTest,
    Distractor,
    Frame,
    InputType,
    Question,
    Reveal,
)
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.spoilers import Exposure
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.units import unit_of_answer, with_nouns
from algebench_widgets.quiz.writing.phrases import given_values
from algebench_widgets.records import Record
from algebench_widgets.wording.worked import WorkedSolution

# The share of the axes' width by which a click may miss.
CLICK_TOLERANCE = 0.04
_MOST_DISTRACTORS = 3
# Options that differ by less than this share would make a trap of the question.
_LEAST_DIFFERENCE = 0.02


@dataclass(frozen=True)
class Option:
    text: str
    filler: str
    feedback: str = ""
    amount: Number | None = None
    # What its feedback gives away, and feedback that does not.
    tells: Facts = NOTHING
    discreet: str = ""

    @property
    def is_safe(self) -> bool:
        return not self.tells or bool(self.discreet)


@dataclass(frozen=True)
class Draft:
    prompt: str
    key: Option
    # Likeliest first. Some may turn out to be true, or alike: the checker weeds them out.
    distractors: Iterable[Option]
    hint: str
    explanation: str
    way: InputType = "choice"
    reveal: Reveal = field(default_factory=Reveal)
    graph_frame: Frame | None = None
    # It holds for all values of the parameters, so none need be stated.
    general: bool = False
    fewest_distractors: int = 2
    # Its options are whole numbers, which are easier to read in order.
    counts: bool = False
    # The test of a typed answer, where it is not the usual one for its claim.
    test: AnswerTest | None = None
    # What its prompt and explanation give away, beyond its own answer.
    tells: Facts = NOTHING
    # What would give its answer away, where that does not follow from its claim.
    asks: Facts | None = None
    # The options' fillers in the order to show them, where that is not for chance to decide.
    order: tuple[str, ...] = ()
    solution: WorkedSolution | None = None

    @property
    def keeps_parameters(self) -> bool:
        """Whether a typed answer has to be in terms of the parameters."""
        return self.general or (self.way == "formula" and self.key.amount is not None)


@dataclass(frozen=True)
class CheckedDraft:
    """A draft whose key is true and whose distractors are false, each marked on its own."""

    kind: str
    claim: Claim
    draft: Draft
    distractors: tuple[Option, ...]
    exposure: Exposure
    scope: Scope
    asks: Facts
    tells: Facts


def question_id(kind: str, about: object) -> str:
    """A name that stays the same when a claim gains a field with a default."""
    data = msgspec.json.encode(_without_defaults(about), order="sorted")
    return f"{kind}-{hashlib.blake2s(data, digest_size=6).hexdigest()}"


def _without_defaults(value: object) -> object:
    if not isinstance(value, Record):
        return value
    fields: dict[str, object] = {"type": value.__struct_config__.tag}
    for name, default in _defaults(type(value)):
        if (part := getattr(value, name)) != default:
            fields[name] = _without_defaults(part)
    return fields


@cache
def _defaults(record: type[Record]) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in msgspec.structs.fields(record)]


def check_draft(
    kind: str, claim: Claim, truth: Truth, draft: Draft, scope: Scope
) -> CheckedDraft | None:
    if decide(truth, draft.key.filler, scope) is not True or _shows_factor(draft.key, draft, scope):
        return None
    distractors: list[Option] = []
    for distractor in draft.distractors:
        if _shows_factor(distractor, draft, scope):
            continue
        others = (draft.key, *distractors)
        if not any(_alike(distractor, other) for other in others) and (
            decide(truth, distractor.filler, scope) is False
            and not any(
                not (distractor.amount and other.amount)
                and are_equivalent(truth, distractor.filler, other.filler, scope)
                for other in distractors
            )
        ):
            distractors.append(distractor)
        if sum(distractor.is_safe for distractor in distractors) == _MOST_DISTRACTORS:
            break
    if draft.way == "choice" and len(distractors) < draft.fewest_distractors:
        return None
    asks = asked_by(claim, scope) if draft.asks is None else draft.asks
    tells = draft.tells | (told_by(claim, scope) if draft.asks is None else asks)
    exposure = Exposure.of(claim, draft.way, draft.reveal)
    safe = sum(distractor.is_safe for distractor in distractors)
    if draft.way == "choice" and safe < draft.fewest_distractors:  # none can be spared
        tells = tells.union(*(each.tells for each in distractors if not each.is_safe))
        exposure = replace(exposure, tells=exposure.tells | topics_in(tells))
    return CheckedDraft(kind, claim, draft, tuple(distractors), exposure, scope, asks, tells)


def _shows_factor(option: Option, draft: Draft, scope: Scope) -> bool:
    """Whether it is in symbols, among which the factors between units would stand."""
    if not scope.converts_units or draft.graph_frame:
        return False
    return not scope.values.keys().isdisjoint(re.findall(r"\w+", option.filler))


def _with_unit(option: Option, unit: Unit) -> str:
    """Symbols bring their own unit, and a word needs none."""
    is_figure = option.amount and not option.amount.is_symbolic and option.text.endswith("$")
    return f"{unit.after_latex(option.text[:-1])}$" if is_figure else option.text


def _alike(a: Option, b: Option) -> bool:
    if a.amount and b.amount:
        x, y = a.amount.approx, b.amount.approx
        return (
            a.text == b.text
            or not math.isfinite(x)
            or math.isclose(x, y, rel_tol=_LEAST_DIFFERENCE)
        )
    return a.text == b.text


def _given(draft: Draft, scope: Scope) -> str:
    """The sentence that states the values. Only "Take" invites putting them into the answer."""
    if draft.general:
        return ""
    return given_values(scope, "Assume values near" if draft.keeps_parameters else "Take")


def finish(checked: CheckedDraft, secrets: Facts, seed: int) -> Question:
    """The question, less any feedback on the facts or topics that later ones ask about."""
    draft, scope = checked.draft, checked.scope
    distractors = []
    for each in checked.distractors:
        told = each.tells - checked.tells
        if secrets.isdisjoint(told | topics_in(told)):
            distractors.append(each)
        elif each.discreet:
            distractors.append(replace(each, feedback=each.discreet, tells=NOTHING))
    if draft.way == "choice":
        del distractors[_MOST_DISTRACTORS:]
    frame = scope.frame
    question = Question(
        id=question_id(checked.kind, checked.claim),
        kind=checked.kind,
        prompt=with_nouns(draft.prompt, scope) + _given(draft, scope),
        options=(),
        answer=0,
        explanation=draft.explanation,
        checked=True,
        way=draft.way,
        hint=draft.hint,
        claim=checked.claim,
        values=dict(scope.values),
        given=_given(draft, scope),
        frame=frame,
        reveal=draft.reveal,
        solution=draft.solution,
        tells=tuple(sorted(checked.tells.union(*(each.tells for each in distractors)))),
    )
    if draft.way == "choice":
        options = [draft.key, *distractors]
        chance = Random(f"{seed} {question.id}")
        chance.shuffle(options)
        if draft.counts:  # either way round, or the key of a small count would mostly come first
            options.sort(key=lambda option: int(option.filler), reverse=chance.random() < 0.5)
        if draft.order:
            options.sort(key=lambda option: draft.order.index(option.filler))
        return _with_options(question, options, draft, scope)
    key = key_of(draft.key, scope)
    width = frame.x_range[1] - frame.x_range[0]
    question = msgspec.structs.replace(
        question,
        answer=key,
        slips=tuple(
            Distractor(key_of(distractor, scope), distractor.feedback) for distractor in distractors
        ),
        tolerance=CLICK_TOLERANCE * width if draft.way == "click" else 0.0,
    )
    fixed = () if draft.keeps_parameters else scope.values
    return with_box(question, scope, fixed, draft.test)


def _with_options(
    question: Question, options: Sequence[Option], draft: Draft, scope: Scope
) -> Question:
    drawn = options if draft.graph_frame else ()
    unit = PURE if draft.general else unit_of_answer(question.claim, scope)
    return msgspec.structs.replace(
        question,
        options=tuple(_with_unit(option, unit) for option in options),
        answer=options.index(draft.key),
        feedback=tuple(option.feedback for option in options),
        fillers=tuple(option.filler for option in options),
        graphs=tuple(drawable(parsed(option.filler), scope.variable) for option in drawn),
        graph_frame=draft.graph_frame,
    )


def key_of(option: Option, scope: Scope) -> Number:
    if amount := option.amount:
        return Number(amount.approx, amount.shown if amount.form else None, amount.spelling)
    # A function has no one value, so its `approx` is its first in the domain.
    shown = drawable(tree := scope.parse(option.filler))
    heights = [y for y in scope.sample(tree, scope.probes).tolist() if math.isfinite(y)]
    return Number(next(iter(heights), 0.0), shown.latex, shown.text)
