"""A line for each symbol, from its part in the formula. No physical meaning is guessed."""

from collections.abc import Iterator

from algebench_widgets.cas import Number
from algebench_widgets.formula import Node, to_latex
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.roles import Role, roles
from algebench_widgets.lesson.rules.words import Words, listed, printed_length, symbols_in
from algebench_widgets.lesson.structure import core, degree, exponent, factors

_LONGEST_PART = 14
_FIXED = {
    "scale": "scales the curve vertically",
    "offset": "moves the whole curve up or down",
    "shift": "slides the curve left or right",
    "stretch": "stretches the curve horizontally",
    "phase": "sets the phase of the wave",
    "switch": "sets where one piece hands over to the next",
    "width": "sets the width",
}


def gloss_variables(findings: Findings) -> dict[str, str]:
    formula = findings.report.formula
    glosses = {name: _gloss(findings, name) for name in formula.parameters}
    return {formula.variable: "the input", **glosses}


def _gloss(findings: Findings, name: str) -> str:
    curve = findings.curve
    found = roles(curve.tree, curve.variable, name)
    phrases = list(dict.fromkeys(filter(None, (_phrase(findings, role) for role in found))))
    understood = all(role.kind != "inner" for role in found)
    effects = list(dict.fromkeys(_effects(findings, name)))[:2]
    if phrases and understood and len(phrases) <= 2:
        if all(role.kind == "scale" for role in found) and (level := _level_set_by(findings, name)):
            return level
        return " and ".join(phrases)
    if effects:
        return f"moves {listed(effects)}"
    part = _short(found[0].part) if len(found) == 1 else None
    return f"shapes the curve through {part}" if part else "changes the shape of the curve"


def _phrase(findings: Findings, role: Role) -> str | None:
    part = _short(role.part)
    match role.kind:
        case "weight":
            if degree(findings.curve.tree, findings.curve.variable) == 1:
                return "sets the slope"
            return f"sets the weight of the {part} term" if part else "weights one term"
        case "power":
            return f"sets the power of {part}" if part else "sets a power"
        case "frequency":
            return "sets how fast it oscillates"
        case "rate":
            return _rate(findings, role.part)
    return _FIXED.get(role.kind)


def _rate(findings: Findings, exponential: Node) -> str:
    curve = findings.curve
    power = exponent(exponential, curve.variable)
    if power is None or degree(power, curve.variable) != 1:
        return "is part of the base of the exponential"
    slope = curve.of(power).at(1) - curve.of(power).at(0)
    verb = "decays" if slope < 0 else "grows" if slope > 0 else "changes"
    if (1, exponential) in factors(curve.tree):
        alone = core(curve.tree, curve.variable) == exponential
        if alone or (verb == "decays" and findings.end(1).kind == "finite"):
            return f"sets how fast it {verb}"
    if (level := findings.end(1).value) and verb == "decays":
        return (
            f"sets how fast it approaches {Words(findings).amount(level)}"
            if level.latex
            else "sets how fast it levels off"
        )
    return f"sets how fast {_short(exponential) or 'the exponential'} {verb}"


def _level_set_by(findings: Findings, name: str) -> str | None:
    """What a plain scale factor is, where the report gives it by name."""
    features = findings.report.features
    peaks = [point.value for point in findings.points("extrema") if point.kind == "maximum"]
    named: list[tuple[Number | None, str]] = [
        (findings.end(1).value, "the level that the curve approaches"),
        (features.y_intercept.value, f"the value at ${Words(findings).x} = 0$"),
        (peaks[0] if len(peaks) == 1 else None, "the height of the peak"),
        (peaks[0] if peaks and findings.period else None, "the height of the peaks"),
    ]
    return next((gloss for number, gloss in named if number and number.program == name), None)


def _effects(findings: Findings, name: str) -> Iterator[str]:
    """The features whose closed forms hold the parameter."""
    nouns = {"infinite": "vertical asymptote", "removable": "hole", "oscillating": "break"}
    points = [
        *findings.points("singularities"),
        *findings.points("extrema"),
        *findings.points("zeros"),
        *findings.points("inflections"),
    ]
    for point in points:
        numbers = [point.location, *([point.value] if point.kind in ("maximum", "minimum") else [])]
        if any(number and name in symbols_in(number.program) for number in numbers):
            noun = nouns.get(point.kind, point.kind)
            alike = sum(other.kind == point.kind for other in points)
            yield f"the {noun}" if alike == 1 else f"{'an' if noun[0] == 'i' else 'a'} {noun}"
    if any(
        end.value and name in symbols_in(end.value.program) for end in map(findings.end, (-1, 1))
    ):
        yield "the horizontal asymptote"


def _short(part: Node) -> str | None:
    latex = to_latex(part)
    return f"${latex}$" if printed_length(latex) <= _LONGEST_PART else None
