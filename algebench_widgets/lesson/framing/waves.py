"""Ranges for curves whose features never stop."""

import math

from algebench_widgets.lesson.findings import POINT_FEATURES, Findings, distinct
from algebench_widgets.lesson.framing.scales import (
    distance_to_change,
    exponential_scale,
    repeating_parts,
)
from algebench_widgets.lesson.proposal import Range

# With more turns and breaks than this in a period, little more than one period is shown.
_BUSY_PERIOD = 30
# A view spans at most this many double cycles of its fastest wave.
_MOST_FAST_CYCLES = 6


def frame_period(findings: Findings, period: float) -> Range:
    """Enough periods to see the curve repeat: fewer when each one holds a lot."""
    turns = len(findings.points_in((0.001 * period, 1.001 * period), "extrema", "singularities"))
    periods = 1.3 if turns > _BUSY_PERIOD else 2.1 if turns > 2 else 3.0
    if findings.floor == 0 or findings.report.variable == "t":
        return -0.03 * periods * period, periods * period
    edge = periods * period / 2
    # A pole on the very edge looks like a curve that is cut off, so end between two.
    if any(
        p.vertical_asymptote for p in findings.points_in((edge - period / 8, edge + period / 8))
    ):
        edge += period / 2
    return -edge, edge


def frame_waves(findings: Findings) -> Range | None:
    """A few cycles of a wave that does not repeat exactly; None if there is no endless wave."""
    centre = _centre(findings)
    reach = _two_cycles(findings, centre)
    if reach is None:
        return None
    left, right = findings.end(-1).kind, findings.end(1).kind
    if left == "outside_domain":
        lo, hi = centre - 0.1 * reach, centre + 1.75 * reach
    elif (left == "finite") != (right == "finite") and (
        scale := exponential_scale(findings.curve, centre)
    ):
        # Beyond a few time constants the far swings are invisible, or dwarf all the others.
        hi = centre + min(2 * reach, (5.5 if right == "finite" else 4) * scale)
        lo = centre - (0.06 * (hi - centre) if right == "finite" else min(reach, 3 * scale))
    else:
        if left == right == "finite":
            reach = min(max(reach, exponential_scale(findings.curve, centre, 5) or 0), 3 * reach)
        lo, hi = centre - reach, centre + reach
    return _with_finite_features(findings, lo, hi)


def _centre(findings: Findings) -> float:
    """Where the action is: 0, unless the domain starts elsewhere or a wave packet peaks there."""
    intervals = findings.report.features.domain.intervals
    if findings.is_complete("domain") and intervals and intervals[0].lo is not None:
        return max(intervals[0].lo, findings.floor)
    ends = [findings.end(side).value for side in (-1, 1)]
    turns = [(p.location.approx, p.value.approx) for p in findings.points("extrema") if p.value]
    if ends[0] and ends[1] and turns and findings.report.features.parity.parity == "neither":
        level = ends[1].approx
        return max(turns, key=lambda turn: abs(turn[1] - level))[0]
    return 0.0


def _two_cycles(findings: Findings, centre: float) -> float | None:
    """The length of two cycles of the slowest wave, unless that would blur the fastest."""
    lengths = []
    for argument, cycle in repeating_parts(findings.curve):
        phase = findings.curve.of(argument)
        start = centre if math.isfinite(phase.at(centre)) else centre + 1
        whole, quarter = (distance_to_change(phase, start, cycle * n) for n in (2, 0.25))
        endless = any(abs(phase.at(far) - phase.at(start)) > 4 * cycle for far in (-1e40, 1e40))
        if whole and quarter and endless:
            lengths.append(min(whole, 16 * quarter))
    return min(max(lengths), _MOST_FAST_CYCLES * min(lengths)) if lengths else None


def _with_finite_features(findings: Findings, lo: float, hi: float) -> Range:
    """The range, stretched over any nearby feature of which there are only a few."""
    width = hi - lo
    places = distinct(
        [
            point.location.approx
            for name in POINT_FEATURES
            if findings.is_complete(name)
            for point in findings.points(name)
            if lo - 2 * width < point.location.approx < hi + 2 * width
        ]
    )
    margin = 0.05 * width
    return min([lo, *(x - margin for x in places)]), max([hi, *(x + margin for x in places)])
