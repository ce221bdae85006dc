"""Read values off one axis, rounded as far as the error of the measurement allows."""

import math
from collections.abc import Container

from algebench_widgets.graphs.answers.answer import UnclearError
from algebench_widgets.graphs.calibration import AxisScale
from algebench_widgets.graphs.numerals import tidy, write_number
from algebench_widgets.graphs.snapping import error_at, grid_line, snap


class Gauge:
    """Converts between values and *places*: upright pixels that grow with the value.

    Readings that the pixels cannot tell apart come out as the same number, so that the answers
    can compare values exactly.
    """

    def __init__(self, name: str, axis: AxisScale, precision: float) -> None:
        self.name = name
        self.axis = axis
        self.precision = precision
        self.sign = math.copysign(1, axis.per_pixel)
        self.floor = 0.0 if axis.log else -math.inf  # the value far off the low end
        self._landmarks: list[float] = []
        self._errors: dict[float, float] = {}  # of the values that lie on no grid line

    def place(self, value: float) -> float:
        if self.axis.log and value <= 0:
            return -math.inf
        return self.sign * self.axis.position(value)

    def value(self, place: float) -> float:
        return self.axis.value(self.sign * float(place))

    def read(self, place: float, blur: float = 1.0) -> float:
        """The roundest value within `blur` times the precision of a place."""
        position, precision = self.sign * float(place), blur * self.precision
        if (line := grid_line(position, self.axis, precision)) is not None:
            return line
        for landmark in self._landmarks:
            if abs(self.place(landmark) - place) <= 1.5 * self.precision:
                return landmark
        return self.estimate(snap(position, self.axis, precision), blur)

    def estimate(self, value: float, blur: float = 1.0) -> float:
        """Notes the error of a value that was read off this axis, unless it is a grid line's."""
        position = self.axis.position(value)
        if grid_line(position, self.axis, 1e-6) is None:
            error = error_at(position, self.axis, blur * self.precision)
            self._errors[value] = max(error, self._errors.get(value, 0))
        return value

    def landmark(self, place: float, blur: float = 1.0) -> float:
        """Reads the place of an end, a dot, an asymptote or a turn."""
        self._landmarks.append(self.read(place, blur))
        return self._landmarks[-1]

    def require_distinct(self, value: float) -> None:
        """A value that was asked about must be a landmark, or be clear of every estimated one."""
        for landmark in () if value in self._landmarks else self._landmarks:
            if abs(value - landmark) <= self._errors.get(landmark, -1):
                raise UnclearError(
                    f"Something happens near {self.name} = {write_number(landmark)}, too close to "
                    f"{write_number(value)} to tell them apart. Type that point's coordinates."
                )

    def is_estimate(self, value: float) -> bool:
        return value in self._errors

    def equals(self, value: float) -> str:
        return f"{'≈' if self.is_estimate(value) else '='} {write_number(value)}"

    def estimates(self, numbers: Container[str]) -> list[str]:
        """Those of these numbers that are estimates, each with its error."""
        return [
            f"{self.name} = {write_number(value)} ± {write_number(_rounded_up(error))}"
            for value, error in self._errors.items()
            if write_number(value) in numbers
        ]


def _rounded_up(error: float) -> float:
    decade = 10.0 ** math.floor(math.log10(error))
    return math.ceil(tidy(error / decade)) * decade
