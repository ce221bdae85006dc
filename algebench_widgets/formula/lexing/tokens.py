"""The pieces of a formula, and the marks and commands that spell each."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["number", "name", "constant", "function", "subscript", "accent", "mark", "end"]


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str
    start: int
    end: int
    spaced: bool = False  # white space stands before it

    def marks(self, *texts: str) -> bool:
        return self.kind == "mark" and self.text in texts


# fmt: off
BRACKETS = {
    "(": ")", "[": "]", "{": "}", "\\{": "\\}", "\\left|": "\\right|", "⌊": "⌋", "⌈": "⌉",
    "\\begin": "\\end",
}
RELATIONS = ("<", "<=", ">", ">=", "=", "!=", "in", "∉")

MARKS = {
    **{mark: mark for mark in (
        "+", "-", "*", "/", "//", "^", "%", "!", "(", ")", "[", "]", "{", "}", "|", ",", ":", "&",
        "<", "<=", ">", ">=", "=", "!=", "'", "°", "⌊", "⌋", "⌈", "⌉", "->", ".", "\\{", "\\}",
        "\\\\", "\\%",
    )},
    "**": "^", "==": "=", ":=": "=", "≔": "=", "≡": "=", "≈": "=", "&=": "=", "≤": "<=", "≥": ">=",
    "≠": "!=", "<>": "!=", "÷": "/", ";": ",", "&&": "and", "∧": "and", "∨": "or", "∈": "in",
    "→": "->", "↦": "->", "=>": "->", "|->": "->", ".*": "*", "./": "/", ".^": "^", "∞": "∞",
    "∑": "sum", "∏": "prod", "∂": "∂", "\\|": "|", "‖": "|", "∉": "∉", "∪": "∪", "∖": "∖",
}
KEYWORDS = {
    "if": "if", "for": "if", "when": "if", "where": "if", "else": "else", "otherwise": "else",
    "elsewhere": "else", "and": "and", "or": "or", "mod": "mod", "in": "in", "deg": "°",
    "degrees": "°", "inf": "∞", "oo": "∞",
}
COMMANDS = {
    "cdot": "*", "times": "*", "ast": "*", "cdotp": "*", "bullet": "*", "div": "/", "over": "over",
    "frac": "frac", "dfrac": "frac", "tfrac": "frac", "cfrac": "frac", "nicefrac": "frac",
    "sfrac": "frac", "binom": "binom", "dbinom": "binom", "tbinom": "binom",
    "le": "<=", "leq": "<=", "leqslant": "<=", "ge": ">=", "geq": ">=", "geqslant": ">=",
    "lt": "<", "gt": ">", "ne": "!=", "neq": "!=", "equiv": "=", "approx": "=", "coloneqq": "=",
    "triangleq": "=", "in": "in", "land": "and", "wedge": "and", "lor": "or", "vee": "or",
    "lvert": "\\left|", "rvert": "\\right|", "vert": "|", "mid": "|", "Vert": "|",
    "lVert": "\\left|", "rVert": "\\right|", "lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈",
    "rceil": "⌉", "lbrace": "\\{", "rbrace": "\\}", "lbrack": "[", "rbrack": "]", "bmod": "mod",
    "mod": "mod", "prime": "'", "degree": "°", "mapsto": "->", "to": "->", "rightarrow": "->",
    "colon": ":", "sum": "sum", "prod": "prod", "infty": "∞", "partial": "∂", "cr": "\\\\",
    "notin": "∉", "cup": "∪", "setminus": "∖", "backslash": "∖", "leqq": "<=", "geqq": ">=",
}
# fmt: on
