"""Short runs of glyphs that may be tick labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from algebench_widgets.graphs.measure.arrays import Box, Plane, bar, closed, components
from algebench_widgets.graphs.measure.lines import Line

_SMALLEST_GLYPH = 5
_MOST_GLYPHS = 3000


@dataclass(frozen=True)
class Word:
    box: Box  # without its minus sign
    ink: Plane  # its own ink alone, within the box
    minus: Box | None = None
    denominator: "Word | None" = None  # for a stacked fraction, whose numerator this is
    exponent: "Word | None" = None

    @property
    def outline(self) -> Box:
        part = self.denominator or self.exponent
        return self.box.joined(part.box) if part else self.box

    @property
    def boldness(self) -> float:
        """Larger for real lettering than for the specks that a grid leaves behind."""
        return float(np.sqrt(self.ink.sum()) * self.ink.max())

    @property
    def height(self) -> float:
        return self.box.height + 1


def find_words(
    ink: Plane, straight: Plane, lines: Sequence[Line], text: Plane | None
) -> list[Word]:
    """The words in the ink, once the straight ink and the lines are lifted off it.

    If it is known how likely each pixel is to be `text`, all other ink is lifted off too.
    """
    ruled = straight.copy()
    for line in lines:  # dashed, or made uneven by compression
        band = line.band(ruled, 0.5)
        band[:] = np.maximum(band, line.band(ink, 0.5).clip(max=min(255, round(1.3 * line.peak))))
    if text is None:
        lettering = _lift(ink, ruled)
    else:
        lettering = (ink * (3 * text - 0.3).clip(0, 1)).astype(np.uint8)
    nearby = cv2.dilate(lettering, bar(9, 9))
    strongest = np.percentile(lettering[lettering > 10], 95) if lettering.max() > 10 else 255
    mask = (lettering > 0.34 * nearby) & (nearby > max(12, 0.27 * strongest))
    numbers, stats = components(_mended(mask, cv2.dilate(ruled, bar(5, 5)) > 0.5 * nearby))
    left, top, width, height = stats[:, :4].T
    boxes = np.column_stack([left, top, left + width - 1, top + height - 1])
    is_small = (height <= max(ink.shape) / 12) & (width <= max(ink.shape) / 6)
    is_small[0] = False
    is_glyph = is_small & (height >= _SMALLEST_GLYPH) & (width <= 4.5 * height)
    is_glyph &= (width < 1.8 * height) | (stats[:, 4] < 0.75 * width * height)
    glyphs = np.flatnonzero(is_glyph)
    glyphs = glyphs[np.argsort(-stats[glyphs, 4])[:_MOST_GLYPHS]]
    small = np.flatnonzero(is_small)
    dashes = boxes[is_small & (width >= 1.5 * height) & (width >= 3)]

    words = []
    for members in _group(boxes[glyphs], boxes[small]):
        box = reduce(Box.joined, map(Box._make, boxes[glyphs[members]].tolist()))
        if box.width > 7 * box.height:
            continue
        window = box.grown(2).window
        inside = (boxes[small, :2] >= np.array(box[:2]) - 2) & (
            boxes[small, 2:] <= np.array(box[2:]) + 0.3 * box.height
        )
        own = np.isin(numbers[window], small[inside.all(axis=1) & (boxes[small, 0] <= box.right)])
        own_ink = lettering[window] * cv2.dilate(own.astype(np.uint8), bar(3, 3))
        words.append(Word(box, own_ink, _minus(box, dashes)))
    return _raise_exponents(_stack_fractions(words, dashes, ink))


def _lift(ink: Plane, ruled: Plane) -> Plane:
    """The ink as it would be without the lines that run behind it."""
    above = cv2.subtract(ink, ruled)
    peak = cv2.dilate(ink, bar(5, 5))
    headroom = cv2.max(cv2.subtract(peak, ruled), peak // 2 + 1)
    lifted = cv2.divide(cv2.multiply(above, peak, dtype=cv2.CV_32F), headroom, dtype=cv2.CV_8U)
    # A line as dark as the glyph hides it, so the glyph is closed over the line from both sides.
    across = cv2.max(closed(lifted, bar(5, 1)), closed(lifted, bar(1, 5)))
    return np.where(ruled > 0.6 * peak, cv2.min(across, ink), lifted)


def _mended(mask: Plane, is_by_line: Plane) -> Plane:
    """The glyphs without tick marks, and with the breaks in their hairlines closed."""
    numbers, stats = components(mask)
    width, height, area = stats[:, 2:].T
    is_bar = np.minimum(width, height) <= 0.45 * np.maximum(width, height)
    is_bar &= area > 0.7 * width * height
    is_tick = is_bar & np.isin(np.arange(len(stats)), numbers[mask & is_by_line])
    is_dash = is_bar & (width > height)
    fragments = mask & ~(is_tick | is_dash | (area < 4))[numbers]
    return np.asarray(closed(fragments.astype(np.uint8), bar(1, 3)) | (mask & ~is_tick[numbers]))


def _group(glyphs: Plane, specks: Plane) -> list[Plane]:
    """Which glyphs make up each word. A decimal point or a comma holds a wider gap together."""
    if not len(glyphs):
        return []
    left, top, right, bottom = glyphs.T
    height = bottom - top + 1
    middles = (glyphs[:, :2] + glyphs[:, 2:]) / 2
    nearby = KDTree(middles).query_ball_point(middles, right - left + 1.5 * height)
    pairs = np.array([(i, j) for i, near in enumerate(nearby) for j in near])
    i, j = np.take_along_axis(pairs, left[pairs].argsort(axis=1), axis=1).T  # from left to right

    top, bottom = _whole_heights(glyphs, i, j)
    height = bottom - top + 1
    taller, shorter = np.maximum(height[i], height[j]), np.minimum(height[i], height[j])
    shared = np.minimum(bottom[i], bottom[j]) - np.maximum(top[i], top[j]) + 1
    gap = left[j] - right[i] - 1
    is_exponent = (top[i] - top[j] > 0.08 * taller) & (bottom[i] - bottom[j] > 0.3 * taller)
    is_exponent &= (gap >= 0) & (height[j] > 0.55 * taller)
    in_line = (shared >= 0.45 * shorter) & (shorter >= 0.15 * taller) & ~is_exponent
    linked = in_line & (gap <= 0.52 * taller) & ((shorter >= 0.5 * taller) | (gap <= 0))
    for k in np.flatnonzero(in_line & ~linked & (gap <= 1.1 * taller) & (shorter >= 0.7 * taller)):
        first, second = (Box(left[n], top[n], right[n], bottom[n]) for n in (i[k], j[k]))
        linked[k] = _has_point_between(first, second, specks)
    links = coo_array((np.ones(linked.sum()), (i[linked], j[linked])), shape=(len(glyphs),) * 2)
    count, word = connected_components(links, directed=False)
    return [np.flatnonzero(word == number) for number in range(count)]


def _whole_heights(glyphs: Plane, i: Plane, j: Plane) -> tuple[Plane, Plane]:
    """Each glyph's top and bottom. A hairline breaks a 5 into two whose boxes overlap."""
    low, high = np.maximum(glyphs[i, :2], glyphs[j, :2]), np.minimum(glyphs[i, 2:], glyphs[j, 2:])
    sizes = glyphs[:, 2:] - glyphs[:, :2]
    across, down = ((high - low) / np.minimum(sizes[i], sizes[j]).clip(1)).T
    is_one = (across > 0.6) & (down >= 0) & (down < 0.5)
    top, bottom = glyphs[:, 1].copy(), glyphs[:, 3].copy()
    for half, other in ((i[is_one], j[is_one]), (j[is_one], i[is_one])):
        np.minimum.at(top, half, glyphs[other, 1])
        np.maximum.at(bottom, half, glyphs[other, 3])
    return top, bottom


def _has_point_between(first: Box, second: Box, specks: Plane) -> bool:
    left, top, right, _ = specks.T
    height = first.height + 1
    is_between = (left >= first.right - 1) & (right <= second.left + 1)
    is_low = np.abs(top - (first.bottom - 0.1 * height)) <= 0.2 * height
    return bool(np.any(is_between & is_low & (right - left < 0.35 * height)))


def _minus(box: Box, dashes: Plane) -> Box | None:
    left, top, right, bottom = dashes.T
    before = (right < box.left + 2) & (right > box.left - 0.6 * box.height - 1)
    level = (top > box.top) & (bottom < box.bottom - 0.1 * box.height)
    found = dashes[before & level & (right - left < 1.3 * box.height)]
    return Box(*found[0].tolist()) if len(found) else None


def _stack_fractions(words: list[Word], dashes: Plane, ink: Plane) -> list[Word]:
    """Join each pair of words that a fraction bar lies between."""
    left, top, right, _ = np.array([word.box for word in words]).reshape(-1, 4).T
    joined: dict[int, Word | None] = {}
    for i, upper in enumerate(words):
        is_centred = np.abs((left + right) / 2 - upper.box.middle(True)) < 0.4 * upper.height
        gaps = top - upper.box.bottom
        for j in np.flatnonzero(is_centred & (gaps > 2) & (gaps < 1.4 * upper.height)).tolist():
            both = upper.box.joined(words[j].box)
            if i not in joined and _has_bar(
                ink, upper, both._replace(top=upper.box.bottom + 1, bottom=top[j] - 1)
            ):
                sign = _minus(both.grown(0.1 * upper.height), dashes) or upper.minus
                joined[i], joined[j] = replace(upper, minus=sign, denominator=words[j]), None
    return [kept for i, word in enumerate(words) if (kept := joined.get(i, word))]


def _has_bar(ink: Plane, numerator: Word, gap: Box) -> bool:
    """Whether a line fills the width of a gap, and unlike an axis or a grid line, soon stops."""
    wider = gap._replace(left=gap.left - numerator.height, right=gap.right + numerator.height)
    inner = gap._replace(left=gap.left + 0.15 * gap.width, right=gap.right - 0.15 * gap.width)
    within, beyond = (ink[box.window].min(axis=1) / numerator.ink.max() for box in (inner, wider))
    return bool(np.any((within > 0.4) & (beyond < 0.5 * within)))


def _raise_exponents(words: list[Word]) -> list[Word]:
    """Join each word that could be a 10 to the smaller one at its top right."""
    left, top, _, bottom = np.array([word.box for word in words]).reshape(-1, 4).T
    joined: dict[int, Word | None] = {}
    for i, base in enumerate(words):
        if not 1.1 < base.box.width / base.height < 2:
            continue
        gap, rise, size = (
            np.array([left - base.box.right, base.box.top - top, bottom - top + 1]) / base.height
        )
        is_small = (size > 0.55) & (size < 0.92)
        for j in np.flatnonzero(
            is_small & (rise > 0.08) & (rise < 0.65) & (gap > 0) & (gap < 1.4)
        ).tolist():
            if gap[j] < 0.5 or words[j].minus:
                joined[i], joined[j] = replace(base, exponent=words[j]), None
    return [kept for i, word in enumerate(words) if (kept := joined.get(i, word))]
