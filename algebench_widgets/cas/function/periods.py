"""The periods that a formula shows in its tree, and how many of its waves to search."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from flint import arb, ctx

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import at, numeric, rate_of
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import PRECISIONS, approx, sign
from algebench_widgets.cas.algebra.terms import ONE, PI, ZERO, Term, total
from algebench_widgets.cas.function.branch import Undefined
from algebench_widgets.formula import Apply, Node, Numeral, Symbol

# Reads a part of the tree roughly: exactly only if the part is a constant.
Sketch = Callable[[Node], Term]
Range = tuple[float, float]

_HALF_TURNS = {"sin": 2, "cos": 2, "sec": 2, "csc": 2, "tan": 1, "cot": 1}
_STEPS = ("floor", "ceil", "mod", "gamma", "polygamma")
# In half-waves: how far a search goes on each side of zero, and how far in all, with no window.
_USUAL_RADIUS = 7.3
_USUAL_MOST = 120
# The same with a window.
MOST_HALF_WAVES = 500
# Reaches are stretched by this share, so that they end at no special point.
_MARGIN = 0.01370913
# Where an angle is sampled, as shares of an interval: uneven, so as to miss its poles.
_SAMPLES = (0, 0.2371, 0.4817, 0.7523, 1)
# A longer wave, or one shorter than the reciprocal, would overflow the floats of a search.
LONGEST_WAVE = 1e290
# Each keeps 0.7 of one side.
_MOST_SHRINKINGS = 3000
# An angle is examined at sizes from 2 to the minus this, up to 2 to this.
_OCTAVES = 120


class Drift(NamedTuple):
    """slope * x, plus a part that has every common multiple of `periods` as a period."""

    slope: Term = ZERO
    periods: tuple[Term, ...] = ()

    @property
    def is_constant(self) -> bool:
        return not self.periods and sign(self.slope) == 0


def drift(node: Node, variable: str, sketch: Sketch) -> Drift | None:
    """None if the part is not plainly of that form."""
    if isinstance(node, Numeral | Symbol):
        return Drift(ONE if node == Symbol(variable) else ZERO)
    found = [drift(argument, variable, sketch) for argument in node.arguments]
    parts = [part for part in found if part is not None]
    operation = node.operation
    steady = [part is not None and part.is_constant for part in found]
    with suppress(Undefined, Undecided, ZeroDivisionError):
        if operation == "mul" and any(
            still and not (factor := sketch(argument)).has_x and sign(factor) == 0
            for argument, still in zip(node.arguments, steady, strict=True)
        ):
            return None if len(parts) < len(found) else Drift(ZERO, _periods(parts))
        if len(parts) < len(found):
            return None
        periods, slopes = _periods(parts), [part.slope for part in parts]
        if not any(map(sign, slopes)):
            return Drift(ZERO, periods)
        slope, size = slopes[0], slopes[0] * sign(slopes[0])
        if operation == "add":
            return Drift(total(slopes), periods)
        if operation in ("sub", "neg"):
            return Drift(total(slopes[:-1]) - slopes[-1], periods)
        if operation == "mul" and steady.count(False) == 1:
            scales = (at(sketch(a), ZERO) for a, s in zip(node.arguments, steady, strict=True) if s)
            return Drift(math.prod(scales, start=slopes[steady.index(False)]), periods)
        if operation in _HALF_TURNS:
            return Drift(ZERO, (*periods, PI * _HALF_TURNS[operation] / size))
        if operation in ("floor", "ceil"):
            return Drift(slope, (*periods, 1 / size))
        if operation in ("div", "mod") and steady[1]:
            by = at(sketch(node.arguments[1]), ZERO)
            if sign(by) and operation == "div":
                return Drift(slope / by, periods)
            return Drift(ZERO, (*periods, by * sign(by) / size)) if sign(by) else None
    return None


def _periods(parts: list[Drift]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(period for part in parts for period in part.periods))


class Waves:
    """The angles in a formula, each in half-waves, and the places where its linear parts vanish."""

    def __init__(self, tree: Node, sketch: Sketch) -> None:
        self._sketch = sketch
        self._angles: list[Term] = []
        self._landmarks: list[float] = []
        waves = [part for part in _parts(tree) if part.operation in (*_HALF_TURNS, *_STEPS)]
        self.has_angles = bool(waves)
        for wave in waves:
            with suppress(Undefined, Undecided, ZeroDivisionError):
                self._note_angle(wave)
        for part in _parts(tree, skip=waves) if self._angles else ():
            with suppress(Undefined, Undecided, ZeroDivisionError):
                self._note_landmark(part)

    def _note_angle(self, wave: Apply) -> None:
        args = [numeric(self._sketch(argument)) for argument in wave.arguments]
        angle = args[0] / args[1] if wave.operation == "mod" else args[-1]
        if angle.has_x:
            self._angles.append(angle / PI if wave.operation in _HALF_TURNS else angle)

    def _note_landmark(self, part: Apply) -> None:
        if part.operation in ("add", "sub", "lt", "le", "gt", "ge"):
            line = numeric(
                self._sketch(part if part.operation == "add" else Apply("sub", part.arguments))
            )
            rate = rate_of(line)
            if rate is not None and math.isfinite(zero := approx(-at(line, ZERO) / rate)):
                self._landmarks.append(zero)

    def half_waves(self, lo: float, hi: float) -> float:
        """About how many there are between two points, for the fastest angle."""
        points = [lo + (hi - lo) * share for share in _SAMPLES]
        counts = [0.0]
        for angle in self._angles:
            heights = [y for x in points if not math.isnan(y := _height(angle, x))]
            counts.append(sum(abs(b - a) for a, b in pairwise(heights)))
        return math.inf if any(map(math.isnan, counts)) else max(counts)

    def reach(self, window: Range | None) -> Range:
        """A few waves each side of zero and of the landmarks, and all of the window."""
        radius = max((r for angle in self._angles if (r := _radius(angle))), default=10.0)
        lo, hi = self._shrunk((-radius, radius), _USUAL_MOST)
        for mark in sorted(self._landmarks, key=abs):
            wider = min(lo, mark - radius / 2), max(hi, mark + radius / 2)
            if self.half_waves(*wider) <= 2 * _USUAL_MOST:
                lo, hi = wider
        if window is not None:
            both = min(lo, window[0]), max(hi, window[1])
            asked = self.half_waves(*window)
            is_cheap = self.half_waves(*both) <= min(asked + _USUAL_MOST / 2, MOST_HALF_WAVES)
            # A window that cannot be finished gets only a sample.
            most = MOST_HALF_WAVES if asked <= MOST_HALF_WAVES else _USUAL_MOST / 2
            lo, hi = both if is_cheap else self._shrunk(window, most)
        return padded(lo, hi)

    def _shrunk(self, interval: Range, most: float) -> Range:
        lo, hi = interval
        centre = min(max(0.0, lo), hi)
        for _ in range(_MOST_SHRINKINGS):
            if self.half_waves(lo, hi) <= most:
                break
            for_lo, for_hi = self.half_waves(lo, centre), self.half_waves(centre, hi)
            lo = centre + (lo - centre) * (0.7 if for_lo >= for_hi else 1)
            hi = centre + (hi - centre) * (0.7 if for_hi >= for_lo else 1)
        return lo, hi


def padded(lo: float, hi: float) -> Range:
    margin = max((hi / 2 - lo / 2) * _MARGIN, 4 * math.ulp(max(-lo, hi)))
    return lo - margin, hi + margin


def _parts(node: Node, skip: list[Apply] | None = None) -> Iterator[Apply]:
    if isinstance(node, Apply) and not any(node is other for other in skip or ()):
        yield node
        for argument in node.arguments:
            yield from _parts(argument, skip)


def _height(angle: Term, x: float) -> float:
    with ctx.workprec(PRECISIONS[0]):
        return float(enclose(angle, arb(x)).mid())


def _radius(angle: Term) -> float | None:
    """How far from zero the angle stays within a few half-waves; None if it does everywhere."""
    rate = rate_of(angle)
    if rate is not None:
        speed = abs(approx(rate))
        return _USUAL_RADIUS / speed if 1 / LONGEST_WAVE < speed < LONGEST_WAVE else None

    def is_small(x: float) -> bool:
        heights = [abs(y) for side in (x, -x) if not math.isnan(y := _height(angle, side))]
        return bool(heights) and max(heights) <= _USUAL_RADIUS

    radius = next((2.0**k for k in range(_OCTAVES, -_OCTAVES, -2) if is_small(2.0**k)), None)
    if radius is None or radius == 2.0**_OCTAVES:
        return None
    return next((x for k in range(8, 0, -1) if is_small(x := radius * 2 ** (k / 4))), radius)
