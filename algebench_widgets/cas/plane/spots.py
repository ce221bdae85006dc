"""One point of a curve, with its tangent: exactly, if the point can be named."""

import math
from contextlib import suppress
from itertools import pairwise

import numpy as np

from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import compare, exact, sign
from algebench_widgets.cas.algebra.terms import HALF, Term
from algebench_widgets.cas.features.points import zeros
from algebench_widgets.cas.plane import polygons
from algebench_widgets.cas.plane.algebraic import Algebraic
from algebench_widgets.cas.plane.numbers import along, simple_numbers, value_of, written
from algebench_widgets.cas.plane.polynomials import NotPolynomial
from algebench_widgets.cas.plane.report import Spot
from algebench_widgets.cas.plane.track import Track, ranges_of
from algebench_widgets.cas.report import Number
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import Node, derivative, evaluate, number, substitute
from algebench_widgets.formula.plane import Implicit, Polar, SlopeField
from algebench_widgets.formula.plane.curve import Path

OFF_CURVE = Unknown("off_curve")
# A point may be given to four figures. This is a share of its distance from the origin.
_NEAR = 5e-4
_NAMING_STEPS = 5000


def _named(given: Number) -> Term | None:
    """Its closed form, or a short decimal, a fraction, a part of π or a root that it equals."""
    value = given.approx
    if given.tree:
        return value_of(given.tree)
    if float(f"{value:.6g}") == value:
        return value_of(number(value))
    for term in simple_numbers(value, 1e-12 * abs(value)):
        return term
    for square in simple_numbers(value**2, 1e-13 * value**2) if abs(value) < 1e3 else ():
        return square**HALF * (1 if value > 0 else -1)
    return None


def _heading(x: Number, y: Number, dx: Term | None, dy: Term | None) -> Spot:
    if dx is None or dy is None or not (sign(dx) or sign(dy)):
        return Spot(x, y, "singular")
    return Spot(x, y, "sloped", written(dy / dx)) if sign(dx) else Spot(x, y, "upright")


def on_implicit(curve: Implicit, x: Number, y: Number) -> Spot:
    place = _exact_place(curve, x, y)
    if place is None:
        return _nearby(curve, np.array([x.approx, y.approx]))
    at = dict(zip(curve.axes, place, strict=True))
    try:
        found = Algebraic(curve)
        across, up = (found.ring.value(found.poly.derivative(axis), place) for axis in (0, 1))
    except NotPolynomial:
        across, up = (value_of(derivative(curve.tree, name), at) for name in curve.axes)  # type: ignore[assignment]
    return _heading(written(place[0]), written(place[1]), up, across and -across)


def _exact_place(curve: Implicit, *given: Number) -> tuple[Term, Term] | None:
    """With one coordinate named, the other is a root of the equation."""
    x, y = named = [_named(each) for each in given]
    with attempt(_NAMING_STEPS):
        gap = x and y and value_of(curve.tree, dict(zip(curve.axes, (x, y), strict=True)))
        if x and y and gap and not sign(gap):
            return x, y
    reach = _NEAR * math.hypot(*(each.approx for each in given))
    for axis in sorted((0, 1), key=lambda axis: len(repr(given[axis].approx))):
        fixed, near = named[axis], given[1 - axis].approx
        if fixed is None or (tree := written(fixed).tree) is None:
            continue
        with attempt(_NAMING_STEPS):
            line = substitute(curve.tree, {curve.axes[axis]: tree})
            roots = zeros(along(line, curve.axes[1 - axis], (near - 1, near + 1))).points
            root = min(
                (p.location for p in roots), key=lambda r: abs(r.approx - near), default=None
            )
            is_near = root and abs(root.approx - near) <= reach
            if is_near and root and root.tree and (other := value_of(root.tree)):
                return (other, fixed) if axis else (fixed, other)
    return None


def _nearby(curve: Implicit, given: np.ndarray) -> Spot:
    """By Newton's method along the gradient."""
    trees = (curve.tree, *(derivative(curve.tree, name) for name in curve.axes))
    at, size = given, float(np.hypot(*given))
    for _ in range(8):
        here = dict(zip(curve.axes, at, strict=True))
        gap, across, up = (float(evaluate(tree, here)) for tree in trees)
        if not 0 < (steepness := across * across + up * up) < math.inf:
            break
        step = gap / steepness * np.array([across, up])
        at = at - step
        if not np.hypot(*(at - given)) <= _NEAR * size:
            break
        if np.hypot(*step) <= 1e-13 * size:
            x, y = (Number(each) for each in at.tolist())
            if abs(up) < 1e-11 * abs(across):
                return Spot(x, y, "upright")
            return Spot(
                x, y, "sloped", Number(0.0 if abs(across) < 1e-11 * abs(up) else -across / up)
            )
    raise Undecided(OFF_CURVE)


def on_path(curve: Path, time: Number) -> Spot:
    named = _named(time)
    t = exact(time.approx) if named is None else named

    def value(tree: Node) -> Term | None:
        return value_of(tree, {curve.variable: t})

    def shown(term: Term) -> Number:
        return written(term).rounded() if named is None else written(term)

    x, y = map(value, curve.position)
    if x is None or y is None:
        raise Undecided(OFF_CURVE)
    dx, dy = (value(derivative(tree, curve.variable)) for tree in curve.position)
    spot = _heading(shown(x), shown(y), dx, dy)
    if spot.tangent == "singular":
        with suppress(Undecided):
            spot = _through_a_stop(curve, t, spot)
    r = value(curve.r) if isinstance(curve, Polar) else None
    motion = (dx, dy, (dx**2 + dy**2) ** HALF if sign(dx) or sign(dy) else dx) if dx and dy else ()
    slope = spot.slope and (spot.slope.rounded() if named is None else spot.slope)
    return Spot(
        spot.x,
        spot.y,
        spot.tangent,
        slope,
        shown(t),
        shown(r) if r else None,
        tuple(map(shown, motion)),
    )


def _through_a_stop(curve: Path, t: Term, spot: Spot) -> Spot:
    """(t³, t³) comes to rest, and then goes on the way that it came."""
    for first, last in pairwise(Track(curve).headings(t)):
        if first.sense == last.sense:
            if first.slope is None and last.slope is None:
                return Spot(spot.x, spot.y, "upright")
            if first.slope and last.slope and not compare(first.slope, last.slope):
                return Spot(spot.x, spot.y, "sloped", written(first.slope))
    return spot


def path_through(curve: Path, x: Number, y: Number) -> Spot:
    """Where the path passes several times in different directions, the point is singular."""
    track, point = Track(curve), complex(x.approx, y.approx)
    ((lo, hi),) = ranges_of([track.lap])
    size = polygons.size_of(track.trace, [(lo, hi)])
    if track.origin == "shown":
        lo, hi = -10 * hi, 10 * hi
    within = _NEAR * (abs(point) or 1e-3 * size)
    (times,) = polygons.times_through(track.trace, (lo, hi), np.array([point]), within)
    spots = []
    for t in times:
        # Near a cusp the point hardly moves, so t is found less closely than the point.
        for guess in (*simple_numbers(t, 1e-7), *simple_numbers(t, 1e-3), None):
            time = written(guess) if guess else Number(t)
            misses = np.abs(track.trace(np.array([time.approx, t])) - point)
            if misses[0] <= 2 * misses[1] + 1e-14 * size:
                spots.append(on_path(curve, time))
                break
    if not spots:
        raise Undecided(OFF_CURVE)
    angles = [math.atan(s.slope.approx) if s.slope else math.pi / 2 for s in spots]
    is_one = all(abs(math.sin(angle - angles[0])) < 1e-6 for angle in angles)
    return spots[0] if is_one else Spot(spots[0].x, spots[0].y, "singular")


def on_field(field: SlopeField, x: Number, y: Number) -> Spot:
    named = [_named(each) for each in (x, y)]
    place = [term or exact(each.approx) for term, each in zip(named, (x, y), strict=True)]
    slope = value_of(field.rate, dict(zip(field.axes, place, strict=True)))
    if slope is None:
        return Spot(x, y, "singular")
    return Spot(x, y, "sloped", written(slope) if all(named) else written(slope).rounded())
