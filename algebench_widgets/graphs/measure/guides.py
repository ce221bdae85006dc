"""Dashed and thin straight lines that are drawn beside a curve: asymptotes and measurements."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Plane, runs
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import (
    Line,
    erase,
    find_broken_lines,
)
from algebench_widgets.graphs.measure.pens import Pen

_FAINTEST = 60  # of 255


def take_guides(pen: Pen, layout: Layout) -> list[Line]:
    """Find a pen's guides, and erase from its cover those that cannot be part of a curve."""
    guides = _find_guides(pen, layout)
    if rules := [guide for guide in guides if _is_dashed_rule(guide, guides, pen, layout)]:
        for rule in rules:
            erase(pen.cover, rule, layout.grain)
        # What is drawn along such a line shows only once the line is gone.
        guides = _find_guides(pen, layout)
        guides = [guide for guide in guides if not any(_is_trace_of(guide, rule) for rule in rules)]
    solid = [guide for guide in guides if not guide.gap]
    for guide in guides:
        is_slight = pen.has_slant and guide.weight / 255 < 0.72 * (pen.width or 0)
        if guide.gap or is_slight or _is_measuring(guide, solid, layout):
            erase(pen.cover, guide, layout.grain)
    return guides


def _find_guides(pen: Pen, layout: Layout) -> list[Line]:
    cover = cv2.convertScaleAbs(pen.cover, alpha=255)
    gap = max(1.2 * layout.text_height, layout.plot.side / 32)
    thickest = max(5 * layout.grain + layout.plot.side / 200, 2.5 * (pen.width or 0))
    shortest = max(2 * layout.text_height, layout.plot.side / 24)
    return [
        guide
        for horizontal in (True, False)
        for line in find_broken_lines(cover, horizontal, gap, thickest, shortest, _FAINTEST)
        if (guide := _as_guide(line, pen.cover, layout)) and guide.length >= 0.8 * shortest
        if not _is_remnant(guide, pen, layout) and not _is_broken_curve(guide, pen, layout)
    ]


def _is_trace_of(guide: Line, erased: Line) -> bool:
    return guide.lies_along(erased) and guide.peak < 1.3 * erased.peak


def _is_broken_curve(guide: Line, pen: Pen, layout: Layout) -> bool:
    """A hole in a level part of a curve looks like a few dashes."""
    is_short = guide.length < 5 * layout.text_height
    return bool(guide.gap and is_short and pen.width and guide.width > 1.2 * pen.width)


def _is_dashed_rule(guide: Line, guides: Sequence[Line], pen: Pen, layout: Layout) -> bool:
    """Whether a dashed line is an axis, or one of a grid."""

    def is_across(line: Line) -> bool:
        return line.gap > 0 and line.overlap(*layout.plot.frame.span(line.horizontal)) > 0.75

    def is_at_zero(line: Line) -> bool:
        scale = (layout.y if line.horizontal else layout.x).scale
        return scale is not None and abs(line.at - scale.origin) <= 2 * layout.grain

    if not guide.gap:
        return False
    alike = [other for other in guides if is_across(other) and 0.8 < other.peak / guide.peak < 1.25]
    if pen.is_grey:
        ink = guide.peak / 255 * pen.strength
        alike += [rule for rule in layout.rules if rule.gap and 0.85 < rule.peak / ink < 1.15]
    crossing = [other for other in alike if other.horizontal != guide.horizontal]
    is_grid = 3 <= len(crossing) <= len(alike) - 3
    if is_across(guide):
        return is_grid or (pen.is_grey and is_at_zero(guide))
    return is_grid and any(abs(other.gap - guide.gap) < 0.15 * guide.gap for other in crossing)


def _as_guide(line: Line, cover: Plane, layout: Layout) -> Line | None:
    """The part of a line that is clear on both sides, unlike text, and dashed or dead straight."""
    band = line.band(cover, 2 * layout.grain)
    peak = line.peak / 255
    along = band[1:-1].max(axis=0, initial=0)
    is_clear = band[[0, -1]].max(axis=0) < 0.35 * peak
    if np.mean(is_clear & (along > 0.5 * peak)) < 0.1:
        return None
    floor = min(float(np.percentile(along, 10)), 0.5 * peak)  # blur half fills the gaps
    is_inked = along > (floor + peak) / 2
    if gap := _dash_gap(is_inked, is_clear, layout):
        return replace(line, gap=gap)

    unbroken = runs(along > 0.5 * peak, bridge=0.35 * layout.text_height)
    first, last = max(unbroken, key=lambda run: run[1] - run[0])
    clear = band[:, first : last + 1][:, (is_clear & is_inked)[first : last + 1]]
    if clear.shape[1] < 0.6 * (last - first + 1):
        return None
    middles = np.arange(len(band)) @ clear / clear.sum(axis=0)
    if np.ptp(np.percentile(middles, [10, 90])) > 0.5 * layout.grain:
        return None
    peak, total = float(np.median(clear.max(axis=0))), float(np.median(clear.sum(axis=0)))
    return Line(
        line.horizontal, line.at, line.start + first, line.start + last, 255 * peak, total / peak
    )


def _dash_gap(is_inked: Plane, is_clear: Plane, layout: Layout) -> float | None:
    """The gap between dashes, if there are enough of them at a steady beat."""
    dashes = runs(is_inked)
    is_whole = np.array([is_clear[a : b + 1].mean() > 0.7 for a, b in dashes])
    if is_whole.sum() < max(3, 0.4 * len(dashes)):
        return None
    starts, stops = np.array(dashes).T
    lengths, gaps = (stops - starts + 1)[is_whole], starts[1:] - stops[:-1] - 1
    gap, dash = float(np.median(gaps)), float(np.median(lengths))
    is_steady = np.mean(np.abs(gaps - gap) <= 0.25 * gap + layout.grain) >= 0.6
    is_even = (
        len(lengths) >= 8 or np.mean(np.abs(lengths - dash) <= 0.3 * dash + layout.grain) > 0.6
    )
    return gap if is_steady and is_even and 0.3 * gap < dash < 3 * layout.text_height else None


def _is_remnant(guide: Line, pen: Pen, layout: Layout) -> bool:
    """Whether a line is only what erasing left of an axis, the frame or the grid."""
    ink = guide.peak / 255 * pen.strength
    darkest = max((rule.peak for rule in layout.rules), default=0)
    is_tinted = not pen.is_grey and ink < 0.33 * darkest  # as the lines of graph paper are
    if guide.gap and not pen.is_grey and not is_tinted:
        return False
    is_on_rule = any(
        guide.lies_along(rule) and (is_tinted or ink < 1.6 * rule.peak) for rule in layout.rules
    )
    return is_on_rule or ink < 0.22 * darkest or layout.plot.is_border(guide)


def _is_measuring(line: Line, solid: Sequence[Line], layout: Layout) -> bool:
    """Whether a line is one of a pair that run from a point to the two axes."""
    slack = layout.text_height

    def runs_to_axis(leg: Line, corner: float) -> bool:
        axis = layout.axis(not leg.horizontal)
        return axis is not None and any(
            abs(near - corner) < slack and abs(far - axis.at) < slack
            for near, far in ((leg.start, leg.stop), (leg.stop, leg.start))
        )

    return any(
        other.horizontal != line.horizontal
        and runs_to_axis(line, other.at)
        and runs_to_axis(other, line.at)
        for other in solid
    )
