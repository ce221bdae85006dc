"""What the curve does far to the left and to the right."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random

from algebench_widgets.cas.number import Number, short_decimal
from algebench_widgets.formula import Node, drawable, to_latex, to_text
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claims import LimitAt, Slant
from algebench_widgets.quiz.decimals import round_step
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Range, Reveal, SecondCurve
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth, end_toward, line_of
from algebench_widgets.quiz.writing.numbers import (
    TWO,
    Mistake,
    arithmetic_mistakes,
    numeric_options,
)
from algebench_widgets.quiz.writing.phrases import approaching, listed
from algebench_widgets.quiz.writing.reasons import far_behaviour, why_it_dies

_TEXTS = {
    "inf": r"It tends to $+\infty$",
    "-inf": r"It tends to $-\infty$",
    "none": "It has no limit, finite or infinite",
}
_OUTCOMES = {"inf": "rises without bound", "-inf": "falls without bound", "none": "never settles"}


def limit_options(
    truth: Truth, mistakes: Iterable[Mistake], chance: Random
) -> tuple[Option, Iterator[Option]]:
    """Numbers and infinities together, whichever the key is."""
    if truth.amounts:
        unbounded = "The values stay bounded. One part may grow, but another holds it back."
        words = {
            "inf": unbounded,
            "-inf": unbounded,
            "none": "The values do settle: they close in on one number.",
        }
    elif truth.words == ("none",):
        words = dict.fromkeys(
            ("inf", "-inf"),
            "For that, the values would have to pass every bound and never come back.",
        )
    else:
        sign = "The values do grow in size, but check their sign."
        words = {
            "inf": sign,
            "-inf": sign,
            "none": "They do not swing back and forth: in the end they head one way.",
        }
    number, numbers = numeric_options(next(iter(truth.amounts), Number.exactly(0)), mistakes)

    def tending(option: Option) -> Option:
        about = "" if option.amount and option.amount.form else "about "
        return Option(
            f"It tends to {about}{option.text}",
            option.filler,
            option.feedback,
            option.amount,
            option.tells,
        )

    key = tending(number) if truth.amounts else Option(_TEXTS[truth.words[0]], truth.words[0])
    worded = [
        Option(_TEXTS[word], word, feedback)
        for word, feedback in words.items()
        if word != key.filler
    ]
    # Two numbers and two words, as far as may be, so that the odd one out is no clue.
    wanted = 2 if truth.amounts else 1
    if truth.amounts:
        chance.shuffle(worded)
    return key, chain(worded[:wanted], map(tending, islice(numbers, 8)), worded[wanted:])


def _far_stretch(subject: Subject, toward: str) -> Range:
    lo, hi = subject.frame.x_range
    reach = 0.14 * (hi - lo)
    return (hi - reach, hi) if toward == "inf" else (lo, lo + reach)


def _far_values(subject: Subject, toward: str) -> str:
    first = math.copysign(round_step(2 * max(map(abs, subject.x_range))), float(toward))
    heights = {x: subject.height(x) for x in (first, 10 * first)}
    shown = [
        f"${Number(y).equation(f'{subject.f}({short_decimal(x)})', roughly=True)}$"
        for x, y in heights.items()
        if 1e-300 < abs(y) < 1e300 and y != float(f"{y:.3g}")
    ]
    return f" For instance, {listed(shown)}." if shown else ""


def ends_in_play(subject: Subject) -> tuple[str, ...]:
    """A view that starts at 0 is of a time or a length, which is never far to the left."""
    return ("inf",) if subject.x_range[0] == 0 else ("inf", "-inf")


def _end_claims(subject: Subject, chance: Random) -> list[LimitAt]:
    """An end that levels off comes first."""
    claims = [LimitAt(toward) for toward in ends_in_play(subject)]
    return sorted(
        claims, key=lambda claim: not ((truth := truth_of(claim, subject)) and truth.amounts)
    )


def _write_end(subject: Subject, claim: LimitAt, chance: Random) -> Draft | None:
    truth, fx = truth_of(claim, subject), f"{subject.f}({subject.x})"
    if truth is None:
        return None
    mistakes = []
    opposite = "-inf" if claim.toward == "inf" else "inf"
    other = end_toward(subject, opposite)
    if other and other.value and subject.makes_sense(float(opposite)):
        tells = facts.asked_by(LimitAt(opposite), subject)
        mistakes.append(
            Mistake(other.value.tidied, "That is what happens at the other end.", tells)
        )
    if start := subject.features.y_intercept.value:
        mistakes.append(
            Mistake(
                start.tidied,
                f"That is ${subject.f}(0)$, the value at the origin, not far from it.",
                facts.value_at(Number.exactly(0)),
            )
        )
    mistakes += [
        Mistake(
            Number.exactly(0),
            "For that, the formula as a whole would have to die away, not just one part of it.",
        ),
        Mistake(
            Number.exactly(1), "It does not settle at 1. Compare how fast its parts grow or shrink."
        ),
    ]
    level = next(iter(truth.amounts), None)
    if level:
        mistakes[2:2] = islice(arithmetic_mistakes(level, chance), 1)
    key, distractors = limit_options(truth, mistakes, chance)

    side = "right" if claim.toward == "inf" else "left"
    outcome = f"levels off at ${level.shown}$" if level else _OUTCOMES[key.filler]
    leading = far_behaviour(subject, claim.toward)
    if key.filler == "none":
        explanation = (
            f"However far to the {side} you go, ${fx}$ keeps swinging back, so it never settles."
        )
    elif leading and level and leading == level.shown:
        explanation = (
            f"Far to the {side} the smaller terms fade beside the larger, "
            f"and what is left of ${fx}$ is ${leading}$."
        )
    elif level and not level.approx and (cause := why_it_dies(subject, claim.toward)):
        explanation = f"Far to the {side} {cause}, so ${fx}$ {outcome}."
    elif leading:
        explanation = (
            f"Far to the {side} only the largest terms matter. "
            f"There ${fx}$ behaves like ${leading}$, which {outcome}."
        )
    else:
        explanation = f"Far to the {side}, ${fx}$ {outcome}."
    general = truth.general and bool(level and level.is_symbolic)
    return Draft(
        f"What does ${fx}$ do as {approaching(subject, claim.toward)}?",
        key,
        distractors,
        "Imagine an input very far out on that side. Which parts of the formula then matter most?",
        explanation
        + ("" if general or key.filler == "none" else _far_values(subject, claim.toward)),
        reveal=Reveal(
            (_far_stretch(subject, claim.toward),), levels=(level.approx,) if level else ()
        ),
        general=general,
    )


def _slant_claims(subject: Subject, chance: Random) -> Iterator[Slant]:
    right, left = truth_of(Slant("inf"), subject), truth_of(Slant("-inf"), subject)
    yield Slant("inf")
    if left and (right is None or left.curve != right.curve):
        yield Slant("-inf")


def line_option(subject: Subject, line: Node, feedback: str = "") -> Option:
    return Option(f"${subject.y} = {to_latex(line)}$", to_text(line), feedback)


def _write_slant(subject: Subject, claim: Slant, chance: Random) -> Draft | None:
    end, truth = end_toward(subject, claim.toward), truth_of(claim, subject)
    if end is None or end.oblique is None or truth is None or truth.curve is None:
        return None
    slope, intercept = end.oblique.slope.tidied, end.oblique.intercept.tidied
    far = _far_stretch(subject, claim.toward)
    is_straight = all(
        math.isclose(subject.height(x), slope.approx * x + intercept.approx) for x in far
    )
    if not (slope.form and intercept.form) or is_straight:
        return None
    zero, one = Number.exactly(0), Number.exactly(1)
    wrong = [
        (slope, zero, "The slope is right, but a constant is left over after the leading term."),
        (slope, -intercept, "The slope is right. Check the sign of the constant."),
        (-slope, intercept, "Check the sign of the leading term."),
        (
            slope,
            intercept + one,
            "The slope is right, but the gap to that line does not shrink to zero.",
        ),
        (
            slope * TWO,
            intercept,
            f"That is too steep: the slope is the limit of ${subject.f}({subject.x})/{subject.x}$.",
        ),
    ]
    line = to_latex(truth.curve)
    return Draft(
        f"As {approaching(subject, claim.toward)}, "
        f"the graph of ${subject.f}$ approaches a slanted line. What is its equation?",
        line_option(subject, truth.curve),
        (line_option(subject, line_of(subject, m, c), feedback) for m, c, feedback in wrong),
        "Can you split the formula into a straight line and a remainder that dies away?",
        f"${subject.f}({subject.x})/{subject.x}$ tends to ${slope.shown}$, which is the slope. "
        f"Take that multiple of ${subject.x}$ away from ${subject.f}({subject.x})$, "
        f"and what is left tends to ${intercept.shown}$.",
        chance.choice(("choice", "choice", "formula")),
        Reveal(
            (far,),
            companion=SecondCurve(
                drawable(truth.curve), f"{subject.y} = {line}", subject.frame.x_range
            ),
        ),
        tells=facts.asked_by(LimitAt(claim.toward), subject),
    )


KINDS = (
    Kind(
        "end-behaviour",
        _end_claims,
        _write_end,
        ("limits_at_infinity",),
        0.2,
        topics=("limits", "asymptotes"),
    ),
    Kind(
        "slant-asymptote",
        _slant_claims,
        _write_slant,
        ("limits_at_infinity",),
        topics=("asymptotes",),
    ),
)
