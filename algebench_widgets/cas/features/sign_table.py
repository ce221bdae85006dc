"""The rows of the sign table: where f is positive, where it rises, and where it is concave up."""

import math
from contextlib import suppress

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import Sign, sign
from algebench_widgets.cas.features.coverage import COMPLETE, assumed_by_signs, coverage
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.report import Interval, Signs, Span


def sign_row(writer: Writer, order: int) -> Signs:
    f, chart = writer.function, writer.function.chart(order)
    found: list[tuple[Cut | None, Cut | None, Sign]] = []
    for lo, segment, hi in chart.spans():
        if segment.sign is None:
            continue
        if (
            lo
            and found
            and found[-1][1:] == (lo, segment.sign)
            and _carries(f, lo, order, segment.sign)
        ):
            lo = found.pop()[0]
        found.append((lo, hi, segment.sign))
    cover = coverage(f, chart)
    assumed = assumed_by_signs(writer, order, signs_matter=True)
    unbroken = len(found) == 1 and not any(cut and cut.source for cut in found[0][:2])
    if unbroken and f.repeats and cover["status"] == "resolved":
        return Signs(**COMPLETE, assumed=assumed, spans=(Span(Interval(None, None), found[0][2]),))
    spans = tuple(
        Span(writer.interval(lo, hi, (False, False)), side)
        for lo, hi, side in found
        if not (lo and lo.position == math.inf) and not (hi and hi.position == -math.inf)
    )
    return Signs(**cover, assumed=assumed, spans=spans)


def _carries(f: Function, cut: Cut, order: int, side: Sign) -> bool:
    """Whether what holds on both sides of a cut holds across it."""
    with suppress(Undecided):
        if order == 0:
            value = f.value_on(cut) if cut.is_break else None
            return value is not None and sign(value) == side
        if order == 1 or not cut.is_break:
            return f.is_continuous(cut)
        slopes = f.limit_at(cut, 1, order=1), f.limit_at(cut, -1, order=1)
        return f.is_continuous(cut) and not slopes[0].infinite and slopes[0].agrees(slopes[1])
    return False
