"""A position in the text, and the tokens cut from it so far."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NoReturn

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.tokens import KEYWORDS, Kind, Token

Match = re.Match[str]
Handler = Callable[["Scanner", Match], None]
Rule = tuple[re.Pattern[str], Handler]

OPENS_CALL = r"\s*(?:\\[,!]\s*)?(?:\\left\s*)?[(\[]"


class Scanner:
    """Applies the first rule that matches, over and over.

    `text` is `source` with plain characters, position for position. While a handler runs,
    `text[start:end]` is what it is reading; it may move `end`.
    """

    def __init__(
        self,
        source: str,
        text: str,
        rules: Sequence[Rule],
        notes: list[str],
        names: Mapping[str, str],
    ) -> None:
        self.source = source
        self.text = text
        self.rules = rules
        self.notes = notes
        self.names = names
        self.tokens: list[Token] = []
        self.start = self.end = 0
        self.spaced = False

    def run(self) -> list[Token]:
        while self.end < len(self.text):
            self.start = self.end
            for pattern, handle in self.rules:
                if match := pattern.match(self.text, self.start):
                    self.end = match.end()
                    handle(self, match)
                    break
        return self.tokens

    def emit(self, kind: Kind, text: str) -> None:
        self.tokens.append(Token(kind, text, self.start, self.end, self.spaced))
        self.spaced = False

    def emit_all(self, spelling: str) -> None:
        """Emit the tokens of a plainer spelling of what is being read."""
        try:
            tokens = Scanner(spelling, spelling, self.rules, self.notes, self.names).run()
        except FormulaError as error:
            self.fail(error.cause)
        for token in tokens:
            self.emit(token.kind, token.text)

    def note(self, text: str) -> None:
        self.notes.append(text)

    def fail(self, cause: str) -> NoReturn:
        raise FormulaError(cause, self.source, self.start, self.end)

    def ahead(self, pattern: str) -> Match | None:
        return re.compile(pattern).match(self.text, self.end)

    def follows(self, kind: Kind, *texts: str) -> bool:
        last = self.tokens[-1] if self.tokens else None
        return last is not None and last.kind == kind and (not texts or last.text in texts)

    def keyword(self, word: str) -> str | None:
        """The mark for a word. "to" is one only in a range; elsewhere it is t·o."""
        if word != "to":
            return KEYWORDS.get(word)
        marks = [token.text for token in self.tokens if token.kind == "mark"]
        in_range = "from" in marks or ("if" in marks and "=" in marks[marks.index("if") :])
        return "->" if in_range else None

    def at_argument_list(self) -> bool:
        """Whether a bracket with a comma directly inside it comes next."""
        opener = self.ahead(OPENS_CALL)
        depth = 1
        for mark in re.findall(r"(?<!\\),|[()\[\]{}]", self.text[opener.end() :] if opener else ""):
            depth += (mark in "([{") - (mark in ")]}")
            if depth == 0 or (mark == "," and depth == 1):
                return depth == 1
        return False


def skip(scanner: Scanner, _: Match) -> None:
    scanner.spaced = True


def emitting(spelling: str) -> Handler:
    return lambda scanner, _: scanner.emit_all(spelling)


def marking(text: str) -> Handler:
    return lambda scanner, _: scanner.emit("mark", text)


def refusing(cause: str) -> Handler:
    return lambda scanner, _: scanner.fail(cause)
