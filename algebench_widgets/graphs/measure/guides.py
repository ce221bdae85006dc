"""Dashed and thin straight lines that are drawn beside a curve: asymptotes and measurements."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Plane, bar, closed, opened, runs
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line, erase, find_lines, straight_ink
from algebench_widgets.graphs.measure.pens import Pen

_FAINTEST = 60  # of 255


@dataclass(frozen=True)
class Guide:
    line: Line
    period: float | None  # of its dashes; None if it is solid


def take_guides(pen: Pen, layout: Layout) -> list[Guide]:
    """Find a pen's guides, and erase from its cover those that cannot be part of a curve."""
    cover = cv2.convertScaleAbs(pen.cover, alpha=255)
    found = [
        guide
        for horizontal in (True, False)
        for line in _candidates(cover, horizontal, layout)
        if (guide := _inspect(line, pen.cover, layout))
    ]
    solid = [guide.line for guide in found if guide.period is None]
    for guide in found:
        line = guide.line
        is_slight = pen.width is not None and line.weight / 255 < 0.72 * pen.width
        if guide.period or is_slight or _is_measuring(line, solid, layout):
            erase(pen.cover, line, layout.grain, guide.period or 1)
    return [guide for guide in found if not _is_grid(guide, found, layout)]


def _candidates(cover: Plane, horizontal: bool, layout: Layout) -> list[Line]:
    def shape(along: float, across: float) -> Plane:
        return bar(along, across) if horizontal else bar(across, along)

    longest_gap = max(1.2 * layout.text_height, layout.plot.side / 32)
    thin = cv2.subtract(cover, opened(cover, shape(1, 5 * layout.grain + layout.plot.side / 200)))
    shortest = max(2 * layout.text_height, layout.plot.side / 24)
    joined = straight_ink(closed(thin, shape(longest_gap, 1)), horizontal, shortest)
    return find_lines(joined, horizontal, shortest, _FAINTEST)


def _inspect(line: Line, cover: Plane, layout: Layout) -> Guide | None:
    """A line is a guide if it is clear on both sides and keeps dead straight, unlike text."""
    band = line.band(cover, 2 * layout.grain)
    peak = line.peak / 255
    is_inked = band[1:-1].max(axis=0, initial=0) > 0.55 * peak
    is_clear = is_inked & (band[[0, -1]].max(axis=0) < 0.35 * peak)
    if is_clear.mean() < 0.12:
        return None
    clear = band[:, is_clear]
    middles = np.arange(len(band)) @ clear / clear.sum(axis=0)
    dashes = np.array(runs(is_inked))
    lengths, gaps = np.diff(dashes).ravel() + 1, dashes[1:, 0] - dashes[:-1, 1] - 1
    whole = [is_clear[a : b + 1].mean() > 0.7 for a, b in dashes]
    is_lettering = any(strip.depth(np.array([line.box.middle(True), line.box.middle(False)])) > 0
                       for strip in layout.label_strips)  # fmt: skip
    if gaps.size >= 2 and sum(whole) >= max(3 if gaps.size > 2 else 2, len(whole) * 0.5):
        gap, dash = np.median(gaps), np.median(lengths[whole])
        is_regular = np.mean(np.abs(gaps - gap) <= 0.3 * gap + layout.grain) >= 0.6
        is_short = dash < 4 * layout.text_height and (gaps.size > 3 or lengths.max() < 2.5 * dash)
        if is_regular and is_short and dash > (0.9 if is_lettering else 0.3) * gap:
            return Guide(line, 2 * gap + 3)
    is_straight = np.ptp(np.percentile(middles, [10, 90])) < 0.5 * layout.grain
    if is_straight and is_inked.mean() > 0.85 and is_clear.mean() > 0.6:
        return Guide(line, None)
    return None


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


def _is_grid(guide: Guide, guides: Sequence[Guide], layout: Layout) -> bool:
    """A dashed grid has many like lines each way."""
    alike = [
        other.line.horizontal
        for other in guides
        if other.line.weight > 0.6 * guide.line.weight
        and other.line.overlap(*layout.plot.frame.span(other.line.horizontal)) > 0.6
    ]
    return len(alike) >= 6 and all(alike.count(way) >= 2 for way in (True, False))
