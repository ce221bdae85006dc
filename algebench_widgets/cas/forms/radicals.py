"""The real roots of a polynomial, where they have a formula worth reading."""

from collections.abc import Iterator
from math import comb, gcd

from flint import fmpq

from algebench_widgets.cas.algebra.cycles import as_fraction
from algebench_widgets.cas.algebra.functions import acos, cos
from algebench_widgets.cas.algebra.rings import factored
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import HALF, PI, ZERO, Term, total

# Up to this degree a polynomial is tried about the mean of its roots, where (x - 1)⁴ - 2 is sparse.
_MAX_SHIFTED_DEGREE = 12


def polynomial_roots(coefficients: dict[int, Term]) -> Iterator[Term]:
    """Some or all of the roots, given the coefficient of each power."""
    present = {power: value for power, value in coefficients.items() if sign(value)}
    # A coefficient that is zero only at these values stays in, so the form survives a slider.
    general = {
        n: c for n, c in coefficients.items() if c.has_params and n < max(present, default=0)
    }
    if general.keys() - present.keys():
        yield from _sparse_roots(general | present)
    yield from _sparse_roots(present)


def _sparse_roots(present: dict[int, Term]) -> Iterator[Term]:
    if len(present) < 2 or min(present) > 0:
        yield ZERO
    if len(present) < 2:
        return
    lowest = min(present)
    stride = gcd(*(power - lowest for power in present))
    degree = (max(present) - lowest) // stride
    dense = [present.get(lowest + k * stride, ZERO) for k in range(degree + 1)]
    for value in _roots(dense):
        if stride == 1:
            yield value
        elif sign(value) > 0 or stride % 2:
            root = (value * sign(value)) ** fmpq(1, stride) * sign(value)
            yield from (root,) if stride % 2 else (root, -root)


def _roots(dense: list[Term]) -> Iterator[Term]:
    degree = len(dense) - 1
    if degree == 1:
        yield -dense[0] / dense[1]
    elif degree == 2:
        c, b, a = dense
        discriminant = factored(b**2 - 4 * a * c)
        if sign(discriminant) >= 0:
            spread = discriminant**HALF if sign(discriminant) else ZERO
            yield from ((-b - spread) / (2 * a), (-b + spread) / (2 * a))
    elif dense[-2] is not ZERO and degree <= _MAX_SHIFTED_DEGREE:
        centre = -dense[-2] / (degree * dense[-1])
        shifted = {
            k: factored(
                total(dense[n] * comb(n, k) * centre ** (n - k) for n in range(k, degree + 1))
            )
            for k in range(degree + 1)
        }
        yield from (centre + root for root in polynomial_roots(shifted))
    elif degree == 3:
        yield from _trisections(dense[1] / dense[3], dense[0] / dense[3])


def _trisections(p: Term, q: Term) -> Iterator[Term]:
    """The roots of x³ + px + q, where they are cosines of simple angles."""
    if not p.has_params and not q.has_params and sign(4 * p**3 + 27 * q**2) < 0:
        radius = 2 * (-p / 3) ** HALF
        half_turns = as_fraction(acos(3 * q / (p * radius)) / PI, 12)
        if half_turns is not None:
            yield from (radius * cos(PI * (half_turns + 2 * k) / 3) for k in range(3))
