"""One view that holds several curves and the places where they meet."""

from collections.abc import Iterable, Sequence
from statistics import median_high, median_low

from algebench_widgets.cas import Point, points_between
from algebench_widgets.lesson.curves.survey import Curves
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings, distinct, heights
from algebench_widgets.lesson.framing import frame_x, frame_y, rounded_out
from algebench_widgets.lesson.proposal import Range

# Room around the crossings and features, as a share of the stretch that they span.
_MARGIN = 0.3
# A crossing this many widths outside the curves' own frames would shrink all else to a speck.
# Among more than two curves, any that is outside them would.
_FARTHEST = 1.5


def frame_curves(
    curves: Curves, each: Sequence[Findings], window: Range | None
) -> tuple[Range, Range]:
    x_range = window or _across(curves, each)
    return x_range, _up(curves, each, x_range, given=bool(window))


def spanning(ranges: Iterable[Range]) -> Range:
    ends = [end for each in ranges for end in each]
    return float(min(ends)), float(max(ends))


def _crossings(curves: Curves, window: Range) -> list[Point]:
    return [point for each in curves.intersections for point in points_between(each, *window, 50)]


def _across(curves: Curves, each: Sequence[Findings]) -> Range:
    drawn = [one for one in each if not one.report.degenerate] or list(each[:1])
    # A line has no scale of its own.
    shaped = [one for one in drawn if one.polynomial_degree != 1] or drawn
    frames = list(map(frame_x, shaped))
    lo, hi = spanning(frames)
    if len(curves.formulas) == 1:  # the longest tail of a family would squeeze all its peaks
        usual = median_high(each[0] for each in frames), median_low(each[1] for each in frames)
        inside = all(
            usual[0] < x < usual[1] for one in drawn for x in one.landmarks if x > one.floor
        )
        lo, hi = usual if inside else (lo, hi)
    floor, reach = min(one.floor for one in each), _FARTHEST * (hi - lo) * (len(each) == 2)
    few = [one for one in curves.intersections if one.status == "resolved" and not one.families]
    places = [point.location.approx for one in few for point in one.points]
    places = distinct([x for x in places if lo - reach < x < hi + reach])
    if len(places) > 1 and all(one.is_complete(*POINT_FEATURES) for one in drawn):
        places += [x for one in shaped for x in one.landmarks]
        lo, hi = _with_margin(min(places), max(places))
    elif places and all(one.period for one in shaped):
        room = 0.6 * max(one.period or 0 for one in shaped)
        lo, hi = places[0] - room, places[-1] + room
    elif places:
        room = _MARGIN / 2 * (max(hi, *places) - min(lo, *places))
        lo, hi = min(lo, places[0] - room), max(hi, places[-1] + room)
    return rounded_out(max(lo, floor), hi)


def _up(curves: Curves, each: Sequence[Findings], x_range: Range, *, given: bool) -> Range:
    seen = [one for one in each if one.curve.finite_over(*x_range, 200).size] or list(each[:1])
    frames = [frame_y(one, x_range, given=given) for one in seen]
    met = [point.value.approx for point in _crossings(curves, x_range) if point.value]
    levels = [y for one in seen for point in one.points_in(x_range) for y in heights(point)]
    lo, hi = spanning(frames)
    if len(curves.formulas) > 2:  # the steepest of many would flatten all the others
        lo, hi = median_high(each[0] for each in frames), median_low(each[1] for each in frames)
        met = [y for y in met if lo - (hi - lo) < y < hi + (hi - lo)]
        # Each curve's height nearest to the middle, so that none is out of sight.
        samples = (one.curve.finite_over(*x_range, 200) for one in seen)
        middles = [float(ys[abs(ys - (lo + hi) / 2).argmin()]) for ys in samples if ys.size]
        lo, hi = _with_margin(*spanning([(lo, hi), *((y, y) for y in (*levels, *middles))]), 0.05)
    if len(met) > 1 and not given and len(levels := distinct([*levels, *met])) > 1:
        # A steep tail would flatten the region that the curves enclose.
        room = levels[-1] - levels[0]
        lo, hi = max(lo, levels[0] - room), min(hi, levels[-1] + room)
    room = 0.2 * (max([hi, *met]) - min([lo, *met]))
    return rounded_out(*spanning([(lo, hi), *((y - room, y + room) for y in met)]))


def _with_margin(lo: float, hi: float, share: float = _MARGIN) -> Range:
    margin = share * (hi - lo)
    return lo - margin, hi + margin
