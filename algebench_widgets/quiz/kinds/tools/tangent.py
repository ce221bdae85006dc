"""The linear approximation: its value, and why it is too large or too small."""

from collections.abc import Iterator
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.tangent import TangentLine, TangentQuery
from algebench_widgets.notation.decimals import rounded
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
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
from algebench_widgets.quiz.writing.phrases import applied, at, spelt_out

_OTHER_WAY = "Check the sign of the second derivative there."
_REASONS = {
    "over-down": ("Too large, because the curve is concave down", _OTHER_WAY),
    "under-up": ("Too small, because the curve is concave up", _OTHER_WAY),
    "over-up": (
        "Too large, because the curve is concave up",
        "Such a curve lies above its tangents.",
    ),
    "under-down": (
        "Too small, because the curve is concave down",
        "Such a curve lies below its tangents.",
    ),
}


def _settings(subject: Subject, chance: Random) -> Iterator[Settings]:
    step = points.small_step(subject)
    for place in points.plain_places(subject, chance):
        yield {"at": place, "dx": chance.choice((step, -step))}


def _line(subject: Subject, claim: Result) -> TangentLine | None:
    places = tree_at(subject, claim["at"]), tree_at(subject, f"({claim['at']}) + ({claim['dx']})")
    line = found(TangentQuery(subject.report.formula, subject.values, *places))
    return line if line and line.error and line.error.approx else None


def _places(subject: Subject, claim: Result) -> tuple[Number, Number]:
    a = points.setting(subject, claim, "at")
    return a, points.figures(subject, a + points.setting(subject, claim, "dx"))


def _estimate(claim: Result, subject: Subject) -> Truth | None:
    return points.amount_truth(line.estimate) if (line := _line(subject, claim)) else None


def _write_estimate(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    line, (a, near) = _line(subject, claim), _places(subject, claim)
    if not (line and line.estimate and line.slopes.slope and line.slopes.height and near.form):
        return None
    height, slope, estimate = (
        points.figures(subject, each)
        for each in (line.slopes.height, line.slopes.slope, line.estimate)
    )
    # A learner who must use a calculator gains nothing from the tangent.
    if not (estimate.form and slope.approx):
        return None
    step = points.setting(subject, claim, "dx")
    if rounded(estimate.approx, 6) == rounded(estimate.approx, 14):  # 1.8, rather than 9/5
        estimate = Number.exactly(rounded(estimate.approx, 6))
    mistakes = [
        Mistake(slope * step, "That is only the change along the tangent. Add it to the height."),
        Mistake(height + slope, "Multiply the slope by the step."),
        Mistake(height + slope * near, "Multiply the slope by the step, not by the new place."),
        Mistake(height - slope * step, "The step goes the other way."),
    ]
    return Draft(
        f"Use the tangent at {at(subject, a)} to estimate ${applied(subject, near)}$.",
        *points.number_options(subject, estimate, mistakes, chance),
        "How high does the tangent start, and how much does it rise over the step?",
        f"${height.equation(applied(subject, a))}$ and ${slope.equation(applied(subject, a, 1))}$. "
        f"The height, plus the slope times the step ${step.shown}$, is ${estimate.shown}$.",
        "number",
        points.showing(
            subject, a, companion=points.line_through(subject, a, height, slope, "tangent")
        ),
        tells=facts.value_at(a) | facts.value_at(a, 1),
    )


def _reason(claim: Result, subject: Subject) -> Truth | None:
    """The side comes from the error itself, and the reason from the sign table."""
    line, bend = _line(subject, claim), points.bend_between(subject, *_places(subject, claim))
    if not (line and line.error and bend):
        return None
    return one_of(f"{'under' if line.error.approx > 0 else 'over'}-{bend}", _REASONS)


def _write_reason(subject: Subject, claim: Result, _chance: Random) -> Draft | None:
    line, (a, near) = _line(subject, claim), _places(subject, claim)
    bend = points.bend_between(subject, a, near)
    if not (bend and line and line.slopes.slope and line.slopes.height and near.form):
        return None
    key, sign, side = (
        ("under-up", "positive", "above") if bend == "up" else ("over-down", "negative", "below")
    )
    tangent = points.line_through(subject, a, line.slopes.height, line.slopes.slope, "tangent")
    return Draft(
        f"The tangent at {at(subject, a)} is used to estimate ${applied(subject, near)}$. "
        "Is the estimate too large or too small, and why?",
        *word_options(key, _REASONS),
        "Which way does the curve bend away from its tangent?",
        f"{spelt_out(subject, 2)} is {sign} between the two places. So the curve is concave {bend} "
        f"there, and lies {side} its tangent.",
        reveal=points.showing(subject, a, near, companion=tangent),
        tells=facts.formula_of(2),
        order=tuple(sorted(_REASONS)),
    )


_READS, _TOPICS = ("at", "dx"), ("derivatives",)
KINDS = (
    tool_kind(
        "approximation-side",
        "tangent",
        _settings,
        _reason,
        _write_reason,
        reads=_READS,
        topics=_TOPICS,
    ),
    tool_kind(
        "linear-approximation",
        "tangent",
        _settings,
        _estimate,
        _write_estimate,
        reads=_READS,
        topics=_TOPICS,
        wait=0.7,
    ),
)
