"""A formula as it was typed. Nothing is cancelled, so the tree still knows its domain."""

from fractions import Fraction
from typing import Annotated, Any, Literal

import msgspec

from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.records import Record

# fmt: off
Operation = Literal[
    # no arguments
    "pi", "e", "true",
    # two or more arguments
    "add", "mul", "min", "max", "and", "or",
    # two arguments; a constant exponent p/q with q odd takes the real root; log is (x, base)
    "sub", "div", "pow", "log", "mod", "lt", "le", "gt", "ge", "eq", "ne",
    # one argument
    "neg", "not", "sqrt", "cbrt", "abs", "sign", "floor", "ceil", "exp", "ln",
    "sin", "cos", "tan", "cot", "sec", "csc", "asin", "acos", "atan", "acot", "asec", "acsc",
    "sinh", "cosh", "tanh", "coth", "sech", "csch", "asinh", "acosh", "atanh",
    "erf", "erfc", "gamma", "lambertw", "lambertw_lower",
    # (order, x), for the derivatives of gamma
    "polygamma",
    # value, condition, value, condition, ...: the first that holds wins, else undefined
    "piecewise",
]
# fmt: on


class Numeral(Record, frozen=True, tag="numeral"):
    """An unsigned decimal such as "0.03" or "6.6e-34", kept as text so that it stays exact."""

    text: str

    @property
    def value(self) -> Fraction:
        return Fraction(self.text)


class Symbol(Record, frozen=True, tag="symbol"):
    """A variable or parameter, by its ASCII name: "x", "v_0", "omega", "Delta_v"."""

    name: str


class Apply(Record, frozen=True, tag="apply"):
    operation: Operation
    arguments: tuple["Node", ...] = ()


Node = Numeral | Symbol | Apply

# What the browser runs: a number, a symbol's name, or [operation, *programs].
Program = Annotated[Any, msgspec.Meta(title="Program")]


class Drawable(Record, frozen=True):
    """An expression that the page can typeset and evaluate."""

    text: str
    latex: str
    program: Program
    variables: tuple[str, ...]


# An equation is read as its left side minus its right. A rate, such as y' = x y, and a sequence,
# such as a_n = 1/n, are read as their right side, a function of a real variable.
FormulaKind = Literal["function", "equation", "rate", "sequence"]


class Rate(Record, frozen=True):
    """The derivative that a formula gives: dP/dt is Rate("P", "t", 1)."""

    unknown: str
    # None where nothing says, as in y' = y.
    variable: str | None
    order: int


class Domain(Record, frozen=True):
    """Where the caller says that a variable makes sense. None is no end."""

    variable: str
    lo: Node | None
    hi: Node | None


class Formula(Record, frozen=True):
    """What was typed, and how it was read."""

    source: str
    tree: Node
    latex: str
    variable: str
    variables: tuple[str, ...]
    dependent: str | None = None
    notes: tuple[str, ...] = ()
    kind: FormulaKind = "function"
    rate: Rate | None = None
    # Spellings such as Ef that are one symbol because the caller named them. Reread with these.
    declared: tuple[str, ...] = ()
    # With these, `tree` holds the restriction to the domain and the factors between the units.
    domain: Domain | None = None
    units: tuple[tuple[str, Unit], ...] = ()
    typed: Node | None = None
    # The parameters that are constants, and the teacher's nouns for symbols, such as "height".
    fixed: tuple[str, ...] = ()
    nouns: tuple[tuple[str, str], ...] = ()
    # For one of several curves: its name, and its LaTeX with any earlier ones still named.
    name: str | None = None
    by_name: str = ""

    @property
    def as_typed(self) -> Node:
        """The tree that `latex` shows. It relates quantities, whatever their units."""
        return self.typed or self.tree

    @property
    def converts_units(self) -> bool:
        return self.as_typed != self.tree

    @property
    def x_unit(self) -> Unit:
        return self.unit_of(self.variable) or PURE

    @property
    def y_unit(self) -> Unit:
        return self.unit_of(self.height_name) or PURE

    def unit(self, *, y: int = 0, x: int = 0) -> Unit:
        """The axes' units to these powers, as y=1, x=-1 for a slope. PURE if one is not known."""
        product = PURE
        for name, power in ((self.height_name, y), (self.variable, x)):
            unit = self.unit_of(name)
            if power and unit is None:
                return PURE
            product *= (unit or PURE) ** power
        return product

    def unit_of(self, name: str) -> Unit | None:
        """None if it is not known."""
        return dict(self.units).get(name)

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(name for name in self.variables if name != self.variable)

    @property
    def function_name(self) -> str:
        """The f of f(x) and f′(x): what the formula defines, or else a free letter."""
        given = self.name or self.dependent
        return given or self._first_unused("f", "g", "h", "F", "G", "Phi") or "f_out"

    @property
    def height_name(self) -> str:
        """The y of the vertical axis and of y = 2x + 1. If y is taken, the function's name."""
        own = None if self.dependent == self.name else self.dependent  # curves share one axis
        return own or self._first_unused("y") or self.function_name

    def _first_unused(self, *names: str) -> str | None:
        return next((name for name in names if name not in (self.variable, *self.variables)), None)
