"""Values for the parameters that the caller left out.

A degenerate choice, such as a = b in (x - a)/(x - b), always loses a root, a pole or a turn. So
a few plain choices are tried, and the first of those that show the most is taken.
"""

import random
from collections.abc import Iterator, Mapping
from itertools import cycle

import numpy as np

from algebench_widgets.formula import Formula, Node, Numeral, Symbol
from algebench_widgets.formula.algebra.structure import exponent, factors, is_wave, walk
from algebench_widgets.lesson.curve import Curve, Floats
from algebench_widgets.lesson.rules.roles import RoleKind, roles

# 0 and 1 are missing: they hide a term or a factor.
_PLAIN = (2.0, 3.0, 5.0, 4.0, 1.5, 0.5, 2.5, 6.0, 8.0, 10.0)
_SMALL = (0.5, 0.4, 0.25, 0.8, 0.2, 0.6)
_FREQUENCIES = (3.0, 4.0, 5.0, 2.0, 6.0)
# For a f(b(x - c)) + d, which should stay in sight of f.
_GENTLE = (2.0, 0.5, 1.5, 3.0, 2.5, 0.75)
_POWERS = (2.0, 3.0, 4.0, 0.5)
_TRIES = 24
# Further zeros or turns add no interest, or the fastest wave would always win.
_MOST_CROSSINGS = 4

# Every scale coarsely, and the first few units finely, offset so as to miss whole numbers.
_HALF_LINE = np.sort(np.r_[np.geomspace(1e-36, 1e32, 340), np.arange(0.0137, 24, 0.06)])
_GRID = np.r_[-_HALF_LINE[::-1], _HALF_LINE]


def choose_values(formula: Formula, given: Mapping[str, float]) -> dict[str, float]:
    """`given`, with a value for every other parameter."""
    missing = [name for name in formula.parameters if name not in given]
    if not missing:
        return {name: given[name] for name in formula.parameters}
    if formula.by_name:
        gentle = dict(zip(missing, cycle(_GENTLE)))
        return {name: {**given, **gentle}[name] for name in formula.parameters}
    pools = {name: _pool(formula, name) for name in missing}
    # An exponent decides what kind of curve this is, so it has first pick and is not shuffled.
    pools = dict(sorted(pools.items(), key=lambda item: item[1] != _POWERS))
    numerals = {float(node.value) for node in walk(formula.tree) if isinstance(node, Numeral)}

    def interest(chosen: dict[str, float]) -> int:
        return _interest(Curve(formula.tree, formula.variable, {**given, **chosen}))

    taken = set(given.values())
    plainest, *others = _choices(pools, taken, numerals)
    others.sort(key=lambda chosen: sum(_oddness(value) for value in chosen.values()))
    best = max(plainest, *others, key=interest)
    if not interest(best):
        flipped = ({**best, name: -best[name]} for name in missing)
        best = max(best, *flipped, {name: -best[name] for name in missing}, key=interest)
    return {name: {**given, **best}[name] for name in formula.parameters}


def _oddness(value: float) -> float:
    """Small whole numbers come first, and fractions after them."""
    return value + 4 * (value % 1 > 0)


def _pool(formula: Formula, name: str) -> tuple[float, ...]:
    found = roles(formula.tree, formula.variable, name)
    kinds: set[RoleKind] = {role.kind for role in found}
    if "power" in kinds:
        return _POWERS
    if "frequency" in kinds:
        return _FREQUENCIES
    if "phase" in kinds or any(is_wave(node, name) for node in walk(formula.tree)):
        return _SMALL
    if any(role.kind == "rate" and _quickens(formula, role.part, name) for role in found):
        return _SMALL
    return _PLAIN


def _quickens(formula: Formula, exponential: Node, name: str) -> bool:
    """Whether the parameter multiplies the exponent, as b does in e^(-b t)."""
    power = exponent(exponential, formula.variable)
    return power is not None and (1, Symbol(name)) in factors(power)


def _choices(
    pools: Mapping[str, tuple[float, ...]], taken: set[float], numerals: set[float]
) -> Iterator[dict[str, float]]:
    """Sets of distinct values: first the plainest, then always the same shuffles."""
    shuffler = random.Random(0)
    for attempt in range(_TRIES):
        chosen: dict[str, float] = {}
        for name, pool in pools.items():
            order = shuffler.sample(pool, len(pool)) if attempt and pool != _POWERS else pool
            spare = (float(count) for count in range(7, 8 + len(pools) + len(taken)))
            free = [v for v in (*order, *spare) if v not in taken and v not in chosen.values()]
            chosen[name] = next((value for value in free[:3] if value not in numerals), free[0])
        yield chosen


def _interest(curve: Curve) -> int:
    """How much the curve does: 0 if it is constant or nowhere real."""
    heights = curve(_GRID)
    defined = np.isfinite(heights)
    if not defined.any() or np.ptp(heights[defined] / 2) == 0:
        return 0
    with np.errstate(all="ignore"):
        rises = np.diff(heights)
        rises[np.abs(rises) < 1e-9 * np.abs(heights[1:])] = 0
    return 1 + _crossings(heights) + _crossings(rises)


def _crossings(samples: Floats) -> int:
    signs = np.sign(samples[np.isfinite(samples) & (samples != 0)])
    return min(int(np.count_nonzero(np.diff(signs))), _MOST_CROSSINGS)
