"""The families of functions met at school, each as a sum of coefficients times basic shapes."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from algebench_widgets.graphs.geometry import Array

Numbers = Sequence[float]


@dataclass(frozen=True)
class Family:
    """The curves `Σ coefficient · basis(x, *shape)`.

    The coefficients are solved for exactly. Only the shape parameters are searched for, from the
    rows that `guesses` gives for the trace's x values.
    """

    name: str
    basis: Callable[..., Sequence[Array]]
    terms: Callable[..., Sequence[str]]
    """The text of each basis function, from the texts of the shape parameters."""
    guesses: Callable[[Array], Sequence[Numbers]] = lambda x: [()]

    def edges(self, shape: Numbers) -> Numbers:
        """The x values at which a member has a pole, or its domain stops."""
        if self.name == "half ellipse":
            return shape[1] - abs(shape[0]), shape[1] + abs(shape[0])
        return shape if self.name in ("rational", "logarithm", "square root") else ()

    def columns(self, x: Array, shape: Numbers) -> Array:
        with np.errstate(all="ignore"):
            return np.stack(np.broadcast_arrays(x, *self.basis(x, *shape))[1:], axis=-1)


ONE = np.ones(1)


def _shifted(h: str) -> str:
    return "x" if h == "0" else f"x + {h[1:]}" if h.startswith("-") else f"x - {h}"


def _grouped(h: str) -> str:
    return "x" if h == "0" else f"({_shifted(h)})"


def _mirrored(h: str) -> str:
    return "-x" if h == "0" else f"{h} - x"


def _times(factor: str, text: str) -> str:
    return text if factor == "1" else f"{_atom(factor)}*{text}"


def _atom(number: str) -> str:
    return f"({number})" if "/" in number or number.startswith("-") else number


def _across(x: Array, count: int = 60) -> Array:
    return np.linspace(x.min(), x.max(), count)


def _reach(x: Array) -> Array:
    return float(np.ptp(x)) * np.geomspace(1e-4, 2, 25)


def _left(x: Array) -> list[Numbers]:
    return [(h,) for h in x.min() - _reach(x)]


def _right(x: Array) -> list[Numbers]:
    return [(h,) for h in x.max() + _reach(x)]


def _inside(x: Array) -> list[Numbers]:
    return [(h,) for h in _across(x)[1:-1]]


def _poles(x: Array) -> list[Numbers]:
    """A pole lies beyond the trace, or in one of its widest gaps."""
    ordered = np.sort(x)
    widest = np.argsort(np.diff(ordered))[-3:]
    gaps = [h for i in widest for h in np.linspace(ordered[i], ordered[i + 1], 7)[1:-1]]
    return [*((h,) for h in gaps), *_left(x)[::2], *_right(x)[::2]]


def _growth(x: Array) -> list[Numbers]:
    rates = np.geomspace(0.3, 40, 25) / np.ptp(x)
    return [(math.exp(rate),) for rate in (*rates, *-rates) if abs(rate) < 50]


def _waves(x: Array) -> list[Numbers]:
    frequencies = np.arange(2, 80, 0.7) / np.ptp(x)
    middle = float(np.clip(0, x.min(), x.max()))
    return [(b, middle + turn / b) for b in frequencies for turn in (-0.8, 0, 0.8, 1.6)]


def _polynomial(name: str, degree: int) -> Family:
    powers = range(degree, -1, -1)
    texts = [{0: "", 1: "x"}.get(power, f"x^{power}") for power in powers]
    return Family(name, lambda x: [x**power for power in powers], lambda: texts)


def _moved(
    name: str,
    shape: Callable[[Array], Array],
    text: Callable[[str], str],
    guesses: Callable[[Array], Sequence[Numbers]],
) -> Family:
    """a·shape(x − h) + k."""
    return Family(name, lambda x, h: [shape(x - h), ONE], lambda h: [text(h), ""], guesses)


def _root(u: Array) -> Array:
    # The trace may overshoot a vertical tangent by a pixel.
    return np.sqrt(np.maximum(u, 0))


def _wave(name: str, shape: Callable[[Array], Array]) -> Family:
    return Family(
        "sinusoid",
        lambda x, b, h: [shape(b * (x - h)), ONE],
        lambda b, h: [f"{name}({_shifted(h) if b == '1' else _times(b, _grouped(h))})", ""],
        _waves,
    )


def _pole_pairs(x: Array) -> list[Numbers]:
    return list(combinations(sorted(h for (h,) in _poles(x)[:15]), 2))


# Simplest first. Within a row, the closest fit wins.
FAMILIES: tuple[tuple[Family, ...], ...] = (
    (_polynomial("constant", 0),),
    (_polynomial("line", 1),),
    (
        _polynomial("parabola", 2),
        _moved("parabola", np.square, lambda h: f"{_grouped(h)}^2", lambda x: _inside(x)[::8]),
        _moved("absolute value", np.abs, lambda h: f"abs({_shifted(h)})", _inside),
        _moved("square root", _root, lambda h: f"sqrt({_shifted(h)})", _left),
        _moved("square root", lambda u: _root(-u), lambda h: f"sqrt({_mirrored(h)})", _right),
        _moved("cube root", np.cbrt, lambda h: f"cbrt({_shifted(h)})", _inside),
        _moved("cubic", lambda u: u**3, lambda h: f"{_grouped(h)}^3", _inside),
        _moved("logarithm", np.log, lambda h: f"ln({_shifted(h)})", _left),
        _moved("logarithm", lambda u: np.log(-u), lambda h: f"ln({_mirrored(h)})", _right),
        _moved("rational", np.reciprocal, lambda h: f"/{_grouped(h)}", _poles),
        _moved("rational", lambda u: u**-2.0, lambda h: f"/{_grouped(h)}^2", _poles),
        Family("exponential", lambda x, b: [b**x, ONE], lambda b: [f"{_atom(b)}^x", ""], _growth),
    ),
    (
        _polynomial("cubic", 3),
        _wave("sin", np.sin),
        _wave("cos", np.cos),
        Family(
            "rational",
            lambda x, h: [x, ONE, 1 / (x - h)],
            lambda h: ["x", "", f"/{_grouped(h)}"],
            _poles,
        ),
        Family(
            "half ellipse",
            lambda x, r, h: [_root(r**2 - (x - h) ** 2), ONE],
            lambda r, h: [f"sqrt({_atom(r)}^2 - {_grouped(h)}^2)", ""],
            lambda x: [
                (np.ptp(x) / 2, (x.min() + x.max()) / 2),
                (np.ptp(x), x.min()),
                (np.ptp(x), x.max()),
            ],
        ),
    ),
    (
        _polynomial("quartic", 4),
        Family(
            "rational",
            lambda x, g, h: [1 / (x - g), 1 / (x - h), ONE],
            lambda g, h: [f"/{_grouped(g)}", f"/{_grouped(h)}", ""],
            _pole_pairs,
        ),
    ),
    (_polynomial("quintic", 5),),
)


def write_sum(coefficients: Sequence[str], terms: Sequence[str]) -> str:
    """Formula text such as "2*x^2 - x + 3". A term that starts with / divides its coefficient."""
    text = " ".join(_signed_terms(coefficients, terms))
    return text.removeprefix("+ ") if text.startswith("+") else "-" + text[2:] if text else "0"


def _signed_terms(coefficients: Sequence[str], terms: Sequence[str]) -> Iterator[str]:
    for coefficient, term in zip(coefficients, terms, strict=True):
        if coefficient == "0":
            continue
        sign, size = ("-", coefficient[1:]) if coefficient.startswith("-") else ("+", coefficient)
        if not term:
            yield f"{sign} {size}"
        else:
            yield f"{sign} {_atom(size) + term if term.startswith('/') else _times(size, term)}"
