"""A question's worked steps, and the hint and explanation that come from them.

They are added only when they are wanted, so that a lesson opens without working any.
"""

import math
from contextlib import suppress

from msgspec.structs import replace

from algebench_widgets import methods
from algebench_widgets.cas import Point, Report, points_between
from algebench_widgets.cas.report import Span
from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.errors import InputError
from algebench_widgets.formula.problems import Derivative, Infinity
from algebench_widgets.methods import limits, signs
from algebench_widgets.methods.solving import factored
from algebench_widgets.methods.workings import Workings, is_named
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.question import Question
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.wording import road
from algebench_widgets.wording.methods import TRY_FACTORING, TRY_VALUES
from algebench_widgets.wording.worked import WorkedSolution

_LISTINGS = {
    "zero": "zeros",
    "maximum": "extrema",
    "minimum": "extrema",
    "extremum": "extrema",
    "inflection": "inflections",
    "hole": "singularities",
    "jump": "singularities",
    "asymptote": "singularities",
}
_FAR: dict[str, Infinity] = {"inf": "+inf", "-inf": "-inf"}


def explained(question: Question, report: Report) -> Question:
    """`report` is at the question's values. With no steps to give, it comes back as it was."""
    subject = Subject.of(report)
    with suppress(InputError):  # too large to write out
        if (result := _problem(question.claim, subject, Workings(report))) and result.working:
            # A hint that has been written for one place says more than a rule's name.
            is_bare = isinstance(question.claim, claims.LimitAt | claims.Expression)
            is_bare = is_bare and not question.graphs
            return replace(
                question,
                hint=road.hint(result) if is_bare else question.hint,
                explanation=f"{question.explanation} {road.method(result)}".strip(),
                solution=WorkedSolution.of(result),
            )
        steps = _finding(question.claim, subject, report)
        advice = _advice(question.claim, report) if steps else ""
        return replace(question, solution=steps, hint=f"{question.hint} {advice}".strip())
    return question


def _advice(claim: claims.Claim | None, report: Report) -> str:
    """Factoring is suggested only where it works."""
    if not isinstance(claim, claims.Location | claims.Count) or claim.feature != "zero":
        return ""
    work = Workings(report)
    if factored(work, work.body) != work.body:
        return TRY_FACTORING
    is_numerical = not any(is_named(each.location) for each in report.features.zeros.points)
    return TRY_VALUES if is_numerical else ""


def _problem(claim: claims.Claim | None, subject: Subject, work: Workings) -> Result | None:
    match claim:
        case claims.Expression(order=order) if order:
            return work.derivative(order)
        case claims.LimitAt(toward=toward, side=side):
            return work.limit(_FAR.get(toward) or subject.parse(toward), side)
        case claims.Value(at=at, order=order) if order:
            return work.worked(Derivative(work.body, work.variable, order, subject.parse(at)))
        case claims.Tangent(at=at):
            return work.worked(Derivative(work.body, work.variable, 1, subject.parse(at)))
    return None


def _finding(claim: claims.Claim | None, subject: Subject, report: Report) -> WorkedSolution | None:
    work = Workings(report)
    match claim:
        case claims.Location(feature=feature, within=within):
            points = subject.points(feature, *subject.bounds(within))
            if len(points) == 1:
                return methods.steps_to_point(report, _LISTINGS[feature], points[0])
        case claims.Count(feature="zero") if zeros := report.features.zeros.points:
            return methods.steps_to_point(report, "zeros", zeros[0])
        case claims.Continuity(at=at) | claims.Turning(at=at):
            listing = "singularities" if isinstance(claim, claims.Continuity) else "extrema"
            if point := _point_at(report, listing, subject.amount(at).approx):
                return methods.steps_to_point(report, listing, point)
        case claims.Slant(toward=toward):
            ends = report.features.limits_at_infinity.directions
            far = next(each for each in ends if each.direction == _FAR[toward])
            return work.solution(limits.end(work, far))
        case claims.Sign(order=order, within=within):
            lo, hi = subject.bounds(within)
            spans = [span for span in signs.spans_of(work, order) if _meets(span, lo, hi)]
            return work.solution(signs.chart(work, order, spans))
        case claims.Symmetry() if report.features.parity.parity:
            return methods.steps_to_whole(report, "parity")
        case claims.Period() if report.features.periodicity.period:
            return methods.steps_to_whole(report, "periodicity")
        case claims.Extent(of=extent):
            return methods.steps_to_whole(report, extent)
    return None


def _point_at(report: Report, listing: str, x: float) -> Point | None:
    near = 1e-9 * abs(x)
    return next(iter(points_between(getattr(report.features, listing), x - near, x + near)), None)


def _meets(span: Span, lo: float, hi: float) -> bool:
    first, last = signs.ends_of(span)
    return max(first, lo) < min(last, hi) and not math.isclose(max(first, lo), min(last, hi))
