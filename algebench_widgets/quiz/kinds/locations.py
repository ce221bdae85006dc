"""Where a feature lies, and how high."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from random import Random

from algebench_widgets import cas
from algebench_widgets.cas.number import Number
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claims import Feature, Location, OpenInterval
from algebench_widgets.quiz.draft import CLICK_TOLERANCE, Draft
from algebench_widgets.quiz.facts import topic_of
from algebench_widgets.quiz.fairness import is_disputed
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Dot, InputType, Reveal
from algebench_widgets.quiz.subject import Subject, inside, same_place
from algebench_widgets.quiz.truth import height_of
from algebench_widgets.quiz.writing.numbers import (
    ZERO,
    Mistake,
    arithmetic_mistakes,
    numeric_options,
    posed,
    typed_or_chosen,
)
from algebench_widgets.quiz.writing.phrases import NOUNS, a, applied, over, sort_of
from algebench_widgets.quiz.writing.places import easy_places, singled_out
from algebench_widgets.quiz.writing.reasons import (
    why_break,
    why_inflection,
    why_turning,
    why_zero,
)

_MOST_LANDMARKS = 6
HINTS = {
    "zeros": "Which equation says that the curve is at height zero?",
    "extrema": "What happens to the slope of a curve as it passes a turning point?",
    "inflections": "Which derivative tells you the way that a curve bends?",
    "breaks": "Which part of the formula could go wrong, and for which input?",
}


def reveal_of(subject: Subject, point: cas.Point) -> Reveal:
    x, height = point.location.approx, height_of(point)
    dots = (
        (Dot(x, height.approx, "hollow" if point.kind == "removable" else "solid"),)
        if height
        else ()
    )
    return Reveal((subject.stretch_around(x),), dots, (x,) if point.vertical_asymptote else ())


def why(subject: Subject, point: cas.Point) -> str:
    if point.kind == "zero":
        return why_zero(subject, point.location.tidied)
    if point.kind == "inflection":
        return why_inflection(subject, point.location.tidied)
    return (
        why_turning(subject, point)
        if topic_of(point.kind) == "extrema"
        else why_break(subject, point)
    )


def _claims_about(*features: Feature) -> Callable[[Subject, Random], Iterator[Location]]:
    def claims(subject: Subject, chance: Random) -> Iterator[Location]:
        for feature in features:
            if len(subject.points(feature)) > 1 and chance.random() < 0.5:
                yield Location(feature, "x", subject.span)  # "at which of these?"
            else:
                yield from (claim for claim, _ in singled_out(subject, feature, chance))

    return claims


def _mistaken_for(subject: Subject, asked: Feature, other: cas.Point) -> str:
    f, slope = subject.f, subject.primed(1)
    if other.kind == "zero":
        return f"That is where ${f}$ itself is zero" + {
            "extrema": f". A turning point depends on the slope, ${slope}$.",
            "inflections": f". The bend of the curve depends on ${subject.primed(2)}$.",
        }.get(topic_of(asked), ", which is no obstacle to the formula.")
    if topic_of(other.kind) == "breaks":
        if asked == "zero":
            return (
                f"The curve has {a(sort_of(other))} there, and ${f}$ does not take the value zero."
            )
        if {asked, sort_of(other)} == {"asymptote", "removable"}:
            return (
                "The values stay bounded there, so that is a hole. Not every $0/0$ is an asymptote."
            )
        return f"That is {a(sort_of(other))}, not {a(asked)}."
    if asked == "zero" and other.shape == "smooth":
        order = 2 if other.kind == "inflection" else 1
        return (
            f"That is a zero of ${subject.primed(order)}$, not of ${f}$: "
            f"the curve has {a(sort_of(other))} there."
        )
    if topic_of(asked) == topic_of(other.kind):
        return f"The curve does turn there, but the other way: that is {a(sort_of(other))}."
    return f"That is {a(sort_of(other))}, not {a(asked)}."


def _other_landmarks(subject: Subject, feature: Feature, point: cas.Point) -> Iterator[Mistake]:
    others = [p for p in subject.landmarks if subject.in_view(p.location.approx)]
    others.sort(key=lambda p: abs(p.location.approx - point.location.approx))
    for other in others[:_MOST_LANDMARKS]:
        if not (other.kind == "inflection" and is_disputed(other)):
            feedback = _mistaken_for(subject, feature, other)
            yield Mistake(other.location.tidied, feedback, facts.feature_at(other))


def _other_numbers(
    subject: Subject, feature: Feature, point: cas.Point, chance: Random
) -> Iterator[Mistake]:
    key = point.location.tidied
    if feature == "zero":
        if (start := subject.features.y_intercept.value) and start.approx:
            crossing = (
                f"That is ${subject.f}(0)$, the height at which the curve crosses the vertical "
                "axis."
            )
            yield Mistake(start.tidied, crossing, facts.value_at(ZERO))
    elif height := height_of(point):
        feedback = f"That is the height of the curve there, not the value of ${subject.x}$."
        yield Mistake(height, feedback, facts.value_at(key))
    if key.form:
        yield from arithmetic_mistakes(key, chance)
        places = easy_places(subject, chance)[:8]
    else:  # no algebra leads to it, so it is found by trying the options
        steps = chance.sample((-0.22, -0.14, -0.07, 0.07, 0.14, 0.22), 6)
        places = [Number(float(f"{key.approx + step * subject.width:.3g}")) for step in steps]
    for place in places:
        if not any(same_place(place.approx, other.location.approx) for other in subject.landmarks):
            yield _nothing_there(subject, feature, place)


def _nothing_there(subject: Subject, feature: Feature, place: Number) -> Mistake:
    order = {"zeros": 0, "extrema": 1, "inflections": 2}.get(topic_of(feature))
    value = Number(subject.height(place.approx, order or 0))
    if not 1e-9 * abs(subject.frame.y_range[1]) < abs(value.approx) < 1e300:
        return Mistake(place, f"The curve has no {NOUNS[feature]} there.")
    found = f"${value.equation(applied(subject, place, order or 0))}$"
    feedback = (
        f"Nothing goes wrong there: {found}."
        if order is None
        else f"Try it: {found}, which is not zero."
    )
    return Mistake(place, feedback, facts.value_at(place, order or 0))


def _way(subject: Subject, claim: Location, point: cas.Point, chance: Random) -> InputType:
    lo, hi = subject.frame.x_range
    x, reach = point.location.approx, 2 * CLICK_TOLERANCE * (hi - lo)
    # The middle and the origin are where a learner with no idea would click.
    decoys = [(lo + hi) / 2, 0.0, *subject.bounds(claim.within)]
    decoys += [p.location.approx for p in subject.points(claim.feature) if p is not point]
    key = point.location.tidied
    if all(abs(x - decoy) > reach for decoy in decoys) and chance.random() < (
        0.3 if key.form else 0.6
    ):
        return "click"
    return typed_or_chosen(key, chance, 0.4 if claim.within == OpenInterval() else 0.9)


def _write_location(subject: Subject, claim: Location, chance: Random) -> Draft | None:
    feature, bounds, truth = claim.feature, subject.bounds(claim.within), truth_of(claim, subject)
    points = subject.points(feature, *bounds)
    shown = [point for point in points if subject.in_view(point.location.approx)]
    if truth is None or not shown:
        return None
    point = min(
        shown,
        key=lambda p: (
            not p.location.approx,
            abs(p.location.approx) / subject.width + chance.random(),
        ),
    )
    key, f, x = point.location.tidied, subject.f, subject.x
    way = _way(subject, claim, point, chance) if len(points) == 1 else "choice"
    key, way = posed(key, way, subject, chance)
    one = f"${f}$ has exactly one {NOUNS[feature]}{over(subject, claim.within)}."
    if len(points) > 1:
        prompt = f"At which of these does ${f}$ have {a(feature)}?"
    elif way == "click":
        prompt = f"{one} Where on the axes will it be?"
    else:
        prompt = f"{one} At what value of ${x}$" + (
            ", in terms of the parameters?" if way == "formula" else "?"
        )
    # A click is an estimate, and so never a slip of arithmetic.
    numbers = () if way == "click" else _other_numbers(subject, feature, point, chance)
    mistakes = (
        mistake
        for mistake in chain(_other_landmarks(subject, feature, point), numbers)
        if inside(mistake.amount.approx, *bounds) and subject.makes_sense(mistake.amount.approx)
    )
    how_many = facts.count_of(feature, claim.within) if len(points) == 1 else facts.NOTHING
    option, distractors = numeric_options(key, mistakes, x, alike=way in ("choice", "formula"))
    general = truth.general and key.is_symbolic and way != "click"
    hint = HINTS[topic_of(feature)]
    return Draft(
        prompt,
        option,
        distractors,
        hint,
        why(subject, point),
        way,
        reveal_of(subject, point),
        general=general,
        tells=facts.explained(point) | how_many,
        asks=facts.feature_at(point),
    )


def _heights_of(*features: Feature) -> Callable[[Subject, Random], Iterator[Location]]:
    def claims(subject: Subject, chance: Random) -> Iterator[Location]:
        for feature in features:
            for claim, _ in islice(singled_out(subject, feature, chance), 1):
                yield Location(feature, "y", claim.within)

    return claims


def _write_height(subject: Subject, claim: Location, chance: Random) -> Draft | None:
    (point,) = subject.points(claim.feature, *subject.bounds(claim.within))
    place, height, truth = point.location.tidied, height_of(point), truth_of(claim, subject)
    if height is None or truth is None or (point.kind == "inflection" and not place.form):
        return None
    f, x = subject.f, subject.x
    fx = f"{f}({x})"
    mistakes = [
        Mistake(
            place,
            f"That is where it lies, the value of ${x}$. Put it into ${f}$ to get the height.",
        )
    ]
    if point.shape == "smooth":
        order = 2 if point.kind == "inflection" else 1
        mistakes.append(
            Mistake(
                Number.exactly(0), f"It is ${subject.primed(order)}$ that is zero there, not ${f}$."
            )
        )
    if start := subject.features.y_intercept.value:
        mistakes.append(
            Mistake(
                start.tidied,
                f"That is ${f}(0)$, the height at a different place.",
                facts.value_at(ZERO),
            )
        )
    height, way = posed(height, typed_or_chosen(height, chance), subject, chance)
    option, distractors = numeric_options(
        height, chain(mistakes, arithmetic_mistakes(height, chance))
    )
    terms = ", in terms of the parameters" if way == "formula" else ""
    return Draft(
        f"${f}$ has exactly one {NOUNS[claim.feature]}{over(subject, claim.within)}. "
        f"What is the value of ${f}$ there{terms}?",
        option,
        distractors,
        "Can you first find where it lies? Which formula then gives the height?",
        f"{why(subject, point)} There, ${height.equation(fx)}$.",
        way,
        reveal_of(subject, point),
        general=truth.general and height.is_symbolic,
        tells=facts.explained(point) | facts.count_of(claim.feature, claim.within),
    )


KINDS = (
    Kind("zero-location", _claims_about("zero"), _write_location, ("zeros",)),
    Kind("extremum-location", _claims_about("maximum", "minimum"), _write_location, ("extrema",)),
    Kind("inflection-location", _claims_about("inflection"), _write_location, ("inflections",)),
    Kind(
        "break-location",
        _claims_about("asymptote", "hole", "jump"),
        _write_location,
        ("singularities",),
        0.3,
        topics=("continuity",),
    ),
    Kind("extremum-height", _heights_of("maximum", "minimum"), _write_height, ("extrema",), 0.6),
    Kind("inflection-height", _heights_of("inflection"), _write_height, ("inflections",), 1.6),
)
