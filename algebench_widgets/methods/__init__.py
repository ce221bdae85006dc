"""How each finding of a report is reached by hand: the steps behind "How?".

The findings are the report's own, and derivatives and limits are worked by the CAS's checked rules.
A test value is shown only if it has the sign that the report gives.
"""

from collections.abc import Iterator

from algebench_widgets.cas import Point, PointFeature, Report
from algebench_widgets.methods import limits, signs, whole
from algebench_widgets.methods.workings import Steps, Workings
from algebench_widgets.wording import Row, Section
from algebench_widgets.wording.methods import Move
from algebench_widgets.wording.worked import WorkedSolution

_AT_A_POINT = {
    "zeros": signs.zero,
    "extrema": signs.extremum,
    "end_extrema": signs.end_extremum,
    "inflections": signs.inflection,
    "singularities": limits.singularity,
}
_OF_THE_WHOLE = {
    "domain": whole.domain,
    "range": whole.value_range,
    "y_intercept": whole.intercept,
    "periodicity": whole.period,
    "parity": whole.parity,
}
SIGN_ROWS = ("sign", "monotonicity", "concavity")


def steps_to_row(report: Report, section: Section, index: int) -> WorkedSolution:
    """For a row of `describe(report)`."""
    work, feature, row = Workings(report), section.feature, section.rows[index]
    if feature in _AT_A_POINT:
        return work.solution(_to_listed(work, feature, row))
    if feature == "limits_at_infinity":
        return work.solution(limits.end(work, report.features.limits_at_infinity.directions[index]))
    if feature in SIGN_ROWS:
        order = SIGN_ROWS.index(feature)
        spans = [span for span in signs.spans_of(work, order) if span.sign == row.sign]
        return work.solution(signs.chart(work, order, spans))
    return steps_to_whole(report, feature)


def steps_to_point(report: Report, feature: str, point: Point) -> WorkedSolution:
    work = Workings(report)
    return work.solution(_AT_A_POINT[feature](work, point))


def steps_to_whole(report: Report, feature: str) -> WorkedSolution:
    work = Workings(report)
    return work.solution(_OF_THE_WHOLE[feature](work))


def _to_listed(work: Workings, feature: str, row: Row) -> Steps:
    listing: PointFeature = getattr(work.report.features, feature)
    family = next((f for f in listing.families if f.first.location.approx == row.x), None)
    points: Iterator[Point] = (p for p in listing.points if p.location.approx == row.x)
    point = family.first if family and row.is_family else next(points, None)
    if point is None:
        yield work.step(Move.STRETCH)
        return
    yield from _AT_A_POINT[feature](work, point)
    if family and row.is_family and feature != "zeros":
        yield work.step(Move.SAME_FOR_ALL, family=f"{work.x} = {family.latex}")
