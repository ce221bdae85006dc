"""A curve's numbers and points, as LaTeX: exact where that is readable, and never falsely so."""

import re

from algebench_widgets.cas.number import Number
from algebench_widgets.cas.plane.report import CurvePoint, Spot
from algebench_widgets.notation.decimals import decimal_latex

DIGITS = 5
_LONGEST = 26
# cos(1.55) and 27183/10000 say less than their decimals do.
_UNTELLING = re.compile(r"(?:sin|cos|tan)\(-?[\d(]|\d{5}")


def is_exact(number: Number) -> bool:
    form = number.form or ""
    return 0 < len(form) <= _LONGEST and not _UNTELLING.search(form)


def shown(number: Number) -> str:
    return number.shown if is_exact(number) else decimal_latex(number.approx, DIGITS)


def stated(left: str, number: Number) -> str:
    """ "x = 3", "x = \\sqrt{2} \\approx 1.4142" or "x \\approx 0.87673"."""
    rough = decimal_latex(number.approx, DIGITS)
    if not is_exact(number):
        return rf"{left} \approx {rough}"
    is_plain = re.fullmatch(r"-?[\d.]+(/\d+)?", number.form or "")
    return f"{left} = {number.shown}" + ("" if is_plain else rf" \approx {rough}")


def pair(point: CurvePoint | Spot) -> str:
    if is_exact(point.x) and is_exact(point.y):
        return rf"\left({shown(point.x)},\ {shown(point.y)}\right)"
    x, y = (decimal_latex(each.approx, DIGITS) for each in (point.x, point.y))
    return rf"{{\approx}}\,({x},\ {y})"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
