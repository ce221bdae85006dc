"""Read values off one axis, rounded as far as the error of the measurement allows."""

import math
from collections.abc import Container

from algebench_widgets.graphs.answers.answer import UnclearError
from algebench_widgets.graphs.calibration import AxisScale
from algebench_widgets.graphs.derive import SNAP_REACH
from algebench_widgets.graphs.numerals import multiple_of_pi, tidy, write_number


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
        value = self.value(place)
        error = abs(self.value(place + blur * self.precision) - value)
        if self.axis.grid and (line := _nearest(value, self.axis.grid, error)) is not None:
            return line
        for landmark in self._landmarks:
            if abs(self.place(landmark) - place) <= 1.5 * self.precision:
                return landmark
        finest = 10.0 ** math.floor(math.log10(2 * error))
        rounder = (_nearest(value, step, error) for step in self._steps(finest))
        plain = next((v for v in rounder if v is not None), tidy(round(value / finest) * finest))
        self._errors[plain] = max(error, self._errors.get(plain, 0))
        return plain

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

    def equals(self, value: float) -> str:
        return f"{'≈' if value in self._errors else '='} {write_number(value)}"

    def estimates(self, numbers: Container[str]) -> list[str]:
        """Those of these numbers that are estimates, each with its error."""
        return [
            f"{self.name} = {write_number(value)} ± {write_number(_rounded_up(error))}"
            for value, error in self._errors.items()
            if write_number(value) in numbers
        ]

    def _steps(self, finest: float) -> list[float]:
        grid = self.axis.grid
        parts_of_pi = [grid / 2, grid / 3] if grid and multiple_of_pi(grid) else []
        return [*parts_of_pi, 100 * finest, 50 * finest, 10 * finest, 5 * finest]


def _nearest(value: float, step: float, error: float) -> float | None:
    multiple = round(value / step) * step
    reach = min(error, SNAP_REACH * step)
    return tidy(multiple) if abs(multiple - value) <= reach else None


def _rounded_up(error: float) -> float:
    decade = 10.0 ** math.floor(math.log10(error))
    return math.ceil(tidy(error / decade)) * decade
