"""Places and intervals on the x axis that are worth asking about."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, permutations
from random import Random

from algebench_widgets import cas
from algebench_widgets.cas.number import Number
from algebench_widgets.formula import Apply, Symbol, apply, symbols_of
from algebench_widgets.quiz.claims import Feature, Location, OpenInterval
from algebench_widgets.quiz.decimals import round_step
from algebench_widgets.quiz.subject import Subject, inside, is_known, same_place
from algebench_widgets.quiz.writing.phrases import uses

_MOST_PARAMETERS = 6
_WAVES = ("sin", "cos", "tan", "cot", "sec", "csc")


def has_waves(subject: Subject) -> bool:
    return uses(subject.tree, *_WAVES)


def _is_trigonometric(subject: Subject) -> bool:
    """Whether parts of π are easier to put in than whole numbers."""
    has_pi = uses(subject.tree, "pi")
    return has_waves(subject) and not has_pi and not subject.values and 2 < subject.width < 60


@lru_cache(maxsize=8)
def round_places(subject: Subject) -> tuple[Number, ...]:
    """Evenly spaced and easy to work with, from left to right: whole numbers, or parts of π."""
    lo, hi = subject.x_range
    if _is_trigonometric(subject):
        unit, step = Number.of(Apply("pi"), math.pi), Fraction(1, 4 if subject.width < 9 else 2)
        size = math.pi * step
        return tuple(
            Number.exactly(n * step) * unit
            for n in range(math.ceil(lo / size), math.floor(hi / size) + 1)
        )
    step = round_step(subject.width / 8)
    if 1.8 <= subject.width <= 22:
        step = Fraction(1, 2) if subject.width < 3.5 else Fraction(1)
    places = (n * step for n in range(math.ceil(lo / step), math.floor(hi / step) + 1))
    return tuple(Number.exactly(float(place)) for place in places)


@lru_cache(maxsize=8)
def natural_places(subject: Subject) -> tuple[Number, ...]:
    """Places such as t = RC, at which a parameter cancels out of the formula."""
    names = [] if subject.converts_units else list(subject.values)[:_MOST_PARAMETERS]
    one = {name: Number.of(Symbol(name), subject.values[name]) for name in names}
    unit = Number.exactly(1)
    candidates = [
        *((one[p], "mul", unit) for p in names),
        *((unit, "div", one[p]) for p in names),
        *((one[p], "mul", one[q]) for p, q in combinations(names, 2)),
        *((one[p], "div", one[q]) for p, q in permutations(names, 2)),
    ]
    found = []
    for a, operation, b in candidates:
        x = a.approx * b.approx if operation == "mul" else a.approx / (b.approx or math.nan)
        if not subject.in_view(x) or abs(x) < 0.02 * subject.width:
            continue
        place = a * b if operation == "mul" else a / b
        value = subject.put(subject.tree, place)
        if (
            value.tree
            and place.tree
            and not set(symbols_of(place.tree)) & set(symbols_of(value.tree))
        ):
            found.append((set(symbols_of(place.tree)), place))
    # R alone cancels from t/(RC) too, but only RC is a time.
    fullest = [place for used, place in found if not any(used < other for other, _ in found)]
    two = Number.exactly(2)
    places = [multiple for place in fullest for multiple in (place, place * two, place / two)]
    return tuple(place for place in places if subject.in_view(place.approx))


def easy_places(subject: Subject, chance: Random) -> list[Number]:
    """The easiest to put into the formula first, in a seeded order."""
    places = list(round_places(subject))
    if uses(subject.tree, "ln") and subject.in_view(math.e) and not subject.values:
        places.append(Number.of(apply("e"), math.e))
    places.sort(key=lambda place: abs(place.approx) / subject.width + chance.uniform(0, 0.25))
    return [*natural_places(subject), *places]


def round_spans(subject: Subject, chance: Random) -> list[OpenInterval]:
    """Intervals with round ends, a tenth to a half of the view wide."""
    spans = [
        OpenInterval(a.spelling, b.spelling)
        for a, b in combinations(round_places(subject), 2)
        if 0.1 <= (b.approx - a.approx) / subject.width <= 0.5
    ]
    chance.shuffle(spans)
    return spans


def singled_out(
    subject: Subject, feature: Feature, chance: Random
) -> Iterator[tuple[Location, cas.Point]]:
    """Points in view, each with the plainest span in which it is known to be the only one."""
    listing = subject.listing(feature)
    points = [point for point in subject.points(feature) if subject.in_view(point.location.approx)]
    points.sort(
        key=lambda p: (
            not p.location.approx,
            abs(p.location.approx) / subject.width
            + (p.location.approx < 0) / 4
            + chance.random() / 3,
        )
    )
    for point in points[:3]:
        x = point.location.approx
        for span, lo, hi in _spans_around(subject, x):
            if (
                inside(x, lo, hi)
                and is_known(listing, lo, hi)
                and len(subject.points(feature, lo, hi)) == 1
            ):
                yield Location(feature, "x", span), point
                break


def _spans_around(subject: Subject, x: float) -> Iterator[tuple[OpenInterval, float, float]]:
    yield OpenInterval(), -math.inf, math.inf
    yield OpenInterval(lo="0"), 0.0, math.inf
    yield OpenInterval(hi="0"), -math.inf, 0.0
    pairs = [(a, b) for a, b in combinations(round_places(subject), 2) if a.approx < x < b.approx]
    # The widest leaves the most to find, and one centred on the point leaves nothing.
    for a, b in sorted(
        pairs, key=lambda pair: (pair[0].approx - pair[1].approx, abs(pair[0].approx))
    ):
        if not same_place(x - a.approx, b.approx - x):
            yield OpenInterval(a.spelling, b.spelling), a.approx, b.approx
