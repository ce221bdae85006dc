"""The special points of any implicit curve, inside a window.

Boxes in which F or one of its slopes cannot be zero are dropped, and the rest are quartered. Each
cluster that is left must then hold a point that Newton's method or exact arithmetic confirms, or
the search counts as unfinished.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from algebench_widgets.cas.algebra.effort import Undecided, tick
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.plane.boxes import Floats, bounds_of
from algebench_widgets.cas.plane.numbers import point_of, simple_numbers, value_of
from algebench_widgets.cas.plane.report import CurvePoint, CurvePoints, Singularity, Window
from algebench_widgets.cas.report import Number
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import Node, evaluate
from algebench_widgets.formula.plane import Implicit
from algebench_widgets.formula.plane.curve import slope_of

_HALVINGS = 22
_MOST_BOXES = 40_000
_MOST_POINTS = 200
# The window is searched a little askew, so that no box has its edge on an axis.
_OVERHANG = np.array([0.0013709, 0.0021193])
# In radians: two directions that are closer than this count as one.
_SAME_DIRECTION = 0.1
UNFINISHED = Unknown("plane_unfinished")


class _Found(NamedTuple):
    point: CurvePoint
    # The axis that its tangent runs along, if it is smooth.
    axis: int | None


class Search:
    def __init__(self, curve: Implicit, window: Window) -> None:
        self.curve, self.window = curve, np.array(window)
        self._gradient = curve.gradient
        self._size = self.window[:, 1] - self.window[:, 0]

    def tangents(self, axis: int) -> CurvePoints:
        found, is_complete = self._along[axis]
        return _listed([each.point for each in found if each.axis == axis], is_complete)

    def singular_points(self) -> CurvePoints:
        points: list[CurvePoint] = []
        for point in (each.point for found, _ in self._along for each in found):
            if point.kind and all(np.abs(_at(point) - _at(p)).max() > 1e-7 for p in points):
                points.append(point)
        return _listed(points, all(is_complete for _, is_complete in self._along))

    @cached_property
    def _along(self) -> list[tuple[list[_Found], bool]]:
        return [self._search(slope) for slope in self._gradient]

    def _value(self, tree: Node, at: Floats) -> Floats:
        return evaluate(tree, dict(zip(self.curve.axes, at, strict=True)))

    def _search(self, slope: Node) -> tuple[list[_Found], bool]:
        corners = (self.window[:, 0] - self._size * _OVERHANG[0])[:, None]
        side = self._size * (1 + _OVERHANG.sum())
        for _ in range(_HALVINGS):
            tick()
            side = side / 2
            steps = np.array([[0, 1, 0, 1], [0, 0, 1, 1]]) * side[:, None]
            corners = (corners[:, :, None] + steps[:, None, :]).reshape(2, -1)
            for tree in (self.curve.difference, slope):
                sides = zip(corners, corners + side[:, None], strict=True)
                lo, hi = bounds_of(tree, dict(zip(self.curve.axes, sides, strict=True)))
                corners = corners[:, np.broadcast_to((lo <= 0) & (hi >= 0), corners.shape[1:])]
            if corners.shape[1] > _MOST_BOXES:
                return [], False
        clusters = list(_clusters(corners + side[:, None] / 2, 64 * side))
        if len(clusters) > _MOST_POINTS:
            return [], False
        settled = [self._settle(slope, cluster, side) for cluster in clusters]
        found = [each for each in settled if each and self._is_wanted(_at(each.point))]
        return found, all(settled)

    def _is_wanted(self, at: Floats) -> bool:
        is_inside = np.all((self.window[:, 0] <= at) & (at <= self.window[:, 1]))
        return bool(
            is_inside and (not self.curve.condition or self._value(self.curve.condition, at))
        )

    def _settle(self, slope: Node, cluster: Floats, side: Floats) -> _Found | None:
        middle = (cluster.min(axis=1) + cluster.max(axis=1)) / 2
        reach = np.ptp(cluster, axis=1) / 2 + 2 * side
        if (reach > 0.01 * self._size).any():
            return None
        point = self._exactly(slope, middle, reach)
        for pair in ((self.curve.difference, slope), self._gradient):
            at = None if point else self._newton(pair, middle)
            if at is not None and (np.abs(at - middle) <= reach).all() and self._is_on_curve(at):
                x, y = (Number(0.0 if abs(v) < 1e-14 else float(v)) for v in at)
                point = CurvePoint(x, y, "numeric")
        return self._classified(point) if point else None

    def _is_on_curve(self, at: Floats) -> bool:
        nearby = self._value(self.curve.difference, at + 1e-4 * self._size * (1, 0.7))
        return bool(abs(self._value(self.curve.difference, at)) <= 1e-6 * abs(nearby))

    def _exactly(self, slope: Node, middle: Floats, reach: Floats) -> CurvePoint | None:
        for place in product(*map(simple_numbers, middle.tolist(), reach.tolist())):
            at = dict(zip(self.curve.axes, place, strict=True))
            with suppress(Undecided):
                height, rise = value_of(self.curve.difference, at), value_of(slope, at)
                if height is not None and not sign(height) and (rise is None or not sign(rise)):
                    return point_of((place[0], place[1]))
        return None

    def _newton(self, pair: tuple[Node, Node], at: Floats) -> Floats | None:
        slopes = [[slope_of(tree, name) for name in self.curve.axes] for tree in pair]
        with suppress(np.linalg.LinAlgError):
            for _ in range(12):
                jacobian = [[self._value(tree, at) for tree in row] for row in slopes]
                step = np.linalg.solve(jacobian, [self._value(tree, at) for tree in pair])
                at = at - step
                if (np.abs(step) < 1e-13 * self._size).all():
                    return at
        return None

    def _classified(self, point: CurvePoint) -> _Found:
        """By the directions in which the curve leaves the point."""
        at = _at(point)
        angles = np.arange(-1, 14400) * np.pi / 7200
        circle = at[:, None] + 1e-6 * self._size.min() * np.array([np.cos(angles), np.sin(angles)])
        slopes = np.abs([self._value(tree, at) for tree in self._gradient])
        around = np.abs([self._value(tree, circle[:, 1000]) for tree in self._gradient])
        if np.isfinite(slopes).all() and np.abs(around - slopes).max() < 0.01 * slopes.max():
            return _Found(point, int(slopes.argmin()))
        values = self._value(self.curve.difference, circle)
        is_above, is_defined = values > 0, ~np.isnan(values)
        ways = angles[1:][(is_above[1:] != is_above[:-1]) & is_defined[1:] & is_defined[:-1]]
        kind: Singularity = "crossing" if len(ways) > 2 else "singular"
        if not is_defined.all():
            kind = "end" if len(ways) < 2 else "singular"
        elif len(ways) == 2:
            apart = np.pi - abs(ways[1] - ways[0] - np.pi)
            if np.pi - apart < _SAME_DIRECTION / 10:
                leans = np.abs([np.sin(ways[0]), np.cos(ways[0])])
                return _Found(point, int(leans.argmin()) if leans.min() < 0.01 else None)
            kind = "cusp" if apart < _SAME_DIRECTION else "corner"
        elif not len(ways) and np.abs(values).min() > 1e-3 * np.abs(values).max():
            kind = "isolated"
        return _Found(CurvePoint(point.x, point.y, "numeric", kind), None)


def _at(point: CurvePoint) -> Floats:
    return np.array([point.x.approx, point.y.approx])


def _clusters(points: Floats, gaps: Floats) -> Iterator[Floats]:
    """The points, parted wherever a gap runs right across or right up."""
    for axis in (0, 1):
        points = points[:, np.argsort(points[axis])]
        if len(cuts := np.flatnonzero(np.diff(points[axis]) > gaps[axis])):
            for part in np.split(points, cuts + 1, axis=1):
                yield from _clusters(part, gaps)
            return
    if points.size:
        yield points


def _listed(points: list[CurvePoint], is_complete: bool) -> CurvePoints:
    return CurvePoints(
        status="windowed" if is_complete else "unresolved",
        unknown=None if is_complete else UNFINISHED,
        points=tuple(sorted(points, key=lambda point: tuple(_at(point).round(9)))),
    )
