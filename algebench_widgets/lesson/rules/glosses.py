"""A line for each symbol, from its part in the formula. No physical meaning is guessed."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from algebench_widgets.cas import Number, Point
from algebench_widgets.formula import Apply, Node, Symbol, parse_expression, to_latex
from algebench_widgets.formula.algebra.structure import (
    core,
    degree,
    exponent,
    factors,
    is_wave,
    mentions,
    terms,
)
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.framing import frame_x
from algebench_widgets.lesson.rules.roles import Role, roles
from algebench_widgets.lesson.rules.shapes import legs, polynomial_degree
from algebench_widgets.lesson.rules.words import (
    Words,
    listed,
    point_noun,
    printed_length,
    symbols_in,
)

_LONGEST_PART = 14
_SLIDER_SHARES = (0.2, 0.5, 1.0, 1.01, 1.5, 2.0, 2.5, 3.0)
_AMPLITUDE = "sets the amplitude"
_FIXED = {
    "scale": "scales the curve vertically",
    "offset": "moves the whole curve up or down",
    "shift": "slides the curve left or right",
    "stretch": "stretches the curve horizontally",
    "frequency": "sets how fast it oscillates",
    "phase": "sets the phase of the wave",
    "switch": "sets where one piece hands over to the next",
    "width": "sets the width",
}
# What a larger value does, if the part that it governs grows with it, and if that part shrinks.
_TRENDS = {
    "scale": ("taller", "flatter"),
    "rate": ("faster", "slower"),
    "frequency": ("faster", "slower"),
    "width": ("narrower", "wider"),
}


def gloss_variables(findings: Findings) -> dict[str, str]:
    formula = findings.report.formula
    if not formula.parameters:
        return {formula.variable: "the input"}
    lo, hi = frame_x(findings)
    probes = lo + (hi - lo) * np.array([0.13, 0.37, 0.59, 0.71, 0.93])
    glosses = {
        name: _Parameter(findings, name, tuple(probes)).gloss() for name in formula.parameters
    }
    return {formula.variable: "the input", **glosses}


@dataclass(frozen=True)
class _Parameter:
    """`probes` are a few inputs at which the curve is worth looking at."""

    findings: Findings
    name: str
    probes: tuple[float, ...]

    def gloss(self) -> str:
        curve = self.findings.curve
        found = roles(curve.tree, curve.variable, self.name)
        phrases = list(dict.fromkeys(map(self._phrase, found)))
        if level := self._level():
            return level
        if (None in phrases or len(phrases) > 1) and self._only_stretches():
            return _FIXED["stretch"]
        if None not in phrases and len(phrases) <= 2:
            trend = self._trend(found[0]) if len(found) == 1 and phrases != [_AMPLITUDE] else ""
            return " and ".join(filter(None, phrases)) + trend
        part = _short(found[0].part) if len(found) == 1 else None
        return self._effects() or (
            f"shapes the curve through {part}" if part else "changes the shape of the curve"
        )

    def _level(self) -> str | None:
        """What the parameter is, where the report names it as the height of something."""
        findings = self.findings
        peaks = [point.value for point in findings.points("extrema") if point.kind == "maximum"]
        approached = findings.end(1).value if findings.ends_curved(1) else None
        named: list[tuple[Number | None, str]] = [
            (approached, "the level that the curve approaches"),
            (findings.report.features.y_intercept.value, f"the value at ${Words(findings).x} = 0$"),
            (peaks[0] if len(peaks) == 1 else None, "the height of the peak"),
        ]
        return next(
            (gloss for number, gloss in named if number and number.program == self.name), None
        )

    def _phrase(self, role: Role) -> str | None:
        curve = self.findings.curve
        if role.kind in ("scale", "weight") and is_wave(
            core(curve.tree, curve.variable), curve.variable
        ):
            return _AMPLITUDE
        match role.kind:
            case "weight":
                return self._weight(role.part)
            case "power":
                return f"sets the power of {_short(role.part) or 'one factor'}"
            case "rate":
                return self._rate(role.part)
        return _FIXED.get(role.kind)

    def _weight(self, term: Node) -> str:
        curve, order = self.findings.curve, polynomial_degree(self.findings)
        if order == 1:
            return "sets the slope"
        if order == 2 and degree(term, curve.variable) == 2:
            return "sets how sharply the parabola bends"
        if order and term == Symbol(curve.variable):
            return f"sets the slope at ${Words(self.findings).x} = 0$"
        if sum(mentions(other, curve.variable) for _, other in terms(curve.tree)) == 1:
            return "stretches the curve vertically"
        return f"sets the size of the {part} term" if (part := _short(term)) else "scales one term"

    def _rate(self, exponential: Node) -> str | None:
        findings, curve = self.findings, self.findings.curve
        power = exponent(exponential, curve.variable)
        if power is None or degree(power, curve.variable) != 1:
            return None
        slope = _rise(curve.of(power), self.probes)
        verb = "decays" if slope < 0 else "grows" if slope > 0 else "changes"
        left, right = (findings.end(side).value for side in (-1, 1))
        alone = core(curve.tree, curve.variable) == exponential
        if (1, exponential) in factors(curve.tree) and (alone or (slope < 0 and right)):
            return f"sets how fast it {verb}"
        if left and right and len(legs(findings)) == 1:
            return "sets how fast it passes from one level to the other"
        if right and slope < 0:
            return "sets how fast it levels off"
        return f"sets how fast {_short(exponential) or 'the exponential'} {verb}"

    def _trend(self, role: Role) -> str:
        """Such as "; larger is slower", which tells τ in e^(-t/τ) from b in e^(-b t)."""
        curve = self.findings.curve
        if role.kind not in _TRENDS or curve.values[self.name] <= 0:
            return ""
        if role.kind == "scale":
            sizes = [np.nansum(np.abs(each(self.probes))) for each in (curve, self._scaled(1.01))]
        else:
            wave = role.part.arguments[0] if isinstance(role.part, Apply) else role.part
            inner = exponent(role.part, curve.variable) or wave
            sizes = [np.ptp(each.of(inner)(self.probes)) for each in (curve, self._scaled(1.01))]
        if not np.isfinite(sizes).all() or sizes[0] == sizes[1]:
            return ""
        return f"; larger is {_TRENDS[role.kind][int(sizes[1] < sizes[0])]}"

    def _only_stretches(self) -> bool:
        """Whether doubling the input, and doubling or halving the parameter, changes no height."""
        before = self.findings.curve(self.probes)
        known = np.isfinite(before) & (before != 0)
        afters = (self._scaled(factor)(2 * np.array(self.probes))[known] for factor in (2, 0.5))
        return bool(known.sum() > 2) and any(
            np.allclose(before[known], after, rtol=1e-9, atol=0) for after in afters
        )

    def _effects(self) -> str | None:
        """The features whose closed forms hold the parameter."""
        findings = self.findings
        points = [
            p
            for name in ("singularities", "extrema", "zeros", "inflections")
            for p in findings.points(name)
        ]
        moved = [point for point in points if self.name in symbols_in(point.location.program)]
        every, some = Counter(map(point_noun, points)), Counter(map(point_noun, moved))
        phrases = [
            f"the {noun}{'s' * (count > 1)}"
            if count == every[noun]
            else f"{'some' if count > 1 else 'one'} of the {noun}s"
            for noun, count in some.items()
        ]
        if moved and some[point_noun(moved[0])] == 1 and (way := self._direction(moved[0])):
            return f"a larger value moves {phrases[0]} to the {way}"
        if any(
            end.value and self.name in symbols_in(end.value.program)
            for end in map(findings.end, (-1, 1))
        ):
            phrases.append("the level far out")
        turns = findings.points("extrema")
        if len(turns) == 1 and turns[0].value and self.name in symbols_in(turns[0].value.program):
            return f"sets the height of the {point_noun(turns[0])}"
        return f"moves {listed(phrases[:2])}" if phrases else None

    def _direction(self, point: Point) -> str | None:
        if self.findings.curve.values[self.name] <= 0 or point.location.text is None:
            return None
        place = parse_expression(point.location.text)
        places = np.array([self._scaled(share).of(place).at(0.0) for share in _SLIDER_SHARES])
        steps = np.diff(places[np.isfinite(places)])
        return {(1,): "right", (-1,): "left"}.get(tuple(np.unique(np.sign(steps))))

    def _scaled(self, factor: float) -> Curve:
        curve = self.findings.curve
        return replace(curve, values={**curve.values, self.name: factor * curve.values[self.name]})


def _rise(curve: Curve, probes: tuple[float, ...]) -> float:
    return curve.at(probes[-1]) - curve.at(probes[0])


def _short(part: Node) -> str | None:
    latex = to_latex(part)
    return f"${latex}$" if printed_length(latex) <= _LONGEST_PART else None
