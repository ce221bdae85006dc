"""The outline of a curve: where it rises and falls, and which way it bends."""

import math
from dataclasses import dataclass

from algebench_widgets.cas import Number, Point
from algebench_widgets.lesson.findings import Findings, heights

# A chord beside a hole spans this share of the way to the next landmark.
_STEP = 1e-3


@dataclass(frozen=True)
class Run:
    """An interval on which the curve only rises (sign 1), stays level (0) or falls (-1)."""

    lo: float
    hi: float
    sign: int
    end: Number | None


def runs(findings: Findings) -> list[Run]:
    """The runs from left to right, if the curve is in one piece but for holes; else none."""
    if not findings.is_complete("monotonicity", "singularities", "extrema", "domain"):
        return []
    found: list[Run] = []
    for span in findings.spans("monotonicity"):
        lo = max(-math.inf if span.interval.lo is None else span.interval.lo, findings.floor)
        hi = math.inf if span.interval.hi is None else span.interval.hi
        if found and found[-1].hi != lo:
            return []
        if found and found[-1].sign == span.sign:
            lo = found.pop().lo
        found.append(Run(lo, hi, span.sign, span.interval.hi_number))
    broken = found and any(
        (point.kind != "removable" or point.value)
        and found[0].lo < point.location.approx < found[-1].hi
        for point in findings.points("singularities")
    )
    isolated = any(
        i.lo is not None and i.lo == i.hi for i in findings.report.features.domain.intervals
    )
    return [] if broken or isolated else found


def directions(findings: Findings) -> list[int]:
    """The sign of each run: [1, -1] for a curve that rises and then falls."""
    return [run.sign for run in runs(findings)]


def bend(findings: Findings) -> int | None:
    """1 if the curve is concave up throughout, -1 if down, 0 if straight; else None."""
    if not findings.is_complete("concavity"):
        return None
    spans = findings.spans("concavity")
    signs = {span.sign for span in spans}
    if len(signs) != 1 or findings.has_pieces:
        return None
    holes = {point.location.approx: point for point in findings.breaks("removable")}
    seams = [span.interval.hi for span in spans[:-1]]
    sign = signs.pop()
    smooth = all(x in holes and _bend_across(findings, holes[x]) in (0, sign) for x in seams)
    return sign if smooth else None


def _bend_across(findings: Findings, hole: Point) -> int:
    """The sign of the change in slope across a hole, which may hide a corner."""
    x, curve = hole.location.approx, findings.curve
    step = _STEP * min((abs(other - x) for other in findings.landmarks if other != x), default=1.0)
    height = heights(hole)[-1]
    before, after = height - curve.at(x - step), curve.at(x + step) - height
    return 0 if math.isclose(before, after, rel_tol=_STEP) else 1 if after > before else -1
