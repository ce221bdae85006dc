"""Products and powers of sines, cosines and their kin, rewritten until a substitution fits."""

from collections.abc import Iterator
from itertools import combinations

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.functions import cos, sin
from algebench_widgets.cas.algebra.terms import ONE, Term, X, exp, make, mul, multiplicands
from algebench_widgets.cas.steps.antiderivatives.integrand import Integrand, Proposal, rewriting
from algebench_widgets.cas.steps.derivation import Equation
from algebench_widgets.cas.steps.expressions import (
    WAVE_POWERS,
    as_waves,
    call,
    constant_and_rest,
    everywhere,
    expanded,
    in_one_fraction,
    line,
    swapped,
    without_wave_quotients,
)
from algebench_widgets.cas.steps.identities import SQUARES, by_identities, square_of
from algebench_widgets.cas.steps.solution import Rule

_FAMILIES = (("sin", "cos"), ("sinh", "cosh"), ("tan", "sec"), ("cot", "csc"), ("tanh", "sech"))
_HYPERBOLIC = {
    "sinh": lambda e: (e - 1 / e) / 2,
    "cosh": lambda e: (e + 1 / e) / 2,
    "tanh": lambda e: (e - 1 / e) / (e + 1 / e),
    "coth": lambda e: (e + 1 / e) / (e - 1 / e),
    "sech": lambda e: 2 / (e + 1 / e),
    "csch": lambda e: 2 / (e - 1 / e),
}


def _using(f: Integrand, rule: Rule, old: Term, new: Term, result: Term) -> Iterator[Proposal]:
    return rewriting(f, rule, result, fact=Equation(f.scope.tree(old), f.scope.fraction(new)))


def identity(f: Integrand) -> Iterator[Proposal]:
    """1 - cos²x and its like, as one square."""
    for part in subterms(f.term):
        if part.op == "add" and (new := by_identities(part)).op != "add" and not _is_saved(f, part):
            yield from _using(f, "trigonometric_identity", part, new, swapped(f.term, part, new))
            return
    for base, w in multiplicands(f.term):
        if w.q == 2 and (wave := _one_plus_wave(base)) and wave[1].op == "cos":
            half = (cos if wave[0] > 0 else sin)(wave[1].args[0] / 2)
            new = base.number * 2 * half**2
            yield from _using(f, "trigonometric_identity", base, new, swapped(f.term, base, new))


def _is_saved(f: Integrand, bracket: Term) -> bool:
    """Whether an earlier step wrote this bracket, ready for a substitution."""
    return dict(multiplicands(f.term)).get(bracket, fmpq(0)) > 0 and f.is_routine


def _one_plus_wave(term: Term) -> tuple[fmpq, Term] | None:
    """The sign and the wave of c (1 ± sin u) or c (1 ± cos u)."""
    is_pair = term.op == "add" and len(term.args) == 1 and abs(term.weights[0]) == abs(term.number)
    if is_pair and term.args[0].op in ("sin", "cos"):
        return term.weights[0] / term.number, term.args[0]
    return None


def powers(f: Integrand) -> Iterator[Proposal]:
    """sinᵐ cosⁿ, tanᵐ secⁿ and their like, by the parity of m and n."""
    rest = constant_and_rest(f.term)[1]
    exponents = dict(multiplicands(rest))
    angle = next((base.args[0] for base in exponents if base.op in SQUARES), None)
    if angle is None or not line(angle):
        return
    for names in _FAMILIES:
        first, second = (make(name, (angle,)) for name in names)
        if exponents.keys() <= {first, second}:
            m, n = (exponents.get(each, fmpq(0)) for each in (first, second))
            choose = _of_sines if names[0].startswith("sin") else _of_tangents
            yield from choose(f, first, m, second, n)


def _is_odd(exponent: fmpq) -> bool:
    return bool(exponent.q == 1 and exponent.p % 2 == 1)


def _is_even(exponent: fmpq) -> bool:
    return _is_odd(exponent + 1)


def _traded(f: Integrand, rule: Rule, wave: Term, squares: fmpq) -> Iterator[Proposal]:
    """With this many squares of a wave written in its partner."""
    new = f.term / wave ** (2 * squares) * square_of(wave) ** squares
    new = new if rule == "save_factor" else expanded(new)
    return _using(f, rule, wave**2, square_of(wave), new)


def _of_sines(f: Integrand, sine: Term, m: fmpq, cosine: Term, n: fmpq) -> Iterator[Proposal]:
    odd = [(k, wave.serial, wave) for wave, k in ((sine, m), (cosine, n)) if _is_odd(k) and k > 1]
    if odd:
        k, _, wave = min(odd)
        yield from _traded(f, "save_factor", wave, (k - 1) / 2)
    elif m < 0 or n < 0:
        yield from rewriting(
            f, "rename_waves", without_wave_quotients(f.term) if m * n <= 0 else f.term
        )
        for wave, k in ((sine, m), (cosine, n)):
            if _is_even(k) and k > 0:
                yield from _traded(f, "trigonometric_identity", wave, k / 2)
        if m < 0 and n < 0 and sine.op == "sin":
            one = sine**2 + cosine**2
            yield from _using(f, "trigonometric_identity", ONE, one, expanded(f.term * one))


def _of_tangents(f: Integrand, tangent: Term, m: fmpq, secant: Term, n: fmpq) -> Iterator[Proposal]:
    if _is_even(n) and n > 2:
        yield from _traded(f, "save_factor", secant, n / 2 - 1)
    elif _is_odd(m) and m > 1 and n > 0:
        yield from _traded(f, "save_factor", tangent, (m - 1) / 2)
    elif m.q == 1 and m >= 2 and n >= 0:
        yield from _traded(f, "trigonometric_identity", tangent, fmpq(1) if n == 0 else m / 2)
    elif m == 1 and n == 0:
        yield from rewriting(f, "as_waves", as_waves(f.term))
    elif m == 0 and n == 1 and secant.op != "sech":
        both = secant + tangent
        new = f.term / secant * (secant**2 + secant * tangent) / both
        yield from rewriting(f, "multiply_through", new, factor=f.scope.tree(both))


def even_powers(f: Integrand) -> Iterator[Proposal]:
    """sin²(2x) needs its half angle, and would gain nothing from u = 2x."""
    pairs = multiplicands(constant_and_rest(f.term)[1])
    if all(_is_plain_wave(base) and w > 0 and _is_even(w) for base, w in pairs):
        yield from lower_powers(f)


def lower_powers(f: Integrand) -> Iterator[Proposal]:
    """A square, or a product of two waves, as a sum of single waves."""
    pairs = [(b, w) for b, w in multiplicands(f.term) if w > 0 and w.q == 1 and _is_plain_wave(b)]
    squares = [(b, w) for b, w in pairs if w >= 2]
    if squares:
        halved = [(b, w.p // 2, _half_angle(b)) for b, w in squares]
        new = f.term * mul(pair for b, k, h in halved for pair in ((b, fmpq(-2 * k)), (h, fmpq(k))))
        facts = tuple(Equation(f.scope.tree(b**2), f.scope.fraction(h)) for b, _, h in halved)
        yield from rewriting(f, "half_angle", expanded(new), fact=facts)
    for (a, _), (b, _) in combinations([p for p in pairs if p[0].op in ("sin", "cos")], 2):
        a, b = sorted((a, b), key=lambda wave: wave.op == "cos")
        less, more = a.args[0] - b.args[0], a.args[0] + b.args[0]
        if a.op != b.op:
            new = (sin(less) + sin(more)) / 2
        else:
            new = (cos(less) + cos(more) * (1 if a.op == "cos" else -1)) / 2
        yield from _using(f, "product_to_sum", a * b, new, expanded(f.term / (a * b) * new))
        return


def _is_plain_wave(wave: Term) -> bool:
    return wave.op in ("sin", "cos", "sinh", "cosh") and line(wave.args[0]) is not None


def _half_angle(wave: Term) -> Term:
    double = call("cosh" if wave.op.endswith("h") else "cos", 2 * wave.args[0])
    return {"sin": 1 - double, "sinh": double - 1}.get(wave.op, 1 + double) / 2


def conjugate(f: Integrand) -> Iterator[Proposal]:
    """1/(1 + sin x) as (1 - sin x)/cos²x."""
    for base, w in multiplicands(f.term):
        if w == -1 and (found := _one_plus_wave(base)):
            other = 1 - found[1] * found[0]
            partner = make(SQUARES[found[1].op][2], found[1].args)
            new = f.term * base * other / (partner**2 * base.number)
            yield from rewriting(f, "multiply_through", new, factor=f.scope.tree(other))


def other_functions(f: Integrand) -> Iterator[Proposal]:
    """Last resorts: one angle throughout, sines and cosines only, or exponentials."""
    angles = {part.args[0] for part in subterms(f.term) if part.op in WAVE_POWERS}
    for part in subterms(f.term):
        if part.op in ("sin", "cos") and part.args[0] / 2 in angles:
            new = single_angle(part, part.args[0] / 2)
            yield from _using(f, "trigonometric_identity", part, new, swapped(f.term, part, new))
    waves = as_waves(f.term)
    if waves is not f.term:
        yield from rewriting(f, "as_waves", in_one_fraction(waves))
    exponentials = everywhere(f.term, _exponential)
    if exponentials is not f.term:
        yield from rewriting(f, "as_exponentials", in_one_fraction(exponentials))


def _exponential(term: Term) -> Term:
    return _HYPERBOLIC[term.op](exp(term.args[0])) if term.op in _HYPERBOLIC else term


def single_angle(wave: Term, angle: Term = X) -> Term:
    """sin or cos of a whole multiple of an angle, in the sine and cosine of that angle."""
    times = wave.args[0] / angle if wave.op in ("sin", "cos") else X
    if times.op != "num" or times.number.q != 1 or times.number < 2:
        return wave
    half = angle * fmpq(times.number.p // 2)
    (s, c), (t, d) = (
        [single_angle(each(part), angle) for each in (sin, cos)]
        for part in (half, wave.args[0] - half)
    )
    return expanded(s * d + c * t if wave.op == "sin" else c * d - s * t)
