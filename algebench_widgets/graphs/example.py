"""Pictures to try the widget on, drawn as a worksheet would draw them."""

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from algebench_widgets.graphs.geometry import Array

# A function of a NumPy array, the x values between which it is drawn, and the marker at each end.
Sketch = tuple[Callable[[Array], Array], float, float, str, str]

_REACH = 6  # squares each way from the origin
_SMOOTHING = 3  # Pillow draws jagged lines, so it draws large and shrinks
_SQUARE = 42 * _SMOOTHING
_MIDDLE = round((_REACH + 0.6) * _SQUARE)
_INK = "#1f63b0"

_EXAMPLE: tuple[Sketch, ...] = (
    (lambda x: (x + 2) ** 2 - 1, -4, 0, "closed", "open"),
    (lambda x: x - 3, 0, 5, "closed", "arrow"),
)


def draw_graph(*pieces: Sketch, labelled: bool = True) -> Image.Image:
    """A picture of a graph on a grid from -6 to 6. With no pieces, an example with a jump.

    >>> picture = draw_graph((lambda x: x**2 - 3, -2, 1, "open", "closed"))

    Each piece is (function, low, high, start, end), with "open", "closed" or "arrow" at each end.
    """
    image = Image.new("RGB", (2 * _MIDDLE, 2 * _MIDDLE), "white")
    pen = ImageDraw.Draw(image)
    _draw_axes(pen, labelled)
    ends = []
    for function, low, high, start, end in pieces or _EXAMPLE:
        x = np.linspace(low, high, 2000)
        points = np.column_stack([x, np.broadcast_to(function(x), x.shape)])
        path = _pixels(points[(np.abs(points) <= _REACH - 0.3).all(axis=1)])
        for point in path:
            pen.circle(point.tolist(), 1.5 * _SMOOTHING, _INK)
        pen.line(path.ravel().tolist(), _INK, 3 * _SMOOTHING)
        ends += [(path[::-1], start), (path, end)] if len(path) > 1 else []
    for path, marker in ends:
        _draw_end(pen, path, marker)
    return image.reduce(_SMOOTHING)


def _pixels(points: object) -> Array:
    pixels: Array = _MIDDLE + _SQUARE * np.asarray(points, dtype=float) * (1, -1)
    return pixels


def _draw_axes(pen: ImageDraw.ImageDraw, labelled: bool) -> None:
    font = ImageFont.load_default(15 * _SMOOTHING)
    for step in sorted(range(-_REACH, _REACH + 1), key=abs, reverse=True):
        colour, width = ("#d3d8de", 1) if step else ("#333333", 2)
        for line in ([(step, -_REACH), (step, _REACH)], [(-_REACH, step), (_REACH, step)]):
            pen.line(_pixels(line).ravel().tolist(), colour, width * _SMOOTHING)
    for step in range(-_REACH, _REACH + 1):
        for place, anchor in (
            (((step, -0.15), "ma"), ((-0.18, step), "rm")) if labelled and step else ()
        ):
            x, y = _pixels(place)
            pen.text(
                (x, y), str(step), "#333333", font, anchor, stroke_width=6, stroke_fill="white"
            )
            pen.text((x, y), str(step), "#333333", font, anchor)


def _draw_end(pen: ImageDraw.ImageDraw, path: Array, marker: str) -> None:
    tip = path[-1]
    if marker in ("open", "closed"):
        fill = "white" if marker == "open" else _INK
        pen.circle(tip.tolist(), 6.5 * _SMOOTHING, fill, _INK, 2 * _SMOOTHING)
    elif marker == "arrow":
        back = path[np.abs(np.hypot(*(path - tip).T) - 12 * _SMOOTHING).argmin()] - tip
        wing = 0.5 * back[::-1] * (1, -1)
        pen.polygon(np.ravel([tip - back / 3, tip + back + wing, tip + back - wing]).tolist(), _INK)
