"""A line for each symbol, from its part in the formula. No physical meaning is guessed."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from algebench_widgets.cas import Number, Point
from algebench_widgets.formula import Apply, Node, Symbol, parse_expression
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
from algebench_widgets.lesson.rules.nouns import point_noun
from algebench_widgets.lesson.rules.roles import Role, roles
from algebench_widgets.lesson.rules.runs import runs
from algebench_widgets.wording.lesson.glosses import Gloss, Moved
from algebench_widgets.wording.lesson.writer import if_short, symbols_in
from algebench_widgets.wording.phrase import Phrase

_LONGEST_PART = 14  # printed symbols
# Multiples of a parameter's value that its slider reaches.
_SLIDER_SHARES = (0.2, 0.5, 1.0, 1.01, 1.5, 2.0, 2.5, 3.0)
# Shares of the main view's width, uneven so that they do not all fall on a wave's zeros.
_PROBES = np.array([0.13, 0.37, 0.59, 0.71, 0.93])
# What a larger value does, if the part that it governs grows with it, and if that part shrinks.
_TRENDS = {
    "scale": (Gloss.TALLER, Gloss.FLATTER),
    "rate": (Gloss.FASTER, Gloss.SLOWER),
    "frequency": (Gloss.FASTER, Gloss.SLOWER),
    "width": (Gloss.NARROWER, Gloss.WIDER),
}


def gloss_variables(findings: Findings) -> dict[str, str]:
    formula = findings.report.formula
    glosses = {formula.variable: Gloss.INPUT()}
    if formula.parameters:
        lo, hi = frame_x(findings)
        probes = tuple(lo + (hi - lo) * _PROBES)
        glosses |= {name: _Parameter(findings, name, probes).gloss() for name in formula.parameters}
    return {name: findings.write(gloss).text for name, gloss in glosses.items()}


@dataclass(frozen=True)
class _Parameter:
    """`probes` are a few inputs at which the curve is worth looking at."""

    findings: Findings
    name: str
    probes: tuple[float, ...]

    def gloss(self) -> Phrase:
        if level := self._level():
            return level()
        curve = self.findings.curve
        found = roles(curve.tree, curve.variable, self.name)
        if not found:  # only a problem's bound or point holds it
            return Gloss.PLACE()
        each = list(map(self._phrase, found))
        first, *others = (phrase for n, phrase in enumerate(each) if phrase not in each[:n])
        if (others or not first) and self._only_stretches():
            return Gloss.STRETCH()
        if first and len(found) == 1 and (trend := self._trend(found[0])):
            return first if first.template is Gloss.AMPLITUDE else trend(gloss=first)
        if first and all(others) and len(others) <= 1:
            return Gloss.BOTH(first=first, second=others[0]) if others else first
        alone = _about(found[0].part, Gloss.SHAPES_THROUGH, Gloss.SHAPES)
        return self._effects() or (Gloss.SHAPES() if found[1:] else alone)

    def _level(self) -> Gloss | None:
        """What the parameter is, where the report names it as the height of something."""
        findings = self.findings
        peaks = [point.value for point in findings.points("extrema") if point.kind == "maximum"]
        named = {
            Gloss.LEVEL: findings.end(1).value if findings.ends_curved(1) else None,
            Gloss.INTERCEPT: findings.report.features.y_intercept.value,
            Gloss.PEAK_HEIGHT: peaks[0] if len(peaks) == 1 else None,
        }
        return next((gloss for gloss, n in named.items() if n and n.program == self.name), None)

    def _phrase(self, role: Role) -> Phrase | None:
        tree, variable = self.findings.curve.tree, self.findings.curve.variable
        match role.kind:
            case "scale" | "weight" if is_wave(core(tree, variable), variable):
                return Gloss.AMPLITUDE()
            case "weight":
                return self._weight(role.part)
            case "power":
                return _about(role.part, Gloss.POWER_OF, Gloss.A_POWER)
            case "rate":
                return self._rate(role.part)
        return None if role.kind == "inner" else Gloss[role.kind.upper()]()

    def _weight(self, term: Node) -> Phrase:
        curve, order = self.findings.curve, self.findings.polynomial_degree
        if order == 1:
            return Gloss.SLOPE()
        if order == 2 and degree(term, curve.variable) == 2:
            return Gloss.BEND()
        if order and term == Symbol(curve.variable):
            return Gloss.SLOPE_AT_ZERO()
        if sum(mentions(other, curve.variable) for _, other in terms(curve.tree)) == 1:
            return Gloss.VERTICAL_STRETCH()
        return _about(term, Gloss.SIZE_OF, Gloss.A_SIZE)

    def _rate(self, exponential: Node) -> Phrase | None:
        findings, curve = self.findings, self.findings.curve
        power = exponent(exponential, curve.variable)
        if power is None or degree(power, curve.variable) != 1:
            return None
        slope = curve.of(power).at(self.probes[-1]) - curve.of(power).at(self.probes[0])
        if not abs(slope) > 0:
            return Gloss.A_RATE()
        left, right = (findings.end(side).value for side in (-1, 1))
        alone = core(curve.tree, curve.variable) == exponential
        if (1, exponential) in factors(curve.tree) and (alone or (slope < 0 and right)):
            return Gloss.DECAY() if slope < 0 else Gloss.GROWTH()
        if left and right and len(runs(findings)) == 1:
            return Gloss.PASSAGE()
        if right and slope < 0:
            return Gloss.LEVELLING()
        return _about(exponential, Gloss.DECAY_OF if slope < 0 else Gloss.GROWTH_OF, Gloss.A_RATE)

    def _trend(self, role: Role) -> Gloss | None:
        """Such as "larger is slower", which tells τ in e^(-t/τ) from b in e^(-b t)."""
        curve = self.findings.curve
        if role.kind not in _TRENDS or curve.values[self.name] <= 0:
            return None
        if role.kind == "scale":
            sizes = [np.nansum(np.abs(each(self.probes))) for each in (curve, self._scaled(1.01))]
        else:
            wave = role.part.arguments[0] if isinstance(role.part, Apply) else role.part
            inner = exponent(role.part, curve.variable) or wave
            sizes = [np.ptp(each.of(inner)(self.probes)) for each in (curve, self._scaled(1.01))]
        if not np.isfinite(sizes).all() or sizes[0] == sizes[1]:
            return None
        return _TRENDS[role.kind][int(sizes[1] < sizes[0])]

    def _only_stretches(self) -> bool:
        """Whether doubling the input, and doubling or halving the parameter, changes no height."""
        before = self.findings.curve(self.probes)
        known = np.isfinite(before) & (before != 0)
        afters = (self._scaled(factor)(2 * np.array(self.probes))[known] for factor in (2, 0.5))
        return bool(known.sum() > 2) and any(
            np.allclose(before[known], after, rtol=1e-9, atol=0) for after in afters
        )

    def _effects(self) -> Phrase | None:
        """The features whose closed forms hold the parameter."""
        findings, turns = self.findings, self.findings.points("extrema")
        points = [*findings.points("singularities"), *turns]
        points += [*findings.points("zeros"), *findings.points("inflections")]
        moved = [point for point in points if self._sets(point.location)]
        every, some = Counter(map(point_noun, points)), Counter(map(point_noun, moved))
        things = [_moved(count, every[noun])(noun=noun) for noun, count in some.items()]
        if moved and some[point_noun(moved[0])] == 1 and (way := self._direction(moved[0])):
            return way(things=things[0])
        if any(self._sets(findings.end(side).value) for side in (-1, 1)):
            things.append(Moved.FAR_LEVEL())
        if len(turns) == 1 and self._sets(turns[0].value):
            return Gloss.HEIGHT_OF(noun=point_noun(turns[0]))
        return Gloss.MOVES(things=things[:2]) if things else None

    def _sets(self, number: Number | None) -> bool:
        return number is not None and self.name in symbols_in(number.program)

    def _direction(self, point: Point) -> Gloss | None:
        if self.findings.curve.values[self.name] <= 0 or point.location.text is None:
            return None
        place = parse_expression(point.location.text)
        places = np.array([self._scaled(share).of(place).at(0.0) for share in _SLIDER_SHARES])
        steps = np.diff(places[np.isfinite(places)])
        return {(1,): Gloss.MOVES_RIGHT, (-1,): Gloss.MOVES_LEFT}.get(
            tuple(np.unique(np.sign(steps)))
        )

    def _scaled(self, factor: float) -> Curve:
        curve = self.findings.curve
        return replace(curve, values={**curve.values, self.name: factor * curve.values[self.name]})


def _moved(count: int, out_of: int) -> Moved:
    if count == out_of:
        return Moved.ALL if count > 1 else Moved.THE_ONLY
    return Moved.SOME if count > 1 else Moved.ONE


def _about(part: Node, named: Gloss, unnamed: Gloss) -> Phrase:
    return named(part=part) if if_short(part, _LONGEST_PART) else unnamed()
