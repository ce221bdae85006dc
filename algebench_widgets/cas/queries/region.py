"""The base of the queries about the region between two graphs and two bounds."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from algebench_widgets.cas.integrals.stretch import Stretch
from algebench_widgets.cas.query import Answer, Query
from algebench_widgets.formula import Node, apply, minus, negated, number


class RegionQuery(Query[Answer], frozen=True):
    """`g` is 0 for the region under one curve."""

    f: Node
    g: Node
    variable: str
    values: dict[str, float]
    on: tuple[Node, Node]

    def work(self, *, closed_forms: bool = True) -> Answer:
        raise NotImplementedError

    def stages(self) -> tuple[Callable[[], Answer], ...]:
        return partial(self.work, closed_forms=False), self.work

    def stretch(self, closed_forms: bool) -> Stretch:
        return Stretch(self.variable, self.values, self.on, closed_forms)


def difference(left: Node, right: Node) -> Node:
    """As a student would write it down: nothing is collected, so the domain is kept."""
    if number(0) in (left, right):
        return left if right == number(0) else negated(right)
    return apply("sub", left, right)


def larger(stretch: Stretch, u: Node, v: Node, side: Literal[-1, 1] = 1) -> Node:
    """max(u, v), or min(u, v) for the side -1. It is just one of them if that one always wins."""
    signs = stretch.signs(difference(u, v))
    if signs is None or {-1, 1} <= signs:
        return apply("max" if side > 0 else "min", u, v)
    return v if -side in signs else u


def gap_between(stretch: Stretch, f: Node, g: Node) -> Node:
    """|f - g|, with no bars where one stays on top."""
    signs = stretch.signs(difference(f, g))
    if signs is None or {-1, 1} <= signs:
        return apply("abs", difference(f, g))
    return minus(g, f) if -1 in signs else difference(f, g)
