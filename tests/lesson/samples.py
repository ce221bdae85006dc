"""What 110-digit samples show of a curve. The report only says where to look."""

from functools import cache, cached_property
from itertools import groupby, pairwise

import numpy as np

from tests.cas.oracle import OutOfRange, Undefined, compile_tree, mp

HALF_LINE = [*np.geomspace(1.1e-3, 9e2, 30), *np.arange(0.0137, 13, 0.171)]
NOISE = mp.mpf("1e-80")


def signs_of(numbers, scales):
    """The signs in order, without zeros or repeats."""
    signs = (mp.sign(n) for n, size in zip(numbers, scales, strict=True) if abs(n) > NOISE * size)
    return [int(sign) for sign, _ in groupby(signs)]


def approach(values, limit):
    if None in values:
        return False
    first, *_, last = (abs(value - limit) for value in values)
    return last <= 1e-9 * (1 + abs(limit)) or last < 0.7 * first


def escape(values):
    """1 or -1 if the values run off to that infinity, even as slowly as ln ln x; else 0."""
    if None in values:
        return 0
    first, second = (b - a for a, b in pairwise(values))
    runs_off = first * second > 0 and abs(second) > max(0.4 * abs(first), 1e-6)
    return int(mp.sign(second)) if runs_off else 0


class Samples:
    def __init__(self, findings):
        self.findings, self.report = findings, findings.report
        self.f = self.of(self.report.formula.tree)
        self.marks = sorted(findings.landmarks, key=abs)[:30]

    def of(self, tree):
        """The function, which is None outside its domain."""
        function = compile_tree(tree, self.report.values, self.report.variable)

        @cache
        def height(x):
            try:
                return function(mp.mpf(x))
            except Undefined:
                return None

        return height

    @cached_property
    def points(self):
        """(x, y) from left to right, with some beside and between the landmarks."""
        xs = {side * x for x in HALF_LINE for side in (-1, 1)}
        xs |= {x + d * (abs(x) or 1) for x in self.marks for d in (-2, -1e-5, 1e-5, 2)}
        xs |= {a + (b - a) * t for a, b in pairwise(sorted(self.marks)) for t in (0.3, 0.7)}
        found = []
        for x in sorted(x for x in xs if x > self.findings.floor):
            try:
                found.append((mp.mpf(x), self.f(x)))
            except OutOfRange:
                continue
        return found

    @cached_property
    def heights(self):
        return [y for _, y in self.points if y is not None]

    @cached_property
    def slopes(self):
        defined = [(x, y) for x, y in self.points if y is not None]
        return [(d - b) / (c - a) for (a, b), (c, d) in pairwise(defined)]

    @cached_property
    def directions(self):
        return signs_of(self.slopes, [1 + abs(y) for y in self.heights[1:]])

    @cached_property
    def bends(self):
        changes = [b - a for a, b in pairwise(self.slopes)]
        return signs_of(changes, [1 + abs(y) for y in self.heights[2:]])

    @cached_property
    def crossings(self):
        return len(signs_of(self.heights, [0] * len(self.heights))) - 1

    def beside(self, x, side):
        if side < 0 and x <= self.findings.floor:
            return [None] * 3
        return [self.f(x + side * mp.mpf(d) * (abs(x) or 1)) for d in (1e-5, 1e-9, 1e-13)]

    def far(self, side, less=lambda x: 0):
        reach = max([1.0, *map(abs, self.marks)])
        xs = [side * reach * mp.mpf(x) for x in (31.7, 31.7e5, 31.7e10)]
        return [None if self.f(x) is None else self.f(x) - less(x) for x in xs]

    def limit(self, x, side):
        values = self.beside(x, side)
        return None if None in values or escape(values) else values[-1]

    def has_height(self, x, y):
        """A float beside an end of the domain may fall just outside it."""
        near = (self.f(x), self.beside(x, -1)[-1], self.beside(x, 1)[-1])
        return any(
            v is not None and abs(v - y) <= 2e-3 * (1 + abs(y)) for v in near[: 1 + 2 * bool(x)]
        )

    def slope_at(self, x):
        h = mp.mpf(1e-7) * (abs(x) or 1)
        return (self.f(x + h) - self.f(x - h)) / (2 * h)

    def turn(self, x):
        """1 at a peak, -1 at a trough, else 0."""
        before, after = self.beside(x, -1)[0], self.beside(x, 1)[0]
        if x == self.findings.floor:
            before = after
        here = self.f(x)
        if None in (before, here, after):
            return 0
        return 1 if before < here > after else -1 if before > here < after else 0
