"""A title that names the kind of curve and what stands out about it."""

import re
from collections.abc import Iterator

from algebench_widgets.formula import Apply, Symbol
from algebench_widgets.formula.algebra.structure import core, degree, is_rational, mentions
from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.clauses import hole_noun
from algebench_widgets.lesson.rules.motifs import motif
from algebench_widgets.lesson.rules.names import famous_name
from algebench_widgets.lesson.rules.shapes import bend, legs
from algebench_widgets.lesson.rules.words import Words, counted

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
    "gamma": "A gamma function",
}


def make_title(findings: Findings) -> str:
    if name := famous_name(findings) or motif(findings):
        return name
    kind = _kind(findings)
    if period := findings.report.features.periodicity.period:
        if not kind and (odd_thing := next(_highlights(findings), None)):
            return f"A periodic curve with {odd_thing}"
        return f"{kind or 'A wave'} of period {Words(findings).amount(period)}"
    if highlights := list(_highlights(findings))[:2]:
        return f"{kind or _symmetry(findings)} with {_joined(highlights)}"
    if len(route := legs(findings)) == 1 and route[0].sign:
        verb = "rises" if route[0].sign > 0 else "falls"
        return f"{kind or _symmetry(findings)} that only ever {verb}"
    return kind or f"A function of ${Words(findings).x}$"


def _joined(highlights: list[str]) -> str:
    sorts = [re.fullmatch(r"an? (\w+) asymptote", each) for each in highlights]
    if len(sorts) == 2 and sorts[0] and sorts[1]:
        return f"{sorts[0][1]} and {sorts[1][1]} asymptotes"
    return " and ".join(highlights)


def _kind(findings: Findings) -> str | None:
    variable, tree = findings.curve.variable, findings.curve.tree
    inner = core(tree, variable)
    if len(legs(findings)) == 1 and bend(findings) == 0:
        return "A straight line"
    if isinstance(inner, Apply) and not any(mentions(a, variable) for a in inner.arguments[1:]):
        if inner.operation in _OF_A_LINE and degree(inner.arguments[0], variable) == 1:
            return _OF_A_LINE[inner.operation]
        if inner.operation == "pow" and inner.arguments[0] == Symbol(variable):
            return "A power function"
    if isinstance(inner, Apply) and inner.operation == "piecewise" and len(inner.arguments) > 2:
        return "A piecewise function"
    if degree(tree, variable) is None and is_rational(tree, variable):
        return "A rational function"
    return None


def _symmetry(findings: Findings) -> str:
    parity = findings.report.features.parity.parity
    return (
        f"An {parity} function" if parity in ("even", "odd") and findings.floor < 0 else "A curve"
    )


def _highlights(findings: Findings) -> Iterator[str]:
    def some(name: PointName, count: int, noun: str) -> str:
        return counted(count, noun) if findings.is_complete(name) or count == 1 else f"{noun}s"

    breaks = [hole_noun(findings, hole) for hole in findings.breaks("removable")]
    breaks += ["jump"] * len(findings.breaks("jump"))
    breaks += ["vertical asymptote"] * len(findings.breaks("infinite"))
    for noun in dict.fromkeys(breaks):
        yield some("singularities", breaks.count(noun), noun)
    if findings.breaks("oscillating"):
        yield "endless wiggles"
        return
    turns = findings.points("extrema")
    # Only corners that are also turns or inflections are listed, so they cannot be counted.
    for shape in ("cusp", "corner", "vertical_tangent"):
        places = {
            p.location.approx for p in (*turns, *findings.points("inflections")) if p.shape == shape
        }
        if places:
            noun = shape.replace("_", " ")
            yield f"a {noun}" if len(places) == 1 else f"{noun}s"
    ends = [findings.end(side) for side in (-1, 1) if findings.ends_curved(side)]
    if lines := {(e.oblique.slope.approx, e.oblique.intercept.approx) for e in ends if e.oblique}:
        yield counted(len(lines), "slant asymptote")
    if turns and not findings.period and all(point.shape == "smooth" for point in turns):
        noun = (
            "turning point"
            if len(turns) > 1
            else "peak"
            if turns[0].kind == "maximum"
            else "trough"
        )
        yield "many swings" if len(turns) > 10 else some("extrema", len(turns), noun)
    if levels := {end.value.approx for end in ends if end.value}:
        yield counted(len(levels), "horizontal asymptote")
    if findings.has_gap and not breaks:
        yield "gaps" if findings.period else "a restricted domain"
