"""Random functions with one odd place, and what the derivative tools should find, by mpmath.

It shares no code with the product: a limit is a value very near by, at 90 figures, and a root
is found by bisection between the points of a grid.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

import mpmath
from mpmath import mpf

DIGITS = 90
# Beyond this, a height or a slope beside the odd place is taken to be infinite.
HUGE = 1e7

SMOOTH = [
    ("x^3/3 - {k} x", lambda x, k: x**3 / 3 - k * x),
    ("{k} x - x^2", lambda x, k: k * x - x**2),
    ("x^4/8 - {k} x^2 + x", lambda x, k: x**4 / 8 - k * x**2 + x),
    ("sin({k} x)", lambda x, k: mpmath.sin(k * x)),
    ("x + {k} cos(x)", lambda x, k: x + k * mpmath.cos(x)),
    ("x e^(-x/{k})", lambda x, k: x * mpmath.exp(-x / k)),
    ("{k} x/(1 + x^2)", lambda x, k: k * x / (1 + x**2)),
    ("ln(x^2 + {k}) - 1", lambda x, k: mpmath.log(x**2 + k) - 1),
    ("atan({k} x) - x/2", lambda x, k: mpmath.atan(k * x) - x / 2),
]
# What is added, in terms of the distance u from the odd place. None is outside the domain.
ODD = {
    "smooth": ("0", lambda u: 0),
    "corner": ("2 abs({u})", lambda u: 2 * abs(u)),
    "cusp": ("({u})^(2/3)", lambda u: mpmath.cbrt(u * u)),
    "upright": ("({u})^(1/3)", lambda u: mpmath.sign(u) * mpmath.cbrt(abs(u))),
    "pole": ("1/({u})", lambda u: 1 / u if u else None),
    "double pole": ("1/({u})^2", lambda u: 1 / u**2 if u else None),
    "hole": ("sin({u})/({u})", lambda u: mpmath.sin(u) / u if u else None),
    "jump": ("sign({u})", mpmath.sign),
    "edge": ("sqrt({u})", lambda u: mpmath.sqrt(u) if u >= 0 else None),
}


@dataclass(frozen=True)
class Case:
    text: str
    f: Callable
    sort: str
    odd: float
    tools: dict


def random_case(seed: int) -> Case:
    """Every place is a multiple of 1/4, so it is the same number in binary and as typed."""
    chance = Random(seed)
    sort = list(ODD)[seed % len(ODD)]
    (text, smooth), (more, added) = chance.choice(SMOOTH), ODD[sort]
    k, odd = chance.randint(1, 3), chance.randint(-4, 4) / 2

    def f(x):
        extra = added(mpf(x) - odd)
        return None if extra is None else smooth(mpf(x), k) + extra

    def place():
        return odd if chance.random() < 0.3 else chance.randint(-12, 12) / 4

    def bounds():
        a, b = place(), place()
        return (a, b) if a != b else bounds()

    def step():
        return chance.choice((-1, -0.5, 0.25, 1.5))

    tools = {
        "secant": {"at": place(), "h": step()},
        "tangent": {"at": place(), "dx": step()},
        "limit": {"at": place(), "epsilon": chance.choice((0.125, 0.25, 0.5))},
        "extremes": {"on": bounds()},
        "mean_value": {"on": bounds()},
        "newton": {"start": place(), "steps": chance.randint(1, 4)},
        "taylor": {"at": place(), "degree": chance.randint(1, 7), "dx": step()},
        "inverse": {"at": place()},
    }
    return Case(f"{text.format(k=k)} + {more.format(u=f'x - ({odd})')}", f, sort, odd, tools)


def _tiny():
    return mpf(10) ** -36


def _finite(y):
    return y if y is not None and abs(y) < HUGE else None


def _quotient(f, a, h):
    ends = f(a), f(mpf(a) + h)
    return None if None in ends else (ends[1] - ends[0]) / h


def _agreed(sides):
    """The number that all the sides within the domain tend to."""
    sides = [y for y in sides if y is not None]
    return _finite(sides[0]) if sides and abs(sides[0] - sides[-1]) < 1e-9 else None


def _sides(f, a):
    return [f(mpf(a) + side * _tiny()) for side in (-1, 1)]


def _slope(f, a):
    return _agreed(_quotient(f, a, side * _tiny()) for side in (-1, 1))


def _roots(g, lo, hi, odd):
    """Where g changes sign, or touches 0 at a round place, but not at the odd one."""
    found = [mpf(n) / 4 for n in range(int(4 * lo) + 1, int(4 * hi)) if n / 4 != odd]
    found = [x for x in found if (y := g(x)) is not None and abs(y) < 1e-25]
    for a, b in pairwise(sorted({lo, hi, min(max(odd, lo), hi)})):
        xs = mpmath.linspace(a + mpf(10) ** -12, b - mpf(10) ** -11, 140)
        for (x, y), (x2, y2) in pairwise([(x, g(x)) for x in xs]):
            if y is not None and y2 is not None and y * y2 < 0:
                for _ in range(45):
                    middle = (x + x2) / 2
                    x, x2 = (middle, x2) if g(middle) * y > 0 else (x, middle)
                found += [x] * all(abs(x - other) > 1e-8 for other in found)
    return sorted(found)


def secant(case, at, h):
    return {"slope": _quotient(case.f, at, h), "derivative": _slope(case.f, at)}


def tangent(case, at, dx):
    slope, actual = _slope(case.f, at), case.f(at + dx)
    if slope is None:
        return {"slope": None, "intercept": None, "error": None}
    error = None if actual is None else actual - case.f(at) - slope * dx
    return {"slope": slope, "intercept": case.f(at) - slope * at, "error": error}


def limit(case, at, epsilon):
    sides, value = _sides(case.f, at), case.f(at)
    both = _agreed(sides)
    found = {"left": _finite(sides[0]), "right": _finite(sides[1]), "limit": both}
    found["continuous"] = None not in (both, value) and abs(both - value) < 1e-9
    if both is None:
        return found | {"delta": None}

    def excess(x):
        return None if (y := case.f(x)) is None else abs(y - both) - epsilon + mpf(10) ** -11

    exits = _roots(excess, at - 2, at, case.odd) + _roots(excess, at, at + 2, case.odd)
    there = [y for y in (excess(case.odd), *_sides(excess, case.odd)) if y is not None]
    exits += [case.odd] * (case.odd != at and max(there) >= 0)
    delta = min((abs(x - at) for x in exits), default=2)
    # It looks no further than 2 away, and its grid misses a curve that just touches the band.
    touches = any(
        abs(excess(x)) < 1e-9 for x in _roots(lambda x: _slope(case.f, x), at - 2, at + 2, case.odd)
    )
    return found | ({"delta": delta} if delta < 2 and not touches else {})


def extremes(case, on):
    f, (lo, hi), odd = case.f, sorted(on), case.odd
    places = {lo, hi, *_roots(lambda x: _slope(f, x), lo, hi, odd), *[odd] * (lo <= odd <= hi)}
    reached = {x: y for x in places if (y := f(x)) is not None}
    within = (lo < odd <= hi, lo <= odd < hi)
    near = [y for y, is_in in zip(_sides(f, odd), within, strict=True) if is_in and y is not None]

    def highest(sign):
        top = max((sign * y for y in reached.values()), default=None)
        if top is None or any(sign * y > top + 1e-9 for y in near):
            return None
        locations = sorted(x for x, y in reached.items() if sign * y > top - 1e-18)
        return {"value": sign * top, "locations": locations}

    return {"maximum": highest(1), "minimum": highest(-1)}


def mean_value(case, on):
    f, (lo, hi) = case.f, sorted(on)
    if (chord := _quotient(f, lo, hi - lo)) is None:
        return {"slope": None, "points": None}

    def excess(x):
        return None if (slope := _slope(f, x)) is None else slope - chord

    odd = case.odd if case.sort != "smooth" else 99
    return {"slope": chord, "points": _roots(excess, lo, hi, odd)}


def newton(case, start, steps):
    iterates = [mpf(start)]
    while len(iterates) <= steps and (slope := _slope(case.f, iterates[-1])) is not None:
        if abs(slope) < 1e-25:
            break
        onward = iterates[-1] - case.f(iterates[-1]) / slope
        if abs(onward) > 20:  # its quotients are no good out there
            return {}
        iterates.append(mpf(case.odd) if abs(onward - case.odd) < 1e-30 else onward)
    return {"iterates": iterates}


def taylor(case, at, degree, dx):
    if _slope(case.f, at) is None:
        return {"coefficients": None, "error": None}
    coefficients, actual = mpmath.taylor(case.f, at, degree), case.f(at + dx)
    estimate = sum(each * mpf(dx) ** k for k, each in enumerate(coefficients))
    return {"coefficients": coefficients, "error": None if actual is None else actual - estimate}


def inverse(case, at):
    slope = _slope(case.f, at)
    if at == case.odd and case.sort in ("upright", "edge"):
        return {"slope": 0}
    return {"slope": 1 / slope if slope is not None and abs(slope) > 1e-25 else None}


ORACLES = {
    each.__name__: each
    for each in (secant, tangent, limit, extremes, mean_value, newton, taylor, inverse)
}


@mpmath.workdps(DIGITS)
def expected(case, tool):
    """The tool's results. Any that this method cannot settle are left out."""
    return ORACLES[tool](case, **case.tools[tool])


def agrees(found: Any, true: Any, tolerance: float = 1e-8) -> bool:
    """Whether a result, as `fa.results` has it, is the oracle's."""
    if true is None or found is None or isinstance(true, bool):
        return found is true
    if isinstance(true, dict):
        return all(key in found and agrees(found[key], true[key], tolerance) for key in true)
    if isinstance(true, list):
        pairs = zip(found, true, strict=False)
        return len(found) == len(true) and all(agrees(*pair, tolerance) for pair in pairs)
    return abs(found["approx"] - true) <= tolerance * (1 + abs(true))
