"""Whether a text states a question's key. A model can work that out without being given it."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from algebench_widgets.llm.quantities import MATHS, Quantity, quantities
from algebench_widgets.quiz import Question

GAP = "[…]"

# How near a rounded number must be. A whole number counts as rounded only beside a hedge.
_ROUNDED = 0.025
_EXACT = 1e-9
_HEDGE = re.compile(r"about|around|roughly|approx|nearly|close to|[≈~]", re.IGNORECASE)
_ASSERTING = ("is", "be", "are", "equals", "get", "gives", "answer")
_SENTENCE_END = re.compile(r"[.?!。]+[)\"”]?\s+|\n+")
_FILLER = re.compile(r"^(?: it| an?| the)+(?= \w)| throughout(?= $)")
_CHOICE = re.compile(r"\b(?:or|whether|if|when)\b")
_ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Key:
    """A question's right answer, with what it takes to know it in other words."""

    answer: str
    prompt: str
    values: Mapping[str, float]
    variable: str
    options: Sequence[str] = ()
    # Its place among the options.
    index: int | None = None

    @classmethod
    def of(cls, question: Question, values: Mapping[str, float], variable: str) -> "Key":
        """A sketch or a small graph is not given away by its formula."""
        key, known = question.answer, {**values, **question.values}
        if isinstance(key, int):
            answer = "" if question.graphs else question.options[key]
            return cls(answer, question.prompt, known, variable, question.options, key)
        answer = "" if question.way == "sketch" else f"${key.spelling}$"
        return cls(answer, question.prompt, known, variable)

    def is_in(self, text: str) -> bool:
        """Whether the text gives its value, its words, or its letter or place."""
        return self._by_place(text) or self._by_value(text) or self._by_words(text)

    def _by_place(self, text: str) -> bool:
        if self.index is None or self.index >= len(_ORDINALS):
            return False
        letter, place = "ABCD"[self.index], _ORDINALS[self.index]
        place += "|last" * (self.index == len(self.options) - 1)
        patterns = [
            rf"(?i:answer|option|choice|graph|pick|choose|select|go with|it['’]s|it is)"
            rf"(?i: is| would be| must be| should be)?[\s:*(\"“$]+{letter}\b(?![_(^])",
            rf"(?i:(?:option|choice) \(?(?:{letter}|{self.index + 1})\b)",
            rf"(?i:\b(?:{place}) (?:option|choice|answer|graph|one)\b)",
            rf"\b{letter}\W* is (?:the )?(?:correct|right|answer)",
            rf"(?<!\w)\({letter}\)|(?m:^\W*{letter}(?:[.)]|\W*$))",
        ]
        return any(re.search(pattern, text) for pattern in patterns)

    def _by_value(self, text: str) -> bool:
        """A key with several numbers, such as a domain, is given away by all of them together."""
        if not self._quantities:
            return False
        hedged, said = bool(_HEDGE.search(text)), self._read(text)
        return all(
            any(_equal(each, key, hedged) and not self._is_innocent(each, key) for each in said)
            for key in self._quantities
        )

    def _is_innocent(self, said: Quantity, key: Quantity) -> bool:
        """It is an equation to solve, as in "set f'(x) = 0", or only repeats the question."""
        in_variable = re.search(rf"{re.escape(self.variable)}(?![A-Za-z])", said.left)
        if key.constant == 0 and in_variable and said.left != self.variable:
            return "lim" not in said.left
        alike = (each for each in self._in_prompt if each.symbols == said.symbols)
        sides = {each.left for each in alike if _equal(each, key, hedged=False)}
        if said.left:
            return said.left in sides
        return bool(sides) and said.after not in _ASSERTING

    def _by_words(self, text: str) -> bool:
        """A sentence that sets it beside another option, as in "even or odd?", tells nothing."""
        key = _gist(self.answer)
        is_maths = self._quantities and not re.search(r"[^\W\d]{3}", MATHS.sub("", self.answer))
        if not key.strip() or is_maths:
            return False
        rivals = [_gist(option) for option in self.options if option != self.answer]
        is_asked = key in _words(self.prompt)
        for sentence in map(_words, sentences(text)):
            if key in sentence and (not is_asked or re.search(f" i[st]{key}", sentence)):
                rest = sentence.replace(key, " ")
                is_choice = _CHOICE.search(rest) and " not " not in rest
                if not (is_choice and any(rival in rest for rival in rivals)):
                    return True
        return False

    @cached_property
    def _quantities(self) -> list[Quantity]:
        """The key's own: the right side of an equation, or the finite ends of intervals."""
        found = self._read(self.answer)
        found = [each for each in found if each.left] or found
        return [each for each in found if not np.isinf(each.values).all()] or found

    @cached_property
    def _in_prompt(self) -> list[Quantity]:
        return self._read(self.prompt)

    def _read(self, text: str) -> list[Quantity]:
        return list(quantities(text, self.values, self.variable))


def censor(key: Key) -> Callable[[str], str]:
    """A function that puts "[…]" for each sentence that gives the key away.

    It remembers its verdicts, since a streamed reply is passed to it again as it grows.
    """
    gives_away = cache(key.is_in)

    def censored(text: str) -> str:
        kept = (f"{GAP} " if gives_away(each.strip()) else each for each in sentences(text))
        return re.sub(rf"(?:{re.escape(GAP)} )+", f"{GAP} ", "".join(kept)).strip()

    return censored


def sentences(text: str) -> list[str]:
    """They join up to the text again. The last is empty if the text ends with a whole one."""
    masked = MATHS.sub(lambda maths: "_" * len(maths[0]), text)
    ends = [end.end() for end in _SENTENCE_END.finditer(masked)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]


def _equal(said: Quantity, key: Quantity, hedged: bool) -> bool:
    known = ~np.isnan(key.values)
    is_rounded = any("." in each.text for each in (said, key)) or hedged
    if said.constant is not None and key.constant is not None:
        return math.isclose(said.constant, key.constant, rel_tol=_ROUNDED if is_rounded else _EXACT)
    close = np.isclose(said.values, key.values, _ROUNDED if is_rounded else _EXACT, 0)
    return bool(known.any() and close[known].all())


def _words(text: str) -> str:
    """With a space at each end, so that one is found in another only as whole words."""
    return " ".join(["", *re.findall(r"[^\W_]+|[-−](?![^\W\d])", text.casefold()), ""])


def _gist(option: str) -> str:
    return _FILLER.sub("", _words(option))
