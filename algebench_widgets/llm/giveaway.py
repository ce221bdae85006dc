"""Whether a hint states the answer. A model can work that out without being given the key."""

import re
from collections.abc import Sequence

_DECORATION = re.compile(r"\\(?:left|right|displaystyle)\b|\\[,;! ()\[\]]|[${}]")
_FRACTION = re.compile(r"\\[dt]?frac\{((?:[^{}]|\{[^{}]*\})*)\}")
_LEAD_IN = re.compile(r"^(?:at |an? )?(?:[^=≈]{1,12}[=≈])?")
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d]\w*|[-+/^]")
_OPERATORS = ("-", "+", "/", "^")


def gives_away(hint: str, keys: Sequence[str], options: Sequence[str], prompt: str) -> bool:
    """True if the hint names a spelling of the key, and no other option beside it."""
    said = _tokens(hint)
    rivals = [option for option in options if option not in keys]
    return any(
        _mentions(said, key) and not _mentions(_tokens(prompt), key) for key in keys
    ) and not any(_mentions(said, rival) for rival in rivals)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_plain(text))


def _plain(text: str) -> str:
    plain = _DECORATION.sub("", _FRACTION.sub(r" \1/", text.replace(r"\approx", "≈")))
    return plain.replace("−", "-").casefold()


def _mentions(said: list[str], answer: str) -> bool:
    """As a whole: the answer 2 is not mentioned by x^2 or 2/3."""
    wanted = _TOKEN.findall(_LEAD_IN.sub("", _plain(answer).strip()))
    padded = ["", *said, ""]
    return bool(wanted) and any(
        said[start : start + len(wanted)] == wanted
        and padded[start] not in _OPERATORS
        and padded[start + len(wanted) + 1] not in _OPERATORS
        for start in range(len(said))
    )
