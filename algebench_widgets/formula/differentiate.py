"""Differentiate a tree by the rules of a first course, quickly and without SymPy."""

from collections.abc import Callable

from algebench_widgets.formula.algebra.rationals import exact_value
from algebench_widgets.formula.algebra.tidy import (
    cancelled,
    minus,
    negated,
    over,
    plus,
    power,
    times,
)
from algebench_widgets.formula.build import (
    ONE,
    PI,
    TRUE,
    TWO,
    ZERO,
    E,
    apply,
    is_a,
    is_condition,
    is_whole,
    joined,
    number,
)
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.tree import Apply, Node, Operation, Symbol
from algebench_widgets.formula.validate import MAX_SIZE, check_size
from algebench_widgets.formula.walk import bottom_up, fold, size_of, symbols_of

SlopeOf = Callable[[Node], Node]


def _square(u: Node) -> Node:
    return power(u, TWO)


def _root(u: Node) -> Node:
    return apply("sqrt", u)


def _bell(u: Node) -> Node:
    return over(times(TWO, power(E, negated(_square(u)))), _root(PI))


def _lambert(w: Node) -> Node:
    return over(ONE, times(power(E, w), plus(ONE, w)))


# The derivative of f at u, given u and f(u).
_OUTER: dict[Operation, Callable[[Node, Node], Node]] = {
    "neg": lambda u, f: number(-1),
    "sqrt": lambda u, f: over(ONE, times(TWO, f)),
    "cbrt": lambda u, f: over(ONE, times(number(3), apply("cbrt", _square(u)))),
    "abs": lambda u, f: over(u, f),
    "exp": lambda u, f: f,
    "ln": lambda u, f: over(ONE, u),
    "sin": lambda u, f: apply("cos", u),
    "cos": lambda u, f: negated(apply("sin", u)),
    "tan": lambda u, f: _square(apply("sec", u)),
    "cot": lambda u, f: negated(_square(apply("csc", u))),
    "sec": lambda u, f: times(f, apply("tan", u)),
    "csc": lambda u, f: negated(times(f, apply("cot", u))),
    "asin": lambda u, f: over(ONE, _root(minus(ONE, _square(u)))),
    "acos": lambda u, f: negated(_OUTER["asin"](u, f)),
    "atan": lambda u, f: over(ONE, plus(ONE, _square(u))),
    "acot": lambda u, f: negated(_OUTER["atan"](u, f)),
    "asec": lambda u, f: over(ONE, times(apply("abs", u), _root(minus(_square(u), ONE)))),
    "acsc": lambda u, f: negated(_OUTER["asec"](u, f)),
    "sinh": lambda u, f: apply("cosh", u),
    "cosh": lambda u, f: apply("sinh", u),
    "tanh": lambda u, f: _square(apply("sech", u)),
    "coth": lambda u, f: negated(_square(apply("csch", u))),
    "sech": lambda u, f: negated(times(f, apply("tanh", u))),
    "csch": lambda u, f: negated(times(f, apply("coth", u))),
    "asinh": lambda u, f: over(ONE, _root(plus(_square(u), ONE))),
    "acosh": lambda u, f: over(ONE, _root(minus(_square(u), ONE))),
    "atanh": lambda u, f: over(ONE, minus(ONE, _square(u))),
    "erf": lambda u, f: _bell(u),
    "erfc": lambda u, f: negated(_bell(u)),
    "gamma": lambda u, f: times(f, apply("polygamma", ZERO, u)),
    "lambertw": lambda u, f: _lambert(f),
    "lambertw_lower": lambda u, f: _lambert(f),
    "sign": lambda u, f: ZERO,
    "floor": lambda u, f: ZERO,
    "ceil": lambda u, f: ZERO,
}


def derivative(node: Node, variable: str) -> Node:
    """The derivative, lightly tidied. Raises FormulaError if it would pass the size limit.

    It keeps the limits that logarithms and roots set, so ln(x) gives 1/x for x > 0. It can
    still have a value at a hole, a jump or a change of branch, and in the gaps of a step
    function, so show it only where `node` is defined and smooth.
    """
    known: dict[int, Node] = {}

    def slope_of(part: Node) -> Node:
        return known[id(part)]

    def slope(part: Node) -> Node:
        if not isinstance(part, Apply):
            return ONE if part == Symbol(variable) else ZERO
        slopes = [slope_of(argument) for argument in part.arguments]
        if part.operation == "piecewise":
            conditions = part.arguments[1::2]
            branches = zip(part.arguments[::2], slopes[::2], conditions, strict=True)
            return _piecewise([(_fenced(new, old, variable), when) for old, new, when in branches])
        if is_condition(part) or all(inner == ZERO for inner in slopes):
            return ZERO
        if part.operation == "mul" and len(slopes) * size_of(part) > 10 * MAX_SIZE:
            raise FormulaError("The derivative is too large to write out.")
        result = _rule(part, slope_of, variable)
        return result if part.operation in ("add", "sub") else check_size(result)

    for part in bottom_up(node):
        known[id(part)] = slope(part)
    return check_size(_fenced(slope_of(node), node, variable))


def _piecewise(branches: list[tuple[Node, Node]]) -> Node:
    return Apply("piecewise", tuple(part for branch in branches for part in branch))


def _rule(node: Apply, slope_of: SlopeOf, variable: str) -> Node:
    parts = node.arguments
    slopes = [slope_of(part) for part in parts]
    u, du = parts[0], slopes[0]
    v, dv = parts[-1], slopes[-1]
    match node.operation:
        case "add":
            return plus(*slopes)
        case "sub":
            return minus(du, dv)
        case "mul":
            changing = [(i, slope) for i, slope in enumerate(slopes) if slope != ZERO]
            terms = (times(*parts[:i], slope, *parts[i + 1 :]) for i, slope in changing)
            return plus(*map(cancelled, terms))
        case "div":
            return _quotient_rule(u, du, v, dv, slope_of)
        case "pow":
            return _power_rule(node, du, dv, variable)
        case "log":
            top, bottom = apply("ln", u), apply("ln", v)
            return _quotient_rule(top, over(du, u), bottom, over(dv, v), slope_of)
        case "mod":
            return minus(du, times(dv, apply("floor", over(u, v))))
        case "min" | "max" if len(parts) == 2:
            first_wins = apply("le" if node.operation == "min" else "ge", u, v)
            return _piecewise([(du, first_wins), (dv, TRUE)])
        case "min" | "max":
            return _piecewise([(slope_of(part), apply("eq", part, node)) for part in parts])
        case "polygamma":
            return times(dv, apply("polygamma", plus(u, ONE), v))
        case "ln" if is_a(u, "abs"):
            return over(slope_of(u.arguments[0]), u.arguments[0])
        case operation:
            return times(du, _OUTER[operation](u, node))


def _quotient_rule(u: Node, du: Node, v: Node, dv: Node, slope_of: SlopeOf) -> Node:
    if dv == ZERO:
        return over(du, v)
    factors = v.arguments if is_a(v, "mul") else ()
    changing = [factor for factor in factors if slope_of(factor) != ZERO]
    if len(changing) == 1:
        fixed = [factor for factor in factors if slope_of(factor) == ZERO]
        inner = _quotient_rule(u, du, changing[0], slope_of(changing[0]), slope_of)
        return over(inner, times(*fixed))
    # (u/wⁿ)′ needs only wⁿ⁺¹ below, which keeps second derivatives short.
    n: Node = ONE
    w, dw = v, dv
    if is_a(v, "sqrt") or (is_a(v, "pow") and (exact_value(v.arguments[1]) or 0) > 0):
        w, dw = v.arguments[0], slope_of(v.arguments[0])
        n = over(ONE, TWO) if v.operation == "sqrt" else v.arguments[1]
    top = minus(cancelled(times(du, w)), cancelled(times(n, u, dw)))
    return over(top, power(w, plus(n, ONE)))


def _power_rule(node: Apply, du: Node, dv: Node, variable: str) -> Node:
    u, v = node.arguments
    if variable not in symbols_of(v):
        lowered = minus(v, ONE)
        if (exact := exact_value(lowered)) is not None and exact < 0:
            return over(times(v, du), power(u, negated(lowered)))
        return times(v, du, power(u, lowered))
    logarithm = ONE if u == E else apply("ln", u)
    ratio = du if u == v else over(times(v, du), u)
    return times(plus(times(dv, logarithm), ratio), node)


def _fenced(slope: Node, original: Node, variable: str) -> Node:
    """Restrict a derivative that has lost a limit on the domain, as 1/x has lost x > 0."""
    kept = set(_limits(slope, variable))
    lost = [limit for limit in dict.fromkeys(_limits(original, variable)) if limit not in kept]
    return apply("piecewise", slope, joined("and", lost)) if lost else slope


def _limits(node: Node, variable: str) -> list[Node]:
    """The inequalities that the functions in a tree demand, outside any branches."""

    def collect(part: Node, inner: list[list[Node]]) -> list[Node]:
        if not isinstance(part, Apply) or part.operation == "piecewise":
            return []
        found = [limit for limits in inner for limit in limits]
        own = _own_limit(part, variable)
        return [*found, own] if own != TRUE and variable in symbols_of(own) else found

    return fold(node, collect)


def _own_limit(node: Apply, variable: str) -> Node:
    match node.operation, node.arguments:
        case "ln" | "log", (u, *_) if not _never_negative(u):
            return apply("gt", u, ZERO)
        case "sqrt", (u,) if not _never_negative(u):
            return apply("gt", u, ZERO)
        case "pow", (u, v) if not _never_negative(u) and _needs_positive_base(v, variable):
            return apply("gt", u, ZERO)
        case "acosh", (u,):
            return apply("gt", u, ONE)
        case "atanh", (u,):
            return apply("lt", apply("abs", u), ONE)
        case "asin" | "acos", (u,):
            return apply("gt", minus(ONE, _square(u)), ZERO)
    return TRUE


def _needs_positive_base(exponent: Node, variable: str) -> bool:
    exact = exact_value(exponent)
    if exact is not None:
        return exact.denominator % 2 == 0
    return Symbol(variable) in bottom_up(exponent)


def _never_negative(node: Node) -> bool:
    def judge(part: Node, inner: list[bool]) -> bool:
        if not isinstance(part, Apply):
            return not isinstance(part, Symbol)
        if part.operation == "pow":
            exponent = part.arguments[1]
            return inner[0] or (is_whole(exponent) and int(exponent.text) % 2 == 0)
        if part.operation in ("add", "mul", "div"):
            return all(inner)
        return part.operation in ("abs", "sqrt", "exp", "cosh", "e", "pi")

    return fold(node, judge)
