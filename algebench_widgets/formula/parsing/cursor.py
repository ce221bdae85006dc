"""A position in the tokens, with the means to look ahead, take notes and refuse."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NoReturn

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.tokens import BRACKETS, RELATIONS, Token
from algebench_widgets.formula.vocabulary import FUNCTIONS, PROSE, REFUSALS

CLOSERS = frozenset(BRACKETS.values())
_OPERAND_MARKS = (*BRACKETS, "frac", "binom", "sum", "prod")


class Cursor:
    def __init__(self, source: str, tokens: list[Token], notes: list[str]) -> None:
        self.source = source
        self.tokens = tokens
        self.notes = notes
        self.index = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    @property
    def previous(self) -> Token:
        return self.tokens[self.index - 1]

    @property
    def gap(self) -> str:
        """What was typed between the last token and the next."""
        return self.source[self.previous.end : self.next.start]

    def peek(self, offset: int) -> Token:
        return self.tokens[min(self.index + offset, len(self.tokens) - 1)]

    def take(self) -> Token:
        token = self.next
        if token.kind != "end":
            self.index += 1
        return token

    def accept(self, *marks: str) -> bool:
        found = self.next.marks(*marks)
        self.index += found
        return found

    def split_digit(self) -> None:
        r"""Make the next digit a token of its own, as TeX does in \frac12."""
        token = self.next
        if token.kind == "number" and len(token.text) > 1 and token.text.isdigit():
            self.tokens[self.index : self.index + 1] = [
                replace(token, text=token.text[0], end=token.start + 1),
                replace(token, text=token.text[1:], start=token.start + 1, spaced=False),
            ]

    def close(self, opener: Token) -> None:
        closer = BRACKETS.get(opener.text, opener.text)
        if self.accept(closer):
            return
        if self.next.kind == "end":
            self.fail(f"This {self.quote(opener)} is never closed.", opener)
        if self.next.marks(*CLOSERS):
            self.fail(f"This {self.quote(self.next)} does not match the {self.quote(opener)}.")
        self.unexpected()

    def this_level(self, offset: int) -> Iterator[tuple[int, Token]]:
        """The tokens from `offset` on that are outside inner brackets, up to the closing one."""
        depth = 0
        for index in range(self.index + offset, len(self.tokens)):
            token = self.tokens[index]
            depth -= token.marks(*CLOSERS)
            if depth < 0:
                return
            if depth == 0:
                yield index, token
            depth += token.kind == "mark" and token.text in BRACKETS

    def bracket_holds(self, *marks: str, offset: int = 0) -> bool:
        """Whether one of the marks stands directly inside the bracket that comes next."""
        return any(token.marks(*marks) for _, token in self.this_level(offset + 1))

    def at_restriction(self, offset: int = 0) -> bool:
        """Whether a condition in brackets comes next, as in x^2 {x > 0}."""
        if not self.peek(offset).marks("{", "\\{", "("):
            return False
        return self.peek(offset + 1).marks("if") or (
            self.bracket_holds(*RELATIONS, offset=offset)
            and not self.bracket_holds(":", "if", offset=offset)
        )

    def at_interval(self, offset: int = 0) -> bool:
        """Whether two ends in brackets come next: [0, 4), or the French ]0, 4]."""
        return (
            self.peek(offset).marks("(", "[", "]")
            and self.bracket_holds(",", offset=offset)
            and not self.bracket_holds("if", *RELATIONS, offset=offset)
        )

    def at_comma_in_number(self) -> bool:
        comma, after = self.next, self.peek(1)
        is_tight = not comma.spaced and not after.spaced and self.source[comma.start :][:1] != ";"
        return comma.marks(",") and is_tight and self.previous.kind == after.kind == "number"

    def in_list(self) -> bool:
        """Whether commas here separate things: the arguments of a call, branches, or two ends."""
        depth = 0
        for index in reversed(range(self.index)):
            token, before = self.tokens[index], self.tokens[index - 1]
            depth += token.marks(*CLOSERS) - token.marks(*BRACKETS)
            if depth >= 0:
                continue
            if before.kind == "function":
                return before.text not in FUNCTIONS or FUNCTIONS[before.text].most > 1
            is_desmos = any(each.marks(":") for _, each in self.this_level(index + 1 - self.index))
            return is_desmos or token.marks("[") or before.marks("in", "if", "∪")
        return False

    @staticmethod
    def starts_operand(token: Token) -> bool:
        return token.kind in ("number", "name", "constant", "function") or token.marks(
            *_OPERAND_MARKS
        )

    def quote(self, first: Token, last: Token | None = None) -> str:
        return self.source[first.start : (last or first).end]

    def note(self, text: str) -> None:
        self.notes.append(text)

    def fail(self, cause: str, first: Token | None = None, last: Token | None = None) -> NoReturn:
        first = first or self.next
        raise FormulaError(
            cause, self.source, first.start, max((last or first).end, first.start + 1)
        )

    def unexpected(self) -> NoReturn:
        token = self.next
        if token.marks(*CLOSERS):
            self.fail(f"This {self.quote(token)} closes nothing.")
        if self.at_comma_in_number():
            self.fail(
                "A comma in a number is ambiguous. Write 0.5 for a half, 1000 for a thousand."
            )
        if token.marks(",", "\\\\"):
            self.fail("Give one formula at a time. For (x(t), y(t)), use CurveAnalysis.")
        if token.marks("from"):
            self.fail(PROSE)
        if token.marks("'"):
            self.fail("A prime can only follow a letter. Derivatives are not worked out.")
        if token.marks("."):
            self.fail("This dot is not part of a number. To multiply, write *.")
        if token.kind == "subscript":
            self.fail("A subscript can only follow a letter.")
        self.fail(f"{self.quote(token)} was not expected here.")

    def missing_operand(self) -> NoReturn:
        token = self.next
        if token.marks("∞"):
            self.fail("Infinity is not a number that a formula can hold.")
        if token.marks("±"):
            self.fail(REFUSALS["±"])
        if token.kind == "accent":
            self.fail(f"{self.quote(token)} can only go on a single letter.")
        if token.kind == "end":
            self.fail(f"Something is missing after {self.quote(self.previous)}.")
        self.fail(f"A number, letter or bracket is missing before {self.quote(token)}.")
