"""The largest δ for an ε, and the condition of continuity that fails."""

from collections.abc import Iterator
from random import Random

from algebench_widgets.cas.queries.closeness import Closeness, ClosenessQuery, Delta, DeltaQuery
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.question import Dot, Reveal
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
from algebench_widgets.quiz.writing.numbers import Mistake
from algebench_widgets.quiz.writing.phrases import applied, approaching, at
from algebench_widgets.wording.tools.writer import equals, tends_to

_LOOK = "Check the value and the two one-sided limits, each on its own."
_CONDITIONS = {
    "no-value": ("The limit exists, but the value is undefined", _LOOK),
    "no-limit": ("The value is defined, but there is no finite limit", _LOOK),
    "no-value-or-limit": ("The value is undefined, and there is no finite limit", _LOOK),
    "differ": ("The value and the limit both exist, but differ", _LOOK),
    "holds": ("Nothing: it is continuous there", _LOOK),
}


def _places(subject: Subject, chance: Random) -> Iterator[Settings]:
    return ({"at": place} for place in points.odd_places(subject))


def _bands(subject: Subject, chance: Random) -> Iterator[Settings]:
    lo, hi = subject.frame.y_range
    epsilon = float(f"{(hi - lo) / 20:.1g}")
    for place in (*points.odd_places(subject), *points.plain_places(subject, chance)):
        yield {"at": place, "epsilon": epsilon}


def _closeness(subject: Subject, claim: Result) -> Closeness | None:
    """Where both sides are in the domain, and are known."""
    place = tree_at(subject, claim["at"])
    near = found(ClosenessQuery(subject.report.formula, subject.values, place, ()))
    sides = {near.limits.left.kind, near.limits.right.kind} if near else set()
    return None if sides & {"outside_domain", "unresolved"} else near


def _condition(claim: Result, subject: Subject) -> Truth | None:
    if (near := _closeness(subject, claim)) is None:
        return None
    if near.limits.both.value is None:
        return one_of("no-limit" if near.value else "no-value-or-limit", _CONDITIONS)
    return one_of(
        "holds" if near.is_continuous else "differ" if near.value else "no-value", _CONDITIONS
    )


def _write_condition(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    a, near, truth = (
        points.setting(subject, claim, "at"),
        _closeness(subject, claim),
        _condition(claim, subject),
    )
    # At an ordinary point there is nothing to decide.
    if not (near and truth) or (near.is_continuous and not points.is_odd(subject, a)):
        return None
    key, others = word_options(truth.words[0], _CONDITIONS)
    left, right = (
        tends_to(rf"\lim_{{{subject.x} \to {{{a.shown}}}^{mark}}} {subject.f}({subject.x})", side)
        for mark, side in (("-", near.limits.left), ("+", near.limits.right))
    )
    point = subject.break_at(a.approx)
    return Draft(
        f"What, if anything, stops ${subject.f}$ from being continuous at {at(subject, a)}?",
        key,
        chance.sample(others, len(others)),
        "Is there a value, is there a limit, and are they equal?",
        f"{equals(applied(subject, a), near.value)}, {left} and {right}.",
        reveal=points.showing(subject, a),
        tells=facts.value_at(a) | (facts.explained(point) if point else facts.NOTHING),
        asks=points.giveaways(subject, claim, a),
        order=tuple(_CONDITIONS),
    )


def _delta(subject: Subject, claim: Result) -> Delta | None:
    near = _closeness(subject, claim)
    if not (near and near.limits.both.value):
        return None
    place, epsilon = tree_at(subject, claim["at"]), tree_at(subject, claim["epsilon"])
    return found(DeltaQuery(subject.report.formula, subject.values, place, epsilon))


def _size(claim: Result, subject: Subject) -> Truth | None:
    return points.amount_truth(delta.size) if (delta := _delta(subject, claim)) else None


def _write_delta(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    a, epsilon = points.setting(subject, claim, "at"), points.setting(subject, claim, "epsilon")
    near, delta = _closeness(subject, claim), _delta(subject, claim)
    if not (near and (value := near.limits.both.value) and delta and delta.size and delta.place):
        return None
    limit, size, place = (
        points.figures(subject, each) for each in (value, delta.size, delta.place)
    )
    if not (limit.form and size.form):
        return None
    mistakes = [
        Mistake(
            epsilon, r"That is $\varepsilon$, a height. $\delta$ is a distance along the axis."
        ),
        Mistake(
            size + size, r"That is the window's whole width. $\delta$ is measured from its middle."
        ),
        Mistake(place, "That is where the curve leaves the band. How far away is it?"),
    ]
    key, others = points.number_options(subject, size, mistakes, chance)
    x, y = a.approx, limit.approx
    return Draft(
        rf"As {approaching(subject, a.spelling)}, ${subject.f}({subject.x}) \to {limit.shown}$. "
        rf"What is the largest $\delta$ that works for $\varepsilon = {epsilon.shown}$?",
        key,
        (each for each in others if each.amount and each.amount.approx > 0),
        "Where does the curve first leave the band, on either side?",
        f"The nearest place at which the curve leaves the band is {at(subject, place)}. "
        rf"Its distance from {at(subject, a)} is $\delta = {size.shown}$.",
        "number",
        Reveal(
            ((x - 2 * size.approx, x + 2 * size.approx),),
            (Dot(x, y, "solid" if near.is_continuous else "hollow"),),
            edges=(x - size.approx, x + size.approx),
        ),
        tells=facts.value_at(a) | facts.limits_at(a),
    )


_TOPICS = ("limits",)
KINDS = (
    tool_kind(
        "continuity-condition",
        "limit",
        _places,
        _condition,
        _write_condition,
        reads=("at",),
        topics=_TOPICS,
    ),
    tool_kind(
        "largest-delta",
        "limit",
        _bands,
        _size,
        _write_delta,
        reads=("at", "epsilon"),
        topics=_TOPICS,
        wait=0.7,
    ),
)
