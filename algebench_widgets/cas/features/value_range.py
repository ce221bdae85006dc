"""The range: the union of the images of the segments on which f is monotone."""

from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import compare, underflows
from algebench_widgets.cas.features.coverage import COMPLETE
from algebench_widgets.cas.features.images import Image, Level, images_of, joined
from algebench_widgets.cas.features.stepped_range import stepped_range
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import Cut, Segment, bound
from algebench_widgets.cas.limits.envelope import Envelope, is_tame
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.notation import set_latex
from algebench_widgets.cas.report import Interval, Number, RealSet
from algebench_widgets.cas.roots.rolle import rolle_roots
from algebench_widgets.cas.unknown import BEYOND_REACH, TOO_LARGE, TOO_SMALL, Unknown

_ENDLESS_TURNS = Unknown("endless_turns")
_ENDLESS_PIECES = Unknown("endless_pieces")
# In ticks: see `attempt`.
_ENVELOPE_STEPS = 5000


def value_range(writer: Writer) -> RealSet:
    f, chart = writer.function, writer.function.chart(1)
    union = joined(images_of(f))
    for lo, segment, hi in chart.spans():
        is_copy = f.repeats and bool(chart.cuts) and None in (lo, hi)
        if segment.doubt and not is_copy and not any(_holds(i, segment, lo, hi) for i in union):
            if stepped := stepped_range(writer, union):
                return stepped
            endless = _ENDLESS_TURNS if segment.term else _ENDLESS_PIECES
            return RealSet(unknown=endless if segment.doubt == BEYOND_REACH else segment.doubt)
    intervals = tuple(_interval(writer, low, high) for low, high in union)
    assumed = dict(f.values)
    return RealSet(**COMPLETE, assumed=assumed, latex=set_latex(intervals), intervals=intervals)


def _holds(image: Image, segment: Segment, lo: Cut | None, hi: Cut | None) -> bool:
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


def _interval(writer: Writer, low: Level, high: Level) -> Interval:
    lo, hi = level_number(writer, low), level_number(writer, high)
    return Interval(
        lo.approx if lo else None, hi.approx if hi else None, low.reached, high.reached, lo, hi
    )


def level_number(writer: Writer, level: Level) -> Number | None:
    value, cut = level.height.value, level.cut
    if value is None:
        return None
    if underflows(value):  # written as 0, it would put 0 in the range
        raise Undecided(TOO_SMALL)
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
