"""Questions at one point: the slope, a related rate, a position, and a step of Euler's method."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from random import Random

from algebench_widgets.cas import Number
from algebench_widgets.formula import Node, negated, to_latex
from algebench_widgets.formula.build import ONE
from algebench_widgets.formula.plane import Implicit, Polar, SlopeField
from algebench_widgets.formula.plane.curve import Path, rate_latex
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.plane.subject import PlaneSubject
from algebench_widgets.quiz.question import Dot, Reveal
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.numbers import (
    Mistake,
    arithmetic_mistakes,
    numeric_options,
    typed_or_chosen,
)
from algebench_widgets.wording.plane.spot import time_of

_HALF = Number.exactly(Fraction(1, 2))
_UPSIDE_DOWN = "That is the run over the rise. Turn the fraction over."


def numeric_draft(
    prompt: str,
    key: Number,
    mistakes: Iterable[Mistake],
    hint: str,
    explanation: str,
    chance: Random,
    dots: tuple[Dot, ...] = (),
) -> Draft | None:
    if not key.form or not math.isfinite(key.approx):
        return None
    right, wrong = numeric_options(key, chain(mistakes, arithmetic_mistakes(key, chance)))
    way = typed_or_chosen(key, chance) if key.approx else "number"
    return Draft(prompt, right, wrong, hint, explanation, way, Reveal(dots=dots))


def _rise_and_run(subject: PlaneSubject) -> tuple[Node, Node]:
    curve = subject.curve
    if isinstance(curve, Implicit):
        return negated(curve.gradient[0]), curve.gradient[1]
    return (curve.rate, ONE) if isinstance(curve, SlopeField) else curve.velocity[::-1]


def _slope_by_hand(subject: PlaneSubject, claim: Result) -> tuple[Number, Number, str, Dot] | None:
    """The rise, the run, the formula of their quotient, and the point."""
    spot, (rise, run) = subject.spot(claim), _rise_and_run(subject)
    above, below = (subject.by_hand(tree, subject.place_in(claim)) for tree in (rise, run))
    if spot is None or spot.slope is None or not abs(below.approx) > 1e-9:
        return None
    formula = to_latex(rise) if run == ONE else rf"\frac{{{to_latex(rise)}}}{{{to_latex(run)}}}"
    return above, below, formula, Dot(spot.x.approx, spot.y.approx)


def _write_slope(subject: PlaneSubject, claim: Result, chance: Random) -> Draft | None:
    if (found := _slope_by_hand(subject, claim)) is None:
        return None
    (rise, run, formula, dot), curve, (x, y) = found, subject.curve, subject.curve.axes
    key, slope, where = rise / run, rate_latex(y, x), subject.where(subject.place_in(claim))
    mistakes = [Mistake(run / rise, _UPSIDE_DOWN)] if rise.approx else []
    prompt = f"What is the slope ${slope}$ of the tangent at {where}?"
    hint = f"Differentiate both sides, with ${subject.y}$ as a function of ${subject.x}$."
    if isinstance(curve, SlopeField):
        prompt = f"A solution passes through {where}. What is its slope there?"
        hint, mistakes = "There is no need to solve the equation: it gives the slope.", []
    elif isinstance(curve, Path):
        dx, dy = (rate_latex(name, curve.variable) for name in curve.axes)
        hint = f"Divide ${dy}$ by ${dx}$."
        if isinstance(curve, Polar):
            hint = f"Write $x$ and $y$ as $r$ times a cosine and a sine. {hint}"
        mistakes.append(Mistake(rise, f"That is ${dy}$. It is still to be divided by ${dx}$."))
    explanation = f"Here ${slope} = {formula}$, and at {where} that is ${key.shown}$."
    return numeric_draft(prompt, key, mistakes, hint, explanation, chance, (dot,))


def _true_slope(claim: Result, subject: PlaneSubject) -> Truth | None:
    spot = subject.spot(claim)
    return Truth((spot.slope,)) if spot and spot.slope else None


def _rate_claims(subject: PlaneSubject, chance: Random) -> Iterator[Result]:
    if isinstance(subject.curve, Implicit):
        claims = subject.claims_at_places("related-rate", rate=chance.choice((2, 3, -2, 4)))
        yield from reversed(list(claims)[:3])


def _write_rate(subject: PlaneSubject, claim: Result, chance: Random) -> Draft | None:
    if (found := _slope_by_hand(subject, claim)) is None:
        return None
    (rise, run, formula, dot), rate = found, subject.amount(claim["rate"])
    dx, dy = (rate_latex(name, time_of(subject.curve)) for name in subject.curve.axes)
    key, where = rise / run * rate, subject.where(subject.place_in(claim))
    mistakes = [Mistake(rise / run, f"That is the slope. It is still to be multiplied by ${dx}$.")]
    mistakes += [Mistake(run / rise * rate, _UPSIDE_DOWN)] if rise.approx else []
    return numeric_draft(
        f"A point moves along the curve. At {where}, ${dx} = {rate.shown}$. What is ${dy}$?",
        key,
        mistakes,
        "Differentiate both sides with respect to time, and only then put the numbers in.",
        rf"By the chain rule, ${dy} = {formula} \cdot {dx}$, and here that is ${key.shown}$.",
        chance,
        (dot,),
    )


def _true_rate(claim: Result, subject: PlaneSubject) -> Truth | None:
    slope = _true_slope(claim, subject)
    return slope and Truth((slope.amounts[0] * subject.amount(claim["rate"]),))


def _position_claims(subject: PlaneSubject, chance: Random) -> Iterator[Result]:
    if isinstance(subject.curve, Path):
        yield from reversed(list(subject.claims_at_places("position", of=chance.choice("xy"))))


def _write_position(subject: PlaneSubject, claim: Result, chance: Random) -> Draft | None:
    curve, place, name = subject.curve, subject.place_in(claim), claim["of"]
    assert isinstance(curve, Path)
    x, y = (subject.by_hand(tree, place) for tree in curve.position)
    key, other = (x, y) if name == "x" else (y, x)
    formula, where = to_latex(curve.position[name == "y"]), subject.where(place)
    mistakes = [Mistake(other, "That is the other coordinate.")]
    hint = "Put the value into the formula of that coordinate."
    if isinstance(curve, Polar):
        mistakes.append(Mistake(subject.by_hand(curve.r, place), "That is $r$."))
        hint = "Find $r$ first. Multiply it by the cosine for $x$, and by the sine for $y$."
    prompt = f"What is the ${name}$-coordinate of the point at {where}?"
    explanation = f"Here ${name} = {formula}$, and at {where} that is ${key.shown}$."
    return numeric_draft(
        prompt, key, mistakes, hint, explanation, chance, (Dot(x.approx, y.approx),)
    )


def _true_position(claim: Result, subject: PlaneSubject) -> Truth | None:
    spot = subject.spot(claim)
    return Truth((getattr(spot, claim["of"]),)) if spot else None


def _euler_claims(subject: PlaneSubject, _chance: Random) -> Iterator[Result]:
    if isinstance(subject.curve, SlopeField):
        yield from reversed(list(subject.claims_at_places("euler-step"))[:5])


def _write_euler(subject: PlaneSubject, claim: Result, chance: Random) -> Draft | None:
    if (found := _slope_by_hand(subject, claim)) is None:
        return None
    (slope, _, _, dot), (x, y) = found, subject.place_in(claim)
    key = y + _HALF * slope
    return numeric_draft(
        f"Take one step of Euler’s method from {subject.where((x, y))}, with $h = 0.5$. "
        f"What is the new ${subject.y}$?",
        key,
        [
            Mistake(y + slope, "The slope is still to be multiplied by $h$."),
            Mistake(_HALF * slope, "That is the change. Add it to the old height."),
        ],
        "Follow the slope at the starting point, for a run of $h$.",
        f"The slope there is ${slope.shown}$. Half of it, plus ${y.shown}$, is ${key.shown}$.",
        chance,
        (dot, Dot(dot.x + 0.5, key.approx, "hollow")),
    )


def _true_euler(claim: Result, subject: PlaneSubject) -> Truth | None:
    slope = _true_slope(claim, subject)
    return slope and Truth((subject.place_in(claim)[1] + slope.amounts[0] * _HALF,))


def _slope_claims(subject: PlaneSubject, _chance: Random) -> Iterator[Result]:
    return subject.claims_at_places("tangent-slope")


KINDS = tuple(
    Kind(name, claims, write, wait=wait, derived=True, about=PlaneSubject, truth=truth)
    for name, claims, write, truth, wait in (
        ("curve-slope", _slope_claims, _write_slope, _true_slope, 0.0),
        ("curve-position", _position_claims, _write_position, _true_position, 0.0),
        ("related-rate", _rate_claims, _write_rate, _true_rate, 0.1),
        ("euler-step", _euler_claims, _write_euler, _true_euler, 0.1),
    )
)
