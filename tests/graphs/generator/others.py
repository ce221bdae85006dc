"""Pictures that are not graphs of a curve."""

from collections.abc import Callable
from random import Random

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image


def plotted(draw: Callable[[Axes], object], size: tuple[float, float] = (6.4, 4.8)) -> Image.Image:
    """Whatever Matplotlib makes of some calls, with its own ticks and defaults."""
    figure = Figure(size)
    draw(figure.add_subplot())
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]


def draw_other(kind: str, random: Random) -> Image.Image:
    numbers = np.random.default_rng(random.getrandbits(32))
    size = random.uniform(4.5, 8), random.uniform(4, 6)
    return plotted(lambda axes: OTHERS[kind](axes, numbers), size)


def _bare(axes: Axes) -> Axes:
    axes.set_axis_off()
    return axes


OTHERS: dict[str, Callable[[Axes, np.random.Generator], object]] = {
    "bars": lambda axes, numbers: axes.bar(range(6), numbers.integers(2, 30, 6)),
    "histogram": lambda axes, numbers: axes.hist(numbers.normal(size=400), 24, edgecolor="black"),
    "pie": lambda axes, numbers: axes.pie(numbers.integers(1, 9, 4), labels=list("ABCD")),
    "scatter": lambda axes, numbers: axes.scatter(*numbers.random((2, 25))),
    "empty grid": lambda axes, numbers: axes.grid(),
    "table": lambda axes, numbers: _bare(axes).table(
        numbers.integers(-9, 20, (9, 4)), loc="center"
    ),
    "text": lambda axes, numbers: _bare(axes).text(
        0, 0.2, "Solve 2x + 5 = 17 for x.\n" * 9, size=15
    ),
    "right triangle": lambda axes, numbers: _bare(axes).plot([0, 4, 0, 0], [0, 0, 3, 0], "k"),
    "photograph": lambda axes, numbers: _bare(axes).imshow(
        numbers.random((40, 50, 3)), interpolation="bicubic"
    ),
}
