r"""Join the tokens that spell one symbol: v_0, u', \dot{x}, \Delta v and dv/dt."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.lexer import tokenize
from algebench_widgets.formula.lexing.repair import restore_backslashes
from algebench_widgets.formula.lexing.tokens import KEYWORDS, Token
from algebench_widgets.formula.validate import MAX_LENGTH, NAME
from algebench_widgets.formula.vocabulary import LETTER_VARIANTS, REFUSALS, function_named

# The patterns run over a string with one character for each token: v_0/dt has the shape n_/dn.
# Besides those below, d is d or ∂, D is Δ, F is \frac, f is a function, and a mark is itself.
_SHAPES = {"name": "n", "constant": "c", "subscript": "_", "accent": "a", "number": "1"}
_NAME = "[ndD]"
_ORDER = r"(?:\^(?:1|\{1\}))"
_BRACED = re.compile(
    r"(?<![F_^f])\{[ndDc]\}(?=_)"  # {k}_{s}
    r"|(?<![F_^f}])(?:\{[ndD]\}(?=')|\{D\}(?=[nd]))"  # {u}' and {\Delta}x
    r"|(?<![F^]D)(?<=[aD])\{[ndD]_?\}"  # \dot{x} and \Delta{x}
)
_ACCENTED = re.compile(f"a{_NAME}")
_RAISED_PRIMES = re.compile(r"\^(?:'|\{'+\})")
_LATE_SUBSCRIPT = re.compile(rf"(?<={_NAME})(?:\^(?:1|\{{[^{{}}]*\}})|'+)_")
_DECORATED = re.compile("[ndDc](?:_+'*|'+)")
_CHANGE = re.compile("D[nd]")
_LEIBNIZ = re.compile(
    rf"F\{{d{_ORDER}?{_NAME}\}}\{{d{_NAME}{_ORDER}?\}}|(?<!\^)d{_ORDER}?{_NAME}/d{_NAME}{_ORDER}?"
)
_OPERATOR = re.compile(rf"F\{{d{_ORDER}?\}}\{{d{_NAME}|(?<![ndD1])d{_ORDER}?/d{_NAME}")


def name_tokens(source: str, notes: list[str], declared: Iterable[str] = ()) -> list[Token]:
    """The tokens of `source`, each symbol as one. So is each of the `declared` spellings."""
    names = {text: name for text in declared if len(text) > 1 and (name := declared_name(text))}
    tokens = tokenize(source, notes, names)
    for pattern, rewrite in (
        (_BRACED, lambda span: span[1:-1]),
        (_ACCENTED, lambda span: [_named(span, f"{span[1].text}_{span[0].text}")]),
        (_RAISED_PRIMES, lambda span: [token for token in span if token.marks("'")]),
        (_LATE_SUBSCRIPT, lambda span: [span[-1], *span[:-1]]),
        (_DECORATED, _decorated),
        (_CHANGE, lambda span: [_named(span, f"Delta_{span[1].text}")]),
        (_LEIBNIZ, _leibniz),
    ):
        for match in reversed(list(pattern.finditer(_shape(tokens)))):
            tokens[match.start() : match.end()] = rewrite(tokens[match.start() : match.end()])
    if operator := _OPERATOR.search(_shape(tokens)):
        first, last = tokens[operator.start()], tokens[operator.end() - 1]
        raise FormulaError(REFUSALS["diff"], source, first.start, last.end)
    for token in tokens:
        if token.text == "d" and source.startswith(r"\mathrm", token.start):
            raise FormulaError(REFUSALS["int"], source, token.start, token.end)
    return tokens


def _shape(tokens: list[Token]) -> str:
    def shape(token: Token) -> str:
        if token.kind == "name" and token.text in ("d", "Delta"):
            return token.text[0]
        if token.kind == "mark":
            return {"frac": "F", "∂": "d", "_": "f"}.get(
                token.text, token.text if len(token.text) == 1 else "?"
            )
        return _SHAPES.get(token.kind, "f")

    return "".join(map(shape, tokens))


def _named(span: list[Token], name: str) -> Token:
    return replace(span[0], kind="name", text=name, end=max(token.end for token in span))


def _decorated(span: list[Token]) -> list[Token]:
    return [_named(span, "_".join("prime" if part.marks("'") else part.text for part in span))]


def _leibniz(span: list[Token]) -> list[Token]:
    _, top, _, bottom = (token.text for token in span if token.kind == "name" or token.marks("∂"))
    orders = [token.text for token in span if token.kind == "number"]
    if orders and (len(orders) != 2 or orders[0] != orders[1] or not orders[0].isdigit()):
        return span
    order = orders[0] if orders else ""
    return [_named(span, f"d{order}{top}_d{bottom}{order}")]


@lru_cache(maxsize=512)
def read_name(spelling: str) -> str | None:
    r"""The ASCII name of one symbol in any spelling: ω_0 and \omega_{0} are omega_0."""
    if len(spelling) > MAX_LENGTH:
        return None
    try:
        tokens = name_tokens(restore_backslashes(spelling)[0], [])
    except FormulaError:
        return None
    return tokens[0].text if len(tokens) == 2 and tokens[0].kind == "name" else None


def declared_name(spelling: str) -> str | None:
    """The name that a caller means by Ef, Int_0 or x2. None if it cannot be a symbol's."""
    if len(spelling) > MAX_LENGTH or not NAME.fullmatch(spelling):
        return None
    if function_named(spelling) or spelling in KEYWORDS or spelling.lower() in ("e", "pi", "true"):
        return None
    numbered = re.sub(r"^([A-Za-z])(\d+)$", r"\1_\2", spelling)
    return read_name(numbered) or numbered


def symbol_name(spelling: str) -> str:
    """The name for a SymPy symbol, which is one symbol whatever letters it has."""
    if NAME.fullmatch(spelling):
        return LETTER_VARIANTS.get(spelling, spelling)
    if name := read_name(spelling):
        return name
    raise FormulaError(f"{spelling!r} cannot be the name of a symbol.")
