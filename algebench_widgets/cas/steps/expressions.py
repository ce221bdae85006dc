"""Algebra on terms that keep a formula's own functions, as tan x and |x|, unopened.

The analysis reads tan x as sin x / cos x, and |x| as one of its branches. A worked step must
look like the line above it, so here each is a kernel of its own.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from math import prod

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import rewrite, subterms
from algebench_widgets.cas.algebra.effort import remembered, tick
from algebench_widgets.cas.algebra.functions import cos, rebuild, sin
from algebench_widgets.cas.algebra.rings import TooLarge
from algebench_widgets.cas.algebra.terms import (
    ONE,
    ZERO,
    E,
    Term,
    X,
    exp,
    make,
    mul,
    multiplicands,
    num,
    summands,
    total,
)

# Each circular function as sin^m cos^n.
WAVE_POWERS = {
    "sin": (1, 0), "cos": (0, 1), "tan": (1, -1), "cot": (-1, 1), "sec": (0, -1), "csc": (-1, 0),
}  # fmt: skip
_MOST_SUMMANDS = 60


def call(name: str, argument: Term) -> Term:
    """A function of a term. A logarithm stays as written: ln 4 is not 2 ln 2."""
    if name == "ln" and (argument is ONE or argument.op == "exp"):
        return argument.args[0] if argument.args else ZERO
    raw = make(name, (argument,))
    return raw if name == "ln" else rebuild(raw, [argument])


def held() -> Term:
    """A letter that holds the place of a new variable while x is still being removed."""
    return make("param", number=fmpq(1009, 1303), data="#u")


def ln_abs(argument: Term) -> Term:
    return call("ln", call("abs", argument))


def raised(base: Term, exponent: Term) -> Term:
    if base is E:
        return exp(exponent)
    if exponent.op == "num" and exponent.number.q % 2 and base.op == "mul" and base.number > 0:
        return mul((each, w * exponent.number) for each, w in multiplicands(base))  # odd roots
    if exponent.op == "num":
        return base**exponent.number
    if base.has_x or exponent.has_x:
        return make("pow", (base, exponent))
    return exp(exponent * call("ln", base))


def swapped(term: Term, old: Term, new: Term) -> Term:
    return rewrite(term, lambda part: new if part is old else None)


def everywhere(term: Term, change: Callable[[Term], Term]) -> Term:
    """Apply a change to each part that holds x, from the inside out."""
    if not term.has_x:
        return term
    inner = [everywhere(arg, change) for arg in term.args]
    return change(term if tuple(inner) == term.args else rebuild(term, inner))


def constant_and_rest(term: Term) -> tuple[Term, Term]:
    rest = mul(pair for pair in multiplicands(term) if pair[0].has_x)
    return mul(pair for pair in multiplicands(term) if not pair[0].has_x), rest


def addends(term: Term) -> list[Term]:
    return [part * weight for part, weight in summands(term)]


def top_and_bottom(term: Term) -> tuple[Term, Term]:
    pairs = multiplicands(term)
    return (
        mul((base, w) for base, w in pairs if w > 0 or not base.has_x),
        mul((base, -w) for base, w in pairs if w < 0 and base.has_x),
    )


def merged(term: Term) -> Term:
    """With x·xⁿ as one power, |u|² as u², and u²/|u| as |u|."""
    powers = dict(term.pairs()) if term.op == "mul" else {}
    for base, w in list(powers.items()):
        if base.op == "abs" and w.q == 1 and w.p % 2 == 0:
            return merged(term / base**w * base.args[0] ** w)
        if base.op == "abs" and w < 0 and powers.get(base.args[0], fmpq(0)) >= 2:
            return merged(term / base.args[0] ** 2 * base**2)
        if base.op == "pow":
            inner, exponent = base.args
            like = [(b, n) for b, n in powers.items() if b.op == "pow" and b.args[0] is inner]
            own = powers.get(inner, fmpq(0)) if inner.has_x else fmpq(0)
            if len(like) > 1 or own or w != 1:
                exponent = total(b.args[1] * n for b, n in like) + own
                return merged(term / mul([*like, (inner, own)]) * raised(inner, exponent))
    return term


@remembered
def expanded(term: Term, powers: bool = True) -> Term:
    """With brackets multiplied out; without `powers`, (x + 1)³ stays. Raises TooLarge."""
    if term.op == "add":
        return total(expanded(each, powers) for each in addends(term))
    if term.op != "mul":
        return term
    products = [ONE]
    for base, w in multiplicands(term):
        opens = base.op == "add" and base.has_x and w.q == 1 and (w == 1 or (powers and w > 0))
        if opens and w > _MOST_SUMMANDS:
            raise TooLarge
        for factor in [expanded(base, powers)] * int(w.p) if opens else [base**w]:
            parts = addends(factor) if opens else [factor]
            tick(len(parts) * len(products))
            products = [merged(a * b) for a in products for b in parts]
            products = addends(total(products)) if opens else products
            if len(products) > _MOST_SUMMANDS:
                raise TooLarge
    return total(products)


def coefficients(term: Term) -> dict[int, Term] | None:
    """The coefficient of each power of x; None unless the term is a polynomial."""
    if any(part.has_x and part.op not in ("x", "add", "mul") for part in subterms(term)):
        return None
    found: dict[int, list[Term]] = defaultdict(list)
    for each in addends(expanded(term)):
        constant, rest = constant_and_rest(each)
        degree = power_of_x(rest)
        if rest is not X**degree or degree.q != 1 or degree < 0:
            return None
        found[int(degree.p)].append(constant)
    return {degree: total(parts) for degree, parts in found.items()}


def line(term: Term) -> tuple[Term, Term] | None:
    """The slope and the intercept of a x + b."""
    moving = [each for each in addends(term) if each.has_x]
    if term.op == "mul" and (rest := constant_and_rest(term)[1]).op == "add":
        inner, scale = line(rest), term / rest
        return inner and (inner[0] * scale, inner[1] * scale)
    if not moving or any(constant_and_rest(each)[1] is not X for each in moving):
        return None
    return total(each / X for each in moving), term - total(moving)


def power_of_x(term: Term) -> fmpq:
    return dict(multiplicands(term)).get(X, fmpq(0))


def content(term: Term) -> fmpq:
    """The largest rational number that leaves whole coefficients when taken out of a sum."""
    return abs(reduce(fmpq.gcd, (weight for _, weight in summands(term)), fmpq(0)))


def common_factor(term: Term) -> Term:
    """A sum over one denominator, with what its terms share taken out and the rest expanded."""
    if term.op != "add":
        return term
    parts = [dict(multiplicands(part)) for part, _ in summands(term)]
    bases = dict.fromkeys(base for part in parts for base in part if base.op != "num")
    shared = mul((b, min(part.get(b, fmpq(0)) for part in parts)) for b in bases)
    rest = total(expanded(each / shared) for each in addends(term))
    if rest.op != "add" or shared is ONE:
        return shared * rest
    again = common_factor(rest / content(rest))
    return prod((again, shared, num(content(rest))), start=ONE)


def in_one_fraction(term: Term) -> Term:
    """A product with no fraction left inside its brackets."""

    def joined(base: Term) -> Term:
        has_fraction = any(top_and_bottom(each)[1].has_x for each in addends(base))
        return common_factor(base) if base.op == "add" and has_fraction else base

    return mul((joined(base) if w.q == 1 else base, w) for base, w in multiplicands(term))


def as_waves(term: Term) -> Term:
    """With tan, cot, sec and csc written in sines and cosines."""

    def opened(part: Term) -> Term:
        if part.op not in WAVE_POWERS:
            return part
        m, n = WAVE_POWERS[part.op]
        return sin(part.args[0]) ** m * cos(part.args[0]) ** n

    return everywhere(term, opened)


def without_wave_quotients(term: Term) -> Term:
    """With sin x / cos³x as tan x sec²x, and likewise for cot and csc."""

    def closed(part: Term) -> Term:
        powers = dict(part.pairs()) if part.op == "mul" else {}
        for base, w in powers.items():
            if base.op in ("sin", "cos") and w < 0 and w.q == 1:
                names = ("tan", "sec", "sin") if base.op == "cos" else ("cot", "csc", "cos")
                ratio, reciprocal, other = (make(name, base.args) for name in names)
                n = powers.get(other, fmpq(0))
                if n.q == 1 and 0 <= n <= -w:
                    return closed(part / (base**w * other**n) * ratio**n * reciprocal ** (-w - n))
        return part

    return everywhere(term, closed)
