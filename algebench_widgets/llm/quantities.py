"""The numbers and formulas in a piece of prose, however they are written, as values."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algebench_widgets.errors import InputError
from algebench_widgets.formula import evaluate, parse_expression, symbols_of

MATHS = re.compile(r"\$\$?([^$]+)\$\$?|\\[(\[](.{1,500}?)\\[)\]]", re.DOTALL)

# Formulas are compared at these values of the variable, where no two usual ones meet.
_PROBES = np.array([-2.37, -0.61, 0.29, 0.83, 1.71, 3.19, 7.43])
_LONGEST_RUN = 12
_DECORATION = re.compile(
    r"\\(?:left|right|displaystyle|boxed|pm)\b|\\(?:text|mathrm)\{[^{}]*\}|\\[,;! ]|[`±]"
    r"|(?<![\w)])\*\*|\*\*(?![\w(])"
)
_DECIMAL_COMMA = re.compile(r"(?<![\d,(\[])(\d+)(?:,|\{,\})(\d{1,2})(?![\d,)\]])")
_RELATION = re.compile(
    r"([=≈~→]|\\(?:approx|to|rightarrow)(?![A-Za-z]))"
    r"|[<>≤≥≠;:?!∪]|,(?!\d{3}\b)|\.(?!\d)|\\(?:[lgn]eq?|in|cup)(?![A-Za-z])"
)
_INFINITY = re.compile(r"([-−] ?|minus |negative )?\+?(?:\\infty|∞|infinity)", re.IGNORECASE)
_WORD = re.compile(r"(?!(?:pi|ln|log|exp|sqrt|sin|cos|tan)$)[^\W\d_]{2,}(?:['’-][^\W\d_]+)*")
_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_WORDS = re.compile(rf"(?<=\b(?:is|at|be) )(?:minus )?({'|'.join(_COUNTS)})(?=[.,!?]|$)")
_SPOKEN = {
    r"\b(?:over|divided by)\b": "/",
    r"\b(?:minus|negative) (?=\d)": "-",
    r" squared": "^2",
    r"\b(?:(?:goes|tends) to|approaches)\b": "→",
}


@dataclass(frozen=True)
class Quantity:
    """In "the top is at $t = v_0/g$", `text` is "v_0/g", `left` is "t" and `after` is "at"."""

    text: str
    # At each of the probes.
    values: NDArray[np.float64]
    symbols: frozenset[str]
    left: str
    after: str

    @property
    def constant(self) -> float | None:
        return float(self.values[0]) if (self.values == self.values[0]).all() else None


def quantities(text: str, values: Mapping[str, float], variable: str) -> Iterator[Quantity]:
    """Each is taken whole: x^2 and 2/3 do not mention 2. `values` are those of the parameters."""
    scope: dict[str, ArrayLike] = {**values, variable: _PROBES}

    def read(part: str) -> tuple[NDArray[np.float64], frozenset[str]] | None:
        if infinity := _INFINITY.fullmatch(part.strip("()[] ")):
            return np.full(_PROBES.shape, -math.inf if infinity[1] else math.inf), frozenset()
        # The bracket of an interval or an aside has no partner.
        for spelling in dict.fromkeys([part, part.strip("()[] ")]):
            try:
                tree = parse_expression(spelling, symbols=tuple(scope))
            except InputError:
                continue
            if (symbols := frozenset(symbols_of(tree))) <= scope.keys():
                return np.broadcast_to(evaluate(tree, scope, variable), _PROBES.shape), symbols
        return None

    for after, run in _runs(text):
        left, pieces = "", _RELATION.split(run)
        for side, equals in zip(pieces[::2], [*pieces[1::2], None], strict=True):
            # Longest first, so that "2.04 s" loses only its unit.
            words, start = side.split()[: 4 * _LONGEST_RUN], 0
            while start < len(words):
                ends = [len(words), *range(min(len(words) - 1, start + _LONGEST_RUN), start, -1)]
                for end in ends:
                    part = " ".join(words[start:end])
                    if found := read(part):
                        yield Quantity(part, *found, left, after)
                        break
                start = end
            left = ("".join(side.split()) or after) if equals else ""


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of maths, marked as such or not, with the word before it."""
    text = _DECIMAL_COMMA.sub(r"\1.\2", _DECORATION.sub(" ", text))
    after = ""
    for index, piece in enumerate(MATHS.split(text)):
        if piece and index % 3:
            yield after, piece
        elif piece:
            run: list[str] = []
            for word in _in_symbols(piece).split():
                bare = word.strip(".,;:?!()\"'“”*")
                if _WORD.fullmatch(bare):
                    yield after, " ".join(run)
                    after, run = bare.lower(), []
                else:
                    run.append(word.strip('$"“”'))
            yield after, " ".join(run)


def _in_symbols(prose: str) -> str:
    def as_digits(match: re.Match[str]) -> str:
        return f"{'-' * match[0].startswith('minus')}{_COUNTS.index(match[1])}"

    prose = _INFINITY.sub(
        lambda match: " -∞" if match[1] else " ∞", _IN_WORDS.sub(as_digits, prose)
    )
    for spoken, symbol in _SPOKEN.items():
        prose = re.sub(spoken, symbol, prose)
    # A unit may be written against its number.
    return re.sub(r"(?<=\.\d)(\d*)([ms]\b|°|%)", r"\1 \2", prose)
