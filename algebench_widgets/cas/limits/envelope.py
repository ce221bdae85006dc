"""Bounds on an oscillating term by two that do not oscillate, for the squeeze theorem.

Each sine becomes the pair (-1, 1), and pairs are combined as in interval arithmetic. Their ends
are terms in x, so they are compared by the signs that they end up with.

As x → +∞, sin(x)/x lies between -1/x and 1/x. Both tend to 0, and so it does too. Likewise
x - 2 sin x lies between x - 2 and x + 2, and so ends up positive. That rests on the sign of x - 2,
which is noted in `relied_on`: past its last root, 2, there is no root of x - 2 sin x to seek.
"""

from math import factorial

from flint import arb, ctx, fmpq

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.functions import WAVES, cos, rebuild, sin
from algebench_widgets.cas.algebra.signs import Sign, exact, rough
from algebench_widgets.cas.algebra.terms import ONE, PI, ZERO, Term, X, num, total
from algebench_widgets.cas.limits.smooth import Approach, eventual_sign, smooth_limit
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND

Bounds = tuple[Term, Term]
# The kernels that no amount of differentiating removes.
UNTAME = (*WAVES, "gamma", "polygamma")
# How near its limit the argument of a gamma function must stay, to be bounded by two numbers.
_CLOSE = fmpq(1, 256)


@remembered
def oscillates(term: Term, approach: Approach) -> bool:
    """Whether some part of the term may swing for ever along the approach."""
    if not term.has_x:
        return False
    if term.op in ("abs", "floor") or any(oscillates(arg, approach) for arg in term.args):
        return True
    return term.op in WAVES and smooth_limit(term.args[0], approach).infinite


def waves_in(term: Term) -> list[Term]:
    return [part for part in subterms(term) if part.op in WAVES and part.has_x]


def is_tame(term: Term) -> bool:
    """Whether differentiating can remove each kernel of the term, as Rolle's method needs."""
    return not any(part.has_x and part.op in UNTAME for part in subterms(term))


class Envelope:
    """Bounds that hold once x is past every root of the terms in `relied_on`.

    With an `order`, the bounds are tame: sines that do not oscillate become Taylor polynomials.
    """

    def __init__(self, approach: Approach, order: int = 0) -> None:
        self._approach, self._order = approach, order
        self._bounds: dict[Term, Bounds] = {}
        self.relied_on: list[Term] = []

    def sign(self, term: Term) -> Sign | None:
        """The sign that the term ends up with, if its bounds show one."""
        lower, upper = self.bounds(term)
        if lower is upper:
            return self._ask(lower)
        if eventual_sign(lower, self._approach) > 0:
            return self._ask(lower)
        if eventual_sign(upper, self._approach) < 0:
            return self._ask(upper)
        return None

    def _ask(self, term: Term) -> Sign:
        if term.has_x and term not in self.relied_on:
            self.relied_on.append(term)
        return eventual_sign(term, self._approach)

    def _extremes(self, candidates: list[Term]) -> Bounds:
        least = most = candidates[0]
        for candidate in candidates[1:]:
            if self._ask(candidate - least) < 0:
                least = candidate
            elif self._ask(candidate - most) > 0:
                most = candidate
        return least, most

    def bounds(self, term: Term) -> Bounds:
        if term not in self._bounds:
            needs_bounds = oscillates(term, self._approach) or (self._order and not is_tame(term))
            self._bounds[term] = self._find_bounds(term) if needs_bounds else (term, term)
        return self._bounds[term]

    def _find_bounds(self, term: Term) -> Bounds:
        if term.op == "add":
            parts = [self._product(self.bounds(a), (num(w), num(w))) for a, w in term.pairs()]
            lowers, uppers = zip(*parts, strict=True)
            return total(lowers) + term.number, total(uppers) + term.number
        if term.op == "mul":
            result = num(term.number), num(term.number)
            for arg, exponent in term.pairs():
                result = self._product(result, self._power(self.bounds(arg), exponent))
            return result
        if term.op in WAVES:
            return self._wave(term)
        lower, upper = self.bounds(term.args[0])
        if term.op in ("gamma", "polygamma"):
            return self._nearly_constant(term, lower, upper)
        if term.op == "floor":
            return lower - 1, upper
        if term.op == "abs":
            return self._size((lower, upper))
        if (
            term.op in ("exp", "atan", "erf")
            or (term.op == "ln" and self._ask(lower) > 0)
            or (term.op in ("asin", "acos") and self._ask(lower + 1) >= 0 <= self._ask(1 - upper))
        ):
            ends = rebuild(term, [lower]), rebuild(term, [upper])
            return ends[::-1] if term.op == "acos" else ends
        raise Undecided(NO_LIMIT_FOUND)

    def _product(self, a: Bounds, b: Bounds) -> Bounds:
        for (low, high), (factor, same) in ((a, b), (b, a)):
            if factor is same:
                ends = low * factor, high * factor
                return ends if low is high or self._ask(factor) >= 0 else ends[::-1]
        for one, other in ((a, b), (b, a)):
            if self._ask(one[0]) >= 0:
                return (
                    other[0] * one[self._ask(other[0]) < 0],
                    other[1] * one[self._ask(other[1]) >= 0],
                )
            if self._ask(one[1]) <= 0:
                lower, upper = self._product((-one[1], -one[0]), other)
                return -upper, -lower
        least = self._extremes([a[0] * b[1], a[1] * b[0]])[0]
        return least, self._extremes([a[0] * b[0], a[1] * b[1]])[1]

    def _size(self, bounds: Bounds) -> Bounds:
        lower, upper = bounds
        if self._ask(lower) >= 0:
            return bounds
        if self._ask(upper) <= 0:
            return -upper, -lower
        return ZERO, self._extremes([upper, -lower])[1]

    def _power(self, bounds: Bounds, exponent: fmpq) -> Bounds:
        if bounds[0] is not bounds[1] and exponent.q == 1 and exponent.p % 2 == 0:
            bounds = self._size(bounds)
        lower, upper = bounds
        if lower is not upper and (
            (exponent.q != 1 and self._ask(lower) < 0)
            or (exponent < 0 and self._ask(lower) * self._ask(upper) <= 0)
        ):
            raise Undecided(NO_LIMIT_FOUND)
        ends = lower**exponent, upper**exponent
        return ends if exponent > 0 else ends[::-1]

    def _nearly_constant(self, term: Term, lower: Term, upper: Term) -> Bounds:
        """Two numbers around a function whose argument stays close to its limit."""
        level = smooth_limit(lower, self._approach).value
        if level is not None and self._ask(lower - level + _CLOSE) > 0 > self._ask(
            upper - level - _CLOSE
        ):
            with ctx.workprec(64):
                ball = enclose(rebuild(term, [X]), rough(level) + arb(0, 2 * _CLOSE))
                if ball.is_finite():
                    return exact(ball.lower()), exact(ball.upper())
        raise Undecided(NO_LIMIT_FOUND)

    def _wave(self, wave: Term) -> Bounds:
        lower, upper = self.bounds(wave.args[0])
        start, end = (smooth_limit(bound, self._approach) for bound in (lower, upper))
        if start.value is None or not start.agrees(end):
            return -ONE, ONE
        # Taylor's theorem about the angle's limit; no derivative of a sine exceeds 1.
        order, function = max(self._order, 1), sin if wave.op == "sin" else cos
        step = lower - start.value
        polynomial = total(
            function(start.value + PI * fmpq(k, 2)) * step**k / factorial(k) for k in range(order)
        )
        slack = (step * self._ask(step)) ** order / factorial(order) + (upper - lower)
        return polynomial - slack, polynomial + slack
