"""The slope of F, the area so far: its sign and why, and its value."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from algebench_widgets.cas.queries.accumulation import Accumulated, AccumulationQuery
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.constructions import (
    Settings,
    found,
    one_of,
    tool_kind,
    word_options,
)
from algebench_widgets.quiz.writing.numbers import Mistake
from algebench_widgets.quiz.writing.phrases import applied, at
from algebench_widgets.quiz.writing.regions import (
    Bounds,
    also_answers,
    by_hand,
    numeric_draft,
    shaded,
    unbroken_spans,
    value_of,
)

_ENDS = ("start", "at")
_REASONS = ("positive", "negative", "rises", "falls")


def _settings(subject: Subject, chance: Random) -> Iterator[Settings]:
    return ({"start": a, "at": b} for a, b in unbroken_spans(subject, chance))


def _misleads(subject: Subject, x: float) -> bool:
    """Whether f and F head opposite ways, so that the wrong reason gives the wrong verdict."""
    bottom, top = subject.frame.y_range
    return subject.height(x) * subject.height(x, 1) * subject.width < -1e-6 * (top - bottom) ** 2


def _misleading(subject: Subject, chance: Random) -> Iterator[Settings]:
    return (each for each in _settings(subject, chance) if _misleads(subject, each["at"].approx))


def _accumulated(subject: Subject, claim: Result) -> Accumulated | None:
    bounds = Bounds(subject, claim, _ENDS)
    answer = found(AccumulationQuery(*bounds.given)) if bounds.are_fair else None
    return answer if answer and answer.slope.value and answer.is_continuous else None


def _defined(subject: Subject, claim: Result) -> tuple[str, str]:
    """F's letter, and the sentence that defines it."""
    taken = (subject.variable, subject.f, *subject.values)
    name, dummy = (next(c for c in letters if c not in taken) for letters in ("FAGHQW", "tsuwzq"))
    start = subject.amount(claim["start"]).shown
    integral = rf"\int_{{{start}}}^{{{subject.x}}} {subject.f}({dummy}) \, d{dummy}"
    return name, rf"Let $\displaystyle {name}({subject.x}) = {integral}$."


def _reason(subject: Subject, claim: Result) -> str | None:
    answer = _accumulated(subject, claim)
    height = answer.slope.value.approx if answer and answer.slope.value else 0
    if not height or not _misleads(subject, subject.amount(claim["at"]).approx):
        return None
    return "positive" if height > 0 else "negative"


def _write_trend(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    if (reason := _reason(subject, claim)) is None:
        return None
    (name, definition), f, bounds = (
        _defined(subject, claim),
        subject.f,
        Bounds(subject, claim, _ENDS),
    )
    sign = f"Check the sign of ${applied(subject, bounds.ends[1])}$."
    bend = f"Whether ${f}$ rises or falls tells how ${name}$ bends, not which way it goes."
    options = {
        "positive": (f"Increasing, because ${f}$ is positive there", sign),
        "negative": (f"Decreasing, because ${f}$ is negative there", sign),
        "rises": (f"Increasing, because ${f}$ is increasing there", bend),
        "falls": (f"Decreasing, because ${f}$ is decreasing there", bend),
    }
    effect = "gains" if reason == "positive" else "loses"
    return Draft(
        f"{definition} What is ${name}$ doing at {at(subject, bounds.ends[1])}, and why?",
        *word_options(reason, options),
        f"As ${subject.x}$ moves on a little, is the new strip of area above the axis or below?",
        f"${name}' = {f}$, which is {reason} there. So ${name}$ {effect} with each new strip.",
        reveal=bounds.reveal(),
    )


def _write_slope(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer, bounds = _accumulated(subject, claim), Bounds(subject, claim, _ENDS)
    if answer is None or (key := by_hand(answer.slope, subject)) is None:
        return None
    (name, definition), (start, place) = _defined(subject, claim), bounds.ends
    first = subject.in_figures(subject.put(subject.body, start))
    mistakes = [Mistake(key - first, "The start adds a constant, which has no slope.")]
    if value := by_hand(answer.value, subject):
        mistakes.append(Mistake(value, f"That is the value of ${name}$, not its slope."))
    if slope := subject.written(1):
        amount = subject.in_figures(subject.put(slope, place))
        mistakes.append(Mistake(amount, f"That is the slope of ${subject.f}$, not of ${name}$."))
    asked = rf"{name}'\left({place.shown}\right)"
    texts = (
        f"{definition} What is ${asked}$?",
        "No integration is needed.",
        f"By the fundamental theorem, ${key.equation(f'{asked} = {applied(subject, place)}')}$.",
    )
    draft = numeric_draft(texts, key, mistakes, bounds.reveal(), chance)
    tells = facts.value_at(place) | also_answers(subject, claim, "accumulation-trend")
    return replace(draft, tells=tells)


def _trend_truth(claim: Result, subject: Subject) -> Truth | None:
    return one_of(_reason(subject, claim), _REASONS)


_kind = partial(tool_kind, reads=_ENDS, layers=partial(shaded, names=_ENDS))
KINDS = (
    _kind("accumulation-trend", "accumulation", _misleading, _trend_truth, _write_trend),
    _kind(
        "accumulation-slope",
        "accumulation",
        _settings,
        value_of(_accumulated, "slope"),
        _write_slope,
        wait=0.4,
    ),
)
