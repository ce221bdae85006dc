"""Hole, jump or asymptote, and the limits beside them."""

import math
from collections.abc import Iterator
from itertools import chain
from random import Random

from algebench_widgets import cas
from algebench_widgets.cas.number import Number, short_decimal
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claims import Continuity, LimitAt
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds.ends import limit_options
from algebench_widgets.quiz.kinds.locations import reveal_of
from algebench_widgets.quiz.question import Dot, Reveal
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import value_at
from algebench_widgets.quiz.writing.numbers import Mistake, arithmetic_mistakes
from algebench_widgets.quiz.writing.phrases import applied, approaching, at
from algebench_widgets.quiz.writing.reasons import (
    is_zero_over_zero,
    parts_of,
    why_break,
)

_TEXTS = {
    "hole": "A hole",
    "jump": "A jump",
    "asymptote": "A vertical asymptote",
    "continuous": "No break: it is continuous",
    "oscillation": "Ever faster oscillation",
}
_NEEDS = {
    "hole": "At a hole, the values close in on one finite height, which the curve then misses.",
    "jump": "At a jump, the two sides approach different finite heights.",
    "asymptote": "At an asymptote, the values grow without bound. Here they do not.",
    "continuous": "To be continuous, it must be defined there, and approach that same value.",
}


def _breaks(subject: Subject, chance: Random) -> list[cas.Point]:
    points = [
        point
        for point in subject.features.singularities.points
        if subject.in_view(point.location.approx) and point.location.tidied.form
    ]
    # A hole is the surprise, so it comes before the poles.
    points.sort(
        key=lambda p: (
            p.kind == "infinite",
            abs(p.location.approx) / subject.width + chance.uniform(0, 0.3),
        )
    )
    return points[:3]


def _continuity_claims(subject: Subject, chance: Random) -> Iterator[Continuity]:
    for point in _breaks(subject, chance):
        yield Continuity(point.location.tidied.spelling)
    # Where the formula changes its rule, the answer is sometimes that nothing breaks.
    if any(part.operation in ("piecewise", "abs") for part in parts_of(subject.tree)):
        corners = [
            p
            for p in subject.landmarks
            if p.shape == "corner" and subject.in_view(p.location.approx)
        ]
        yield from (Continuity(point.location.tidied.spelling) for point in corners[:1])


def _write_continuity(subject: Subject, claim: Continuity, chance: Random) -> Draft | None:
    place, truth = subject.amount(claim.at), truth_of(claim, subject)
    point, value = subject.break_at(place.approx), value_at(subject, place)
    if truth is None or not place.form:
        return None
    feedback = dict(_NEEDS)
    if point:
        explanation, reveal = why_break(subject, point), reveal_of(subject, point)
        if point.kind != "infinite" and is_zero_over_zero(subject, place.approx):
            feedback["asymptote"] = "Not every $0/0$ is an asymptote: here the values stay bounded."
    elif value:
        explanation = (
            f"From both sides the values approach ${value.equation(applied(subject, place))}$. "
            "The curve has a corner, but no break."
        )
        reveal = Reveal((subject.stretch_around(place.approx),), (Dot(place.approx, value.approx),))
    else:
        return None
    (word,) = truth.words
    return Draft(
        f"What does the graph of ${subject.f}$ have at {at(subject, place)}?",
        Option(_TEXTS[word], word),
        (Option(_TEXTS[other], other, need) for other, need in feedback.items()),
        "What does the formula give at that very place, and what just beside it?",
        explanation,
        reveal=reveal,
        tells=facts.explained(point) if point else facts.value_at(place),
    )


def _limit_claims(subject: Subject, chance: Random) -> Iterator[LimitAt]:
    for point in _breaks(subject, chance):
        place = point.location.tidied.spelling
        sides = [LimitAt(place, "right"), LimitAt(place, "left")]
        chance.shuffle(sides)
        known = [side for side in sides if truth_of(side, subject)]
        yield from [LimitAt(place)] if point.kind == "removable" and len(known) == 2 else known


def _write_limit(subject: Subject, claim: LimitAt, chance: Random) -> Draft | None:
    place, truth = subject.amount(claim.toward), truth_of(claim, subject)
    point = subject.break_at(place.approx)
    if truth is None or point is None:
        return None
    mistakes = []
    other = point.left if claim.side == "right" else point.right
    if claim.side != "both" and other and other.value:
        mistakes.append(Mistake(other.value.tidied, "That is the limit from the other side."))
    if is_zero_over_zero(subject, place.approx):
        mistakes.append(
            Mistake(
                Number.exactly(0),
                "The numerator goes to zero, but so does the denominator: "
                "it is their ratio that counts.",
            )
        )
        mistakes.append(
            Mistake(Number.exactly(1), "$0/0$ is not 1: it depends on how fast each part shrinks.")
        )
    elif not truth.amounts:
        mistakes.append(
            Mistake(
                Number.exactly(0), "The values do not shrink to zero. Try an input very close by."
            )
        )
    mistakes.append(
        Mistake(
            place,
            f"That is what ${subject.x}$ approaches, not what ${subject.f}({subject.x})$ does.",
        )
    )
    more = arithmetic_mistakes(truth.amounts[0], chance) if truth.amounts else ()
    key, distractors = limit_options(truth, chain(mistakes, more), chance)

    step = 10.0 ** round(math.log10(subject.width) - 3)
    # The height is taken at the very number that is printed, which must not round to the place.
    digits = max(6, 2 + math.ceil(math.log10(abs(place.approx) / step + 1)))
    nearby = float(f"{place.approx + (-step if claim.side == 'left' else step):.{digits}g}")
    height = subject.height(nearby)
    probe = ""
    # A sample shows how large the values get. A finite limit is explained by its steps.
    if not truth.amounts and 0 < abs(height) < 1e300:
        probe = (
            " For instance, "
            f"${Number(height).equation(f'{subject.f}({short_decimal(nearby, digits)})')}$."
        )
    return Draft(
        f"What does ${subject.f}({subject.x})$ do as "
        f"{approaching(subject, claim.toward, claim.side)}?",
        key,
        distractors,
        "Imagine an input very close to that place. How large is each part of the formula, "
        "and what is its sign?",
        why_break(subject, point) + probe,
        reveal=reveal_of(subject, point),
        tells=facts.explained(point),
    )


KINDS = (
    Kind(
        "discontinuity",
        _continuity_claims,
        _write_continuity,
        ("singularities",),
        topics=("continuity",),
    ),
    Kind(
        "limit-at-break",
        _limit_claims,
        _write_limit,
        ("singularities",),
        0.2,
        topics=("limits", "continuity"),
    ),
)
