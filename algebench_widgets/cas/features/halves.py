"""A formula with one corner, such as sec|x|, as the two formulas that it is on either side."""

from typing import NamedTuple

from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.signs import compare, in_order, sign
from algebench_widgets.cas.algebra.terms import ZERO
from algebench_widgets.cas.features.symmetry import agrees
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.function.periods import drift
from algebench_widgets.formula import Apply, Node, bottom_up, fold
from algebench_widgets.formula.build import is_a, signed


class Halves(NamedTuple):
    """Two functions with one period, which f equals to the left and to the right of its corner."""

    left: Function
    right: Function

    def are_one(self) -> bool:
        """If so f is that periodic function, and if not it has no period."""
        assert self.right.period is not None
        period = numeric(self.right.period)
        breaks = [
            c.x + period * n for half in self for c in half.searched_cells.cuts for n in (0, 1)
        ]
        if not agrees(self.left, self.right, lambda x: x, ZERO, period, breaks):
            return False
        if not (self.left.is_charted and self.right.is_charted):
            raise Undecided
        return True


@remembered
def periodic_halves(f: Function) -> Halves | None:
    slopes: dict[Node, int] = {}
    corners = []
    for node in bottom_up(f.formula.tree):
        if not is_a(node, "abs"):
            continue
        line = drift(node.arguments[0], f.formula.variable, f.sketch)
        if line and not line.periods and sign(line.slope):
            slopes[node] = sign(line.slope)
            corners.append(numeric(-at(f.sketch(node.arguments[0]), ZERO) / line.slope))
    if len(in_order(corners)) != 1:
        return None

    def half(side: int) -> Function:
        def opened(node: Node, arguments: list[Node]) -> Node:
            if node in slopes:
                return signed(slopes[node] != side, arguments[0])
            return Apply(node.operation, tuple(arguments)) if isinstance(node, Apply) else node

        return Function(replace(f.formula, tree=fold(f.formula.tree, opened)), f.values, None)

    left, right = half(-1), half(1)
    if not (left.period and right.period and left.repeats and right.repeats):
        return None
    return None if compare(left.period, right.period) else Halves(left, right)
