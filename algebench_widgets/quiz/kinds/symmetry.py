"""Even, odd and periodic."""

import math
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.formula import Symbol, apply, number, substitute
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claims import Period, Symmetry
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Reveal
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.writing.numbers import (
    HALF,
    TWO,
    Mistake,
    numeric_options,
    posed,
    typed_or_chosen,
)
from algebench_widgets.quiz.writing.phrases import applied, short_latex
from algebench_widgets.quiz.writing.places import easy_places, has_waves


def _counterexample(subject: Subject, chance: Random) -> tuple[str, facts.Facts]:
    """A pair of values that rules out both symmetries."""
    for place in easy_places(subject, chance):
        here, there = subject.height(place.approx), subject.height(-place.approx)
        if not 1e-300 < abs(here) < 1e300 or math.isinf(there) or there == 0:
            continue
        value, mirror = Number(here).equation(applied(subject, place)), applied(subject, -place)
        tells = facts.value_at(place) | facts.value_at(-place)
        if math.isnan(there):
            said = f"${value}$ but ${mirror}$ is undefined, so not even the domain is symmetric."
            return said, tells
        if not math.isclose(abs(here), abs(there), rel_tol=0.02):
            other = Number(there).equation(mirror)
            return f"${value}$ and ${other}$, which are neither equal nor opposite.", tells
    f, x = subject.f, subject.x
    return f"${f}(-{x})$ is neither ${f}({x})$ nor its negative.", facts.NOTHING


def _write_symmetry(subject: Subject, claim: Symmetry, chance: Random) -> Draft | None:
    truth, f, x = truth_of(claim, subject), subject.f, subject.x
    if truth is None:
        return None
    (parity,) = truth.words
    options = [
        Option(
            "Even",
            "even",
            f"Even means ${f}(-{x}) = {f}({x})$ for every ${x}$: "
            "a mirror image in the vertical axis.",
        ),
        Option(
            "Odd",
            "odd",
            f"Odd means ${f}(-{x}) = -{f}({x})$ for every ${x}$: a half turn about the origin.",
        ),
        Option(
            "Neither", "neither", f"There is a symmetry. Simplify ${f}(-{x})$ a little further."
        ),
    ]
    tells = facts.NOTHING
    if parity == "neither":
        explanation, tells = _counterexample(subject, chance)
    else:
        mirrored = short_latex(
            substitute(subject.body, {subject.variable: apply("neg", Symbol(subject.variable))})
        )
        working = f"{f}(-{x}) = {mirrored}" if mirrored else f"{f}(-{x})"
        sign, shape = (
            ("", "its own mirror image in the vertical axis")
            if parity == "even"
            else ("-", "unchanged by a half turn about the origin")
        )
        explanation = f"${working} = {sign}{f}({x})$, so the graph is {shape}."
    reach = min(map(abs, subject.x_range)) if subject.in_view(0) else 0
    return Draft(
        f"Is ${f}$ even, odd or neither?",
        Option(parity.capitalize(), parity),
        options,
        f"What do you get if you put $-{x}$ in place of ${x}$?",
        explanation,
        reveal=Reveal(((-reach, -0.8 * reach), (0.8 * reach, reach)) if reach else ()),
        tells=tells,
    )


def _write_period(subject: Subject, claim: Period, chance: Random) -> Draft | None:
    truth, f, x = truth_of(claim, subject), subject.f, subject.x
    if truth is None or not (truth.amounts or has_waves(subject)):
        return None
    hint = f"How far must ${x}$ move before every part of the formula is back where it began?"
    full_turn = Number.of(apply("mul", number(2), apply("pi")), math.tau)
    never = Option("It does not repeat", "none")
    prompt = f"What is the smallest period of ${f}$, if it has one?"
    if not truth.amounts:
        why_not = "A wave in the formula may repeat, but the formula as a whole does not."
        mistakes = [
            Mistake(full_turn * factor, why_not) for factor in (HALF, Number.exactly(1), TWO)
        ]
        explanation = (
            "No one shift brings all the parts of the formula back together, "
            f"so there is no $p > 0$ with ${f}({x} + p) = {f}({x})$ for every ${x}$."
        )
        return Draft(prompt, never, numeric_options(full_turn, mistakes)[1], hint, explanation)

    (period,) = truth.amounts
    mistakes = [
        Mistake(
            full_turn,
            rf"That is the period of a plain $\sin {x}$. This formula repeats at another rate.",
        ),
        Mistake(period * HALF, "After that shift the curve does not yet line up with itself."),
        Mistake(period * TWO, "The curve does repeat after that, but it repeats sooner too."),
    ]
    period, way = posed(period, typed_or_chosen(period, chance, 0.3), subject, chance)
    key, distractors = numeric_options(period, mistakes)
    repeats = Option(never.text, "none", "Every part of the formula comes back to where it began.")
    start = 0.0 if subject.in_view(0) else subject.x_range[0]
    return Draft(
        prompt if way == "choice" else f"${f}$ is periodic. What is its smallest period?",
        key,
        [*distractors, repeats] if way == "choice" else distractors,
        hint,
        rf"${f}\left({x} + {period.shown}\right) = {f}({x})$ for every ${x}$, "
        r"and no smaller shift does that.",
        way,
        Reveal(((start, start + period.approx),), edges=(start, start + period.approx)),
        general=truth.general and period.is_symbolic,
    )


KINDS = (
    Kind("symmetry", lambda subject, chance: [Symmetry()], _write_symmetry, ("parity",), 0.7),
    Kind("period", lambda subject, chance: [Period()], _write_period, ("periodicity",), 0.3),
)
