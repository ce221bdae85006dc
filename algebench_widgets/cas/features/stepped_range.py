"""The range of a function that climbs by equal steps, as floor(x) and x + floor(x) do.

If f(x + p) = f(x) + c, its range is that of one period, moved by every multiple of c.
"""

from collections.abc import Sequence

from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.signs import approx, compare, sign
from algebench_widgets.cas.algebra.terms import ONE, ZERO, Term
from algebench_widgets.cas.features.coverage import COMPLETE
from algebench_widgets.cas.features.families import free_letter, progression
from algebench_widgets.cas.features.images import Image, Level, joined
from algebench_widgets.cas.features.patterns import Pattern, listed_range, step_pattern
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.notation import endless_union_latex
from algebench_widgets.cas.report import Interval, Number, RealSet
from algebench_widgets.notation.intervals import REALS_LATEX, interval_latex

_INTEGERS = r"\mathbb{Z}"
# How many steps are listed on each side of zero.
_LISTED = 3


def stepped_range(writer: Writer, images: Sequence[Image]) -> RealSet | None:
    """None unless f is of this sort, and `images` hold a whole period's values."""
    f = writer.function
    listed = listed_range(f, f.chart(1))
    pattern = step_pattern(f, listed) if listed else None
    if not (images and pattern and f.drift and sign(f.drift.slope)):
        return None
    rise = pattern._replace(period=pattern.period * f.drift.slope * sign(f.drift.slope))
    step, assumed = numeric(rise.period), dict(f.values)
    cycle = _one_step(images, step)
    if cycle is None:
        everything = (Interval(None, None),)
        return RealSet(**COMPLETE, assumed=assumed, latex=REALS_LATEX, intervals=everything)

    def number(level: Level) -> Number:
        return writer.number(level.value, lambda: _named(writer, level, rise))

    intervals = []
    for turns in range(-_LISTED, _LISTED + 1):
        for low, high in cycle:
            lo, hi = (number(level.raised(step, turns)) for level in (low, high))
            intervals.append(Interval(lo.approx, hi.approx, low.reached, high.reached, lo, hi))
    cover = COMPLETE | {"searched": (intervals[0].ends.low, intervals[-1].ends.high)}
    latex = _latex(writer, cycle, rise)
    return RealSet(**cover, assumed=assumed, latex=latex, intervals=tuple(intervals))


def _one_step(images: Sequence[Image], step: Term) -> list[Image] | None:
    """The range's intervals that begin in [0, step); None if it is the whole line."""
    if any(level.height.infinite for image in images for level in image):
        return None
    lowered: dict[object, Image] = {}
    for low, high in images:
        turns = -AtPoint(ZERO).floor(low.value / step)
        low, high = low.raised(step, turns), high.raised(step, turns)
        lowered.setdefault((low.value, high.value, low.reached, high.reached), (low, high))
    # An interval no longer than a step meets only those that begin within two steps of it.
    copies = joined(
        (low.raised(step, turns), high.raised(step, turns))
        for low, high in lowered.values()
        for turns in range(-2, 3)
    )
    if any(compare(high.value - low.value, step) > 0 for low, high in copies):
        return None
    return [each for each in copies if AtPoint(ZERO).floor(each[0].value / step) == 0]


def _named(writer: Writer, level: Level, rise: Pattern) -> Term | None:
    assert level.cut is not None
    place = writer.place_of(level.cut)
    if level.reached:
        name: Term | None = at(level.term, place)
    else:
        name = limit(level.term, Approach(place, level.heading)).value
    return name + rise.period * level.turns if name and rise.is_steady else None


def _latex(writer: Writer, cycle: Sequence[Image], rise: Pattern) -> str:
    def end(level: Level) -> str:
        form = writer.form(level.value, lambda: _named(writer, level, rise))
        return progression(writer, form or approx(level.value), rise)[0]

    index = rf"{free_letter(writer.function)} \in {_INTEGERS}"
    if all(compare(low.value, high.value) == 0 for low, high in cycle):
        if rise.period is ONE and [low.value for low, _ in cycle] == [ZERO]:
            return _INTEGERS
        members = r",\ ".join(end(low) for low, _ in cycle)
        return rf"\left\{{{members} : {index}\right\}}"
    parts = [interval_latex(end(a), end(b), (a.reached, b.reached)) for a, b in cycle]
    return endless_union_latex(index, parts)
