"""Read a formula as people type and paste it; print, evaluate and differentiate its tree."""

from algebench_widgets.formula.algebra.rationals import exact_value
from algebench_widgets.formula.algebra.simplify import expanded, simplified, unrestricted
from algebench_widgets.formula.algebra.structure import restricted, split_restriction
from algebench_widgets.formula.algebra.tidy import minus, negated, over, plus, power, tidied, times
from algebench_widgets.formula.build import apply, number
from algebench_widgets.formula.constants import out_of_range
from algebench_widgets.formula.differentiate import derivative
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.names import declared_name, read_name
from algebench_widgets.formula.numeric import evaluate
from algebench_widgets.formula.parsing.reading import (
    is_variable_a_guess,
    keys_of,
    parse_expression,
    read_formula,
)
from algebench_widgets.formula.parsing.statement import split_formulas
from algebench_widgets.formula.printing.latex import symbol_latex, to_latex
from algebench_widgets.formula.printing.program import drawable, to_program
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.symbolic import from_sympy, to_sympy
from algebench_widgets.formula.tree import (
    Apply,
    Drawable,
    Formula,
    Node,
    Numeral,
    Operation,
    Program,
    Rate,
    Symbol,
)
from algebench_widgets.formula.validate import check_program, check_tree
from algebench_widgets.formula.values import check_values, known_name
from algebench_widgets.formula.walk import bottom_up, fold, subexpressions, substitute, symbols_of

__all__ = [
    "Apply",
    "Drawable",
    "Formula",
    "FormulaError",
    "Node",
    "Numeral",
    "Operation",
    "Program",
    "Rate",
    "Symbol",
    "apply",
    "bottom_up",
    "check_program",
    "check_tree",
    "check_values",
    "declared_name",
    "derivative",
    "drawable",
    "evaluate",
    "exact_value",
    "expanded",
    "fold",
    "from_sympy",
    "is_variable_a_guess",
    "keys_of",
    "known_name",
    "minus",
    "negated",
    "number",
    "out_of_range",
    "over",
    "parse_expression",
    "plus",
    "power",
    "read_formula",
    "read_name",
    "restricted",
    "simplified",
    "split_formulas",
    "split_restriction",
    "subexpressions",
    "substitute",
    "symbol_latex",
    "symbols_of",
    "tidied",
    "times",
    "to_latex",
    "to_program",
    "to_sympy",
    "to_text",
    "unrestricted",
]
