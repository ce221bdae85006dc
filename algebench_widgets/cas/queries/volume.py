"""The volume that a region sweeps out as it turns about a line. No part is counted twice."""

from typing import Literal

from algebench_widgets.cas.algebra.terms import Term, total
from algebench_widgets.cas.integrals.measure import Measure
from algebench_widgets.cas.integrals.revolution import Fold, Line, fold_of
from algebench_widgets.cas.integrals.stretch import Stretch
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.region import RegionQuery, difference, gap_between, larger
from algebench_widgets.formula import Node, Symbol, apply, number, tidied
from algebench_widgets.formula.build import PI, TRUE, TWO, ZERO, is_a, joined
from algebench_widgets.formula.problems import Definite
from algebench_widgets.records import Record


class Slicing(Record, frozen=True):
    """The volume is the sum of the `integrals`. There are two only where shells `overlap`."""

    way: Literal["disks", "washers", "shells"]
    integrals: tuple[Definite, ...]
    # A disk's radius, a washer's outer and inner radii, or a shell's radius and height.
    # Empty where no one formula gives them.
    sizes: tuple[Node, ...]
    # The axis runs through the region, so that its two sides sweep through each other.
    overlap: bool = False


class Volume(Record, frozen=True):
    volume: Measure
    slicing: Slicing
    pole: Number | None


class VolumeQuery(RegionQuery[Volume], frozen=True):
    line: Line

    def work(self, *, closed_forms: bool = True) -> Volume:
        stretch, height = self.stretch(closed_forms), difference(self.f, self.g)
        slicing = self._shells(stretch) if self.line.is_upright else self._washers(stretch)

        def volume() -> Term:
            stretch.require_real(height)
            return total(_part(stretch, each).integral(each.tree) for each in slicing.integrals)

        return Volume(stretch.measure(volume), slicing, stretch.pole(height))

    def _washers(self, stretch: Stretch) -> Slicing:
        at = self.line.at
        radii = [tidied(gap_between(stretch, curve, at)) for curve in (self.f, self.g)]
        squares = [_squared(radius) for radius in radii]
        sides = apply("mul", difference(self.f, at), difference(self.g, at))
        signs = {0} if ZERO in radii else stretch.signs(sides)
        disk = larger(stretch, squares[0], squares[1])
        outer = (radii[squares.index(disk)],) if disk in squares else ()
        if signs is not None and 1 not in signs:
            return Slicing("disks", (stretch.problem(_product(PI, disk)),), outer, -1 in signs)
        inner = tuple(radius for radius in radii if outer and radius != outer[0])
        washer: Node = apply("abs", difference(*squares))
        if outer and inner:
            washer = difference(disk, _squared(inner[0]))
        if signs is not None and -1 not in signs:
            sizes = outer + inner if inner else ()
            return Slicing("washers", (stretch.problem(_product(PI, washer)),), sizes)
        either = apply("piecewise", washer, apply("ge", sides, ZERO), disk, TRUE)
        return Slicing("washers", (stretch.problem(_product(PI, either)),), (), bool(signs))

    def _shells(self, stretch: Stretch) -> Slicing:
        def shells(side: Stretch, height: Node) -> tuple[Node, Definite]:
            radius = tidied(gap_between(side, Symbol(self.variable), self.line.at))
            return radius, side.problem(_product(TWO, PI, radius, height))

        fold = fold_of(stretch, self.line)
        side = fold.long if fold else stretch
        height = gap_between(side, self.f, self.g)
        radius, integral = shells(side, height)
        if fold and fold.short.signs(extra := self._uncovered(fold)) != {0}:
            return Slicing("shells", (integral, shells(fold.short, extra)[1]), (), overlap=True)
        return Slicing("shells", (integral,), (radius, height), overlap=bool(fold))

    def _uncovered(self, fold: Fold) -> Node:
        """The height of what the short side adds to a shell: above the long side's, and below."""
        short = fold.short

        def ends(f: Node, g: Node) -> tuple[Node, Node]:
            return larger(short, f, g, -1), larger(short, f, g)

        def length(lo: Node, hi: Node) -> Node:
            return ZERO if lo == hi else larger(short, ZERO, difference(hi, lo))

        bottom, top = ends(self.f, self.g)
        floor, roof = ends(fold.mirrored(self.f), fold.mirrored(self.g))
        above = length(larger(short, roof, bottom), top)
        below = length(bottom, larger(short, floor, top, -1))
        return joined("add", [part for part in (above, below) if part != ZERO] or [ZERO])


def _part(stretch: Stretch, integral: Definite) -> Stretch:
    return stretch.between(*(end for end in integral.places if not isinstance(end, str)))


def _squared(radius: Node) -> Node:
    if radius in (ZERO, number(1)):
        return radius
    return apply("pow", radius.arguments[0] if is_a(radius, "abs") else radius, TWO)


def _product(*factors: Node) -> Node:
    return apply("mul", *factors)
