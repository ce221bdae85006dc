"""Integration by parts, and the reduction formulas that come of it."""

from collections.abc import Iterator
from contextlib import suppress

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.terms import ONE, Term, X, make, mul, multiplicands
from algebench_widgets.cas.steps.antiderivatives.integrand import Integrand, Proposal, propose
from algebench_widgets.cas.steps.derivation import Factor
from algebench_widgets.cas.steps.expressions import (
    coefficients,
    constant_and_rest,
    in_one_fraction,
    line,
    merged,
)
from algebench_widgets.formula import Symbol

# These grow simpler when differentiated, so they are the first choice for u.
_LOGARITHMIC = (
    "ln", "asin", "acos", "atan", "acot", "asec", "acsc", "asinh", "acosh", "atanh", "erf",
)  # fmt: skip
_WAVES = ("sin", "cos", "sinh", "cosh")


def by_parts(f: Integrand) -> Iterator[Proposal]:
    constant, rest = constant_and_rest(f.term)
    for u in _choices(rest):
        dv = merged(rest / u)
        if (aside := f.solve(dv)) is None:
            continue
        scope, first = f.scope, f.scope.with_variable("u", "w", "p")
        v, du = scope.term(aside.result), scope.slope(u)
        with suppress(Undecided):
            du = min(du, in_one_fraction(du), key=scope.size)
        yield propose(
            f,
            "parts",
            [merged(-constant * v * du)],
            {
                "variable": Symbol(scope.variable),
                "first": Symbol(first.variable),
                "second": Symbol(first.with_variable("v", "z", "s").variable),
                "u": scope.tree(u),
                "du": Factor(scope.tree(du)),
                "v": scope.tree(v),
                "dv": Factor(scope.tree(dv)),
            },
            done=merged(constant * u * v),
            asides=(aside,) if aside.parts else (),
        )


def _choices(term: Term) -> Iterator[Term]:
    """What u may be, in the order logarithm or inverse function, polynomial, wave."""
    powers = [(base, w) for base, w in multiplicands(term) if w > 0 and w.q == 1]
    logarithmic = [base**w for base, w in powers if base.op in _LOGARITHMIC]
    if logarithmic:
        yield from logarithmic
        return
    polynomial = mul((base, w) for base, w in powers if coefficients(base))
    others = multiplicands(term / polynomial)
    if polynomial is not ONE and any(base.op not in ("x", "add", "num") for base, _ in others):
        yield polynomial
        if polynomial is not X and dict(powers).get(X):  # x² e^(-x²) keeps one x for dv
            yield polynomial / X
    elif is_cyclic(term):
        yield next(base for base, _ in powers if base.op in _WAVES)


def is_cyclic(term: Term) -> bool:
    """Whether this is an exponential times a wave, which two rounds of parts bring back."""
    powers = multiplicands(term)
    kinds = sorted((base.op in _WAVES, base.op in ("exp", "pow")) for base, _ in powers)
    is_plain = all(w == 1 and base.args and line(base.args[-1]) for base, w in powers)
    return is_plain and kinds == [(False, True), (True, False)]


def reduction(f: Integrand) -> Iterator[Proposal]:
    """An odd power of sec or csc, in terms of the power two below."""
    constant, rest = constant_and_rest(f.term)
    (wave, n), *others = multiplicands(rest)
    if others or wave.op not in ("sec", "csc") or n.q != 1 or n < 3:
        return
    if rates := line(wave.args[0]):
        ratio = make("tan", wave.args) if wave.op == "sec" else -make("cot", wave.args)
        lower = wave ** (n - 2)
        yield propose(
            f,
            "reduction",
            [constant * lower * ((n - 2) / (n - 1))],
            {
                "u": f.scope.tree(lower),
                "dv": f.scope.tree(wave**2),
                "variable": Symbol(f.scope.variable),
            },
            done=constant * lower * ratio / (rates[0] * (n - 1)),
        )
