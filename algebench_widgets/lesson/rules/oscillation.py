"""A wave inside an envelope or along a trend, as the formula suggests it."""

import math
from dataclasses import dataclass

import numpy as np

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

# Offsets at every scale, since the phase may run fast or slowly.
_DISTANCES = np.geomspace(1e-40, 1e40, 321)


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
