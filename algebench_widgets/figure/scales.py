"""A scale takes a number to its place along an axis. No layer knows which kind it is on."""

from math import ceil, floor, log10
from typing import Literal, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from algebench_widgets.figure.programs import Floats
from algebench_widgets.figure.svg import ticks
from algebench_widgets.records import Record

ScaleKind = Literal["linear", "log"]


class Scale(Record, frozen=True):
    """`label` is text with $...$ maths. A log scale's range is above 0."""

    range: tuple[float, float]
    label: str = ""
    kind: ScaleKind = "linear"

    def share(self, values: ArrayLike) -> Floats:
        """0 at the low end and 1 at the high end. On a log scale, 0 and less are at −∞."""
        lo, hi = self._even(self.range)
        with np.errstate(over="ignore"):
            return np.asarray((self._even(values) - lo) / (hi - lo))

    def at(self, shares: ArrayLike) -> Floats:
        """The inverse of `share`."""
        lo, hi = self._even(self.range)
        even = lo + np.asarray(shares) * (hi - lo)
        return np.asarray(10.0 ** np.clip(even, -300, 300) if self.kind == "log" else even)

    def near(self, values: ArrayLike) -> Floats:
        """Far off the axis is all the same, and keeps the numbers small enough to draw."""
        lo, hi = self.at([-10, 11])
        return np.asarray(np.clip(values, lo, hi))

    def spread(self, lo: float, hi: float, count: int) -> Floats:
        """Places from `lo` to `hi` that look evenly spaced."""
        return (np.geomspace if self.kind == "log" else np.linspace)(lo, hi, count)

    def stretched(self, factor: float) -> Self:
        lo, hi = self.at([0.5 - factor / 2, 0.5 + factor / 2]).tolist()
        return replace(self, range=(lo, hi))

    def ticks(self, most: int = 8) -> list[float]:
        lo, hi = self.range
        if self.kind == "linear" or hi < 10 * lo:
            return ticks(lo, hi, most)
        if hi >= 1000 * lo:
            powers = range(ceil(log10(lo) - 1e-9), floor(log10(hi) + 1e-9) + 1)
            few = powers if len(powers) <= most + 1 else ticks(log10(lo), log10(hi), most)
            return [10.0**power for power in few]
        decades = range(floor(log10(lo)), ceil(log10(hi)) + 1)
        return [x for power in decades for n in (1, 2, 5) if lo <= (x := n * 10.0**power) <= hi]

    def _even(self, values: ArrayLike) -> Floats:
        numbers = np.asarray(values, dtype=float)
        with np.errstate(divide="ignore"):
            return np.log10(np.maximum(numbers, 0)) if self.kind == "log" else numbers
