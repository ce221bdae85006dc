"""Scan the mathematical characters of Unicode: x², v₀, ½, √, θ, ẋ."""

import re
import unicodedata

from algebench_widgets.formula.lexing.identifiers import letter, trailing_digits
from algebench_widgets.formula.lexing.scanner import Handler, Match, Scanner, emitting
from algebench_widgets.formula.vocabulary import GREEK, REFUSALS

_ACCENTS = {"\u0307": "dot", "\u0308": "ddot", "\u0302": "hat", "\u0304": "bar", "\u0303": "tilde"}


def _plain(match: Match) -> str:
    return unicodedata.normalize("NFKD", match[0]).replace("−", "-")


def _raised(scanner: Scanner, match: Match) -> None:
    # There is no second storey, so e⁻ˣ² is how people write e^(-x^2).
    exponent = re.sub(r"(?<=[a-z)])(\d+)", r"^{\1}", _plain(match))
    scanner.emit_all(f"^{{{exponent}}}")


def _indexed_root(scanner: Scanner, match: Match) -> None:
    """³√x is a cube root, but x³√x is a product."""
    if not scanner.tokens or scanner.follows("mark", "+", "-", "*", "/", "(", "="):
        scanner.emit_all(rf"\sqrt[{_plain(match)[0]}]")
    else:
        scanner.emit_all(rf"^{{{_plain(match)[0]}}}\sqrt")


def _lowered(scanner: Scanner, match: Match) -> None:
    if scanner.follows("function", "log"):
        scanner.emit("mark", "_")
        scanner.emit_all(f"{{{_plain(match)}}}")
    else:
        scanner.emit("subscript", _plain(match))


def _fraction(scanner: Scanner, match: Match) -> None:
    fraction = r"\frac{{{}}}{{{}}}".format(*_plain(match).split("⁄"))
    if scanner.follows("number") and scanner.tokens[-1].text.isdigit():
        whole = scanner.tokens.pop()
        scanner.start, scanner.spaced = whole.start, whole.spaced
        fraction = f"({whole.text}+{fraction})"
    scanner.emit_all(fraction)


def _greek(scanner: Scanner, match: Match) -> None:
    letter(scanner, GREEK[match[0]])
    trailing_digits(scanner)


def _other(scanner: Scanner, match: Match) -> None:
    character, parts = match[0], _plain(match)
    # A dotted letter is a rate of change; ñ and ê are only letters of another language.
    if character in _ACCENTS or (len(parts) == 2 and parts[1] in "\u0307\u0308"):
        scanner.emit_all(parts[:-1])
        scanner.emit("subscript", _ACCENTS[parts[-1]])
    else:
        scanner.fail(REFUSALS.get(character, f"The character {character!r} has no meaning here."))


RULES: list[tuple[str, Handler]] = [
    ("[³⁴-⁹ⁿ]√", _indexed_root),
    ("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵃᵇᶜᵈᵉᶠᵍʰʲᵏˡᵐᵒᵖʳˢᵗᵘᵛʷˣʸᶻ]+", _raised),
    ("[₀₁₂₃₄₅₆₇₈₉ₐₑₒₓₕₖₗₘₙₚₛₜᵢᵣᵤᵥⱼ]+", _lowered),
    ("[¼-¾⅐-⅞]", _fraction),
    (f"[{''.join(GREEK)}]", _greek),
    ("√", emitting(r"\sqrt")),
    ("∛", emitting(r"\cbrt")),
    ("∜", emitting(r"\sqrt[4]")),
    ("″", emitting("''")),
    ("(?s).", _other),
]
