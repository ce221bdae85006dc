"""Units and quantities as people write them, read by Pint. It is imported at the first use."""

import math
import re
import sys
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from algebench_widgets.errors import InputError
from algebench_widgets.notation.units import PURE, NamedUnit, Unit

LONGEST_UNIT = 60

# The patterns are compiled at their first use, which most lessons never come to.
_NUMBER = (
    r"[-+−]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+−]?\d+|\s*[×x*·]\s*10(?:\^\{?[-+−]?\d+\}?|[⁻⁰¹²³⁴-⁹]+))?"
)
_QUANTITY = rf"\s*({_NUMBER})\s*(.*?)\s*"
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
# Pint evaluates what it is given, so a power is one small number and is never raised again.
_POWER = r"(?:(?:\^|\*\*)\s*(?:-?\d(?:\.\d+)?|\(-?\d(?:/\d)?\))|⁻?[¹²³⁴-⁹])"
_UNIT = rf"(?:1?\s*/)?(?:[\s*/·⋅(]|(?:[^\W\d⁰¹²³⁴-⁹]|[°%)]){_POWER}?)*"
_AMBIGUOUS = r"/\s*[^\s/()*·⋅]+(?:\*\*\S+)?(?:\s+|\s*[*·⋅]\s*)[^\W\d]"
# Pint would convert these as logarithms. Here the formula has taken the logarithm already.
_LABELS = {"dB": NamedUnit("dB")}
_SYMBOLS = {"deg": "°", "l": "L", "ml": "mL", "a": "yr", "count": "counts"}


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(non_int_type=Fraction)


def _is_pints(value: object, class_name: str) -> bool:
    """Nobody can have made one of Pint's objects without importing it."""
    return isinstance(value, getattr(sys.modules.get("pint"), class_name, ()))


def is_quantity(value: object) -> bool:
    return _is_pints(value, "Quantity")


def read_unit(unit: Any) -> Unit:
    """A unit from text such as "m/s²", or from Pint. Raises InputError for anything else."""
    if _is_pints(unit, "Unit"):
        return read_quantity(1 * unit)[1] or PURE
    if not isinstance(unit, str) or len(unit) > LONGEST_UNIT:
        raise InputError(f'A unit must be a short text such as "m/s", not {unit!r:.40}.')
    return _read_text(unit.strip().replace("−", "-"))


def read_quantity(value: Any) -> tuple[Any, Unit | None]:
    """The number and the unit of "9.8 m/s²" or of a Pint quantity. All else comes back as it is."""
    if is_quantity(value):
        powers = (f"{name}^{float(n):g}" for name, n in value.unit_items())
        return value.magnitude, _read_text(" * ".join(powers))
    found = re.fullmatch(_QUANTITY, value, re.S) if isinstance(value, str) else None
    if not (found and found[2]):
        return value, None
    digits = re.sub(r"\s*[×x*·]\s*10\^?", "e", found[1].translate(_LOWERED))
    return float(re.sub("[{}]", "", digits)), read_unit(found[2])


@lru_cache(maxsize=256)
def _read_text(text: str) -> Unit:
    if text in ("", "1"):
        return PURE
    fault = InputError(f'{text!r} is not a unit that is known. Write one such as "m/s^2" or "kPa".')
    if not re.fullmatch(_UNIT, text):
        raise fault
    if re.search(_AMBIGUOUS, text):
        raise InputError(f"{text!r} could be read in two ways. Use brackets, as in J/(kg K).")
    registry = _registry()
    try:
        plain = re.sub(r"^/", "1/", text.replace("⋅", "·"))
        powers = list(registry.parse_units_as_container(plain).items())
    except Exception:  # Pint passes on whatever its tokenizer and its arithmetic raise
        raise fault from None
    return Unit(tuple((_named(name), float(exponent)) for name, exponent in powers))


@lru_cache(maxsize=256)
def _named(name: str) -> NamedUnit:
    registry = _registry()
    symbol = registry.get_symbol(name).removeprefix("Δ").replace("μ", "µ")
    if symbol in _LABELS:
        return _LABELS[symbol]
    try:
        zero, one, two = (registry.Quantity(Fraction(n), name).to_base_units() for n in range(3))
        size = Fraction(one.magnitude - zero.magnitude)
        if not math.isclose(two.magnitude - one.magnitude, size):
            raise ValueError
    except (ArithmeticError, TypeError, ValueError):
        raise InputError(
            f"{symbol} is a logarithmic unit, and of those only dB is known."
        ) from None
    # Pint holds π as a long decimal. An angle keeps it exact, so that sin 30° is 1/2.
    turns = size / registry.Quantity(Fraction(1), "pi").to_base_units().magnitude
    is_angle = max(turns.numerator, turns.denominator) < 10**9
    dimension = sorted((base.strip("[]"), float(n)) for base, n in one.dimensionality.items())
    return NamedUnit(
        _SYMBOLS.get(symbol, symbol),
        tuple(dimension),
        str(turns if is_angle else size),
        pi=int(is_angle),
        zero=str(Fraction(zero.magnitude)),
    )
