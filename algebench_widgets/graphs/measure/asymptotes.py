"""Asymptotes: a guide that the curve closes in on, or a tail that levels off by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np

from algebench_widgets.graphs.measure.arrays import Box, Floats, leading
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.strokes import InkPath
from algebench_widgets.graphs.measure.tails import TailLimit, decays_to, distant_limit, tail_limit

_STEEP = np.radians(63)
_LARGEST_ERROR = 0.012  # of a settled asymptote, as a share of the plot


@dataclass(frozen=True)
class AsymptoteLines:
    """The asymptotes that run one way."""

    positions: list[float]
    guides: list[Line]  # those that were taken as asymptotes
    is_settled: bool  # False if some tail may or may not have one


def find_asymptotes(
    strokes: Sequence[InkPath], guides: Sequence[Line], horizontal: bool, layout: Layout
) -> AsymptoteLines:
    frame = layout.plot.frame
    extent = frame.span(not horizontal)
    breadth = extent[1] - extent[0]
    long = [
        guide
        for guide in guides
        if guide.horizontal == horizontal and guide.overlap(*frame.span(horizontal)) > 0.45
    ]
    ends = [(stroke, end, points) for stroke in strokes for end, points in stroke.ends()]
    taken = dict.fromkeys(line for line in long if _parts_branches(line, strokes))
    limits = [] if horizontal else _poles(strokes, breadth)
    tails: list[tuple[TailLimit, float]] = []
    for stroke, end, points in (ends[0], ends[-1]) if horizontal else ends:
        # Plotting programs stop a curve just short of the frame, however it would go on.
        stops_short = end.marker == "plain" and layout.plot.is_near_frame(points[-1])
        stops_short &= horizontal or not layout.is_on_axis(points[-1], layout.text_height)
        if end.marker not in ("arrow", "edge", None) and not stops_short:
            continue
        shaft = points[: max(2, len(points) - round(1.5 * end.size + 2 * stroke.width))]
        shaft = shaft if horizontal else shaft[:, ::-1]
        if approached := [line for line in long if _approaches(shaft, line, breadth, stroke.width)]:
            taken[min(approached, key=lambda line: abs(line.at - shaft[-1, 1]))] = None
        elif not stops_short and (limit := _axis_limit(shaft, layout, horizontal, stroke.width)):
            tails.append((limit, shaft[-1, 1]))
        elif limit := tail_limit(shaft, breadth, layout.grain):
            if not stops_short:
                tails.append((limit, shaft[-1, 1]))
            elif limit.is_sure:
                limits.append(replace(limit, is_sure=False))
        elif not stops_short and (limit := distant_limit(shaft, extent, layout.grain)):
            tails.append((limit, shaft[-1, 1]))
    limits += [limit for limit, _ in tails] + _agreed(tails, breadth)

    # A label may cut a guide in two.
    found = list(taken)
    positions = [
        line.at for i, line in enumerate(found) if not any(map(line.lies_along, found[:i]))
    ]
    is_settled = not any(
        _is_unexplained(line, strokes, frame)
        for line in long
        if not any(map(line.lies_along, taken))
    )
    for limit in sorted(limits, key=lambda limit: (not limit.is_sure, limit.error)):
        reach = 0.03 * breadth + 2 * limit.error
        if any(abs(limit.position - at) < reach for at in positions):
            continue
        # A limit just beside an axis is more often that axis, misjudged from a short tail.
        to_axis = abs(limit.position - axis.at) if (axis := layout.axis(horizontal)) else breadth
        is_beside_axis = _LARGEST_ERROR < to_axis / breadth < 0.033
        if limit.is_sure and limit.error < _LARGEST_ERROR * breadth and not is_beside_axis:
            # The errors of two branches that close in from opposite sides cancel.
            alike = [other for other in limits if abs(other.position - limit.position) < reach]
            weights = [1 / (other.error + layout.grain) for other in alike]
            position = float(np.average([other.position for other in alike], weights=weights))
            positions.append(axis.at if axis and to_axis <= _LARGEST_ERROR * breadth else position)
        else:
            is_settled = False
    if not horizontal and _has_unexplained_gap(strokes, positions):
        is_settled = False
    return AsymptoteLines(sorted(positions, reverse=horizontal), found, is_settled)


def _axis_limit(points: Floats, layout: Layout, horizontal: bool, width: float) -> TailLimit | None:
    """An axis is an asymptote if a tail closes in on it as a power or an exponential does."""
    axis = layout.axis(horizontal)
    breadth = float(np.ptp(layout.plot.frame.span(not horizontal)))
    if (
        axis
        and _approaches(points, axis, breadth, width)
        and decays_to(points, axis.at, layout.grain)
    ):
        return TailLimit(axis.at, 0, is_sure=True)
    return None


def _agreed(tails: Sequence[tuple[TailLimit, float]], breadth: float) -> list[TailLimit]:
    """Two tails, each given with its tip, settle a line that they close in on from either side."""
    return [
        TailLimit((one.position + other.position) / 2, error, is_sure=True)
        for (one, tip), (other, other_tip) in combinations(tails, 2)
        if (error := abs(one.position - other.position) / 2) < _LARGEST_ERROR * breadth
        and (tip - one.position) * (other_tip - other.position) < 0
    ]


def _parts_branches(guide: Line, strokes: Sequence[InkPath]) -> bool:
    """Whether an upright guide stands between two branches that both run off."""
    return not guide.horizontal and any(
        before.span[1] < guide.at < after.span[0] for before, after in _running_off(strokes)
    )


def _running_off(strokes: Sequence[InkPath]) -> list[tuple[InkPath, InkPath]]:
    """Neighbouring branches with no dot at the break between them."""
    return [
        (before, after)
        for before, after in pairwise(strokes)
        if {before.end.marker, after.start.marker} <= {"arrow", "edge"}
    ]


def _has_unexplained_gap(strokes: Sequence[InkPath], poles: Sequence[float]) -> bool:
    """Whether two branches end in arrows with a gap between them, and no pole was found there."""
    return any(
        before.end.marker == after.start.marker == "arrow"
        and not any(before.span[0] < pole < after.span[1] for pole in poles)
        for before, after in pairwise(strokes)
    )


def _is_unexplained(guide: Line, strokes: Sequence[InkPath], frame: Box) -> bool:
    """Whether a guide runs right across the plot, and yet the curve never meets it."""
    across = np.concatenate([stroke.points[:, int(guide.horizontal)] for stroke in strokes])
    is_met = np.abs(across - guide.at).min() <= strokes[0].width
    return bool(not is_met and guide.overlap(*frame.span(guide.horizontal)) > 0.8)


def _approaches(points: Floats, guide: Line, breadth: float, width: float) -> bool:
    """Whether points, given as (along, across), end by closing in on a guide ever more slowly."""
    along, across = points[::-1].T
    travelled, gaps = np.abs(along - along[0]), np.abs(across - guide.at)
    step = 0.025 * breadth
    near, far = (int(np.argmax(gaps > gaps[0] + count * step)) for count in (1, 2))
    if not far or gaps[0] > 0.15 * breadth or gaps[:far].min() < gaps[0] - max(width, step / 4):
        return False
    is_slowing = travelled[near] > 1.15 * (travelled[far] - travelled[near])
    return bool(is_slowing and travelled[near] > 1.5 * step)


def _poles(strokes: Sequence[InkPath], breadth: float) -> list[TailLimit]:
    """Poles between two branches that run off steeply, in opposite ways or ever steeper in one."""
    poles = []
    for before, after in _running_off(strokes):
        branches = before.points, after.points[::-1]
        last, earlier = np.array([_last_chords(way) for way in branches]).swapaxes(0, 1)
        steepness, earlier_steepness = (np.arctan2(*np.abs(way).T[::-1]) for way in (last, earlier))
        gap = after.points[0] - before.points[-1]
        is_opposite = last[0, 1] * last[1, 1] < 0
        is_steepening = np.all(steepness > earlier_steepness + np.radians(1)) and earlier.all()
        if np.all(steepness > _STEEP) and (is_opposite or is_steepening):
            middle = float(before.points[-1, 0] + gap[0] / 2)
            poles.append(TailLimit(middle, abs(gap[0]) / 2, is_opposite and gap[0] < 0.3 * breadth))
    return poles


def _last_chords(points: Floats) -> tuple[Floats, Floats]:
    """The chord of a branch's tip and of the stretch before it, since the branch last turned."""
    climbs = np.abs(points[::-1, 1] - points[-1, 1])
    count = leading(climbs > np.maximum.accumulate(climbs) - 2)
    tip, start = points[-max(30, count // 8) :][0], points[-max(120, count // 2) :][0]
    return points[-1] - tip, tip - start
