"""The absolute extremes on an interval, and whether the extreme value theorem promises them."""

from functools import partial
from random import Random

from algebench_widgets.cas.queries.extremes import Extreme, Extremes, ExtremesQuery
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing import points
from algebench_widgets.quiz.writing.constructions import (
    found,
    one_of,
    tool_kind,
    tree_at,
    word_options,
)
from algebench_widgets.quiz.writing.numbers import Mistake, typed_or_chosen
from algebench_widgets.quiz.writing.phrases import applied, listed
from algebench_widgets.wording.tools.slopes import what_fails

_MOST_CANDIDATES = 5
_VERDICTS = {
    "holds": ("Yes, because it is continuous there", "Look for a break in the interval."),
    "broken": ("No, because it is not continuous there", "The curve is unbroken on this interval."),
    "rough": (
        "No, because it is not differentiable there",
        "This theorem does not ask for a derivative.",
    ),
    "no-turn": ("No, because it has no turning point there", "An extreme may lie at an end."),
}


def _extremes(subject: Subject, claim: Result) -> Extremes | None:
    ends = (tree_at(subject, end.spelling) for end in points.bounds(subject, claim))
    return found(ExtremesQuery(subject.report.formula, subject.values, *ends))


def _verdict(claim: Result, subject: Subject) -> Truth | None:
    if (extremes := _extremes(subject, claim)) is None:
        return None
    return one_of("broken" if extremes.discontinuity else "holds", _VERDICTS)


def _write_verdict(subject: Subject, claim: Result, _chance: Random) -> Draft | None:
    a, b = points.bounds(subject, claim)
    # With nothing odd anywhere, the answer is yes before the question is read.
    extremes = _extremes(subject, claim) if points.odd_places(subject) else None
    if extremes is None:
        return None
    fault, on = extremes.discontinuity, points.closed(a, b)
    key, others = word_options("broken" if fault else "holds", _VERDICTS)
    return Draft(
        f"Does the extreme value theorem promise that ${subject.f}$ has an absolute maximum and "
        f"minimum on {on}?",
        key,
        # A broken function is not differentiable either, so that option would be half true.
        [each for each in others if not (fault and each.filler == "rough")],
        "What does the theorem ask of the function, and of the interval?",
        f"{points.said(subject, what_fails(fault))} The theorem needs continuity on all of {on}."
        if fault
        else f"${subject.f}$ is continuous on the closed interval {on}, and that is enough.",
        reveal=points.showing(subject, a, b),
        asks=points.giveaways(subject, claim, fault.place if fault else None),
        order=tuple(_VERDICTS),
    )


def _reached(which: str, extremes: Extremes | None) -> Extreme | None:
    extreme = extremes and (extremes.maximum if which == "maximum" else extremes.minimum)
    return extreme if extreme and extreme.reached and not extreme.stretches else None


def _value(which: str, claim: Result, subject: Subject) -> Truth | None:
    extreme = _reached(which, _extremes(subject, claim))
    return points.amount_truth(extreme.value) if extreme else None


def _write_value(which: str, subject: Subject, claim: Result, chance: Random) -> Draft | None:
    (a, b), extremes = points.bounds(subject, claim), _extremes(subject, claim)
    extreme = _reached(which, extremes)
    if not (extremes and extreme and extreme.value) or extremes.discontinuity:
        return None
    rows = [
        (points.figures(subject, each.location), points.figures(subject, each.value))
        for each in extremes.candidates
    ]
    if not 2 < len(rows) <= _MOST_CANDIDATES:
        return None
    other = "That is the height at another candidate. Compare them all, with both ends."
    mistakes = [Mistake(y, other) for _, y in rows]
    mistakes.append(Mistake(extreme.locations[0], "That is where it lies, not how high."))
    value = points.figures(subject, extreme.value)
    heights = listed([f"${y.equation(applied(subject, x))}$" for x, y in rows])
    inside = [p for p in subject.features.extrema.points if a.approx < p.location.approx < b.approx]
    return Draft(
        f"What is the absolute {which} value of ${subject.f}$ on {points.closed(a, b)}?",
        *points.number_options(subject, value, mistakes, chance),
        "Which places are the candidates?",
        f"The candidates are the ends and the critical points between: {heights}. "
        f"The {'largest' if which == 'maximum' else 'smallest'} is "
        f"{'' if value.form else 'about '}${value.shown}$.",
        typed_or_chosen(value, chance),
        points.showing(subject, *(x for x, _ in rows)),
        tells=facts.feature_at(*inside).union(*(facts.value_at(x) for x, _ in rows)),
        asks=facts.fact("extremes", a.spelling, b.spelling),
    )


_kind = partial(
    tool_kind, tool="extremes", settings=points.intervals, reads=("on",), topics=("extrema",)
)
KINDS = (
    _kind("extreme-value-theorem", truth=_verdict, write=_write_verdict),
    *(
        _kind(
            f"absolute-{which}",
            truth=partial(_value, which),
            write=partial(_write_value, which),
            wait=0.7,
        )
        for which in ("maximum", "minimum")
    ),
)
