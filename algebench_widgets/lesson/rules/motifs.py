"""Titles that say what a curve with no name of its own is a lesson about."""

from algebench_widgets.formula import Apply, Symbol
from algebench_widgets.formula.algebra.structure import core, degree, is_wave, mentions, terms
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.shapes import legs
from algebench_widgets.lesson.rules.words import Words

# Two waves are seen to beat when their frequencies are within this ratio.
_BEATING = 1.25


def motif(findings: Findings) -> str | None:
    finders = (_built_from_one_function, _two_waves, _breaks, _valley)
    return next(filter(None, (finder(findings) for finder in finders)), None)


def _built_from_one_function(findings: Findings) -> str | None:
    tree, variable = findings.curve.tree, findings.curve.variable
    if tree == Apply("gamma", (Symbol(variable),)):
        return "The gamma function: a curve through the factorials"
    match core(tree, variable):
        case Apply("sqrt", (inner,)) if degree(inner, variable) == 1 and findings.has_gap:
            return "Half a parabola, on its side"
        case Apply("sin" | "cos", (phase,)) if (degree(phase, variable) or 0) > 1:
            return None if findings.period else "A wave that gets faster and faster"
        case Apply("abs") as inner if inner == tree and any(
            turn.shape == "corner" and turn.value and turn.value.approx == 0
            for turn in findings.points("extrema")
        ):
            return "A curve folded up at the axis"
    return None


def _two_waves(findings: Findings) -> str | None:
    curve = findings.curve
    parts = [core(term, curve.variable) for _, term in terms(core(curve.tree, curve.variable))]
    rates = []
    for part in (part for part in parts if mentions(part, curve.variable)):
        if not (isinstance(part, Apply) and is_wave(part, curve.variable)):
            return None
        if degree(part.arguments[0], curve.variable) != 1:
            return None
        phase = curve.of(part.arguments[0])
        rates.append(abs(phase.at(1) - phase.at(0)))
    if len(rates) != 2 or not min(rates) > 0 or _has_one_sinusoid(findings, rates):
        return None
    if max(rates) < _BEATING * min(rates):
        return "Beats between two close frequencies"
    never = findings.feature("periodicity").status == "resolved" and not findings.period
    return "Two waves that never fall back into step" if never else None


def _has_one_sinusoid(findings: Findings, rates: list[float]) -> bool:
    """Whether the two waves share a frequency, or a slider has silenced one of them."""
    curve, step = findings.curve, 1 / max(rates)
    # Equally spaced differences of one sinusoid obey d[k-1] + d[k+1] = c d[k], for a fixed c.
    d = [curve.at((k + 1.3) * step) - curve.at((k + 0.3) * step) for k in range(4)]
    return abs((d[0] + d[2]) * d[2] - (d[1] + d[3]) * d[1]) <= 1e-12 * max(map(abs, d)) ** 2


def _breaks(findings: Findings) -> str | None:
    poles, wild = findings.breaks("infinite"), findings.breaks("oscillating")
    kinds = sorted(point.kind for point in findings.points("singularities"))
    if findings.period:
        return None
    if not findings.is_complete("singularities"):
        return "Branch after branch, between asymptotes" if len(poles) == len(kinds) > 4 else None
    if len(wild) == len(kinds) == 1:
        return f"Endless wiggles near {Words(findings).at(*wild)}"
    if findings.has_gap or findings.floor == 0:
        return None
    if kinds == ["infinite", "removable"]:
        return "Two breaks, but only one blow-up"
    left, right = (findings.end(side).oblique for side in (-1, 1))
    if kinds == ["infinite"] and left and left == right and findings.ends_curved(1):
        return "Two branches along a slant asymptote"
    return None


def _valley(findings: Findings) -> str | None:
    route = legs(findings)
    smooth = all(turn.shape == "smooth" for turn in findings.points("extrema"))
    if [leg.sign for leg in route] != [-1, 1] or not smooth:
        return None
    walls = [pole.location.approx for pole in findings.breaks("infinite")]
    if walls == [route[0].lo, route[1].hi]:
        return "A valley between two walls"
    if findings.end(1).kind != "+inf":
        return None
    if walls == [route[0].lo]:
        return "A valley beside a wall"
    if findings.end(-1).kind != "+inf":
        return "A dip before the climb"
    if findings.points("singularities"):
        return None
    lopsided = bool(findings.end(-1).oblique) != bool(findings.end(1).oblique)
    return "A lopsided valley" if lopsided else "A single valley"
