"""A Taylor coefficient, and on which side of the curve the polynomial falls."""

import math
from collections.abc import Iterator
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.remainder import Remainder, RemainderQuery
from algebench_widgets.cas.queries.taylor import TaylorQuery
from algebench_widgets.formula import Symbol, drawable, minus, number, plus, power, times
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.question import SecondCurve
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing import points
from algebench_widgets.quiz.writing.constructions import (
    Settings,
    found,
    one_of,
    tool_kind,
    tree_at,
    word_options,
)
from algebench_widgets.quiz.writing.numbers import Mistake, typed_or_chosen
from algebench_widgets.quiz.writing.phrases import applied, at

# Beyond this, the derivatives are too many to take by hand.
_MOST_DEGREE = 7
_NEXT = "Look at the sign of the first term that is left out."
_SIDES = {
    "over": ("Too large", _NEXT),
    "under": ("Too small", _NEXT),
    "exact": ("Exact", "It matches the function at its centre, but leaves some terms out."),
}


def _settings(subject: Subject, chance: Random) -> Iterator[Settings]:
    step = float(f"{2 * points.small_step(subject):.1g}")
    for place in points.plain_places(subject, chance)[:3]:
        for degree in chance.sample((2, 3), 2):
            yield {"at": place, "degree": degree, "dx": chance.choice((step, -step))}


def _coefficients(subject: Subject, claim: Result, more: int = 0) -> list[Number]:
    """From degree 0 to the claim's and `more`, or else none."""
    degree, centre = int(claim["degree"]), tree_at(subject, claim["at"])
    query = TaylorQuery(subject.report.formula, subject.values, centre, degree + more)
    series = found(query) if degree <= _MOST_DEGREE else None
    is_whole = series and len(series.coefficients) > degree + more
    return (
        [points.figures(subject, each) for each in series.coefficients]
        if series and is_whole
        else []
    )


def _drawn(subject: Subject, a: Number, coefficients: list[Number]) -> SecondCurve:
    offset = minus(Symbol(subject.variable), number(a.approx))
    tree = number(coefficients[0].approx)
    for k, each in enumerate(coefficients[1:], start=1):
        tree = plus(tree, times(number(each.approx), power(offset, number(k))))
    return SecondCurve(drawable(tree), r"\text{polynomial}", subject.frame.x_range)


def _coefficient(claim: Result, subject: Subject) -> Truth | None:
    return points.amount_truth(*_coefficients(subject, claim)[-1:])


def _write_coefficient(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    a, k, series = (
        points.setting(subject, claim, "at"),
        int(claim["degree"]),
        _coefficients(subject, claim),
    )
    if k < 2 or not (series and series[-1].form and series[-1].approx):
        return None
    key = series[-1]
    derivative = points.figures(subject, key * Number.exactly(math.factorial(k)))
    mistakes = [
        Mistake(derivative, "That is the derivative itself. Divide it by the factorial."),
        Mistake(derivative / Number.exactly(k), "Divide by the factorial, not by the degree."),
        Mistake(series[-2], "That belongs to the term before."),
    ]
    return Draft(
        f"In the Taylor series of ${subject.f}$ about {at(subject, a)}, what is the coefficient "
        f"of the term of degree {k}?",
        *points.number_options(subject, key, mistakes, chance),
        "Which derivative does that term match, and what is it divided by?",
        f"The derivative of order {k} at {at(subject, a)} is ${derivative.shown}$. "
        f"Dividing by ${k}!$ gives ${key.shown}$.",
        typed_or_chosen(key, chance),
        points.showing(subject, a, companion=_drawn(subject, a, series)),
        tells=facts.value_at(a, k),
    )


def _remainder(subject: Subject, claim: Result) -> Remainder | None:
    centre, near = (
        tree_at(subject, x) for x in (claim["at"], f"({claim['at']}) + ({claim['dx']})")
    )
    formula, degree = subject.report.formula, int(claim["degree"])
    return found(RemainderQuery(formula, subject.values, centre, degree, near))


def _side(claim: Result, subject: Subject) -> Truth | None:
    remainder = _remainder(subject, claim)
    if not (remainder and remainder.error):
        return None
    error = remainder.error.approx
    return one_of("under" if error > 0 else "over" if error < 0 else "exact", _SIDES)


def _write_side(subject: Subject, claim: Result, _chance: Random) -> Draft | None:
    """The key is the first term left out. Where later ones outweigh it, the checker refuses it."""
    a, step = points.setting(subject, claim, "at"), points.setting(subject, claim, "dx")
    degree, series = int(claim["degree"]), _coefficients(subject, claim, more=2)
    k = next((k for k in range(degree + 1, len(series)) if series[k].approx), None)
    if k is None or not (near := points.figures(subject, a + step)).form:
        return None
    is_under = (series[k].approx > 0) == (step.approx > 0 or k % 2 == 0)
    return Draft(
        f"The Taylor polynomial of degree {degree} about {at(subject, a)} is used to estimate "
        f"${applied(subject, near)}$. How does the estimate compare with the true value?",
        *word_options("under" if is_under else "over", _SIDES),
        "What sign has the first term that is left out?",
        f"The first term left out has degree {k} and coefficient "
        f"{'' if series[k].form else 'about '}${series[k].shown}$. At {at(subject, near)} it is "
        f"{'positive' if is_under else 'negative'}, and the later ones do not outweigh it.",
        reveal=points.showing(subject, a, near, companion=_drawn(subject, a, series[: degree + 1])),
        tells=facts.asked_by(Result.of("taylor-coefficient", at=claim["at"], degree=k), subject),
        order=tuple(_SIDES),
    )


_TOPICS = ("derivatives",)
KINDS = (
    tool_kind(
        "taylor-side",
        "taylor",
        _settings,
        _side,
        _write_side,
        reads=("at", "degree", "dx"),
        topics=_TOPICS,
    ),
    tool_kind(
        "taylor-coefficient",
        "taylor",
        _settings,
        _coefficient,
        _write_coefficient,
        reads=("at", "degree"),
        topics=_TOPICS,
    ),
)
