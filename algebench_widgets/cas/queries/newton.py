"""Newton's method: exact while the iterates are short, and in ball arithmetic after that."""

import math
from collections.abc import Iterator
from typing import Literal

from flint import arb, ctx

from algebench_widgets.cas.algebra.balls import enclose, taylor
from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import approx, compare, exact, sign
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.forms.printing import length
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.queries.slope import Slopes, Spot
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number
from algebench_widgets.formula import Formula, Node
from algebench_widgets.records import Record

# An exact iterate doubles in length at each step.
_LONGEST_EXACT = 16
_BITS = 1024
_SURE_BITS = 60
_AS_GOOD_AS_ZERO = 1e-100

# What is proved of the last iterate. After "zero" and "cycle" the steps may go on, repeating.
Ending = Literal["zero", "cycle", "flat", "no_slope", "outside", "too_large", "too_fine"]


class Iteration(Record, frozen=True):
    """`heights` are f at the iterates. The `ending` is first seen at the iterate `since`."""

    iterates: tuple[Number, ...]
    heights: tuple[float | None, ...]
    ending: Ending | None = None
    since: int = 0
    # The length of a cycle, or what there is in place of a slope.
    period: int = 0
    slopes: Slopes | None = None


class NewtonQuery(Query[Iteration], frozen=True):
    formula: Formula
    values: dict[str, float]
    start: Node
    steps: int

    def work(self) -> Iteration:
        return _Walk(writer_for(self.formula, self.values), self.steps).from_(self.start)


class _Walk:
    def __init__(self, writer: Writer, steps: int) -> None:
        self.writer, self.steps = writer, steps
        self.iterates: list[Number] = []
        self.heights: list[float | None] = []

    def from_(self, start: Node) -> Iteration:
        f = self.writer.function
        x, seen = numeric(f.constant(start)), list[Term]()
        while not seen or length(x) <= _LONGEST_EXACT:
            if (again := next((n for n, y in enumerate(seen) if not compare(x, y)), -1)) >= 0:
                return self._repeating("cycle", again)
            seen.append(x)
            spot = Spot(self.writer, f.cut_through(x))
            height = spot.height(numeric)
            self._note(self.writer.constant(x), None if height is None else approx(height))
            if height is None:
                return self._ended("outside")
            slope = spot.slope(numeric)
            has_step = slope is not None and sign(slope) != 0
            if sign(height) == 0:
                return self._repeating("zero", len(seen) - 1) if has_step else self._ended("zero")
            if slope is None:
                return self._ended("no_slope", spot.slopes())
            if not has_step:
                return self._ended("flat")
            if len(self.iterates) > self.steps:
                return self._ended(None)
            x = x - height / slope
        with ctx.workprec(_BITS):
            return self._ended(next(self._onwards(enclose(x)), None))

    def _onwards(self, x: arb) -> Iterator[Ending]:
        """Notes the iterates that remain, and stops short at an ending."""
        while len(self.iterates) <= self.steps:
            if not math.isfinite(float(x.mid())):
                yield "too_large"
            if x.rel_accuracy_bits() < _SURE_BITS and not abs(x) < _AS_GOOD_AS_ZERO:
                yield "too_fine"
            term = self.writer.function.branch(AtPoint(exact(x)))
            if term is None:
                self._note(Number(_decimal(x)), None)
                yield "too_fine" if x.contains(0) else "outside"
                return
            height, slope = taylor(numeric(term), x, 2)
            self._note(Number(_decimal(x)), _decimal(height))
            x = x - height / slope
            if not x.is_finite() and len(self.iterates) <= self.steps:
                yield "too_fine"

    def _note(self, iterate: Number, height: float | None) -> None:
        self.iterates.append(iterate)
        self.heights.append(height if height is None or math.isfinite(height) else None)

    def _ended(self, ending: Ending | None, slopes: Slopes | None = None) -> Iteration:
        since = len(self.iterates) - 1
        return Iteration(tuple(self.iterates), tuple(self.heights), ending, since, slopes=slopes)

    def _repeating(self, ending: Ending, since: int) -> Iteration:
        period = len(self.iterates) - since
        while len(self.iterates) <= self.steps:
            self._note(self.iterates[-period], self.heights[-period])
        return Iteration(tuple(self.iterates), tuple(self.heights), ending, since, period)


def _decimal(ball: arb) -> float:
    return 0.0 if ball.is_finite() and ball.contains(0) else float(ball.mid())
