"""The points that a picture singles out: dots, and where measurement lines meet the curve."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, distance, distances, runs
from algebench_widgets.graphs.measure.joins import hue_of
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.segmentation import Segmentation
from algebench_widgets.graphs.measure.spots import Spot
from algebench_widgets.graphs.measure.strokes import ON_PATH, SAME_HUE, InkPath


def own_spots(
    strokes: Sequence[InkPath], others: Sequence[InkPath], spots: Sequence[Spot], seen: Segmentation
) -> Iterator[tuple[Spot, bool]]:
    """Those that belong to a curve but end no stroke of it, each with whether it lies on it."""
    ends = [(end, way[-1]) for stroke in strokes for end, way in stroke.ends()]
    reach = ON_PATH * seen.unit
    for spot in spots:
        centre = seen.to_canvas(spot.centre)
        if any(distance(centre, tip) < max(end.size, reach) + reach for end, tip in ends):
            continue
        is_by_hole = any(
            end.marker == "open" and abs(tip[0] - centre[0]) < reach for end, tip in ends
        )
        is_alike = distance(hue_of(spot.centre[None], seen), strokes[0].hue) < SAME_HUE
        if gap_to(centre, strokes) < reach:
            yield spot, True
        elif (is_by_hole or is_alike or spot.kind == "open") and gap_to(centre, others) > reach:
            yield spot, False


def measured_points(
    strokes: Sequence[InkPath], guides: Sequence[Line], layout: Layout
) -> Iterator[tuple[Floats, float]]:
    """Where two guides cross on the curve, and where a lone guide from an axis meets it.

    Each comes with how clear its guides are, from 0 to 1. No guide is an asymptote.
    """
    slack = layout.text_height
    guides = [guide for guide in guides if not _is_axis(guide, layout)]
    lone = list(guides)
    for level, upright in product(guides, guides):
        corner = np.array([upright.at, level.at])
        if (
            level.horizontal
            and not upright.horizontal
            and level.reaches(upright.at, 2 * slack)
            and upright.reaches(level.at, 2 * slack)
            and gap_to(corner, strokes) < strokes[0].width + 2 * layout.grain
        ):
            lone = [guide for guide in lone if guide not in (level, upright)]
            yield corner, (level.peak + upright.peak) / 255
    for guide, stroke in product(lone, strokes):
        axis = layout.axis(not guide.horizontal)
        start = axis.at if axis else layout.plot.frame.span(guide.horizontal)[not guide.horizontal]
        if not guide.reaches(start, slack) or guide.length < 3.5 * slack:
            continue
        along, across = stroke.points.T[:: 1 if guide.horizontal else -1]
        for first, last in runs(np.abs(across - guide.at) < 1):
            if last - first > 3 * slack:
                continue  # the curve runs along it
            middle = (first + last) // 2
            is_tip = min(abs(along[middle] - end) for end in (guide.start, guide.stop)) < slack
            before, after = across[[max(first - 3, 0), min(last + 3, len(across) - 1)]] - guide.at
            if is_tip or (before * after < 0 and guide.reaches(along[middle], 0)):
                yield stroke.points[middle], guide.peak / 255


def _is_axis(guide: Line, layout: Layout) -> bool:
    scale = (layout.y if guide.horizontal else layout.x).scale
    is_at_zero = scale is not None and abs(guide.at - scale.origin) < 3 * layout.grain
    return is_at_zero or any(map(guide.lies_along, layout.axes))


def gap_to(point: Floats, strokes: Sequence[InkPath]) -> float:
    return min((float(distances(stroke.points, point).min()) for stroke in strokes), default=np.inf)
