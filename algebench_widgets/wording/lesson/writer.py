"""Turn a phrase into text. A slot is written according to what it holds:

| Slot | Text |
|---|---|
| Number | $\\pi$, or about $1.421$. `{n:x}` gives $x = \\pi$, `{n:y}` gives $y = \\pi$. |
| Points, Family, Line | $x = 0$ and $x = \\pm 2$; $x = n \\pi$; $y = 2 x + 1$ |
| Node, RealSet | its LaTeX, with no dollar signs |
| list | a, b and c |
| None, or left out | nothing |

`{x}` and `{y}` are the symbols on the axes, and `{subject}` is what the curve stands for.
Where an axis has a unit, its places and the slots named in `_AXIS_OF_SLOT` are figures with it.
"""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import Formatter
from typing import Any, NamedTuple

from msgspec.structs import replace

from algebench_widgets.cas import Family, Line, Number, Point, RealSet, Report
from algebench_widgets.formula import (
    Node,
    Symbol,
    parse_expression,
    plus,
    symbol_latex,
    times,
    to_latex,
)
from algebench_widgets.notation.decimals import decimal_latex, rounded
from algebench_widgets.notation.units import Unit
from algebench_widgets.wording.lesson.nouns import Noun, counted
from algebench_widgets.wording.phrase import Phrase, Template

# In printed symbols. A form that follows the sliders earns more room than one that names a number.
VERY_SHORT = 3
LONGEST_SYMBOLIC = 16
_LONGEST_CONSTANT = 9
_SUBJECTS = {"equation": "the difference", "rate": "the rate"}
_HEIGHTS = ("height", "level", "low", "high", "value", "before", "after")
_AXIS_OF_SLOT = dict.fromkeys(_HEIGHTS, "y") | {"period": "x", "slope": "slope"}
_USUAL_DIGITS = 4
_ROUNDING = 1e-13


class _Quantity(NamedTuple):
    number: Number
    unit: Unit


class Written(NamedTuple):
    text: str
    # Whether it holds a rounded number, which is true at the report's values only.
    rounded: bool

    @property
    def sentence(self) -> str:
        return f"{self.text[:1].upper()}{self.text[1:]}."


def write(
    phrase: Phrase, report: Report, places: Sequence[float], *, in_figures: bool = True
) -> Written:
    """The phrase as text, with enough digits to tell `places` apart, and its own amounts too.

    Without `in_figures`, a number with a unit keeps its closed form, as one with none does.
    """
    slots = (slot for part in phrase.walk() for slot in part.slots.values())
    amounts = {slot.approx for slot in slots if isinstance(slot, Number)}
    writer = _Writer(report, _digits_to_separate(places), _digits_to_separate(amounts), in_figures)
    text = writer.format_field(phrase, "")
    if family := writer.last_family:
        before, written, after = text.rpartition(writer.format_field(family, ""))
        text = f"{before}{written} (${symbol_latex(family.index)}$ an integer){after}"
    return Written(text, writer.rounded)


@dataclass
class _Writer(Formatter):
    report: Report
    place_digits: int
    amount_digits: int
    in_figures: bool
    rounded: bool = False
    last_family: Family | None = None

    @property
    def _axes(self) -> dict[str, str]:
        names = {"x": self.report.variable, "y": self.report.formula.height_name}
        return {axis: symbol_latex(name) for axis, name in names.items()}

    @property
    def _units(self) -> dict[str, Unit]:
        formula = self.report.formula
        units = {"x": formula.x_unit, "y": formula.y_unit, "slope": formula.unit(y=1, x=-1)}
        return units if self.in_figures else {}

    def get_value(self, key: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if key == "subject":
            formula = self.report.formula
            noun = dict(formula.nouns).get(formula.height_name)
            return f"the {noun}" if noun else _SUBJECTS.get(formula.kind, "the curve")
        value, unit = kwargs.get(key), self._units.get(_AXIS_OF_SLOT.get(key, ""))
        if isinstance(value, Number) and unit:
            return _Quantity(value, unit)
        return self._axes.get(key) or value

    def format_field(self, value: Any, format_spec: str) -> str:
        match value:
            case Phrase(Noun() as noun, slots):
                return counted(slots.get("count"), noun.value)
            case Phrase(template, slots):
                # An empty slot leaves a space too many.
                return re.sub(r" +(?=[ .:,]|$)", "", self.vformat(template.value, (), slots))
            case Template():
                return str(value.value)
            case list():
                return _listed(self.format_field(part, format_spec) for part in value)
            case _Quantity(number) if format_spec in self._axes:
                return self._equation(format_spec, number)
            case _Quantity(number, unit):
                side, exact = self._measured(number, unit, self.amount_digits)
                return f"{'about ' * (not exact and format_spec != 'bare')}${side}$"
            case Number() if format_spec in self._axes:
                return self._equation(format_spec, value)
            case Number():
                return self._amount(value, about=format_spec != "bare")
            case Point():
                return self._places([value])
            case tuple():
                return self._places(value)
            case Family():
                self.last_family = value
                return f"${self._axes['x']} = {value.latex}$"
            case Line():
                if self.report.formula.converts_units:  # or it would show the factors between them
                    value = replace(
                        value, slope=value.slope.rounded(), intercept=value.intercept.rounded()
                    )
                exact = bool(value.slope.text and value.intercept.text)
                return self._related(
                    self._axes["y"], exact, to_latex(line_tree(value, self.report.variable))
                )
            case RealSet():
                return value.latex or ""
        return to_latex(value) if isinstance(value, Node) else str(value or "")

    def _amount(self, number: Number, about: bool) -> str:
        if latex := short_form(number):
            return f"${latex}$"
        self.rounded = True
        return f"{'about ' * about}${decimal_latex(number.approx, self.amount_digits)}$"

    def _measured(self, number: Number, unit: Unit, digits: int) -> tuple[str, bool]:
        """In figures, as a physicist wants it, and whether they are exact."""
        self.rounded |= number.latex is None or bool(symbols_in(number.program))
        exact = bool(number.latex) and rounded(number.approx, digits) == number.approx
        figures = decimal_latex(number.approx, digits)
        return unit.after_latex(figures) if number.approx or unit.zero else figures, exact

    def _equation(self, axis: str, number: Number, sign: str = "") -> str:
        symbol, latex = self._axes[axis], short_form(number)
        # Whoever fixes the constants wants 500 nm, and not Lambert's function.
        latex = None if self.report.formula.fixed and "lambertw" in number.spelling else latex
        if unit := self._units.get(axis):
            side, exact = self._measured(number, unit, self.place_digits)
            return self._related(symbol, exact, sign + side)
        side = latex or decimal_latex(number.approx, self.place_digits)
        return self._related(symbol, bool(latex), sign + side)

    def _related(self, symbol: str, exact: bool, side: str) -> str:
        self.rounded |= not exact
        return f"${symbol} = {side}$" if exact else rf"${symbol} \approx {side}$"

    def _places(self, points: Sequence[Point]) -> str:
        places = [point.location for point in points]
        if len(places) > 2 and not all(map(short_form, places)):
            # In a list of decimals, only the very shortest closed forms are worth keeping.
            places = [
                n if printed_length(n.latex or "") <= VERY_SHORT else Number(n.approx)
                for n in places
            ]
        written = []
        for place in places:
            paired = any(_are_opposite(place, other) for other in places)
            if not paired or place.approx > 0:
                written.append(self._equation("x", place, r"\pm " * paired))
        return _listed(written)


def _are_opposite(a: Number, b: Number) -> bool:
    """Whether ± in front of the positive one names both, at any values."""
    if a.approx == 0 or a.approx != -b.approx:
        return False
    negative, positive = sorted((a, b), key=lambda number: number.approx)
    forms = {(short_form(number) or "").lstrip("- ") for number in (negative, positive)}
    is_sum = isinstance(positive.program, list | tuple) and positive.program[0] in ("add", "sub")
    return forms == {""} or (len(forms) == 1 and not is_sum)


def _digits_to_separate(numbers: Collection[float]) -> int:
    """One digit more than it takes to tell neighbours apart."""
    shares = [(b - a) / max(-a, b) for a, b in pairwise(sorted(numbers)) if a < b]
    needed = (math.ceil(-math.log10(share)) + 1 for share in shares if _ROUNDING < share < 1)
    return max([_USUAL_DIGITS, *needed])


def short_form(number: Number) -> str | None:
    """The closed form, if it is short enough to read in passing."""
    longest = LONGEST_SYMBOLIC if symbols_in(number.program) else _LONGEST_CONSTANT
    return number.latex if printed_length(number.latex or "") <= longest else None


def line_tree(line: Line, variable: str) -> Node:
    slope, intercept = (
        each.tree or parse_expression(f"{each.approx:.12g}")
        for each in (line.slope, line.intercept)
    )
    return plus(times(slope, Symbol(variable)), intercept)


def symbols_in(program: object) -> set[str]:
    if isinstance(program, list | tuple):
        return set().union(*map(symbols_in, program[1:]))
    return {program} if isinstance(program, str) else set()


def printed_length(latex: str) -> int:
    """Roughly how many symbols the LaTeX puts on the page."""
    bare = re.sub(r"\\(left|right|operatorname|text|mathrm)\b|[{}^_ ]", "", latex)
    return len(re.sub(r"\\(?!arc|exp)[A-Za-z]+", "#", bare))


def if_short(node: Node, longest: int) -> Node | None:
    return node if printed_length(to_latex(node)) <= longest else None


def _listed(phrases: Iterable[str]) -> str:
    *others, last = list(phrases) or [""]
    nested = any(" and " in phrase for phrase in (*others, last))
    return f"{', '.join(others)}{',' * nested} and {last}" if others else last
