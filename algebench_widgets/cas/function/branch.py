"""Read a formula's tree as the one smooth term that it equals at some place.

Each |u|, 1/u, √u and condition needs the sign of u there: where x - 1 is negative, |x - 1| is
1 - x. A place is a point, an interval, or the approach to a limit.
"""

import math
from collections.abc import Callable, Mapping
from functools import cached_property, reduce
from typing import Protocol

from flint import fmpq

from algebench_widgets.cas.algebra import functions as fn
from algebench_widgets.cas.algebra.calculus import at, derivative, numeric
from algebench_widgets.cas.algebra.cycles import as_fraction
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.rings import factored
from algebench_widgets.cas.algebra.signs import Sign, sign
from algebench_widgets.cas.algebra.terms import (
    HALF,
    ONE,
    PI,
    ZERO,
    E,
    Term,
    X,
    exp,
    make,
    num,
    total,
)
from algebench_widgets.cas.limits.expansion import reflected_gamma
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND, Unknown
from algebench_widgets.formula import Apply, Node, Numeral, Symbol, symbols_of
from algebench_widgets.formula.special import LARGEST_ROOT

_HOLDS_FOR = {"lt": (-1,), "le": (-1, 0), "gt": (1,), "ge": (0, 1), "eq": (0,), "ne": (-1, 1)}


class Undefined(Exception):
    """The formula has no real value here."""


class Place(Protocol):
    """Where x is. A sign or a floor is None if it keeps changing on the approach to a limit."""

    def sign(self, term: Term) -> Sign | None: ...
    def floor(self, term: Term) -> int | None: ...
    def never_negative(self, term: Term) -> bool: ...


class Branch:
    def __init__(self, symbols: Mapping[str, Term], place: Place) -> None:
        self._symbols, self._place = symbols, place
        # The terms whose signs chose this branch. A constant divisor chooses nothing unless zero.
        self.guards: set[Term] = set()

    def read(self, node: Node) -> Term:
        if isinstance(node, Numeral):
            return num(fmpq(*node.value.as_integer_ratio()))
        if isinstance(node, Symbol):
            return self._symbols[node.name]
        if node.operation == "piecewise":
            for value, condition in zip(node.arguments[::2], node.arguments[1::2], strict=True):
                if self._holds(condition):
                    return self.read(value)
            raise Undefined
        args = [self.read(argument) for argument in node.arguments]
        if node.operation == "pow" and self._varies(node.arguments[1]):
            return exp(args[1] * self._ln(args[0]))
        return (_EVERYWHERE_SMOOTH.get(node.operation) or self._guarded[node.operation])(*args)

    def _varies(self, node: Node) -> bool:
        return any(self._symbols[name] is X for name in symbols_of(node))

    @cached_property
    def _guarded(self) -> dict[str, Callable[..., Term]]:
        return {
            "div": self._divide,
            "pow": self._power,
            "ln": self._ln,
            "abs": self._abs,
            "floor": self._floor,
            "gamma": self._gamma,
            "polygamma": self._polygamma,
            "sqrt": lambda u: self._power(u, num(HALF)),
            "cbrt": lambda u: self._power(u, num(fmpq(1, 3))),
            "log": lambda u, base: self._divide(self._ln(u), self._ln(base)),
            "sign": lambda u: self._abs(u) / u if (s := self._sign(u)) is None else num(s),
            "ceil": lambda u: -self._floor(-u),
            "mod": lambda u, m: u - m * self._floor(self._divide(u, m)),
            "max": lambda *us: reduce(lambda a, b: (a + b + self._abs(a - b)) / 2, us),
            "min": lambda *us: reduce(lambda a, b: (a + b - self._abs(a - b)) / 2, us),
            "tan": lambda u: self._divide(fn.sin(u), fn.cos(u)),
            "cot": lambda u: self._divide(fn.cos(u), fn.sin(u)),
            "sec": lambda u: self._divide(ONE, fn.cos(u)),
            "csc": lambda u: self._divide(ONE, fn.sin(u)),
            "asin": lambda u: fn.asin(self._within_one(u)),
            "acos": lambda u: fn.acos(self._within_one(u)),
            "asec": lambda u: fn.acos(self._within_one(self._divide(ONE, u))),
            "acsc": lambda u: fn.asin(self._within_one(self._divide(ONE, u))),
            "coth": lambda u: 1 + self._divide(num(2), exp(2 * u) - 1),
            "csch": lambda u: self._divide(2 * exp(u), exp(2 * u) - 1),
            "acosh": lambda u: fn.ln(u + (self._not_negative(u - 1) * (u + 1)) ** HALF),
            "atanh": lambda u: (self._ln(1 + u) - self._ln(1 - u)) / 2,
            "lambertw": lambda u: self._lambert(u, 0),
            "lambertw_lower": lambda u: self._lambert(u, -1),
        }

    def _sign(self, term: Term) -> Sign | None:
        self.guards.add(term)
        return self._place.sign(term) if term.has_x else sign(term)

    def _holds(self, condition: Node) -> bool:
        assert isinstance(condition, Apply)
        operation, parts = condition.operation, condition.arguments
        if operation in ("true", "and", "or", "not"):
            combine = any if operation in ("or", "not") else all
            return combine(self._holds(part) for part in parts) != (operation == "not")
        try:
            side = self._sign(self.read(parts[0]) - self.read(parts[1]))
        except Undefined:
            return False
        if side is None:
            raise Undecided(NO_LIMIT_FOUND)
        return side in _HOLDS_FOR[operation]

    def _divide(self, top: Term, bottom: Term) -> Term:
        if (bottom.has_x or sign(bottom) == 0) and self._sign(bottom) == 0:
            raise Undefined
        return top / bottom

    def _not_negative(self, u: Term) -> Term:
        side = self._sign(u)
        if side == -1:
            raise Undefined
        if side is None and not self._place.never_negative(u):
            raise Undecided(NO_LIMIT_FOUND)
        return ZERO if side == 0 else u

    def _ln(self, u: Term) -> Term:
        if self._not_negative(u) is ZERO:
            raise Undefined
        return fn.ln(u)

    def _abs(self, u: Term) -> Term:
        side = self._sign(u)
        return make("abs", (u,)) if side is None else u * side

    def _floor(self, u: Term) -> Term:
        self.guards.add(u)
        whole = self._place.floor(u)
        return make("floor", (u,)) if whole is None else num(whole)

    def _within_one(self, u: Term) -> Term:
        for end in (ONE, -ONE):
            if self._not_negative(1 - end * u) is ZERO:
                return end
        return u

    def _power(self, base: Term, exponent: Term) -> Term:
        value = numeric(exponent)
        if exponent.op == "num" and exponent.number.q == 1:
            whole = exponent.number
            return base**whole if whole >= 0 else self._divide(ONE, base) ** -whole
        if exponent.has_params and base is not E:
            self.guards.add(exponent)
        fraction = as_fraction(value, LARGEST_ROOT)
        side = self._sign(base)
        if side == 0:
            if sign(value) < 0:
                raise Undefined
            return ZERO if sign(value) else ONE
        if fraction is None or fraction.q % 2 == 0:
            size, turn = self._not_negative(base), ONE
        else:
            size = self._abs(base)
            turn = (
                size / base
                if fraction.p % 2 and side is None
                else num((side or 1) ** int(fraction.p % 2))
            )
        return turn * (
            size**exponent.number if exponent.op == "num" else exp(exponent * fn.ln(size))
        )

    def _lambert(self, u: Term, branch: int) -> Term:
        if branch and self._not_negative(-u) is ZERO:
            raise Undefined
        return -ONE if self._not_negative(u + 1 / E) is ZERO else fn.lambertw(u, branch)

    def _gamma_form(self, u: Term) -> Term:
        """Γ(x) written so that its poles are plain zeros of a denominator, for x = u."""
        side = self._sign(u)
        if side is None:
            raise Undecided(NO_LIMIT_FOUND)
        if side > 0:
            return fn.gamma(X + 1) / X if u.has_x else fn.gamma(X)
        self._divide(ONE, fn.sin(PI * u))
        return reflected_gamma(X)

    def _gamma(self, u: Term) -> Term:
        return at(self._gamma_form(u), u)

    def _polygamma(self, order: Term, u: Term) -> Term:
        times = as_fraction(numeric(order), 1) if not order.has_x else None
        if times is None or not 0 <= times <= 8:
            raise Undecided(Unknown("polygamma_order"))
        form = self._gamma_form(u)
        result = factored(derivative(form) / form)
        for _ in range(int(times.p)):
            result = derivative(result)
        return at(result, u)


_EVERYWHERE_SMOOTH: dict[str, Callable[..., Term]] = {
    "pi": lambda: PI,
    "e": lambda: E,
    "add": lambda *terms: total(terms),
    "mul": lambda *terms: math.prod(terms, start=ONE),
    "sub": lambda a, b: a - b,
    "neg": lambda u: -u,
    "exp": exp,
    "sin": fn.sin,
    "cos": fn.cos,
    "atan": fn.atan,
    "erf": fn.erf,
    "acot": lambda u: PI / 2 - fn.atan(u),
    "erfc": lambda u: 1 - fn.erf(u),
    "sinh": lambda u: (exp(u) - exp(-u)) / 2,
    "cosh": lambda u: (exp(u) + exp(-u)) / 2,
    "tanh": lambda u: 1 - 2 / (exp(2 * u) + 1),
    "sech": lambda u: 2 / (exp(u) + exp(-u)),
    "asinh": lambda u: fn.ln(u + (u**2 + 1) ** HALF),
}
SMOOTH_OPERATIONS = frozenset(_EVERYWHERE_SMOOTH)
