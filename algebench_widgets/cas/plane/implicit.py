"""The features of an implicit curve: exact for a polynomial, and otherwise within a window."""

from contextlib import suppress
from typing import get_args

import numpy as np

from algebench_widgets.cas.features.points import zeros
from algebench_widgets.cas.plane.algebraic import Algebraic
from algebench_widgets.cas.plane.boxes import Floats
from algebench_widgets.cas.plane.numbers import along
from algebench_widgets.cas.plane.polynomials import NotPolynomial
from algebench_widgets.cas.plane.report import (
    CurvePoint,
    CurvePoints,
    Mirror,
    Shape,
    Symmetries,
    Window,
)
from algebench_widgets.cas.plane.search import Search
from algebench_widgets.cas.report import Number
from algebench_widgets.cas.unknown import NO_METHOD
from algebench_widgets.formula import evaluate, substitute
from algebench_widgets.formula.plane import Implicit

_IMAGES: dict[Mirror, Floats] = {
    "x_axis": np.array([[1, 0], [0, -1]]),
    "y_axis": np.array([[-1, 0], [0, 1]]),
    "origin": np.array([[-1, 0], [0, -1]]),
    "diagonal": np.array([[0, 1], [1, 0]]),
}
_CHORDS = 2000


class ImplicitFeatures:
    """Each public method finds the field of `CurveFeatures` that has its name."""

    def __init__(self, curve: Implicit, window: Window) -> None:
        self.curve, self.window = curve, window
        self._algebraic: Algebraic | None = None
        with suppress(NotPolynomial):
            self._algebraic = Algebraic(curve)
        self._finder = self._algebraic or Search(curve, window)

    def horizontal_tangents(self) -> CurvePoints:
        return self._finder.tangents(0)

    def vertical_tangents(self) -> CurvePoints:
        return self._finder.tangents(1)

    def singular_points(self) -> CurvePoints:
        return self._finder.singular_points()

    def shape(self) -> Shape:
        return self._algebraic.shape() if self._algebraic else Shape(unknown=NO_METHOD)

    def x_intercepts(self) -> CurvePoints:
        return self._intercepts(0)

    def y_intercepts(self) -> CurvePoints:
        return self._intercepts(1)

    def _intercepts(self, axis: int) -> CurvePoints:
        axes, (lo, hi), zero = self.curve.axes, self.window[axis], Number.exactly(0)
        found = zeros(along(substitute(self.curve.tree, {axes[1 - axis]: 0}), axes[axis], (lo, hi)))
        is_endless = found.status == "windowed" or (found.status == "resolved" and found.searched)
        points = (
            CurvePoint(*((p.location, zero), (zero, p.location))[axis], p.certainty)
            for p in found.points
            if not is_endless or lo <= p.location.approx <= hi
        )
        is_covered = found.searched and found.searched[0] <= lo and hi <= found.searched[1]
        return CurvePoints(
            status=("windowed" if is_covered else "unresolved") if is_endless else found.status,
            unknown=found.unknown,
            points=tuple(points),
            lines=(zero,) if found.stretches else (),
            stretches=tuple(each for each in found.stretches if (each.lo, each.hi) != (None, None)),
        )

    def symmetry(self) -> Symmetries:
        """A mirror holds if it leaves the equation as it is, and fails if it moves a point off."""
        holds: list[Mirror] = []
        fails: list[Mirror] = []
        window = np.array(self.window)
        anywhere = np.random.default_rng(0).uniform(window[:, 0], window[:, 1], (2 * _CHORDS, 2)).T
        on_curve = self._crossings(anywhere[:, :_CHORDS], anywhere[:, _CHORDS:])
        is_proved = True
        for mirror in get_args(Mirror):
            image = _IMAGES[mirror]
            if self._algebraic and self._algebraic.has_mirror(mirror):
                holds.append(mirror)
            elif self._is_off(image @ on_curve).any():
                fails.append(mirror)
            elif on_curve.size and self._matches(anywhere, image):
                holds.append(mirror)
                is_proved = False
        is_known = len(holds) + len(fails) == len(_IMAGES)
        return Symmetries(
            status=("resolved" if is_proved else "windowed") if is_known else "unresolved",
            unknown=None if is_known else NO_METHOD,
            holds=tuple(holds),
            fails=tuple(fails),
        )

    def _value(self, points: Floats) -> Floats:
        return evaluate(self.curve.tree, dict(zip(self.curve.axes, points, strict=True)))

    def _matches(self, points: Floats, image: Floats) -> bool:
        """The slopes must match too, as they show a small term that a large one swamps in F."""

        def slopes(at: Floats) -> Floats:
            place = dict(zip(self.curve.axes, at, strict=True))
            return np.array([evaluate(tree, place) + 0 * at[0] for tree in self.curve.gradient])

        here, there = self._value(points), self._value(image @ points)
        before, after = slopes(points), slopes(image @ points)
        known = np.isfinite(here) & np.isfinite(before + after).all(axis=0)
        return bool(known.any()) and any(
            np.allclose(here, side * there, 1e-11, 0, equal_nan=True)
            and np.allclose(image @ before[:, known], side * after[:, known], 1e-9, 0)
            for side in (1, -1)
        )

    def _crossings(self, starts: Floats, ends: Floats) -> Floats:
        """Points of the curve, by bisecting the chords along which F changes sign."""
        at_first = self._value(starts)
        differ = np.sign(at_first) * np.sign(self._value(ends)) < 0
        starts, ends, at_first = starts[:, differ], ends[:, differ], at_first[differ]
        for _ in range(52):
            middles = (starts + ends) / 2
            is_early = np.sign(self._value(middles)) == np.sign(at_first)
            starts, ends = np.where(is_early, middles, starts), np.where(is_early, ends, middles)
        return starts[:, np.abs(self._value(starts)) < 1e-9 * np.abs(at_first)]

    def _is_off(self, points: Floats) -> Floats:
        """Whether F is undefined, or is plainly no nearer to zero than it is close by."""
        step = 1e-7 * np.ptp(self.window, axis=1)[:, None]
        here, beside = self._value(points), self._value(points + step * [[1], [0.618]])
        with np.errstate(invalid="ignore"):
            return np.asarray(np.isnan(here) | (np.abs(here - beside) < 1e-3 * np.abs(here)))
