"""A derivative as a formula that has a value just where the derivative exists.

The rules of differentiation can be wrong at a break. They give floor(x) the slope 0 at each
integer, and x|x| none at 0. So each break is examined, and the formula is mended there.
"""

from collections.abc import Iterator
from itertools import islice
from math import factorial
from typing import NamedTuple

from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import between, compare, sign
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.function.chart import OUTSIDE, bound
from algebench_widgets.cas.function.derivatives import coefficients_at
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.query import Query
from algebench_widgets.formula import (
    Apply,
    Formula,
    Node,
    Symbol,
    apply,
    bottom_up,
    derivative,
    restricted,
    split_restriction,
    substitute,
    symbols_of,
    tidied,
)
from algebench_widgets.formula.build import COMPARISONS, TRUE, ZERO, joined

# Up to this many points are named one by one. More need an equation, such as x = floor(x).
_MOST_NAMED = 4
# A change of this share in each value undoes any coincidence between them.
_NUDGE = 0.00097

Equation = tuple[Node, Node]


class _Break(NamedTuple):
    x: Term
    place: Node | None
    # The true derivative there, or None.
    slope: Term | None
    is_wrong: bool


class DerivativeQuery(Query[Node], frozen=True):
    """Where a parameter may decide what is mended, its value takes its place in the answer.

    Two branches that meet at a corner may join smoothly at other values, and the other way round.
    """

    formula: Formula
    values: dict[str, float]
    order: int

    def work(self) -> Node:
        by_rules = self.formula.tree
        for _ in range(self.order):
            by_rules = derivative(by_rules, self.formula.variable)
        writer = writer_for(self.formula, self.values)
        values = writer.function.values
        tree = _mended(by_rules, writer, self.order)
        if not values:
            return tree
        nearby = {name: v + (v or 1) * n * _NUDGE for n, (name, v) in enumerate(values.items(), 1)}
        if tree == by_rules == _mended(by_rules, writer_for(self.formula, nearby), self.order):
            return tree
        return tidied(substitute(tree, values))


def _mended(tree: Node, writer: Writer, order: int) -> Node:
    breaks = list(_breaks(writer, _with_tree(writer.function, tree), order))
    branches: list[Node] = []
    gaps: list[Node] = []
    for equation, slope in _mends(writer.function, breaks):
        if slope is None:
            gaps.append(apply("ne", *equation))
        elif (value := writer.constant(slope).tree) is not None:
            branches += [value, apply("eq", *equation)]
        else:
            raise Undecided
    if gaps:
        body, condition = split_restriction(tree)
        tree = restricted(body, joined("and", [condition, *gaps] if condition else gaps))
    return Apply("piecewise", (*branches, tree, TRUE)) if branches else tree


def _with_tree(f: Function, tree: Node) -> Function:
    return Function(replace(f.formula, tree=tree), f.values, None)


def _same(a: Term | None, b: Term | None) -> bool:
    return a is b if a is None or b is None else compare(numeric(a), numeric(b)) == 0


def _breaks(writer: Writer, by_rules: Function, order: int) -> Iterator[_Break]:
    """Each break, and a point of each gap in the domain. An end of the domain is left alone."""
    f = writer.function
    for left, cut, right in f.cells.joints():
        if cut.here.term is None or (left == OUTSIDE) == (right == OUTSIDE):
            exact = next(islice(coefficients_at(f, cut), order, None), None)
            slope = exact and exact * factorial(order)
            is_wrong = not _same(slope, by_rules.value_at(cut.x))
            yield _Break(cut.x, writer.location(cut).tree, slope, is_wrong)
    for lo, segment, hi in f.cells.spans():
        if segment == OUTSIDE:
            x = between(bound(lo), bound(hi))
            yield _Break(x, None, None, by_rules.value_at(x) is not None)


def _mends(f: Function, breaks: list[_Break]) -> Iterator[tuple[Equation, Term | None]]:
    """Equations that between them hold at every wrong break, each with the true slope there."""
    wrong = [each for each in breaks if each.is_wrong]
    is_endless = f.repeats or not f.is_charted
    if is_endless or len(wrong) > _MOST_NAMED or not all(each.place for each in wrong):
        for equation in _equations(f.formula):
            difference = _with_tree(f, apply("sub", *equation))
            met = [each for each in breaks if _vanishes(difference, each.x)]
            if not (mended := [each for each in met if each in wrong]):
                continue
            slope = mended[-1].slope
            # x² floor(x) has a slope at 0, though at no other integer.
            exceptions = [each for each in met if not _same(each.slope, slope)]
            if len(exceptions) <= (_MOST_NAMED if slope is None and not f.repeats else 0):
                wrong = [each for each in wrong if each not in met] + exceptions
                yield equation, slope
    for each in wrong:
        if each.place is None or f.repeats or len(wrong) > _MOST_NAMED:
            raise Undecided
        yield (Symbol(f.formula.variable), each.place), each.slope


def _vanishes(f: Function, x: Term) -> bool:
    return (value := f.value_at(x)) is not None and sign(numeric(value)) == 0


def _equations(formula: Formula) -> Iterator[Equation]:
    """Those at whose solutions the formula changes branch."""
    for node in bottom_up(formula.tree):
        if isinstance(node, Apply) and formula.variable in symbols_of(node):
            match node.operation, node.arguments:
                case "floor" | "ceil", (u,):
                    yield u, node
                case "mod", _:
                    yield node, ZERO
                case ("sign" | "abs" | "sqrt" | "cbrt", (u,)) | ("pow", (u, _)) | ("div", (_, u)):
                    yield u, ZERO
                case operation, (u, v) if operation in COMPARISONS | {"min", "max"}:
                    yield u, v
