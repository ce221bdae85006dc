"""The true domain and range of a generated graph, and a mark for an answer against them."""

import math
import re
from typing import Literal

import numpy as np

from tests.graphs.generator import Case, Scene
from tests.graphs.generator.scenes import Piece

Span = tuple[float, bool, float, bool]  # low, is it included, high, is it included
Mark = Literal["right", "unclear", "wrong"]

_CLOSE = 0.15  # of a tick step


def mark(case: Case, name: Literal["domain", "range"], final: str) -> Mark:
    if final == "unclear":
        return "unclear"
    assert case.scene
    step = case.truth["scale"]["x_tick" if name == "domain" else "y_tick"]
    truth, given = true_set(case.scene, name), _read(final, step)
    is_right = len(given) == len(truth) and all(
        ours[1::2] == theirs[1::2] and np.allclose(ours[::2], theirs[::2], rtol=0, atol=_CLOSE)
        for ours, theirs in zip(given, truth, strict=True)
    )
    return "right" if is_right else "wrong"


def true_set(scene: Scene, name: Literal["domain", "range"]) -> list[Span]:
    """In tick steps. An arrow goes on the way it points, except that a wave stays a wave."""
    axis = 0 if name == "domain" else 1
    spans: list[Span] = [(dot[axis], True, dot[axis], True) for dot in scene.dots]
    for piece in scene.pieces:
        inner = piece.points[1:-1, axis]
        bounds = [(inner.min(), True), (inner.max(), True)]
        for side in (-1, 1):
            bounds += _end(scene, piece, side, axis)
        bounds = [(round(float(value), 9), has) for value, has in bounds]
        low, has_low = min(bounds, key=lambda bound: (bound[0], not bound[1]))
        spans.append((low, has_low, *max(bounds)))
    return _merged(spans)


def _end(scene: Scene, piece: Piece, side: int, axis: int) -> list[tuple[float, bool]]:
    before, tip = piece.points[::side][-2:]
    marker = piece.start if side < 0 else piece.end
    if marker not in ("arrow", "edge"):
        return [(tip[axis], marker != "open")]
    upwards = math.copysign(math.inf, tip[1] - before[1])
    for pole in scene.vertical:
        if side * (pole - tip[0]) >= 0:
            return [((pole, upwards)[axis], False)]
    if axis == 0:
        return [(side * math.inf, False)]
    for level in scene.horizontal:
        if abs(tip[1] - level) < abs(before[1] - level):
            return [(level, False)]
    return [(height, True) for height in _wave_band(piece)] or [(upwards, False)]


def _wave_band(piece: Piece) -> tuple[float, ...]:
    """The lowest and highest values of a sinusoid, known by y'' = -ω²(y - middle)."""
    x, y = piece.points.T
    slope = np.gradient(y, x)
    y, slope, bend = y[3:-3], slope[3:-3], np.gradient(slope, x)[3:-3]
    rate, offset = np.polyfit(y, bend, 1)
    if rate > -0.01 or np.abs(rate * y + offset - bend).max() > 0.02:
        return ()
    middle = -offset / rate
    amplitude = np.sqrt((y - middle) ** 2 - slope**2 / rate).mean()
    return round(middle - amplitude, 2), round(middle + amplitude, 2)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for low, has_low, high, has_high in sorted(spans, key=lambda span: (span[0], not span[1])):
        if merged and _touches(merged[-1], low, has_low):
            merged[-1] = (*merged[-1][:2], *max(merged[-1][2:], (high, has_high)))
        else:
            merged.append((low, has_low, high, has_high))
    return merged


def _touches(before: Span, low: float, has_low: bool) -> bool:
    *_, high, has_high = before
    if has_low and has_high:
        return low <= high + 0.02  # the samples of a curve can step over its corner
    return low < high or (low == high and (has_low or has_high))


def _read(final: str, step: float) -> list[Span]:
    spans: list[Span] = []
    for opening, body, closing in re.findall(r"([\[({])(.*?)([\])}])", final):
        values = [float(text.replace("∞", "inf")) / step for text in body.split(",")]
        if opening == "{":
            spans += [(value, True, value, True) for value in values]
        else:
            spans.append((values[0], opening == "[", values[1], closing == "]"))
    return spans
