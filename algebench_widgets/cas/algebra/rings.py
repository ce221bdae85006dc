"""Terms as fractions of polynomials in their kernels, so that FLINT can factor them.

A kernel is a part that polynomial arithmetic cannot open: x, a parameter, e^x, ln x, √x.
"""

from collections import defaultdict
from functools import reduce
from math import comb, lcm

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from algebench_widgets.cas.algebra.effort import Undecided, remembered, tick
from algebench_widgets.cas.algebra.terms import (
    BY_AGE,
    ONE,
    ZERO,
    Term,
    X,
    add,
    make,
    mul,
    num,
    summands,
)
from algebench_widgets.cas.unknown import Unknown

Ratio = tuple[fmpq_mpoly, fmpq_mpoly]
# One call into FLINT cannot be interrupted, so what it is given stays small.
_MAX_MONOMIALS = 1500
_MAX_DEGREE = 2000
# Beyond this, powers of one base are left unrelated rather than made into a high degree.
_MAX_RELATED_DEGREE = 24


class TooLarge(Undecided):
    def __init__(self) -> None:
        super().__init__(Unknown("too_large_expanded"))


class Ring:
    """The polynomials in the kernels of one term."""

    def __init__(self, term: Term) -> None:
        # e^(2x) and e^(3x) are powers of one kernel, and so are x^(1/2) and x^(1/3).
        self._rates: dict[Term, list[fmpq]] = defaultdict(list)
        self._roots: dict[Term, list[fmpq]] = defaultdict(list)
        self._index: dict[Term, int] = {}
        self._visit(term, set())
        for part, rates in self._rates.items():
            for rate in rates:
                self._register(make("exp", (part * _unit(rate, rates),)))
        for base, exponents in self._roots.items():
            for exponent in exponents:
                self._register(self._radical(base, exponent))
        self.kernels = list(self._index)
        self._context = fmpq_mpoly_ctx.get(("k", max(1, len(self.kernels))), "lex")
        self._generators = self._context.gens()
        self._one = self._context.constant(1)
        self._ratios: dict[Term, Ratio] = {}

    def _register(self, kernel: Term) -> None:
        self._index.setdefault(kernel, len(self._index))

    def _visit(self, term: Term, seen: set[Term]) -> None:
        if term in seen or term.op == "num":
            return
        seen.add(term)
        if term.op == "exp":
            for part, rate in summands(term.args[0]):
                self._rates[part].append(rate)
        elif term.op in ("add", "mul"):
            for arg, weight in term.pairs():
                self._visit(arg, seen)
                if term.op == "mul" and weight.q != 1:
                    self._roots[arg].append(weight)
        else:
            self._register(term)

    def _radical(self, base: Term, exponent: fmpq) -> Term:
        degree = lcm(*(int(other.q) for other in self._roots[base]))
        if degree <= _MAX_RELATED_DEGREE:
            return make("mul", (base,), (fmpq(1, degree),), fmpq(1))
        return make("mul", (base,), (exponent - exponent.floor(),), fmpq(1))

    def generator(self, kernel: Term) -> fmpq_mpoly:
        return self._generators[self._index[kernel]]

    def ratio(self, term: Term) -> Ratio:
        if term not in self._ratios:
            tick()
            self._ratios[term] = self._convert(term)
        return self._ratios[term]

    def _convert(self, term: Term) -> Ratio:
        one = self._one
        if term.op in ("num", "add"):
            top, bottom = one * term.number, one
            for arg, weight in term.pairs():
                upper, lower = self.ratio(arg)
                shared = bottom.gcd(lower)
                top = top * (lower / shared) + upper * (bottom / shared) * weight
                bottom = _checked(bottom * (lower / shared))
            return _checked(top), bottom
        powers: list[tuple[Ratio, fmpq]] = []
        if term.op == "exp":
            for part, rate in summands(term.args[0]):
                unit = _unit(rate, self._rates[part])
                powers.append(((self.generator(make("exp", (part * unit,))), one), rate / unit))
        elif term.op == "mul":
            powers.append(((one * term.number, one), fmpq(1)))
            for arg, weight in term.pairs():
                powers.append((self.ratio(arg), fmpq(weight.floor())))
                if weight.q != 1:
                    radical = self._radical(arg, weight)
                    times = (weight - weight.floor()) / radical.weights[0]
                    powers.append(((self.generator(radical), one), times))
        else:
            return self.generator(term), one
        top = bottom = one
        for ratio, exponent in powers:
            upper, lower = ratio if exponent > 0 else ratio[::-1]
            top = _checked(top * _power(upper, abs(int(exponent.p))))
            bottom = _checked(bottom * _power(lower, abs(int(exponent.p))))
        return top, bottom

    def lowest_terms(self, term: Term) -> Ratio:
        """The term with (√u)² = u and sin² + cos² = 1 applied, and common factors cancelled."""
        top, bottom = self.ratio(term)
        for kernel in sorted(self.kernels, key=BY_AGE, reverse=True):
            if kernel.op == "mul" and kernel.weights[0].p == 1:
                top, top_scale = self._lower_radical(top, kernel)
                bottom, bottom_scale = self._lower_radical(bottom, kernel)
                top, bottom = top * bottom_scale, bottom * top_scale
            elif kernel.op == "sin" and (cosine := make("cos", kernel.args)) in self._index:
                top, bottom = (self._shorten_waves(p, kernel, cosine) for p in (top, bottom))
        if bottom.is_zero():
            raise ZeroDivisionError
        shared = top.gcd(bottom)
        return top / shared, bottom / shared

    def _lower_radical(self, poly: fmpq_mpoly, radical: Term) -> Ratio:
        return self._lower(poly, radical, int(radical.weights[0].q), self.ratio(radical.args[0]))

    def _shorten_waves(self, poly: fmpq_mpoly, sine: Term, cosine: Term) -> fmpq_mpoly:
        forms = [
            self._lower(poly, this, 2, (1 - self.generator(that) ** 2, self._one))[0]
            for this, that in ((sine, cosine), (cosine, sine))
        ]
        return min(poly, *forms, key=len)

    def _lower(self, poly: fmpq_mpoly, kernel: Term, degree: int, value: Ratio) -> Ratio:
        """Put `value` for kernel ** degree."""
        most = int(poly.degrees()[self._index[kernel]]) // degree
        if most <= 0:
            return poly, self._one
        result = self._one * 0
        for power, coefficient in self.coefficients(poly, kernel).items():
            times, rest = divmod(power, degree)
            scale = _power(value[0], times) * _power(value[1], most - times)
            result += coefficient * self.generator(kernel) ** rest * scale
        return _checked(result), _power(value[1], most)

    def eliminate(self, poly: fmpq_mpoly, radical: Term) -> fmpq_mpoly:
        """A polynomial without the radical that is zero wherever `poly` is."""
        top, bottom = self.ratio(radical.args[0])
        relation = self.generator(radical) ** int(radical.weights[0].q) * bottom - top
        if len(poly) * radical.weights[0].q > _MAX_MONOMIALS // 10:
            raise TooLarge
        return _checked(poly.resultant(relation, self._index[radical]))

    def coefficients(self, poly: fmpq_mpoly, kernel: Term) -> dict[int, fmpq_mpoly]:
        """The non-zero coefficient of each power of one kernel."""
        index = self._index[kernel]
        groups: dict[int, dict[tuple[int, ...], fmpq]] = defaultdict(dict)
        for powers, number in poly.terms():
            groups[int(powers[index])][(*powers[:index], 0, *powers[index + 1 :])] = number
        return {power: self._context.from_dict(group) for power, group in groups.items()}

    def present(self, poly: fmpq_mpoly) -> list[Term]:
        """The kernels with x in them that a polynomial uses."""
        degrees = zip(self.kernels, poly.degrees(), strict=False)
        return [kernel for kernel, degree in degrees if degree > 0 and kernel.has_x]

    def term(self, poly: fmpq_mpoly) -> Term:
        return add(
            (mul((k, fmpq(n)) for k, n in zip(self.kernels, powers, strict=False) if n), number)
            for powers, number in poly.terms()
        )


def _unit(rate: fmpq, rates: list[fmpq]) -> fmpq:
    unit = abs(reduce(fmpq.gcd, rates))
    return unit if max(map(abs, rates)) <= _MAX_RELATED_DEGREE * unit else abs(rate)


def _checked(poly: fmpq_mpoly) -> fmpq_mpoly:
    tick(len(poly) // 16)
    if len(poly) > _MAX_MONOMIALS:
        raise TooLarge
    return poly


def _power(poly: fmpq_mpoly, exponent: int) -> fmpq_mpoly:
    if exponent > 1:
        degree = int(poly.total_degree()) * exponent
        if degree > _MAX_DEGREE or (len(poly) > 1 and degree > _MAX_DEGREE // 8):
            raise TooLarge
        used = sum(1 for each in poly.degrees() if each > 0)
        most = min(comb(len(poly) + exponent, exponent), comb(max(degree, 0) + used, used))
        if most > 50 * _MAX_MONOMIALS:
            raise TooLarge
    return poly**exponent


@remembered
def polynomial(term: Term) -> tuple[Ring, fmpq_mpoly]:
    """The numerator of a term, which has the same roots."""
    ring = Ring(term)
    return ring, ring.lowest_terms(term)[0]


def coefficients_in(term: Term, kernel: Term) -> dict[int, Term]:
    ring, poly = polynomial(term)
    return {power: ring.term(part) for power, part in ring.coefficients(poly, kernel).items()}


def kernels_of(term: Term) -> list[Term]:
    ring, poly = polynomial(term)
    return ring.present(poly)


@remembered
def factors(term: Term) -> tuple[tuple[Term, fmpq], ...]:
    """A term as a product of powers of irreducible polynomials in its kernels."""
    if term.op == "mul":
        result = [(num(term.number), fmpq(1))]
        for arg, weight in term.pairs():
            inner = factors(arg) if weight.q == 1 else ((arg, fmpq(1)),)
            result += [(base, exponent * weight) for base, exponent in inner]
        return tuple(result)
    if term.op != "add" or (term.args == (X,) and term.weights[0] == 1 and term.number.q == 1):
        return ((term, fmpq(1)),)
    try:
        ring = Ring(term)
        top, bottom = ring.lowest_terms(term)
    except TooLarge:
        return ((term, fmpq(1)),)
    if top.is_zero():
        return ((ZERO, fmpq(1)),)
    result = []
    for poly, side in ((top, 1), (bottom, -1)):
        number, irreducibles = poly.factor()
        result.append((num(number), fmpq(side)))
        result += [(ring.term(each), fmpq(side * times)) for each, times in irreducibles]
    return tuple(pair for pair in result if pair[0] is not ONE)


def vanishing_factors(term: Term) -> list[Term]:
    """The factors that can be zero where the term is smooth."""
    return [
        base
        for base, exponent in factors(term)
        if base.has_x and exponent > 0 and exponent.q == 1 and not _never_zero(base)
    ]


def _never_zero(term: Term) -> bool:
    if term.op == "mul":
        return all(w.q != 1 or w < 0 or _never_zero(arg) for arg, w in term.pairs())
    return term.op in ("exp", "gamma")


def factored(term: Term) -> Term:
    return mul(factors(term))
