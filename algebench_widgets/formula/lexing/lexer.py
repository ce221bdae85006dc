"""Cut plain text, Unicode and LaTeX into the same tokens."""

import re
from collections.abc import Mapping

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing import characters, commands, identifiers, phrases
from algebench_widgets.formula.lexing.repair import plain_characters
from algebench_widgets.formula.lexing.scanner import Handler, Match, Scanner, refusing
from algebench_widgets.formula.lexing.tokens import MARKS, Token
from algebench_widgets.formula.vocabulary import OUT_OF_RANGE, REFUSALS

_DELIMITERS = (
    (r"\\\[", r"\\\]"),
    (r"\\\(", r"\\\)"),
    ("`+", "`+"),
    ("<math>", "</math>"),
    ('r?"', '"'),
    ("r?'(?=.{3})", "'"),
    ("“", "”"),
    ("=", ""),  # a spreadsheet's cell
)
_WRAPPERS = [re.compile(rf"{left}(.*){right}", re.DOTALL) for left, right in _DELIMITERS]
_LETTER_FORMS = [
    *((rf"\\{name}", rf"\\var{name}") for name in ("epsilon", "theta", "phi", "rho", "sigma")),
    *zip("εθφρ", "ϵϑϕϱ", strict=True),
]
_NUMBER = (
    r"(?a)(?:\d+(?:(?:\\,|_)\d{3}(?!\d)|\{,\}\d+)*(?:\.\d+|\.(?![.A-Za-df-z\\(]))?|\.\d+)"
    r"(?:[eE]\d+|[eE][+-]\d+(?![\d.]*\^))?"
)


def tokenize(source: str, notes: list[str], names: Mapping[str, str]) -> list[Token]:
    """The tokens of `source`, ending with an "end" token. Judgement calls go in `notes`.

    `names` maps spellings that are one symbol, whatever their letters, to that symbol's name.
    """
    _check_letter_forms(source)
    text = _unwrapped(plain_characters(source))
    end = len(text.rstrip())
    rules = [*identifiers.rules_for(names), *phrases.rules_for(text), *_RULES]
    return [*Scanner(source, text, rules, notes, names).run(), Token("end", "", end, end)]


def _check_letter_forms(source: str) -> None:
    """φ and ϕ have one name, so a formula that sets them apart would be misread."""
    for usual, variant in _LETTER_FORMS:
        if (first := re.search(usual, source)) and (second := re.search(variant, source)):
            cause = (
                f"{first[0]} and {second[0]} are forms of one letter. Use one, or add subscripts."
            )
            raise FormulaError(cause, source, *second.span())


def _unwrapped(text: str) -> str:
    """Blank out quotes or maths delimiters around the whole text, keeping every position."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip(".,; \t\r\n"))
    for wrapper in _WRAPPERS:
        if wrapped := wrapper.fullmatch(text, start, end):
            return " " * wrapped.start(1) + wrapped[1].rstrip("`")
    return text


def _number(scanner: Scanner, match: Match) -> None:
    text = re.sub(r"\\,|_", "", match[0]).lower()
    if "{,}" in text:
        is_grouped = re.fullmatch(r"[1-9]\d{0,2}(?:\{,\}\d{3})+(?:\.\d+)?", text)
        text = text.replace("{,}", "" if is_grouped else ".")
        scanner.note(f"The number with a comma is read as {text}.")
    if scanner.ahead(r"\.\d") or text.count(".") > 1:
        scanner.fail("This number has two decimal points.")
    if re.search(r"e[+-]?\d{4}", text):
        scanner.fail(OUT_OF_RANGE)
    # 2e-1 might be 2·e − 1, and 3e-2x might be 3e^(-2x) without its superscript.
    if re.search(r"e[+-]1$", match[0]) or (
        re.search(r"e-?\d$", match[0]) and scanner.ahead("[a-z]")
    ):
        scanner.note(f"{text} is read as the number {float(text):g}.")
    scanner.emit("number", text)


def _mark(scanner: Scanner, match: Match) -> None:
    scanner.emit("mark", MARKS[match[0]])


_PATTERNS: list[tuple[str, Handler]] = [
    (_NUMBER, _number),
    (
        r"(?:(?<=\d)|(?<=\d ))[xX](?= ?10 ?(?:(?:\^|\*\*)[{(]?-?\d|[⁻⁰¹²³⁴-⁹]))",
        refusing("Is this x a times sign? Write * or × for that, and x*10 for the variable."),
    ),
    *phrases.RULES,
    *identifiers.RULES,
    *commands.RULES,
    (r"\.\.\.", refusing(REFUSALS["..."])),
    ("|".join(map(re.escape, sorted(MARKS, key=len, reverse=True))), _mark),
    *characters.RULES,
]
_RULES = [(re.compile(pattern), handle) for pattern, handle in _PATTERNS]
