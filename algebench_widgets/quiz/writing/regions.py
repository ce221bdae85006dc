"""What the questions on integrals share: their bounds, their options and their pictures."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas.integrals.measure import Measure
from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.figure.layers import AreaLayer, CurveLayer, Style
from algebench_widgets.formula import (
    Node,
    Program,
    drawable,
    number,
    read_formula,
    symbol_latex,
    to_latex,
    to_program,
)
from algebench_widgets.formula.problems import Definite
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.facts import NOTHING, Facts, asked_by
from algebench_widgets.quiz.kind import ANSWERED
from algebench_widgets.quiz.question import Frame, Question, Reveal, SecondCurve
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.constructions import tree_at
from algebench_widgets.quiz.writing.numbers import (
    Mistake,
    arithmetic_mistakes,
    numeric_options,
    typed_or_chosen,
)
from algebench_widgets.quiz.writing.phrases import short_latex
from algebench_widgets.quiz.writing.places import round_spans

_SAMPLES = 60
_MARGIN = 0.3


@dataclass(frozen=True)
class Bounds:
    """A claim's "lo" and "hi", or two other settings of it."""

    subject: Subject
    claim: Result
    names: tuple[str, str] = ("lo", "hi")

    @cached_property
    def ends(self) -> tuple[Number, Number]:
        a, b = (self.subject.amount(self.claim[name]) for name in self.names)
        return a, b

    @cached_property
    def other(self) -> Node | None:
        """The second curve, if the region lies between two."""
        return _other_in(self.claim, self.subject.variable)

    @property
    def base(self) -> Node:
        return self.other or number(0)

    @property
    def g(self) -> str:
        return symbol_latex(self.claim["other_name"])

    @property
    def second(self) -> str:
        """Its definition, as the quiz's heading has only the first curve's."""
        return f"${self.g}({self.subject.x}) = {to_latex(self.base)}$"

    def worded(self, text: str) -> str:
        """A sentence about the curve and the axis, for two curves if there are two."""
        if self.other is None:
            return text
        named = re.sub("[Tt]he curve", lambda _: f"${self.subject.f}$", text)
        return named.replace("the axis", f"${self.g}$")

    @property
    def given(self) -> tuple[Node, Node, str, dict[str, float], tuple[Node, Node]]:
        """The fields that every `RegionQuery` begins with."""
        subject = self.subject
        a, b = (tree_at(subject, self.claim[name]) for name in self.names)
        return subject.tree, self.base, subject.variable, subject.values, (a, b)

    @property
    def are_fair(self) -> bool:
        """In order, exactly written, and where the variable makes sense."""
        a, b = self.ends
        makes_sense = self.subject.makes_sense(a.approx, b.approx)
        return bool(a.approx < b.approx and a.form and b.form and makes_sense)

    @property
    def interval(self) -> str:
        return rf"$\left[{self.ends[0].shown}, {self.ends[1].shown}\right]$"

    @property
    def integral(self) -> str:
        subject, (a, b) = self.subject, self.ends
        height = f"{subject.f}({subject.x})"
        if self.other:
            height = rf"\left({height} - {self.g}({subject.x})\right)"
        return rf"\int_{{{a.shown}}}^{{{b.shown}}} {height} \, d{subject.x}"

    @property
    def region(self) -> str:
        f, x = self.subject.f, self.subject.x
        if self.other:
            return f"the region between the graphs of ${f}$ and {self.second} on {self.interval}"
        return f"the region between the graph of ${f}$ and the ${x}$-axis on {self.interval}"

    def heights(self) -> np.ndarray:
        """Of the curve, and then of any second one."""
        xs = np.linspace(self.ends[0].approx, self.ends[1].approx, _SAMPLES)
        trees = filter(None, (self.subject.tree, self.other))
        return np.concatenate([self.subject.sample(tree, xs) for tree in trees])

    def reveal(self, xs: Iterable[float] = (), ys: Iterable[float] = ()) -> Reveal:
        """The curve between the bounds, on axes that hold the region and any other places."""
        stretch = self.ends[0].approx, self.ends[1].approx
        heights = [y for y in (0.0, *self.heights().tolist(), *ys) if math.isfinite(y)]
        frame = Frame(_padded([*stretch, *xs]), _padded(heights))
        curve = self.other and drawable(self.other, self.subject.variable)
        second = SecondCurve(curve, self.g, stretch) if curve else None
        return Reveal(stretches=(stretch,), frame=frame, companion=second)


def _other_in(claim: Result, variable: str) -> Node | None:
    text = dict(claim.settings).get("other")
    return read_formula(text, variable).tree if text else None


def _padded(places: list[float]) -> tuple[float, float]:
    lo, hi = min(places), max(places)
    margin = _MARGIN * (hi - lo) or 1
    return lo - margin, hi + margin


def unbroken_spans(subject: Subject, chance: Random) -> Iterator[tuple[Number, Number]]:
    """Round bounds between which the curve is whole and not far off the axes, the easiest first."""
    breaks = [point.location.approx for point in subject.features.singularities.points]
    tallest = 4 * max(map(abs, subject.frame.y_range))
    pairs = [
        (subject.amount(span.lo), subject.amount(span.hi))
        for span in round_spans(subject, chance)
        if span.lo and span.hi
    ]
    pairs.sort(key=lambda ends: (ends[0].approx < 0, abs(ends[0].approx) > subject.width / 8))
    for a, b in pairs:
        heights = subject.sample(subject.tree, np.linspace(a.approx, b.approx, _SAMPLES))
        is_whole = not any(a.approx <= x <= b.approx for x in breaks)
        if is_whole and np.all(np.abs(heights) <= tallest):
            yield a, b


def also_answers(subject: Subject, claim: Result, *kinds: str) -> Facts:
    """The facts that other kinds would ask for at the same settings."""
    return NOTHING.union(*(asked_by(Result(kind, claim.settings), subject) for kind in kinds))


def value_of(
    find: Callable[[Subject, Result], object], field: str
) -> Callable[[Result, Subject], Truth | None]:
    """A kind's truth: the value of a Measure, in an answer that may be None."""

    def truth(claim: Result, subject: Subject) -> Truth | None:
        answer = find(subject, claim)
        measure: Measure = getattr(answer, field) if answer else Measure()
        return Truth((measure.value,)) if measure.value else None

    return truth


def by_hand(measure: Measure | None, subject: Subject) -> Number | None:
    """A value with the sliders' values put in, if it can be found without a calculator."""
    value = measure and measure.value
    return subject.in_figures(value) if value and value.form else None


def numeric_draft(
    texts: tuple[str, str, str],
    key: Number,
    mistakes: Iterable[Mistake],
    reveal: Reveal,
    chance: Random,
) -> Draft:
    """`texts` are the prompt, the hint and the explanation."""
    prompt, hint, explanation = texts
    option, others = numeric_options(key, (*mistakes, *arithmetic_mistakes(key, chance)))
    return Draft(prompt, option, others, hint, explanation, typed_or_chosen(key, chance), reveal)


def integral_option(bounds: Bounds, integrand: Node, feedback: str = "") -> Option | None:
    """An integral as an option. It is marked by its value, so two that agree are never set."""
    subject, (a, b) = bounds.subject, bounds.ends
    nodes, weights = np.polynomial.legendre.leggauss(200)
    # Crowded at the ends, where a tangent may be upright.
    angles = np.pi / 2 * (nodes + 1)
    xs = a.approx + (b.approx - a.approx) * np.sin(angles / 2) ** 2
    steps = (b.approx - a.approx) * np.pi / 4 * np.sin(angles) * weights
    value = float(np.sum(subject.sample(integrand, xs) * steps))
    if not math.isfinite(value) or not short_latex(integrand):
        return None
    latex = Definite(integrand, subject.variable, *bounds.given[-1]).latex()
    return Option(rf"$\displaystyle {latex}$", f"{value:#.4g}", feedback, Number(value))


def number_in(question: Question, setting: str) -> Program:
    """A setting of the question's claim, for a layer."""
    assert isinstance(question.claim, Result)
    text = question.claim[setting].rpartition("=")[2]
    return to_program(parsed(text, tuple(question.values)))


def base_in(question: Question, curve: CurveLayer) -> Program:
    """The height of the region's other edge, for a layer."""
    assert isinstance(question.claim, Result)
    other = _other_in(question.claim, curve.variable)
    return to_program(other, curve.variable) if other else 0


def shaded(
    question: Question, curve: CurveLayer, names: tuple[str, str] = ("lo", "hi")
) -> Iterator[AreaLayer]:
    """The region, once the question is answered: one colour above its base, another below."""
    over = number_in(question, names[0]), number_in(question, names[1])
    layer = AreaLayer(variable=curve.variable, over=over, when=ANSWERED)
    base = base_in(question, curve)
    for color, side in ((1, "max"), (2, "min")):
        yield replace(layer, y=[side, curve.y, base], base=base, style=Style(color, opacity=1.6))
