"""From a word to the number that it shows: decimals, fractions, multiples of π, powers of ten."""

import math
import re
from dataclasses import dataclass

from algebench_widgets.graphs.measure.ocr import recognise
from algebench_widgets.graphs.measure.words import Word

_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("OoD〇。°", "0"),
        **dict.fromkeys("lI|i!", "1"),
        **dict.fromkeys("−–—一_~", "-"),
        **dict.fromkeys("Ππ∏兀nrTлП", "π"),
        **dict.fromkeys("·:", "."),
        **dict.fromkeys(" $€£%'", ""),
        **dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", strict=True)),
    }
)
_NUMBER = re.compile(
    r"(?P<digits>\d*\.?\d+(?:e[-+]?\d{1,2})?)?(?P<unit>π|[kKM])?(?:/(?P<divisor>[1-9]\d*))?"
)
_UNITS = {"π": math.pi, "k": 1e3, "K": 1e3, "M": 1e6, None: 1.0}


@dataclass(frozen=True)
class Numeral:
    """A number's size. Its sign is only a hint, because a tick or grid line looks like a minus."""

    size: float
    has_minus: bool = False
    has_pi: bool = False
    is_power: bool = False


def read_numeral(word: Word) -> Numeral | None:
    text = ("-" if word.minus else "") + recognise(word.ink)
    if word.denominator:
        text += "/" + recognise(word.denominator.ink)
    numeral = parse_numeral(text)
    if word.exponent is None or numeral is None:
        return numeral
    power = read_numeral(word.exponent)
    if power is None or numeral.size not in (2, 10) or power.size > 99:
        return None
    return Numeral(numeral.size ** (-power.size if power.has_minus else power.size), is_power=True)


def parse_numeral(text: str) -> Numeral | None:
    text = re.sub("TT|Tt|tt|TI|Tl|Ti|IT|rt|pi", "π", text).translate(_LOOKALIKES)
    has_minus = text.startswith("-")
    text = text.strip("-+").rstrip(".,")
    text = re.sub(r"(?<=[1-9]),(?=\d{3}(?!\d))|(?<=\d0),(?=\d{3}(?!\d))", "", text).replace(
        ",", "."
    )
    text = re.sub(r"^0(?=\d)", "0.", text)  # no label starts so, unless its point was lost
    match = _NUMBER.fullmatch(text)
    if not match or not (match["digits"] or match["unit"] == "π"):
        return None
    size = float(match["digits"] or 1) * _UNITS[match["unit"]] / float(match["divisor"] or 1)
    return Numeral(size, has_minus, match["unit"] == "π")
