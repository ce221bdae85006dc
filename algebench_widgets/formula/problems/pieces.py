"""The parts of a problem's text: brackets, a variable's name, a bound, and the formula itself."""

import re

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.names import read_name
from algebench_widgets.formula.parsing.reading import parse_expression, read_formula
from algebench_widgets.formula.problems.problem import Place
from algebench_widgets.formula.tree import Node
from algebench_widgets.formula.vocabulary import LETTER_NAMES

GREEK = "|".join(sorted(LETTER_NAMES, key=len, reverse=True))
NAME = rf"(?:\\?(?:var)?(?:{GREEK})|[^\W\d_])(?:_\{{\w+\}}|_\w)?"
INFINITY = r"(?:\\infty|∞|(?i:infinity|infty|inf|oo)\b)"


def closing(text: str, start: int) -> int:
    """The index after the bracket that closes the one at `start`."""
    depth = 0
    for index in range(start, len(text)):
        depth += (text[index] in "([{") - (text[index] in ")]}")
        if not depth:
            return index + 1
    raise FormulaError("This bracket is never closed.", text, start)


def arguments(text: str) -> list[str]:
    """The text cut at each comma that is outside brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts]


def unbracketed(text: str) -> str:
    """Without one pair of brackets around the whole."""
    text = text.strip()
    bare = re.sub(r"^\\left|\\right(?=[)\]]$)", "", text)
    is_enclosed = bare[:1] in ("(", "[", "{") and closing(bare, 0) == len(bare)
    return bare[1:-1].strip() if is_enclosed else text


def variable(text: str) -> str:
    if (name := read_name(text.strip())) is None:
        raise FormulaError(f"{text.strip()!r:.40} cannot be the variable. Use one letter, as x.")
    return name


def place(text: str) -> Place:
    if infinite := re.fullmatch(rf"\s*([+-]?)\s*{INFINITY}\s*", unbracketed(text)):
        return "-inf" if infinite[1] == "-" else "+inf"
    if not text.strip():
        raise FormulaError("A bound or a point is missing.")
    return parse_expression(text)


def body(text: str, name: str | None) -> tuple[Node, str]:
    """The function's tree and its variable. A definition, as y = x^2, stands for its right side."""
    if not text.strip():
        raise FormulaError("The function is missing, as the x^2 in d/dx x^2.")
    formula = read_formula(text)
    if formula.dependent is None and re.search(r"(?<![<>!=])=(?![=>])", text):
        parse_expression(text)  # refuses an equation, but not a condition such as x = 0
    return formula.tree, name or formula.variable
