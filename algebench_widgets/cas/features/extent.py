"""The values that f takes: at zero, and altogether."""

from functools import cmp_to_key
from typing import Literal, NamedTuple

from algebench_widgets.cas.algebra.calculus import at, derivative, numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import as_sign, between, compare, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.curve.chart import Cut, bound
from algebench_widgets.cas.curve.curve import Curve
from algebench_widgets.cas.features.coverage import COMPLETE, assumed_by_branches
from algebench_widgets.cas.features.writer import TOO_LARGE, Writer
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach, Tendency, finite
from algebench_widgets.cas.limits.witnesses import witnesses
from algebench_widgets.cas.notation import set_latex
from algebench_widgets.cas.report import Intercept, Interval, Number, RealSet
from algebench_widgets.cas.roots.solve import BEYOND_REACH

_ENDLESS_TURNS = "The curve turns too often for its highest and lowest values to be proved."


def y_intercept(writer: Writer) -> Intercept:
    value = writer.curve.value_at(ZERO)
    number = value and writer.constant(value)
    return Intercept(**COMPLETE, value=number, assumed=assumed_by_branches(writer))


def value_set(curve: Curve) -> list[Term]:
    """One value from each cell and each break."""
    cells = curve.searched_cells
    inner = [
        at(numeric(cell.term), between(bound(lo), bound(hi)))
        for lo, cell, hi in cells.spans()
        if cell.term
    ]
    return inner + [value for _, cut, _ in cells.joints() if (value := curve.value_on(cut))]


def is_constant(curve: Curve) -> bool:
    """Whether f takes just one value, wherever it was found to have one."""
    for lo, cell, hi in curve.searched_cells.spans():
        if cell.term and sign(derivative(numeric(cell.term)), between(bound(lo), bound(hi))):
            return False
    values = value_set(curve)
    return all(compare(value, values[0]) == 0 for value in values)


def degeneracy(curve: Curve) -> Literal["constant", "nowhere_real"] | None:
    cells = curve.cells
    if any(piece.doubt for piece in (cells.pieces[1:-1] if curve.repeats else cells.pieces)):
        return None
    parts = [*cells.pieces, *(cut.here for _, cut, _ in cells.joints())]
    if not any(part.term for part in parts):
        return None if any(cut.here.doubt for cut in cells.cuts) else "nowhere_real"
    return "constant" if all(p.term or p.doubt for p in parts) and is_constant(curve) else None


class _Level(NamedTuple):
    """A height that f reaches, or only approaches, at one end of a piece."""

    height: Tendency
    reached: bool
    term: Term
    cut: Cut | None
    heading: Literal[-1, 1]


def _order(a: _Level, b: _Level) -> int:
    if a.height.value is None or b.height.value is None:
        ranks = {"-inf": -1, "+inf": 1}
        return as_sign(ranks.get(a.height.kind, 0) - ranks.get(b.height.kind, 0))
    return compare(a.height.value, b.height.value)


def _bottom_first(a: _Level, b: _Level) -> int:
    return _order(a, b) or b.reached - a.reached


def _top_last(a: _Level, b: _Level) -> int:
    return _order(a, b) or a.reached - b.reached


def value_range(writer: Writer) -> RealSet:
    """The union of the images of the pieces on which f is monotone."""
    images, doubt = _images(writer.curve)
    joined: list[tuple[_Level, _Level]] = []
    for low, high in sorted(images, key=lambda image: cmp_to_key(_bottom_first)(image[0])):
        gap = _order(low, joined[-1][1]) if joined else 1
        if gap < 0 or (gap == 0 and (low.reached or joined[-1][1].reached)):
            low, top = joined.pop()
            high = max(top, high, key=cmp_to_key(_top_last))
        joined.append((low, high))
    if doubt and not (len(joined) == 1 and all(end.height.infinite for end in joined[0])):
        return RealSet(reason=_ENDLESS_TURNS if doubt == BEYOND_REACH else doubt)
    intervals = tuple(_interval(writer, low, high) for low, high in joined)
    assumed = dict(writer.curve.values)
    return RealSet(**COMPLETE, assumed=assumed, latex=set_latex(intervals), intervals=intervals)


def _images(curve: Curve) -> tuple[list[tuple[_Level, _Level]], str | None]:
    """Intervals of values that f certainly takes, and the reason why there may be more."""
    chart, images, doubt = curve.chart(1), [], None
    for lo, piece, hi in chart.spans():
        stops_short = any(cut and not cut.source for cut in (lo, hi))
        if piece.doubt and not (curve.repeats and None in (lo, hi)):
            doubt = doubt or piece.doubt
        if piece.term is None or (curve.repeats and stops_short):
            continue
        ends = [
            *_levels(curve, piece.term, lo, -1, piece.sign == 0),
            *_levels(curve, piece.term, hi, 1, piece.sign == 0),
        ]
        images.append((min(ends, key=cmp_to_key(_order)), max(ends, key=cmp_to_key(_order))))
        if piece.doubt and _order(*images[-1]) == 0:
            images.pop()
    for _, cut, _ in chart.joints():
        if cut.here.term and (value := curve.value_on(cut)):
            level = _Level(finite(value), True, cut.here.term, cut, 1)
            images.append((level, level))
    return images, doubt


def _levels(
    curve: Curve, term: Term, cut: Cut | None, heading: Literal[-1, 1], is_flat: bool
) -> list[_Level]:
    if cut is not None and cut.source is None:
        return [_Level(finite(at(numeric(term), cut.x)), True, term, cut, heading)]
    approach = Approach(None, heading)
    heights = [limit(numeric(term), approach) if cut is None else curve.limit_at(cut, heading)]
    if heights[0].kind == "none":
        straightened = Approach(bound(cut and cut.original), heading).straighten(numeric(term))
        heights = [height for _, height in witnesses(straightened, special=False)]
    return [_Level(height, is_flat, term, cut, heading) for height in heights]


def _interval(writer: Writer, low: _Level, high: _Level) -> Interval:
    lo, hi = _number(writer, low), _number(writer, high)
    return Interval(lo and lo.approx, hi and hi.approx, low.reached, high.reached, lo, hi)


def _number(writer: Writer, level: _Level) -> Number | None:
    value, cut = level.height.value, level.cut
    if value is None:
        return None
    if cut is None:
        return writer.number(value, lambda: limit(level.term, Approach(None, level.heading)).value)
    own = writer.curve.value_on(cut)
    is_own = own is not None and compare(own, value) == 0
    number = writer.value(cut) if is_own else writer.limit(cut, level.heading).value
    if number is None:
        raise Undecided(TOO_LARGE)
    return number
