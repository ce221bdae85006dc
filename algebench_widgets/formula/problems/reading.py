"""From what was typed, or a SymPy object, to a Problem."""

import re
import sys
from typing import Any

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.repair import plain_characters, restore_backslashes
from algebench_widgets.formula.parsing.reading import read_formula
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.problems import pieces
from algebench_widgets.formula.problems.pieces import NAME
from algebench_widgets.formula.problems.problem import Problem
from algebench_widgets.formula.symbolic import from_sympy
from algebench_widgets.formula.validate import MAX_LENGTH

_LAYOUT = re.compile(
    r"\\(?:(?:display|text)style|(?:no)?limits|q?quad)(?![a-z])|(?<!\\)\\[,;:! ]|[$~\s]"
)
_UPRIGHT = re.compile(r"\\(?:mathrm|text|operatorname)\s*\{\s*(d\w?|lim)\s*\}")
_FRAME = re.compile(
    r"(?:\\[\[(])?\s*(?i:(?:find|evaluate|compute|calculate|work out|what is):?\s+)?(?i:the\s+)?"
    r"(?:(?:sp|sympy)\.)?(?P<problem>.*?)[\s=?.]*(?:\\[\])])?"
)
_RESPECT = re.compile(rf",?\s+(?:with respect to|wrt\.?|w\.r\.t\.?)\s+(?P<name>{NAME})(?!\w)")
_WOLFRAM = re.compile(r"(?:Integrate|D|Limit)\[")
_NO_PROBLEM = (
    "This is not a limit, a derivative or an integral. Write one as lim x->0 sin(x)/x, "
    r"d/dx x^2 sin x, or \int_0^1 x e^x dx."
)


def read_problem(source: object) -> Problem:
    r"""Read text, LaTeX, or a SymPy Limit, Derivative or Integral.

    >>> read_problem("integrate x e^x from 0 to 1").latex()
    '\\int_{0}^{1} x e^{x} \\, dx'
    """
    # Their patterns are slow to compile, and a lesson on a plain formula needs none.
    from algebench_widgets.formula.problems import derivatives, integrals, limits

    text, name = bare(problem_text(source)), None
    if respect := _RESPECT.search(text):
        text, name = (
            text[: respect.start()] + text[respect.end() :],
            pieces.variable(respect["name"]),
        )
    if opening := integrals.OPENING.match(text):
        return integrals.read_integral(text[opening.end() :], name)
    if opening := limits.OPENING.match(text):
        return limits.read_limit(text[opening.end() :])
    if derivatives.opens(text):
        return derivatives.read_derivative(text, name)
    raise FormulaError(_NO_PROBLEM)


def is_problem(source: object) -> bool:
    """Whether this sets out to be a problem, well written or not, and is no plain formula."""
    try:
        read_formula(source)
    except FormulaError:
        return _opens_a_problem(source)
    return False


def _opens_a_problem(source: object) -> bool:
    from algebench_widgets.formula.problems import derivatives, integrals, limits

    try:
        text = bare(problem_text(source))
        opens = integrals.OPENING.match(text) or limits.OPENING.match(text)
        return bool(opens or derivatives.opens(text))
    except FormulaError:
        return False


def problem_text(source: object) -> str:
    """The problem as text that `read_problem` reads."""
    # Whoever holds a SymPy expression has imported SymPy already.
    sympy = sys.modules.get("sympy")
    if sympy and isinstance(source, sympy.Basic):
        return _from_sympy(sympy, source)
    if not isinstance(source, str):
        raise FormulaError(f'Give the problem as text, as "d/dx x^2", not {type(source).__name__}.')
    if len(source) > MAX_LENGTH:
        raise FormulaError(
            f"The problem has {len(source):,} characters; the limit is {MAX_LENGTH:,}."
        )
    return source


def bare(typed: str) -> str:
    """Without spacing commands, delimiters, and words such as "Find the"."""
    text = _UPRIGHT.sub(r" \1 ", plain_characters(restore_backslashes(typed)[0]))
    # A thin space between digits groups them, as in 10\,000.
    text = re.sub(r"(?<=\d)\\,(?=\d{3})", "", text)
    framed = _FRAME.fullmatch(" ".join(_LAYOUT.sub(" ", text).split()))
    assert framed is not None
    text = framed["problem"]
    return re.sub(r"\bE\b", "e", text) if _WOLFRAM.match(text) else text


def _from_sympy(sympy: Any, problem: Any) -> str:
    def text(part: Any) -> str:
        if part in (sympy.oo, -sympy.oo):
            return str(part)
        if isinstance(part, sympy.Integral | sympy.Derivative | sympy.Limit):
            return _from_sympy(sympy, part)
        return to_text(from_sympy(part))

    if isinstance(problem, sympy.Integral):
        if len(problem.limits) > 1:
            raise FormulaError("Work out one integral at a time.")
        return f"integrate({', '.join(map(text, (problem.function, *problem.limits[0])))})"
    if isinstance(problem, sympy.Derivative):
        counts = (text(each) for pair in problem.variable_count for each in pair)
        return f"diff({text(problem.expr)}, {', '.join(counts)})"
    if isinstance(problem, sympy.Limit):
        *parts, side = problem.args
        return f"limit({', '.join(map(text, parts))}, '{side}')"
    raise FormulaError("Give an unevaluated SymPy Limit, Derivative or Integral.")
