"""The values that a student knows by heart: ln 1, sin(π/6), arctan 1, |-2| and their like."""

import math
from fractions import Fraction

from algebench_widgets.formula.algebra.normal import UNIT, Sum
from algebench_widgets.formula.algebra.structure import CIRCULAR
from algebench_widgets.formula.algebra.sums import atom, constant, multiple_of, multiplied, raised
from algebench_widgets.formula.build import COMPARISONS, PI, TRUE, E, apply
from algebench_widgets.formula.numeric import evaluate
from algebench_widgets.formula.tree import Apply

FALSE = apply("not", TRUE)
_HALF = Fraction(1, 2)
_LARGEST_FACTORIAL = 13


def known_value(call: Apply, arguments: list[Sum]) -> Sum | None:
    """The value of a function whose arguments have these normal forms, if it is a famous one."""
    turns = multiple_of(arguments[0], (PI, UNIT))
    if call.operation in CIRCULAR and turns is not None and turns.denominator in (1, 2, 3, 4, 6):
        return _at_standard_angle(float(evaluate(call, {})))
    if call.operation == "ln" and [term.coefficient for term in arguments[0]] == [1]:
        powers = arguments[0][0].powers
        if all(base == E for base, _ in powers):
            return constant(sum(exponent for _, exponent in powers))
    first, *others = map(multiple_of, arguments)
    return None if first is None or None in others else _at_number(call, first)


def _at_standard_angle(value: float) -> Sum | None:
    """There each value is 0, a pole, or the root of a number of thirds or quarters up to 4."""
    if not value**2 < 5:
        return None
    size = raised(constant(Fraction(value**2).limit_denominator(4)), _HALF)
    return multiplied(constant(1 if value > 0 else -1), size)


def _at_number(call: Apply, argument: Fraction) -> Sum | None:
    operation, value = call.operation, float(evaluate(call, {}))
    if not math.isfinite(value):
        return None
    if operation in COMPARISONS:
        return atom(TRUE if value else FALSE)
    if operation == "abs":
        return constant(abs(argument))
    if operation in ("asin", "acos", "atan") and abs(argument) in (_HALF, 1):
        share = Fraction(value / math.pi).limit_denominator(6)
        if math.isclose(share * math.pi, value):
            return multiplied(constant(share), atom(PI))
    is_factorial = operation == "gamma" and argument - 1 in range(_LARGEST_FACTORIAL + 1)
    is_step = operation in ("floor", "ceil", "sign")
    if is_step or is_factorial or (not argument and value.is_integer()):
        return constant(round(value))
    return None
