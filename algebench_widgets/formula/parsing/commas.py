"""What a comma is: a part of a number, the start of a restriction, or the end of a formula."""

import re
from dataclasses import replace
from itertools import pairwise

from algebench_widgets.formula.lexing.tokens import RELATIONS, Token
from algebench_widgets.formula.parsing.cursor import CLOSERS, Cursor

_WIDE_GAP = re.compile(r"quad|\\hspace|\\[ ;]\s*\\[ ;]|~~|\$\s+\$|\t|\s{3}")
_LAST_WORD = re.compile(r"\s[A-Za-z]{2,}$")  # in "x^2 sur [0, 4]", sur is no product
_GROUPED = re.compile(
    r"(?<![\d.^_])(?<![\^_]\{)(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?![\d.]|,\d)"
)


def starts_condition(cursor: Cursor) -> bool:
    """Whether the clause after the next comma restricts what came before it."""
    if cursor.peek(1).marks("if", "else") or cursor.at_interval(1) or cursor.at_restriction(1):
        return True
    for _, token in cursor.this_level(1):
        if token.marks(",", "if", "from", *RELATIONS):
            is_range = token.marks("from") and cursor.index + 2 >= cursor.tokens.index(token)
            return is_range or not token.marks(",", "if", "from", "=")
    return False


def supply_comma(cursor: Cursor) -> None:
    r"""Mark where a restriction starts in `x^2 \quad x > 0`, `x^2: x > 0` and `x^2 in [0, 4]`."""
    tokens, start = cursor.tokens, None
    for index, token in cursor.this_level(0):
        if token.marks(",", "if", "from"):
            return
        if index == cursor.index:
            continue
        before = tokens[index - 1]
        gap = cursor.source[before.end : token.start]
        is_wide = _ends_operand(before) and _WIDE_GAP.search(gap) is not None
        offset = index - cursor.index
        if token.marks(":") or (token.marks("in") and not start and _means_on(cursor, index)):
            tokens[index] = replace(token, text="if")
            return
        if cursor.at_interval(offset) and (is_wide or (token.marks("[") and gap)):
            is_clear = _ends_operand(before) and not _LAST_WORD.search(cursor.source, 0, before.end)
            start = index if is_clear else start
            break
        if token.marks(*RELATIONS) and not token.marks("="):
            break
        is_sign = token.marks("-") and not tokens[index + 1].spaced
        if is_wide and (is_sign or token.marks("|") or cursor.starts_operand(token)):
            start = index
    else:
        return
    if start:
        tokens.insert(start, replace(tokens[start], kind="mark", text=","))


def _ends_operand(token: Token) -> bool:
    return token.kind in ("number", "name", "constant") or token.marks(*CLOSERS, "|", "!", "°")


def _means_on(cursor: Cursor, index: int) -> bool:
    """Whether this is the "in" of `sin x in [0, 4]`, and not that of `x in [0, 4]`."""
    word, last = cursor.tokens[index], cursor.tokens[index - 1]
    if "in" not in cursor.quote(word).removeprefix("\\in"):
        return False
    if last.kind != "name":
        return True
    return index - 1 > cursor.index and not (
        last.spaced and _ends_operand(cursor.tokens[index - 2])
    )


def join_thousands(cursor: Cursor) -> None:
    """Make 28,500 one number, where that comma cannot be a decimal one.

    It cannot if some number has a decimal point, or two such commas.
    """
    numbers = list(_GROUPED.finditer(cursor.source))
    has_point = any(token.kind == "number" and "." in token.text for token in cursor.tokens)
    if not has_point and all(number[0].count(",") == 1 for number in numbers):
        return
    tokens = cursor.tokens
    for number in reversed(numbers):
        span = [i for i, token in enumerate(tokens) if number.start() <= token.start < number.end()]
        if span and tokens[span[0]].kind == "number" and not _may_separate(tokens, span[0]):
            digits = number[0].replace(",", "")
            cursor.note(f"{number[0]} is read as the number {digits}.")
            whole = replace(tokens[span[0]], text=digits, end=number.end())
            tokens[span[0] : span[-1] + 1] = [whole]


def _may_separate(tokens: list[Token], index: int) -> bool:
    """Whether a number stands in a list, as in [1,100], whose commas have no space after them."""
    if any(token.marks("!=") for token in tokens[:index]):
        return True
    cursor = Cursor("", tokens, [])
    cursor.index = index
    if not cursor.in_list():
        return False
    return not any(comma.marks(",") and after.spaced for comma, after in pairwise(tokens))


def formula_breaks(whole: Cursor) -> list[Token]:
    """The commas, and any "and", at which one formula ends and the next begins."""
    cursor = Cursor(whole.source, whole.tokens, [])
    breaks: list[Token] = []
    has_condition = excludes = False
    for index, token in list(cursor.this_level(0)):
        cursor.index = index
        has_condition |= token.marks("if", "from", *RELATIONS) and not token.marks("=")
        excludes = token.marks("!=", "∉") or (excludes and not token.marks("if", *RELATIONS))
        if token.marks(",", "\\\\") or (token.marks("and") and not has_condition):
            clause = _clause(cursor)
            is_value = excludes and not any(part.kind == "name" for part in clause)
            is_branch = has_condition and any(part.marks("if", "else") for part in clause)
            goes_on = is_value or (is_branch and not _defines(clause)) or starts_condition(cursor)
            if clause and not goes_on and not cursor.at_comma_in_number():
                breaks.append(token)
                has_condition = excludes = False
    return breaks


def _clause(cursor: Cursor) -> list[Token]:
    """The tokens between the next one and the comma after it."""
    ends = (index for index, token in cursor.this_level(1) if token.marks(",", "\\\\"))
    return cursor.tokens[cursor.index + 1 : next(ends, -1)]


def _defines(clause: list[Token]) -> bool:
    first = next((token for token in clause if token.marks("=", "if", "else")), None)
    return first is not None and first.marks("=")
