"""Level and scale the picture, and tell its ink from its paper, whether light or dark."""

import math
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from PIL import Image

from algebench_widgets.graphs.calibration import Calibration, Pixel
from algebench_widgets.graphs.measure.arrays import Box, Floats, Plane, bar

LARGEST_SIDE = 1600
_DOUBLED_BELOW = 700  # small dots and digits need more pixels than a small picture gives them
MAX_TILT = math.radians(6)
_FAINTEST_GRID = 12  # of 255; where no axes are drawn, only the grid shows which way is level
_PAPER_SAMPLES = 250  # along the longer side


@dataclass(frozen=True)
class Canvas:
    """A part of the picture with level axes, at a convenient size."""

    colours: Plane  # RGB
    tint: Plane  # each pixel's colour less that of the paper around it
    ink: Plane  # the size of the tint, from 0 to 255
    zoom: float  # canvas pixels to one of the picture's
    corner: Pixel  # where the canvas starts, in upright pixels of the picture
    angle: float

    @property
    def side(self) -> int:
        return int(max(self.ink.shape))

    @property
    def grain(self) -> float:
        """The size of the finest detail."""
        return max(self.zoom, 1.0)

    def upright(self, position: float, horizontal: bool) -> float:
        """A column or row of the canvas, in upright pixels of the picture."""
        return float((position + 0.5) / self.zoom + self.corner[0 if horizontal else 1])

    def to_picture(self, point: Floats) -> Pixel:
        upright = self.upright(point[0], True), self.upright(point[1], False)
        x, y = Calibration(angle=self.angle).tilted(upright)
        return round(x, 2), round(y, 2)

    def upright_box(self, box: Box) -> Box:
        return Box(*(self.upright(side, index % 2 == 0) for index, side in enumerate(box)))


def whole_canvas(picture: Image.Image) -> Canvas:
    """All of the picture."""
    whole = Box(0, 0, *picture.size)
    canvas = cut_canvas(picture, whole, 0.0)
    angle = _tilt(canvas.ink)
    return cut_canvas(picture, whole, angle) if angle else canvas


def cut_canvas(picture: Image.Image, region: Box, angle: float) -> Canvas:
    """A region of the picture, given in upright pixels."""
    side = max(region.width, region.height)
    zoom = 2.0 if side < _DOUBLED_BELOW else min(1.0, LARGEST_SIDE / side)
    region = Box(*map(round, region))
    colours = _resample(picture, region, angle, zoom)
    tint = cv2.subtract(colours, _paper(colours), dtype=cv2.CV_32F)
    ink = np.sqrt(cv2.transform(tint * tint, np.full((1, 3), 1 / 3))).astype(np.uint8)
    return Canvas(colours, tint, ink, zoom, (region.left, region.top), angle)


def _resample(picture: Image.Image, region: Box, angle: float, zoom: float) -> Plane:
    cos, sin = math.cos(angle), math.sin(angle)
    turn = np.array([[cos, -sin], [sin, cos]])
    corners = np.array(list(product(region.span(True), region.span(False)))) @ turn.T
    low = np.clip(corners.min(axis=0) - 4, 0, np.array(picture.size) - 1).astype(int)
    high = np.clip(corners.max(axis=0) + 4, low + 1, picture.size).astype(int)
    # Any shrinking is done by averaging, since a warp alone would skip over thin lines.
    width, height = np.ceil((high - low) * min(zoom, 1)).astype(int)
    part = picture.resize((width, height), Image.Resampling.HAMMING, (*low, *high))
    scale = np.array(part.size) / (high - low)
    first_centre = (turn @ (np.array(region[:2]) + 0.5 / zoom) - low) * scale - 0.5
    return cv2.warpAffine(
        np.asarray(part),
        np.column_stack([scale[:, None] * turn / zoom, first_centre]),
        (max(1, round(region.width * zoom)), max(1, round(region.height * zoom))),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def _paper(colours: Plane) -> Plane:
    """The colour behind each pixel: panels, pages and shading each have their own."""
    height, width = colours.shape[:2]
    step = max(5, max(height, width) // _PAPER_SAMPLES)
    coarse = cv2.medianBlur(np.ascontiguousarray(colours[::step, ::step]), 19)
    darkest, lightest = (
        cv2.resize(
            bound(coarse, bar(3, 3)), None, fx=step, fy=step, interpolation=cv2.INTER_NEAREST
        )
        for bound in (cv2.erode, cv2.dilate)
    )
    # Where two papers meet, any colour between them is paper, which keeps the border sharp.
    return cv2.min(cv2.max(colours, darkest[:height, :width]), lightest[:height, :width])


def _tilt(ink: Plane) -> float:
    """The angle at which the ink falls into the sharpest rows and columns."""
    rows, columns = np.nonzero(ink > _FAINTEST_GRID)
    if rows.size < 100:
        return 0.0
    random = np.random.default_rng(0)
    chosen = random.integers(rows.size, size=12_000)
    # Jitter, or the pixel lattice itself would vote for no tilt.
    x, y = np.array([columns[chosen], rows[chosen]]) + random.random((2, chosen.size))
    side = max(ink.shape)

    def sharpness(angle: float) -> float:
        cos, sin = math.cos(angle), math.sin(angle)
        profiles = (
            np.bincount((p + side).astype(int)) for p in (x * cos + y * sin, y * cos - x * sin)
        )
        return math.prod(float(profile @ profile) for profile in profiles)

    rough = max(np.linspace(-MAX_TILT, MAX_TILT, 61), key=sharpness)
    angles = rough + np.radians(np.linspace(-0.24, 0.24, 25))
    scores = np.array([sharpness(angle) for angle in angles])
    weights = (scores - scores.min() - 0.6 * np.ptp(scores)).clip(0) + 1e-9
    angle = float(np.average(angles, weights=weights))
    return angle if abs(angle) * side > 1.5 and scores.max() > 1.03 * sharpness(0) else 0.0
