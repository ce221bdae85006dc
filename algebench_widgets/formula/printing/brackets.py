"""What the text and LaTeX printers share: signs, and when a part needs brackets."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple


class Binding(IntEnum):
    """How tightly a printed part holds together."""

    OR = 0
    AND = 1
    COMPARISON = 2
    SUM = 3
    SIGNED = 4
    PRODUCT = 5
    POWER = 6
    ATOM = 7


class Printed(NamedTuple):
    text: str
    binding: Binding = Binding.ATOM


Bracket = Callable[[Printed, Binding], str]


def print_sum(terms: list[Printed], within: Bracket) -> Printed:
    text = terms[0].text
    for term in terms[1:]:
        if term.binding == Binding.SIGNED:
            text += " - " + term.text.replace("-", "", 1)
        else:
            text += " + " + within(term, Binding.PRODUCT)
    return Printed(text, Binding.SUM)


def print_difference(left: Printed, right: Printed, within: Bracket) -> Printed:
    return Printed(f"{left.text} - {within(right, Binding.PRODUCT)}", Binding.SUM)


def print_negation(part: Printed, within: Bracket) -> Printed:
    return Printed("-" + within(part, Binding.PRODUCT), Binding.SIGNED)
