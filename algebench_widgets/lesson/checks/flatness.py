"""Widening a sweep over which the curve hardly moves."""

import numpy as np

from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.proposal import Range

SAMPLES = 96
# A curve that varies by less than this share of its size looks flat.
FLAT = 0.02
MOST_DOUBLINGS = 24

# Widening stops once a bounded curve shows this much of its span, or another varies by this much.
_ENOUGH_OF_THE_SPAN = 0.9
_VISIBLE = 0.1


def variation(curve: Curve, window: Range) -> float | None:
    """The spread of the samples as a share of their size; None if too few are defined."""
    samples = curve.finite_over(*window, SAMPLES)
    if samples.size < 2:
        return None
    size = float(np.abs(samples).max())
    return float(np.ptp(samples / size)) if size else 0.0


def widened(curve: Curve, window: Range, *, has_pole: bool) -> tuple[Range, int] | None:
    """The window in which the curve shows its change, and the doublings that it took.

    None if the curve moves at no scale.
    """
    windows = [_doubled(window, count) for count in range(MOST_DOUBLINGS + 1)]
    samples = [curve(np.linspace(*each, SAMPLES)) for each in windows]
    finite = [heights[np.isfinite(heights)] / 2 for heights in samples]
    spans = [float(np.ptp(heights)) if heights.size else 0.0 for heights in finite]
    everything = np.concatenate(finite)
    whole = float(np.ptp(everything))
    if whole <= 1e-12 * np.abs(everything).max():
        return None
    still_growing = spans[-1] > 1.02 * max(spans[:-2])
    overflows = any(np.isinf(heights).any() for heights in samples)
    if has_pole or still_growing or overflows:
        moves = [(variation(curve, each) or 0) >= _VISIBLE for each in windows]
    else:
        moves = [span >= _ENOUGH_OF_THE_SPAN * whole for span in spans]
    count = moves.index(True) if any(moves) else int(np.argmax(spans))
    return windows[count], count


def _doubled(window: Range, count: int) -> Range:
    """Scaled about 0, so that an edge at 0 stays there and no edge changes its sign."""
    (lo, hi), factor = window, 2.0**count
    return max(min(lo * factor, lo / factor), -1e307), min(max(hi * factor, hi / factor), 1e307)
