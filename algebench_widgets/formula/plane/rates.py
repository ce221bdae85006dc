"""Read "dy/dx of x^2 + y^2 = 25 at (3, 4)", and related rates such as "… when dx/dt = 2"."""

import re

from algebench_widgets.formula.algebra.structure import mentions
from algebench_widgets.formula.build import apply
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.parsing.reading import parse_expression
from algebench_widgets.formula.plane.curve import rate_latex
from algebench_widgets.formula.printing.latex import symbol_latex, to_latex
from algebench_widgets.formula.problems import Derivative, pieces
from algebench_widgets.formula.problems.pieces import NAME
from algebench_widgets.formula.problems.problem import Printer, place_latex
from algebench_widgets.formula.problems.reading import bare
from algebench_widgets.formula.tree import Node
from algebench_widgets.formula.validate import MAX_LENGTH
from algebench_widgets.formula.walk import symbols_of

Given = tuple[tuple[str, Node], ...]

_FRACTION = re.compile(rf"\\[dt]?frac\s*\{{\s*d\s*({NAME})\s*\}}\s*\{{\s*d\s*({NAME})\s*\}}")
_RATE = rf"d\s*(?P<name>{NAME})\s*/\s*d\s*(?P<by>{NAME})"
_OPENING = re.compile(rf"(?:{_RATE}|y['′])\s*(?:(?:of|for|if|given|where|from)\b|:)")
_CLAUSE = re.compile(r"\b(?:at(?: the point)?|when|where|given|with|and|if)\b")
_HOW = "Write it as dy/dx of x^2 + y^2 = 25 at (3, 4), or dy/dt of … when dx/dt = 2."


class ImplicitDerivative(Derivative, frozen=True, kw_only=True, tag="derivative"):
    """The rate of `dependent`, where `tree` equals `right`. The letters with `rates` vary too."""

    right: Node
    dependent: str
    point: Given = ()
    rates: Given = ()

    @property
    def difference(self) -> Node:
        return apply("sub", self.tree, self.right)

    @property
    def moving(self) -> tuple[str, ...]:
        """The letters that are functions of the variable."""
        return (*(name for name, _ in self.rates), self.dependent)

    @property
    def parameters(self) -> tuple[str, ...]:
        trees = (self.difference, *(value for _, value in (*self.point, *self.rates)))
        names = {name for tree in trees for name in symbols_of(tree)}
        return tuple(sorted(names - {self.variable, *self.moving, *dict(self.point)}))

    def latex(self, write: Printer = to_latex) -> str:
        rate = rate_latex(self.dependent, self.variable)
        names = ", ".join(symbol_latex(name) for name, _ in self.point)
        numbers = ", ".join(place_latex(at) for _, at in self.point)
        place = f"({names}) = ({numbers})" if len(self.point) > 1 else f"{names} = {numbers}"
        return rf"\left.{rate}\right|_{{{place}}}" if self.point else rate


def read_implicit(source: object) -> ImplicitDerivative | None:
    """None for text that does not set out to be such a problem."""
    if not isinstance(source, str) or len(source) > MAX_LENGTH:
        return None
    text = bare(_FRACTION.sub(r" d\1/d\2 ", source))
    if not (opening := _OPENING.match(text)) or "=" not in text:
        return None
    dependent, variable = (
        pieces.variable(opening[n] or d) for n, d in (("name", "y"), ("by", "x"))
    )
    equation, *clauses = filter(None, pieces.arguments(_CLAUSE.sub(",", text[opening.end() :])))
    if equation.count("=") != 1:
        raise FormulaError(f"This needs one equation. {_HOW}")
    left, right = map(parse_expression, equation.split("="))
    names = symbols_of(apply("sub", left, right))
    point, rates = _given(clauses, variable)
    for name in (dependent, *point, *rates):
        if name not in names:
            raise FormulaError(f"The equation has no {name}.")
    if dependent in (variable, *rates):
        raise FormulaError(f"d{dependent}/d{variable} is known already.")
    if not rates and variable not in names:
        raise FormulaError(f"The equation has no {variable}, so give another rate. {_HOW}")
    if variable == "t" and "x" in names and "x" not in (dependent, *rates):
        raise FormulaError("Give dx/dt too, as in … when dx/dt = 2. It is 0 if x stays put.")
    if any(mentions(value, name) for value in point.values() for name in point):
        raise FormulaError(f"Give the point in numbers. {_HOW}")
    given = {"point": tuple(point.items()), "rates": tuple(rates.items())}
    return ImplicitDerivative(left, variable, right=right, dependent=dependent, **given)  # type: ignore[arg-type]


def _given(clauses: list[str], variable: str) -> tuple[dict[str, Node], dict[str, Node]]:
    point: dict[str, Node] = {}
    rates: dict[str, Node] = {}
    for clause in clauses:
        name, equals, value = clause.rpartition("=")
        pair = pieces.arguments(pieces.unbracketed(value))
        if len(pair) == 2 and re.sub(r"\s", "", name) in ("", "(x,y)"):
            point |= zip("xy", map(parse_expression, pair), strict=True)
        elif rate := re.fullmatch(_RATE, name.strip()):
            if pieces.variable(rate["by"]) != variable:
                raise FormulaError(f"Give every rate with respect to {variable}.")
            rates[pieces.variable(rate["name"])] = parse_expression(value)
        elif equals:
            point[pieces.variable(name)] = parse_expression(value)
        else:
            raise FormulaError(f"{clause!r:.40} is not a point, a value or a rate. {_HOW}")
    return point, rates
