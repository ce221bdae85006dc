r"""Read a derivative: d/dx f, \frac{d^2}{dx^2} f, (f)', derivative of f, or D[f, {x, 2}]."""

import re
import unicodedata

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.parsing.reading import parse_expression
from algebench_widgets.formula.problems import integrals, pieces
from algebench_widgets.formula.problems.pieces import NAME
from algebench_widgets.formula.problems.problem import Definite, Derivative
from algebench_widgets.formula.walk import symbols_of, usual_variable

MAX_ORDER = 10

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_D = r"(?:d|∂|\\partial)\s*"
_POWER = r"(?:\^\{?\d+\}?|[²³⁴-⁹])?"
_BOTTOM = rf"{_D}(?P<name>{NAME})\s*(?P<again>{_POWER})"
_OPERATORS = [
    re.compile(pattern)
    for pattern in (
        rf"\\[dt]?frac\s*\{{\s*{_D}(?P<order>{_POWER})\s*\}}\s*\{{\s*{_BOTTOM}\s*\}}",
        rf"\(\s*{_D}(?P<order>{_POWER})\s*/\s*{_BOTTOM}\s*\)",
        rf"{_D}(?P<order>{_POWER})\s*/\s*{_BOTTOM}",
        rf"\\[dt]?frac\s*\{{\s*{_D}(?P<order>{_POWER})(?P<body>\s*(?:\\left)?[(\[].+)\}}\s*\{{\s*{_BOTTOM}\}}$",
        rf"{_D}(?P<order>{_POWER})(?P<body>\s*[(\[].+[)\]])\s*/\s*{_BOTTOM}$",
        rf"D_(?P<name>{NAME})",
        rf"(?i:(?:(?P<order>{'|'.join(_ORDINALS)}|\d+(?=st|nd|rd|th))\w*\s+)?"
        r"(?:derivative|differentiate|diff)\b)",
        r"D(?=\[.+,)",
    )
]
_PRIMED = re.compile(r"(?P<body>.+[)\]])\s*(?:\^\{?)?(?P<primes>(?:'|″|‴|\\prime\s*)+)\}?$")
_AT = re.compile(
    rf",?\s+(?:at|when)\s+{NAME}\s*=(?P<words>[^=]+)$"
    rf"|(?:\\right|\\[bB]igg?)?\|\s*_\s*[{{(]\s*{NAME}\s*=(?P<bar>[^=]+)[}})]$"
)


def opens(text: str) -> bool:
    text = _without_point(text)[0]
    return bool(_operator(text) or _primed(text))


def read_derivative(text: str, name: str | None) -> Derivative:
    text, point = _without_point(text)
    order = 0
    if primed := _primed(text):
        text, order = primed["body"], len(re.findall("'|prime", _plain(primed["primes"])))
    while operator := _operator(text):
        text, letter, times = _after(operator, text)
        if letter and name and letter != name:
            raise FormulaError("Differentiate with respect to one variable at a time.")
        name, order, text = letter or name, order + times, pieces.unbracketed(text)
    if not 1 <= order <= MAX_ORDER:
        raise FormulaError(f"The order of a derivative runs from 1 to {MAX_ORDER}, not {order}.")
    at = parse_expression(point) if point else None
    text = pieces.unbracketed(text)
    if not (opening := integrals.OPENING.match(text)):
        return Derivative(*pieces.body(text, name), order, at)
    integral = integrals.read_integral(text[opening.end() :], None)
    in_bounds = [n for end in integral.places if not isinstance(end, str) for n in symbols_of(end)]
    usual = usual_variable(tuple(in_bounds)) if isinstance(integral, Definite) else None
    return Derivative(integral.tree, name or usual or integral.variable, order, at, integral)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("′", "'")


def _without_point(text: str) -> tuple[str, str | None]:
    if at := _AT.search(text):
        return text[: at.start()].removeprefix(r"\left.").strip(), at["words"] or at["bar"]
    return text, None


def _operator(text: str) -> re.Match[str] | None:
    return next(filter(None, (operator.match(text) for operator in _OPERATORS)), None)


def _primed(text: str) -> re.Match[str] | None:
    primed = _PRIMED.fullmatch(text)
    return primed if primed and pieces.unbracketed(primed["body"]) != primed["body"] else None


def _order(text: str | None) -> int:
    if text and text.lower() in _ORDINALS:
        return _ORDINALS.index(text.lower()) + 1
    return int(re.sub(r"\D", "", _plain(text or ""))[:9] or 1)


def _after(operator: re.Match[str], text: str) -> tuple[str, str | None, int]:
    """What an operator acts on, its variable and its order."""
    parts = operator.groupdict()
    order = _order(parts.get("order"))
    if "again" in parts and _order(parts["again"]) != order:
        raise FormulaError("The two orders differ. Write d^2/dx^2.", text, *operator.span())
    rest = parts.get("body") or re.sub(r"^\s*of\b", "", text[operator.end() :])
    if parts.get("name"):
        return rest, pieces.variable(parts["name"]), order
    body, *others = pieces.arguments(pieces.unbracketed(rest))
    if not others or pieces.unbracketed(rest) == rest.strip():
        return rest, None, order
    name, *counts = pieces.arguments(pieces.unbracketed(",".join(others)))
    if len(counts) == 1 and counts[0].isdigit():
        return body, pieces.variable(name), _order(counts[0])
    if any(count != name for count in counts):
        raise FormulaError("Differentiate with respect to one variable at a time.")
    return body, pieces.variable(name), 1 + len(counts)
