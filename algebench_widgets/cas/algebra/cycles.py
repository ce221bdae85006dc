"""Rational ratios between constants, and the periods that they give."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce

from flint import ctx, fmpq

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import rate_of, subterms
from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.algebra.functions import WAVES
from algebench_widgets.cas.algebra.signs import PRECISIONS, rough, sign
from algebench_widgets.cas.algebra.terms import PI, Term, X

# A ratio that needs a larger denominator is taken to be irrational.
_IRRATIONAL_BEYOND = 10**30


def as_fraction(constant: Term, largest: int = 1000) -> fmpq | None:
    """The constant as a fraction whose denominator is at most `largest`, if it is one."""
    fraction = nearby_fraction(constant, largest)
    return fraction if fraction is not None and sign(constant - fraction) == 0 else None


def nearby_fraction(constant: Term, largest: int) -> fmpq | None:
    """A fraction that agrees with the constant to 16 digits, though it may not equal it."""
    if constant.op == "num":
        return constant.number if constant.number.q <= largest else None
    ball = rough(constant)
    if ball.is_zero():
        return fmpq(0)
    if not 1 / (2 * largest) < abs(ball) < 1e9:
        return None
    if largest > 10**6:
        with ctx.workprec(PRECISIONS[1]):
            ball = enclose(constant)
    middle = ball.mid().fmpq()
    guess = Fraction(int(middle.p), int(middle.q)).limit_denominator(largest)
    fraction = fmpq(guess.numerator, guess.denominator)
    return fraction if abs(fraction - middle) * 10**16 <= abs(middle) else None


def common_period(periods: Iterable[Term]) -> Term | None:
    """The least common multiple of positive constants; None if some ratio is irrational."""
    first, *others = periods
    cycles = [fmpq(1)]
    for other in others:
        ratio = first / other
        fraction = ratio.number if ratio.op == "num" else as_fraction(ratio, _IRRATIONAL_BEYOND)
        if fraction is None:
            return None
        cycles.append(fraction)
    return first / reduce(fmpq.gcd, cycles)


def keep_their_ratios(periods: Sequence[Term]) -> bool:
    """Whether the ratios between periods are the same at all values of the parameters."""
    return not any((period / periods[0]).has_params for period in periods)


def wave_periods(term: Term) -> list[Term]:
    """The period of each sine or cosine whose angle is linear in x."""
    rates = [rate_of(part.args[0]) for part in subterms(term) if part.op in WAVES and part.has_x]
    return [2 * PI / rate * sign(rate) for rate in rates if rate is not None and sign(rate)]


@remembered
def plain_period(term: Term) -> Term | None:
    """A period of a term that has x only in the linear angles of its sines and cosines."""

    def repeats(part: Term) -> bool:
        if not part.has_x or (part.op in WAVES and rate_of(part.args[0]) is not None):
            return True
        return part is not X and all(repeats(arg) for arg in part.args)

    periods = wave_periods(term)
    return common_period(periods) if periods and repeats(term) else None
