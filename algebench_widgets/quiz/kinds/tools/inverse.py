"""The slope of an inverse."""

from collections.abc import Iterator
from random import Random

from algebench_widgets.cas.notation import span_latex
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.inverse import InverseQuery, Inversion
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing import points
from algebench_widgets.quiz.writing.constructions import Settings, found, tool_kind, tree_at
from algebench_widgets.quiz.writing.numbers import Mistake, typed_or_chosen
from algebench_widgets.quiz.writing.phrases import applied


def _places(subject: Subject, chance: Random) -> Iterator[Settings]:
    return ({"at": place} for place in points.plain_places(subject, chance))


def _inversion(subject: Subject, claim: Result) -> Inversion | None:
    place = tree_at(subject, claim["at"])
    return found(InverseQuery(subject.report.formula, subject.values, place))


def _slope(claim: Result, subject: Subject) -> Truth | None:
    inverse = _inversion(subject, claim)
    return points.amount_truth(inverse.slope) if inverse else None


def _write(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    a, inverse = points.setting(subject, claim, "at"), _inversion(subject, claim)
    if not (inverse and inverse.branch and inverse.slopes.height and inverse.slopes.slope):
        return None
    height, slope = (
        points.figures(subject, n) for n in (inverse.slopes.height, inverse.slopes.slope)
    )
    # With a slope of 1 or -1, forgetting the reciprocal would go unseen.
    if not (height.form and slope.form) or abs(slope.approx) in (0, 1):
        return None
    one = Number.exactly(1)
    key = points.figures(subject, one / slope)
    mistakes = [
        Mistake(slope, "That is the function's own slope. The mirror swaps rise and run."),
        Mistake(-key, "That is the slope of a perpendicular. A mirror image keeps the sign."),
        Mistake(one / height, "That is the reciprocal of the height, not of the slope."),
    ]
    part = f"Restrict ${subject.f}$ to ${span_latex(inverse.branch)}$. " * (
        not inverse.is_one_to_one
    )
    label = rf"({subject.f}^{{-1}})'\left({height.shown}\right)"
    return Draft(
        f"{part}Given that ${height.equation(applied(subject, a))}$, what is ${label}$?",
        *points.number_options(subject, key, mistakes, chance),
        "What does reflecting in the diagonal do to a slope?",
        f"${slope.equation(applied(subject, a, 1))}$. The inverse has the reciprocal slope at the "
        f"mirrored point, so ${key.equation(label)}$.",
        typed_or_chosen(key, chance),
        points.showing(
            subject, a, companion=points.line_through(subject, a, height, slope, "tangent")
        ),
        tells=facts.value_at(a) | facts.value_at(a, 1),
    )


KINDS = (
    tool_kind(
        "inverse-slope", "inverse", _places, _slope, _write, reads=("at",), topics=("derivatives",)
    ),
)
