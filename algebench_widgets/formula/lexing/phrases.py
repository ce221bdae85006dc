"""Scan the words and signs with which books restrict a domain: "on the interval", "from … to"."""

import re
from functools import cache

from algebench_widgets.formula.lexing.scanner import (
    Handler,
    Match,
    Rule,
    Scanner,
    emitting,
    marking,
)
from algebench_widgets.formula.vocabulary import REFUSALS

_ANY_WORD = re.compile(
    r"(?<![A-Za-z])(?:on|over|for|with|within|in|to|that|provided|whenever|[Dd]omain|from|between)\b"
)
_SET = "(?: the)?(?: (?:closed|open|half-open))? (?:interval|domain|range)(?: of| is)?"
_RESTRICTS = (
    f"(?:(?:defined|valid) )?(?:on|over|for|with|within|restricted to){_SET}"
    "|for (?:all|every|each|any)|(?:defined|valid) (?:on|for)|on|over|with|within|restricted to"
    r"|(?:such|given|provided) that|provided|subject to|whenever|[Dd]omain(?=:|\W+[(\[].*,)"
)
_BELONGS = f"(?:(?:is|lies) )?in{_SET}|(?:is|lies) in|belongs to"
_SPACE = r"(?:[\s~]|\\[ ,;])"
# Without what follows them, these words are prose, or names such as \text{on}.
_BEFORE_CONDITION = r"(?!\s*[-+*/^_]\s|[*/^_)])(?=.*(?:[<>≤≥≠∈∉ℝ,;]|\\[lgn]e|\\[lg]t|!=|in\b|R\}))"
_BEFORE_RANGE = r"(?=.*(?:\bto\b|\band\b))"
_REALS = r"(?:\\mathbb\s*(?:\{R\}|R)|\\R\b|ℝ)"
_POSITIVE = r"(?:[\^_](?:\+|\{\s*(?:\+|>\s*0)\s*\})|[⁺₊])"


def _phrase(words: str, context: str) -> re.Pattern[str]:
    r"""The words, bare or in \text{...}, with any spacing between them."""
    spaced = words.replace(" ", f"{_SPACE}+")
    text = rf"\\(?:text(?:rm)?|mathrm|mbox)\s*\{{(?:{_SPACE}|[,;])*(?:{spaced}):?{_SPACE}*\}}"
    return re.compile(rf"(?s)(?:(?:{spaced})\b:?|{text}|\{{{text}\}}){context}")


def _after_formula(mark: str) -> Handler:
    def handle(scanner: Scanner, _: Match) -> None:
        if not scanner.tokens:
            scanner.fail("Type the formula first, and then where it holds: x^2 on [0, 4].")
        if not scanner.follows("mark", mark):  # "for" and then "all"
            scanner.emit("mark", mark)

    return handle


def _between(scanner: Scanner, match: Match) -> None:
    scanner.note('"Between" is read as including both ends.')
    _after_formula("from")(scanner, match)


def _both_signs(scanner: Scanner, _: Match) -> None:
    if not scanner.follows("mark", "!=", ",", "\\{"):
        scanner.fail(REFUSALS["±"])
    scanner.emit("mark", "±")


def rules_for(text: str) -> list[Rule]:
    """The rules for words. They take long to compile, so text without such words goes without."""
    return _word_rules() if _ANY_WORD.search(text) else []


@cache
def _word_rules() -> list[Rule]:
    return [
        (_phrase(_RESTRICTS, _BEFORE_CONDITION), _after_formula("if")),
        (_phrase(_BELONGS, _BEFORE_CONDITION), _after_formula("in")),
        (_phrase("(?:goes |runs |ranging )?from", _BEFORE_RANGE), _after_formula("from")),
        (_phrase("(?:is |lies )?between", _BEFORE_RANGE), _between),
    ]


RULES: list[tuple[str, Handler]] = [
    (r"\\forall(?![A-Za-z])|∀", _after_formula("if")),
    (r"±|\\pm(?![A-Za-z])|\+/-|\+-(?=\s)|(?:(?<=!=|≠ )|(?<=!= )|(?<=≠))\+-", _both_signs),
    (r"\\not\s*=|=/=", marking("!=")),
    (r"\\not\s*\\in(?![A-Za-z])", marking("∉")),
    (_REALS + _POSITIVE, emitting("(0, ∞)")),
    (rf"{_REALS}(?![\^_])", emitting("(-∞, ∞)")),
    (r"(?:\\in|∈|in(?=\s))\s*R\b(?![\^_(])", emitting("in (-∞, ∞)")),
]
