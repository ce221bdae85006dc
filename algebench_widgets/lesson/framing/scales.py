"""The lengths that are built into a formula, such as a time constant or a wavelength."""

import math
from itertools import combinations

import numpy as np

from algebench_widgets.formula import Apply, Node
from algebench_widgets.formula.algebra.structure import CIRCULAR, applied, exponent, terms
from algebench_widgets.lesson.curve import Curve

# Ten to a decade, from far below an atom to far beyond a galaxy.
_DISTANCES = np.geomspace(1e-40, 1e40, 801)
_SATURATING = (
    "sinh",
    "cosh",
    "tanh",
    "coth",
    "sech",
    "csch",
    "atan",
    "acot",
    "asinh",
    "erf",
    "erfc",
)
# A bound on the work.
_MOST_PARTS = 12


def distance_to_change(curve: Curve, start: float, change: float) -> float | None:
    """How far from `start`, on the nearer side, the curve has moved by `change`."""
    level = curve.at(start)
    distances = _DISTANCES
    for _ in range(2):
        with np.errstate(all="ignore"):
            moved = np.fmax(*(abs(curve(start + side * distances) - level) for side in (-1, 1)))
        index = int(np.argmax(moved >= change))
        if index == 0:
            return None
        distances = np.linspace(distances[index - 1], distances[index], 50)
    return float(distances[-1])


def exponential_scale(curve: Curve, centre: float, change: float = 1.0) -> float | None:
    """The longest distance over which an exponent, or the like, moves by `change`."""
    arguments = [
        part.arguments[0] if part.operation in _SATURATING else exponent(part, curve.variable)
        for part in applied(curve.tree, curve.variable)
    ]
    found = [
        distance_to_change(curve.of(u), centre, change) for u in arguments[:200] if u is not None
    ]
    return max(filter(None, found), default=None)


def crossover_scale(curve: Curve, centre: float) -> float | None:
    """The longest distance at which one term of a sum overtakes another."""
    sums = [
        part for part in applied(curve.tree, curve.variable) if part.operation in ("add", "sub")
    ]
    found: list[float] = []
    for part in sums[:_MOST_PARTS]:
        # A sum that vanishes at the centre has its crossover there, and gives no length.
        largest = max(abs(curve.of(term).at(centre)) for _, term in terms(part))
        if centre != 0 and abs(curve.of(part).at(centre)) <= 1e-9 * largest:
            continue
        xs = centre + _DISTANCES
        sizes = [abs(curve.of(term)(xs)) for _, term in terms(part)[:_MOST_PARTS]]
        for first, second in combinations(sizes, 2):
            known = np.isfinite(first) & np.isfinite(second) & (first != second)
            swaps = np.flatnonzero(np.diff((first > second)[known]))
            found += list(_DISTANCES[known][swaps[:1]])
    return max(found, default=None)


def repeating_parts(curve: Curve) -> list[tuple[Node, float]]:
    """The argument of each wave or staircase, with the length of one of its cycles."""
    found: list[tuple[Node, float]] = []
    for part in applied(curve.tree, curve.variable):
        if cycle := _cycle(part, curve):
            found.append((part.arguments[0], cycle))
    return list(dict.fromkeys(found))[:_MOST_PARTS]


def _cycle(part: Apply, curve: Curve) -> float | None:
    """How far the argument runs to show as much as one cycle of a sine: more than one step."""
    if part.operation in CIRCULAR:
        return math.tau if part.operation in ("sin", "cos") else 0.7 * math.tau
    if part.operation in ("floor", "ceil"):
        return 1.75
    if part.operation == "mod":
        modulus = abs(curve.of(part.arguments[1]).at(1.0))
        return 1.5 * modulus if math.isfinite(modulus) else None
    return None
