"""Values, slopes, tangents and average rates at easy places."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.formula import drawable, to_latex
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import only_amount
from algebench_widgets.quiz.claims import AverageRate, Order, Tangent, Value
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds.ends import line_option
from algebench_widgets.quiz.question import Dot, InputType, Reveal, SecondCurve
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import line_of
from algebench_widgets.quiz.writing.numbers import (
    TWO,
    Mistake,
    arithmetic_mistakes,
    numeric_options,
    typed_or_chosen,
)
from algebench_widgets.quiz.writing.phrases import applied, at, spelt_out
from algebench_widgets.quiz.writing.places import easy_places

_MOST_OF_A_KIND = 4
# More, since other questions state some values and slopes in passing.
_MOST_PLACES = 7
_SHORT = 16


def _value(subject: Subject, place: Number, order: Order = 0) -> Number | None:
    """Symbolic at 0 and at a symbolic place; at any other number, a number."""
    value = only_amount(Value(place.spelling, order), subject)
    return (
        value
        if value is None or (not subject.converts_units and (place.is_symbolic or not place.approx))
        else subject.in_figures(value)
    )


def _good_places(subject: Subject, order: Order, chance: Random) -> Iterator[Number]:
    """Places where the answer has a short form, then some that call for a calculator."""
    lo, hi = subject.frame.y_range
    untidy, seen = [], set()
    for place in easy_places(subject, chance)[:12]:
        height = subject.height(place.approx)
        value = _value(subject, place, order) if subject.is_visible(height) else None
        # A flat place has questions of its own.
        if value is None or (order and not value.approx):
            continue
        if (size := f"{abs(value.approx):.6g}") in seen:
            continue
        seen.add(size)
        if value.form and len(value.form) <= _SHORT:
            yield place
        elif abs(value.approx) * subject.width**order > 0.01 * (hi - lo):
            untidy.append(place)
    yield from untidy[:_MOST_OF_A_KIND]


def _claims_about(order: Order) -> Callable[[Subject, Random], Iterator[Value]]:
    return lambda subject, chance: (
        Value(place.spelling, order)
        for place in islice(_good_places(subject, order, chance), _MOST_PLACES)
    )


def _at_point(subject: Subject, place: Number, companion: SecondCurve | None = None) -> Reveal:
    x = place.approx
    return Reveal((subject.stretch_around(x),), (Dot(x, subject.height(x)),), companion=companion)


def _tangent(subject: Subject, place: Number, height: Number, slope: Number) -> SecondCurve:
    line = drawable(line_of(subject, slope, height - slope * place))
    reach = 0.2 * subject.width
    return SecondCurve(line, r"\text{tangent}", (place.approx - reach, place.approx + reach))


def _write_value(subject: Subject, claim: Value, chance: Random) -> Draft | None:
    place, f = subject.amount(claim.at), subject.f
    value, height = _value(subject, place, claim.order), _value(subject, place)
    if value is None or height is None:
        return None
    if value.form and len(value.form) > _SHORT:
        value = value.rounded()

    def mistakes() -> Iterator[Mistake]:
        if claim.order:
            yield Mistake(
                height,
                f"That is the height, ${applied(subject, place)}$. "
                f"The slope comes from ${subject.primed(1)}$.",
                facts.value_at(place),
            )
            if place.approx:
                yield Mistake(
                    height / place,
                    "That is the slope of the line from the origin to the point, not of the curve.",
                )
        elif (
            place.approx
            and subject.makes_sense(-place.approx)
            and (mirrored := _value(subject, -place))
        ):
            yield Mistake(
                mirrored,
                f"That is ${applied(subject, -place)}$: a sign has slipped on the way in.",
                facts.value_at(-place),
            )
        yield from arithmetic_mistakes(value, chance)
        yield Mistake(
            value + Number.exactly(1),
            "Put the number in for every appearance of the variable, and simplify each part.",
        )
        yield Mistake(
            value - Number.exactly(1),
            "Put the number in for every appearance of the variable, and simplify each part.",
        )

    way = typed_or_chosen(value, chance, 0.7)
    key, distractors = numeric_options(value, mistakes(), alike=way != "number")
    terms = ", in terms of the parameters" if way == "formula" else ""
    result = f"${value.equation(applied(subject, place, claim.order))}$"
    if claim.order:
        prompt = f"What is the slope of the graph of ${f}$ at {at(subject, place)}{terms}?"
        hint = "Which function gives the slope at every point?"
    elif place.approx:
        prompt = f"How high is the graph of ${f}$ at {at(subject, place)}{terms}?"
        hint = "What does each part of the formula become there?"
    else:
        prompt = f"At what height does the graph of ${f}$ meet the vertical axis{terms}?"
        hint = f"What is ${subject.x}$ on that axis?"
    companion = _tangent(subject, place, height, value) if claim.order else None
    explanation = (
        f"Putting {at(subject, place)} into {spelt_out(subject, claim.order)} gives {result}."
    )
    return Draft(
        prompt,
        key,
        distractors,
        hint,
        explanation,
        way,
        _at_point(subject, place, companion),
        tells=facts.formula_of(claim.order),
    )


def _tangent_claims(subject: Subject, chance: Random) -> Iterator[Tangent]:
    return (
        Tangent(place.spelling)
        for place in islice(_good_places(subject, 1, chance), _MOST_OF_A_KIND)
    )


def _write_tangent(subject: Subject, claim: Tangent, chance: Random) -> Draft | None:
    place = subject.amount(claim.at)
    height, slope = _value(subject, place), _value(subject, place, 1)
    if height is None or slope is None:
        return None
    intercept = height - slope * place
    if (
        not (slope.form and intercept.form)
        or len(slope.form + intercept.form) > 24
        or not subject.height(place.approx + 0.013 * subject.width, 2)
    ):
        return None
    x, zero, one = subject.x, Number.exactly(0), Number.exactly(1)
    wrong = [
        (
            slope,
            height,
            "The slope is right, but the line must have that height at the point of contact, "
            "not on the vertical axis.",
        ),
        (height, slope - height * place, "The height and the slope have changed places."),
        (
            -slope,
            height + slope * place,
            "That line goes through the point, but its slope has the wrong sign.",
        ),
        (
            slope,
            height + slope * place,
            f"The slope is right. Check the sign in ${x} - {x}_0$."
            if "_" not in x
            else "The slope is right. Check the sign of the shift.",
        ),
        (zero, height, "That line goes through the point, but the curve is not level there."),
        (slope, zero, "The slope is right, but that line misses the point."),
        (
            slope + one,
            height - (slope + one) * place,
            "That line goes through the point, but with the wrong slope.",
        ),
    ]
    line = line_of(subject, slope, intercept)
    return Draft(
        f"What is the equation of the tangent to the graph of ${subject.f}$ at "
        f"{at(subject, place)}?",
        line_option(subject, line),
        (
            line_option(subject, line_of(subject, m, c), why)
            for m, c, why in wrong
            if m.form and c.form
        ),
        "Which point must the line go through, and what slope must it have?",
        f"${height.equation(applied(subject, place))}$ and "
        f"${slope.equation(applied(subject, place, 1))}$. "
        f"The line with that height and slope there is ${subject.y} = {to_latex(line)}$.",
        chance.choice(("choice", "choice", "formula")),
        _at_point(subject, place, _tangent(subject, place, height, slope)),
        tells=facts.value_at(place) | facts.value_at(place, 1),
    )


def _average_claims(subject: Subject, chance: Random) -> Iterator[AverageRate]:
    for pair in pairwise(islice(_good_places(subject, 0, chance), _MOST_OF_A_KIND)):
        a, b = sorted(pair, key=lambda place: place.approx)
        crosses = any(
            a.approx <= p.location.approx <= b.approx for p in subject.features.singularities.points
        )
        if a.is_symbolic == b.is_symbolic and not crosses:
            yield AverageRate(a.spelling, b.spelling)


def _write_average(subject: Subject, claim: AverageRate, chance: Random) -> Draft | None:
    a, b = subject.amount(claim.start), subject.amount(claim.end)
    start, end = _value(subject, a), _value(subject, b)
    if start is None or end is None:
        return None
    start, end = (value if a.is_symbolic else subject.in_figures(value) for value in (start, end))
    rate = (end - start) / (b - a)
    rate = rate if len(rate.form or "") <= _SHORT else rate.rounded()
    mistakes = [
        Mistake(
            end - start,
            f"That is the whole change in ${subject.f}$. Divide it by the change in ${subject.x}$.",
        ),
        Mistake(
            (end + start) / TWO,
            "That is the average of the two heights, not the rate at which they change.",
        ),
    ]
    if rate.approx:
        mistakes.append(
            Mistake(Number.exactly(1) / rate, "That is run over rise. A rate is rise over run.")
        )
    way: InputType = "number" if typed_or_chosen(rate, chance) == "number" else "choice"
    key, distractors = numeric_options(rate, chain(mistakes, arithmetic_mistakes(rate, chance)))
    chord = SecondCurve(
        drawable(line_of(subject, rate, start - rate * a)), r"\text{chord}", (a.approx, b.approx)
    )
    heights = f"${start.equation(applied(subject, a))}$ and ${end.equation(applied(subject, b))}$"
    return Draft(
        f"What is the average rate of change of ${subject.f}$ from {at(subject, a)} to "
        f"{at(subject, b)}?",
        key,
        distractors,
        "How steep is the straight line that joins those two points of the curve?",
        f"{heights}. The change in ${subject.f}$, divided by the change of ${(b - a).shown}$ in "
        f"${subject.x}$, is {'' if rate.form else 'about '}${rate.shown}$.",
        way,
        Reveal(dots=(Dot(a.approx, start.approx), Dot(b.approx, end.approx)), companion=chord),
        tells=facts.value_at(a) | facts.value_at(b),
    )


KINDS = (
    Kind("value", _claims_about(0), _write_value, ("y_intercept",), 1.0),
    Kind("slope", _claims_about(1), _write_value, wait=1.0, derived=True, topics=("derivatives",)),
    Kind(
        "tangent", _tangent_claims, _write_tangent, wait=1.4, derived=True, topics=("derivatives",)
    ),
    Kind("average-rate", _average_claims, _write_average, wait=1.6, derived=True),
)
