"""Readings made straight from formulas, as a perfect measurement would give them."""

import io
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from algebench_widgets.graphs import AxisScale, Calibration, Reading
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.geometry import evenly_spaced
from algebench_widgets.graphs.reading import Ruler, Stroke, TracedCurve

UNIT = 40
SIZE = 560  # the picture shows -7 to 7 on both axes


def pixel(x, y):
    return (SIZE / 2 + UNIT * x, SIZE / 2 - UNIT * y)


@dataclass
class Arc:
    function: object
    low: float
    high: float
    start: str | None = "closed"
    end: str | None = "closed"


def polyline(*points, start="closed", end="closed"):
    xs, ys = zip(*points, strict=True)
    return Arc(lambda x: np.interp(x, xs, ys), xs[0], xs[-1], start, end)


def reading(*arcs, dots=(), vertical=(), horizontal=(), labelled=True, seed=0, **curve):
    noise = np.random.default_rng(seed)

    def stroke(arc):
        x = np.linspace(arc.low, arc.high, 4001)
        y = arc.function(x) + 0 * x
        path = evenly_spaced(np.column_stack(pixel(x, y))[np.abs(y) <= 6.8], 2)
        path[1:-1] += noise.normal(0, 0.15, path[1:-1].shape)
        return Stroke(tuple(map(tuple, path.tolist())), arc.start, arc.end)

    drawn = TracedCurve(
        tuple(map(stroke, arcs)),
        tuple(pixel(*dot) for dot in dots),
        None if vertical is None else tuple(pixel(x, 0) for x in vertical),
        None if horizontal is None else tuple(pixel(0, y) for y in horizontal),
        **curve,
    )
    axes = [AxisScale(SIZE / 2, sign / UNIT, 1.0, 1.0) for sign in (1, -1)] if labelled else []
    ruler = Ruler(SIZE / 2, UNIT, UNIT if labelled else None)
    return Reading(
        (SIZE, SIZE), None, (drawn,), Calibration(*axes), ruler, ruler, (0, 0, SIZE, SIZE)
    )


def sketch(*arcs, **options):
    return Corrected.of(reading(*arcs, **options))


def picture(read, paper="white"):
    """A PNG that shows a reading's strokes."""
    image = Image.new("RGB", read.size, paper)
    for stroke in read.curves[0].strokes:
        for segment in pairwise(stroke.points):
            ImageDraw.Draw(image).line(segment, fill="#2d70b3", width=3)
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


ON = {"start": "arrow", "end": "arrow"}
SEGMENT = reading(polyline((-3, -2), (1, 2), start="open"))
PARABOLA = reading(Arc(lambda x: (x - 1) ** 2 - 4, -3, 5, **ON))
HYPERBOLA = reading(
    Arc(lambda x: 2 / (x - 2) + 1, -6.5, 1.9, **ON),
    Arc(lambda x: 2 / (x - 2) + 1, 2.1, 6.5, **ON),
    vertical=[2],
    horizontal=[1],
)
JUMP = reading(
    polyline((-5, -3), (-1, 1), end="open"),
    polyline((-1, 3), (2, 3), (5, 0)),
)
MOVED_POINT = reading(
    Arc(lambda x: x + 1, -6, 2, "arrow", "open"),
    Arc(lambda x: x + 1, 2, 5, "open", "arrow"),
    dots=[(2, -1)],
)
WAVE = reading(Arc(lambda x: 2 * np.sin(np.pi * x / 2) + 1, -6.5, 6.5, "edge", "edge"))
UNLABELLED = reading(polyline((-3, -2), (1, 2), start="open"), labelled=False)


def block(read, **fields):
    """The block that is true of a reading, with some of its fields said otherwise."""
    lines = Corrected.of(read).evidence.to_block().splitlines()
    said = {f"  {name.upper()}": value for name, value in fields.items()}
    return "\n".join(
        f"{name}: {said[name]}" if (name := line.partition(":")[0]) in said else line
        for line in lines
    )


def measure_as(monkeypatch, read):
    """A picture of a reading, for which the widget skips the measuring and takes that reading."""
    monkeypatch.setattr("algebench_widgets.widgets.graph.state.read_picture", lambda *_: read)
    return picture(read)
