"""The mean value theorem: which hypothesis fails, and the place c."""

from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.mean_value import Chord, ChordQuery, ParallelsQuery
from algebench_widgets.formula import Formula, Node
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing import points
from algebench_widgets.quiz.writing.constructions import (
    found,
    one_of,
    tool_kind,
    tree_at,
    word_options,
)
from algebench_widgets.quiz.writing.numbers import TWO, Mistake, typed_or_chosen
from algebench_widgets.quiz.writing.phrases import spelt_out
from algebench_widgets.wording.tools.slopes import what_fails

_VERDICTS = {
    "holds": ("Yes: both hypotheses hold", "Look for a break or a sharp point between the ends."),
    "broken": ("No: it is not continuous there", "The curve is unbroken on this interval."),
    "rough": ("No: it is continuous, but not differentiable inside", "Check each half of that."),
    "uneven": (
        "No: the theorem needs equal heights at the two ends",
        "Only Rolle’s theorem needs that.",
    ),
}


def _asked(subject: Subject, claim: Result) -> tuple[Formula, dict[str, float], Node, Node]:
    a, b = (tree_at(subject, end.spelling) for end in points.bounds(subject, claim))
    return subject.report.formula, subject.values, a, b


def _word(chord: Chord) -> str:
    return "broken" if chord.discontinuity else "rough" if chord.roughness else "holds"


def _verdict(claim: Result, subject: Subject) -> Truth | None:
    chord = found(ChordQuery(*_asked(subject, claim)))
    return one_of(_word(chord) if chord else None, _VERDICTS)


def _write_verdict(subject: Subject, claim: Result, _chance: Random) -> Draft | None:
    a, b = points.bounds(subject, claim)
    # With nothing odd anywhere, the answer is yes before the question is read.
    chord = found(ChordQuery(*_asked(subject, claim))) if points.odd_places(subject) else None
    if chord is None:
        return None
    fault = chord.discontinuity or chord.roughness
    return Draft(
        f"Does the mean value theorem apply to ${subject.f}$ on {points.closed(a, b)}?",
        *word_options(_word(chord), _VERDICTS),
        "What does the theorem ask on the closed interval, and what inside it?",
        points.said(subject, what_fails(fault))
        if fault
        else f"${subject.f}$ is continuous on the closed interval, and has a derivative inside it.",
        reveal=points.showing(subject, a, b),
        asks=points.giveaways(subject, claim, fault.place if fault else None),
        order=tuple(_VERDICTS),
    )


def _only_place(subject: Subject, claim: Result) -> Number | None:
    places = found(ParallelsQuery(*_asked(subject, claim)))
    return places.points[0] if places and len(places.points) == 1 and not places.stretches else None


def _place(claim: Result, subject: Subject) -> Truth | None:
    return points.amount_truth(_only_place(subject, claim))


def _write_place(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    (a, b), chord = points.bounds(subject, claim), found(ChordQuery(*_asked(subject, claim)))
    if not (chord and chord.slope and chord.heights[0]) or _word(chord) != "holds":
        return None
    place = _only_place(subject, claim)
    if place is None or not (c := points.figures(subject, place)).form:
        return None
    slope = points.figures(subject, chord.slope)
    mistakes = [
        Mistake((a + b) / TWO, "That is the midpoint, which need not be the place."),
        Mistake(slope, "That is the chord's slope. Where does the derivative equal it?"),
        *(Mistake(end, "The place lies strictly between the ends.") for end in (a, b)),
    ]
    line = points.line_through(subject, a, chord.heights[0], slope, "chord", until=b)
    return Draft(
        f"At what ${subject.x}$ inside {points.closed(a, b)} is the tangent parallel to the chord?",
        *points.number_options(subject, c, mistakes, chance),
        "What is the chord's slope, and where does the derivative equal it?",
        f"The chord's slope is {'' if slope.form else 'about '}${slope.shown}$. Between the ends, "
        f"{spelt_out(subject, 1)} equals that only at ${c.equation(subject.x)}$.",
        typed_or_chosen(c, chance),
        points.showing(subject, a, c, b, companion=line),
        tells=facts.formula_of(1),
    )


_TOPICS = ("derivatives",)
KINDS = (
    tool_kind(
        "mean-value-hypotheses",
        "mean_value",
        points.intervals,
        _verdict,
        _write_verdict,
        reads=("on",),
        topics=_TOPICS,
    ),
    tool_kind(
        "mean-value-point",
        "mean_value",
        points.intervals,
        _place,
        _write_place,
        reads=("on",),
        topics=_TOPICS,
        wait=0.7,
    ),
)
