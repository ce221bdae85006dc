"""The rows of the sign table: where f is positive, where it rises, and where it is concave up."""

import math
from contextlib import suppress

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import Sign, sign
from algebench_widgets.cas.curve.chart import Cut
from algebench_widgets.cas.curve.curve import Curve
from algebench_widgets.cas.features.coverage import COMPLETE, assumed_by_signs, coverage
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.report import Interval, Signs, Span


def sign_row(writer: Writer, order: int) -> Signs:
    curve, chart = writer.curve, writer.curve.chart(order)
    found: list[tuple[Cut | None, Cut | None, Sign]] = []
    for lo, piece, hi in chart.spans():
        if piece.sign is None:
            continue
        if (
            lo
            and found
            and found[-1][1:] == (lo, piece.sign)
            and _carries(curve, lo, order, piece.sign)
        ):
            lo = found.pop()[0]
        found.append((lo, hi, piece.sign))
    cover = coverage(curve, chart)
    assumed = assumed_by_signs(writer, order, signs_matter=True)
    unbroken = len(found) == 1 and not any(cut and cut.source for cut in found[0][:2])
    if unbroken and curve.repeats and cover["status"] == "resolved":
        return Signs(**COMPLETE, assumed=assumed, spans=(Span(Interval(None, None), found[0][2]),))
    spans = tuple(
        Span(writer.interval(lo, hi, (False, False)), side)
        for lo, hi, side in found
        if not (lo and lo.position == math.inf) and not (hi and hi.position == -math.inf)
    )
    return Signs(**cover, assumed=assumed, spans=spans)


def _carries(curve: Curve, cut: Cut, order: int, side: Sign) -> bool:
    """Whether what holds on both sides of a cut holds across it."""
    with suppress(Undecided):
        if order == 0:
            value = curve.value_on(cut) if cut.is_break else None
            return value is not None and sign(value) == side
        if order == 1 or not cut.is_break:
            return curve.is_continuous(cut)
        slopes = curve.limit_at(cut, 1, order=1), curve.limit_at(cut, -1, order=1)
        return curve.is_continuous(cut) and not slopes[0].infinite and slopes[0].agrees(slopes[1])
    return False
