"""The map between a picture's pixels and the graph's own units."""

import math

from algebench_widgets.records import Record

# (column, row) in the picture after EXIF rotation. (0, 0) is the top left corner of the top left
# pixel, as in SVG, so that pixel's centre is (0.5, 0.5).
Pixel = tuple[float, float]
Point = tuple[float, float]


class AxisScale(Record, frozen=True):
    """One axis: `value = (position - origin) * per_pixel`, or ten to that power on a log axis.

    Positions are upright pixels (see `Calibration.upright`). Rows grow downwards, so `per_pixel`
    is negative on an ordinary y axis.
    """

    origin: float
    per_pixel: float
    tick: float | None = None  # between neighbouring labelled ticks; None on a log axis
    grid: float | None = None  # between the lines that values snap to; None for no snapping
    log: bool = False

    def value(self, position: float) -> float:
        linear = (position - self.origin) * self.per_pixel
        return 10.0**linear if self.log else linear

    def position(self, value: float) -> float:
        """Where a value is drawn. On a log axis the value must be positive."""
        return self.origin + (math.log10(value) if self.log else value) / self.per_pixel


class Calibration(Record, frozen=True):
    """Both axes, each None while its scale is unknown, and the tilt of the picture."""

    x: AxisScale | None = None
    y: AxisScale | None = None
    angle: float = 0.0  # radians by which the x axis is turned clockwise on the screen

    def upright(self, pixel: Pixel) -> Pixel:
        """A pixel's position once the picture is turned about (0, 0) to level its axes."""
        return _turn(pixel, -self.angle)

    def tilted(self, position: Pixel) -> Pixel:
        """The inverse of `upright`."""
        return _turn(position, self.angle)

    def to_graph(self, pixel: Pixel) -> tuple[float | None, float | None]:
        across, down = self.upright(pixel)
        return (self.x.value(across) if self.x else None, self.y.value(down) if self.y else None)

    def to_pixel(self, point: Point) -> Pixel | None:
        """Where a point of the graph is drawn, or None unless both scales are known."""
        if self.x is None or self.y is None:
            return None
        return self.tilted((self.x.position(point[0]), self.y.position(point[1])))


def _turn(pixel: Pixel, angle: float) -> Pixel:
    cos, sin = math.cos(angle), math.sin(angle)
    return pixel[0] * cos - pixel[1] * sin, pixel[0] * sin + pixel[1] * cos
