"""The derivative at a point, as the limit of the difference quotient from each side."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from algebench_widgets.cas.algebra.balls import is_smooth_at
from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.taylor import coefficient
from algebench_widgets.cas.algebra.terms import Term, X
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.envelope import oscillates
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import HEADINGS, Approach, Tendency, finite
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number, OneSidedLimit
from algebench_widgets.formula import Formula, Node
from algebench_widgets.records import Record

# A tool's result earns more room than a value in a report.
LONGEST_RESULT = 48
_OUTSIDE = OneSidedLimit("outside_domain")


class Slopes(Record, frozen=True):
    """`height` is None outside the domain. Where the domain ends, `slope` is one-sided."""

    height: Number | None
    left: OneSidedLimit = _OUTSIDE
    right: OneSidedLimit = _OUTSIDE
    slope: Number | None = None
    is_continuous: bool = False

    @property
    def is_one_sided(self) -> bool:
        return _OUTSIDE in (self.left, self.right)

    @property
    def is_upright(self) -> bool:
        kinds = {self.left.kind, self.right.kind} - {"outside_domain"}
        return self.is_continuous and kinds in ({"+inf"}, {"-inf"})


class SlopeQuery(Query[Slopes], frozen=True):
    formula: Formula
    values: dict[str, float]
    at: Node

    def work(self) -> Slopes:
        return Spot(writer_for(self.formula, self.values), self.at).slopes()


# `numeric`, which puts in the parameters' values, or `by_name`, which leaves them.
Reading = Callable[[Term], Term]


def by_name(term: Term) -> Term:
    return term


def written(writer: Writer, make: Callable[[Reading], Term | None]) -> Number | None:
    """A number that `make` works out twice: at the values, and then for its closed form."""
    value = make(numeric)
    return None if value is None else writer.number(value, lambda: make(by_name), LONGEST_RESULT)


class Spot:
    """The function at one place, as terms under either reading."""

    def __init__(self, writer: Writer, at: Node | Cut) -> None:
        self.writer, self._at = writer, at
        self.f: Function = writer.function
        self.cut: Cut = at if isinstance(at, Cut) else self.f.cut_at(at)

    @cached_property
    def x(self) -> Term:
        """The place by name."""
        at = self._at
        return self.writer.place_of(at) if isinstance(at, Cut) else self.f.constant(at)

    def is_continuous(self) -> bool:
        """From each side that is in the domain."""
        reached = (h for h in HEADINGS if self.f.beside(self.cut, h) is not None)
        return self.height(numeric) is not None and all(self.f.joins(self.cut, h) for h in reached)

    def height(self, read: Reading) -> Term | None:
        return self.f.value_on(self.cut) if read is numeric else self.f.value_at(self.x)

    def side(self, heading: Literal[-1, 1], read: Reading) -> Tendency:
        """The limit of the difference quotient."""
        term, height = self.f.beside(self.cut, heading), self.height(read)
        if term is None or height is None:
            return Tendency("outside_domain")
        x = self.cut.original.x if read is numeric else self.x
        term, approach = read(term), Approach(x, heading)
        is_smooth = not oscillates(term, approach) and is_smooth_at(term, x)
        if is_smooth and self.f.joins(self.cut, heading):
            return finite(coefficient(term, x, 1))
        return limit((term - height) / (X - x), approach)

    def slope(self, read: Reading) -> Term | None:
        sides = [self.side(heading, read) for heading in HEADINGS]
        reached = [side for side in sides if side.kind != "outside_domain"]
        return reached[0].value if reached and reached[0].agrees(reached[-1]) else None

    def slopes(self) -> Slopes:
        height = written(self.writer, self.height)
        if height is None:
            return Slopes(None)
        left, right = (self._written_side(heading) for heading in HEADINGS)
        return Slopes(height, left, right, written(self.writer, self.slope), self.is_continuous())

    def _written_side(self, heading: Literal[-1, 1]) -> OneSidedLimit:
        value = written(self.writer, lambda read: self.side(heading, read).value)
        return OneSidedLimit(self.side(heading, numeric).kind, value)
