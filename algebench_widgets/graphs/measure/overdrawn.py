"""Measurement lines drawn over grid lines, which show only as a darker stretch of the grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.spatial import KDTree

from algebench_widgets.graphs.measure.arrays import Floats, Plane, odd
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.strokes import InkPath

_DARKER = 1.4  # grey on a pale grid gives about 2
_LEAST_ADDED_INK = 50  # of 255; on a fine grid, JPEG noise alone adds up to about 40


def find_overdrawn(ink: Plane, strokes: Sequence[InkPath], layout: Layout) -> Iterator[Line]:
    """Pairs of grid lines that cross on the curve, and are darker from there to zero."""
    curve = KDTree(np.concatenate([stroke.points for stroke in strokes]))
    plot = layout.plot
    grid = [line for line in plot.lines if line not in layout.axes and not plot.is_border(line)]
    levels, uprights = ([line for line in grid if line.horizontal == way] for way in (True, False))
    for level, upright in product(levels, uprights):
        if curve.query((upright.at, level.at))[0] > strokes[0].width / 2 + layout.grain:
            continue
        first = _dark_leg(level, upright.at, ink, curve, layout)
        if first and (second := _dark_leg(upright, level.at, ink, curve, layout)):
            yield from (first, second)


def _dark_leg(rule: Line, corner: float, ink: Plane, curve: KDTree, layout: Layout) -> Line | None:
    """The part of a rule from a corner to zero, if it has clearly more ink than the rest."""
    scale = (layout.x if rule.horizontal else layout.y).scale
    axis = layout.axis(not rule.horizontal)
    zero = scale.origin if scale else axis.at if axis else None
    if zero is None:
        return None
    low, high = sorted((corner, zero))
    totals = rule.band(ink, layout.grain).sum(axis=0)
    along = rule.start + np.arange(len(totals), dtype=float)
    is_past_tick = np.abs(along - zero) > 0.7 * layout.text_height
    is_usable = is_past_tick & _is_clear(rule, along, curve, layout)
    is_leg = (low < along) & (along < high)
    parts = totals[is_usable & is_leg], totals[is_usable & ~is_leg]
    if min(map(len, parts)) < 1.5 * layout.text_height:
        return None
    # Either line may be dashed or dotted, so each is judged by its dashes and not its gaps.
    leg, rest = (np.median(maximum_filter1d(part, odd(layout.text_height))) for part in parts)
    is_darker = leg > max(_DARKER * rest, rest + _LEAST_ADDED_INK * layout.grain)
    return replace(rule, start=round(low), stop=round(high), peak=255) if is_darker else None


def _is_clear(rule: Line, along: Floats, curve: KDTree, layout: Layout) -> Plane:
    """Which steps along a rule are free of the curve, the tick labels and the rules across it."""
    points = np.stack([along, np.full(len(along), rule.at)][:: 1 if rule.horizontal else -1], 1)
    is_clear = curve.query(points)[0] > 0.7 * layout.text_height
    for other in layout.plot.parallel(not rule.horizontal):
        is_clear &= np.abs(along - other.at) > other.width / 2 + layout.grain
    for strip in (labels.box for labels in layout.labels):
        is_clear &= ((points < strip[:2]) | (points > strip[2:])).any(axis=1)
    return np.asarray(is_clear)
