"""The stretch of the vertical axis in which neither a pole nor a tail flattens the rest."""

import numpy as np

from algebench_widgets.lesson.curve import Floats
from algebench_widgets.lesson.findings import Findings, heights
from algebench_widgets.lesson.framing.rounding import rounded_out
from algebench_widgets.lesson.proposal import Range

_SAMPLES = 601
_PADDING = 0.08


def frame_y(findings: Findings, x_range: Range) -> Range:
    """The heights worth showing over `x_range`."""
    samples = findings.curve(np.linspace(*x_range, _SAMPLES))
    seen = samples[np.abs(samples) < 1e300]
    points = findings.points_in(
        x_range, "zeros", "extrema", "inflections", "singularities", "end_extrema"
    )
    levels = [y for point in points for y in heights(point)]
    if not findings.is_complete("extrema") and seen.size:
        levels += _smooth_turns(samples, float(np.median(seen)))
    if not seen.size:
        return _padded(min(levels, default=0.0), max(levels, default=0.0))
    levels += _asymptote_levels(findings, seen)
    lo, hi = _allowed(seen, levels)
    poles = [point for point in points if point.vertical_asymptote]
    limits = {limit.kind for pole in poles for limit in (pole.left, pole.right) if limit}
    # A slow pole, such as a logarithm's, is hardly seen by the samples but must leave the frame.
    reach = 0.25 * float(np.ptp(np.clip(seen, lo, hi)))
    lo = min([max(lo, float(seen.min()) - reach * ("-inf" in limits)), *levels])
    hi = max([min(hi, float(seen.max()) + reach * ("+inf" in limits)), *levels])
    if 0 < lo < hi - lo:
        lo = 0.0
    elif 0 < -hi < hi - lo:
        hi = 0.0
    return _padded(lo, hi)


def _allowed(seen: Floats, levels: list[float]) -> Range:
    """How far the frame may follow the curve away from its features."""
    low, high = (float(y) for y in np.quantile(seen, [0.15, 0.85]))
    if not levels:
        return low - 2.5 * (high - low), high + 2.5 * (high - low)
    lo, hi = min(levels), max(levels)
    with np.errstate(over="ignore"):
        strays = np.maximum(lo - seen, seen - hi).clip(0)
    usual, far = (float(y) for y in np.quantile(strays, [0.5, 0.85]))
    if hi - lo > 0.1 * usual and hi > lo:
        room = max(1.1 * (hi - lo), 2 * usual)
    else:
        room = min(3 * far, 12 * usual) or float(strays.max())
    return lo - room, hi + room


def _asymptote_levels(findings: Findings, seen: Floats) -> list[float]:
    """The horizontal asymptotes that the curve comes near in this view."""
    low, high = (float(y) for y in np.quantile(seen, [0.05, 0.95]))
    levels = [end.value.approx for end in map(findings.end, (-1, 1)) if end.value]
    return [y for y in levels if low - (high - low) / 2 <= y <= high + (high - low) / 2]


def _smooth_turns(samples: Floats, middle: float) -> list[float]:
    """The heights of sampled peaks and troughs, leaving out the spikes beside a pole."""
    before, here, after = samples[:-2], samples[1:-1], samples[2:]
    with np.errstate(all="ignore"):
        turning = (here - before) * (after - here) < 0
        gentle = np.maximum(abs(here - before), abs(after - here)) < 0.2 * abs(here - middle)
    return [float(y) for y in here[turning & gentle]]


def _padded(lo: float, hi: float) -> Range:
    size = max(abs(lo), abs(hi))
    padding = _PADDING * (hi - lo) if hi - lo > 1e-12 * size else size / 2 or 1.0
    return rounded_out(lo - padding, hi + padding)
