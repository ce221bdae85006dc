"""A term in x as a formula tree, laid out as a textbook would write it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from flint import fmpq

from algebench_widgets.cas.algebra.terms import ONE, Term, X, multiplicands, summands
from algebench_widgets.cas.forms.printing import to_tree
from algebench_widgets.cas.steps.expressions import power_of_x
from algebench_widgets.formula import Node, Operation, Symbol, apply, number
from algebench_widgets.formula.algebra.structure import product
from algebench_widgets.formula.build import signed, summed

_PLACE_IN_PRODUCT = {"num": 0, "pi": 1, "param": 2, "x": 4, "add": 6, "exp": 7, "pow": 7}
_PLACE_OF_CONSTANT_BRACKET, _PLACE_OF_FUNCTION = 3, 8
_FUNCTION_ORDER = ("abs", "sec", "csc", "sin", "cos", "tan", "cot")
_LONGEST_DECIMAL = 8


@dataclass(frozen=True)
class Layout:
    variable: str
    # Sums as the problem spelt them, so that its 1 + x² does not turn into x² + 1.
    spellings: Mapping[Term, Node]
    # The problem had decimals, so 4.9 is not written 49/10.
    decimals: bool = False

    def tree(self, term: Term, *, is_argument: bool = False) -> Node:
        if term in self.spellings:
            return self.spellings[term]
        match term.op:
            case "x":
                return Symbol(self.variable)
            case "add":
                return self._sum(term, is_argument)
            case "num" | "mul":
                return self._product(term, is_argument)
            case "exp" if term.has_x:
                return apply("pow", apply("e"), self.tree(term.args[0], is_argument=True))
            case "param" | "pi" | "exp" | "lambertw" | "polygamma" if not term.has_x:
                return to_tree(term)
        inner = (self.tree(arg, is_argument=True) for arg in term.args)
        return apply(cast(Operation, term.op), *inner)

    def _sum(self, term: Term, is_argument: bool) -> Node:
        parts = summands(term)
        bottom = parts[0][1].q
        is_shared = bottom > 1 and all(
            w.q == bottom and len(multiplicands(p)) == 1 for p, w in parts
        )
        if is_shared and (is_argument or not term.has_x) and not self.decimals:
            return apply("div", self.tree(term * fmpq(bottom)), number(int(bottom)))
        parts.sort(key=lambda part: _place_in_sum(part[0]))
        positive = next((part for part in parts if part[1] > 0), None)
        if positive and (len(parts) == 2 or not term.has_x or is_argument):  # 1 - x, not -x + 1
            parts.sort(key=lambda part: part is not positive)
        trees = [signed(w < 0, self.tree(p * abs(w), is_argument=is_argument)) for p, w in parts]
        return summed(trees)

    def _product(self, term: Term, is_argument: bool) -> Node:
        size, powers = abs(term.number), dict(term.pairs())
        is_negative = term.number < 0
        for base, w in list(powers.items()):
            if is_negative and w == 1 and _reads_better_negated(base):
                is_negative, powers[-base] = False, powers.pop(base)
        roots = [base for base, w in powers.items() if base.op == "num" and w.q == 2]
        radicand = fmpq(1)
        for base in roots:
            del powers[base]
            radicand *= base.number
        parts = [
            (1 if w > 0 else -1, self._power(base, abs(w)))
            for base, w in sorted(powers.items(), key=lambda pair: _place_in_product(*pair))
        ]
        if roots:
            goes_below = term.has_x and size.q % radicand.p == 0
            size *= radicand if goes_below else 1
            parts.insert(0, (-1 if goes_below else 1, apply("sqrt", number(int(radicand.p)))))
        return signed(is_negative, self._scaled(size, parts, _has_lead(powers) and not is_argument))

    def _scaled(self, size: fmpq, parts: list[tuple[int, Node]], in_front: bool) -> Node:
        value = Fraction(int(size.p), int(size.q))
        if self.decimals and size.q > 1 and 10**_LONGEST_DECIMAL % value.denominator == 0:
            return product([(1, number(float(value))), *parts])
        top, bottom = (1, number(value.numerator)), (-1, number(value.denominator))
        if in_front and size.q > 1 and all(side > 0 for side, _ in parts):
            return product([(1, product([top, bottom])), *parts])
        return product([top, bottom, *parts])

    def _power(self, base: Term, exponent: fmpq) -> Node:
        tree = self.tree(base, is_argument=True)
        if exponent.p == 1 and exponent.q <= 3:
            return tree if exponent == 1 else apply("sqrt" if exponent.q == 2 else "cbrt", tree)
        return apply("pow", tree, self._scaled(exponent, [], False))


def _reads_better_negated(base: Term) -> bool:
    """Whether a minus sign in front should go into this bracket: 1 - x, not -(x - 1)."""
    weights = [weight for _, weight in summands(base)]
    return base.op == "add" and len(weights) == 2 and min(weights) < 0


def _has_lead(powers: Mapping[Term, fmpq]) -> bool:
    """Whether a fraction stands in front, as in ½ ln x, and not underneath, as in x²/2."""
    return any(base.has_x and (base is not X or w.q > 1) for base, w in powers.items())


def _place_in_sum(part: Term) -> tuple[float, bool, bool, float, int]:
    others = [(base, w) for base, w in multiplicands(part) if base.has_x and base is not X]
    lead = others[0] if others else (part, fmpq(1))
    degree = float(power_of_x(part))
    return -degree, part is ONE, not others, -float(lead[1]), lead[0].serial


def _place_in_product(base: Term, exponent: fmpq) -> tuple[int, int, str, int]:
    place = _PLACE_IN_PRODUCT.get(base.op, _PLACE_OF_FUNCTION)
    if not base.has_x and base.op in ("add", "exp"):
        place = _PLACE_OF_CONSTANT_BRACKET
    if base.op == "pow" and base.args[0].has_x:
        place = _PLACE_IN_PRODUCT["x"]
    place += base.has_x and exponent.q == 2  # a root's bar reads best last
    rank = _FUNCTION_ORDER.index(base.op) if base.op in _FUNCTION_ORDER else len(_FUNCTION_ORDER)
    return place, rank, base.data if base.op == "param" else "", base.serial
