"""A constant as a formula tree, laid out as a textbook would write it."""

from collections import defaultdict
from decimal import Decimal
from math import lcm, prod

from flint import fmpq

from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.algebra.terms import (
    ONE,
    ZERO,
    Term,
    mul,
    multiplicands,
    num,
    summands,
    total,
)
from algebench_widgets.formula.tree import Apply, Node, Numeral, Operation, Symbol

_FUNCTIONS: dict[str, Operation] = {
    name: name for name in ("ln", "sin", "cos", "atan", "asin", "acos", "erf", "gamma")
}
_PLACE_IN_PRODUCT = {"index": -1, "pi": 0, "param": 1, "add": 3}
# The longest numeral that is written out, in bits and in decimal places.
_MOST_BITS = 4000
_MOST_PLACES = 1300


def _apply(operation: Operation, *arguments: Node) -> Node:
    return Apply(operation, arguments)


@remembered
def to_tree(term: Term) -> Node:
    match term.op:
        case "param" | "index":
            return Symbol(term.data)
        case "pi":
            return _apply("pi")
        case "add":
            return _sum(term)
        case "num" | "mul":
            return _product(term)
        case "exp":
            return _exponential(term.args[0])
        case "lambertw":
            return _apply("lambertw_lower" if term.data else "lambertw", to_tree(term.args[0]))
        case "polygamma":
            return _apply("polygamma", Numeral(str(term.data)), to_tree(term.args[0]))
    return _apply(_FUNCTIONS[term.op], to_tree(term.args[0]))


@remembered
def length(term: Term) -> int:
    """How much there is to read: one for each symbol and operation, and for every few digits."""
    return _length(to_tree(term))


def _length(node: Node) -> int:
    if isinstance(node, Apply):
        return (node.operation != "mul") + sum(map(_length, node.arguments))
    return 1 + max(len(node.text) - 2, 0) if isinstance(node, Numeral) else 1


def _exponential(exponent: Term) -> Node:
    if exponent is ONE:
        return _apply("e")
    powers = [part * w for part, w in summands(exponent) if _logs_in(part) and part.op == "mul"]
    if exponent.op == "add" and powers and exponent.has_params:
        rest = exponent - total(powers)
        return _join([_exponential(each) for each in (*powers, rest) if each is not ZERO])
    parts = multiplicands(exponent)
    logs = _logs_in(exponent)
    if len(logs) == 1 and len(parts) > 1:
        return _apply("pow", to_tree(logs[0].args[0]), to_tree(exponent / logs[0]))
    return _apply("exp", to_tree(exponent))


def _logs_in(product: Term) -> list[Term]:
    return [base for base, power in multiplicands(product) if base.op == "ln" and power == 1]


def _sum(term: Term) -> Node:
    parts = summands(term)
    denominator = lcm(*(int(weight.q) for _, weight in parts))
    if all(weight.q == denominator for _, weight in parts) and 1 < denominator < 100:
        return _apply("div", _sum(term * denominator), Numeral(str(denominator)))
    parts.sort(
        key=lambda part: (_is_elaborate(part[0]), part[1] < 0, part[0] is ONE, repr(part[0]))
    )
    result = to_tree(parts[0][0] * parts[0][1])
    for arg, weight in parts[1:]:
        result = _apply("add" if weight > 0 else "sub", result, to_tree(arg * abs(weight)))
    return result


def _is_elaborate(term: Term) -> bool:
    return any(w.q != 1 or base.op == "lambertw" for base, w in multiplicands(term))


def _product(term: Term) -> Node:
    number, powers = term.number, dict(term.pairs())
    sums = [base for base, w in powers.items() if base.op == "add" and w == 1]
    if number < 0 and sums and any(weight < 0 for _, weight in summands(sums[0])):
        del powers[sums[0]]
        number, powers[-sums[0]] = -number, fmpq(1)
    scale, surd = _high_root(powers)
    top, bottom = _numerals(abs(number) * scale, is_coefficient=bool(term.args))
    top += surd + _tangents(powers)
    radicands: dict[int, list[tuple[Term, fmpq]]] = defaultdict(list)
    for base, w in sorted(powers.items(), key=lambda each: _place(each[0])):
        if w.q == 1:
            (top if w > 0 else bottom).append(_power(to_tree(base), abs(w)))
        elif w.q <= 4 and (abs(w.p) == 1 or base.op == "num"):
            radicands[int(w.q)].append((base, fmpq(w.p)))
        else:
            (top if w > 0 else bottom).append(_power(to_tree(base), abs(w)))
    for degree, parts in radicands.items():
        below = all(power < 0 for _, power in parts)
        radicand = mul((base, -power if below else power) for base, power in parts)
        (bottom if below else top).append(_power(to_tree(radicand), fmpq(1, degree)))
    result = _apply("div", _join(top), _join(bottom)) if bottom else _join(top)
    return _apply("neg", result) if number < 0 else result


def _place(base: Term) -> tuple[int, str]:
    return _PLACE_IN_PRODUCT.get(base.op, 4), repr(base)


def _high_root(powers: dict[Term, fmpq]) -> tuple[fmpq, list[Node]]:
    """Take the roots of numbers out of a product as one: (26/7)^(1/6), not 2^(1/6) 7^(5/6)/7..."""
    roots = {base: w for base, w in powers.items() if base.op == "num"}
    degree = lcm(*(int(w.q) for w in roots.values()))
    if not 3 < degree < 200 or max(base.number for base in roots) > 10**6:
        return fmpq(1), []
    scale = prod((base.number for base, w in roots.items() if 2 * w > 1), start=fmpq(1))
    whole = (base.number ** int((w * degree).p) for base, w in roots.items())
    radicand = prod(whole, start=fmpq(1)) / scale**degree
    if radicand.height_bits() > 24:
        return fmpq(1), []
    for base in roots:
        del powers[base]
    return scale, [_power(to_tree(num(radicand)), fmpq(1, degree))]


def _tangents(powers: dict[Term, fmpq]) -> list[Node]:
    """Take each sin u / cos u out of a product."""
    tangents = []
    for sine in [base for base, w in powers.items() if base.op == "sin" and w == 1]:
        for cosine in [base for base, w in powers.items() if base.op == "cos" and w == -1]:
            if sine.args == cosine.args:
                del powers[sine], powers[cosine]
                tangents.append(_apply("tan", to_tree(sine.args[0])))
    return tangents


def _power(base: Node, exponent: fmpq) -> Node:
    if exponent.p == 1 and exponent.q <= 3:
        return base if exponent == 1 else _apply("sqrt" if exponent.q == 2 else "cbrt", base)
    top, bottom = _numerals(exponent)
    return _apply("pow", base, _apply("div", _join(top), _join(bottom)) if bottom else _join(top))


def _join(factors: list[Node]) -> Node:
    if len(factors) > 1:
        return _apply("mul", *factors)
    return factors[0] if factors else Numeral("1")


def _numerals(number: fmpq, is_coefficient: bool = False) -> tuple[list[Node], list[Node]]:
    """The numerator and denominator of a number that is not negative, with any 1 left out."""
    top, bottom = int(number.p), int(number.q)
    if max(top, bottom).bit_length() > _MOST_BITS:
        return [Numeral("9" * 999)], []  # far too long to be shown
    # A book writes 3/20 and 7x/500 as fractions, and 49/25 as 1.96.
    is_simple = bottom <= 20 or (is_coefficient and top < 100 and bottom <= 1000)
    if not is_simple and bottom % 5 == 0 and pow(10, _MOST_PLACES, bottom) == 0:
        places = next(n for n in range(_MOST_PLACES + 1) if pow(10, n, bottom) == 0)
        return [Numeral(_decimal(top * 10**places // bottom, -places))], []
    return (
        [Numeral(_decimal(top, 0))] if top != 1 else [],
        [Numeral(_decimal(bottom, 0))] if bottom != 1 else [],
    )


def _decimal(digits: int, exponent: int) -> str:
    significant = str(digits).rstrip("0") or "0"
    value = Decimal(f"{significant}e{exponent + len(str(digits)) - len(significant)}")
    return f"{value:f}" if -5 < value.adjusted() < 7 else f"{value:e}".replace("+", "")
