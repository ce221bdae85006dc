"""A unit as plain data: how it is written, what it measures, and its size in SI."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction

from algebench_widgets.notation.decimals import RAISED, rounded
from algebench_widgets.records import Record

_LATEX = str.maketrans({"%": r"\%", "µ": r"\mu ", "Ω": r"\Omega ", "°": r"{}^{\circ}", "_": r"\_"})
_MOST_DENOMINATOR = 60


def _exact(exponent: float) -> Fraction:
    return Fraction(exponent).limit_denominator(_MOST_DENOMINATOR)


class NamedUnit(Record, frozen=True):
    """A unit with a symbol of its own, such as km. Fractions are text, so that they stay exact.

    One of it is `size` times π to the power `pi`, in SI. Its scale starts at `zero`, as °C does.
    """

    symbol: str
    dimension: tuple[tuple[str, float], ...] = ()
    size: str = "1"
    pi: int = 0
    zero: str = "0"


class Unit(Record, frozen=True):
    """A product of powers of named units. With none, it is that of a pure number."""

    powers: tuple[tuple[NamedUnit, float], ...] = ()

    @classmethod
    def of(cls, named: NamedUnit) -> "Unit":
        return cls(((named, 1.0),))

    @property
    def factors(self) -> dict[NamedUnit, Fraction]:
        return {named: _exact(exponent) for named, exponent in self.powers}

    @property
    def dimension(self) -> dict[str, Fraction]:
        total: dict[str, Fraction] = defaultdict(Fraction)
        for named, exponent in self.factors.items():
            for base, times in named.dimension:
                total[base] += exponent * _exact(times)
        return {base: exponent for base, exponent in total.items() if exponent}

    @property
    def zero(self) -> Fraction:
        """Where its scale starts, in SI. Within a product, °C is only a size of step."""
        is_alone = [exponent for _, exponent in self.powers] == [1]
        return Fraction(self.powers[0][0].zero if is_alone else 0)

    def __bool__(self) -> bool:
        return bool(self.powers)

    def __mul__(self, other: "Unit") -> "Unit":
        factors = self.factors
        for named, exponent in other.factors.items():
            factors[named] = factors.get(named, Fraction()) + exponent
        return Unit(tuple((named, float(n)) for named, n in factors.items() if n))

    def __truediv__(self, other: "Unit") -> "Unit":
        return self * other**-1

    def __pow__(self, power: Fraction | int) -> "Unit":
        return Unit(tuple((named, float(n * power)) for named, n in self.factors.items() if power))

    @property
    def text(self) -> str:
        """Such as "W/(m²·nm)" or "s⁻¹"."""
        return self._written("{}{}", "·", lambda n: str(n).translate(RAISED))

    @property
    def latex(self) -> str:
        written = self._written("{}^{{{}}}", r"{\cdot}", str).replace("^{}", "")
        return rf"\mathrm{{{written.translate(_LATEX)}}}" if self else ""

    def after(self, number: str) -> str:
        """Plain text for an amount: "9.8 m/s²", or "30°"."""
        return number + " " * (self.text not in ("", "°")) + self.text

    def after_latex(self, number: str) -> str:
        return number + r"\," * (self.text not in ("", "°")) + self.latex

    def _written(self, power: str, times: str, raised: Callable[[Fraction], str]) -> str:
        def product(factors: Mapping[NamedUnit, Fraction]) -> str:
            return times.join(
                power.format(named.symbol, "" if n == 1 else raised(n))
                for named, n in factors.items()
            )

        above = {named: n for named, n in self.factors.items() if n > 0}
        below = {named: -n for named, n in self.factors.items() if n < 0}
        if not (above and below):
            return product(self.factors)
        return f"{product(above)}/{f'({product(below)})' if len(below) > 1 else product(below)}"


PURE = Unit()


class Measure(Record, frozen=True):
    """A unit for the page: how to write it, and what it takes to convert a typed amount into it."""

    text: str
    latex: str
    dimension: dict[str, float]
    size: float
    zero: float

    @classmethod
    def of(cls, unit: Unit) -> "Measure":
        sizes = ((Fraction(u.size) * math.pi**u.pi) ** float(n) for u, n in unit.factors.items())
        dimension = {base: float(n) for base, n in unit.dimension.items()}
        return cls(unit.text, unit.latex, dimension, float(math.prod(sizes)), float(unit.zero))

    def into(self, other: "Measure", value: float) -> float:
        """A number of this unit as a number of `other`."""
        return rounded((value * self.size + (self.zero - other.zero)) / other.size, 14)
