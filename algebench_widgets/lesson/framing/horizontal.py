"""The stretch of the horizontal axis that holds what a curve does."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from algebench_widgets.lesson.curve import Floats
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings, heights
from algebench_widgets.lesson.framing.headroom import with_x_headroom
from algebench_widgets.lesson.framing.rounding import rounded_out
from algebench_widgets.lesson.framing.scales import crossover_scale, exponential_scale
from algebench_widgets.lesson.framing.vertical import TAIL_ROOM, frame_y
from algebench_widgets.lesson.framing.waves import frame_period, frame_waves
from algebench_widgets.lesson.proposal import Range

# Margins are counted in spans: the distance from the first landmark to the last. Together they
# stay below this, so that the landmarks always fill over a fifth of the width.
_MOST_MARGIN = 3.5
# Of landmarks that never stop, so many are framed.
_MOST_LANDMARKS = 10
# A tail has reached its asymptote within this share of the features' height.
_SETTLED = 0.03
# How far an exponent runs to the left and to the right, by whether each side settles on a line.
# Decay is read from 0 onwards, and growth needs its flat past.
_EXPONENT_CHANGES: dict[tuple[bool, ...], tuple[float, float]] = {
    (True, True): (5.0, 5.0),
    (False, True): (0.7, 5.0),
    (True, False): (3.5, 2.5),
    (False, False): (2.5, 2.5),
}


def frame_x(findings: Findings) -> Range:
    """The range of the main view."""
    lo, hi = _interesting_part(findings)
    if findings.floor == 0:
        lo, hi = 0.0, hi if hi > (hi - lo) / 4 else hi - lo
    return rounded_out(*with_x_headroom(findings, (lo, hi)))


def natural_scale(findings: Findings, centre: float) -> float | None:
    """A length that belongs to the formula. A pure power has none, and looks alike at any size."""
    curve = findings.curve
    return exponential_scale(curve, centre) or crossover_scale(curve, centre)


def _interesting_part(findings: Findings) -> Range:
    if findings.period:
        return frame_period(findings, findings.period)
    places = findings.landmarks
    if not findings.is_complete(*POINT_FEATURES):
        if waves := frame_waves(findings):
            return waves
        if _runs_on(findings, -1) or _runs_on(findings, 1):
            places = sorted(sorted(places, key=abs)[:_MOST_LANDMARKS])
    if len(places) > 1:
        return _around_several(findings, places)
    return _around_one(findings, next(iter(places), 0.0))


def _runs_on(findings: Findings, side: int) -> bool:
    """Whether landmarks may go on for ever on this side, rather than crowd towards a point."""
    return findings.end(side).kind in ("none", "unresolved") and not findings.is_complete(
        *POINT_FEATURES
    )


def _around_several(findings: Findings, places: Sequence[float]) -> Range:
    first, last = places[0], places[-1]
    span = last - first
    levels = [y for point in findings.points_in((first, last)) for y in heights(point)]
    levels += [end.value.approx for end in map(findings.end, (-1, 1)) if end.value]
    if not levels or min(levels) == max(levels):
        levels = list(frame_y(findings, (first - span / 2, last + span / 2)))
    band = min(levels), max(levels)
    left = _margin(findings, first, -span, band)
    right = _margin(findings, last, span, band)
    if left + right > _MOST_MARGIN:
        shorter = min(left, right, _MOST_MARGIN / 2)
        left, right = (min(margin, _MOST_MARGIN - shorter) for margin in (left, right))
    spare = min(_MOST_MARGIN - left - right, 1.2)
    return _with_origin(first - left * span, last + right * span, spare * span)


def _margin(findings: Findings, edge: float, span: float, band: Range) -> float:
    """How many spans beyond the outermost landmark it takes to see where the curve is heading."""
    beside_pole = any(math.isclose(p.location.approx, edge) for p in findings.breaks("infinite"))
    crowd = len(findings.landmarks)
    # The least margin lets the last branch or piece be seen; with many landmarks it must yield.
    if beside_pole:
        least = 0.8 if crowd <= 4 else 0.3
    elif findings.has_pieces and _is_seam(findings, edge):
        least = 0.4
    else:
        # An inflection shows only once the curve has had room to bend the other way.
        on_a_bend = any(p.location.approx == edge for p in findings.points("inflections"))
        least = 0.5 if on_a_bend and crowd <= 4 else 0.13
    margins = np.linspace(least, 3.0 if crowd <= 2 * _MOST_LANDMARKS else 0.4, 57)
    xs = edge + margins * span
    ys = findings.curve(xs)
    side = 1 if span > 0 else -1
    if np.isnan(ys).all() or _runs_on(findings, side):
        return 0.12
    height = band[1] - band[0]
    asymptote = _asymptote(findings, side, xs)
    with np.errstate(all="ignore"):
        if asymptote is not None:
            return max(_first(margins, abs(ys - asymptote) < _SETTLED * height), 0.35)
        return min(
            _first(
                margins, (ys < band[0] - TAIL_ROOM * height) | (ys > band[1] + TAIL_ROOM * height)
            ),
            2.0,
        )


def _is_seam(findings: Findings, place: float) -> bool:
    """Whether a new piece starts at this landmark, and so needs room of its own."""
    here = [p for p in findings.points_in((place, place)) if p.location.approx == place]
    return not here or any(point.kind == "jump" for point in here)


def _asymptote(findings: Findings, side: int, xs: Floats) -> Floats | None:
    end = findings.end(side)
    if end.oblique:
        return end.oblique.slope.approx * xs + end.oblique.intercept.approx
    return np.full_like(xs, end.value.approx) if end.value else None


def _first(margins: Floats, reached: NDArray[np.bool]) -> float:
    return float(margins[np.argmax(reached) if reached.any() else -1])


def _around_one(findings: Findings, centre: float) -> Range:
    curve = findings.curve
    settles = tuple(bool(end.value or end.oblique) for end in map(findings.end, (-1, 1)))
    if scale := exponential_scale(curve, centre):
        left, right = (
            exponential_scale(curve, centre, change) or change * scale
            for change in _EXPONENT_CHANGES[settles]
        )
    else:
        scale = crossover_scale(curve, centre) or abs(centre) * 0.75 or 1.0
        left, right = (scale * (5 if side_settles else 3) for side_settles in settles)
    # Where the domain stops at the centre, nearly all the room goes to the other side.
    nearby = scale * np.array([0.1, 1, 3])
    if findings.floor == 0 and centre == 0:
        return 0.0, max(right, 4 * scale)
    if np.isnan(curve(centre - nearby)).all():
        left, right = 0.6 * scale, max(right, 6 * scale)
    elif np.isnan(curve(centre + nearby)).all():
        left, right = max(left, 6 * scale), 0.6 * scale
    return _with_origin(centre - left, centre + right, 4 * scale)


def _with_origin(lo: float, hi: float, spare: float) -> Range:
    """The range, stretched to take in the vertical axis if that costs at most `spare`."""
    clearance = (hi - lo) / 25
    if 0 < lo + clearance <= spare:
        return -clearance, hi
    if 0 < clearance - hi <= spare:
        return lo, clearance
    return lo, hi
