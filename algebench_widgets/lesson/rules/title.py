"""A title that names the kind of curve and what stands out about it."""

from collections.abc import Iterator

from algebench_widgets.formula import Apply
from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.clauses import has_gap
from algebench_widgets.lesson.rules.shapes import bend, legs, oscillation, polynomial_degree
from algebench_widgets.lesson.rules.words import Words, counted
from algebench_widgets.lesson.structure import (
    applied,
    core,
    degree,
    exponent,
    is_rational,
    mentions,
)

_POLYNOMIALS = {3: "cubic", 4: "quartic", 5: "quintic"}
_OF_A_LINE = {
    "sin": "A sine wave",
    "cos": "A cosine wave",
    "tan": "A tangent curve",
    "cot": "A cotangent curve",
    "sec": "A secant curve",
    "csc": "A cosecant curve",
    "asin": "An inverse sine",
    "acos": "An inverse cosine",
    "ln": "A logarithm",
    "log": "A logarithm",
    "sqrt": "A square root",
    "cbrt": "A cube root",
    "abs": "An absolute value",
    "cosh": "A hyperbolic cosine",
    "sinh": "A hyperbolic sine",
    "floor": "A staircase",
    "ceil": "A staircase",
    "gamma": "A gamma function",
}


def make_title(findings: Findings) -> str:
    named = _polynomial(findings) or _exponential(findings) or _wave(findings)
    if named := named or _silhouette(findings):
        return named
    highlights = list(_highlights(findings))[:2]
    return " with ".join(filter(None, [_kind(findings), " and ".join(highlights)]))


def _polynomial(findings: Findings) -> str | None:
    order, curve = polynomial_degree(findings), findings.curve
    if order is None:
        return None
    if order == 1:
        return f"A {'rising' if curve.at(1e12) > curve.at(-1e12) else 'falling'} straight line"
    if order == 2:
        opens = {"+inf": " that opens upwards", "-inf": " that opens downwards"}
        return "A parabola" + opens.get(findings.end(1).kind, "")
    name = f"A {_POLYNOMIALS.get(order, 'polynomial')}"
    whole = Findings(findings.report)
    counts: tuple[tuple[PointName, str], ...] = (
        ("zeros", "real root"),
        ("extrema", "turning point"),
    )
    facts = [
        counted(len(whole.points(feature)), noun, article=False)
        for feature, noun in counts
        if whole.is_complete(feature)
    ]
    return " with ".join(filter(None, [name, " and ".join(facts)]))


def _exponential(findings: Findings) -> str | None:
    variable = findings.curve.variable
    power = exponent(core(findings.curve.tree, variable), variable)
    if power is None or degree(power, variable) != 1:
        return None
    end = findings.end(1)
    if end.value and end.value.approx != 0:
        return f"An exponential approach to {Words(findings).amount(end.value)}"
    return {"finite": "Exponential decay", "+inf": "Exponential growth"}.get(
        end.kind, "An exponential curve"
    )


def _wave(findings: Findings) -> str | None:
    wave = oscillation(findings)
    if wave is None:
        return None
    variable = findings.curve.variable
    if wave.middle and mentions(wave.middle, variable):
        return (
            f"A wave along a {'straight line' if degree(wave.middle, variable) == 1 else 'curve'}"
        )
    if wave.fades and any(exponent(part, variable) for part in applied(wave.amplitude, variable)):
        return "A damped oscillation"
    if wave.fades or wave.swells:
        return f"A {'fading' if wave.fades else 'growing'} oscillation"
    return "An oscillation inside an envelope"


def _silhouette(findings: Findings) -> str | None:
    signs = [leg.sign for leg in legs(findings)]
    if not signs or not findings.is_complete("inflections"):
        return None
    left, right = (findings.end(side).value for side in (-1, 1))
    bends = len(findings.points("inflections"))
    smooth = all(point.shape == "smooth" for point in findings.points("extrema"))
    unbroken = not findings.points("singularities")
    if len(signs) == 1 and bends == 1 and right and unbroken and (left or findings.floor == 0):
        return "An S-shaped curve"
    if (
        signs == [1, -1]
        and left
        and right
        and left.approx == right.approx
        and bends == 2
        and smooth
        and unbroken
    ):
        return "A bell-shaped curve"
    if signs[-2:] == [1, -1] and right and not left and len(findings.points("extrema")) == 1:
        hole = " and a hole" * (len(findings.breaks("removable")) == 1)
        return f"A single peak with a long tail{hole}"
    if signs == [1, -1] and bend(findings) == -1 and not findings.breaks("infinite"):
        return "An arch"
    if signs == [1] and right and bend(findings) == -1 and not findings.breaks("removable"):
        return "A rise that levels off"
    return None


def _kind(findings: Findings) -> str:
    curve = findings.curve
    inner = core(curve.tree, curve.variable)
    if len(legs(findings)) == 1 and bend(findings) == 0:
        return "A straight line"
    if isinstance(inner, Apply) and inner.operation in _OF_A_LINE:
        first, *others = inner.arguments
        plain = not any(mentions(other, curve.variable) for other in others)
        if plain and degree(first, curve.variable) == 1:
            return _OF_A_LINE[inner.operation]
    if findings.period:
        return "A periodic curve"
    if isinstance(inner, Apply) and inner.operation == "piecewise":
        return "A piecewise function"
    if degree(curve.tree, curve.variable) is None and is_rational(curve.tree, curve.variable):
        return "A rational function"
    return "A curve"


def _highlights(findings: Findings) -> Iterator[str]:
    def some(name: PointName, count: int, noun: str) -> str:
        return counted(count, noun) if findings.is_complete(name) or count == 1 else f"{noun}s"

    for kind, noun in (("removable", "hole"), ("jump", "jump"), ("infinite", "vertical asymptote")):
        if count := len(findings.breaks(kind)):
            yield some("singularities", count, noun)
    if findings.breaks("oscillating"):
        yield "endless wiggles"
    turns = findings.points("extrema")
    sharp = [*turns, *findings.points("inflections")]
    for shape in ("cusp", "corner", "vertical_tangent"):
        if count := sum(point.shape == shape for point in sharp):
            complete = findings.is_complete("inflections")
            yield some("extrema" if complete else "inflections", count, shape.replace("_", " "))
    if period := findings.report.features.periodicity.period:
        yield f"a period of {Words(findings).amount(period)}"
        return
    ends = [findings.end(side) for side in (-1, 1)]
    curved = all(span.sign for span in findings.report.features.concavity.spans)
    if curved and (
        lines := {(e.oblique.slope.approx, e.oblique.intercept.approx) for e in ends if e.oblique}
    ):
        yield counted(len(lines), "slant asymptote")
    if turns and all(point.shape == "smooth" for point in turns):
        single = len(turns) == 1 and findings.is_complete("extrema")
        yield (
            f"a single {turns[0].kind}" if single else some("extrema", len(turns), "turning point")
        )
    if curved and (levels := {end.value.approx for end in ends if end.value}):
        yield counted(len(levels), "horizontal asymptote")
    if has_gap(findings):
        yield "a restricted domain"
