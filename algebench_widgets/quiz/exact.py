"""Tidy a closed form as a student would, so that wrong options look as neat as the key.

Unlike the formula package's tidying, this cancels, and so may fill gaps in a domain. The
checker therefore compares each result with the untidied formula.
"""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import product

from algebench_widgets.formula import (
    Apply,
    Node,
    Numeral,
    Symbol,
    apply,
    evaluate,
    fold,
    number,
    to_text,
)

# A sum of terms. Each is a rational number times powers of parts that are left as they are.
Powers = frozenset[tuple[Node, Fraction]]
Terms = dict[Powers, Fraction]

_PLAIN: Powers = frozenset()
_ONE, _HALF = Fraction(1), Fraction(1, 2)
_E, _PI, _TRUE = Apply("e"), Apply("pi"), Apply("true")
_FALSE = apply("not", _TRUE)
_MOST_BITS = 400
_CIRCULAR = {"sin", "cos", "tan", "cot", "sec", "csc"}
_INVERSE = {"asin", "acos", "atan"}
_WHOLE_VALUED = {"floor", "ceil", "sign"}
_TESTS = {"lt", "le", "gt", "ge", "eq", "ne"}


@lru_cache(maxsize=4096)
def simplified(node: Node) -> Node:
    return _node(fold(node, _terms))


def unrestricted(node: Node) -> Node:
    """Without conditions that only mark out the domain, and tidied if that makes it shorter."""

    def bare(part: Node, arguments: list[Node]) -> Node:
        if not isinstance(part, Apply):
            return part
        is_restriction = part.operation == "piecewise" and len(arguments) == 2
        return arguments[0] if is_restriction else Apply(part.operation, tuple(arguments))

    plain = fold(node, bare)
    forms = (simplified(plain), _node(fold(plain, _expanded_terms)), plain)
    return min(forms, key=lambda form: len(to_text(form)))


def _constant(value: Fraction) -> Terms:
    return {_PLAIN: value} if value else {}


def _part(node: Node, exponent: Fraction = _ONE) -> Terms:
    return {frozenset({(node, exponent)}): _ONE}


def _multiple_of(terms: Terms, powers: Powers = _PLAIN) -> Fraction | None:
    return terms.get(powers, Fraction(0)) if terms.keys() <= {powers} else None


def _terms(node: Node, parts: list[Terms]) -> Terms:
    if isinstance(node, Numeral):
        return _constant(node.value)
    if isinstance(node, Symbol) or not parts:
        return _part(node)
    minus_one = _constant(-_ONE)
    match node.operation:
        case "add":
            return _sum(parts)
        case "sub":
            return _sum([parts[0], _product([minus_one, parts[1]])])
        case "neg":
            return _product([minus_one, parts[0]])
        case "mul":
            return _product(parts)
        case "div":
            return _product([parts[0], _power(parts[1], -_ONE)])
        case "sqrt":
            return _power(parts[0], _HALF)
        case "cbrt":
            return _power(parts[0], Fraction(1, 3))
        case "exp" | "pow":
            base = _part(_E) if node.operation == "exp" else parts[0]
            exponent = _multiple_of(parts[-1])
            if exponent is not None:
                return _power(base, exponent)
            return _part(apply("pow", _node(base), _node(parts[-1])))
        case "piecewise":
            for value, condition in zip(parts[::2], parts[1::2], strict=True):
                if condition == _part(_TRUE):
                    return value
                if condition != _part(_FALSE):
                    break
    whole = Apply(node.operation, tuple(map(_node, parts)))
    known = _known_value(whole, parts)
    return _part(whole) if known is None else known


def _expanded_terms(node: Node, parts: list[Terms]) -> Terms:
    """As _terms, but with brackets multiplied out."""
    if isinstance(node, Apply) and node.operation == "div" and len(parts[1]) == 1:
        ((powers, _),) = parts[1].items()
        if not any(isinstance(base, Apply) and base.operation == "add" for base, _ in powers):
            node, parts = Apply("mul"), [parts[0], _power(parts[1], -_ONE)]
    if isinstance(node, Apply) and node.operation == "mul" and math.prod(map(len, parts)) <= 12:
        choices = product(*(terms.items() for terms in parts))
        return _sum([_product([dict([term]) for term in choice]) for choice in choices])
    return _terms(node, parts)


def _known_value(whole: Apply, parts: list[Terms]) -> Terms | None:
    """What a student knows by heart: ln 1, sin(π/6), arctan 1, |-2| and their like."""
    operation, argument = whole.operation, _multiple_of(parts[0])
    turns = _multiple_of(parts[0], frozenset({(_PI, _ONE)}))
    if operation in _CIRCULAR and turns is not None and turns.denominator in (1, 2, 3, 4, 6):
        value = float(evaluate(whole, {}))
        if not abs(value) < 10:
            return None
        size = _power(_constant(Fraction(value**2).limit_denominator(4)), _HALF)
        return _product([_constant(Fraction(int(math.copysign(1, value)))), size])
    if operation == "ln" and list(parts[0].values()) == [1]:
        (powers,) = parts[0]
        if all(base == _E for base, _ in powers):
            return _constant(sum((exponent for _, exponent in powers), Fraction(0)))
    if argument is None or any(_multiple_of(part) is None for part in parts):
        return None
    value = float(evaluate(whole, {}))
    if not math.isfinite(value):
        return None
    if operation in _TESTS:
        return _part(_TRUE if value else _FALSE)
    if operation == "abs":
        return _constant(abs(argument))
    if operation in _INVERSE and abs(argument) in (_HALF, 1):
        share = Fraction(value / math.pi).limit_denominator(6)
        if math.isclose(share * math.pi, value):
            return _product([_constant(share), _part(_PI)])
    is_factorial = operation == "gamma" and argument.denominator == 1 and argument < 15
    if operation in _WHOLE_VALUED or is_factorial or (not argument and value.is_integer()):
        return _constant(Fraction(round(value)))
    return None


def _sum(parts: list[Terms]) -> Terms:
    total: Terms = {}
    for terms in parts:
        for powers, coefficient in terms.items():
            total[powers] = total.get(powers, Fraction(0)) + coefficient
    return {powers: coefficient for powers, coefficient in total.items() if coefficient}


def _product(parts: list[Terms]) -> Terms:
    coefficient = _ONE
    exponents: dict[Node, Fraction] = {}
    sums: dict[Node, Terms] = {}
    for terms in parts:
        if not terms:
            return {}
        if len(terms) > 1:
            bracket = _node(terms)
            sums[bracket], terms = terms, _part(bracket)
        ((powers, factor),) = terms.items()
        coefficient *= factor
        for base, exponent in powers:
            exponents[base] = exponents.get(base, Fraction(0)) + exponent
    for base, exponent in exponents.items():
        if isinstance(base, Numeral) and abs(exponent) < 8:  # the root of a whole number
            coefficient *= base.value ** math.floor(exponent)
            exponents[base] = exponent % 1
    kept = frozenset((base, exponent) for base, exponent in exponents.items() if exponent)
    for bracket, terms in sums.items():
        if kept == {(bracket, _ONE)}:
            return {powers: coefficient * factor for powers, factor in terms.items()}
    return {kept: coefficient}


def _power(terms: Terms, exponent: Fraction) -> Terms:
    if exponent in (0, 1):
        return terms if exponent else _constant(_ONE)
    if not terms and exponent > 0:
        return {}
    if len(terms) == 1:
        ((powers, coefficient),) = terms.items()
        lead = _rational_power(coefficient, exponent)
        # The root of x² is not x, so only e, π and numbers may pass under a root.
        safe = all(base in (_E, _PI) or isinstance(base, Numeral) for base, _ in powers)
        if lead is not None and (safe or exponent.denominator == 1):
            return _product([lead, *(_part(base, inner * exponent) for base, inner in powers)])
    return _part(_node(terms) if terms else apply("abs", number(0)), exponent)


def _rational_power(base: Fraction, exponent: Fraction) -> Terms | None:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if bits * abs(exponent.numerator) > _MOST_BITS:
        return None
    raised, degree = base**exponent.numerator, exponent.denominator
    if degree == 1 or raised == 1:
        return _constant(raised)
    if degree > 4 or (raised < 0 and degree % 2 == 0):
        return None
    inside = abs(raised.numerator) * raised.denominator ** (degree - 1)
    outside = Fraction(-1 if raised < 0 else 1, raised.denominator)
    if (whole := round(inside ** (1 / degree)) if inside < 2**52 else 0) ** degree == inside:
        return _constant(outside * whole)
    for prime in (2, 3, 5, 7):
        while inside % prime**degree == 0:
            inside, outside = inside // prime**degree, outside * prime
    root = _part(number(inside), Fraction(1, degree)) if inside > 1 else _constant(_ONE)
    return _product([_constant(outside), root])


def _node(terms: Terms) -> Node:
    ordered = list(terms.items())
    bases = {base for powers in terms for base, _ in powers}
    if len(terms) > 2 and len(bases) == 1 and isinstance(bases.pop(), Symbol):
        ordered.sort(key=lambda term: -sum(exponent for _, exponent in term[0]))
    bottoms = {factor.denominator for factor in terms.values()}
    is_surd = all(isinstance(base, Numeral) for powers in terms for base, _ in powers)
    if len(terms) > 1 and is_surd and len(bottoms) == 1 and 1 < (bottom := bottoms.pop()) < 10:
        return apply("div", _node({powers: n * bottom for powers, n in ordered}), number(bottom))
    if len(ordered) == 2 and ordered[0][1] < 0 < ordered[1][1]:
        ordered.reverse()
    signed = [
        apply("neg", _term(powers, -factor)) if factor < 0 else _term(powers, factor)
        for powers, factor in ordered
    ]
    return Apply("add", tuple(signed)) if len(signed) > 1 else next(iter(signed), number(0))


def _term(powers: Powers, coefficient: Fraction) -> Node:
    top, bottom = coefficient.numerator, coefficient.denominator
    is_decimal = bottom % 5 == 0 and 10**60 % bottom == 0 and (bottom > 10 or not powers)
    if is_decimal and Fraction(repr(float(coefficient))) == coefficient:
        above, below = [number(float(coefficient))], []
    else:
        above, below = ([number(whole)] if whole != 1 else [] for whole in (top, bottom))
    for base, exponent in sorted(powers, key=_textbook_order):
        (above if exponent > 0 else below).append(_raised(base, abs(exponent)))
    return apply("div", _joined(above), _joined(below)) if below else _joined(above)


def _textbook_order(power: tuple[Node, Fraction]) -> tuple[int, str]:
    base = power[0]
    if isinstance(base, Apply):
        return {"pi": 1, "add": 3, "e": 4, "pow": 4}.get(base.operation, 5), repr(base)
    if isinstance(base, Numeral):
        return 0, base.text
    return 2, ("~" if base.name in ("x", "t") else "") + base.name  # the variable comes last


def _raised(base: Node, exponent: Fraction) -> Node:
    if exponent in (_HALF, Fraction(1, 3)):
        return apply("sqrt" if exponent == _HALF else "cbrt", base)
    return base if exponent == 1 else apply("pow", base, _node(_constant(exponent)))


def _joined(factors: list[Node]) -> Node:
    return Apply("mul", tuple(factors)) if len(factors) > 1 else next(iter(factors), number(1))
