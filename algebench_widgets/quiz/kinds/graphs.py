"""Pick the graph of f or of a derivative, or sketch f."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from algebench_widgets import cas
from algebench_widgets.cas.number import Number
from algebench_widgets.formula import Node, Symbol, apply, number, substitute, to_latex, to_text
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Expression, Feature
from algebench_widgets.quiz.decimals import round_step
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.fairness import is_fair_point
from algebench_widgets.quiz.framing import grid
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Reveal
from algebench_widgets.quiz.subject import Subject, is_known
from algebench_widgets.quiz.writing.phrases import a, applied, at, listed, plural, spelt_for_sign
from algebench_widgets.quiz.writing.pictures import WrongGraph, pictures_of, size_of
from algebench_widgets.quiz.writing.places import round_places

_LANDMARKS: tuple[Feature, ...] = ("asymptote", "hole", "jump", "maximum", "minimum", "zero")
_MOST_LANDMARKS = 5
_MEANINGS = {1: ("rises", "falls"), 2: ("is concave up", "is concave down")}
_HINTS = (
    "Can you work out one or two easy points, and what happens far out?",
    "Where does the function rise, where does it fall, and what is its slope in between?",
    "Where does the graph of the function bend upward, and where downward?",
)


def _landmarks_in_words(subject: Subject) -> tuple[str, facts.Facts]:
    """Sentences that list the curve's breaks, turning points and zeros, or some values."""
    marks, named = [], list[cas.Point]()
    for kind in _LANDMARKS:
        points = subject.points(kind, *subject.x_range)
        # All of a kind or none: one zero out of three would read as the only one.
        is_listable = points and all(is_fair_point(point, subject) for point in points)
        if is_listable and len(named) + len(points) <= _MOST_LANDMARKS:
            places = listed([at(subject, point.location.tidied) for point in points])
            marks.append(f"{a(kind) if len(points) == 1 else plural(kind)} at {places}")
            named += points
    listing = listed(marks) if len(named) == len(marks) else "; ".join(marks)
    sentences = [f"On these axes the curve has {listing}."] if marks else []
    tells = facts.feature_at(*named)
    if len(named) < 2:
        heights = [(place, subject.height(place.approx)) for place in round_places(subject)]
        shown = [(place, y) for place, y in heights if subject.is_visible(y)]
        shown = shown[:: max(1, len(shown) - 1)]
        values = [f"${Number(y).equation(applied(subject, place))}$" for place, y in shown]
        sentences += [f"Test values help too: {listed(values)}."] if values else []
        tells = tells.union(*(facts.value_at(place) for place, _ in shown))
    return " ".join(sentences) or "Follow the formula from left to right.", tells


def _is_flat(subject: Subject, order: int) -> bool:
    """A derivative that is zero throughout, as that of |x|/x is, would plot as rounding noise."""
    curve = subject.derivative(order)
    size = size_of(subject, curve) * subject.width**order if curve else 0.0
    return size < 1e-9 * size_of(subject, subject.tree)


def _reading(subject: Subject, order: int) -> str:
    up, down = _MEANINGS[order]
    derivative = spelt_for_sign(subject, order)
    return f"{derivative} is positive where ${subject.f}$ {up}, and negative where it {down}."


def _wrong_graphs(subject: Subject, order: int, true: Node, chance: Random) -> Iterator[WrongGraph]:
    x, name = Symbol(subject.variable), f"${subject.primed(order)}$"
    mirrored = substitute(true, {x.name: apply("neg", x)})
    step = number(float(round_step(subject.width / 4)))
    has_left = subject.makes_sense(-math.inf)
    shifted = apply("sub" if chance.random() >= 0.5 and has_left else "add", x, step)
    wrong_graphs = [
        WrongGraph(apply("neg", true), f"That is the graph of {name} upside down. Check one sign."),
        WrongGraph(mirrored, f"That is the graph of {name} reflected left to right."),
        WrongGraph(apply("neg", mirrored), f"That is the graph of {name} given a half turn."),
        WrongGraph(
            substitute(true, {x.name: shifted}), "The shape is right, but it is shifted sideways."
        ),
    ]
    if not has_left:  # a reflection would show negative time
        del wrong_graphs[1:3]
    chance.shuffle(wrong_graphs)
    for other in (order - 1, order + 1):
        curve = subject.derivative(other) if 0 <= other <= 2 else None
        if curve and not _is_flat(subject, other):
            feedback = f"That is the shape of ${subject.primed(other)}$, not of {name}."
            wrong_graphs.insert(chance.randrange(2), WrongGraph(curve, feedback, rescaled=True))
    yield from wrong_graphs
    yield WrongGraph(apply("abs", true), f"That graph is never negative, but {name} is.")


def _write_graph(subject: Subject, claim: Expression, chance: Random) -> Draft | None:
    order, true = claim.order, subject.derivative(claim.order)
    if true is None or _is_flat(subject, order):
        return None
    wrong_graphs = _wrong_graphs(subject, order, true, chance)
    pictures = pictures_of(
        subject, true, wrong_graphs, subject.frame.x_range, size_of(subject, true)
    )
    if pictures is None:
        return None
    explanation, tells = (
        (_reading(subject, order), facts.formula_of(order))
        if order
        else _landmarks_in_words(subject)
    )
    return Draft(
        f"Which of these is the graph of ${subject.primed(order)}$?",
        pictures.key,
        pictures.distractors,
        _HINTS[order],
        explanation,
        reveal=Reveal(() if order else (subject.frame.x_range,)),
        graph_frame=pictures.frame,
        tells=tells,
        asks=facts.NOTHING,  # a formula is not yet its graph
    )


def _is_one_stroke(subject: Subject) -> bool:
    """Whether the curve crosses the axes in one piece, with at most three turning points."""
    frame, features = subject.frame, subject.features
    if not all(is_known(f, *frame.x_range) for f in (features.extrema, features.singularities)):
        return False
    lo, hi = frame.x_range
    breaks = [p for p in features.singularities.points if lo < p.location.approx < hi]
    heights = subject.sample(subject.tree, grid(frame.x_range, 80))
    (shown,) = np.nonzero((heights > frame.y_range[0]) & (heights < frame.y_range[1]))
    return (
        shown.size > 0.4 * heights.size
        and shown[-1] - shown[0] == shown.size - 1
        and all(point.kind == "removable" for point in breaks)
        and len(subject.points("extremum", lo, hi)) <= 3
    )


def _write_sketch(subject: Subject, claim: Expression, chance: Random) -> Draft | None:
    if not _is_one_stroke(subject):
        return None
    explanation, tells = _landmarks_in_words(subject)
    return Draft(
        f"Sketch the graph of ${subject.f}$ across the axes.",
        Option(f"${to_latex(subject.tree)}$", to_text(subject.tree)),
        (),
        "Which points can you be sure of, and does the curve rise or fall between them?",
        explanation,
        "sketch",
        Reveal((subject.frame.x_range,)),
        tells=tells,
    )


KINDS = (
    Kind("graph", lambda subject, chance: [Expression(0)], _write_graph, wait=0.5),
    Kind(
        "derivative-graph",
        lambda subject, chance: [Expression(1), Expression(2)],
        _write_graph,
        ("extrema",),
        1.1,
        derived=True,
        topics=("derivatives",),
    ),
    Kind("sketch", lambda subject, chance: [Expression(0)], _write_sketch, wait=0.6),
)
