r"""Read an integral: \int_0^1 x dx, ∫ dx/x, integrate x from 0 to 1, or Integrate[x, {x, 0, 1}]."""

import re
import unicodedata

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.problems import pieces
from algebench_widgets.formula.problems.pieces import GREEK, INFINITY, NAME
from algebench_widgets.formula.problems.problem import Antiderivative, Definite

OPENING = re.compile(
    r"(?:\\int(?![a-z])|∫|(?i:(?:(?:in)?definite )?integral|integrate|antiderivative|int(?![a-z])))"
)
_SCRIPTS = (("_", "[₀-₉₊₋ₐ-ₜ]+"), ("^", "[⁰¹²³⁴-⁹⁺⁻ᵃᵇᵉⁿᵗˣ]+"))
_BARE_BOUND = re.compile(
    rf"[+-]?(?:{INFINITY}|\d*(?:pi|π)(?:/\d+)?|\d+/\d+(?=\s|\^)|\d*\.?\d+|\\[a-zA-Z]+|[^\W\d_])"
)
_RANGE = re.compile(
    rf",?\s*\b(?:for {NAME} )?(?:from|between)\s+(?:{NAME}\s*=)?(?P<lower>.+?)\s+(?:to|and)\s+"
    rf"(?:{NAME}\s*=)?(?P<upper>.+?)(?=\s+of\b|\s+d{NAME}$|$)"
)
_INTERVAL = re.compile(r"\s+(?:over|on)\s+[\[(](?P<lower>[^,]+),(?P<upper>[^,]+)[\])]$")
# Commands and Greek names are matched too, so that the "da" of lambda is passed over.
_DIFFERENTIAL = re.compile(rf"\\[a-zA-Z]+|{GREEK}|\*?\s*d\s*(?P<name>{NAME})(?![a-zA-Z])")


def read_integral(rest: str, name: str | None) -> Antiderivative | Definite:
    """Read what follows the opening word or sign."""
    rest, bounds = _scripts(rest.strip())
    call = pieces.arguments(pieces.unbracketed(rest))
    if not bounds and len(call) > 1 and rest[0] in "([" and pieces.closing(rest, 0) == len(rest):
        rest, (spelling, *bounds) = (
            call[0],
            pieces.arguments(pieces.unbracketed(",".join(call[1:]))),
        )
        name = pieces.variable(spelling)
    else:
        if not bounds and (words := _RANGE.search(rest) or _INTERVAL.search(rest)):
            bounds = [words["lower"], words["upper"]]
            rest = rest[: words.start()] + rest[words.end() :]
        rest, name = _without_differential(re.sub(r"^\s*of\b", "", rest).strip(), name)
    tree, name = pieces.body(rest, name)
    if not bounds:
        return Antiderivative(tree, name)
    if len(bounds) != 2:
        raise FormulaError(r"A definite integral has two bounds, as in \int_0^1 x dx.")
    return Definite(tree, name, pieces.place(bounds[0]), pieces.place(bounds[1]))


def _scripts(rest: str) -> tuple[str, list[str]]:
    """The text after the bounds on an integral sign, and those bounds."""
    found: dict[str, str] = {}
    while True:
        for mark, pattern in _SCRIPTS:
            if small := re.match(pattern, rest):
                plain = unicodedata.normalize("NFKC", small[0])
                rest = f"{mark}{{{plain}}}{rest[small.end() :]}"
        if rest[:1] not in ("_", "^") or rest[0] in found:
            return rest, [found[mark] for mark in "_^" if mark in found]
        mark, rest = rest[0], rest[1:].lstrip()
        end = pieces.closing(rest, 0) if rest[:1] in ("{", "(") else _bare_bound(rest)
        found[mark], rest = rest[:end], rest[end:].lstrip()


def _bare_bound(rest: str) -> int:
    bound = _BARE_BOUND.match(rest)
    if bound is None or bound[0].endswith(("frac", "sqrt")):
        raise FormulaError(r"Put this bound in braces, as in \int_{0}^{\pi/2}.", rest, 0)
    if re.match(r"\d\d+[^\s\d_^.]", rest):
        raise FormulaError(
            "It is not clear where this bound ends. Put it in braces.", rest, 0, bound.end()
        )
    return bound.end()


def _without_differential(text: str, name: str | None) -> tuple[str, str | None]:
    """The integrand and its variable. The dx may stand last, first, or on top of a fraction."""
    found = [match for match in _DIFFERENTIAL.finditer(text) if match["name"]]
    if not found:
        return text, name
    last = found[-1]
    before, after = text[: last.start()].rstrip(), text[last.end() :].lstrip()
    if not before and after[:1] not in ("", "/"):
        return after.removeprefix("*"), pieces.variable(last["name"])
    if after and not re.match(r"/|\}\s*\{|\)\s*/|\)$", after):
        cause = f"d{last['name']} ends the integral, so nothing can follow it."
        raise FormulaError(cause, text, last.start(), last.end())
    stands_alone = not before or before[-1] in "{(+-"
    return f"{before}{'1' * stands_alone}{after}", pieces.variable(last["name"])
