"""Titles for a curve whose formula has a name, such as a cubic or a damped oscillation.

They read the formula with the present values put in, and all that they add to the name is taken
from the report.
"""

import numpy as np

from algebench_widgets.errors import InputError
from algebench_widgets.formula import Apply, Node, Symbol, derivative
from algebench_widgets.formula.algebra.structure import (
    applied,
    core,
    degree,
    exponent,
    factors,
    is_rational,
    is_wave,
    mentions,
    terms,
)
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.clauses import short_domain
from algebench_widgets.lesson.rules.oscillation import growth, oscillation
from algebench_widgets.lesson.rules.runs import bend, directions, runs
from algebench_widgets.lesson.rules.titles.by_features import described
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.lesson.titles import Kind, Title
from algebench_widgets.wording.phrase import Phrase

_BY_DEGREE = {1: Kind.LINE, 2: Kind.PARABOLA, 3: Kind.CUBIC, 4: Kind.QUARTIC, 5: Kind.QUINTIC}
_BY_DEGREE_AND_END = {
    (1, "+inf"): Title.RISING_LINE,
    (1, "-inf"): Title.FALLING_LINE,
    (2, "+inf"): Title.PARABOLA_UP,
    (2, "-inf"): Title.PARABOLA_DOWN,
}
# Two waves are seen to beat when their frequencies are within this ratio.
_BEATING = 1.25
# Gaps that agree to so many decimal places are equal.
_PLACES = 9


def kind(findings: Findings) -> Kind | None:
    variable, tree = findings.curve.variable, findings.present
    if len(runs(findings)) == 1 and bend(findings) == 0:
        return Kind.LINE
    if order := findings.polynomial_degree:
        return _BY_DEGREE.get(order, Kind.POLYNOMIAL)
    if (power := exponent(core(tree, variable), variable)) and degree(power, variable) == 1:
        return Kind.EXPONENTIAL
    match core(tree, variable):
        case Apply("piecewise", arguments) if len(arguments) > 2:
            return Kind.PIECEWISE
        case Apply(name, (first, *others)) if not any(mentions(a, variable) for a in others):
            if name == "pow" and first == Symbol(variable):
                return Kind.POWER
            if degree(first, variable) == 1 and name.upper() in Kind.__members__:
                return Kind[name.upper()]
    return Kind.RATIONAL if degree(tree, variable) is None and is_rational(tree, variable) else None


def restricted(findings: Findings) -> Phrase | None:
    if findings.body == findings.curve.tree or not (name := kind(findings)):
        return None
    domain = findings.is_complete("domain") and findings.has_gap and short_domain(findings)
    if not domain and name is Kind.EXPONENTIAL and findings.end(1).kind != "outside_domain":
        return exponential(findings)  # which is named for its right end alone
    # The rules that follow speak of the whole curve, of which this is only a part.
    return Title.ON_DOMAIN(kind=name(), domain=domain) if domain else described(findings, name)


def polynomial(findings: Findings) -> Phrase | None:
    order = findings.polynomial_degree
    if order is None:
        return None
    if title := _BY_DEGREE_AND_END.get((order, findings.end(1).kind)):
        return title()
    name = _BY_DEGREE.get(order, Kind.POLYNOMIAL)()
    all_in_sight = findings.landmarks == Findings(findings.report).landmarks
    if order <= 2 or not (all_in_sight and findings.is_complete("zeros", "extrema")):
        return name
    zeros, turns = len(findings.points("zeros")), findings.points("extrema")
    if order == 4 and len(turns) == 3:
        return (Title.W_SHAPE if turns[0].kind == "minimum" else Title.M_SHAPE)()
    if not (turns and zeros):
        return (Title.MISSES_AXIS if turns else Title.NEVER_TURNS)(kind=name)
    if touches := sum(bool(turn.value and turn.value.approx == 0) for turn in turns):
        return (Title.TOUCHES if touches == zeros else Title.CROSSES_AND_TOUCHES)(kind=name)
    title = Title.TURNS_BUT_CROSSES if zeros <= len(turns) else Title.CROSSES
    return title(kind=name, turns=Noun.TIME(count=len(turns)), crossings=Noun.TIME(count=zeros))


def exponential(findings: Findings) -> Phrase | None:
    if kind(findings) is not Kind.EXPONENTIAL:
        return None
    end = findings.end(1)
    if end.value:
        decays = end.value.approx == 0 and directions(findings) == [-1]
        return Title.DECAY() if decays else Title.APPROACH(level=end.value)
    return (Title.GROWTH if end.kind == "+inf" else Kind.EXPONENTIAL)()


def hyperbola(findings: Findings) -> Phrase | None:
    variable = findings.curve.variable
    parts = factors(core(findings.present, variable))
    moving = [(power, degree(part, variable)) for power, part in parts if mentions(part, variable)]
    poles, level = findings.breaks("infinite"), findings.end(1).value
    if moving not in ([(-1, 1)], [(-1, 1), (1, 1)], [(1, 1), (-1, 1)]) or not (poles and level):
        return None
    return Title.HYPERBOLA(places=poles[0], level=level)


def wave(findings: Findings) -> Phrase | None:
    found, variable = oscillation(findings, findings.present), findings.curve.variable
    if found is None:
        return None
    if found.middle and mentions(found.middle, variable):
        straight = degree(found.middle, variable) == 1
        return (Title.WAVE_ALONG_LINE if straight else Title.WAVE_ALONG_CURVE)()
    exponential = any(exponent(part, variable) for part in applied(found.amplitude, variable))
    vanishes = all(end.value and end.value.approx == 0 for end in map(findings.end, (-1, 1)))
    if exponential and vanishes:
        return Title.WAVE_PACKET()
    if found.fades:
        return (Title.DAMPED_WAVE if exponential else Title.FADING_WAVE)()
    return (Title.GROWING_WAVE if found.swells else Title.ENVELOPED_WAVE)()


def one_function(findings: Findings) -> Phrase | None:
    tree, variable = findings.present, findings.curve.variable
    if findings.curve.tree == Apply("gamma", (Symbol(variable),)):
        return Title.GAMMA()
    match core(tree, variable):
        case Apply("sqrt", (inner,)) if degree(inner, variable) == 1 and findings.has_gap:
            return Title.HALF_PARABOLA()
        case Apply("sin" | "cos", (phase,)) if degree(phase, variable) != 1:
            return _change_of_pace(findings, phase)
        case Apply("abs") as inner if inner == tree and any(
            turn.shape == "corner" and turn.value and turn.value.approx == 0
            for turn in findings.points("extrema")
        ):
            return Title.FOLDED()
    return None


def _change_of_pace(findings: Findings, phase: Node) -> Phrase | None:
    """The phase's slope says how the pace changes, and the gaps between the turns must agree."""
    turns = [p.location.approx for p in findings.points("extrema") if p.location.approx > 0]
    endless = findings.end(1).kind == "none" and not findings.points("singularities")
    if findings.period or not endless or findings.feature("extrema").status == "unresolved":
        return None
    gaps = np.diff(turns)
    changes = set(np.sign(np.round(1 - gaps[1:] / gaps[:-1], _PLACES)))
    if not changes - {0}:
        return None
    try:
        way = growth(findings, derivative(phase, findings.curve.variable))
    except InputError:  # too large to write down
        way = 0
    if changes != {way}:
        return Title.UNEVEN_WAVE()
    return (Title.FASTER_WAVE if way > 0 else Title.SLOWER_WAVE)()


def two_waves(findings: Findings) -> Phrase | None:
    curve = findings.curve
    parts = [
        core(term, curve.variable) for _, term in terms(core(findings.present, curve.variable))
    ]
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
        return Title.BEATS()
    return Title.OUT_OF_STEP() if findings.never_repeats else None


def _has_one_sinusoid(findings: Findings, rates: list[float]) -> bool:
    """Whether the two waves share a frequency, or a slider has silenced one of them."""
    curve, step = findings.curve, 1 / max(rates)
    # Equally spaced differences of one sinusoid obey d[k-1] + d[k+1] = c d[k], for a fixed c.
    d = [curve.at((k + 1.3) * step) - curve.at((k + 0.3) * step) for k in range(4)]
    return abs((d[0] + d[2]) * d[2] - (d[1] + d[3]) * d[1]) <= 1e-12 * max(map(abs, d)) ** 2
