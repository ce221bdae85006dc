"""Exact conversion between units of one dimension, of numbers and of trees."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from algebench_widgets.errors import InputError
from algebench_widgets.formula.build import ONE, PI, apply, joined, number
from algebench_widgets.formula.numeric import evaluate
from algebench_widgets.formula.tree import Node, Numeral
from algebench_widgets.formula.units.reading import read_quantity
from algebench_widgets.notation.units import Unit


def numeral(value: Fraction) -> Node:
    """As a decimal if it is one, such as 1e-9, and otherwise as a fraction."""
    written = (Decimal(abs(value.numerator)) / value.denominator).normalize()
    if Fraction(written) != abs(value):
        return number(value)
    text = f"{written:f}" if -5 < written.adjusted() < 6 else f"{written:e}".replace("+", "")
    return apply("neg", Numeral(text)) if value < 0 else Numeral(text)


def size_of(unit: Unit) -> Node:
    """How much one of it is in SI."""
    factors = unit.factors
    root = math.lcm(*(exponent.denominator for exponent in factors.values()))
    raised = Fraction(math.prod(Fraction(u.size) ** int(n * root) for u, n in factors.items()))
    turns = sum((named.pi * exponent for named, exponent in factors.items()), Fraction())
    exact = (
        Fraction(*(round(n ** (1 / root)) for n in raised.as_integer_ratio())) if root > 1 else 0
    )
    if exact**root == raised:
        raised, root = Fraction(exact), 1
    parts = []
    if raised != 1:
        size = numeral(raised)
        parts.append(size if root == 1 else apply("pow", size, number(Fraction(1, root))))
    if turns:
        parts.append(PI if turns == 1 else apply("pow", PI, number(turns)))
    return joined("mul", parts) if parts else ONE


def rescaled(tree: Node, old: Unit, new: Unit) -> Node:
    """A number of `old` as a number of `new`, whatever their zeros."""
    factor = size_of(old / new)
    return tree if factor == ONE else apply("mul", factor, tree)


def shifted(tree: Node, unit: Unit, by: Fraction) -> Node:
    """A number of `unit`, plus so much in SI."""
    if not by:
        return tree
    step = numeral(abs(by) / Fraction(evaluate_size(unit)).limit_denominator(10**6))
    return apply("add" if by > 0 else "sub", tree, step)


def evaluate_size(unit: Unit) -> float:
    return float(evaluate(size_of(unit), {}))


def converted(value: Any, old: Unit, new: Unit) -> Any:
    """A number or an array, without the tail of 0.30000000000000004."""
    if old == new:
        return value
    shift = float(old.zero - new.zero) / evaluate_size(new)
    result = np.asarray(value, dtype=float) * evaluate_size(old / new) + shift
    return np.vectorize(lambda x: float(f"{x:.15g}"), otypes=[float])(result)[()]


def in_unit(value: object, unit: Unit | None, what: str) -> Any:
    """A quantity as a plain number of `unit`. Whatever has no unit comes back as it is."""
    amount, given = read_quantity(value)
    if given is None:
        return amount
    if unit is None:
        raise InputError(f"{what} has no unit, so it cannot be given in {given.text}.")
    if given.dimension != unit.dimension:
        wanted = f"in {unit.text}" if unit else "a pure number"
        raise InputError(f"{what} is {wanted}, so it cannot be given in {given.text}.")
    return converted(amount, given, unit)
