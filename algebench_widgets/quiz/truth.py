"""What truly fills a claim's blank, read from the report. None means that it is not known."""

import math
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from algebench_widgets import cas
from algebench_widgets.cas.number import Number
from algebench_widgets.formula import Node, Symbol, apply, number, simplified
from algebench_widgets.notation.intervals import Interval
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.question import Range
from algebench_widgets.quiz.subject import (
    WHOLE_LINE,
    Subject,
    inside,
    is_known,
    known_range,
    same_place,
)

BREAK_WORDS = {
    "removable": "hole",
    "jump": "jump",
    "infinite": "asymptote",
    "oscillating": "oscillation",
}
_LIMIT_WORDS = {"+inf": "inf", "-inf": "-inf", "none": "none"}

RealSet = tuple[Interval[Number], ...]


def interval_of(found: cas.Interval) -> Interval[Number]:
    lo, hi = (end.tidied if end else None for end in (found.ends.lo, found.ends.hi))
    return Interval(lo, hi, found.lo_closed, found.hi_closed)


@dataclass(frozen=True)
class Truth:
    """Every filler that is true. Any other is false, so long as it lies within `known`."""

    amounts: tuple[Number, ...] = ()
    words: tuple[str, ...] = ()
    curve: Node | None = None
    pieces: RealSet | None = None
    known: Range = WHOLE_LINE
    # It holds whatever the parameters are.
    general: bool = False
    # Words that are false, beyond those that every claim knows (checker.WORDS).
    false_words: tuple[str, ...] = ()
    # Any curve with the same slopes as `curve` is true too.
    up_to_constant: bool = False


def read_truth(claim: claims.Claim, subject: Subject) -> Truth | None:
    """For a claim about f itself. changes.py builds on these."""
    features = subject.features
    match claim:
        case claims.Location():
            return _location(claim, subject)
        case claims.Absolute():
            return _absolute(claim, subject)
        case claims.Count(feature, within):
            bounds, listing = subject.bounds(within), subject.listing(feature)
            if not is_known(listing, *bounds) or listing.stretches:
                return None
            return Truth((Number.exactly(len(subject.points(feature, *bounds))),))
        case claims.Continuity(at):
            x = subject.amount(at).approx
            if features.singularities.status != "unresolved" and (point := subject.break_at(x)):
                return Truth(words=(BREAK_WORDS[point.kind],))
            return Truth(words=("continuous",)) if _is_continuous(subject, x) else None
        case claims.Turning(at):
            x = subject.amount(at).approx
            if not is_known(features.extrema, x, x) or not _is_continuous(subject, x):
                return None
            kinds = [p.kind for p in features.extrema.points if same_place(p.location.approx, x)]
            return Truth(words=tuple(kinds) or ("neither",))
        case claims.LimitAt():
            return _limit(claim, subject)
        case claims.Slant(toward):
            end = end_toward(subject, toward)
            if end is None or end.oblique is None:
                return None
            slope, intercept = end.oblique.slope.tidied, end.oblique.intercept.tidied
            return Truth(curve=line_of(subject, slope, intercept), general=not end.assumed)
        case claims.Sign():
            return _sign(claim, subject)
        case claims.Symmetry() if features.parity.status == "resolved" and features.parity.parity:
            return Truth(words=(features.parity.parity,), general=not features.parity.assumed)
        case claims.Period() if features.periodicity.status == "resolved":
            period, general = features.periodicity.period, not features.periodicity.assumed
            return Truth((period.tidied,), general=general) if period else Truth(words=("none",))
        case claims.Extent(of):
            found: cas.RealSet = getattr(features, of)
            if known_range(found) != WHOLE_LINE or not found.intervals:
                return None
            return Truth(pieces=tuple(map(interval_of, found.intervals)))
        case claims.Value(at, order):
            value = value_at(subject, subject.amount(at), order)
            return Truth((value,)) if value else None
        case claims.AverageRate(start, finish):
            a, b = subject.amount(start), subject.amount(finish)
            from_, to = value_at(subject, a), value_at(subject, b)
            return (
                Truth(((to - from_) / (b - a),)) if from_ and to and a.approx != b.approx else None
            )
        case claims.Tangent(at):
            place = subject.amount(at)
            height, rise = value_at(subject, place), value_at(subject, place, 1)
            return (
                Truth(curve=line_of(subject, rise, height - rise * place))
                if height and rise
                else None
            )
        case claims.Expression(order):
            curve = subject.derivative(order)
            return Truth(curve=curve, general=True) if curve else None
    return None


def line_of(subject: Subject, slope: Number, intercept: Number) -> Node:
    m, c = (part.tree or number(part.approx) for part in (slope, intercept))
    return simplified(apply("add", apply("mul", m, Symbol(subject.variable)), c))


def height_of(point: cas.Point) -> Number | None:
    """The y of a point; for a hole, of the gap."""
    sides = [side.value for side in (point.left, point.right) if side and side.value]
    value = sides[0] if point.kind == "removable" and sides else point.value
    if point.kind == "zero":
        return Number.exactly(0)
    return value.tidied if value and point.kind not in ("jump", "infinite") else None


def end_toward(subject: Subject, toward: str) -> cas.End | None:
    ends = subject.features.limits_at_infinity
    direction = "-inf" if toward == "-inf" else "+inf"
    known = (end for end in ends.directions if end.kind not in ("unresolved", "outside_domain"))
    return next((end for end in known if end.direction == direction), None)


def value_at(subject: Subject, place: Number, order: int = 0) -> Number | None:
    """None unless it is defined, and floating point can be trusted to tell what it is."""
    x, node = place.approx, subject.derivative(order)
    if node is None or not math.isfinite(x):
        return None
    if point := subject.break_at(x):
        return point.value.tidied if point.value and not order else None
    if order and value_at(subject, place, order - 1) is None:
        return None
    step = 1e-11 * (abs(x) or subject.width)
    left, direct, right = subject.sample(node, [x - step, x, x + step]).tolist()
    value = subject.put(node, place)
    nearby = [direct, left, right] if order else [y for y in (left, right) if not math.isnan(y)]
    if value.tree == number(0):
        around = subject.sample(node, np.array([-1e8, 1e8]) * step + x)
        slack = 1e-3 * float(np.nan_to_num(np.abs(around), posinf=0.0).max())
    else:
        slack = 1e-6 * abs(value.approx) or -1.0  # a 0 that is not exact has underflowed
    steady = all(abs(y - value.approx) <= slack for y in (direct, *nearby))
    return value if steady else None


def _is_continuous(subject: Subject, x: float) -> bool:
    if not is_known(subject.features.singularities, x, x) or subject.break_at(x):
        return False
    step = 1e-9 * (abs(x) or subject.width)
    return bool(np.isfinite(subject.sample(subject.tree, [x - step, x, x + step])).all())


def _location(claim: claims.Location, subject: Subject) -> Truth | None:
    listing, bounds = subject.listing(claim.feature), subject.bounds(claim.within)
    known, points = known_range(listing), subject.points(claim.feature, *bounds)
    if known is None or listing.stretches:
        return None
    complete = is_known(listing, *bounds)
    general = (
        claim.within == claims.OpenInterval()
        and not listing.assumed
        and not any(p.assumed for p in points)
    )
    if claim.coordinate == "x":
        places = tuple(point.location.tidied for point in points)
        words = () if places else ("none",)
        return Truth(places, words, known=WHOLE_LINE if complete else known, general=general)
    heights = tuple(filter(None, map(height_of, points)))
    repeats = (
        listing.status == "resolved" and listing.families and claim.within == claims.OpenInterval()
    )
    if len(heights) < len(points):
        return None
    if complete or (repeats and all(family.same_value for family in listing.families)):
        return Truth(heights, () if heights else ("none",), general=general)
    return None


def _absolute(claim: claims.Absolute, subject: Subject) -> Truth | None:
    candidates = _candidates(claim, subject)
    if not candidates:
        return None
    heights = [height for _, height in candidates]
    best = (max if claim.feature == "maximum" else min)(heights, key=lambda y: y.approx)
    if claim.on == claims.OpenInterval():  # the range says whether anything goes beyond it
        parts = subject.features.range.intervals
        if known_range(subject.features.range) != WHOLE_LINE or not parts:
            return None
        bound = parts[-1].ends.high if claim.feature == "maximum" else parts[0].ends.low
        if not same_place(bound, best.approx):
            return None
    if claim.coordinate == "y":
        return Truth((best,))
    return Truth(tuple(x for x, height in candidates if same_place(height.approx, best.approx)))


def _candidates(claim: claims.Absolute, subject: Subject) -> list[tuple[Number, Number]]:
    """The turning points and the ends, with their heights, if no other place can be extreme."""
    features, (lo, hi) = subject.features, subject.bounds(claim.on)
    needed = (features.extrema, features.singularities, features.monotonicity)
    if not all(is_known(feature, lo, hi) for feature in needed):
        return []
    breaks = [p for p in features.singularities.points if lo <= p.location.approx <= hi]
    if any(span.sign == 0 for span in features.monotonicity.spans) or any(p.value for p in breaks):
        return []
    points = subject.points("extremum", lo, hi)
    if claim.on == claims.OpenInterval():
        points += features.end_extrema.points
        ends = []
    elif not breaks and any(lo in p.ends and hi in p.ends for p in features.domain.intervals):
        ends = [subject.amount(end) for end in (claim.on.lo, claim.on.hi) if end]
    else:
        return []
    found = [(point.location.tidied, height_of(point)) for point in points]
    found += [(end, value_at(subject, end)) for end in ends]
    known = [(place, height) for place, height in found if height]
    return known if len(known) == len(found) else []


def _limit(claim: claims.LimitAt, subject: Subject) -> Truth | None:
    if claim.toward in ("inf", "-inf"):
        end = end_toward(subject, claim.toward)
        return _limit_truth(end, general=not end.assumed) if end else None
    place = subject.amount(claim.toward)
    point = subject.break_at(place.approx)
    if point is None:
        value = value_at(subject, place) if _is_continuous(subject, place.approx) else None
        return Truth((value,)) if value else None
    if subject.features.singularities.status == "unresolved":
        return None
    left, right = (_limit_truth(side) if side else None for side in (point.left, point.right))
    if claim.side != "both":
        return left if claim.side == "left" else right
    if left is None or right is None:
        return None
    return (
        left
        if point.kind == "removable" or (left.words and left == right)
        else Truth(words=("none",))
    )


def _limit_truth(limit: cas.OneSidedLimit | cas.End, general: bool = False) -> Truth | None:
    if limit.kind == "finite" and limit.value:
        return Truth((limit.value.tidied,), general=general)
    return (
        Truth(words=(_LIMIT_WORDS[limit.kind],), general=general)
        if limit.kind in _LIMIT_WORDS
        else None
    )


def sign_row(subject: Subject, order: int) -> cas.Signs:
    features = subject.features
    return (features.sign, features.monotonicity, features.concavity)[order]


def _sign(claim: claims.Sign, subject: Subject) -> Truth | None:
    """Only over an unbroken stretch of curve that the sign table covers from end to end."""
    lo, hi = subject.bounds(claim.within)
    row, breaks = sign_row(subject, claim.order), subject.features.singularities
    if not (lo < hi and is_known(row, lo, hi) and is_known(breaks, lo, hi)):
        return None
    if any(inside(point.location.approx, lo, hi) for point in breaks.points):
        return None
    reached, signs = lo, []
    for span in row.spans:
        start, end = span.interval.ends.bounds
        if end <= lo or start >= hi or same_place(end, lo) or same_place(start, hi):
            continue
        if span.sign == 0 or (start > reached and not same_place(start, reached)):
            return None
        reached = end
        signs.append("positive" if span.sign > 0 else "negative")
    if reached < hi and not same_place(reached, hi):
        return None
    runs = [sign for sign, _ in groupby(signs)]
    if len(runs) < len(signs):  # a corner, say, which the words do not describe
        return None
    if claim.order == 0 and (
        not is_known(subject.features.zeros, lo, hi)
        or len(subject.points("zero", lo, hi)) >= len(runs)
    ):
        return None  # the curve touches the axis without crossing
    return Truth(words=("-".join(runs), "changes") if len(runs) > 1 else tuple(runs))
