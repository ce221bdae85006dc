"""The range: the union of the images of the segments on which f is monotone."""

from collections.abc import Iterator
from functools import cmp_to_key
from typing import Literal, NamedTuple

from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import as_sign, between, compare
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.features.coverage import COMPLETE
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import Cut, Segment, bound
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.envelope import Envelope, is_tame
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach, Tendency, finite
from algebench_widgets.cas.limits.subsequences import subsequences
from algebench_widgets.cas.notation import set_latex
from algebench_widgets.cas.report import Interval, Number, RealSet
from algebench_widgets.cas.roots.rolle import rolle_roots
from algebench_widgets.cas.unknown import BEYOND_REACH, TOO_LARGE, Unknown

_ENDLESS_TURNS = Unknown("endless_turns")
_ENDLESS_PIECES = Unknown("endless_pieces")
# In ticks: see `attempt`.
_ENVELOPE_STEPS = 5000


class _Level(NamedTuple):
    """A height that f reaches, or only approaches, at one end of a segment."""

    height: Tendency
    reached: bool
    term: Term
    cut: Cut | None
    heading: Literal[-1, 1]


_Image = tuple[_Level, _Level]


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
    f, chart = writer.function, writer.function.chart(1)
    joined: list[_Image] = []
    for low, high in sorted(_images(f), key=lambda image: cmp_to_key(_bottom_first)(image[0])):
        gap = _order(low, joined[-1][1]) if joined else 1
        if gap < 0 or (gap == 0 and (low.reached or joined[-1][1].reached)):
            low, top = joined.pop()
            high = max(top, high, key=cmp_to_key(_top_last))
        joined.append((low, high))
    for lo, segment, hi in chart.spans():
        is_copy = f.repeats and bool(chart.cuts) and None in (lo, hi)
        if segment.doubt and not is_copy and not any(_holds(i, segment, lo, hi) for i in joined):
            endless = _ENDLESS_TURNS if segment.term else _ENDLESS_PIECES
            return RealSet(unknown=endless if segment.doubt == BEYOND_REACH else segment.doubt)
    intervals = tuple(_interval(writer, low, high) for low, high in joined)
    assumed = dict(f.values)
    return RealSet(**COMPLETE, assumed=assumed, latex=set_latex(intervals), intervals=intervals)


def _images(f: Function) -> Iterator[_Image]:
    """Intervals of values that f certainly takes."""
    chart = f.chart(1)
    spans = list(chart.spans())
    if f.repeats and chart.cuts:
        # One whole copy of each segment; the listing's own ends cut the outermost ones short.
        spans = list({lo.original: (lo, p, hi) for lo, p, hi in spans[2:-2] if lo}.values())
    for lo, segment, hi in spans:
        if segment.term is None:
            continue
        if segment.sign == 0:
            inner = Cut(between(bound(lo), bound(hi)))
            yield (_levels(f, segment.term, inner, 1)[0],) * 2
            continue
        ends = [*_levels(f, segment.term, lo, -1), *_levels(f, segment.term, hi, 1)]
        low, high = (pick(ends, key=cmp_to_key(_order)) for pick in (min, max))
        if _order(low, high):
            yield low, high
    for cut in dict.fromkeys(cut.original for _, cut, _ in chart.joints()):
        if cut.here.term and (value := f.value_on(cut)):
            yield (_Level(finite(value), True, cut.here.term, cut, 1),) * 2


def _levels(f: Function, term: Term, cut: Cut | None, heading: Literal[-1, 1]) -> list[_Level]:
    if cut is not None and cut.source is None:
        return [_Level(finite(at(numeric(term), cut.x)), True, term, cut, heading)]
    approach = Approach(None, heading)
    heights = [limit(numeric(term), approach) if cut is None else f.limit_at(cut, heading)]
    if heights[0].kind == "none":
        straightened = Approach(bound(cut and cut.original), heading).straighten(numeric(term))
        heights = [height for _, height in subsequences(straightened, special=False)]
    return [_Level(height, False, term, cut, heading) for height in heights]


def _holds(image: _Image, segment: Segment, lo: Cut | None, hi: Cut | None) -> bool:
    """Whether an envelope keeps f within an image, on a segment where it turns without end."""
    if all(level.height.infinite for level in image):
        return True
    approach = Approach(bound(hi), 1) if lo and not lo.source else Approach(bound(lo), -1)
    with attempt(_ENVELOPE_STEPS):
        if segment.term is None:
            return False
        envelope = Envelope(approach)
        bounds = envelope.bounds(numeric(segment.term))
        for level, limit_term, side in zip(image, bounds, (1, -1), strict=True):
            if level.height.value is not None:
                room = envelope.sign((limit_term - level.height.value) * side)
                if room != 1 and not (room == 0 and level.reached):
                    return False
        where = bound(lo), bound(hi)
        return all(is_tame(t) and not rolle_roots(t, *where) for t in envelope.relied_on)
    return False


def _interval(writer: Writer, low: _Level, high: _Level) -> Interval:
    lo, hi = _number(writer, low), _number(writer, high)
    return Interval(
        lo.approx if lo else None, hi.approx if hi else None, low.reached, high.reached, lo, hi
    )


def _number(writer: Writer, level: _Level) -> Number | None:
    value, cut = level.height.value, level.cut
    if value is None:
        return None
    if cut is None:
        return writer.number(value, lambda: limit(level.term, Approach(None, level.heading)).value)
    if cut.source is None:
        return writer.number(value, lambda: at(level.term, cut.x))
    own = writer.function.value_on(cut)
    is_own = own is not None and compare(own, value) == 0
    number = writer.value(cut) if is_own else writer.limit(cut, level.heading).value
    if number is None:
        raise Undecided(TOO_LARGE)
    return number
