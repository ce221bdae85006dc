"""Terms: expressions in x, with like terms collected and equal terms shared.

Unlike a formula's tree, a term cancels freely. It stands for the formula only on an interval
where every denominator is known to be non-zero, and every radicand positive.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from operator import attrgetter
from typing import Any

from flint import fmpq, fmpz

from algebench_widgets.cas.algebra.effort import Undecided, on_forget, tick
from algebench_widgets.cas.unknown import Unknown

Rational = fmpq | int
_Q0, _Q1 = fmpq(0), fmpq(1)
# The size of the largest power that is worked out exactly.
_MAX_BITS = 200_000
_serials = count()
BY_AGE = attrgetter("serial")
_shared: dict[tuple[Any, ...], "Term"] = {}


class Term:
    """One node. Equal terms are the same object, so compare them with `is`.

    op        meaning
    num       `number`
    param     the parameter named `data`, whose value is `number`
    unnamed   a constant known only by `data`, which has `enclose()` and the `parts()` behind it
    add       `number` + the sum of weight * arg
    mul       `number` * the product of arg ** weight
    others    x, pi, or a function of args[0]; `data` is polygamma's order or Lambert's branch
    """

    __slots__ = (
        "args", "data", "has_params", "has_unnamed", "has_x", "number", "op", "serial", "weights",
    )  # fmt: skip

    def __init__(
        self, op: str, args: tuple["Term", ...], weights: tuple[fmpq, ...], number: fmpq, data: Any
    ) -> None:
        self.op, self.args, self.weights, self.number, self.data = op, args, weights, number, data
        self.serial = next(_serials)
        self.has_x: bool = op == "x"
        self.has_params: bool = op == "param"
        self.has_unnamed: bool = op == "unnamed"
        for arg in args:
            self.has_x |= arg.has_x
            self.has_params |= arg.has_params
            self.has_unnamed |= arg.has_unnamed

    def pairs(self) -> Iterator[tuple["Term", fmpq]]:
        return zip(self.args, self.weights, strict=True)

    def __add__(self, other: "Term | Rational") -> "Term":
        return add(((self, _Q1), (_as_term(other), _Q1)))

    def __sub__(self, other: "Term | Rational") -> "Term":
        return add(((self, _Q1), (_as_term(other), -_Q1)))

    def __rsub__(self, other: Rational) -> "Term":
        return num(other) - self

    def __neg__(self) -> "Term":
        return add(((self, -_Q1),))

    def __mul__(self, other: "Term | Rational") -> "Term":
        if not isinstance(other, Term):
            return self if other == 1 else add(((self, fmpq(other)),))
        if "num" in (self.op, other.op):
            return self * other.number if other.op == "num" else other * self.number
        return mul(((self, _Q1), (other, _Q1)))

    def __truediv__(self, other: "Term | Rational") -> "Term":
        return mul(((self, _Q1), (_as_term(other), -_Q1)))

    def __rtruediv__(self, other: Rational) -> "Term":
        return num(other) / self

    def __pow__(self, exponent: Rational) -> "Term":
        return mul(((self, fmpq(exponent)),))

    __radd__, __rmul__ = __add__, __mul__

    def __repr__(self) -> str:
        if self.op == "add":
            return (
                "(" + " + ".join([*(f"{w}*{a}" for a, w in self.pairs()), str(self.number)]) + ")"
            )
        if self.op == "mul":
            return "*".join([str(self.number), *(f"[{a}]^{w}" for a, w in self.pairs())])
        if self.args:
            return f"{self.op}({self.args[0]})"
        return str(self.number if self.op == "num" else self.data or self.op)


def make(
    op: str,
    args: tuple[Term, ...] = (),
    weights: tuple[fmpq, ...] = (),
    number: fmpq = _Q0,
    data: Any = None,
) -> Term:
    """The shared term with exactly these parts, with no simplifying."""
    # An fmpq is ten times slower to hash than its numerator and denominator.
    key = (op, args, data, number.p, number.q, *[(w.p, w.q) for w in weights])
    term = _shared.get(key)
    if term is None:
        tick()
        term = _shared[key] = Term(op, args, weights, number, data)
    return term


def num(value: Rational) -> Term:
    return make("num", number=fmpq(value))


def _as_term(value: Term | Rational) -> Term:
    return value if isinstance(value, Term) else num(value)


X, PI = make("x"), make("pi")
ZERO, ONE = num(0), num(1)
E = make("exp", (ONE,))
HALF = fmpq(1, 2)
_permanent = dict(_shared)


def _keep_only_permanent() -> None:
    _shared.clear()
    _shared.update(_permanent)


on_forget(_keep_only_permanent)


def _in_order(weights: dict[Term, fmpq]) -> tuple[tuple[Term, ...], tuple[fmpq, ...]]:
    args = [arg for arg, weight in weights.items() if weight]
    args.sort(key=BY_AGE)
    return tuple(args), tuple([weights[arg] for arg in args])


def split_number(term: Term) -> tuple[fmpq, Term]:
    """A term as its rational coefficient and the rest."""
    if term.op == "num":
        return term.number, ONE
    if term.op != "mul" or term.number == 1:
        return _Q1, term
    if len(term.args) == 1 and term.weights[0] == 1:
        return term.number, term.args[0]
    return term.number, make("mul", term.args, term.weights, _Q1)


def summands(term: Term) -> list[tuple[Term, fmpq]]:
    """Any term as a weighted sum, in which ONE carries the rational part."""
    if term.op == "add":
        return [*term.pairs(), (ONE, term.number)] if term.number else list(term.pairs())
    weight, rest = split_number(term)
    return [(rest, weight)] if weight else []


def multiplicands(term: Term) -> list[tuple[Term, fmpq]]:
    """Any term as a product of powers."""
    if term.op != "mul":
        return [(term, _Q1)]
    return [(num(term.number), _Q1), *term.pairs()] if term.number != 1 else list(term.pairs())


def add(parts: Iterable[tuple[Term, fmpq]]) -> Term:
    """The sum of weight * term."""
    constant, collected = _Q0, dict[Term, fmpq]()
    for term, weight in parts:
        if term.op == "num":
            constant += weight * term.number
        elif term.op == "add":
            constant += weight * term.number
            for arg, inner in term.pairs():
                collected[arg] = collected.get(arg, _Q0) + weight * inner
        else:
            inner, arg = split_number(term)
            collected[arg] = collected.get(arg, _Q0) + weight * inner
    args, weights = _in_order(collected)
    if not args:
        return make("num", number=constant)
    if constant or len(args) > 1:
        return make("add", args, weights, constant)
    if args[0].op == "mul":
        return make("mul", args[0].args, args[0].weights, weights[0])
    return args[0] if weights[0] == 1 else make("mul", args, (_Q1,), weights[0])


def total(terms: Iterable[Term]) -> Term:
    return add((term, _Q1) for term in terms)


def mul(parts: Iterable[tuple[Term, fmpq]]) -> Term:
    """The product of term ** exponent. A fractional exponent needs a base that is not negative."""
    constant, collected, exponentials = _Q1, dict[Term, fmpq](), list[tuple[Term, fmpq]]()
    pending = list(parts)
    while pending:
        while pending:
            base, exponent = pending.pop()
            whole = exponent.q == 1
            if base.op == "num" and (whole or not base.number):
                constant *= _rational_power(base.number, exponent.p)
            elif base.op == "num" and base.number > 0:
                for prime, times in _prime_powers(base.number):
                    collected[prime] = collected.get(prime, _Q0) + times * exponent
            elif base.op == "mul" and (whole or _root_distributes(base)):
                pending += [(arg, inner * exponent) for arg, inner in multiplicands(base)]
            elif base.op == "exp":
                exponentials.append((base, exponent))
            else:
                collected[base] = collected.get(base, _Q0) + exponent
        for base, exponent in list(collected.items()):
            if base.op == "num":
                constant *= _rational_power(base.number, exponent.floor())
                collected[base] = exponent - exponent.floor()
            elif base.op == "mul" and exponent.q == 1:
                pending.append((base, collected.pop(base)))
        if len(exponentials) > 1 or (exponentials and exponentials[0][1] != 1):
            merged = exp(add((base.args[0], exponent) for base, exponent in exponentials))
            pending, exponentials = [*pending, (merged, _Q1)], []
    collected.update(exponentials)
    args, weights = _in_order(collected)
    if not args or not constant:
        return make("num", number=constant)
    if len(args) == 1 and weights[0] == 1:
        return add(((args[0], constant),))
    return make("mul", args, weights, constant)


def _root_distributes(product: Term) -> bool:
    """Whether a product that is not negative has no negative factor either."""
    unknown = [w for arg, w in product.pairs() if w.q == 1 and arg.op not in ("exp", "pi")]
    return product.number > 0 and (not unknown or (len(unknown) == 1 and unknown[0].p % 2 == 1))


def _rational_power(base: fmpq, exponent: fmpz) -> fmpq:
    if exponent == 1:
        return base
    if abs(base) == 1:
        return base if exponent % 2 else _Q1
    if base and abs(exponent) * base.height_bits() > _MAX_BITS:
        raise Undecided(Unknown("too_large_to_compute"))
    return base ** int(exponent)


def _prime_powers(value: fmpq) -> Iterator[tuple[Term, int]]:
    for whole, side in ((value.p, 1), (value.q, -1)):
        for factor, times in whole.factor_smooth(15):
            yield num(fmpq(factor)), side * int(times)


def exp(argument: Term) -> Term:
    if argument is ZERO:
        return ONE
    parts = summands(argument)
    powers = [(arg.args[0], w) for arg, w in parts if arg.op == "ln" and w.height_bits() < 12]
    if not powers:
        return make("exp", (argument,))
    rest = add((arg, w) for arg, w in parts if arg.op != "ln" or w.height_bits() >= 12)
    return mul([*powers, (exp(rest), _Q1)])
