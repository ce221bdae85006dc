"""Real special functions on arrays, without SciPy. js/math/special.ts mirrors them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

LARGEST_ROOT = 999  # the greatest q for which a float exponent is recognised as p/q
_HIGHEST_ORDER = 20  # of polygamma
# The Bernoulli numbers B₂ to B₁₆, for polygamma's asymptotic series.
_BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510)


def _elementwise(function: Callable[..., float]) -> Callable[..., Array]:
    return np.vectorize(function, otypes=[float])


def _negative_base_sign(exponent: float) -> float:
    """The sign of (-1)^exponent, which is real only for p/q with q odd."""
    if not math.isfinite(exponent):
        return math.nan
    rest, earlier, denominator = exponent, 0, 1
    while denominator <= LARGEST_ROOT:  # through the convergents of the continued fraction
        numerator = exponent * denominator
        if abs(numerator - round(numerator)) <= 1e-14 * abs(numerator):
            return (-1.0 if round(numerator) % 2 else 1.0) if denominator % 2 else math.nan
        rest = 1 / max(rest % 1, 1e-9)
        earlier, denominator = denominator, math.floor(rest) * denominator + earlier
    return math.nan


_negative_base_signs = _elementwise(_negative_base_sign)


def power(base: Array, exponent: Array) -> Array:
    """base^exponent, taking real odd roots."""
    if np.ndim(exponent) == 0:
        if exponent > 0 and exponent % 1 == 0:
            return np.asarray(base**exponent)
        sign: float | Array = _negative_base_sign(float(exponent))
    else:
        sign = _negative_base_signs(exponent)
    result = np.abs(base) ** exponent * np.where(base < 0, sign, 1.0)
    undefined = np.isnan(base) | np.isnan(exponent) | ((base == 0) & (exponent < 0))
    return np.where(undefined, np.nan, result)


def _gamma(x: float) -> float:
    try:
        return math.gamma(x)
    except ValueError:
        return math.nan
    except OverflowError:
        return math.copysign(math.inf, x)


def _lambert(x: float, lower: bool) -> float:
    from mpmath import fp  # few formulas need it, and it takes 30 ms to import

    gap = math.e * x + 1  # how far x is from -1/e, where the two branches meet
    if not gap > -1e-15 or (lower and x >= 0):
        return math.nan
    if x == 0 or x == math.inf:
        return x
    if gap < 1e-8:  # mpmath fails at the branch point; this near, the series is as good
        p = math.sqrt(2 * max(gap, 0)) * (-1 if lower else 1)
        return -1 + p - p**2 / 3 + 11 * p**3 / 72
    return float(fp.lambertw(float(x), -1 if lower else 0).real)


def _cot_derivative(order: int, cot: float) -> float:
    """The order-th derivative of cot, which is a polynomial in cot."""
    coefficients = [0.0, 1.0]
    for _ in range(order):
        padded = [0.0, *coefficients, 0.0, 0.0]
        coefficients = [
            -(k - 1) * padded[k] - (k + 1) * padded[k + 2] for k in range(len(coefficients) + 1)
        ]
    return float(np.polyval(coefficients[::-1], cot))


def _polygamma(order: float, x: float) -> float:
    """mpmath's float version cannot serve: it gives -0.00001 for ψ₁(-100000.5), which is 9.87."""
    if order not in range(_HIGHEST_ORDER + 1) or not math.isfinite(x) or (x <= 0 and x % 1 == 0):
        return math.nan
    n = int(order)
    if x < 0:
        cot = 1 / math.tan(math.pi * (x - round(x)))
        return (-1.0) ** n * _polygamma(n, 1 - x) - math.pi ** (n + 1) * _cot_derivative(n, cot)
    steps = max(0, math.ceil(15 + n - x))  # out to where the asymptotic series is accurate
    total = math.factorial(n) * float(np.sum((x + np.arange(steps)) ** -(n + 1.0)))
    x += steps
    total += math.factorial(n - 1) * x**-n if n else -math.log(x)
    total += math.factorial(n) * x ** -(n + 1) / 2
    for k, bernoulli in enumerate(_BERNOULLI, start=1):
        weight = math.factorial(2 * k + n - 1) / math.factorial(2 * k)
        total += bernoulli * weight * x ** -(2 * k + n)
    return total if n % 2 else -total


erf = _elementwise(math.erf)
erfc = _elementwise(math.erfc)
gamma = _elementwise(_gamma)
lambertw = _elementwise(lambda x: _lambert(x, lower=False))
lambertw_lower = _elementwise(lambda x: _lambert(x, lower=True))
polygamma = _elementwise(_polygamma)
