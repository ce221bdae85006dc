"""Name the curve ax² + 2bxy + cy² + 2dx + 2ey + f = 0, which is known to have a real point."""

from collections.abc import Sequence
from functools import partial

from algebench_widgets.cas.algebra.signs import approx, sign
from algebench_widgets.cas.algebra.terms import HALF, ZERO, Term
from algebench_widgets.cas.plane.numbers import Place, point_of, written
from algebench_widgets.cas.plane.report import Shape


def conic(derivatives: Sequence[Term], witness: Place) -> Shape:
    """From F_xx, F_xy, F_yy, F_x, F_y and F at the origin."""
    a, b, c, d, e = (each / 2 for each in derivatives[:5])
    f = derivatives[5]
    shape = partial(Shape, status="resolved", witness=point_of(witness))
    minor = a * c - b**2
    if sign(minor) == 0:
        if sign(2 * b * d * e - a * e**2 - c * d**2):
            return shape(name="parabola", centre=point_of(_vertex(a, b, c, d, e, f)))
        is_pair = sign(a + c) and sign(d**2 + e**2 - (a + c) * f)
        return shape(name="parallel_lines" if is_pair else "line")
    x, y = (b * e - c * d) / minor, (b * d - a * e) / minor
    level, centre = -(d * x + e * y + f), point_of((x, y))
    if sign(level) == 0:
        return shape(name="point" if sign(minor) > 0 else "crossing_lines", centre=centre)
    gap = (a - c) ** 2 + 4 * b**2
    spread = gap**HALF if sign(gap) else ZERO
    squares = sorted((2 * level / (a + c + side) for side in (spread, -spread)), key=approx)[::-1]
    sizes = tuple(written((square * sign(square)) ** HALF) for square in squares)
    if not sign(gap):
        return shape(name="circle", centre=centre, sizes=sizes[:1])
    return shape(name="ellipse" if sign(minor) > 0 else "hyperbola", centre=centre, sizes=sizes)


def _vertex(a: Term, b: Term, c: Term, d: Term, e: Term, f: Term) -> Place:
    """With (p, q) across the axis, the equation is k u² + 2 g u + 2 h v + f in u and v."""
    p, q = (a, b) if sign(a) else (b, c)
    norm = p**2 + q**2
    k, g, h = (a + c) * norm, d * p + e * q, e * p - d * q
    u = -g / k
    v = -(g * u + f) / (2 * h)
    return u * p - v * q, u * q + v * p
