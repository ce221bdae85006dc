"""A secant's slope against the tangent's, and why a derivative fails to exist."""

from collections.abc import Iterator
from random import Random

from algebench_widgets.cas.queries.secant import SecantQuery, Secants
from algebench_widgets.cas.queries.slope import SlopeQuery, Slopes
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
from algebench_widgets.quiz.writing.phrases import applied, at
from algebench_widgets.wording.tools.common import NoSlope
from algebench_widgets.wording.tools.slopes import why_no_slope

_BEND = "Think how the curve's own slope changes between the two points."
_COMPARISONS = {
    "greater": ("Greater", _BEND),
    "less": ("Less", _BEND),
    "equal": (
        "The same",
        "The derivative is the limit of such slopes, and need not be one of them.",
    ),
}
_FAULTS = {
    "broken": ("The function is not continuous there", "The curve is unbroken there."),
    "corner": (
        "The slopes from the two sides are finite but differ",
        "They do not tend to two numbers.",
    ),
    "steep": (
        "The curve is unbroken, but its slopes grow without bound",
        "Check each half of that.",
    ),
    "level": ("The tangent is level there", "A level tangent has a slope, which is zero."),
}
_FAULT_OF = {
    NoSlope.UNDEFINED: "broken",
    NoSlope.BROKEN: "broken",
    NoSlope.CORNER: "corner",
    NoSlope.CUSP: "steep",
    NoSlope.UPRIGHT: "steep",
}


def _steps(subject: Subject, chance: Random) -> Iterator[Settings]:
    step = float(f"{5 * points.small_step(subject):.2g}")
    for place in points.plain_places(subject, chance):
        yield {"at": place, "h": chance.choice((step, -step))}


def _secants(subject: Subject, claim: Result) -> Secants | None:
    place, step = tree_at(subject, claim["at"]), tree_at(subject, claim["h"])
    return found(SecantQuery(subject.report.formula, subject.values, place, (step,)))


def _comparison(claim: Result, subject: Subject) -> Truth | None:
    secants = _secants(subject, claim)
    if not (secants and (slope := secants.slopes.slope) and (chord := secants.quotients[0])):
        return None
    gap = chord.approx - slope.approx
    return one_of("greater" if gap > 0 else "less" if gap < 0 else "equal", _COMPARISONS)


def _write_comparison(subject: Subject, claim: Result, _chance: Random) -> Draft | None:
    a, h = points.setting(subject, claim, "at"), points.setting(subject, claim, "h")
    b = points.figures(subject, a + h)
    bend = points.bend_between(subject, a, b) if b.form else None
    secants = _secants(subject, claim) if bend else None
    if not (secants and (height := secants.slopes.height) and (chord := secants.quotients[0])):
        return None
    key = "greater" if (bend == "up") == (h.approx > 0) else "less"
    return Draft(
        f"A secant joins the points of the curve at {at(subject, a)} and {at(subject, b)}. "
        f"How does its slope compare with ${applied(subject, a, 1)}$?",
        *word_options(key, _COMPARISONS),
        "Does the curve's slope grow or shrink on the way to the second point?",
        f"The curve is concave {bend} there, so to the {'right' if h.approx > 0 else 'left'} of "
        f"{at(subject, a)} its slopes are {key}. The secant's slope is their average.",
        reveal=points.showing(
            subject, a, b, companion=points.line_through(subject, a, height, chord, "secant")
        ),
        order=tuple(_COMPARISONS),
    )


def _odd_places(subject: Subject, _chance: Random) -> Iterator[Settings]:
    return ({"at": place} for place in points.odd_places(subject))


def _slopes(subject: Subject, claim: Result) -> Slopes | None:
    """Where there is no derivative, though the curve is there on both sides."""
    x, step = subject.amount(claim["at"]).approx, subject.width / 1e6
    if not all(abs(subject.height(x + side * step)) >= 0 for side in (-1, 1)):
        return None
    slopes = found(
        SlopeQuery(subject.report.formula, subject.values, tree_at(subject, claim["at"]))
    )
    return slopes if slopes and slopes.slope is None else None


def _fault(claim: Result, subject: Subject) -> Truth | None:
    slopes = _slopes(subject, claim)
    why = slopes and why_no_slope(slopes, subject.amount(claim["at"])).template
    return one_of(_FAULT_OF.get(why) if isinstance(why, NoSlope) else None, _FAULTS)


def _write_fault(subject: Subject, claim: Result, _chance: Random) -> Draft | None:
    a, slopes, truth = (
        points.setting(subject, claim, "at"),
        _slopes(subject, claim),
        _fault(claim, subject),
    )
    if not (slopes and truth):
        return None
    return Draft(
        f"${applied(subject, a, 1)}$ does not exist. Why not?",
        *word_options(truth.words[0], _FAULTS),
        "What does the difference quotient do from each side?",
        points.said(subject, why_no_slope(slopes, a)),
        reveal=points.showing(subject, a),
        asks=points.giveaways(subject, claim, a),
    )


_TOPICS = ("derivatives",)
KINDS = (
    tool_kind(
        "secant-against-tangent",
        "secant",
        _steps,
        _comparison,
        _write_comparison,
        reads=("at", "h"),
        topics=_TOPICS,
    ),
    tool_kind(
        "why-no-derivative",
        "secant",
        _odd_places,
        _fault,
        _write_fault,
        reads=("at",),
        topics=_TOPICS,
    ),
)
