"""Small graphs as options. They must differ to the eye, not only in their formulas."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from algebench_widgets.formula import Node, apply, number, to_latex, to_text
from algebench_widgets.quiz.draft import Option
from algebench_widgets.quiz.framing import Samples, grid, height_range
from algebench_widgets.quiz.question import Frame, Range
from algebench_widgets.quiz.subject import Subject

_SAMPLES = 80
# More turning points than this blur in a small graph.
_MOST_TURNS = 8
_LONGEST_TEXT = 600
# Heights are measured in units of the key's size. The axes reach this far,
_HEADROOM = 1.3
# and a gap in the domain counts as a height well off them.
_GAP = 4.0
# Two graphs look different if they lie this far apart over this share of the width.
_APART, _SHARE_APART = 0.25, 0.12
# A graph can be read if this share of it is on the axes, and reaches this height.
_SHARE_VISIBLE, _LEAST_HEIGHT = 0.2, 0.3


@dataclass(frozen=True)
class WrongGraph:
    curve: Node
    feedback: str
    # It has other units, so it is redrawn at the key's size to leave only its shape to judge.
    rescaled: bool = False


@dataclass(frozen=True)
class Pictures:
    key: Option
    distractors: Iterator[Option]
    frame: Frame


def pictures_of(
    subject: Subject, true: Node, wrong_graphs: Iterable[WrongGraph], x_range: Range, size: float
) -> Pictures | None:
    """On axes that reach `size` both ways, and so favour neither a curve nor its reflection."""
    text = to_text(true)
    if len(subject.points("extremum", *x_range)) > _MOST_TURNS or len(text) > _LONGEST_TEXT:
        return None
    xs = grid(x_range, _SAMPLES)
    samples = subject.sample(true, xs)

    def picture(heights: Samples) -> Samples:
        return np.nan_to_num(np.clip(heights, -size * _HEADROOM, size * _HEADROOM) / size, nan=_GAP)

    def distractors() -> Iterator[Option]:
        taken = [picture(samples)]
        for wrong in wrong_graphs:
            curve = wrong.curve
            ratio = size / size_of(subject, curve) if wrong.rescaled else 1.0
            if not 0.75 < ratio < 1.3 and 1e-100 < ratio < 1e100:
                curve = apply("mul", curve, number(float(f"{ratio:.1g}")))
            heights = subject.sample(curve, xs)
            shown = picture(heights)
            distinct = all(
                np.mean(np.abs(shown - other) > _APART) > _SHARE_APART for other in taken
            )
            if distinct and _is_legible(shown) and len(filler := to_text(curve)) <= _LONGEST_TEXT:
                taken.append(shown)
                yield Option(f"${to_latex(curve)}$", filler, wrong.feedback)

    if not _is_legible(picture(samples)):
        return None
    frame = Frame(x_range, (-size * _HEADROOM, size * _HEADROOM))
    return Pictures(Option(f"${to_latex(true)}$", text), distractors(), frame)


def size_of(subject: Subject, curve: Node) -> float:
    """How far the curve strays from the axis: all of its humps, but no pole or steep tail."""
    shown = [point for point in subject.landmarks if subject.in_view(point.location.approx)]
    xs = np.sort([*grid(subject.x_range, 240), *(point.location.approx for point in shown)])
    heights = subject.sample(curve, xs)
    bulk = max(map(abs, height_range(heights)))
    sizes = np.abs(heights)
    for point in shown:
        if point.left or point.right or point.shape != "smooth":
            sizes[np.abs(xs - point.location.approx) < 0.01 * subject.width] = np.nan
    middle = sizes[1:-1]
    humps = middle[(middle > sizes[:-2]) & (middle >= sizes[2:]) & (middle < 1e300)]
    tallest = float(humps.max(initial=0.0))
    return max(tallest, min(bulk, 3 * tallest)) or bulk


def _is_legible(picture: Samples) -> bool:
    visible = np.abs(picture[np.abs(picture) < 0.99 * _HEADROOM])
    return visible.size > _SHARE_VISIBLE * _SAMPLES and float(visible.max()) > _LEAST_HEIGHT
