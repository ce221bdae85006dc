"""The line that a region turns about, and the two sides into which an upright one cuts it."""

from typing import NamedTuple

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import compare, inside
from algebench_widgets.cas.integrals.stretch import Stretch
from algebench_widgets.formula import Node, Symbol, minus, number, substitute, times
from algebench_widgets.records import Record


class Line(Record, frozen=True):
    """x = `at` if it is upright, and otherwise y = `at`."""

    at: Node
    is_upright: bool


class Fold(NamedTuple):
    """A stretch with the axis inside it. Half a turn lays the `short` side on the `long` one."""

    short: Stretch
    long: Stretch
    line: Line

    def mirrored(self, tree: Node) -> Node:
        x = self.short.scope.variable
        return substitute(tree, {x: minus(times(number(2), self.line.at), Symbol(x))})


def fold_of(stretch: Stretch, line: Line) -> Fold | None:
    at = numeric(stretch.constant(line.at))
    if not line.is_upright or not inside(at, stretch.lo, stretch.hi):
        return None
    lo, hi = stretch.ordered
    left, right = stretch.between(lo, line.at), stretch.between(line.at, hi)
    is_left_longer = compare(at - stretch.lo, stretch.hi - at) > 0
    return Fold(right, left, line) if is_left_longer else Fold(left, right, line)
