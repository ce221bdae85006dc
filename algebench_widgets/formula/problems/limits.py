r"""Read a limit: \lim_{x\to 0^+} f, lim x->0 f, limit of f as x->0, or Limit[f, x -> 0]."""

import re

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.problems import pieces
from algebench_widgets.formula.problems.pieces import NAME
from algebench_widgets.formula.problems.problem import LimitProblem, Side
from algebench_widgets.formula.walk import symbols_of

OPENING = re.compile(rf"\\lim(?![a-z])|(?i:limit|lim)(?=[^a-zA-Z]|{NAME}\s*(?:→|->))")
_ARROW = (
    r"(?:-+>|[→⟶↑↓↗↘]|\\(?:to|(?:long)?rightarrow|(?:up|down|ne|se)arrow)(?![a-z])"
    r"|\b(?:approaches|(?:goes |tends )?to(?:wards?)?)\b)"
)
_APPROACH = re.compile(rf"\s*(?P<name>{NAME})\s*(?P<arrow>{_ARROW})\s*(?P<point>.+)")
_LEADING = re.compile(
    rf"\s*(?:as\s+)?(?P<approach>{NAME}\s*{_ARROW}\s*\S+?(?:\s+from (?:the )?\w+)?)"
    r"(?:[,:]?\s+(?:of\s+)?|(?<=[\d⁺⁻∞])(?=\())(?P<body>.+)"
)
_TRAILING = re.compile(
    rf"\s*(?:of\s+)?(?P<body>.+?)(?:,|,?\s+(?:as|when|for)\s|\s)\s*(?P<approach>{NAME}\s*{_ARROW}.+)"
)
_SIDE = re.compile(r"(?:\^?\s*[{(]?\s*([+⁺⁻-])\s*[})]?|,?\s+from (?:the )?(\w+))\s*$")
# Wolfram's Direction -> 1 is the way that x moves, and so the limit from the left.
_SIDES: dict[str, Side] = {
    **dict.fromkeys(("+", "⁺", "right", "above", "fromabove", "-1"), "right"),
    **dict.fromkeys(("-", "⁻", "left", "below", "frombelow", "1"), "left"),
    **dict.fromkeys(("+-", "twosided", "reals"), "both"),
}
_NO_APPROACH = "Say where the variable goes, as in lim x->0 sin(x)/x."


def read_limit(rest: str) -> LimitProblem:
    """Read what follows the opening word."""
    rest = rest.strip().removeprefix("_").lstrip()
    if rest[:1] in ("{", "(", "["):
        end = pieces.closing(rest, 0)
        inside = pieces.arguments(rest[1 : end - 1])
        if end == len(rest) and len(inside) > 1:
            return _call(*inside)
        if _APPROACH.fullmatch(rest[1 : end - 1]):
            return _limit(rest[end:], rest[1 : end - 1])
    if words := _LEADING.fullmatch(rest) or _TRAILING.fullmatch(rest):
        return _limit(words["body"], words["approach"])
    raise FormulaError(_NO_APPROACH)


def _call(body: str, approach: str, *others: str) -> LimitProblem:
    if others and not _APPROACH.fullmatch(approach):
        approach, others = f"{approach} -> {others[0]}", others[1:]
    direction = re.sub(r"^\w+\s*(?:->|=)|[\"'\s]", "", ",".join(others))
    return _limit(body, approach, _side(direction) if others else "both")


def _side(word: str) -> Side:
    if word.lower() not in _SIDES:
        raise FormulaError(f"{word!r:.40} is not a side. Write 0^+ or 0^-, or leave it out.")
    return _SIDES[word.lower()]


def _limit(body: str, approach: str, side: Side = "both") -> LimitProblem:
    parts = _APPROACH.fullmatch(approach)
    if parts is None:
        raise FormulaError(_NO_APPROACH)
    text = parts["point"]
    if marked := _SIDE.search(text):
        text, side = text[: marked.start()], _side(marked[1] or marked[2])
    elif slanted := re.search("(up|ne|[↑↗])|down|se|[↓↘]", parts["arrow"].removeprefix("goes")):
        side = "left" if slanted[1] else "right"
    point = pieces.place(text)
    tree, name = pieces.body(body, pieces.variable(parts["name"]))
    if isinstance(point, str):
        return LimitProblem(tree, name, point)
    if name in symbols_of(point):
        raise FormulaError(f"The point that {name} tends to cannot hold {name} itself.")
    return LimitProblem(tree, name, point, side)
