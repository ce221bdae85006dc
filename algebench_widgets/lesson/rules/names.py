"""Curves that a teacher would know by name, or by their outline."""

from algebench_widgets.formula import Apply
from algebench_widgets.formula.algebra.structure import (
    applied,
    core,
    degree,
    exponent,
    factors,
    mentions,
)
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.clauses import hole_noun
from algebench_widgets.lesson.rules.shapes import bend, legs, oscillation, polynomial_degree
from algebench_widgets.lesson.rules.words import Words, counted

_POLYNOMIALS = {3: "cubic", 4: "quartic", 5: "quintic"}


def famous_name(findings: Findings) -> str | None:
    namers = (_polynomial, _exponential, _hyperbola, _wave, _straight_pieces, _outline)
    return next(filter(None, (namer(findings) for namer in namers)), None)


def _polynomial(findings: Findings) -> str | None:
    order, whole = polynomial_degree(findings), Findings(findings.report)
    if order is None:
        return None
    if order == 1:
        return {"+inf": "A rising", "-inf": "A falling"}.get(
            whole.end(1).kind, "A"
        ) + " straight line"
    if order == 2:
        opens = {"+inf": " that opens upwards", "-inf": " that opens downwards"}
        return "A parabola" + opens.get(whole.end(1).kind, "")
    name = f"A {_POLYNOMIALS.get(order, 'polynomial')}"
    if not whole.is_complete("zeros", "extrema"):
        return name
    zeros, turns = whole.points("zeros"), whole.points("extrema")
    if order == 4 and len(turns) == 3:
        return "A W-shaped quartic" if turns[0].kind == "minimum" else "An M-shaped quartic"
    if not turns:
        return f"{name} that never turns"
    if not zeros:
        return f"{name} that never reaches the axis"
    touches = sum(bool(turn.value and turn.value.approx == 0) for turn in turns)
    if touches == len(zeros):
        return f"{name} that touches the axis without crossing"
    if touches:
        return f"{name} that both crosses and touches the axis"
    despite = f"turns {_times(len(turns))} but " * (len(zeros) <= len(turns))
    return f"{name} that {despite}crosses the axis {_times(len(zeros))}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or counted(count, "time")


def _exponential(findings: Findings) -> str | None:
    variable = findings.curve.variable
    power = exponent(core(findings.curve.tree, variable), variable)
    if power is None or degree(power, variable) != 1:
        return None
    end = findings.end(1)
    if end.value and end.value.approx != 0:
        return f"An exponential approach to {Words(findings).amount(end.value)}"
    names = {"finite": "Exponential decay", "+inf": "Exponential growth"}
    return names.get(end.kind, "An exponential curve")


def _hyperbola(findings: Findings) -> str | None:
    variable, words = findings.curve.variable, Words(findings)
    parts = factors(core(findings.curve.tree, variable))
    shape = sorted(
        (power, degree(part, variable) or 9) for power, part in parts if mentions(part, variable)
    )
    poles, level = findings.breaks("infinite"), findings.end(1).value
    if shape not in ([(-1, 1)], [(-1, 1), (1, 1)]) or not (poles and level):
        return None
    return f"A hyperbola with asymptotes {words.at(*poles)} and {words.equation(words.y, level)}"


def _wave(findings: Findings) -> str | None:
    wave, variable = oscillation(findings), findings.curve.variable
    if wave is None:
        return None
    if wave.middle and mentions(wave.middle, variable):
        return (
            f"A wave along a {'straight line' if degree(wave.middle, variable) == 1 else 'curve'}"
        )
    exponential = any(exponent(part, variable) for part in applied(wave.amplitude, variable))
    if wave.fades or wave.swells:
        return (
            f"A {'growing' if wave.swells else 'damped' if exponential else 'fading'} oscillation"
        )
    ends = [findings.end(side).value for side in (-1, 1)]
    if exponential and all(level and level.approx == 0 for level in ends):
        return "A wave packet"
    return "An oscillation inside an envelope"


def _straight_pieces(findings: Findings) -> str | None:
    inner = core(findings.curve.tree, findings.curve.variable)
    if isinstance(inner, Apply) and inner.operation in ("floor", "ceil"):
        return "A staircase"
    spans = findings.spans("concavity")
    if len(spans) < 2 or any(span.sign for span in spans) or not findings.is_complete("concavity"):
        return None
    signs = [leg.sign for leg in legs(findings)]
    if len(spans) == 2 and signs in ([-1, 1], [1, -1]):
        return "A V-shaped graph" if signs[0] < 0 else "An upside-down V"
    return "A graph made of straight pieces" if len(signs) > 1 else None


def _outline(findings: Findings) -> str | None:
    signs = [leg.sign for leg in legs(findings)]
    turns = findings.points("extrema")
    if (
        not signs
        or not findings.is_complete("inflections")
        or any(p.shape != "smooth" for p in turns)
    ):
        return None
    left, right = (findings.end(side).value for side in (-1, 1))
    tail = right and findings.ends_curved(1)
    bends = len(findings.points("inflections"))
    holes = [hole for hole in findings.breaks("removable") if hole_noun(findings, hole) == "hole"]
    if holes:
        planck_like = tail and not left and len(holes) == len(turns) == 1 and signs[-2:] == [1, -1]
        return "A hole, a peak and a long tail" if planck_like else None
    bounded = findings.has_gap or findings.floor == 0
    match signs:
        case [1] | [-1] if (
            tail and bends == 1 and (left or findings.floor == 0) and not findings.has_pieces
        ):
            return None if findings.points("singularities") else "An S-shaped curve"
        case [1] if tail and bend(findings) == -1:
            return "A rise that levels off"
        case [1, -1] if tail and left == right and bends == 2:
            return "A bell-shaped curve"
        case [1, -1] if tail and not left:
            return "A single peak with a long tail"
        case [1, -1] if bend(findings) == -1:
            return "An arch"
        case [-1, 1] if tail:
            return "A dip in a level line" if left == right else "A well that levels off"
        case [-1, 1] if bend(findings) == 1 and not (
            bounded or any(findings.end(s).oblique for s in (-1, 1))
        ):
            return "A U-shaped curve"
        case [-1, 1, -1] if tail:
            return "A trough, a peak and a long tail"
        case [1, -1, 1, -1]:
            return "Two peaks and the trough between them"
        case [-1, 1, -1, 1]:
            return "A double well"
    return None
