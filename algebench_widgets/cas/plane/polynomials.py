"""Polynomials in x and y, and the real solutions of a pair of them, by resultants.

Every solution's x is a root of the resultant in y, and the other way round, so trying each pair
of roots misses none. A constant such as √3 or π is one more generator of the ring.
"""

from math import prod
from typing import Any

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from algebench_widgets.cas.algebra.balls import values_of
from algebench_widgets.cas.algebra.effort import Undecided, tick
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ONE, Term, X, make, num, total
from algebench_widgets.cas.forms.naming import closed_form
from algebench_widgets.cas.plane.numbers import Place, along, value_of
from algebench_widgets.cas.roots.solve import roots
from algebench_widgets.formula import Apply, Node, Symbol, exact_value, symbols_of

# Beyond these, resultants take seconds that cannot be interrupted.
MAX_DEGREE = 12
_MOST_CONSTANTS = 3

Poly = fmpq_mpoly


class NotPolynomial(Exception):
    pass


class PlaneRing:
    def __init__(self, axes: tuple[str, str]) -> None:
        self._axes = axes
        self._context = fmpq_mpoly_ctx.get(("v", 2 + _MOST_CONSTANTS))
        self.x, self.y, *self._spare = self._context.gens()
        self._constants: list[Term] = []
        # Everything that the formula divides by.
        self.divisors: list[Poly] = []

    def fraction(self, tree: Node) -> tuple[Poly, Poly]:
        """The numerator and the denominator. Raises NotPolynomial."""
        top, bottom = self._read(tree)
        if max(self.degree(top), self.degree(bottom)) > MAX_DEGREE:
            raise NotPolynomial
        return top, bottom

    def _read(self, tree: Node) -> tuple[Poly, Poly]:
        one = self._context.constant(1)
        if isinstance(tree, Symbol):
            return (self.x, self.y)[self._axes.index(tree.name)], one
        if not symbols_of(tree):
            return self._constant(tree), one
        assert isinstance(tree, Apply)
        if tree.operation == "pow":
            power = exact_value(tree.arguments[1])
            if power is None or power.denominator != 1 or abs(power) > MAX_DEGREE:
                raise NotPolynomial
            top, bottom = self.fraction(tree.arguments[0])
            if power < 0:
                self.divisors.append(top)
                top, bottom = bottom, top
            return top ** int(abs(power)), bottom ** int(abs(power))
        if tree.operation not in ("add", "sub", "neg", "mul", "div"):
            raise NotPolynomial
        (top, bottom), *others = map(self.fraction, tree.arguments)
        for above, below in others:
            if tree.operation == "div":
                self.divisors.append(above)
                top, bottom = top * below, bottom * above
            elif tree.operation == "mul":
                top, bottom = top * above, bottom * below
            else:
                side = 1 if tree.operation == "add" else -1
                top, bottom = top * below + above * bottom * side, bottom * below
            if bottom.is_zero() or max(self.degree(top), self.degree(bottom)) > 2 * MAX_DEGREE:
                raise NotPolynomial
            common = top.gcd(bottom)
            top, bottom = top / common, bottom / common
        return -top if tree.operation == "neg" else top, bottom

    def _constant(self, tree: Node) -> Poly:
        value = value_of(tree)
        if value is not None and value.op == "num":
            return self._context.constant(value.number)
        if value is not None and value not in self._constants:
            self._constants.append(value)
        if value is None or len(self._constants) > _MOST_CONSTANTS:
            raise NotPolynomial
        return self._spare[self._constants.index(value)]

    @staticmethod
    def degree(poly: Poly) -> int:
        return max((int(powers[0] + powers[1]) for powers in poly.monoms()), default=0)

    def value(self, poly: Poly, place: Place) -> Term:
        bases = (*place, *self._constants)
        return total(
            prod((b ** int(n) for b, n in zip(bases, powers, strict=False) if n), start=num(factor))
            for powers, factor in poly.terms()
        )

    def vanishes(self, poly: Poly, place: Place) -> bool:
        return sign(self.value(poly, place)) == 0

    def solutions(self, first: Poly, second: Poly) -> list[Place]:
        """Of two polynomials with no common factor. Raises Undecided if they may have one."""
        xs = self.roots(first.resultant(second, 1), 0)
        ys = self.roots(first.resultant(second, 0), 1) if xs else []
        places = ((x, y) for x in xs for y in ys)
        return [at for at in places if self.vanishes(first, at) and self.vanishes(second, at)]

    def roots(self, poly: Poly, axis: int) -> list[Term]:
        """The real roots of a polynomial in one of x and y, in closed form where there is one."""
        if poly.is_zero():
            raise Undecided
        found: list[Term] = []
        for factor, _ in poly.factor()[1]:
            tick()
            term = self.value(factor, (X, X))
            if any(factor.degrees()[2:]):
                own = self._with_constants(term)
            else:
                own = _real_roots(factor, axis, term)
            named = (closed_form(term, root) or root for root in own)
            found += [root for root in named if all(sign(root - other) for other in found)]
        return found

    @staticmethod
    def _with_constants(term: Term) -> tuple[Term, ...]:
        found = roots(term, None, None, along(Symbol("x"), "x").function.reach)
        if found.gaps or not (found.points or sign(term, ONE * fmpq(1237, 1009))):
            raise Undecided
        return found.points


def _real_roots(factor: Poly, axis: int, term: Term) -> tuple[Term, ...]:
    by_power = {int(powers[axis]): weight for powers, weight in factor.terms()}
    poly = fmpq_poly([by_power.get(power, 0) for power in range(max(by_power) + 1)])
    if poly.degree() == 1:
        return (num(-poly[0] / poly[1]),)
    isolated = _Isolated(poly, term)
    return tuple(make("unnamed", data=_Root(isolated, n)) for n in range(len(isolated.balls())))


class _Isolated:
    """The real roots of an irreducible polynomial, from left to right, at any precision."""

    def __init__(self, poly: fmpq_poly, term: Term) -> None:
        self._poly, self.term = poly, term
        self._balls: dict[int, list[arb]] = {}

    def balls(self) -> list[arb]:
        if ctx.prec not in self._balls:
            found: Any = self._poly.numer().complex_roots()  # the stubs leave out multiplicities
            self._balls[ctx.prec] = [root.real for root, _ in found if root.imag.is_zero()]
        return self._balls[ctx.prec]


class _Root:
    def __init__(self, isolated: _Isolated, index: int) -> None:
        self._isolated, self._index = isolated, index

    def enclose(self) -> arb:
        return self._isolated.balls()[self._index]

    def parts(self) -> dict[Term, arb]:
        return values_of(self._isolated.term, self.enclose())
