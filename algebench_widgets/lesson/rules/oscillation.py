"""A wave inside an envelope or along a trend, which the formula suggests and the report allows."""

import math
from dataclasses import dataclass

import numpy as np

from algebench_widgets.formula import Apply, Node
from algebench_widgets.formula.algebra.structure import (
    CIRCULAR,
    applied,
    degree,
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

_FEWEST_SWINGS = 3
_ROUNDING = 1e-12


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


def oscillation(findings: Findings, tree: Node | None = None) -> Oscillation | None:
    """The wave in `tree`: by default the body, whose parts then follow the sliders."""
    # A wave changes its bend at every swing. One too faint for that is not seen as a wave.
    if findings.is_complete("inflections") and len(findings.points("inflections")) < _FEWEST_SWINGS:
        return None
    variable = findings.curve.variable
    parts = terms(tree or findings.body)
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
    way, end = growth(findings, amplitude) if endless else 0, findings.end(1).kind
    fades, swells = way < 0 and end == "finite", way > 0 and end == "none"
    return Oscillation(amplitude, middle, bool(endless), fades, swells)


def _swings(findings: Findings, amplitude: Node, phase: Node) -> bool:
    """Whether the wave goes round at all: a slider at 0, or a short domain, may stop it."""
    curve = findings.curve
    centres = [0.0, *(point.location.approx for point in findings.points("singularities")[:8])]
    xs = np.add.outer(centres, np.r_[-_DISTANCES, _DISTANCES]).ravel()
    xs = xs[np.isfinite(curve(xs)) & (xs >= findings.floor)]
    phases = curve.of(phase)(xs)
    phases = phases[np.isfinite(phases)]
    is_heard = (np.abs(curve.of(amplitude)(xs)) > 0).any()
    return bool(is_heard and phases.size and phases.max() > phases.min() + math.tau)


def _oscillates(node: Node, variable: str) -> bool:
    return any(part.operation in CIRCULAR for part in applied(node, variable))


def growth(findings: Findings, part: Node) -> int:
    """1 if the size of a part only grows to the right of 0, -1 if it only shrinks; else 0."""
    sizes = np.abs(findings.curve.of(part)(_DISTANCES))
    sizes = sizes[np.isfinite(sizes)]
    steps = np.diff(sizes)
    signs = set(np.sign(steps[np.abs(steps) > _ROUNDING * sizes[1:]]))
    return int(signs.pop()) if len(signs) == 1 else 0
