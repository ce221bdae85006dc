"""A step of Newton's method, and why the method fails from some starts."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from algebench_widgets.cas.queries.newton import Iteration, NewtonQuery
from algebench_widgets.cas.queries.slope import SlopeQuery
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing import points
from algebench_widgets.quiz.writing.constructions import (
    Settings,
    found,
    one_of,
    tool_kind,
    tree_at,
    word_options,
)
from algebench_widgets.quiz.writing.numbers import Mistake, typed_or_chosen
from algebench_widgets.quiz.writing.phrases import applied, listed

_STEPS = 2
# By the query's endings.
_FAILURES = {
    "flat": ("It meets a level tangent", "Work out the slope at each iterate."),
    "cycle": ("The iterates repeat in a cycle", "Work out the iterates: none comes again."),
    "outside": ("An iterate lies outside the domain", "The function has a value at each iterate."),
    "no_slope": ("It meets a point of the curve with no slope", "No iterate is such a point."),
}
_ENDINGS = {
    "flat": "There the slope is zero, so the tangent never meets the axis.",
    "cycle": "From there they repeat for ever.",
    "outside": "The function is undefined there.",
    "no_slope": "There is no derivative there, so no next step.",
}


def _starts(subject: Subject, chance: Random) -> Iterator[Settings]:
    return ({"start": place} for place in points.plain_places(subject, chance))


def _awkward_starts(subject: Subject, chance: Random) -> Iterator[Settings]:
    critical = (point.location for point in subject.features.critical_points.points)
    yield from islice(_starts(subject, chance), 6)
    yield from ({"start": x} for x in critical if subject.in_view(x.approx))


def _walk(subject: Subject, claim: Result) -> Iteration | None:
    start = tree_at(subject, claim["start"])
    return found(NewtonQuery(subject.report.formula, subject.values, start, _STEPS))


def _name(subject: Subject, n: int) -> str:
    return f"{{{subject.x}}}_{n}"


def _next(claim: Result, subject: Subject) -> Truth | None:
    walk = _walk(subject, claim)
    return points.amount_truth(*walk.iterates[1:2]) if walk else None


def _write_step(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    a = points.setting(subject, claim, "start")
    there = found(
        SlopeQuery(subject.report.formula, subject.values, tree_at(subject, claim["start"]))
    )
    if not (there and there.height and there.slope and there.height.approx and there.slope.approx):
        return None
    height, slope = points.figures(subject, there.height), points.figures(subject, there.slope)
    if not (onward := points.figures(subject, a - height / slope)).form:
        return None
    mistakes = [
        Mistake(a + height / slope, "The quotient is subtracted, not added."),
        Mistake(a - slope / height, "The height goes on top, and the slope below."),
        Mistake(-height / slope, "That is the step alone. Take it from the start."),
    ]
    return Draft(
        f"Newton’s method for a zero of ${subject.f}$ starts at "
        f"${a.equation(_name(subject, 0))}$. What is ${_name(subject, 1)}$?",
        *points.number_options(subject, onward, mistakes, chance),
        "Where does the tangent at the start meet the axis?",
        f"${height.equation(applied(subject, a))}$ and ${slope.equation(applied(subject, a, 1))}$. "
        f"Subtracting their quotient from the start gives ${onward.equation(_name(subject, 1))}$.",
        typed_or_chosen(onward, chance),
        points.showing(
            subject, a, companion=points.line_through(subject, a, height, slope, "tangent")
        ),
        tells=facts.value_at(a) | facts.value_at(a, 1),
    )


def _failure(claim: Result, subject: Subject) -> Truth | None:
    walk = _walk(subject, claim)
    return one_of(walk.ending if walk and walk.ending in _FAILURES else None, _FAILURES)


def _write_failure(subject: Subject, claim: Result, _chance: Random) -> Draft | None:
    a, walk = points.setting(subject, claim, "start"), _walk(subject, claim)
    if not (walk and walk.ending and walk.ending in _FAILURES):
        return None
    iterates = [points.figures(subject, x) for x in walk.iterates]
    path = listed([f"${x.equation(_name(subject, n))}$" for n, x in enumerate(iterates)])
    return Draft(
        f"Newton’s method finds no zero of ${subject.f}$ from ${a.equation(_name(subject, 0))}$. "
        "Why not?",
        *word_options(walk.ending, _FAILURES),
        "What happens when you try the first steps?",
        f"The method gets as far as {path}. {_ENDINGS[walk.ending]}",
        reveal=points.showing(subject, *iterates),
        tells=facts.value_at(a, 1)
        | facts.asked_by(Result.of("newton-step", start=claim["start"]), subject),
        order=tuple(_FAILURES),
    )


_TOPICS = ("derivatives",)
KINDS = (
    tool_kind(
        "newton-step", "newton", _starts, _next, _write_step, reads=("start",), topics=_TOPICS
    ),
    tool_kind(
        "newton-failure",
        "newton",
        _awkward_starts,
        _failure,
        _write_failure,
        reads=("start",),
        topics=_TOPICS,
    ),
)
