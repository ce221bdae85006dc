"""From what was typed to a Curve. What is none of the four kinds is refused by name."""

import re
import sys
from collections.abc import Iterable, Sequence

import numpy as np

from algebench_widgets.formula.algebra.simplify import expanded, simplified
from algebench_widgets.formula.algebra.structure import mentions, split_restriction
from algebench_widgets.formula.build import ZERO, apply, is_a
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.repair import restore_backslashes
from algebench_widgets.formula.numeric import evaluate
from algebench_widgets.formula.parsing.definitions import Head
from algebench_widgets.formula.parsing.kinds import rate_of
from algebench_widgets.formula.parsing.reading import parse_expression, read_formula
from algebench_widgets.formula.parsing.statement import split_formulas
from algebench_widgets.formula.plane.curve import (
    Curve,
    Implicit,
    Parametric,
    Polar,
    SlopeField,
    slope_of,
)
from algebench_widgets.formula.problems import pieces
from algebench_widgets.formula.tree import Formula, Node, Rate, Symbol
from algebench_widgets.formula.validate import MAX_LENGTH
from algebench_widgets.formula.walk import substitute, symbols_of

_ANGLES = ("theta", "vartheta", "phi", "varphi", "t")
_TIMES = ("t", "theta", "s", "u", "phi")
_VECTOR_NAME = re.compile(
    r"^(?:\(\s*x\s*,\s*y\s*\)|[^\s=(),]+\s*\(\s*\\?\w+\s*\))\s*=\s*(?=[(<\[])"
)
_ANGLE_BRACKETS = {
    r"\langle": "(",
    r"\rangle": ")",
    "⟨": "(",
    "⟩": ")",
    r"\left(": "(",
    r"\right)": ")",
}
_BETWEEN_COORDINATES = re.compile(r"(?:,?\s+and\s+|,?\s*\n\s*)(?=[xy]\s*(?:\(\w+\))?\s*=)")
_INITIAL_VALUE = re.compile(r"(?:[,;]|\s(?:with|and))\s*(\w+)\s*\(([^()=]+)\)\s*=([^,;=]+)$")
_COMPARISON = re.compile(r"[<>≤≥≠⩽⩾]|!=|\\(?:[lg]eq?|[lg]t|neq?)(?![a-z])")
_EXAMPLES = "x^2 + y^2 = 25, (cos t, sin 2t), r = 1 + cos θ or y' = x - y"


def read_curve(source: object, declared: Iterable[str] = ()) -> Curve:
    """Read text, LaTeX, a SymPy equation, or a pair of coordinates. `declared` names parameters.

    >>> read_curve("r = 1 + cos θ").latex()
    'r = 1 + \\\\cos\\\\left(\\\\theta\\\\right)'
    """
    names = tuple(declared)
    text = curve_text(source)
    if coordinates := _coordinates(text):
        return _parametric(coordinates, names)
    starts = []
    while initial := _INITIAL_VALUE.search(text):
        text = text[: initial.start()]
        starts.append(initial.groups())
    formula = _one_formula(text, names)
    if field := _slope_field(formula, starts[::-1]):
        return field
    if starts:
        raise FormulaError("An initial value belongs with a slope, as in y' = y, y(0) = 1.")
    curve = _polar(formula) or _implicit(formula, names)
    if isinstance(curve, Implicit) and expanded(curve.difference) == ZERO:
        raise FormulaError("The two sides are always equal, so this is a region and not a curve.")
    return curve


def curve_text(source: object) -> str:
    """The curve as text that `read_curve` reads."""
    if isinstance(source, tuple | list):
        return f"({', '.join(read_formula(part).source for part in source)})"
    if not isinstance(source, str):
        # Whoever holds a SymPy object has imported SymPy already.
        if (sympy := sys.modules.get("sympy")) and isinstance(source, sympy.Equality):
            return read_formula(source).source
        raise FormulaError(
            f"Give the curve as text, such as {_EXAMPLES}, not as {type(source).__name__}."
        )
    if len(source) > MAX_LENGTH:
        raise FormulaError(
            f"The curve has {len(source):,} characters; the limit is {MAX_LENGTH:,}."
        )
    if not source.strip():
        raise FormulaError(f"The curve is empty. Try {_EXAMPLES}.")
    return restore_backslashes(source)[0].strip().strip("$").strip()


def _coordinates(text: str) -> list[str] | None:
    """The formulas of x and y, if there are several, each with any range that was given."""
    bare = text.replace(r"\left\langle", "(").replace(r"\right\rangle", ")")
    for bracket, plain in _ANGLE_BRACKETS.items():
        bare = bare.replace(bracket, plain)
    bare = re.sub(r"^<([^<>]*)>", r"(\1)", _VECTOR_NAME.sub("", bare))
    if bare[0] in "([":
        end = pieces.closing(bare, 0)
        if len(parts := pieces.arguments(bare[1 : end - 1])) > 1:
            return [f"{part} {bare[end:]}" for part in parts]
    if _INITIAL_VALUE.search(text) and not re.match(r"[xy]\s*\(\w+\)\s*=", text):
        return None
    parts = split_formulas(_BETWEEN_COORDINATES.sub(", ", text))
    return parts if len(parts) > 1 else None


def _parametric(texts: Sequence[str], declared: tuple[str, ...]) -> Parametric:
    formulas = [read_formula(text, declared=declared) for text in texts]
    defined = [formula.dependent for formula in formulas]
    if len(texts) == 3 and set(defined) in ({None}, {"x", "y", "z"}):
        raise FormulaError("Three coordinates make a space curve. Only plane curves are drawn.")
    if any(formula.rate for formula in formulas):
        raise FormulaError("This is a system of differential equations. Give one, as y' = x - y.")
    names = {name for formula in formulas for name in formula.variables}
    is_pair = defined in (["x", "y"], ["y", "x"], [None, None]) and not names & {"x", "y"}
    if not is_pair or any(formula.kind == "equation" for formula in formulas):
        raise FormulaError(
            "These are several formulas. Give one curve, or its two coordinates in terms of t, "
            "as in x = t^2, y = t^3."
        )
    free = sorted(names - set(declared))
    variable = next((name for name in _TIMES if name in free), free[0] if free else None)
    if variable is None:
        raise FormulaError("This is a single point. Write its coordinates in terms of t.")
    (x, x_range), (y, y_range) = (_along(formula, variable) for formula in formulas)
    if x_range and y_range and x_range != y_range:
        raise FormulaError(f"The two coordinates have different ranges of {variable}. Give one.")
    if defined[0] == "y":
        x, y = y, x
    return Parametric(x, y, variable=variable, over=x_range or y_range)


def _along(formula: Formula, variable: str) -> tuple[Node, tuple[Node, Node] | None]:
    """A formula's body, and the range `lo ≤ variable ≤ hi` if that is its restriction."""
    if variable in formula.variables:
        formula = read_formula(formula.source, variable, declared=formula.declared)
    body, condition = split_restriction(formula.tree)
    lows, highs = [], []
    for limit in condition.arguments if condition and is_a(condition, "and") else ():
        if is_a(limit, "lt", "le", "gt", "ge"):
            below, above = limit.arguments[:: 1 if is_a(limit, "lt", "le") else -1]
            lows += [below] if above == Symbol(variable) and not mentions(below, variable) else []
            highs += [above] if below == Symbol(variable) and not mentions(above, variable) else []
    if condition and is_a(condition, "and") and len(condition.arguments) == 2 and lows and highs:
        return body, (lows[0], highs[0])
    return formula.tree, None


def _one_formula(text: str, declared: tuple[str, ...]) -> Formula:
    try:
        return read_formula(text, declared=declared)
    except FormulaError:
        if (sign := _COMPARISON.search(text)) and "=" not in text[: sign.start()]:
            cause = "This is an inequality, which is a region. Write = for its boundary."
            raise FormulaError(cause, text, *sign.span()) from None
        raise


def _slope_field(formula: Formula, starts: Sequence[Sequence[str]]) -> SlopeField | None:
    rate, tree = formula.rate, formula.tree
    if rate is None and formula.kind == "equation":
        rate, tree = _solved_for_rate(formula)
    if rate is None:
        return None
    if rate.order > 1:
        raise FormulaError(
            "This is a differential equation of higher order. A slope field needs y' = f(x, y)."
        )
    if any(name != rate.unknown for name, _, _ in starts):
        raise FormulaError(f"Write an initial value as {rate.unknown}(0) = 1.")
    if any(rate_of(Head(name), ()) for name in symbols_of(tree)):
        raise FormulaError("Solve the equation for its one derivative, as in y' = x - y.")
    points = tuple((parse_expression(x), parse_expression(y)) for _, x, y in starts)
    variable = rate.variable or ("x" if rate.unknown == "y" else "t")
    return SlopeField(tree, points, axes=(variable, rate.unknown))


def _solved_for_rate(formula: Formula) -> tuple[Rate | None, Node]:
    """y' + y = x as y' = x - y."""
    rates = {name: rate_of(Head(name), formula.variables) for name in formula.variables}
    name = max(rates, key=lambda name: getattr(rates[name], "order", 0), default="")
    if not rates.get(name):
        return None, formula.tree
    factor = slope_of(formula.tree, name)
    rest = substitute(formula.tree, {name: ZERO})
    return rates[name], simplified(apply("neg", apply("div", rest, factor)))


def _polar(formula: Formula) -> Polar | None:
    names = set(formula.variables)
    angle = next((name for name in _ANGLES if name in names), "theta")
    if names & {"x", "y"}:
        return None
    if formula.dependent in _ANGLES[:-1]:
        raise FormulaError("A polar curve gives r in terms of θ. Write this line as y = m x.")
    if formula.dependent != "r" and not (formula.kind == "equation" and {"r", angle} <= names):
        return None
    body, over = _along(formula, angle)
    if body == ZERO:
        raise FormulaError("This is a single point, the origin.")
    return Polar(
        body if formula.dependent else _solved_for_r(body, angle), variable=angle, over=over
    )


def _solved_for_r(difference: Node, angle: str) -> Node:
    """r from an equation that is linear in r, or from r² = g(θ) where -√g draws the same as √g."""
    factor = slope_of(difference, "r")
    rest = apply("neg", substitute(difference, {"r": ZERO}))
    if not mentions(factor, "r"):
        return simplified(apply("div", rest, factor))
    half = simplified(apply("div", factor, apply("mul", Symbol("r"), parse_expression("2"))))
    square = simplified(apply("div", rest, half))
    if not mentions(square, "r"):
        angles = np.linspace(0.1, 6.2, 23)
        values = dict.fromkeys(symbols_of(square), 1.37)
        here, opposite = (evaluate(square, values | {angle: angles + by}) for by in (0, np.pi))
        if np.allclose(here, opposite, equal_nan=True):
            return apply("sqrt", square)
    raise FormulaError("This polar equation has several values of r. Give one, as r = sqrt(θ).")


def _implicit(formula: Formula, declared: tuple[str, ...]) -> Implicit:
    body, condition = split_restriction(formula.tree)
    names = {*formula.variables, formula.dependent}
    is_height = formula.kind != "equation" and formula.dependent not in ("x", "y")
    if {"x", "y"} <= names and (is_height or "z" in names - set(declared)):
        raise FormulaError(
            "This is a surface, with three variables. For one of its level curves, put a number "
            "for the third, as in x^2 + y^2 = 4."
        )
    if formula.kind == "equation":
        left, right = body.arguments if is_a(body, "sub") else (body, ZERO)
        if condition is None:  # a restriction binds to the side that it follows
            right, condition = split_restriction(right)
        if right != ZERO and re.search(r"=\s*0\s*(?:$|[,;{])", formula.source):
            left, right = body, ZERO
        return Implicit(left, right, condition, axes=_axes(formula, declared))
    if formula.dependent is None or formula.kind == "sequence":
        raise FormulaError(
            f"This has no =, so it is a function: open it with FunctionAnalysis. A curve is "
            f"written as {_EXAMPLES}."
            if formula.dependent is None
            else "This is a sequence, not a curve. Open it with FunctionAnalysis."
        )
    if formula.dependent in ("x", "y") and "t" not in names - set(declared):
        return Implicit(Symbol(formula.dependent), body, condition)
    across = "x" if not formula.variables else formula.variable
    return Implicit(Symbol(formula.dependent), body, condition, axes=(across, formula.dependent))


def _axes(formula: Formula, declared: tuple[str, ...]) -> tuple[str, str]:
    free = [name for name in formula.variables if name not in declared]
    if {"x", "y"} & set(free):
        return ("t", "y") if "t" in free and "x" not in free else ("x", "y")
    if len(free) != 2:
        raise FormulaError(
            "A curve has two variables. Call them x and y, or give the other letters values."
        )
    return free[0], free[1]
