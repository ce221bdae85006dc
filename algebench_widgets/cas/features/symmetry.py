"""Parity, and the test that it shares with periods: whether f agrees with a moved copy."""

from collections.abc import Callable
from itertools import pairwise
from math import prod

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import Bound, between, compare, in_order, inside
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.coverage import COMPLETE
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.report import Parity
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import Node, Numeral, Symbol

# fmt: off
_ODD = frozenset({
    "neg", "cbrt", "sign", "sin", "tan", "cot", "csc", "asin", "atan", "acsc",
    "sinh", "tanh", "coth", "csch", "asinh", "atanh", "erf",
})
# fmt: on
_EVEN = frozenset({"abs", "cos", "sec", "cosh", "sech"})


def parity(writer: Writer) -> Parity:
    f = writer.function
    plain = _plain_parity(f.formula.tree, f.formula.variable)
    if plain:
        return Parity(**COMPLETE, parity="even" if plain > 0 else "odd")
    cells, assumed = f.cells, dict(f.values)
    breaks = [x for cut in cells.cuts for x in (cut.x, -cut.x)]
    hi = numeric(f.period) / 2 if f.period and f.repeats else None
    if f.repeats:
        breaks = [
            x + hi * turn
            for cut in f.searched_cells.cuts
            for x in (cut.x, -cut.x)
            for turn in (-2, 0, 2)
            if hi
        ]
    for mirror in (1, -1):
        if agrees(f, f, lambda x: -x, ZERO, hi, breaks, mirror):
            if not f.is_charted:
                raise Undecided(Unknown("parity_unproved"))
            return Parity(**COMPLETE, assumed=assumed, parity="even" if mirror > 0 else "odd")
    return Parity(**COMPLETE, assumed=assumed, parity="neither")


def agrees(
    f: Function,
    g: Function,
    move: Callable[[Term], Term],
    lo: Term,
    hi: Bound,
    breaks: list[Term],
    factor: int = 1,
) -> bool:
    """Whether g(move(x)) = factor * f(x) from lo to hi, given every break of either side.

    Between breaks both sides are smooth terms, which agree throughout if they do at a random point.
    """
    points = [lo, *in_order(x for x in breaks if inside(x, lo, hi)), hi]
    for x in [*(between(a, b) for a, b in pairwise(points)), *filter(None, points)]:
        here, there = f.value_at(x), g.value_at(move(x))
        if here is None or there is None:
            if here is not there:
                return False
        elif compare(numeric(here) * factor, numeric(there)):
            return False
    return True


def _plain_parity(node: Node, variable: str) -> int:
    """1 if the tree is even by its build, -1 if odd, else 0."""
    if isinstance(node, Numeral | Symbol):
        return -1 if node == Symbol(variable) else 1
    parts, operation = [_plain_parity(part, variable) for part in node.arguments], node.operation
    if 0 in parts or -1 not in parts:
        return 0 if 0 in parts else 1
    if operation in ("mul", "div"):
        return prod(parts)
    if operation in ("add", "sub"):
        return -1 if 1 not in parts else 0
    if operation == "pow" and isinstance(power := node.arguments[1], Numeral):
        return 0 if power.value.denominator != 1 else -1 if power.value % 2 else 1
    return -1 if operation in _ODD else 1 if operation in _EVEN else 0
