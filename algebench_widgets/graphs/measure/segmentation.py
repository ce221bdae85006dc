"""Show a plot to the network, at two sizes. What differs between them is not to be trusted."""

from dataclasses import dataclass

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, Plane, sample
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.network import Layers, find_layers

_DIGIT_HEIGHT = 13  # the network was trained on digits of 8 to 19 pixels
_SMALLER = 0.78
_SIDES = 330, 860  # the least and the most for the longer side
_FAINTEST_COLOUR = 0.02  # the share of an ink's energy that is not grey
_MOST_ENLARGED = 2.6  # times the picture's own size


@dataclass(frozen=True)
class Segmentation:
    """The layers of a plot. Its own pixels are of a size at which every plot looks alike."""

    layers: Layers  # the mean of the two sizes
    spread: Layers  # how far each of them is from that mean
    tint: Plane
    corner: Floats  # on the canvas
    pixel: Floats  # the width and height of one of its pixels, on the canvas

    @property
    def unit(self) -> float:
        return float(self.pixel.mean())

    def to_canvas(self, points: Floats) -> Floats:
        return np.asarray(self.corner + (points + 0.5) * self.pixel - 0.5)

    def from_canvas(self, points: Floats) -> Floats:
        return np.asarray((points + 0.5 - self.corner) / self.pixel - 0.5)

    def cover(self, points: Floats, path: Floats) -> Floats:
        """How much of a path's own ink lies at each point, from 0 to 1. Grey is no colour's own."""
        own, tints = np.median(sample(self.tint, path), axis=0), sample(self.tint, points)
        shares = (tints @ own / max(float(own @ own), 1)).clip(0, 1)
        chroma = own - own.mean()
        if chroma @ chroma > _FAINTEST_COLOUR * own @ own:
            shares *= tints @ chroma > 0.4 * shares * (chroma @ chroma)
        return np.asarray(shares)

    def on_canvas(self, layer: Plane, canvas: Canvas) -> Plane:
        shift = self.to_canvas(np.zeros(2))
        warp = np.column_stack([np.diag(self.pixel), shift])
        return cv2.warpAffine(layer, warp, canvas.ink.shape[::-1])


def segment(canvas: Canvas, layout: Layout) -> Segmentation:
    region = layout.plot.reach
    for labels in layout.labels:
        region = region.joined(labels.box)
    rows, columns = window = region.grown(3 * layout.text_height).window
    colours = canvas.colours[window]
    size = np.array(colours.shape[1::-1])
    wanted = (
        _DIGIT_HEIGHT / layout.text_height
        if layout.labels
        else min(1 / canvas.zoom, 520 / size.max())
    )
    zoom = np.clip(wanted, *np.divide(_SIDES, size.max()))
    zoom = min(zoom, _MOST_ENLARGED / canvas.zoom)
    own = (size * zoom).round().clip(1)

    larger = find_layers(_resized(colours, own))
    smaller = [_resized(layer, own) for layer in find_layers(_resized(colours, own * _SMALLER))]
    return Segmentation(
        Layers(*((a + b) / 2 for a, b in zip(larger, smaller, strict=True))),
        Layers(*(cv2.absdiff(a, b) / 2 for a, b in zip(larger, smaller, strict=True))),
        _resized(canvas.tint[window], own),
        np.array([columns.start, rows.start], float),
        size / own,
    )


def _resized(plane: Plane, size: Floats) -> Plane:
    width, height = np.ceil(size).astype(int).tolist()
    method = cv2.INTER_AREA if width < plane.shape[1] else cv2.INTER_CUBIC
    return cv2.resize(plane, (width, height), interpolation=method)
