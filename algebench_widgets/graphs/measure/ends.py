"""How a path ends: in a dot, in an arrowhead, at the frame or in nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algebench_widgets.graphs.measure.arrays import (
    Floats,
    Plane,
    distances,
    headings,
    leading,
    sample,
)
from algebench_widgets.graphs.measure.arrows import Arrow, best_arrow
from algebench_widgets.graphs.measure.dots import PLUMP, Circle
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.paths import resampled
from algebench_widgets.graphs.measure.pens import Pen
from algebench_widgets.graphs.reading import Marker

_ARROW_SCORE = 0.55  # the least that counts as an arrowhead
_NO_ARROW_SCORE = 0.3  # between the two, the marker is unclear
_CLEAR_ARROW_SCORE = 0.85  # below it, a head along the frame may be made of the frame
_ARROW_SCORE_AMONG_LABELS = 0.7  # a tick and an axis of the curve's colour can pass for barbs


@dataclass(frozen=True, eq=False)
class End:
    marker: Marker | None
    size: float = 0.0  # how far back along the stroke the marker reaches
    dot: Circle | None = None
    is_sure: bool = True


def finish(
    path: Floats, pen: Pen, width: float, dots: Sequence[Circle], layout: Layout
) -> tuple[End, Floats]:
    """The marker at the last point of a path, and the path redrawn to that marker."""
    slack = 1.5 * width + 2.5 * layout.grain
    extended = _extended(path, pen.cover, width)
    # Compression may have drained the colour from the last stretch before a dot.
    tips = np.array([path[-1], extended[-1], path[-1] + slack * _heading(path, width)])
    gaps = {dot: distances(tips, dot.centre).min() - dot.radius for dot in dots}
    dot = min((dot for dot in dots if gaps[dot] <= slack), key=gaps.__getitem__, default=None)
    if dot and dot.is_open:
        end = End("open", dot.radius, dot, _is_surely_a_ring(dot, pen, width, layout))
        return end, _redrawn(path, dot.centre, dot.radius + width)
    if not dot and (centre := _half_dot(path, pen.cover, width, layout)) is not None:
        return End(None, 3 * width), _redrawn(path, centre, 4 * width)
    arrow = best_arrow(pen.cover, path, width, layout.grain)
    pointedness = _pointedness(arrow, dot) if dot else 1.0
    if dot and pointedness >= 0 and layout.is_at_origin(dot.centre, dot.radius / 2):
        pointedness = -0.1  # the axes give a dot there a tip and two barbs
    is_sure = abs(pointedness) > 0.15
    if dot and pointedness < 0:
        # Blur rounds a small arrowhead.
        is_plump = dot.roundness >= 0.75 and dot.radius > PLUMP * width
        end = End("closed", dot.radius, dot, is_sure and is_plump)
        return end, _redrawn(path, dot.centre, dot.radius + width)
    if dot or arrow.score >= _ARROW_SCORE:
        if pen.is_grey and layout.is_among_labels(arrow.tip, layout.text_height):
            is_sure &= arrow.score >= _ARROW_SCORE_AMONG_LABELS
        end = End("arrow", arrow.length, dot, is_sure and not _may_be_borrowed(arrow, pen, layout))
        return end, _to_arrow_tip(path, arrow, layout.grain)
    if arrow.score >= _NO_ARROW_SCORE:
        return End(None, arrow.length), path
    return _unmarked(extended[-1], slack, layout), extended


def _may_be_borrowed(arrow: Arrow, pen: Pen, layout: Layout) -> bool:
    """Whether a head may be an axis's own, or be made of the frame where the curve meets it."""
    if pen.is_grey and layout.is_at_axis_tip(arrow.tip):
        return True
    tip, *barbs = (layout.plot.frame.depth(point) for point in (arrow.tip, *arrow.barbs))
    has_barb_on_frame = any(abs(depth) < 2.5 * layout.grain for depth in barbs)
    is_along_frame = abs(tip) < 2.5 * layout.grain and arrow.score < _CLEAR_ARROW_SCORE
    return has_barb_on_frame and (is_along_frame or (pen.is_grey and tip < 0))


def _half_dot(path: Floats, cover: Plane, width: float, layout: Layout) -> Floats | None:
    """Where a path meets the frame, if the ink is as wide there as a dot that is cut in half."""
    frame, radius = layout.plot.frame, 1.3 * width + layout.grain
    if frame.depth(path[-1]) > 2 * radius:
        return None
    shaft = path[: max(2, len(path) - round(5 * radius))]
    heading = _heading(shaft, width)
    onward = shaft[-1] + np.arange(7 * radius)[:, None] * heading
    depths = np.array([frame.depth(point) for point in onward])
    by_frame = onward[np.abs(depths - 2 * layout.grain) <= layout.grain]
    sides = by_frame[:, None] + radius * heading[::-1] * [(1, -1), (-1, 1)]
    is_wide = 0 < len(by_frame) < 5 * layout.grain and sample(cover, sides).min() > 0.6
    return onward[np.abs(depths).argmin()] if is_wide else None


def _is_surely_a_ring(dot: Circle, pen: Pen, width: float, layout: Layout) -> bool:
    """A curve can close off the loop of a digit, or a corner between an axis and a tick."""
    if not layout.is_among_labels(dot.centre, dot.radius):
        return dot.roundness >= (0.7 if dot.radius > PLUMP * width else 0.85)
    rim = dot.centre + 0.8 * dot.radius * headings(np.linspace(0, 2 * np.pi, 24))
    return bool(dot.roundness >= 0.85 and np.median(sample(pen.cover, rim)) > 0.3)


def _unmarked(tip: Floats, slack: float, layout: Layout) -> End:
    if layout.plot.frame.depth(tip) <= max(slack, 0.7 * layout.text_height):
        return End("edge")
    if layout.plot.is_bare and layout.plot.is_near_frame(tip):
        # Bare axes run on a little past the window, which ends at their last ticks.
        return End("edge", is_sure=layout.is_at_last_tick(tip, slack))
    return End("plain")


def _pointedness(arrow: Arrow, dot: Circle) -> float:
    """Above 0 for an arrowhead and below for a dot. Each fits in the other, so both are found."""
    if arrow.score < _NO_ARROW_SCORE:
        return -1
    tip, *barbs = distances(np.vstack([arrow.tip, arrow.barbs]), dot.centre) / dot.radius
    return float(max(tip, 1.3 * min(barbs)) - 1.35 + 3 * (0.8 - dot.roundness))


def _extended(path: Floats, cover: Plane, width: float) -> Floats:
    """The path, carried on from the heart of its stroke to where the ink stops."""
    # The last stretch leans towards a corner of the stroke, so it is drawn afresh.
    kept = path[: max(2, len(path) - round(width))]
    onward = kept[-1] + np.arange(3 * width)[:, None] * _heading(kept, width)
    inked = leading(sample(cover, onward) > 0.5)
    return np.concatenate([kept, onward[1 : max(1, inked - round(width / 4))]])


def _heading(path: Floats, width: float) -> Floats:
    way = path[-1] - path[-round(2 * width + 2) :][0]
    return np.asarray(way / max(np.hypot(*way), 1e-6))


def _to_arrow_tip(path: Floats, arrow: Arrow, grain: float) -> Floats:
    """An open head may be measured short, and leave the path's trip down one barb in place."""
    redrawn = _redrawn(path, arrow.tip, 1.1 * arrow.length)
    to_go = distances(redrawn[-round(7 * arrow.length) :], arrow.tip)
    doubles_back = (to_go - np.minimum.accumulate(to_go)).max() > grain
    return _redrawn(redrawn, arrow.tip, 3 * arrow.length) if doubles_back else redrawn


def _redrawn(path: Floats, target: Floats, reach: float) -> Floats:
    """The path with a straight finish, from where it first comes within reach of a target."""
    is_near = distances(path, target) <= reach
    is_near[: max(1, len(path) - round(4 * reach))] = False
    kept = path[: is_near.argmax()] if is_near.any() else path
    return np.concatenate([kept[:-1], resampled(np.array([kept[-1], target]))])
