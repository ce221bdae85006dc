"""Edits to the marks and the trace of one curve."""

import math
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.confidence import NEARBY
from algebench_widgets.graphs.corrections.kinds import (
    AddMark,
    ClearAsymptotes,
    CorrectionError,
    CurveEdit,
    MovePoint,
    RemoveMark,
    SetMarker,
)
from algebench_widgets.graphs.geometry import Array, distance_to_line, evenly_spaced
from algebench_widgets.graphs.reading import Doubt, Stroke, TracedCurve
from algebench_widgets.graphs.stretches import stretches

SAME_POINT = 3.0  # pixels; the two ends that meet in a hole are edited as one
_ON_CURVE = 15.0
_PRECISION = 1.2
_FIELDS = {
    "dot": "key_points",
    "vertical": "vertical_asymptotes",
    "horizontal": "horizontal_asymptotes",
}


def edited(curve: TracedCurve, edit: CurveEdit) -> TracedCurve:
    doubts = tuple(doubt for doubt in curve.doubts if not _settles(edit, doubt))
    return replace(_changed(curve, edit), doubts=doubts)


def cut_at(curve: TracedCurve, at: Pixel) -> TracedCurve:
    """The curve with a hole in it."""
    nearest = _stroke_under(curve, at)
    others = [stroke for stroke in curve.strokes if stroke is not nearest]
    return _with_strokes(curve, [*others, *_pierced(nearest, at)])


def holes(curve: TracedCurve) -> list[tuple[Stroke, Stroke]]:
    """The strokes on either side of each hole."""
    return [
        (before, after)
        for before, after in pairwise(curve.strokes)
        if before.end == after.start == "open" and _is_at(before.points[-1], after.points[0])
    ]


def _settles(edit: CurveEdit, doubt: Doubt) -> bool:
    if doubt.at is None:
        return not isinstance(edit, SetMarker) and edit.kind == doubt.about
    return not isinstance(edit, ClearAsymptotes) and math.dist(edit.at, doubt.at) <= NEARBY


def _healed(curve: TracedCurve, at: Pixel) -> TracedCurve:
    for before, after in holes(curve):
        if _is_at(before.points[-1], at):
            whole = Stroke(before.points + after.points[1:], before.start, after.end)
            others = [stroke for stroke in curve.strokes if stroke not in (before, after)]
            return _with_strokes(curve, [*others, whole])
    raise CorrectionError("There is no hole there.")


def _changed(curve: TracedCurve, edit: CurveEdit) -> TracedCurve:
    match edit:
        case SetMarker(at, marker):
            _require_end(curve, at)
            return _with_strokes(
                curve,
                [
                    replace(
                        stroke,
                        start=marker if _is_at(stroke.points[0], at) else stroke.start,
                        end=marker if _is_at(stroke.points[-1], at) else stroke.end,
                    )
                    for stroke in curve.strokes
                ],
            )
        case MovePoint("end", at, to):
            _require_end(curve, at)
            moved = _with_strokes(curve, [_end_moved(s, at, to) for s in curve.strokes])
            dots = tuple(to if _is_at(dot, at) else dot for dot in curve.key_points)
            return replace(moved, key_points=dots)
        case MovePoint("curve", at, to):
            nearest = _stroke_under(curve, at)
            strokes = [_bent(s, at, to) if s is nearest else s for s in curve.strokes]
            return _with_strokes(curve, strokes)
        case MovePoint(kind, at, to):
            return _with_marks(curve, kind, [*_marks_without(curve, kind, at), to])
        case AddMark("hole", at):
            return cut_at(curve, at)
        case RemoveMark("hole", at):
            return _healed(curve, at)
        case AddMark(kind, at):
            return _with_marks(curve, kind, [*(getattr(curve, _FIELDS[kind]) or ()), at])
        case RemoveMark(kind, at):
            return _with_marks(curve, kind, _marks_without(curve, kind, at))
        case ClearAsymptotes(kind):
            return _with_marks(curve, kind, [])


def _is_at(pixel: Pixel, place: Pixel) -> bool:
    return math.dist(pixel, place) <= SAME_POINT


def _require_end(curve: TracedCurve, at: Pixel) -> None:
    if not any(_is_at(stroke.points[end], at) for stroke in curve.strokes for end in (0, -1)):
        raise CorrectionError("No part of the curve ends there.")


def _stroke_under(curve: TracedCurve, at: Pixel) -> Stroke:
    near = [(distance_to_line(at, stroke.points), i) for i, stroke in enumerate(curve.strokes)]
    if not near or min(near)[0] > _ON_CURVE:
        raise CorrectionError("That point is not on the curve.")
    return curve.strokes[min(near)[1]]


def _with_strokes(curve: TracedCurve, strokes: list[Stroke]) -> TracedCurve:
    return replace(curve, strokes=tuple(sorted(strokes, key=lambda stroke: stroke.points[0][0])))


def _with_marks(curve: TracedCurve, kind: str, pixels: list[Pixel]) -> TracedCurve:
    return replace(curve, **{_FIELDS[kind]: tuple(sorted(set(pixels)))})


def _marks_without(curve: TracedCurve, kind: str, at: Pixel) -> list[Pixel]:
    marks: tuple[Pixel, ...] = getattr(curve, _FIELDS[kind]) or ()
    kept = [pixel for pixel in marks if not _is_at(pixel, at)]
    if len(kept) == len(marks):
        raise CorrectionError("There is no such mark there.")
    return kept


def _end_moved(stroke: Stroke, at: Pixel, to: Pixel) -> Stroke:
    """The trace is cut back, and joined to the new end by a straight line."""
    is_start = _is_at(stroke.points[0], at)
    if not is_start and not _is_at(stroke.points[-1], at):
        return stroke
    side = -1 if is_start else 1
    path = evenly_spaced(np.array(stroke.points))
    is_inside = (to[0] - path[:, 0]) * side > SAME_POINT
    if not is_inside[::side][0]:
        raise CorrectionError("An end cannot move past the other end of its piece.")
    outwards = path[::side][: int(np.cumprod(is_inside[::side]).sum())]
    kept = outwards[: _departure(outwards, side, to, distance_to_line(to, path)) + 1]
    moved = np.vstack([kept[:-1], evenly_spaced(np.array([kept[-1], to]), 2)])
    return replace(stroke, points=_pixels(moved[::side]))


def _departure(outwards: Array, side: int, to: Pixel, gap: float) -> int:
    """Where a path should leave for a new end that lies `gap` from it.

    It leaves early enough to bend gently and not to overshoot the end's height, which would keep
    the old height in the range. It never leaves before its last turn or corner.
    """
    if len(outwards) < 2:
        return 0
    last = stretches(outwards[::side], _PRECISION)[::side][-1]
    first = int(np.hypot(*(outwards - last.tail(side)[0]).T).argmin())
    overshoots = (outwards[:, 1] - to[1]) * last.direction * side > 0
    is_early = ~overshoots & (np.hypot(*(outwards - to).T) >= 3 * gap)
    return int(np.flatnonzero(is_early).max(initial=first))


def _bent(stroke: Stroke, at: Pixel, to: Pixel) -> Stroke:
    """The trace is pulled through a point. The pull fades with distance, and the ends stay."""
    path = evenly_spaced(np.array(stroke.points), 2)
    grip = int(np.clip(np.hypot(*(path - at).T).argmin(), 1, max(1, len(path) - 2)))
    pull = np.array(to) - path[grip]
    reach = max(10.0, 1.5 * float(np.hypot(*pull)))
    stops = [max(0, grip - reach), grip, min(len(path) - 1, grip + reach)]
    share = np.sin(np.interp(np.arange(len(path)), stops, [0, np.pi / 2, 0])) ** 2
    return replace(stroke, points=_pixels(path + share[:, None] * pull))


def _pierced(stroke: Stroke, at: Pixel) -> tuple[Stroke, Stroke]:
    path = evenly_spaced(np.array(stroke.points))
    cut = int(np.hypot(*(path - at).T).argmin())
    if not 2 * SAME_POINT < cut < len(path) - 2 * SAME_POINT:
        raise CorrectionError("That is an end of the curve. Make its marker open instead.")
    if distance_to_line(at, path) <= SAME_POINT:
        path[cut] = at
    return (
        Stroke(_pixels(path[: cut + 1]), stroke.start, "open"),
        Stroke(_pixels(path[cut:]), "open", stroke.end),
    )


def _pixels(path: Array) -> tuple[Pixel, ...]:
    return tuple((x, y) for x, y in path.tolist())
