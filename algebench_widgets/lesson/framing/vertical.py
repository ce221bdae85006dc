"""The stretch of the vertical axis in which neither a pole nor a tail flattens the rest."""

import numpy as np

from algebench_widgets.cas import Point
from algebench_widgets.lesson.curve import Floats
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings, heights
from algebench_widgets.lesson.framing.headroom import with_y_headroom
from algebench_widgets.lesson.framing.rounding import rounded_out
from algebench_widgets.lesson.proposal import Range

# How far a tail is followed beyond the turning points, as a share of their own height.
TAIL_ROOM = 0.45

_SAMPLES = 601
# In heights of the curve's main part.
_FARTHEST_END = 30
# Blank space above and below, as a share of the height.
_PADDING = 0.08
# Samples within this share of the width of a pole do not count towards the height.
_BESIDE_A_POLE = 0.025


def frame_y(findings: Findings, x_range: Range, *, given: bool = False) -> Range:
    """The heights worth showing over `x_range`. If someone has `given` it, its ends count too."""
    xs = np.linspace(*x_range, _SAMPLES)
    samples = findings.curve(xs)
    drawable = np.abs(samples) < 1e300
    xs, ys = xs[drawable], samples[drawable]
    points = findings.points_in(x_range, *POINT_FEATURES, "end_extrema")
    levels = [y for point in points for y in heights(point)]
    if not ys.size:
        return _padded(min(levels, default=0.0), max(levels, default=0.0))
    levels += _asymptote_levels(findings, ys)
    if findings.feature("extrema").status != "resolved":
        levels += _smooth_turns(samples, float(np.median(ys)))
    levels += _starting_level(findings, x_range, levels)
    core = (min(levels), max(levels)) if levels else (float(np.median(ys)),) * 2
    strays = np.maximum(core[0] - ys, ys - core[1]).clip(0)
    poles = [point for point in points if point.vertical_asymptote]
    turns = any(point.kind in ("maximum", "minimum") for point in points)
    if poles:
        most = (core[1] - core[0]) * (1.5 if turns else 3.5) or np.inf
        room = _room_for_poles(xs, ys, strays, poles, most)
    else:
        room = _room_for_tails(strays, core[1] - core[0], TAIL_ROOM if turns else 1.5)
    # A slow pole, such as a logarithm's, is hardly seen by the samples but must leave the frame.
    limits = {limit.kind for pole in poles for limit in (pole.left, pole.right) if limit}
    lo = core[0] - room if "-inf" in limits else max(core[0] - room, min(core[0], ys.min()))
    hi = core[1] + room if "+inf" in limits else min(core[1] + room, max(core[1], ys.max()))
    if given:
        bulk = core[1] - core[0] if turns else 0.0
        lo, hi = _with_ends(lo, hi, samples, bulk or float(np.ptp(np.quantile(ys, [0.1, 0.9]))))
    return _padded(*with_y_headroom(findings, x_range, _with_axis(float(lo), float(hi))))


def _with_ends(lo: float, hi: float, samples: Floats, bulk: float) -> Range:
    """The range, stretched to each end of the curve that does not flatten a part `bulk` tall."""
    ends = [y for y in samples[[0, -1]] if max(lo - y, y - hi) <= _FARTHEST_END * bulk]
    return min([lo, *ends]), max([hi, *ends])


def _room_for_tails(strays: Floats, height: float, share: float) -> float:
    """How far the frame follows the curve beyond features that are `height` tall."""
    usual, far = (float(stray) for stray in np.quantile(strays, [0.5, 0.85]))
    if height > 0.1 * usual:
        return max(share * height, 2 * usual)
    return min(3 * far, 12 * usual) or float(strays.max())


def _room_for_poles(
    xs: Floats, ys: Floats, strays: Floats, poles: list[Point], most: float
) -> float:
    """Enough to see each branch climb, but no more than `most` unless a branch would vanish."""
    places = np.array([pole.location.approx for pole in poles])
    stretch = min([xs[-1] - xs[0], *(2 * np.diff(places))])
    clear = np.abs(xs[:, None] - places).min(axis=1) >= _BESIDE_A_POLE * stretch
    bulk = float(np.quantile(np.abs(ys - np.median(ys)), 0.8))
    climb = min(max(float(strays[clear].max(initial=0)), bulk), 3.5 * bulk, most)
    branches = np.split(strays, np.searchsorted(xs, places))
    nearest = [float(branch.min()) for branch in branches if branch.size > _SAMPLES / 10]
    return max(climb, min(3 * max(nearest, default=0), 3 * most), 2 * float(np.median(strays)))


def _asymptote_levels(findings: Findings, ys: Floats) -> list[float]:
    """The horizontal asymptotes that the curve comes near in this view."""
    low, high = (float(y) for y in np.quantile(ys, [0.05, 0.95]))
    levels = [end.value.approx for end in map(findings.end, (-1, 1)) if end.value]
    return [y for y in levels if low - (high - low) <= y <= high + (high - low)]


def _starting_level(findings: Findings, x_range: Range, levels: list[float]) -> list[float]:
    """The height at which a physical quantity starts, unless that would flatten the rest."""
    start = findings.report.features.y_intercept.value
    if not (start and levels and findings.floor == 0 and x_range[0] <= 0):
        return []
    room = 2.5 * (max(levels) - min(levels))
    return [start.approx] if min(levels) - room <= start.approx <= max(levels) + room else []


def _smooth_turns(samples: Floats, middle: float) -> list[float]:
    """The heights of sampled peaks and troughs, leaving out the spikes beside a pole."""
    before, here, after = samples[:-2], samples[1:-1], samples[2:]
    with np.errstate(all="ignore"):
        turning = (here - before) * (after - here) < 0
        gentle = np.maximum(abs(here - before), abs(after - here)) < 0.2 * abs(here - middle)
    return [float(y) for y in here[turning & gentle & (abs(here) < 1e300)]]


def _with_axis(lo: float, hi: float) -> Range:
    """The range, stretched to the horizontal axis if that is not far."""
    near = max(lo, -hi) < 1.5 * (hi - lo)
    return (min(lo, 0.0), max(hi, 0.0)) if near else (lo, hi)


def _padded(lo: float, hi: float) -> Range:
    size = max(abs(lo), abs(hi))
    padding = _PADDING * (hi - lo) if hi - lo > 1e-12 * size else size / 2 or 1.0
    return rounded_out(lo - padding, hi + padding)
