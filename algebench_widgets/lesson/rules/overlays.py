"""Companion curves and annotations. They are expressions, so they follow the sliders."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from algebench_widgets.cas import Number, ask
from algebench_widgets.cas.queries.leading_term import LeadingTermQuery, Monomial
from algebench_widgets.formula import Node, Symbol, power, times, to_latex, to_text
from algebench_widgets.formula.algebra.structure import degree, is_rational, mentions
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.proposal import (
    MAX_ANNOTATIONS,
    MAX_COMPANIONS,
    ProposedAnnotation,
    ProposedCompanion,
    Range,
)
from algebench_widgets.lesson.rules.oscillation import oscillation
from algebench_widgets.wording.lesson.story import Part
from algebench_widgets.wording.lesson.writer import if_short, line_tree, write

_LONGEST_LABEL = 16  # printed symbols
# A companion must stand this share of the height off the curve, over this share of the width.
_VISIBLE = 0.02
# The powers worth drawing, and the share of the width at which one must be within a tenth.
_POWERS = (1, 2, 3, 4, 5, 6)
_NEAR = 1e-3


def companions(findings: Findings, x_range: Range, y_range: Range) -> tuple[ProposedCompanion, ...]:
    found = {
        to_text(tree): name if findings.report.formula.converts_units else _label(name, tree)
        for tree, name in _companions(findings, x_range)
        if _adds_something(findings, tree, x_range, y_range)
    }
    return tuple(ProposedCompanion(text, label) for text, label in found.items())[:MAX_COMPANIONS]


def annotations(
    findings: Findings, x_range: Range, y_range: Range
) -> tuple[ProposedAnnotation, ...]:
    found = [
        *_vertical_asymptotes(findings, x_range),
        *_horizontal_asymptotes(findings, y_range),
        *_apex(findings, x_range),
        *_gaps(findings, x_range),
    ]
    return tuple(found[:MAX_ANNOTATIONS])


def _companions(findings: Findings, x_range: Range) -> Iterator[tuple[Node, str]]:
    variable = findings.curve.variable
    if wave := oscillation(findings):
        if mentions(wave.amplitude, variable):
            yield from ((wave.edge(sign), "Envelope") for sign in (1, -1))
        elif wave.middle:
            yield wave.middle, "Trend"
        return
    ends = [findings.end(side) for side in (1, -1) if findings.ends_curved(side)]
    lines = [end.oblique for end in ends if end.oblique]
    for line in lines:
        if _follows_sliders(findings, line.slope) and _follows_sliders(findings, line.intercept):
            yield line_tree(line, variable), "Asymptote"
    if not lines and _start_is_telling(findings, x_range):
        yield from ((term, "Leading term at 0") for term in _leading_term(findings, x_range))


def _leading_term(findings: Findings, x_range: Range) -> Iterator[Node]:
    """c·xⁿ for a small whole n, if the curve is seen to follow it on both sides of 0."""
    report, curve = findings.report, findings.curve
    found = ask(LeadingTermQuery(report.formula, report.values), report.timeout)
    if not isinstance(found, Monomial) or found.power.program not in _POWERS:
        return
    if (size := found.coefficient.tree) and (order := found.power.tree):
        term = times(size, power(Symbol(curve.variable), order))
        near = _NEAR * (x_range[1] - x_range[0]) * np.array([-1, 1])
        if not (np.abs(curve(near) / curve.of(term)(near) - 1) > 0.1).any():
            yield term


def _label(name: str, tree: Node) -> str:
    return f"{name}: ${to_latex(tree)}$" if if_short(tree, _LONGEST_LABEL) else name


def _start_is_telling(findings: Findings, x_range: Range) -> bool:
    """Whether the leading power at 0 would teach something, in a chart that is not yet busy."""
    tree, variable = findings.body, findings.curve.variable
    busy = findings.period or findings.breaks("infinite") or findings.report.timed_out
    plain = degree(tree, variable) is not None or findings.has_pieces
    obvious = plain or (is_rational(tree, variable) and findings.floor < 0)
    return not busy and not obvious and x_range[0] <= 0 < x_range[1]


def _adds_something(findings: Findings, tree: Node, x_range: Range, y_range: Range) -> bool:
    """Whether the companion is on the chart, and not hidden under the curve."""
    xs = np.linspace(*x_range, 200)
    ys = findings.curve.of(tree)(xs)
    with np.errstate(all="ignore"):
        on_chart = (y_range[0] < ys) & (ys < y_range[1])
        apart = np.abs(ys - findings.curve(xs)) > _VISIBLE * (y_range[1] - y_range[0])
    return bool((on_chart & apart).mean() > _VISIBLE)


def _follows_sliders(findings: Findings, number: Number) -> bool:
    """A bare number would stay put, and so turn false, as soon as a slider moved."""
    return number.text is not None or not findings.report.values


def _line(findings: Findings, kind: str, number: Number, group: str) -> list[ProposedAnnotation]:
    if not _follows_sliders(findings, number):
        return []
    line = Part.VERTICAL_LINE if kind == "vline" else Part.HORIZONTAL_LINE
    written = findings.write(line(at=number))
    # Figures would turn false as the line followed a slider.
    if written.rounded and findings.report.values:
        written = write(line(at=number), findings.report, (), in_figures=False)
    label = "" if written.rounded and findings.report.values else written.text
    return [ProposedAnnotation(kind, number.text or number.approx, label=label, group=group)]


def _vertical_asymptotes(findings: Findings, x_range: Range) -> Iterator[ProposedAnnotation]:
    poles = [p for p in findings.points_in(x_range, "singularities") if p.vertical_asymptote]
    # Some but not all of them would suggest that the others are something else.
    if len(poles) <= MAX_ANNOTATIONS:
        for pole in poles:
            yield from _line(findings, "vline", pole.location, "Asymptotes")


def _horizontal_asymptotes(findings: Findings, y_range: Range) -> Iterator[ProposedAnnotation]:
    ends = [findings.end(side) for side in (-1, 1) if findings.ends_curved(side)]
    for height, level in {end.value.approx: end.value for end in ends if end.value}.items():
        if height != 0 and y_range[0] < height < y_range[1]:
            yield from _line(findings, "hline", level, "Asymptotes")


def _apex(findings: Findings, x_range: Range) -> Iterator[ProposedAnnotation]:
    turns = findings.points("extrema")
    if findings.is_complete("extrema") and len(turns) == 1:
        place = turns[0].location
        if place.approx != 0 and x_range[0] < place.approx < x_range[1]:
            yield from _line(findings, "vline", place, "Turning point")


def _gaps(findings: Findings, x_range: Range) -> Iterator[ProposedAnnotation]:
    """The stretches between two pieces of the domain."""
    if not findings.is_complete("domain"):
        return
    for before, after in pairwise(findings.report.features.domain.intervals):
        lo, hi = before.hi_number, after.lo_number
        if not (lo and hi and x_range[0] <= lo.approx < hi.approx <= x_range[1]):
            continue
        if _follows_sliders(findings, lo) and _follows_sliders(findings, hi):
            edges = lo.text or lo.approx, hi.text or hi.approx
            yield ProposedAnnotation("band", *edges, "no real value", "Outside the domain")
