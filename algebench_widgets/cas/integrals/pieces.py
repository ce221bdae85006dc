"""An interval of integration, cut wherever the integrand breaks or changes its formula."""

from typing import NamedTuple

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import Bound, approx, compare, inside
from algebench_widgets.cas.function.chart import Cut, Segment, bound
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.unknown import Unknown

NOT_REAL = Unknown("integrand_not_real")


class Span(NamedTuple):
    """An open interval on which the integrand is one smooth term, unless it is in doubt."""

    lo: Bound
    hi: Bound
    segment: Segment
    # The break at `lo`, if it is not the interval's own end.
    start: Cut | None


def window_for(lo: Bound, hi: Bound) -> tuple[float, float] | None:
    """A window that makes a Function search at least this far."""
    ends = [approx(numeric(end)) for end in (lo, hi) if end is not None]
    if not ends:
        return None
    return ends[0] - 1 - 20 * (lo is None), ends[-1] + 1 + 20 * (hi is None)


def spans(f: Function, lo: Bound, hi: Bound) -> list[Span]:
    """From left to right. Raises Undecided if the integrand is not real on one of them."""
    found = []
    for start, segment, stop in f.cells.spans():
        a, b = bound(start), bound(stop)
        if (lo is None or b is None or compare(lo, b) < 0) and (
            hi is None or a is None or compare(a, hi) < 0
        ):
            is_cut = a is not None and inside(a, lo, hi)
            end = b if b is not None and inside(b, lo, hi) else hi
            found.append(Span(a if is_cut else lo, end, segment, start if is_cut else None))
    if any(span.segment.term is None and not span.segment.doubt for span in found):
        raise Undecided(NOT_REAL)
    return found
