"""Where the function or a derivative is zero: factor it, and solve."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from algebench_widgets.cas import Number, PointFeature
from algebench_widgets.cas.queries.factoring import FactoringQuery
from algebench_widgets.cas.queries.solutions import SolutionsQuery
from algebench_widgets.formula import (
    Apply,
    Node,
    apply,
    derivative,
    exact_value,
    number,
    over,
    simplified,
    substitute,
    to_latex,
)
from algebench_widgets.formula.algebra.structure import degree, mentions
from algebench_widgets.formula.build import is_a
from algebench_widgets.methods.workings import Steps, Workings, equation, is_named, signed
from algebench_widgets.notation.decimals import decimal_latex, rounded
from algebench_widgets.wording.methods import Move

_MOST_LISTED = 6
_BRACKET_DIGITS = 3


def factored(work: Workings, tree: Node) -> Node:
    """As a product, if that has more factors. Otherwise as it is."""
    found = work.ask(FactoringQuery(tree, work.variable))
    if found is None or _count(found, work.variable) <= _count(tree, work.variable):
        return tree
    return found


def factoring(work: Workings, order: int, tree: Node) -> Steps:
    if (product := factored(work, tree)) != tree:
        yield work.step(Move.FACTOR, f"{work.name(order)} = {to_latex(product)}", order)


def zeros_of(work: Workings, order: int, tree: Node) -> PointFeature | None:
    """Those in the function's own domain."""
    report = work.report
    if order == 0:
        return report.features.zeros
    # Where the formula for the derivative does not apply, the derivative may be 0 all the same.
    if any(each.value for each in work.derivative(order).special_points):
        return None
    only_there = apply("mul", number(0), report.formula.tree)
    formula = replace(report.formula, tree=tree)
    return work.ask(SolutionsQuery(formula, only_there, report.values))


def listing(work: Workings, zeros: PointFeature | None) -> str | None:
    """LaTeX for them all, if they are known to be all, and are few. It is empty for none."""
    if zeros is None or zeros.status != "resolved" or zeros.stretches:
        return None
    places = [equation(work.x, each.location) for each in zeros.points if each.family is None]
    places += [f"{work.x} = {family.latex}" for family in zeros.families]
    if zeros.assumed or any(each.assumed for each in zeros.points):
        work.note_values()
    return r",\quad ".join(places) if len(places) <= _MOST_LISTED else None


def solving(work: Workings, order: int, tree: Node, at: Number) -> Steps:
    """The work towards one solution of tree = 0, short of stating it."""
    product = factored(work, tree)
    parts = list(_numerator_factors(product, work.variable))
    part = min(parts, key=lambda each: _size_at(work, each, at.approx), default=product)
    if not _size_at(work, part, at.approx) < 1e-6:
        return
    if part != product and degree(part, work.variable) != 1:
        yield work.step(Move.ONE_FACTOR, f"{to_latex(part)} = 0")
    if not is_named(at):
        yield from _bracket(work, order, tree, at.approx)
    elif degree(part, work.variable) == 2:
        yield from _quadratic_formula(work, part)


def _factors(tree: Node, variable: str, *, below: bool) -> Iterator[Node]:
    """The factors that vary. A power counts as its base, once or twice."""
    if not isinstance(tree, Apply) or tree.operation not in ("neg", "mul", "div", "pow"):
        yield from [tree] * mentions(tree, variable)
    elif tree.operation != "pow":
        parts = tree.arguments[:1] if tree.operation == "div" and not below else tree.arguments
        for part in parts:
            yield from _factors(part, variable, below=below)
    elif (power := exact_value(tree.arguments[1])) and power > 0:
        yield from list(_factors(tree.arguments[0], variable, below=below)) * (1 + (power > 1))
    else:
        yield from [tree] * mentions(tree, variable)


def _numerator_factors(tree: Node, variable: str) -> Iterator[Node]:
    return _factors(tree, variable, below=False)


def _count(tree: Node, variable: str) -> int:
    return len(list(_numerator_factors(tree, variable))) + is_a(tree, "div")


def _size_at(work: Workings, part: Node, x: float) -> float:
    """Its size at a place, as a share of its size close by."""
    step = 1e-3 * (abs(x) or 1)
    near = [abs(y) for side in (-1, 1) if math.isfinite(y := work.height(part, x + side * step))]
    here = abs(work.height(part, x))
    return here / max(near) if any(near) and math.isfinite(here) else math.inf


def _quadratic_formula(work: Workings, quadratic: Node) -> Steps:
    slope, at_zero = derivative(quadratic, work.variable), {work.variable: number(0)}
    a = simplified(over(derivative(slope, work.variable), number(2)))
    b, c = (simplified(substitute(each, at_zero)) for each in (slope, quadratic))
    if number(0) in (b, c):  # it is solved at sight
        return
    inside = apply("sub", apply("pow", b, number(2)), apply("mul", number(4), a, c))
    top = rf"{to_latex(simplified(apply('neg', b)))} \pm \sqrt{{{to_latex(simplified(inside))}}}"
    line = rf"{work.x} = \frac{{{top}}}{{{to_latex(simplified(apply('mul', number(2), a)))}}}"
    yield work.step(Move.QUADRATIC, line, a=to_latex(a), b=to_latex(b), c=to_latex(c))


def _bracket(work: Workings, order: int, tree: Node, x: float) -> Steps:
    unit = 10.0 ** (math.floor(math.log10(abs(x) or 1)) - _BRACKET_DIGITS + 1)
    ends = [rounded((math.floor(x / unit) + n) * unit, 12) for n in (0, 1)]
    heights = [work.height(tree, end) for end in ends]
    if not heights[0] * heights[1] < 0:
        return
    work.note_values()
    tests = (
        signed(work.name(order, decimal_latex(end, 12)), Number(height))
        for end, height in zip(ends, heights, strict=True)
    )
    yield work.step(Move.BRACKET, stacked(tests))


def stacked(lines: Iterator[str] | list[str]) -> str:
    return (
        r"\begin{array}{l}"
        + r" \\[0.8em] ".join(rf"\displaystyle {e}" for e in lines)
        + r"\end{array}"
    )
