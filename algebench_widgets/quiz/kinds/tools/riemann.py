"""Is a Riemann sum too large or too small, why, and what does it come to?"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from random import Random
from typing import cast

from algebench_widgets.cas.queries.riemann import SHARES, RiemannQuery, RiemannSum, Rule
from algebench_widgets.figure.layers import INDEX, BarsLayer, CurveLayer, Style
from algebench_widgets.figure.programs import program, put
from algebench_widgets.formula import Program
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.kind import ANSWERED
from algebench_widgets.quiz.question import Question
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.constructions import (
    Settings,
    found,
    one_of,
    tool_kind,
    word_options,
)
from algebench_widgets.quiz.writing.numbers import Mistake
from algebench_widgets.quiz.writing.regions import (
    Bounds,
    also_answers,
    by_hand,
    number_in,
    numeric_draft,
    unbroken_spans,
    value_of,
)
from algebench_widgets.wording.tools.riemann import Heights, Rules, Shape, telling_shape

_HEIGHTS = {rule: Heights[rule.upper()].value for rule in (*SHARES, "trapezoid")}
_SIDES = ("too large", "too small", "exact")
_SHAPES = (Shape.INCREASING, Shape.DECREASING, Shape.CONCAVE_UP, Shape.CONCAVE_DOWN)
_MOST_BY_HAND = 6
_SUM, _INTEGRAL = r"\text{sum}", r"\text{integral}"


def _settings(subject: Subject, chance: Random) -> Iterator[Settings]:
    rules = cycle(["left", "right", *chance.sample(list(_HEIGHTS), 4)][chance.randrange(2) :])
    for (a, b), rule in zip(unbroken_spans(subject, chance), rules, strict=False):
        width = b.approx - a.approx
        yield {"on": (a, b), "rule": rule, "n": int(width) if width in (2, 3, 4) else 2}


def _sum(subject: Subject, claim: Result, rule: str = "") -> RiemannSum | None:
    bounds, rule = Bounds(subject, claim), rule or claim["rule"]
    if rule not in _HEIGHTS or not bounds.are_fair:
        return None
    answer = found(RiemannQuery(*bounds.given, int(claim["n"]), cast(Rule, rule)))
    return answer if answer and answer.error.value and not answer.pole else None


def _named(subject: Subject, claim: Result) -> str:
    name, integral = Rules[claim["rule"].upper()].value, Bounds(subject, claim).integral
    return rf"the {name} for $\displaystyle {integral}$ with $n = {claim['n']}$"


def _side(answer: RiemannSum | None) -> str | None:
    if answer is None or (error := answer.error.value) is None:
        return None
    return _SIDES[0 if error.approx > 0 else 1 if error.approx < 0 else 2]


def _shape(claim: Result, answer: RiemannSum | None) -> Shape | None:
    return telling_shape(claim["rule"], answer.trend, answer.bend) if answer else None


def _reason(subject: Subject, claim: Result, answer: RiemannSum, shape: Shape) -> str:
    side = "above" if _side(answer) == _SIDES[0] else "below"
    effect = {
        "midpoint": f"each rectangle has the area under a tangent, which lies {side} the curve",
        "trapezoid": f"each chord lies {side} the curve",
    }.get(claim["rule"], f"each rectangle's top lies {side} the curve")
    return f"{shape.value.format(f=subject.f)}, so {effect}."


def _write_estimate(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer = _sum(subject, claim)
    side, shape = _side(answer), _shape(claim, answer)
    # With no steady shape, there is nothing to predict from.
    if not (answer and side and shape and answer.sum.value and answer.integral.value):
        return None
    look = "rises or falls" if shape in _SHAPES[:2] else "bends up or down"
    feedback = f"Sketch one strip. What matters is whether the curve {look}."
    key, others = word_options(side, {word: (word.capitalize(), feedback) for word in _SIDES})
    total, integral = (subject.in_figures(x) for x in (answer.sum.value, answer.integral.value))
    return Draft(
        f"Is {_named(subject, claim)} too large or too small?",
        key,
        others,
        f"The rule takes {_HEIGHTS[claim['rule']]}. Ask whether the curve {look}.",
        f"{_reason(subject, claim, answer, shape)} So ${total.equation(_SUM)}$ is {side}, "
        f"beside ${integral.equation(_INTEGRAL)}$.",
        reveal=Bounds(subject, claim).reveal(),
        order=_SIDES,
        tells=also_answers(subject, claim, "riemann-why", "riemann-sum"),
    )


def _why_truth(claim: Result, subject: Subject) -> Truth | None:
    shape = _shape(claim, _sum(subject, claim))
    return one_of(shape.name if shape else None, (each.name for each in _SHAPES))


def _write_why(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer = _sum(subject, claim)
    side, shape = _side(answer), _shape(claim, answer)
    if not (answer and side and shape) or side == "exact":
        return None

    def fault(other: Shape) -> str:
        if (other in _SHAPES[:2]) == (shape in _SHAPES[:2]):
            return "That would make the sum err on the other side."
        return "With that shape alone, this rule can err on either side."

    options = {each.name: (each.value.format(f=subject.f), fault(each)) for each in _SHAPES}
    named = _named(subject, claim)
    return Draft(
        f"T{named[1:]} is {side}. Which fact guarantees that, whatever $n$ is?",
        *word_options(shape.name, options),
        f"The rule takes {_HEIGHTS[claim['rule']]}. Sketch one strip for each shape.",
        _reason(subject, claim, answer, shape),
        reveal=Bounds(subject, claim).reveal(),
        tells=also_answers(subject, claim, "riemann-estimate"),
    )


def _write_sum(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer = _sum(subject, claim) if int(claim["n"]) <= _MOST_BY_HAND else None
    if answer is None or (key := by_hand(answer.sum, subject)) is None:
        return None
    width, heights = subject.in_figures(answer.width), _HEIGHTS[claim["rule"]]
    mistakes = [Mistake(key / width, "That adds the heights. Each is multiplied by the width.")]
    for rule in ("left", "right"):
        other = _sum(subject, claim, rule)
        if amount := other and by_hand(other.sum, subject):
            mistakes.append(Mistake(amount, f"That takes {_HEIGHTS[rule]}."))
    if integral := by_hand(answer.integral, subject):
        mistakes.append(Mistake(integral, "That is the integral, which the sum only estimates."))
    step = width.equation(rf"\Delta {subject.x}")
    texts = (
        f"What is {_named(subject, claim)}?",
        f"Find the width of a strip, and {heights}.",
        f"Take {heights}, add these up, and multiply by ${step}$: ${key.equation(_SUM)}$.",
    )
    draft = numeric_draft(texts, key, mistakes, Bounds(subject, claim).reveal(), chance)
    return replace(draft, tells=also_answers(subject, claim, "riemann-estimate", "riemann-why"))


def _strips(question: Question, curve: CurveLayer) -> Iterator[BarsLayer]:
    assert isinstance(question.claim, Result)
    a, b, n = (number_in(question, name) for name in ("lo", "hi", "n"))

    def place(share: float) -> Program:
        return program("a + (b - a) (i + s)/n", a=a, b=b, n=n, i=INDEX, s=share)

    share = SHARES.get(question.claim["rule"])
    left, right = (
        put(curve.y, {curve.variable: place(s if share is None else share)}) for s in (0, 1)
    )
    style = Style(1, 1, opacity=1.4)
    yield BarsLayer(place(0), place(1), left, 0, right, style=style, repeat=n, when=ANSWERED)


KINDS = tuple(
    tool_kind(
        name,
        "riemann",
        _settings,
        truth,
        write,
        reads=("on", "rule", "n"),
        wait=wait,
        layers=_strips,
    )
    for name, truth, write, wait in (
        ("riemann-estimate", lambda c, s: one_of(_side(_sum(s, c)), _SIDES), _write_estimate, 0.0),
        ("riemann-sum", value_of(_sum, "sum"), _write_sum, 0.4),
        ("riemann-why", _why_truth, _write_why, 0.8),
    )
)
