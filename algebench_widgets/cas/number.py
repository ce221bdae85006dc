"""A number with its closed form: what a report holds, and what a quiz computes with."""

import math
import re
from fractions import Fraction
from functools import cached_property, lru_cache

from algebench_widgets.errors import InputError
from algebench_widgets.formula import (
    Node,
    Operation,
    Program,
    apply,
    number,
    parse_expression,
    simplified,
    symbols_of,
    to_latex,
    to_program,
    to_text,
)
from algebench_widgets.notation.decimals import decimal_latex, rounded
from algebench_widgets.records import Record

# The significant figures of a decimal that stands in for a closed form.
FIGURES = 3
_LONGEST_FORM = 34
# Functions beyond a first course, and numerals of seven figures or more.
_UNREADABLE = re.compile(r"lambertw|gamma\(|erf|Piecewise|abs|floor|[1-9]\d{5,}[1-9]")
# Nobody can count the zeros of 150000000.
_LONG_AND_ROUND = re.compile(r"-?[1-9]\d\d0{5,}")
_WHOLE_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})")


@lru_cache(maxsize=2048)
def parsed(text: str, symbols: tuple[str, ...] = ()) -> Node:
    """`parse_expression`, remembered, for the short texts of closed forms."""
    return number(int(text)) if _WHOLE_NUMBER.fullmatch(text) else parse_expression(text, symbols)


class Number(Record, frozen=True, dict=True):
    """A finite number, with its closed form where one is known.

    In a report, `latex`, `text` and `program` are all set or all None. They stay symbolic in the
    parameters, and `approx` is taken at the report's values. Arithmetic keeps the closed form:

    >>> half = Number.exactly(1) / Number.exactly(2)
    >>> half.text, half.approx, half.equation("x")
    ('1/2', 0.5, 'x = \\\\frac{1}{2}')
    """

    approx: float
    latex: str | None = None
    text: str | None = None
    program: Program = None

    @classmethod
    def of(cls, tree: Node, approx: float) -> "Number":
        """The closed form `tree`, whose value is known to be `approx`."""
        made = cls(approx, *_printed(tree))
        vars(made)["tree"] = tree
        return made

    @classmethod
    def exactly(cls, value: float | Fraction) -> "Number":
        return cls.of(number(value), float(value))

    @cached_property
    def tree(self) -> Node | None:
        try:
            return parsed(self.text) if self.text else None
        except InputError:  # too long or too deep to read back
            return None

    @cached_property
    def tidied(self) -> "Number":
        """In the style that arithmetic gives, so that a key looks like its distractors."""
        if self.tree is None:
            return self.rounded()
        tidied = Number.of(simplified(self.tree), self.approx)
        return tidied if tidied.form else Number.of(self.tree, self.approx)

    @cached_property
    def form(self) -> str | None:
        """The closed form as text, if it is one that a learner could reach and read."""
        text = self.text or ""
        return text if 0 < len(text) <= _LONGEST_FORM and not _UNREADABLE.search(text) else None

    @cached_property
    def is_symbolic(self) -> bool:
        return bool(self.form and self.tree and symbols_of(self.tree))

    @property
    def spelling(self) -> str:
        """Formula text that loses no precision: the closed form, or else every digit."""
        return self.text or repr(self.approx)

    @property
    def shown(self) -> str:
        """LaTeX for a learner: the closed form if it is readable, or else a decimal."""
        if _LONG_AND_ROUND.fullmatch(self.text or ""):
            return decimal_latex(self.approx)
        return self.latex if self.form and self.latex else short_decimal(self.approx)

    def equation(self, left: str, *, roughly: bool = False) -> str:
        """LaTeX such as "x = 2" or "x \\approx 2.82"."""
        is_exact = self.form or (not roughly and rounded(self.approx, FIGURES) == self.approx)
        return f"{left} = {self.shown}" if is_exact else rf"{left} \approx {self.shown}"

    def rounded(self) -> "Number":
        """Without its closed form, and so shown as a decimal."""
        return Number(self.approx)

    def __add__(self, other: "Number") -> "Number":
        return self._with("add", other, self.approx + other.approx)

    def __sub__(self, other: "Number") -> "Number":
        return self._with("sub", other, self.approx - other.approx)

    def __mul__(self, other: "Number") -> "Number":
        return self._with("mul", other, self.approx * other.approx)

    def __truediv__(self, other: "Number") -> "Number":
        return self._with("div", other, self.approx / other.approx if other.approx else math.nan)

    def __neg__(self) -> "Number":
        return self * Number.exactly(-1)

    def _with(self, operation: Operation, other: "Number", approx: float) -> "Number":
        if self.tree is None or other.tree is None or not math.isfinite(approx):
            return Number(approx)
        tree = simplified(apply(operation, self.tree, other.tree))
        return Number.of(tree, 0.0 if tree == number(0) else approx)


def short_decimal(value: float, digits: int = FIGURES) -> str:
    """LaTeX with just that many figures. Raises OverflowError if the value is not finite."""
    if not math.isfinite(value):
        raise OverflowError("The number cannot be written down.")
    return decimal_latex(value, digits, strict=True)


@lru_cache(maxsize=4096)
def _printed(tree: Node) -> tuple[str, str, Program]:
    return to_latex(tree), to_text(tree), to_program(tree)
