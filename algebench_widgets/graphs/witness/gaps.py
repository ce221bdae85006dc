"""Fill unclear fields from a model's reading, where that agrees with the measurements."""

from collections.abc import Iterator
from itertools import product

from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.kinds import (
    AddMark,
    AsymptoteKind,
    AxisName,
    ClearAsymptotes,
    Correction,
    CorrectionError,
    SetMarker,
    SetTick,
)
from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.graphs.witness.checks import (
    LOOSE_AGREEMENT,
    are_close,
    is_on_curve,
    named_points,
    pixel_of,
)

_SQUARES_PER_TICK = (None, 2, 4, 5, 10)  # None: the ticks that were found
_SHARE_ON_CURVE = 0.6


def with_gaps_filled(state: Corrected, claims: Evidence) -> Corrected:
    if state.curve is None or not state.curve.strokes or not claims.is_graph:
        return state
    scaled = _with_scale(state, claims)
    return scaled.after([*_markers(scaled, claims), *_asymptotes(scaled, claims)])


def _with_scale(state: Corrected, claims: Evidence) -> Corrected:
    """The model's tick steps, if they put the points that it names on the drawn curve."""
    steps: dict[AxisName, float | None] = {"x": claims.scale.x_tick, "y": claims.scale.y_tick}
    choices = [
        [SetTick(name, step, squares) for squares in _SQUARES_PER_TICK]
        for name, step in steps.items()
        if step and getattr(state.calibration, name) is None
    ]
    points = [point for point in named_points(claims) if point != (0, 0)]
    best, best_count = state, _SHARE_ON_CURVE * len(points)
    for ticks in product(*choices) if choices else ():
        try:
            trial = state.after(ticks)
        except CorrectionError:
            continue
        count = sum(is_on_curve(trial, point) for point in points)
        if count > best_count:
            best, best_count = trial, count
    return best


def _markers(state: Corrected, claims: Evidence) -> Iterator[Correction]:
    evidence = state.evidence
    for name in ("left_endpoint", "right_endpoint"):
        seen, claimed = getattr(evidence, name), getattr(claims, name)
        if seen.marker is None and claimed.marker is not None:
            is_same_end = all(
                axis is None or said is None or are_close(axis, measured, said, LOOSE_AGREEMENT)
                for axis, measured, said in (
                    (state.calibration.x, seen.x, claimed.x),
                    (state.calibration.y, seen.y, claimed.y),
                )
            )
            if is_same_end:
                pixel = next(mark.pixel for mark in evidence.marks if mark.kind == name)
                yield SetMarker(pixel, claimed.marker)


def _asymptotes(state: Corrected, claims: Evidence) -> Iterator[Correction]:
    """An asymptote is taken only where an arrow, or an exit from the frame, lies close to it."""
    kinds: tuple[AsymptoteKind, ...] = ("vertical", "horizontal")
    ends = [end for piece in state.evidence.pieces for end in (piece.start, piece.end)]
    onwards = [(end.x, end.y) for end in ends if end.marker in ("arrow", "edge")]
    for index, kind in enumerate(kinds):
        axis, said = (
            (state.calibration.x, state.calibration.y)[index],
            getattr(claims.asymptotes, kind),
        )
        if getattr(state.evidence.asymptotes, kind) is not None or said is None or axis is None:
            continue
        pixels = [
            next(
                (
                    pixel_of(state, (value, y) if index == 0 else (x, value))
                    for x, y in onwards
                    if x is not None and y is not None and are_close(axis, (x, y)[index], value, 1)
                ),
                None,
            )
            for value in said
        ]
        if None not in pixels:
            yield ClearAsymptotes(kind)
            yield from (AddMark(kind, pixel) for pixel in pixels if pixel)
