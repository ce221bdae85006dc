"""A surface to draw on, which also records what each piece of ink is."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from algebench_widgets.graphs.geometry import Array, evenly_spaced
from algebench_widgets.graphs.measure.arrays import Plane

Colour = tuple[int, ...]

# Matplotlib's fonts and Pillow's own, so that a seed gives the same picture on every machine.
FONTS = (
    *("", "", "DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "DejaVuSerif"),
    *("DejaVuSansMono", "STIXGeneral", "STIXGeneralItalic", "STIXGeneralBol", "cmss10", "cmr10"),
)
_FINE = 3  # drawn this many times too large, and then shrunk
_DIGIT = 36  # the height of a digit in a cached glyph


class Sheet:
    """Positions are pixels from the top left corner. `wobble` bends lines as a hand would."""

    def __init__(self, size: tuple[int, int], paper: Colour, wobble: float, random: Random) -> None:
        self.size = size
        self.colours = np.empty((size[1] * _FINE, size[0] * _FINE, 3), np.uint8)
        cv2.rectangle(self.colours, (0, 0), self.colours.shape[1::-1], paper, cv2.FILLED)
        self.lettering = np.zeros(self.colours.shape[:2], np.uint8)
        self.layers: dict[str, list[Array]] = defaultdict(list)  # lines, or single points
        self._wobble = wobble
        self._waves = np.array([[random.gauss(0, 0.04) for _ in range(2)] for _ in range(2)])

    def line(
        self,
        points: object,
        colour: Colour,
        width: float,
        layer: str = "",
        dashes: tuple[float, float] | None = None,
        *,
        is_round: bool = False,
    ) -> None:
        path = np.asarray(points, float)
        if self._wobble or dashes:
            path = evenly_spaced(path, 0.5 if dashes else 4)
        self.record(layer, path)
        path = self._bent(path)
        if dashes:
            starts = np.arange(0, len(path) - 1, 2 * sum(dashes))
            stops = np.minimum(starts + max(2, 2 * dashes[0]), len(path) - 1)
            self._bars(path[starts.astype(int)], path[stops.astype(int)], colour, width)
        elif len(path) == 2 and not is_round:
            self._bars(path[:1], path[1:], colour, width)
        else:
            if not is_round:
                path, cut = evenly_spaced(path), int(width / 2 + 1)
                if len(path) > 2 * cut + 1:
                    self._bars(path[[0, -1]], path[[cut, -cut - 1]], colour, width)
                    path = path[cut:-cut]
            thickness = max(1, round(width * _FINE - 1))
            cv2.polylines(self.colours, [_fixed(path)], False, colour, thickness, shift=4)

    def polygon(self, points: object, colour: Colour) -> None:
        cv2.fillPoly(self.colours, [_fixed(self._bent(np.asarray(points, float)))], colour, shift=4)

    def box(self, low: object, high: object, colour: Colour) -> None:
        corners = _fixed(np.array([low, high], float)).tolist()
        cv2.rectangle(self.colours, corners[0], corners[1], colour, cv2.FILLED, shift=4)

    def disc(self, centre: Array, radius: float, colour: Colour) -> None:
        middle = _fixed(self._bent(centre)).tolist()
        size = max(1, round((radius * _FINE - 0.5) * 16))
        cv2.circle(self.colours, middle, size, colour, cv2.FILLED, shift=4)

    def text(
        self,
        at: object,
        text: str,
        colour: Colour,
        font: str,
        height: float,
        anchor: tuple[float, float] = (0.5, 0.5),
        *,
        behind: Colour | None = None,
        is_sideways: bool = False,
    ) -> None:
        """`height` is that of a digit. `anchor` is a share of the text's width and height."""
        glyphs = np.hstack([_glyph(font, letter) for letter in text])
        zoom = height * _FINE / _DIGIT
        glyphs = cv2.resize(np.rot90(glyphs, int(is_sideways)), None, fx=zoom, fy=zoom)
        size = np.array(glyphs.shape[::-1])
        left, top = (np.array(at) * _FINE - size * anchor).astype(int)
        window = np.s_[max(top, 0) : max(top + size[1], 0), max(left, 0) : max(left + size[0], 0)]
        rows, columns = self.lettering[window].shape
        if not rows or not columns:
            return
        mask = (glyphs[max(-top, 0) :, max(-left, 0) :][:rows, :columns] > 110).view(np.uint8)
        if behind:
            self.colours[window][cv2.dilate(mask, np.ones((11, 11), np.uint8)) > 0] = behind
        self.colours[window][mask > 0] = colour
        self.lettering[window] |= mask * 255

    def record(self, layer: str, points: Array) -> None:
        if layer:
            self.layers[layer].append(self._bent(points.reshape(-1, 2)))

    def _bent(self, points: Array) -> Array:
        return np.asarray(points + self._wobble * np.sin(points @ self._waves))

    def _bars(self, starts: Array, stops: Array, colour: Colour, width: float) -> None:
        along = stops - starts
        aside = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1)[:, None].clip(1e-6)
        aside *= max(width - 1 / _FINE, 0.05) / 2
        corners = np.stack([starts + aside, stops + aside, stops - aside, starts - aside], axis=1)
        cv2.fillPoly(self.colours, list(_fixed(corners)), colour, shift=4)


def _fixed(points: Array) -> Plane:
    """As OpenCV takes them, with four bits after the point."""
    return np.asarray(((points.clip(-2000, 4000) * _FINE - 0.5) * 16).round(), np.int32)


@cache
def _glyph(name: str, letter: str) -> Plane:
    if letter in "−π√θ" and (not name or name.startswith("cm")):
        name = "STIXGeneral"
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")
    size = 1.42 * _DIGIT
    font = ImageFont.truetype(path, size) if name else ImageFont.load_default(size)
    image = Image.new("L", (max(1, round(font.getlength(letter))), round(1.5 * _DIGIT)))
    ImageDraw.Draw(image).text((0, 1.2 * _DIGIT), letter, 255, font, "ls")
    return np.asarray(image)
