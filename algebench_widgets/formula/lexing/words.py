"""Decide what a run of letters is: `xlnx` is x ln x, `kT` is k T, and `mass` is one name."""

import re
from collections.abc import Collection

from algebench_widgets.formula.vocabulary import BRACKETLESS, LETTER_NAMES

# Words that the rules below would split.
# fmt: off
_WORDS = frozenset({
    "age", "amp", "avg", "dist", "eps", "len", "lam", "num", "pop", "pos", "rad", "sig", "std",
    "val", "var", "vel", "vol", "spin", "mean", "rate", "time", "base", "size", "area", "sign",
    "slope", "scale", "phase", "price", "force", "angle", "range", "value", "charge", "distance",
    "single", "spike", "speed", "pitch", "metal", "costs", "since", "shell", "cell", "well",
})
SUBSCRIPT_WORDS = frozenset({"in", "eq", "th", "av", "ss", "cm", "pp", "on", "up", "ox", "el"})
# fmt: on

# Short letter names are common inside other runs, so "xi" in "axis" is not ξ.
_FINDABLE_LETTERS = LETTER_NAMES - {"xi", "Xi", "Pi", "eta", "ell", "chi", "iota"}
_FUNCTION = "|".join(sorted(BRACKETLESS, key=lambda name: (-len(name), name)))
_LETTER = "|".join(sorted(_FINDABLE_LETTERS, key=lambda name: (-len(name), name)))
_KNOWN = re.compile(f"((?i:{_FUNCTION})|{_LETTER})")
_VOWEL = re.compile("[aeiou]")


def split_word(word: str, before_power: bool) -> list[str]:
    """The factors in a run of letters, or the run itself if it is one name."""
    if word in LETTER_NAMES or word.lower() in _WORDS:
        return [word]
    pieces = _KNOWN.split(word)
    loose = pieces[::2]
    if before_power:
        loose[-1] = loose[-1].removesuffix("e")
    if any(_is_wordlike(letters, 4 if len(pieces) == 1 else 3) for letters in loose):
        return [word]
    return [part for i, piece in enumerate(pieces) for part in ([piece] if i % 2 else piece)]


def join_names(pieces: list[str], names: Collection[str]) -> list[str]:
    """Join the pieces that together spell one of the names: h, E and f become h and Ef."""
    joined: list[str] = []
    while pieces:
        counts = range(len(pieces), 1, -1) if names else ()
        count = next((n for n in counts if "".join(pieces[:n]) in names), 1)
        joined.append("".join(pieces[:count]))
        pieces = pieces[count:]
    return joined


def _is_wordlike(letters: str, shortest: int) -> bool:
    """Lower case with a vowel after the first letter, as in mass, but not mgh or nRT."""
    if len(letters) < shortest:
        return False
    if letters.isupper() or not letters[1:4].islower():
        return False
    return _VOWEL.search(letters, 1) is not None or (len(letters) > 4 and letters[0] in "eiou")
