"""Scan plain letters: keywords, functions, names and products such as `mgh`."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NoReturn

from algebench_widgets.formula.lexing.scanner import OPENS_CALL, Handler, Match, Rule, Scanner
from algebench_widgets.formula.lexing.words import join_names, split_word
from algebench_widgets.formula.vocabulary import (
    ALIASES,
    BRACKETLESS,
    FOREIGN_FUNCTIONS,
    FUNCTIONS,
    INVERSES,
    LETTER_NAMES,
    LETTER_VARIANTS,
    REFUSALS,
    function_named,
)

_MODULES = r"(?:np|numpy|math|Math|sp|sym|sympy|smp|scipy\.special|special|torch|jnp|mpmath)"
_POWER_OR_ARGUMENT = r"\s+[\w\\]|[\\{|\dα-ω²³⁻]|\^\S+\s*[\w(\\]"
_CIRCULAR = "sin|cos|tan|cot|sec|csc|sen|tg|ctg|cotg|cosec"
_WOLFRAM_CALL = re.compile(r"\b[A-Z][a-z]+\[")
# lt(1 - t) is a product, since SymPy's comparisons are capitalised, and "and (" is a keyword.
_NEVER_CALLED = ("lt", "le", "gt", "ge", "eq", "ne", "and", "or")


def letter(scanner: Scanner, name: str) -> None:
    if name == "Gamma" and scanner.ahead(OPENS_CALL):
        scanner.emit("function", "gamma")
    elif name in ("e", "pi") or (name == "E" and _WOLFRAM_CALL.search(scanner.text)):
        scanner.emit("constant", name.lower())
    else:
        scanner.emit("name", name)


def rules_for(names: Mapping[str, str]) -> list[Rule]:
    """Rules that take each of these spellings whole, with or without braces on its subscript."""

    def rule(spelling: str) -> Rule:
        base, _, subscript = spelling.partition("_")
        pattern = f"{base}_(?:{subscript}|{{{subscript}}})" if subscript else base
        pattern = pattern.replace("{", r"\{").replace("}", r"\}")
        ends = r"(?!\.?\d)" if spelling[-1].isdigit() else r"(?:(?<=\})|(?![A-Za-z\d]|\.\w))"
        return re.compile(pattern + ends), lambda scanner, _: scanner.emit("name", names[spelling])

    return [rule(spelling) for spelling in sorted(names, key=len, reverse=True)]


def unknown_function(scanner: Scanner, word: str) -> NoReturn:
    if word.lower() in REFUSALS:
        scanner.fail(REFUSALS[word.lower()])
    nearest = _nearest_function(word)
    advice = f"Did you mean {nearest}?" if nearest else "For a product, put * before the bracket."
    scanner.fail(f"Unknown function {word}. {advice}")


def trailing_digits(scanner: Scanner) -> None:
    """v0 is v₀, but x2 is as likely a square that lost its superscript."""
    *earlier, last = scanner.tokens[-2:]
    digits = scanner.ahead(r"(?a)\d+(?![\d.]|\s*\^\s*[{(]?-?[a-z])")
    if not digits or last.kind != "name" or (earlier and earlier[0].marks("frac")):
        return
    scanner.start, scanner.end = last.start, digits.end()
    name, index = last.text, digits[0]
    has_siblings = re.search(rf"{name}_?\{{?[01](?!\d)", scanner.text)
    if name in ("x", "t", "y", "r") and index[0] not in "01" and not has_siblings:
        scanner.fail(f"Write {name}^{index} for a power, or {name}_{index} for a subscript.")
    scanner.note(f"{name}{index} is read as the symbol {name}_{index}.")
    scanner.emit("subscript", index)


def _nearest_function(word: str) -> str | None:
    known = [name for name in (*FUNCTIONS, *ALIASES) if len(name) > 2]
    return next(iter(get_close_matches(word.lower(), known, n=1, cutoff=0.7)), None)


def _qualified(scanner: Scanner, match: Match) -> None:
    module, word = match[1], match[2]
    if word in ("pi", "e", "E", "PI"):
        scanner.emit("constant", word.lower())
    elif word == "inf":
        scanner.emit("mark", "∞")
    elif word == "sinc" and module not in ("sp", "sym", "sympy", "smp", "mpmath"):
        scanner.emit("function", "normalised_sinc")
    elif name := function_named(word):
        scanner.emit("function", name)
    else:
        unknown_function(scanner, word)


def _identifier(scanner: Scanner, match: Match) -> None:
    """A Python-style name is taken whole if it is a known function or clearly one name."""
    whole, word = match[0], match[1]
    if function := _called_function(scanner, whole):
        scanner.emit("function", function)
    elif re.fullmatch(r"d(\d?)[A-Za-z]+_d[A-Za-z]+\1", whole) or _is_snake_case(word, whole):
        scanner.emit("name", whole)
    else:
        scanner.end = match.end(1)
        _word(scanner, LETTER_VARIANTS.get(word, word))


def _called_function(scanner: Scanner, word: str) -> str | None:
    if not scanner.ahead(OPENS_CALL) or word in _NEVER_CALLED:
        return None
    if word == "mod" and not scanner.at_argument_list():
        return None
    if word[0] == "A" and word[1:] in INVERSES:
        return None  # an amplitude: Asin(kx)
    if word in ("asin", "acos", "atan"):
        scanner.note(f"{word} is read as arc{word[1:]}. For a product, write a {word[1:]}.")
    return "where" if word in ("IF", "If") else function_named(word)


def _is_snake_case(word: str, whole: str) -> bool:
    if not re.fullmatch(r"[a-z]{2,}(?:_[a-z]{3,})+", whole) or word in BRACKETLESS | LETTER_NAMES:
        return False
    return len(word) > 2 or not whole.endswith(("_max", "_min", "_rms", "_eff"))  # mv_max


def _word(scanner: Scanner, word: str) -> None:
    has_argument = scanner.ahead(r"\s+[\w\\]") is not None
    if keyword := scanner.keyword(word):
        scanner.emit("mark", keyword)
    elif word in ("True", "true", "Pi", "PI"):
        scanner.emit("constant", word.lower())
    elif word.lower() in REFUSALS and word not in ("pm", "mp"):
        scanner.fail(REFUSALS[word.lower()])
    elif word == "In" and scanner.ahead(r"\s*[(|]|\s+\w"):
        scanner.fail("The natural logarithm is ln, with a small L.")
    elif word in ("sum", "prod") and scanner.ahead("_"):
        scanner.emit("mark", word)
    elif (has_argument and word in ("lg", "tg", "not", "sinc")) or (
        word in FOREIGN_FUNCTIONS and scanner.ahead(_POWER_OR_ARGUMENT)
    ):
        scanner.emit("function", ALIASES.get(word, word))
    elif word[:-1] in FOREIGN_FUNCTIONS and word[-1] == "x":
        scanner.emit_all(f"{word[:-1]} x")
    elif has_argument and word in INVERSES.values():
        scanner.fail(f"This could be arc{word[1:]} or a times {word[1:]}. Write one of those.")
    else:
        _letters(scanner, word)


def _letters(scanner: Scanner, word: str) -> None:
    pieces = split_word(word, before_power=bool(scanner.ahead(r"\^|\*\*|[⁻ˣᵗ⁽]")))
    pieces = join_names(pieces, [text for text, name in scanner.names.items() if text == name])
    ends_known = pieces[-1] in LETTER_NAMES or pieces[-1].lower() in BRACKETLESS
    could_be_function = len(word) > 2 and word[1:].islower() and not ends_known
    if could_be_function and scanner.ahead(r"\(|\[|\\left\("):
        if not scanner.tokens and scanner.ahead(r"(?:\\left)?\([\w\s,\\]*\)\s*:?="):
            scanner.emit("name", word)  # height(t) = ...
            return
        if len(pieces) == 1 or word[-1] not in "xt" or _nearest_function(word):
            unknown_function(scanner, word)
    if word == "cost" and scanner.ahead(r"\s*\*") and "sint" not in scanner.text:
        pieces = [word]
    _note_split(scanner, word, pieces)

    word_end = scanner.end
    for piece in pieces:
        scanner.end = word_end if len(pieces) == 1 else scanner.start + len(piece)
        if piece.lower() == "log" and (base := scanner.ahead(r"(?a)\d+")):
            _numbered_logarithm(scanner, base)
        elif piece.lower() in BRACKETLESS:
            scanner.emit("function", ALIASES.get(piece.lower(), piece.lower()))
        else:
            letter(scanner, piece)
        scanner.start = scanner.end
    trailing_digits(scanner)


def _note_split(scanner: Scanner, word: str, pieces: list[str]) -> None:
    if len(word) == 1 or word in LETTER_NAMES or word.lower() in BRACKETLESS:
        return
    is_product = len(pieces) == len(word) and not (word.endswith("e") and scanner.ahead(r"\^"))
    # Someone who writes * elsewhere may have meant one name.
    could_be_name = "*" in scanner.text or (len(word) > 2 and word.islower())
    if len(pieces) == 1:
        scanner.note(f"{word} is read as one name. For a product, put * between the letters.")
    elif word == "cost":
        scanner.note("cost is read as cos(t).")
    elif is_product and could_be_name:
        scanner.note(f"{word} is read as the product {'·'.join(word)}.")


def _numbered_logarithm(scanner: Scanner, base: Match) -> None:
    scanner.end = base.end()
    if not scanner.ahead(r"\s*(?:\(|\\left)|\s+[A-Za-z\\]"):
        scanner.fail(f"Write log_{base[0]}(x) for a base, or log({base[0]}x) for an argument.")
    if base[0] not in ("2", "10"):
        scanner.note(f"log{base[0]} is read as the logarithm to base {base[0]}.")
    scanner.emit_all(f"log_{{{base[0]}}}")


RULES: list[tuple[str, Handler]] = [
    (rf"({_MODULES})\.(\w+)", _qualified),
    (r"lambda_(?![\w{(\\])", lambda scanner, _: scanner.emit("name", "lambda")),
    (
        rf"arc\s+({_CIRCULAR})\b",
        lambda scanner, match: scanner.emit("function", ALIASES["arc" + match[1]]),
    ),
    (r"PI\(\)", lambda scanner, _: scanner.emit("constant", "pi")),
    (r"(?a)([A-Za-z]+)(?:\w*[A-Za-z0-9])?", _identifier),
]
