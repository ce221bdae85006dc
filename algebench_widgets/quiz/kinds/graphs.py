"""Pick the graph of f or of a derivative, or sketch f."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from algebench_widgets import cas
from algebench_widgets.formula import Node, Symbol, apply, number, substitute, to_latex, to_text
from algebench_widgets.quiz.amount import Amount, round_step
from algebench_widgets.quiz.claims import Curve
from algebench_widgets.quiz.draft import Draft, Kind, Option
from algebench_widgets.quiz.framing import Samples, grid, height_range
from algebench_widgets.quiz.question import Frame, Reveal
from algebench_widgets.quiz.subject import Subject, is_known
from algebench_widgets.quiz.wording import a, at, listed, spelt_out

_SAMPLES = 80
_MOST_TURNS = 8
_LONGEST_TEXT = 600


def _in_frame(subject: Subject, points: list[cas.Point]) -> list[cas.Point]:
    lo, hi = subject.frame.x_range
    return [point for point in points if lo < point.location.approx < hi]


def _portrait(subject: Subject) -> str:
    """The landmarks by which the curve can be known."""
    kinds = ("asymptote", "hole", "jump", "extremum", "zero")
    points = _in_frame(subject, [point for kind in kinds for point in subject.points(kind)])
    points = sorted(points, key=lambda point: point.kind == "zero")[:3]
    marks = [f"{a(point.kind)} at {at(subject, Amount.found(point.location))}" for point in points]
    if marks:
        return f"The curve has {listed(marks)}."
    xs = [
        x
        for x in map(float, np.linspace(*subject.x_range, 5).round(12))
        if subject.is_visible(subject.height(x))
    ]
    xs = [float(f"{x:.2g}") for x in xs[:: max(1, len(xs) - 1)]]
    values = [
        Amount(y).equation(f"{subject.f}({Amount(x).latex})")
        for x in xs
        if math.isfinite(y := subject.height(x))
    ]
    return f"A few values settle it: {listed([f'${value}$' for value in values])}."


def _size(samples: Samples) -> float:
    return max(map(abs, height_range(samples)))


def _rivals(subject: Subject, order: int, true: Node, chance: Random) -> Iterator[tuple[Node, str]]:
    x, name, f = Symbol(subject.variable), subject.primed(order), subject.f
    mirrored = substitute(true, {x.name: apply("neg", x)})
    step = number(float(round_step(subject.width / 4) * chance.choice((-1, 1))))
    rivals = [
        (apply("neg", true), f"That is the graph of ${name}$ upside down. Check one sign."),
        (mirrored, f"That is the graph of ${name}$ reflected left to right."),
        (
            apply("neg", mirrored),
            f"That is the graph of ${name}$ given a half turn about the origin.",
        ),
        (
            substitute(true, {x.name: apply("sub", x, step)}),
            "That has the right shape, but it is shifted sideways.",
        ),
    ]
    chance.shuffle(rivals)
    for other in (order - 1, order + 1):
        if other >= 0 and (node := subject.derivative(other)):
            shape = f"${subject.primed(other)}$" if other else f"${f}$ itself"
            rivals.insert(
                chance.randrange(2), (node, f"That is the shape of {shape}, not of ${name}$.")
            )
    yield from rivals
    yield apply("abs", true), f"That graph is never negative, but ${name}$ is."


def _write_graph(subject: Subject, claim: Curve, chance: Random) -> Draft | None:
    order, true = claim.order, subject.derivative(claim.order)
    turns = _in_frame(subject, subject.points("extremum"))
    if true is None or len(turns) > _MOST_TURNS or len(to_text(true)) > _LONGEST_TEXT:
        return None
    xs = grid(subject.frame.x_range, _SAMPLES)
    samples = subject.sample(true, xs)
    # Level with the axis, and as tall as the curve needs, so that the frame favours no option.
    landmarks = [point.value.approx for point in turns if point.value] if not order else []
    size = 1.3 * max(
        [
            _size(samples[(xs >= subject.x_range[0]) & (xs <= subject.x_range[1])]),
            *map(abs, landmarks),
        ]
    )

    def picture(heights: Samples) -> Samples:
        return np.nan_to_num(np.clip(heights / size, -1, 1), nan=3.0)

    def is_worth_showing(shown: Samples) -> bool:
        visible = shown[np.abs(shown) < 1]
        return visible.size > 0.2 * _SAMPLES and float(np.abs(visible).max()) > 0.25

    def slips() -> Iterator[Option]:
        pictures = [picture(samples)]
        for node, feedback in _rivals(subject, order, true, chance):
            heights = subject.sample(node, xs)
            if (
                not 0.3 < (ratio := size / 1.3 / _size(heights)) < 3
                and "shape of" in feedback
                and 1e-200 < ratio < 1e200
            ):
                scale = float(round_step(ratio))
                node, heights = apply("mul", number(scale), node), scale * heights
            shown = picture(heights)
            distinct = all(np.mean(np.abs(shown - other) > 0.2) > 0.12 for other in pictures)
            if distinct and is_worth_showing(shown) and len(text := to_text(node)) <= _LONGEST_TEXT:
                pictures.append(shown)
                yield Option(f"${to_latex(node)}$", text, feedback)

    if not is_worth_showing(picture(samples)):
        return None
    f, name = subject.f, subject.primed(order)
    meaning = (
        "",
        f"positive where ${f}$ rises and negative where it falls",
        f"positive where ${f}$ is concave up and negative where it is concave down",
    )
    hints = (
        "Can you work out one or two easy points, and what happens far out?",
        f"Where does ${f}$ rise, where does it fall, and what is its slope in between?",
        f"Where does the graph of ${f}$ bend upward, and where downward?",
    )
    return Draft(
        f"Which of these is the graph of ${name}$?",
        Option(f"${to_latex(true)}$", to_text(true)),
        slips(),
        hints[order],
        f"{spelt_out(subject, order)} is {meaning[order]}." if order else _portrait(subject),
        reveal=Reveal(() if order else (subject.frame.x_range,)),
        graph_frame=Frame(subject.frame.x_range, (-size, size)),
    )


def _write_sketch(subject: Subject, claim: Curve, chance: Random) -> Draft | None:
    """Only a curve that one stroke of a pen can follow."""
    frame, features = subject.frame, subject.features
    breaks = _in_frame(subject, list(features.singularities.points))
    if not all(
        is_known(feature, *frame.x_range) for feature in (features.extrema, features.singularities)
    ):
        return None
    heights = subject.sample(subject.tree, grid(frame.x_range, _SAMPLES))
    (shown,) = np.nonzero((heights > frame.y_range[0]) & (heights < frame.y_range[1]))
    one_stroke = shown.size > 0.4 * _SAMPLES and np.ptp(shown) == shown.size - 1
    if (
        not one_stroke
        or any(point.kind != "removable" for point in breaks)
        or len(_in_frame(subject, subject.points("extremum"))) > 3
    ):
        return None
    return Draft(
        f"Sketch the graph of ${subject.f}$.",
        Option(f"${to_latex(subject.tree)}$", to_text(subject.tree)),
        (),
        "Which points can you be sure of, and does the curve rise or fall between them?",
        _portrait(subject),
        "sketch",
        Reveal((frame.x_range,)),
    )


KINDS = (
    Kind("graph", lambda subject, chance: [Curve(0)], _write_graph, (), 0.5),
    Kind("derivative-graph", lambda subject, chance: [Curve(1), Curve(2)], _write_graph, (), 0.6),
    Kind("sketch", lambda subject, chance: [Curve(0)], _write_sketch, (), 0.6),
)
