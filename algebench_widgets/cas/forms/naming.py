"""A closed form for a root that is already known as a number.

The number picks the factor, the sign and the branch at each step, so no case needs to be
complete. A proposal counts only if it comes out equal to the number.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce

from flint import ctx, fmpq

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import (
    at,
    derivative,
    nudged,
    numeric,
    rewrite,
    subterms,
)
from algebench_widgets.cas.algebra.cycles import (
    as_fraction,
    keep_their_ratios,
    plain_period,
    wave_periods,
)
from algebench_widgets.cas.algebra.effort import Undecided, attempt, remembered
from algebench_widgets.cas.algebra.functions import WAVES, acos, asin, atan, cos, lambertw, ln, sin
from algebench_widgets.cas.algebra.rings import (
    coefficients_in,
    factored,
    factors,
    kernels_of,
    polynomial,
    vanishing_factors,
)
from algebench_widgets.cas.algebra.signs import PRECISIONS, approx, compare, sign
from algebench_widgets.cas.algebra.terms import (
    BY_AGE,
    HALF,
    ONE,
    PI,
    ZERO,
    Term,
    X,
    exp,
    mul,
    multiplicands,
    summands,
    total,
)
from algebench_widgets.cas.forms.printing import length
from algebench_widgets.cas.forms.radicals import polynomial_roots
from algebench_widgets.cas.forms.tidy import tidy
from algebench_widgets.cas.limits.envelope import waves_in

# How often an equation may be reduced to a simpler one, and in how many ticks.
_MAX_DEPTH = 8
_MAX_STEPS = 5000
# sin(nu) is written in terms of sin u up to this n.
_MAX_MULTIPLE = 8
# The largest denominator of a guessed fraction.
_LARGEST_GUESS = 120


@remembered
def closed_form(equation: Term, root: Term) -> Term | None:
    """A closed form in the parameters for this root of `equation`, if one is soon found."""
    with attempt(_MAX_STEPS):
        name = _name(equation, root, 0)
        return tidy(name) if name else None
    return None


@remembered
def _name(equation: Term, root: Term, depth: int) -> Term | None:
    if not equation.has_params and not root.has_unnamed:
        return root
    for factor in _candidates(equation) if depth < _MAX_DEPTH else ():
        with ctx.workprec(PRECISIONS[0]):
            value = enclose(factor, enclose(root))
        if value.is_finite() and not value.contains(0):
            continue
        if name := _by_symmetry(factor, root, depth):
            return name
        for method in (_one_kernel, _guesses, _waves, _radicals, _exponential, _logarithms):
            with suppress(Undecided, ZeroDivisionError):
                for simpler in method(factor, root):
                    name = _name(simpler, root, depth + 1) if simpler.has_x else simpler
                    if name is not None and not name.has_unnamed and compare(name, root) == 0:
                        return name
    return None


def _by_symmetry(factor: Term, root: Term, depth: int) -> Term | None:
    """Name a periodic factor's roots from the one nearest to zero, which is then remembered."""
    period = plain_period(factor)
    if period is None or not keep_their_ratios(wave_periods(factor)):
        return None
    turns = round(approx(root) / approx(period))
    name = _name(factor, root - numeric(period) * turns, depth + 1) if turns else None
    return tidy(name) + period * turns if name else None


def _candidates(equation: Term) -> Iterator[Term]:
    """The factors, and for u^n = c the roots of that, which multiplying out would hide."""
    yield from vanishing_factors(equation)
    varying = [(part, weight) for part, weight in summands(equation) if part.has_x]
    if equation.op == "add" and len(varying) == 1:
        part, weight = varying[0]
        powers = [(base, power) for base, power in multiplicands(part) if base.has_x]
        if len(powers) == 1 and powers[0][0].op == "add" and powers[0][1] > 2:
            base, power = powers[0]
            level = (part * weight - equation) / (part * weight / base**power)
            size = (level * sign(level)) ** (1 / power)
            yield from (base - size, base + size)


# Each method yields the answer itself, or a simpler equation with the same root.


def _one_kernel(factor: Term, root: Term) -> Iterator[Term]:
    kernels = kernels_of(factor)
    if len(kernels) == 1:
        target = at(kernels[0], root)
        for value in polynomial_roots(coefficients_in(factor, kernels[0])):
            if compare(value, target) == 0:
                yield from _invert(kernels[0], value, root)


def _invert(kernel: Term, value: Term, root: Term) -> Iterator[Term]:
    if kernel is X:
        yield value
        return
    inner = kernel.args[0]
    match kernel.op:
        case "exp":
            yield inner - ln(value)
        case "ln":
            yield inner - exp(value)
        case "mul":
            yield inner - value ** (1 / kernel.weights[0])
        case "sin":
            yield from _on_branch(inner, _angles("sin", value), root)
        case "cos":
            yield from _on_branch(inner, _angles("cos", value), root)
        case "asin":
            yield inner - sin(value)
        case "acos":
            yield inner - cos(value)
        case "atan":
            yield inner - sin(value) / cos(value)
        case "lambertw":
            yield inner - value * exp(value)
        case "erf" if value is ZERO:
            yield inner


def _angles(ratio: str, value: Term) -> list[Term]:
    """The two angles in a turn whose sine, cosine or tangent has this value."""
    if ratio == "tan":
        return [atan(value), atan(value) + PI]
    return [asin(value), PI - asin(value)] if ratio == "sin" else [acos(value), -acos(value)]


def _on_branch(angle: Term, solutions: list[Term], root: Term) -> Iterator[Term]:
    for solution in solutions:
        turns = approx((at(angle, root) - solution) / (2 * PI))
        if abs(turns - round(turns)) < 1e-6:
            yield angle - solution - PI * (2 * round(turns))


def _guesses(factor: Term, root: Term) -> Iterator[Term]:
    """A simple fraction for x or for the inside of a kernel, or of π for an angle."""
    insides = [(X, ONE)] + [
        (kernel.args[0], PI if kernel.op in WAVES else ONE)
        for kernel in kernels_of(factor)
        if kernel is not X and kernel is not factor
    ]
    angles = [inner for inner, unit in insides if unit is PI]
    if not angles and waves_in(factor):
        insides.append((X, PI))
    if len(set(angles)) == 2:
        one, other = dict.fromkeys(angles)
        insides += [(one + other, PI), (one - other, PI)]
    for inner, unit in insides:
        fraction = as_fraction(at(inner, root) / unit, _LARGEST_GUESS)
        if fraction is None:
            continue
        name = unit * fraction if inner is X else _name(inner - unit * fraction, root, 1)
        with suppress(Undecided, ZeroDivisionError):
            if name is not None and sign(nudged(at(factor, name))) == 0:
                yield name


def _waves(factor: Term, root: Term) -> Iterator[Term]:
    """Write sines of multiples of one angle in its tangent, cosine or sine alone."""
    kernels = kernels_of(factor)
    if len(kernels) < 2 or any(kernel.op not in WAVES for kernel in kernels):
        return
    first = kernels[0].args[0]
    ratios = [factored(derivative(k.args[0]) / derivative(first)) for k in kernels]
    if any(ratio.op != "num" for ratio in ratios):
        return
    unit = reduce(fmpq.gcd, (ratio.number for ratio in ratios))
    angle, here = first * unit, at(first * unit, root)
    multiples = {k: int((r.number / unit).p) for k, r in zip(kernels, ratios, strict=True)}
    if max(map(abs, multiples.values())) > _MAX_MULTIPLE:
        return
    other, secant = (1 - X**2) ** HALF, (1 + X**2) ** HALF * sign(cos(here))
    choices = {
        "tan": (X / secant, 1 / secant, sin(here) / cos(here)),
        "cos": (other * sign(sin(here)), X, cos(here)),
        "sin": (X, other * sign(cos(here)), sin(here)),
    }
    values = {}
    for ratio, (sine, cosine, target) in choices.items():
        algebraic = {k: _multiple(k, n, angle, sine, cosine) for k, n in multiples.items()}
        with suppress(Undecided, ZeroDivisionError):
            if value := _name(rewrite(factor, algebraic.get), target, 1):
                values[ratio] = tidy(value)
                if all(
                    part.op != "mul" or all(w.q == 1 for w in part.weights)
                    for part in subterms(values[ratio])
                ):
                    break
    if values:
        shortest = min(values, key=lambda ratio: length(values[ratio]))
        yield from _on_branch(angle, _angles(shortest, values[shortest]), root)


def _multiple(wave: Term, times: int, angle: Term, sine: Term, cosine: Term) -> Term:
    """A wave of times * angle + shift, from the sine and cosine of the angle."""
    shift = factored(wave.args[0] - angle * times)
    if shift.has_x:
        raise Undecided
    s, c, step = sin(shift), cos(shift), sine if times > 0 else -sine
    for _ in range(abs(times)):
        s, c = s * cosine + c * step, c * cosine - s * step
    return s if wave.op == "sin" else c


def _exponential(factor: Term, root: Term) -> Iterator[Term]:
    """Take logarithms of e^u = R(x), or of u^p = R(x)."""
    for kernel in kernels_of(factor):
        coefficients = coefficients_in(factor, kernel)
        if kernel.op not in ("exp", "mul") or len(coefficients) != 2:
            continue
        (low, below), (high, above) = sorted(coefficients.items())
        exponent, logs, constant = ln(kernel) * (high - low), [], ONE
        for base, power in factors(below / above):
            size = base * sign(base, root)
            if not base.has_x:
                constant *= size**power
            elif size.op == "exp":
                exponent -= size.args[0] * power
            elif size.op == "mul" and len(size.args) == 1 and size.number == 1:
                logs.append((size.args[0], power * size.weights[0]))
            else:
                logs.append((size, power))
        exponent -= ln(constant)
        if logs:
            unit = reduce(fmpq.gcd, (power for _, power in logs))
            yield from _lambert(mul((size, n / unit) for size, n in logs), exponent / unit, root)
        simpler = exponent - total(ln(size) * power for size, power in logs)
        if sum(part.op == "ln" and part.has_x for part in subterms(simpler)) <= 1:
            yield simpler


def _logarithms(factor: Term, root: Term) -> Iterator[Term]:
    kernels = kernels_of(factor)
    logs = [kernel for kernel in kernels if kernel.op == "ln"]
    coefficients = coefficients_in(factor, logs[0]) if logs else {}
    if set(coefficients) != {0, 1}:
        return
    other_side = -coefficients[0] / coefficients[1]
    if len(logs) == 1:
        yield from _lambert(logs[0].args[0], other_side, root)
    elif len(logs) == len(kernels) and not coefficients[1].has_x:
        ring, poly = polynomial(factor)
        weights = [ring.term(ring.coefficients(poly, log)[1]) / coefficients[1] for log in logs]
        level = rewrite(factor, dict.fromkeys(logs, ZERO).get) / coefficients[1]
        product = exp(total(factored(w) * log for w, log in zip(weights, logs, strict=True)))
        yield product - exp(-level)


def _lambert(f: Term, side: Term, root: Term) -> Iterator[Term]:
    """Solve ln f = a + b f^p, where `side` is the right-hand side."""
    varying = factored(derivative(side) * f / derivative(f))
    p = factored(derivative(varying) * f / (varying * derivative(f)))
    if p.op != "num" or p is ZERO:
        return
    a, scale = factored(side - varying / p), factored(varying / f**p.number)
    if not a.has_x and not scale.has_x:
        branch = -1 if compare(at(varying, root), ONE) > 0 else 0
        yield f**p.number + lambertw(-scale * exp(p * a), branch) / scale


def _radicals(factor: Term, root: Term) -> Iterator[Term]:
    ring, poly = polynomial(factor)
    radicals = [k for k in kernels_of(factor) if k.op == "mul" and k.weights[0].p == 1]
    if radicals:
        yield ring.term(ring.eliminate(poly, max(radicals, key=BY_AGE)))
