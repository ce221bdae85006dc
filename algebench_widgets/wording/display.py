"""A report as plain text for a terminal, and as Markdown for a notebook."""

from collections.abc import Iterator

from algebench_widgets.cas.report import Report
from algebench_widgets.formula import split_restriction, symbol_latex, to_text
from algebench_widgets.notation.decimals import decimal, decimal_latex
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.wording.fragments import is_its_decimal
from algebench_widgets.wording.outline import Row, Section
from algebench_widgets.wording.sections import describe

_DEGENERATE = {
    "constant": "This formula is constant.",
    "nowhere_real": "This formula has no real value anywhere.",
}


def _remarks(report: Report) -> Iterator[str]:
    yield from report.formula.notes
    if report.degenerate:
        yield _DEGENERATE[report.degenerate]
    if report.timed_out:
        yield f"The {report.timeout:g} s allowed ran out. A longer timeout may find more."


def _footnotes(section: Section) -> list[str]:
    more = [f"and {section.more} more"] if section.more else []
    return [*more, section.note] if section.note else more


def _prefix(section: Section, row: Row) -> str:
    is_implied = row.is_label_implied or section.feature == "y_intercept"
    return "" if is_implied else f"{row.label}: "


def as_text(report: Report) -> str:
    formula = report.formula
    body, domain = (
        split_restriction(formula.as_typed) if formula.domain else (formula.as_typed, None)
    )
    head = f"{formula.function_name}({report.variable}) = {to_text(body)}"
    head += f" for {to_text(domain)}" if domain else ""
    values = ", ".join(
        f"{name} = {_unit(report, name).after(decimal(value, 8))}"
        for name, value in report.values.items()
    )
    lines = [head + (f"  with {values}" if values else ""), *_remarks(report), ""]
    for section in describe(report):
        entries = [_prefix(section, row) + row.plain for row in section.rows] + _footnotes(section)
        if section.assumed:
            entries[-1] += f"  [at this {', '.join(section.assumed)}]"
        titles = [section.title, *[""] * (len(entries) - 1)]
        lines += [f"{title:<17}{entry}" for title, entry in zip(titles, entries, strict=True)]
    return "\n".join(lines)


def _unit(report: Report, name: str) -> Unit:
    return report.formula.unit_of(name) or PURE


def _values_latex(values: dict[str, float], report: Report) -> str:
    return ", ".join(
        f"${symbol_latex(name)} = {_unit(report, name).after_latex(decimal_latex(v, 8))}$"
        for name, v in values.items()
    )


def _with_decimals(row: Row, report: Report) -> str:
    formula, values, decimals = report.formula, report.values, []
    for name, number in row.numbers:
        sign = "=" if is_its_decimal(number, values) else r"\approx"
        unit = formula.y_unit if name == symbol_latex(formula.height_name) else formula.x_unit
        decimals.append(f"${name} {sign} {unit.after_latex(decimal_latex(number.approx))}$")
    return row.prose + (f" ({', '.join(decimals)})" if decimals else "")


def as_markdown(report: Report) -> str:
    name = symbol_latex(report.formula.function_name)
    head = f"${name}({symbol_latex(report.variable)}) = {report.formula.latex}$"
    lines = [head + (f" with {_values_latex(report.values, report)}" if report.values else ""), ""]
    lines += [f"{_escaped(remark)}\n" for remark in _remarks(report)]
    lines += ["| Feature | Finding |", "|:--|:--|"]
    for section in describe(report):
        entries = [_prefix(section, row) + _with_decimals(row, report) for row in section.rows]
        entries += [f"*{note}*" for note in _footnotes(section)]
        if section.assumed:
            entries.append(f"*Assuming* {_values_latex(section.assumed, report)}")
        cell = "<br>".join(entries).replace("|", r"\vert ")
        lines.append(f"| **{section.title}** | {cell} |")
    return "\n".join(lines)


def _escaped(text: str) -> str:
    """A note may quote what was typed, which must not be read as Markdown or HTML."""
    return "".join(f"&#{ord(c)};" if c in "<>&[]*_`\\!|$#~" else c for c in text)
