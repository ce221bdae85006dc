"""Two renderers behind one interface, since each smooths lines and sets type in its own way."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from matplotlib import patches
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageFont

from tests.graphs.generator.looks import FONT_FOLDER, Look
from tests.graphs.generator.scenes import Floats, Point

Points = Floats | Sequence[Point]


class Surface(Protocol):
    """Positions are pixels from the top left, before the look's zoom."""

    def line(self, points: Points, colour: str, width: float) -> None: ...
    def segments(self, pairs: Floats, colour: str, width: float) -> None: ...
    def polygon(self, points: Points, colour: str) -> None: ...
    def disc(self, centre: Point, radius: float, colour: str) -> None: ...
    def text(self, at: Point, text: str, colour: str, anchor: str) -> None:
        """`anchor` is Pillow's: "mt" hangs the text from the middle of its top."""

    def image(self) -> Image.Image: ...


def make_surface(size: Point, look: Look) -> Surface:
    return _Pillow(size, look) if look.renderer == "pillow" else _Matplotlib(size, look)


class _Pillow:
    """Drawn large and shrunk, as a scan or a PDF viewer would."""

    _OVERSAMPLING = 3

    def __init__(self, size: Point, look: Look) -> None:
        self.scale = look.zoom * self._OVERSAMPLING
        width, height = (round(side * look.zoom) * self._OVERSAMPLING for side in size)
        self.page = Image.new("RGB", (width, height), look.paper)
        self.draw = ImageDraw.Draw(self.page)
        self.font = ImageFont.truetype(
            FONT_FOLDER / f"{look.font}.ttf", look.font_size * self.scale
        )

    def _scaled(self, points: Points) -> list[float]:
        return [float(value) for value in np.ravel(points) * self.scale]

    def line(self, points: Points, colour: str, width: float) -> None:
        self.draw.line(self._scaled(points), colour, round(width * self.scale))
        for x, y in points[1:-1]:
            self.disc((x, y), width / 2 - 0.5 / self.scale, colour)

    def segments(self, pairs: Floats, colour: str, width: float) -> None:
        for pair in pairs:
            self.line(pair, colour, width)

    def polygon(self, points: Points, colour: str) -> None:
        self.draw.polygon(self._scaled(points), colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self.draw.circle(self._scaled([centre]), radius * self.scale, colour)

    def text(self, at: Point, text: str, colour: str, anchor: str) -> None:
        x, y = self._scaled([at])
        self.draw.text((x, y), text, colour, self.font, anchor)

    def image(self) -> Image.Image:
        return self.page.reduce(self._OVERSAMPLING)


class _Matplotlib:
    """Agg, with hinted type and lines snapped to whole pixels."""

    def __init__(self, size: Point, look: Look) -> None:
        self.look = look
        self.figure = Figure((size[0] / 72, size[1] / 72), 72 * look.zoom, facecolor=look.paper)
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, size[0]), ylim=(size[1], 0))
        self.axes.set_axis_off()

    def line(self, points: Points, colour: str, width: float) -> None:
        self.axes.plot(*np.transpose(points), color=colour, lw=width, solid_capstyle="butt")

    def segments(self, pairs: Floats, colour: str, width: float) -> None:
        lifted = np.pad(pairs, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
        self.line(lifted.reshape(-1, 2), colour, width)

    def polygon(self, points: Points, colour: str) -> None:
        self.axes.add_artist(patches.Polygon(np.array(points), color=colour, lw=0, zorder=2))

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self.axes.add_artist(patches.Circle(centre, radius, color=colour, lw=0, zorder=2))

    def text(self, at: Point, text: str, colour: str, anchor: str) -> None:
        self.axes.text(
            *at,
            text,
            color=colour,
            font=FONT_FOLDER / f"{self.look.font}.ttf",
            size=self.look.font_size,
            ha={"l": "left", "m": "center", "r": "right"}[anchor[0]],
            va={"t": "top", "m": "center_baseline"}[anchor[1]],
            zorder=2,
        )

    def image(self) -> Image.Image:
        canvas = FigureCanvasAgg(self.figure)
        canvas.draw()  # type: ignore[no-untyped-call]
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]
