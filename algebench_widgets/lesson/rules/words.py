"""Numbers, places and lists as they are written in a sentence."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from algebench_widgets.cas import Line, Number, Point
from algebench_widgets.formula import (
    Formula,
    Node,
    Symbol,
    parse_expression,
    plus,
    symbol_latex,
    times,
    to_latex,
)
from algebench_widgets.formula.algebra.structure import terms
from algebench_widgets.lesson.findings import Findings, PointName

_NOUNS = {
    "maximum": "peak",
    "minimum": "trough",
    "removable": "hole",
    "infinite": "vertical asymptote",
    "oscillating": "break",
}
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# In printed symbols. A form that follows the sliders earns more room than one that names a number.
_VERY_SHORT = 3
_LONGEST_CONSTANT = 9
_LONGEST_SYMBOLIC = 16


@dataclass(frozen=True)
class Words:
    findings: Findings

    @cached_property
    def x(self) -> str:
        return symbol_latex(self.findings.report.variable)

    @cached_property
    def y(self) -> str:
        return symbol_latex(height_name(self.findings.report.formula))

    @cached_property
    def _digits(self) -> int:
        """Enough significant digits to tell the landmarks apart."""
        places = self.findings.landmarks
        return next(
            (n for n in range(4, 15) if len({f"{x:.{n}g}" for x in places}) == len(places)), 4
        )

    def closed_form(self, number: Number) -> str | None:
        """The closed form, if it is short enough to read in passing."""
        if number.latex is None:
            return None
        longest = _LONGEST_SYMBOLIC if symbols_in(number.program) else _LONGEST_CONSTANT
        return number.latex if printed_length(number.latex) <= longest else None

    def amount(self, number: Number) -> str:
        """Such as "$\\pi$" or "about $1.421$"."""
        latex = self.closed_form(number)
        if not (latex and printed_length(latex) <= _VERY_SHORT) and self._is_negligible(number):
            return "almost $0$"
        return f"${latex}$" if latex else f"about ${decimal(number.approx)}$"

    def equation(self, symbol: str, number: Number, sign: str = "") -> str:
        if latex := self.closed_form(number):
            return f"${symbol} = {sign}{latex}$"
        return rf"${symbol} \approx {sign}{decimal(number.approx, self._digits)}$"

    def at(self, *points: Point) -> str:
        """Such as "$x = 0$ and $x = \\pm 2$"."""
        if len(points) > 2 and not all(self.closed_form(point.location) for point in points):
            points = tuple(replace(point, location=self._plain(point.location)) for point in points)
        places = [point.location.approx for point in points]
        phrases = []
        for point, place in zip(points, places, strict=True):
            paired = place != 0 and -place in places and self._takes_a_sign(point, points)
            if not paired or place > 0:
                phrases.append(self.equation(self.x, point.location, r"\pm " * paired))
        return listed(phrases)

    def at_family(self, name: PointName, kind: str) -> str | None:
        """Such as "$x = n \\pi$", if one short family holds every point of this kind."""
        listing = getattr(self.findings.report.features, name)
        families = [family for family in listing.families if family.first.kind == kind]
        strays = any(point.kind == kind and point.family is None for point in listing.points)
        if len(families) != 1 or strays or printed_length(families[0].latex) > _LONGEST_SYMBOLIC:
            return None
        return f"${self.x} = {families[0].latex}$"

    def line(self, line: Line) -> str:
        """Such as "$y = 2 x + 1$"."""
        tree = line_tree(line, self.findings.report.variable)
        exact = line.slope.text and line.intercept.text
        relation = "=" if exact else r"\approx"
        return f"${self.y} {relation} {to_latex(tree)}$"

    def _is_negligible(self, height: Number) -> bool:
        """Whether a starting height is nothing beside the level that the curve goes on to."""
        findings = self.findings
        later = [findings.end(1).value, *(turn.value for turn in findings.points("extrema"))]
        is_start = height == findings.report.features.y_intercept.value and height not in later
        return is_start and any(abs(height.approx) < 1e-6 * abs(n.approx) for n in later if n)

    def _plain(self, number: Number) -> Number:
        """In a list of decimals, only the very shortest closed forms are worth keeping."""
        return (
            number if printed_length(number.latex or "") <= _VERY_SHORT else Number(number.approx)
        )

    def _takes_a_sign(self, point: Point, points: Sequence[Point]) -> bool:
        """Whether ± in front of the positive one of a pair names both, at any values."""
        pair = [p.location for p in points if abs(p.location.approx) == abs(point.location.approx)]
        forms = [self.closed_form(number) or "" for number in pair]
        if not any(forms):
            return True
        same = len({form.lstrip("- ") for form in forms}) == 1
        return same and len(terms(parse_expression(pair[-1].text or "0"))) == 1


def point_noun(point: Point) -> str:
    return _NOUNS.get(point.kind, point.kind)


def height_name(formula: Formula) -> str:
    """The symbol on the vertical axis."""
    return formula.dependent or next((n for n in "yfgw" if n not in formula.variables), "F")


def line_tree(line: Line, variable: str) -> Node:
    slope, intercept = (
        parse_expression(number.text or f"{number.approx:.12g}")
        for number in (line.slope, line.intercept)
    )
    return plus(times(slope, Symbol(variable)), intercept)


def symbols_in(program: object) -> set[str]:
    if isinstance(program, list | tuple):
        return set().union(*map(symbols_in, program[1:]))
    return {program} if isinstance(program, str) else set()


def printed_length(latex: str) -> int:
    """Roughly how many symbols the LaTeX puts on the page."""
    bare = re.sub(r"\\(left|right|operatorname|text|mathrm)\b|[{}^_ ]", "", latex)
    return len(re.sub(r"\\[A-Za-z]+", "#", bare))


def decimal(value: float, digits: int = 4) -> str:
    """A rounded number as LaTeX."""
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    if power and 0 < int(power) < 6:
        return f"{float(f'{mantissa}e{power}'):.0f}"
    return rf"{mantissa} \times 10^{{{int(power)}}}" if power else mantissa


def listed(phrases: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *others, last = list(phrases) or [""]
    if not others:
        return last
    nested = any(" and " in phrase for phrase in (*others, last))
    return f"{', '.join(others)}{',' * nested} and {last}"


def counted(count: int, noun: str) -> str:
    """Such as "a hole" or "two holes"."""
    if count == 1:
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    return f"{_COUNTS[count] if count < len(_COUNTS) else 'many'} {noun}s"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
