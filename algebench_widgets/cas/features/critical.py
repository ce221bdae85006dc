"""The critical points, with what the first- and second-derivative tests need at each."""

from itertools import islice

from msgspec.structs import replace

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.features.coverage import Doubt, assumed_by_signs, coverage
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import OUTSIDE, Cut, Segment
from algebench_widgets.cas.function.derivatives import (
    coefficients_at,
    one_sided_coefficient,
    sides_of,
)
from algebench_widgets.cas.report import CriticalPoint, CriticalPoints, Number


def critical_points(writer: Writer) -> CriticalPoints:
    f, chart = writer.function, writer.function.chart(1)
    points: list[CriticalPoint] = []
    doubts: list[Doubt] = []
    # A point's copies in other periods differ only in their places.
    originals: dict[Cut, CriticalPoint | None] = {}
    for left, cut, right in chart.joints():
        try:
            if cut.original not in originals:
                originals[cut.original] = _point(writer, left, cut, right)
            if point := originals[cut.original]:
                points.append(replace(point, location=writer.location(cut)))
        except Undecided as error:
            doubts.append((cut.position, cut.position, error.unknown))
    assumed = assumed_by_signs(writer, 1, signs_matter=True)
    return CriticalPoints(**coverage(f, chart, doubts), assumed=assumed, points=tuple(points))


def _point(writer: Writer, left: Segment, cut: Cut, right: Segment) -> CriticalPoint | None:
    if cut.source is None or OUTSIDE in (left, right):
        return None
    f = writer.function
    terms = list(islice(coefficients_at(f, cut), 3))
    is_level = len(terms) > 1
    if not terms or (is_level and cut.is_break and sign(terms[1])):
        return None
    slopes = (left.sign, right.sign) if f.is_continuous(cut) else None
    second = _second_derivative(writer, cut, terms[2]) if len(terms) > 2 else None
    return CriticalPoint(writer.location(cut), is_level, second, slopes)


def _second_derivative(writer: Writer, cut: Cut, coefficient: Term) -> Number:
    def named() -> Term | None:
        term, approach = sides_of(writer.function, cut)[0]
        half = one_sided_coefficient(term, approach._replace(point=writer.place_of(cut)), 2)
        return half and 2 * half

    return writer.number(2 * coefficient, named) if sign(coefficient) else Number.exactly(0)
