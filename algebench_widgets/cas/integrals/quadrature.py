"""The integral of a smooth term over a finite interval, enclosed by Arb's quadrature."""

from collections.abc import Callable

from flint import acb, arb, ctx, fmpq

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.effort import tick
from algebench_widgets.cas.algebra.terms import Term, X

_TOLERANCE = 2.0**-56
_MOST_EVALUATIONS = 30_000
_NAN = acb(arb.nan(), arb.nan())


def quadrature(term: Term, lo: Term, hi: Term, precision: int = 128) -> arb:
    """A ball that holds the integral. It is not finite if the term may be unbounded there."""
    stopped: list[BaseException] = []

    def integrand(x: acb, analytic: bool) -> acb:
        try:
            return acb(0) if stopped else evaluate(x, analytic)
        except BaseException as error:  # it cannot pass through Arb's own code
            stopped.append(error)
            return acb(0)

    with ctx.workprec(precision):
        evaluate = _evaluator(term)
        result = acb.integral(
            integrand,
            acb(enclose(lo)),
            acb(enclose(hi)),
            rel_tol=_TOLERANCE,
            abs_tol=min(rough_size(term, lo, hi), arb(1)) * _TOLERANCE,
            eval_limit=_MOST_EVALUATIONS,
            use_heap=True,
        )
    if stopped:
        raise stopped[0]
    real: arb = result.real
    return real


def rough_size(term: Term, lo: Term, hi: Term) -> arb:
    """The width times the least of three heights: what counts as small beside the integral."""
    a, b = enclose(lo), enclose(hi)
    heights = [abs(enclose(term, a + (b - a) * fmpq(n, 1009))) for n in (97, 523, 911)]
    size: arb = min((each.mid() for each in heights if each.is_finite()), default=arb(0))
    return (size * abs(b - a)).mid()


def is_bounded_at(term: Term, x: Term) -> bool:
    with ctx.workprec(128):
        return bool(_evaluator(term)(acb(enclose(x) + arb(0, 2.0**-100)), False).is_finite())


def _evaluator(term: Term) -> Callable[[acb, bool], acb]:
    constants = {part: acb(enclose(part)) for part in subterms(term) if not part.has_x}
    steps = [part for part in subterms(term) if part.has_x and part is not X]

    def evaluate(x: acb, analytic: bool) -> acb:
        tick()
        values = {**constants, X: x}
        for step in steps:
            values[step] = _apply(step, values, analytic)
        return values[term]

    return evaluate


def _apply(term: Term, values: dict[Term, acb], analytic: bool) -> acb:
    """With `analytic`, a ball that touches a branch cut gives NaN, as the error bound needs."""
    if term.op == "add":
        return sum((values[arg] * arb(w) for arg, w in term.pairs()), acb(arb(term.number)))
    if term.op == "mul":
        result = acb(arb(term.number))
        for arg, w in term.pairs():
            result *= _power(values[arg], w, analytic)
        return result
    z = values[term.args[0]]
    if not z.is_finite() or (analytic and _touches_cut(term, z)):
        return _NAN
    if term.op == "polygamma":
        return z.polygamma(term.data)
    if term.op == "lambertw":
        return _NAN if term.data else z.lambertw()
    value: acb = z.log() if term.op == "ln" else getattr(z, term.op)()
    return value


def _power(base: acb, exponent: fmpq, analytic: bool) -> acb:
    if exponent.q == 1:
        return base ** int(exponent.p)
    if exponent > 0 and not analytic and base.contains(0):
        return acb(arb(0, (abs(base).upper() ** arb(exponent)).upper()))
    return base.pow(acb(arb(exponent)), analytic=analytic)


def _touches_cut(term: Term, z: acb) -> bool:
    if term.op == "atan":
        return bool(z.real.contains(0) and not abs(z.imag) < 1)
    is_clear = {
        "ln": lambda: z.real > 0,
        "asin": lambda: abs(z.real) < 1,
        "acos": lambda: abs(z.real) < 1,
        "lambertw": lambda: z.real > -arb(-1).exp(),
    }.get(term.op)
    return is_clear is not None and bool(z.imag.contains(0)) and not is_clear()
