"""Split the ink of a plot by colour, into one map of cover for each pen."""

from dataclasses import dataclass

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, Plane, bar, components
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import erase, straight_ink

_MOST_HUES = 6
_HUE_WIDTH = np.radians(24)
_LEAST_SATURATION = 0.12


@dataclass(frozen=True, eq=False)
class Pen:
    cover: Plane  # from 0 to 1, without frame, axes and grid
    is_grey: bool
    strength: float  # the ink where its cover is 1
    width: float | None  # of its long slanting strokes, or else of its straight ones
    has_slant: bool


def find_pens(canvas: Canvas, layout: Layout, *, by_colour: bool = True) -> list[Pen]:
    """A pen for each hue in the plot, and last the one for black, white and grey."""
    window = layout.plot.reach.grown(1.2 * layout.text_height).window
    tint, ink = canvas.tint[window], canvas.ink[window]
    # JPEG and subpixel text both leave coloured fringes, which blurring cancels.
    chroma = cv2.transform(tint, _across_grey(canvas.colours[window]))
    chroma = cv2.GaussianBlur(chroma, (0, 0), 0.6 * canvas.grain)
    rules = layout.rules
    is_loose = np.ones(canvas.ink.shape, bool)
    for rule in rules:
        rule.band(is_loose, 1)[rule.band(canvas.ink, 1) < 1.5 * rule.peak] = False

    def make_pen(depth: Plane, share: Plane, strength: float, is_grey: bool) -> Pen:
        cover = np.zeros(canvas.ink.shape, np.float32)
        cover[window] = depth if is_grey else np.minimum(depth, share).clip(0)
        for rule in rules:
            erase(cover, rule, canvas.grain)
        if is_grey:
            _erase_labels(cover, layout)
            cover[window] *= share
        level, width, has_slant = _stroke(cover[window], layout.text_height)
        cover[window] = (cover[window] / level).clip(0, 1)
        return Pen(cover, is_grey, strength * level, width, has_slant)

    pens = []
    claimed, greyness = np.zeros(ink.shape, np.float32), np.ones(ink.shape, np.float32)
    for colour, hue in _colours(tint, chroma, ink, is_loose[window]) if by_colour else ():
        along, across = cv2.split(cv2.transform(chroma, np.array([hue, [-hue[1], hue[0]]])))
        match = (2 * (along - 2 * np.abs(across)) / (hue @ hue)).clip(0, 1)
        # The edges come from the whole tint, since JPEG keeps colour at half the resolution.
        depth = cv2.transform(tint, colour[None] / (colour @ colour))
        share = np.minimum(match, 1 - claimed)  # or two close hues would trace one curve twice
        claimed = np.maximum(claimed, match)
        pens.append(make_pen(depth, share, float(np.sqrt(np.mean(colour**2))), is_grey=False))
        greyness = np.minimum(greyness, (1 - 1.5 * np.minimum(match, 3 * depth)).clip(0, 1))
    darkest = max(float(np.percentile(ink[ink >= 0.3 * ink.max()], 90)), 1)
    return [*pens, make_pen(ink / np.float32(darkest), greyness, darkest, is_grey=True)]


def _across_grey(colours: Plane) -> Floats:
    """Two directions at right angles to the tint that black or white ink has on this paper."""
    paper = np.median(colours[::9, ::9].reshape(-1, 3), axis=0)
    grey = (0 if paper.mean() > 128 else 235) - paper
    return np.asarray(np.linalg.svd(grey[None])[2][1:], dtype=np.float32)


def _erase_labels(cover: Plane, layout: Layout) -> None:
    """A label that could be read stands free of any curve, except a level one that runs behind."""
    level = straight_ink(cover, True, 4 * layout.text_height)
    for word in (word for labels in layout.labels for word in labels.read):
        window = word.box.grown(2).window
        np.copyto(cover[window], level[window], where=word.ink > 0)


def _colours(tint: Plane, chroma: Plane, ink: Plane, usable: Plane) -> list[tuple[Floats, Floats]]:
    """The tint and the chroma at the heart of each hue's strokes."""
    strong = usable & (ink > max(14, 0.2 * ink.max()))
    tints, chromas = tint[strong], chroma[strong]
    depth, vividness = np.linalg.norm(tints, axis=1), np.linalg.norm(chromas, axis=1)
    free = (vividness > _LEAST_SATURATION * depth) & (vividness > 9)
    hues = np.arctan2(chromas[:, 1], chromas[:, 0])
    colours: list[tuple[Floats, Floats]] = []
    while free.sum() >= 25 and len(colours) < _MOST_HUES:
        votes, edges = np.histogram(hues[free], 36, (-np.pi, np.pi), weights=vividness[free] ** 2)
        peak = (votes + np.roll(votes, 1) / 2 + np.roll(votes, -1) / 2).argmax()
        apart = np.abs((hues - edges[peak : peak + 2].mean() + np.pi) % (2 * np.pi) - np.pi)
        members = free & (apart < _HUE_WIDTH / 2)
        free &= apart > _HUE_WIDTH
        if members.sum() >= 20:
            heart = members & (vividness >= np.percentile(vividness[members], 65))
            colour, hue = np.median(tints[heart], axis=0), np.median(chromas[heart], axis=0)
            if all(_is_distinct(hue, seen) for _, seen in colours):
                colours.append((colour, hue))
    return colours


def _is_distinct(hue: Floats, stronger: Floats) -> bool:
    """False for the weak fringe of colour that compression leaves beside another hue."""
    return bool(np.linalg.norm(hue) > 0.12 * np.linalg.norm(stronger))


def _stroke(cover: Plane, text_height: float) -> tuple[float, float | None, bool]:
    """The cover along the middle of the long strokes, their width, and whether any slants."""
    mask = (cover > 0.3).astype(np.uint8)
    straight = cv2.max(*(straight_ink(mask, way, 4 * text_height) for way in (True, False)))
    # Steps are measured without their dots, which would pass for a thicker pen.
    for candidates in (mask > cv2.dilate(straight, bar(3, 3)), straight, mask):
        numbers, stats = components(candidates)
        is_long = np.hypot(stats[:, 2], stats[:, 3]) > 3.5 * text_height
        is_long[0] = False
        if is_long.any():
            long = is_long[numbers]
            level = float(np.median(cv2.dilate(cover, bar(5, 5))[long]))
            own = (cover / level).clip(0, 1) * cv2.dilate(long.astype(np.uint8), bar(3, 3))
            if candidates is straight:
                return level, _thickness(own), False
            outline = cv2.magnitude(*(cv2.Sobel(own, -1, *d) / 8 for d in ((1, 0), (0, 1))))
            return level, float(2 * own.sum() / outline.sum()), True
    return 1.0, None, False


def _thickness(lines: Plane) -> float:
    """The usual depth of ink across straight lines, whichever way most of them run."""
    sums = max((lines.sum(axis=axis) for axis in (0, 1)), key=np.count_nonzero)
    return float(np.percentile(sums[sums > 0], 30))
