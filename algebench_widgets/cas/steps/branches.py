"""A tree as it reads at one place, with its bars, cases and floors decided."""

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.function.branch import Place
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.unknown import NO_METHOD
from algebench_widgets.formula import Apply, Node, apply
from algebench_widgets.formula.algebra.structure import mentions
from algebench_widgets.formula.build import indicator, is_a, signed


def one_branch(scope: Scope, tree: Node, place: Place) -> Node:
    """|x - 1| left of 1 is -(x - 1). The bars of ln|u| stay, as they hide no cases."""
    if not isinstance(tree, Apply) or not mentions(tree, scope.variable):
        return tree
    if tree.operation == "piecewise":
        for value, condition in zip(tree.arguments[::2], tree.arguments[1::2], strict=True):
            if (holds := scope.branch(indicator(condition), place)) and holds.number:
                return one_branch(scope, value, place)
        raise Undecided(NO_METHOD)
    if tree.operation == "ln" and is_a(bars := tree.arguments[0], "abs"):
        return apply("ln", apply("abs", one_branch(scope, bars.arguments[0], place)))
    parts = [one_branch(scope, each, place) for each in tree.arguments]
    own = Apply(tree.operation, tuple(parts))
    match tree.operation:
        case "abs" if (side := scope.branch(apply("sign", *parts), place)) and not side.has_x:
            return signed(side.number < 0, parts[0])
        case "sign" | "floor" | "ceil" if (level := scope.branch(own, place)) and not level.has_x:
            return scope.tree(level)
        case "mod":
            whole = one_branch(scope, apply("floor", apply("div", *parts)), place)
            return scope.tree(scope.term(apply("sub", parts[0], apply("mul", whole, parts[1]))))
        case "min" | "max":
            order = "le" if tree.operation == "min" else "ge"
            rows = [row for part in parts for row in (part, _beats(order, part, parts))]
            return one_branch(scope, apply("piecewise", *rows), place)
    return own


def _beats(order: str, part: Node, parts: list[Node]) -> Node:
    return apply("and", *(apply("le" if order == "le" else "ge", part, other) for other in parts))
