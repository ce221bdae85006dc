"""Overall shapes that have a name: a polynomial, a wave inside an envelope, a run of rises."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from algebench_widgets.cas import Number
from algebench_widgets.formula import Apply, Node
from algebench_widgets.formula.algebra.structure import (
    CIRCULAR,
    applied,
    degree,
    exponent,
    factors,
    is_wave,
    mentions,
    product,
    terms,
    total,
)
from algebench_widgets.lesson.findings import Findings

_DISTANCES = np.geomspace(1e-40, 1e40, 321)


@dataclass(frozen=True)
class Leg:
    """A stretch over which the curve only rises (sign 1), stays level (0) or falls (-1)."""

    lo: float
    hi: float
    sign: int
    end: Number | None


@dataclass(frozen=True)
class Oscillation:
    """middle + amplitude × a sine or cosine, where the middle or the amplitude varies."""

    amplitude: Node
    middle: Node | None
    # Whether the swings go on for ever, unlike those of sin(1/x).
    endless: bool
    fades: bool = False
    swells: bool = False

    def edge(self, sign: int) -> Node:
        return total([*(terms(self.middle) if self.middle else ()), (sign, self.amplitude)])


def legs(findings: Findings) -> list[Leg]:
    """The rises and falls of a curve drawn in one stroke, holes aside; else nothing."""
    if not findings.is_complete("monotonicity", "singularities", "extrema", "domain"):
        return []
    found: list[Leg] = []
    for span in findings.spans("monotonicity"):
        lo = max(-math.inf if span.interval.lo is None else span.interval.lo, findings.floor)
        hi = math.inf if span.interval.hi is None else span.interval.hi
        if found and found[-1].hi != lo:
            return []
        if found and found[-1].sign == span.sign:
            lo = found.pop().lo
        found.append(Leg(lo, hi, span.sign, span.interval.hi_number))
    broken = found and any(
        (point.kind != "removable" or point.value)
        and found[0].lo < point.location.approx < found[-1].hi
        for point in findings.points("singularities")
    )
    isolated = any(
        i.lo is not None and i.lo == i.hi for i in findings.report.features.domain.intervals
    )
    return [] if broken or isolated else found


def bend(findings: Findings) -> int | None:
    """1 if the curve is concave up throughout, -1 if down, 0 if straight; else None."""
    if not findings.is_complete("concavity"):
        return None
    spans = findings.spans("concavity")
    holes = {point.location.approx for point in findings.breaks("removable")}
    smooth = all(a.interval.hi in holes for a, _ in pairwise(spans)) and not findings.has_pieces
    signs = {span.sign for span in spans}
    return signs.pop() if len(signs) == 1 and smooth else None


def polynomial_degree(findings: Findings) -> int | None:
    """The degree, if the formula is a polynomial whose leading terms do not cancel."""
    curve = findings.curve
    written = degree(curve.tree, curve.variable)
    if not written:
        return None
    far = 1e4 * max([1.0, *map(abs, findings.landmarks)])
    with np.errstate(all="ignore"):
        growth = np.log2(np.abs(curve(2 * far) / curve(far)))
    return written if abs(growth - written) < 0.2 else None


def oscillation(findings: Findings) -> Oscillation | None:
    variable = findings.curve.variable
    parts = terms(findings.curve.tree)
    waving = [term for _, term in parts if _oscillates(term, variable)]
    if len(waving) != 1:
        return None
    waves = [part for part in factors(waving[0]) if _oscillates(part[1], variable)]
    if len(waves) != 1 or waves[0][0] < 0 or not is_wave(waves[0][1], variable):
        return None
    amplitude = product([part for part in factors(waving[0]) if part != waves[0]])
    rest = [part for part in parts if part[1] is not waving[0]]
    middle = total(rest) if rest else None
    if not any(node and mentions(node, variable) for node in (amplitude, middle)):
        return None
    wave = waves[0][1]
    if not (isinstance(wave, Apply) and _swings(findings, amplitude, wave.arguments[0])):
        return None
    endless = degree(wave.arguments[0], variable)
    growth = _growth(findings, amplitude) if endless else 0
    return Oscillation(amplitude, middle, bool(endless), fades=growth < 0, swells=growth > 0)


def _swings(findings: Findings, amplitude: Node, phase: Node) -> bool:
    """Whether the wave goes round at all: a slider at 0 stills it, and so does a bounded phase."""
    curve = findings.curve
    centres = [0.0, *(point.location.approx for point in findings.points("singularities")[:8])]
    xs = np.add.outer(centres, np.r_[-_DISTANCES, _DISTANCES]).ravel()
    phases = curve.of(phase)(xs)
    phases = phases[np.isfinite(phases)]
    is_heard = (np.abs(curve.of(amplitude)(xs)) > 0).any()
    return bool(is_heard and phases.size and phases.max() > phases.min() + math.tau)


def _oscillates(node: Node, variable: str) -> bool:
    return any(part.operation in CIRCULAR for part in applied(node, variable))


def _growth(findings: Findings, amplitude: Node) -> int:
    """1 if an amplitude that is a plain power or exponential grows, -1 if it decays; else 0."""
    curve = findings.curve
    moving = [part for part in factors(amplitude) if mentions(part[1], curve.variable)]
    if len(moving) != 1:
        return 0
    power, factor = moving[0]
    if (rate := exponent(factor, curve.variable)) and degree(rate, curve.variable) == 1:
        slope = curve.of(rate).at(1) - curve.of(rate).at(0)
        return power * int(np.sign(np.nan_to_num(slope)))
    is_sum = isinstance(factor, Apply) and len(terms(factor)) > 1
    return power if degree(factor, curve.variable) and not is_sum else 0
