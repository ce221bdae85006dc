"""What the tutor says with no model: the analysis's own account of the thing asked about."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from algebench_widgets.formula import symbol_latex
from algebench_widgets.lesson.curves.survey import Curves
from algebench_widgets.llm.tutor.glossary import CERTAINTY, MEANINGS, WORDS_FOR
from algebench_widgets.llm.tutor.page import PageState
from algebench_widgets.llm.tutor.slider_effects import changes, nudged
from algebench_widgets.llm.tutor.turn import Topic
from algebench_widgets.notation.decimals import decimal_latex
from algebench_widgets.wording import Row, Section, describe

_MOST_LINES = 8
_TOP_FEATURES = 3
_MEETING = r"(?i)\b(meet|intersect|same function|cross(?!.*\baxis))"
_SPAN_WORDS = {
    "monotonicity": {1: "rising", -1: "falling", 0: "level"},
    "concavity": {1: "concave up", -1: "concave down", 0: "straight"},
}


def explain(topic: Topic, message: str, page: PageState) -> str:
    """Lines of prose, every one of them from the report."""
    if page.curves and (
        topic.kind == "crossings" or (re.search(_MEETING, message) and topic.kind == "free")
    ):
        return "\n".join(_crossings(page.curves))
    if page.curves and topic.kind != "slider" and topic.curve in range(len(page.curves.members)):
        member = page.curves.members[topic.curve]
        alone = replace(page, report=member.report, curves=None)
        return f"For {member.label.prose}:\n{explain(topic, message, alone)}"
    match topic.kind:
        case "story":
            lines = _overview(page)
        case "view":
            lines = _view(page)
        case "slider" if topic.name in page.report.values:
            lines = _slider(topic.name, page)
        case "feature":
            lines = _feature(topic, page)
        case "pin":
            lines = _pin(topic.at, page)
        case _:
            lines = _by_words(message, page)
    return "\n".join(lines)


def _crossings(curves: Curves) -> Iterator[str]:
    for section in map(curves.section, curves.all_intersections()[:_MOST_LINES]):
        found = [*(row.prose for row in section.rows), *filter(None, [section.note])]
        yield f"{section.title}: {'; '.join(found)}"
    yield "Two curves meet where their formulas are equal, so where their difference is zero."


def _overview(page: PageState) -> Iterator[str]:
    if page.lesson.outcome != "plotted":
        yield page.lesson.outcome_message
        return
    sections = {section.feature: section for section in describe(page.report)}
    yield "The main findings of the analysis:"
    for ranked in page.lesson.features[:_TOP_FEATURES]:
        if section := sections.get(ranked.feature):
            yield from _findings(section)


def _by_words(message: str, page: PageState) -> Iterator[str]:
    asked = [
        section
        for section in describe(page.report)
        if re.search(rf"\b(?:{WORDS_FOR[section.feature]})", message, re.IGNORECASE)
    ]
    if not asked:
        yield from _overview(page)
    for section in asked:
        yield from _findings(section)
    if len(asked) == 1:
        yield MEANINGS[asked[0].feature]


def _view(page: PageState) -> Iterator[str]:
    if page.view is None or page.chart is None:
        yield from _overview(page)
        return
    lo, hi = map(decimal_latex, page.chart.x_range)
    yield f"The chart sweeps ${symbol_latex(page.view.x_var)}$ from ${lo}$ to ${hi}$."
    placed = [(section, row) for section, row in page.rows() if row.x is not None]
    for heading, off_chart in (("In sight:", False), ("Off the chart:", True)):
        if rows := [each for each in placed if page.is_off_chart(*each) == off_chart]:
            yield heading
            yield from _listed(_finding(section, row) for section, row in rows)
    for companion in page.view.companions:
        yield f"Drawn for comparison: ${companion.curve.latex}$."


def _slider(name: str, page: PageState) -> Iterator[str]:
    after = nudged(page, name)
    was, now = (decimal_latex(each.report.values[name]) for each in (page, after))
    effects = [f"• {change}" for change in changes(page, after)]
    if effects:
        yield f"When ${symbol_latex(name)}$ goes up from ${was}$ to ${now}$:"
        yield from _listed(effects)
    else:
        yield f"The analysis has no point to follow as ${symbol_latex(name)}$ changes."
    yield "Drag the slider to see what a larger change does."


def _feature(topic: Topic, page: PageState) -> Iterator[str]:
    section = next((s for s in describe(page.report) if s.feature == topic.name), None)
    if section is None:
        yield from _overview(page)
        return
    row = next((row for index, row in enumerate(section.rows) if index == topic.at), None)
    if row is None:
        yield from _findings(section)
    else:
        yield _finding(section, row) + " (off-chart)" * page.is_off_chart(section, row)
    yield MEANINGS.get(f"{section.feature} {row and row.kind}", MEANINGS[section.feature])
    if row and row.certainty in CERTAINTY:
        yield CERTAINTY[row.certainty]
    if assumed := section.assumed | (row.assumed if row else {}):
        values = (f"${symbol_latex(name)} = {decimal_latex(v)}$" for name, v in assumed.items())
        yield f"This was found for {', '.join(values)}; other values may differ."


def _pin(x: float, page: PageState) -> Iterator[str]:
    y, features = page.height_at(x), page.report.features
    at = f"At ${symbol_latex(page.report.variable)} = {decimal_latex(x)}$"
    if math.isfinite(y):
        yield rf"{at}, ${symbol_latex(page.name)} \approx {decimal_latex(y)}$."
    else:
        yield f"{at} the function is {'undefined' if math.isnan(y) else 'too large to compute'}."
    # A pin that snapped to a feature may miss it in the last few digits.
    near = 1e-7 * (page.chart.x_range[1] - page.chart.x_range[0] if page.chart else abs(x))
    shape = [
        words[span.sign]
        for feature, words in _SPAN_WORDS.items()
        for span in getattr(features, feature).spans
        if (span.interval.lo is None or span.interval.lo < x - near)
        and (span.interval.hi is None or span.interval.hi > x + near)
    ]
    if shape:
        yield f"The curve is {' and '.join(shape)} there."
    for section, row in page.rows():
        if row.x is not None and abs(row.x - x) <= near:
            yield _finding(section, row)


def _findings(section: Section) -> Iterator[str]:
    yield from _listed((_finding(section, row) for row in section.rows), section.more)
    if section.note:
        yield f"• {section.title}: {section.note}"


def _finding(section: Section, row: Row) -> str:
    decimals = [rf"${name} \approx {decimal_latex(number.approx)}$" for name, number in row.numbers]
    label = section.title if section.feature in ("y_intercept", "parity") else row.label
    return f"• {label}: {row.prose}" + (f" ({', '.join(decimals)})" if decimals else "")


def _listed(lines: Iterable[str], more: int = 0) -> list[str]:
    every = list(lines)
    more += len(every[_MOST_LINES:])
    return every[:_MOST_LINES] + [f"• and {more} more"] * bool(more)
