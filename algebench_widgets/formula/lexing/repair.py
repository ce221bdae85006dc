"""Undo what happened to a formula on its way here: Python's escapes, and odd characters."""

import re
import unicodedata

_ESCAPES = {"\a": "a", "\b": "b", "\f": "f", "\v": "v", "\t": "t", "\r": "r", "\n": "n"}
# A tab or a line break can also be just white space, so only these commands are restored.
_MANGLED = re.compile(
    r"[\a\x08\f\v](?=[a-z])"
    r"|\t(?=(?:anh?|au|heta|imes|frac|ext(?:rm|it|bf|style)?|ilde|o|ag|hinspace)(?![A-Za-z]))"
    r"|\r(?=(?:ho|ight|ightarrow|floor|ceil|vert|Vert|m|brace|brack)(?![A-Za-z]))"
    r"|\n(?=(?:u|eq|eg|abla|onumber|otag)(?![A-Za-z])|e\s+[\w\\])"
)
_DOUBLED = re.compile(r"(?<!\\)\\\\(?=[A-Za-z]{2})")
_SINGLE = re.compile(r"(?<!\\)\\[A-Za-z]")
_CASES = re.compile(r"\\begin\{d?cases\*?\}.*\\end", re.DOTALL)

# fmt: off
_LOOKALIKES = {
    **dict.fromkeys("−–—‐‑‒﹣", "-"),
    **dict.fromkeys("·⋅∙•×∗⨯✕", "*"), **dict.fromkeys("∕⁄", "/"),
    **dict.fromkeys("′’", "'"), **dict.fromkeys("∣│", "|"), "ˆ": "^", "∆": "Δ", "º": "°", "˚": "°",
    "〖": "{", "〗": "}", "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "ℓ": "ℓ", "″": "″", "…": "…",
    "ℝ": "ℝ",
}
# fmt: on


def restore_backslashes(source: str) -> tuple[str, list[str]]:
    """The text as it was meant, and notes on what was restored."""
    notes = []
    text = _MANGLED.sub(lambda match: "\\" + _ESCAPES[match[0]], source)
    if text != source:
        notes.append('Backslashes that Python had swallowed were restored. Write LaTeX as r"...".')
        # Without the r, the \\ between two rows became a single backslash.
        text = _CASES.sub(lambda cases: _restore_rows(cases[0]), text)
    if _DOUBLED.search(text) and not _SINGLE.search(text):
        text = text.replace("\\\\", "\\")
        notes.append("Doubled backslashes were read as single ones.")
    return text, notes


def _restore_rows(cases: str) -> str:
    return (
        cases if "\\\\" in cases else re.sub(r"\\(?=[\s\d-]|[A-Za-z](?![A-Za-z]))", r"\\\\", cases)
    )


def plain_characters(source: str) -> str:
    """Swap each styled or look-alike character for its plain one, keeping every position."""
    return source if source.isascii() else "".join(map(_plain, source))


def _plain(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) == "Cf":  # zero-width marks, Word's "function application"
        return " "
    if unicodedata.decomposition(character).startswith(("<super>", "<sub>")):
        return character
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character
