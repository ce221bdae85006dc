"""What the page works out for a tool, in decimals. js/function/tools/quantities.ts does the work.

Each gives its `name` a value, which later programs read: NaN where none is found. A list, such
as Roots, is read as "name.0", "name.1"…, or row by row by a layer that has it among its `columns`.
`y` and `dy` are programs along the lesson's variable.
"""

from typing import Literal

from algebench_widgets.formula import Program
from algebench_widgets.records import Record


class Quantity(Record, frozen=True, tag_field="kind"):
    name: str


class Value(Quantity, frozen=True, tag="value"):
    """A program's value. Only this kind is also worked out in Python, for a still picture."""

    program: Program


class Height(Quantity, frozen=True, tag="height"):
    """`y` at a place, true even at a break. A `side` gives the limit from the left or the right."""

    y: Program
    at: Program
    side: Literal[-1, 0, 1] = 0


class Slope(Quantity, frozen=True, tag="slope"):
    """The derivative at a place, where there is one. At an end of the domain it is one-sided."""

    y: Program
    dy: Program
    at: Program


class Integral(Quantity, frozen=True, tag="integral"):
    """Signed. It has no value across a pole or a gap, nor where the quadrature does not settle."""

    y: Program
    over: tuple[Program, Program]


class Sum(Quantity, frozen=True, tag="sum"):
    """Of `term`, as INDEX counts from 0. The name of the list `each` stands for its rows."""

    term: Program
    count: Program
    each: str | None = None


class Highest(Quantity, frozen=True, tag="highest"):
    """The list of the least upper bounds of `y` on `count` equal, closed strips, in order."""

    y: Program
    over: tuple[Program, Program]
    count: Program


class Running(Quantity, frozen=True, tag="running"):
    """The list of the integrals of `y` from the first place to each edge of `count` strips.

    It is for drawing, and looks for no pole.
    """

    y: Program
    over: tuple[Program, Program]
    count: Program


class Rest(Quantity, frozen=True, tag="rest"):
    """The list `of`, without its first row."""

    of: str


class AlongCurve(Quantity, frozen=True, tag="along"):
    """The integral of `weight` by the length of the graph of `y`. A jump adds nothing."""

    y: Program
    over: tuple[Program, Program]
    weight: Program = 1


class Roots(Quantity, frozen=True, tag="roots"):
    """The list of the isolated zeros of `y`, strictly between two places."""

    y: Program
    over: tuple[Program, Program]


class Breaks(Quantity, frozen=True, tag="breaks"):
    """The list of the places on a closed stretch where `y` breaks, or its domain ends."""

    y: Program
    over: tuple[Program, Program]


class Summits(Quantity, frozen=True, tag="summits"):
    """The list of the places where `y` is highest on a closed stretch. Empty if none is."""

    y: Program
    over: tuple[Program, Program]


class Reach(Quantity, frozen=True, tag="reach"):
    """How far `y` stays below 0, going to one `side` of a place; infinite if no end is found.

    It stops at a break too, unless it `leaps` breaks and gaps.
    """

    y: Program
    at: Program
    side: Literal[-1, 1]
    leaps: bool = False


class Iterates(Quantity, frozen=True, tag="iterates"):
    """The list of `start`, `y` at that, and so on, for `count` steps or up to a break in `y`."""

    y: Program
    start: Program
    count: Program


class Series(Quantity, frozen=True, tag="series"):
    """The list of Taylor coefficients, from degree 0, as far as they are found."""

    y: Program
    at: Program
    degree: Program


AnyQuantity = (
    Value
    | Height
    | Slope
    | Integral
    | Sum
    | Roots
    | Breaks
    | Summits
    | Reach
    | Iterates
    | Series
    | Highest
    | Running
    | Rest
    | AlongCurve
)


def has_value(program: Program) -> Program:
    """The condition that a program is a finite number."""
    return ["eq", ["mul", 0, program], 0]


def has_none(program: Program) -> Program:
    return ["not", has_value(program)]


def only_if(condition: Program, program: Program) -> Program:
    return ["piecewise", program, condition]
