"""The special points of a polynomial curve, exactly and in the whole plane."""

from functools import cached_property
from itertools import combinations
from math import comb, prod

import numpy as np

from algebench_widgets.cas.algebra.signs import approx, compare, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.plane.conics import conic
from algebench_widgets.cas.plane.numbers import Place, point_of, value_of, written
from algebench_widgets.cas.plane.polynomials import NotPolynomial, PlaneRing, Poly
from algebench_widgets.cas.plane.report import CurvePoints, Mirror, Shape, Singularity
from algebench_widgets.formula.plane import Implicit


class Algebraic:
    """A repeated factor is taken once, so that (x - y)² = 0 is a line and is not singular."""

    def __init__(self, curve: Implicit) -> None:
        """Raises NotPolynomial."""
        self.curve, self.ring = curve, PlaneRing(curve.axes)
        top, _ = self.ring.fraction(curve.difference)
        if top.is_zero():
            raise NotPolynomial
        self.factors: list[Poly] = [f for f, _ in top.factor()[1] if self.ring.degree(f)]
        self.poly: Poly = prod(self.factors, start=top / top)
        self._flat: dict[tuple[int, int], list[Place]] = {}

    def _is_defined(self, place: Place) -> bool:
        return value_of(self.curve.tree, dict(zip(self.curve.axes, place, strict=True))) is not None

    def _critical(self, index: int, axis: int) -> list[Place]:
        """Where a factor and its derivative along an axis are both zero, unless that is a line."""
        if (index, axis) not in self._flat:
            factor = self.factors[index]
            slope = factor.derivative(axis)
            is_line = slope.is_zero() or factor.derivative(1 - axis).is_zero()
            self._flat[index, axis] = [] if is_line else self.ring.solutions(factor, slope)
        return self._flat[index, axis]

    def _levels(self, axis: int) -> list[Term]:
        lines = (factor for factor in self.factors if factor.derivative(axis).is_zero())
        return [root for line in lines for root in self.ring.roots(line, 1 - axis)]

    def tangents(self, axis: int) -> CurvePoints:
        """The smooth points at which the tangent runs along this axis."""
        across = self.poly.derivative(1 - axis)
        places = [
            place
            for index in range(len(self.factors))
            for place in self._critical(index, axis)
            if not self.ring.vanishes(across, place) and self._is_defined(place)
        ]
        lines = self._levels(axis)
        return CurvePoints(
            # A restriction may leave nothing of a line.
            status="unresolved" if lines and self.curve.condition else "resolved",
            points=tuple(map(point_of, _in_order(places))),
            lines=() if self.curve.condition else tuple(map(written, sorted(lines, key=approx))),
        )

    def singular_points(self) -> CurvePoints:
        upward = self.poly.derivative(1)
        own = (place for index in range(len(self.factors)) for place in self._critical(index, 0))
        places = [place for place in own if self.ring.vanishes(upward, place)]
        for first, second in combinations(self.factors, 2):
            places += self.ring.solutions(first, second)
        distinct = filter(self._is_defined, _in_order(places))
        points = tuple(point_of(place, self._sort_of(place)) for place in distinct)
        return CurvePoints(status="resolved", points=points)

    def _form(self, place: Place, order: int) -> list[Term]:
        """The derivatives of one order, by how often y is the variable."""

        def partial(ups: int) -> Poly:
            poly = self.poly
            for axis in [1] * ups + [0] * (order - ups):
                poly = poly.derivative(axis)
            return poly

        return [self.ring.value(partial(ups), place) for ups in range(order + 1)]

    def _sort_of(self, place: Place) -> Singularity:
        """From the first terms of the Taylor series there, whose lines are the tangents."""
        if self.curve.condition:  # it may cut some branches off
            return "singular"
        order = 2
        while not any(map(sign, form := self._form(place, order))):
            order += 1
        if order > 2:
            return "crossing" if _sign_changes(form) > 2 else "singular"
        xx, xy, yy = form
        if side := sign(xx * yy - xy**2):
            return "isolated" if side > 0 else "crossing"
        dx, dy = (-xy, xx) if sign(xx) else (yy, ZERO)
        xxx, xxy, xyy, yyy = self._form(place, 3)
        cubic = xxx * dx**3 + 3 * xxy * dx**2 * dy + 3 * xyy * dx * dy**2 + yyy * dy**3
        return "cusp" if sign(cubic) else "singular"

    def has_mirror(self, mirror: Mirror) -> bool:
        """True is a proof. False is none, as the real points may be symmetric all the same."""
        x, y = self.ring.x, self.ring.y
        image = {"x_axis": (x, -y), "y_axis": (-x, y), "origin": (-x, -y), "diagonal": (y, x)}
        mirrored = self.poly.compose(*image[mirror], *self.poly.context().gens()[2:])
        return self.is_whole and mirrored in (self.poly, -self.poly)

    @cached_property
    def is_whole(self) -> bool:
        """No restriction and no denominator takes a point away."""
        return not self.curve.condition and not any(
            not factor.gcd(divisor).is_constant() or self.ring.solutions(factor, divisor)
            for factor in self.factors
            for divisor in self.ring.divisors
            if self.ring.degree(divisor)
        )

    def shape(self) -> Shape:
        witness = self._some_point()
        if witness is None:
            return Shape(status="resolved", name="empty")
        if self.ring.degree(self.poly) > 2 or not self.is_whole:
            is_on = self._is_defined(witness)
            return Shape(status="resolved", witness=point_of(witness) if is_on else None)
        origin = ZERO, ZERO
        return conic(
            [*(term for order in (2, 1, 0) for term in self._form(origin, order))], witness
        )

    def _some_point(self) -> Place | None:
        """Any curve has a point that is nearest to the origin."""
        x, y = self.ring.x, self.ring.y
        places = []
        for factor in self.factors:
            radial = x * factor.derivative(1) - y * factor.derivative(0)
            is_round = radial.is_zero() or self.ring.degree(factor.gcd(radial))
            # Each circle about the origin meets the x axis. Those are quick to look for anyway.
            places += [] if factor == y else self.ring.solutions(factor, y)
            if not places and not is_round:
                places += self.ring.solutions(factor, radial)
        return min(places, key=lambda at: abs(complex(*map(approx, at))), default=None)


def _sign_changes(form: list[Term]) -> int:
    """Around a circle. Each is a branch that leaves the point."""
    order, angles = len(form) - 1, np.linspace(0.001, 0.001 + 2 * np.pi, 720)
    parts = [
        comb(order, ups) * approx(term) * np.cos(angles) ** (order - ups) * np.sin(angles) ** ups
        for ups, term in enumerate(form)
    ]
    values = np.sum(parts, axis=0)
    signs = np.sign(values[np.abs(values) > 1e-9 * np.abs(values).max()])
    return int(np.count_nonzero(np.diff(signs)))


def _in_order(places: list[Place]) -> list[Place]:
    distinct: list[Place] = []
    for x, y in sorted(places, key=lambda place: tuple(map(approx, place))):
        if all(compare(x, a) or compare(y, b) for a, b in distinct):
            distinct.append((x, y))
    return distinct
