"""The page as the learner sees it at one moment, and that page put into words for a model."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algebench_widgets.cas import PointFeature, Report, points_between
from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.formula import Drawable, evaluate, parse_expression, to_text
from algebench_widgets.lesson import Annotation, Lesson, View
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.curves.survey import Curves
from algebench_widgets.lesson.drawing import peer_id
from algebench_widgets.notation.decimals import decimal
from algebench_widgets.records import Record
from algebench_widgets.wording import Row, Section, describe

Range = tuple[float, float]

# The legend's ids, as in js/function/series.ts.
_MAIN = "curve"
_MARKED = ("zeros", "extrema", "inflections", "singularities")
_SAMPLES = 400
_LONGEST_FORMULA = 400


class ChartState(Record, frozen=True):
    """What only the browser knows: the zoom, and the legend entries that are on."""

    edition: int
    view: str
    x_range: Range
    y_range: Range
    shown: tuple[str, ...]

    @classmethod
    def at_first(cls, view: View, edition: int) -> "ChartState":
        companions = (f"companion-{index}" for index in range(len(view.companions)))
        peers = map(peer_id, range(1, len(view.peers)))
        shown = (_MAIN, *peers, *companions, *map(_group_id, view.annotations))
        return cls(edition, view.id, view.x_range, view.y_range, shown)


@dataclass(frozen=True)
class PageState:
    """`report` is along the open view's variable, at the sliders' values."""

    lesson: Lesson
    report: Report
    view: View | None
    chart: ChartState | None
    pinned: tuple[float, ...] = ()
    # Each open tool's settings and results, and any log axis, data and fit, in words.
    tools: tuple[str, ...] = ()
    curves: Curves | None = None
    # Of the lesson's problem, if it has one.
    solution: Result | None = None

    @property
    def name(self) -> str:
        return self.report.formula.height_name

    def rows(self) -> Iterator[tuple[Section, Row]]:
        return ((section, row) for section in describe(self.report) for row in section.rows)

    def height_at(self, x: float) -> float:
        """NaN outside the domain. The report knows best where rounding would mislead: tan is
        undefined at π/2, and a square root is exactly 0 where it stops."""
        report, near = self.report, 1e-12 * abs(x)
        features = report.features
        for point in points_between(features.singularities, x - near, x + near):
            return point.value.approx if point.value else math.nan
        if points_between(features.zeros, x - near, x + near):
            return 0.0
        for feature in (features.end_extrema, features.extrema):
            for point in points_between(feature, x - near, x + near):
                if point.value:
                    return point.value.approx
        return Curve(report.formula.tree, report.variable, report.values).at(x)

    def is_off_chart(self, section: Section, row: Row) -> bool:
        feature = getattr(self.report.features, section.feature)
        if row.x is None or self.chart is None:
            return False
        if not isinstance(feature, PointFeature):
            return not _within(row.x, self.chart.x_range)
        family = [i for i, f in enumerate(feature.families) if f.first.location.approx == row.x]
        return not any(
            point.value is None or _within(point.value.approx, self.chart.y_range)
            for point in points_between(feature, *self.chart.x_range)
            if point.location.approx == row.x or point.family in family
        ) and not (feature.stretches and _within(row.x, self.chart.x_range))

    def briefing(self) -> dict[str, str]:
        """The inputs of a prompt."""
        report = self.report
        formula = f"{self.name}({report.variable}) = {to_text(report.formula.as_typed)}"
        lesson = [self.lesson.title, self.lesson.story, self.lesson.outcome_message]
        lesson += [f"The problem: ${self.solution.problem.latex()}$"] if self.solution else []
        lesson += [f"{each.name}: {each.gloss}" for each in self.lesson.variables if each.gloss]
        return {
            "formula": formula,
            "lesson": "\n".join(filter(None, lesson)),
            "page": "\n".join([*self._chart_lines(), *self.tools]),
            "report": "\n".join([*self._report_lines(), *self._other_curves()]),
        }

    def _other_curves(self) -> Iterator[str]:
        """The lines above are about the first curve."""
        if self.curves is None:
            return
        shown = self.chart.shown if self.chart else ()
        yield f"Those are the findings for {self.curves.members[0].label.plain}, the first curve."
        for index, member in enumerate(self.curves.members[1:], 1):
            yield f"Curve {member.label.plain}{_flags(peer_id(index) not in shown, False)}:"
            yield str(member.report)
        yield from map(str, self.curves.intersections)

    def _report_lines(self) -> Iterator[str]:
        for section in describe(self.report):
            marked = {_MAIN, section.feature} <= set(self.chart.shown if self.chart else ())
            hidden = section.feature in _MARKED and not marked
            for row in section.rows:
                label = "" if row.label == section.title else f", {row.label.lower()}"
                unproved = " (seen numerically, not proved)" * (row.certainty == "numeric")
                flags = _flags(hidden, self.is_off_chart(section, row))
                yield f"{section.title}{label}: {row.plain}{unproved}{flags}"
            if section.more:
                yield f"{section.title}: and {section.more} more"
            if section.note:
                yield f"{section.title}: {section.note}"

    def _chart_lines(self) -> Iterator[str]:
        view, chart, report = self.view, self.chart, self.report
        if report.values:
            values = (f"{name} = {decimal(value, 8)}" for name, value in report.values.items())
            yield f"Sliders: {', '.join(values)}"
        if fixed := report.formula.fixed:
            yield f"Fixed constants, with no slider: {', '.join(fixed)}"
        if units := [f"{name} in {unit.text}" for name, unit in report.formula.units if unit]:
            yield f"Units of the numbers here: {', '.join(units)}"
        if view is None or chart is None:
            return
        yield f"View: {view.label}. {view.rationale}"
        yield f"Sweep: {view.x_var} {_span(chart.x_range)}, showing heights {_span(chart.y_range)}"
        curves = [(_MAIN, "The curve", view.curve)]
        curves += [
            (f"companion-{index}", f"Companion {companion.label}", companion.curve)
            for index, companion in enumerate(view.companions)
        ]
        if view.first_derivative:
            curves.append(("first-derivative", "First derivative", view.first_derivative))
        if view.second_derivative:
            curves.append(("second-derivative", "Second derivative", view.second_derivative))
        for legend_id, label, curve in curves:
            flags = _flags(legend_id not in chart.shown, not self._crosses(curve, chart))
            yield f"{label}: {_shortened(curve.text)}{flags}"
        for annotation in view.annotations:
            yield self._annotation_line(annotation, chart)
        for x in self.pinned:
            y = self.height_at(x)
            height = f"{self.name} = {decimal(y)}" if math.isfinite(y) else "no value there"
            flags = _flags(False, not _within(x, chart.x_range))
            yield f"Pinned note: {view.x_var} = {decimal(x)}, {height}{flags}"

    def _annotation_line(self, annotation: Annotation, chart: ChartState) -> str:
        edges = [edge for edge in (annotation.at, annotation.to) if edge]
        places = [float(evaluate(parse_expression(e.text), self.report.values)) for e in edges]
        lo, hi = chart.y_range if annotation.kind == "hline" else chart.x_range
        seen = min(places) <= hi and max(places) >= lo
        where = " to ".join(
            f"{edge.text} ({decimal(place) if math.isfinite(place) else 'undefined'})"
            for edge, place in zip(edges, places, strict=True)
        )
        kind = {"vline": "Vertical line", "hline": "Horizontal line", "band": "Band"}
        flags = _flags(_group_id(annotation) not in chart.shown, not seen)
        return f"{kind[annotation.kind]} {annotation.label}".strip() + f": {where}{flags}"

    def _crosses(self, drawn: Drawable, chart: ChartState) -> bool:
        if len(drawn.text) > _LONGEST_FORMULA:
            return True
        curve = Curve(parse_expression(drawn.text), self.report.variable, self.report.values)
        heights = curve(np.linspace(*chart.x_range, _SAMPLES))
        return bool(np.any(heights >= chart.y_range[0]) and np.any(heights <= chart.y_range[1]))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_FORMULA else "too long to quote"


def _group_id(annotation: Annotation) -> str:
    return f"group:{annotation.group or annotation.label or 'Guides'}"


def _within(value: float, bounds: Range) -> bool:
    return bounds[0] <= value <= bounds[1]


def _span(bounds: Range) -> str:
    return f"from {decimal(bounds[0])} to {decimal(bounds[1])}"


def _flags(hidden: bool, off_chart: bool) -> str:
    return " (hidden)" * hidden + " (off-chart)" * off_chart
