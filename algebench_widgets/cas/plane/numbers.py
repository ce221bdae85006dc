"""Trees with no parameters as terms, and terms as a report's numbers."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction

from flint import fmpq

from algebench_widgets.cas.algebra.terms import ONE, PI, Term, num
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.function.branch import Branch, Undefined
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.plane.report import CurvePoint, Singularity
from algebench_widgets.cas.report import Number
from algebench_widgets.formula import Formula, Node, Symbol

Place = tuple[Term, Term]

_LONGEST_FORM = 36
_LARGEST_DENOMINATOR = 48


def along(tree: Node, variable: str, window: tuple[float, float] | None = None) -> Writer:
    """The tree as a function of its one variable."""
    return writer_for(Formula("", tree, "", variable, (variable,)), {}, window)


def value_of(tree: Node, at: Mapping[str, Term] = {}) -> Term | None:
    """None where the tree is undefined."""
    try:
        return Branch(at, AtPoint(ONE)).read(tree)
    except (Undefined, ZeroDivisionError):
        return None


def written(value: Term) -> Number:
    return along(Symbol("x"), "x").number(value, lambda: value, _LONGEST_FORM)


def point_of(place: Place, kind: Singularity | None = None, t: Term | None = None) -> CurvePoint:
    (x, y), time = map(written, place), written(t) if t else None
    return CurvePoint(x, y, "exact" if x.latex and y.latex else "certified", kind, time)


def simple_numbers(value: float, tolerance: float) -> Iterator[Term]:
    """A small fraction, or one of π, that is this near to the value. It proves nothing."""
    for unit, size in ((ONE, 1.0), (PI, math.pi)):
        fraction = Fraction(value / size).limit_denominator(_LARGEST_DENOMINATOR)
        if abs(fraction * size - value) <= tolerance:
            yield unit * num(fmpq(fraction.numerator, fraction.denominator))
