"""Edits to the marks and the trace of one curve."""

import math

import numpy as np
from msgspec.structs import replace

from algebench_widgets.graphs.calibration import Pixel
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
from algebench_widgets.graphs.reading import Stroke, TracedCurve

SAME_POINT = 3.0  # pixels; the two ends that meet in a hole are edited as one
_ON_CURVE = 15.0
_FIELDS = {
    "dot": "key_points",
    "vertical": "vertical_asymptotes",
    "horizontal": "horizontal_asymptotes",
}


def edited(curve: TracedCurve, edit: CurveEdit) -> TracedCurve:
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
            nearest = _stroke_under(curve, at)
            others = [stroke for stroke in curve.strokes if stroke is not nearest]
            return _with_strokes(curve, [*others, *_pierced(nearest, at)])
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
    """The trace is cut back to the new end, and joined to it by a straight line."""
    path = evenly_spaced(np.array(stroke.points))
    is_start = _is_at(stroke.points[0], at)
    if not is_start and not _is_at(stroke.points[-1], at):
        return stroke
    inwards = path if is_start else path[::-1]
    is_past = (inwards[:, 0] - to[0]) * (1 if is_start else -1) > 0
    if not is_past[-1]:
        raise CorrectionError("An end cannot move past the other end of its piece.")
    keep = is_past & (np.hypot(*(inwards - to).T) > 3 * distance_to_line(to, path))
    keep[-1] = True
    moved = evenly_spaced(np.vstack([to, inwards[int(keep.argmax()) :]]), 2)
    return replace(stroke, points=_pixels(moved if is_start else moved[::-1]))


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
