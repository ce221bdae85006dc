"""The sign of an integral, the total area, the average value, and when the theorem applies."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from algebench_widgets.cas import Number, points_between
from algebench_widgets.cas.queries.area import Area, AreaQuery
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.question import Reveal
from algebench_widgets.quiz.subject import Subject, is_known
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.constructions import (
    Settings,
    found,
    one_of,
    tool_kind,
    word_options,
)
from algebench_widgets.quiz.writing.numbers import HALF, Mistake
from algebench_widgets.quiz.writing.phrases import at
from algebench_widgets.quiz.writing.places import round_spans
from algebench_widgets.quiz.writing.regions import (
    Bounds,
    also_answers,
    by_hand,
    numeric_draft,
    shaded,
    unbroken_spans,
    value_of,
)

_SIGNS = {
    "positive": "More area lies above the axis than below it",
    "negative": "More area lies below the axis than above it",
    "zero": "As much area lies above the axis as below it",
}
_BETWEEN = ("area-sign", "area-total")
_VERDICTS = ("applies", "unbounded", "negative")
_AREA, _AVERAGE = r"\text{total area}", r"\text{average}"


def _spans(subject: Subject, chance: Random) -> Iterator[Settings]:
    return ({"on": on} for on in unbroken_spans(subject, chance))


def _across_zeros(subject: Subject, chance: Random) -> Iterator[Settings]:
    """Those on which the curve crosses the axis come first."""
    spans = list(unbroken_spans(subject, chance))
    spans.sort(key=lambda on: not subject.points("zero", on[0].approx, on[1].approx))
    return ({"on": on} for on in spans)


def _area(subject: Subject, claim: Result) -> Area | None:
    bounds = Bounds(subject, claim)
    answer = found(AreaQuery(*bounds.given)) if bounds.are_fair else None
    return answer if answer and answer.integral.value and not answer.pole else None


def _sign(answer: Area | None) -> str | None:
    if answer is None or (value := answer.integral.value) is None:
        return None
    return "positive" if value.approx > 0 else "negative" if value.approx < 0 else "zero"


def _write_sign(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer, bounds = _area(subject, claim), Bounds(subject, claim)
    if not (answer and answer.integral.value and (sign := _sign(answer))):
        return None
    reasons = {word: bounds.worded(why) for word, why in _SIGNS.items()}
    options = {
        word: (word.capitalize(), f"That needs {why[0].lower()}{why[1:].replace(' lies', '')}.")
        for word, why in reasons.items()
    }
    given = f"Let {bounds.second}. " if bounds.other else ""
    value = subject.in_figures(answer.integral.value).equation(bounds.integral)
    return Draft(
        rf"{given}Is $\displaystyle {bounds.integral}$ positive, negative or zero?",
        *word_options(sign, options),
        bounds.worded("Area above the axis counts as positive, and area below it as negative."),
        f"{reasons[sign]}, and ${value}$.",
        reveal=bounds.reveal(),
        order=tuple(_SIGNS),
    )


def _write_total(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer, bounds = _area(subject, claim), Bounds(subject, claim)
    if answer is None or not answer.signs or (key := by_hand(answer.area, subject)) is None:
        return None
    mistakes = []
    if signed := by_hand(answer.integral, subject):
        cancels = bounds.worded(
            "That is the integral, in which area below the axis counts as negative."
        )
        places = "crossings" if bounds.other else "zeros"
        size = f"Parts have cancelled. Split the interval at the {places} first."
        mistakes += [Mistake(signed, cancels), Mistake(-signed, size)] if -1 in answer.signs else []
    integral = f"${bounds.integral}$" if bounds.other else "the integral"
    methods: dict[object, str] = {
        (1,): f"The curve is never below the axis, so the area is {integral}",
        (-1,): f"The curve is never above the axis, so the area is minus {integral}",
    }
    method = methods.get(
        answer.signs, "Split the interval where the sign changes, and add the parts' sizes"
    )
    texts = (
        f"What is the total area of {bounds.region}?",
        bounds.worded("First find where the curve is above the axis, and where it is below."),
        f"{bounds.worded(method)}: ${key.equation(_AREA)}$.",
    )
    return numeric_draft(texts, key, mistakes, bounds.reveal(), chance)


def _write_average(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer, bounds = _area(subject, claim), Bounds(subject, claim)
    key = answer and by_hand(answer.average, subject)
    if not (answer and key and (integral := by_hand(answer.integral, subject))):
        return None
    first, last = (subject.in_figures(subject.put(subject.body, end)) for end in bounds.ends)
    width = subject.in_figures(bounds.ends[1] - bounds.ends[0])
    mistakes = [
        Mistake((first + last) * HALF, "That averages the two ends, and ignores all between."),
        Mistake(integral, "That is the integral. Divide it by the width of the interval."),
        Mistake((last - first) / width, "That is the average rate of change."),
    ]
    texts = (
        f"What is the average value of ${subject.f}$ on {bounds.interval}?",
        "It is the height of the rectangle that has the same signed area.",
        f"Divide ${integral.equation(bounds.integral)}$ by the width, ${width.shown}$: "
        f"${key.equation(_AVERAGE)}$.",
    )
    draft = numeric_draft(texts, key, mistakes, bounds.reveal(), chance)
    return replace(draft, tells=also_answers(subject, claim, "area-sign", "area-total"))


def _beside_poles(subject: Subject, chance: Random) -> Iterator[Settings]:
    """Across a pole and clear of it by turns, so that the answer is not always no."""
    spans = [(span, subject.bounds(span)) for span in round_spans(subject, chance)]
    across = [(span.lo, span.hi) for span, ends in spans if subject.points("asymptote", *ends)]
    for pair in zip(across, unbroken_spans(subject, chance), strict=False):
        yield from ({"on": on} for on in (pair if chance.random() < 0.7 else pair[::-1]))


def _pole(subject: Subject, claim: Result) -> Number | None:
    """One at which the integral is shown to diverge."""
    answer = found(AreaQuery(*Bounds(subject, claim).given))
    absence = answer and answer.integral.absence
    return absence.place if absence and absence.lack == "diverges" else None


def _verdict(subject: Subject, claim: Result) -> str | None:
    bounds, breaks = Bounds(subject, claim), subject.features.singularities
    lo, hi = (end.approx for end in bounds.ends)
    if not bounds.are_fair or not subject.points("asymptote") or not is_known(breaks, lo, hi):
        return None
    if points_between(breaks, lo, hi):
        return "unbounded" if _pole(subject, claim) else None
    return "applies" if _area(subject, claim) else None


def _write_theorem(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    if (verdict := _verdict(subject, claim)) is None:
        return None
    f, bounds, pole = subject.f, Bounds(subject, claim), _pole(subject, claim)
    options = {
        "applies": (f"Yes: ${f}$ is continuous there", "Look for a break, ends included."),
        "unbounded": (f"No: ${f}$ is unbounded there", "No asymptote lies on this interval."),
        "negative": (f"No: ${f}$ has to be positive", "The theorem holds for either sign."),
    }
    why = f"${f}$ is continuous on {bounds.interval}, and that is all that the theorem asks."
    if pole:
        why = f"${f}$ is unbounded near {at(subject, pole)}, and the integral diverges."
    return Draft(
        rf"Does the fundamental theorem of calculus give $\displaystyle {bounds.integral}$?",
        *word_options(verdict, options),
        "What does the theorem ask of the integrand, on the whole closed interval?",
        why,
        reveal=Reveal((subject.stretch_around(pole.approx),), walls=(pole.approx,))
        if pole
        else bounds.reveal(),
        order=_VERDICTS,
        tells=facts.feature_at(point)
        if pole and (point := subject.break_at(pole.approx))
        else facts.NOTHING,
    )


def _sign_truth(claim: Result, subject: Subject) -> Truth | None:
    return one_of(_sign(_area(subject, claim)), _SIGNS)


def _theorem_truth(claim: Result, subject: Subject) -> Truth | None:
    return one_of(_verdict(subject, claim), _VERDICTS)


KINDS = tuple(
    tool_kind(
        name,
        "area",
        settings,
        truth,
        write,
        reads=("on",),
        between=name in _BETWEEN,
        wait=wait,
        layers=shaded,
    )
    for name, settings, truth, write, wait in (
        ("area-sign", _across_zeros, _sign_truth, _write_sign, 0.0),
        ("area-theorem", _beside_poles, _theorem_truth, _write_theorem, 0.2),
        ("area-total", _across_zeros, value_of(_area, "area"), _write_total, 0.4),
        ("area-average", _spans, value_of(_area, "average"), _write_average, 0.8),
    )
)
