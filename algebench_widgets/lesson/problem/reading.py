"""Telling a problem from a formula, and working it at the sliders' values."""

from collections.abc import Collection, Mapping
from typing import Any

from algebench_widgets.errors import InputError
from algebench_widgets.formula import Formula, known_name
from algebench_widgets.formula.curves import Differentiate, by_the_rules, read_curves, sources_of
from algebench_widgets.formula.problems import is_problem, read_problem
from algebench_widgets.formula.problems.function import function_of
from algebench_widgets.formula.problems.reading import problem_text
from algebench_widgets.problems import Solution, work_out


def read_subject(
    expression: Any,
    variable: str | None = None,
    *,
    declared: Collection[str] = (),
    differentiate: Differentiate = by_the_rules,
) -> tuple[tuple[Formula, ...], str]:
    """The functions, and the text of any problem on the first, which is then the only one."""
    try:
        sources = sources_of(expression, declared)
        return read_curves(sources, variable, declared=declared, differentiate=differentiate), ""
    except InputError:
        _refuse_implicit(expression)
        if not is_problem(expression):
            raise
    problem = read_problem(expression)
    formula = function_of(problem)
    names = (formula.variable, problem.variable, *formula.variables)
    if variable is not None and known_name(variable, names, "variable") not in names[:2]:
        raise InputError(
            f"The problem is in {problem.variable}. For {variable}, write that into the problem."
        )
    return (formula,), problem_text(expression).strip()


def _refuse_implicit(expression: object) -> None:
    from algebench_widgets.formula.plane.rates import read_implicit  # slow to import

    if read_implicit(expression):
        raise InputError(
            "This differentiates an equation, which need not be a function. For the steps, give "
            "the same text to work_out. For the curve and its tangent, give the equation alone "
            "to CurveAnalysis, or type it here and choose Draw as a curve."
        ) from None


def solution_at(text: str, values: Mapping[str, float], timeout: float | None) -> Solution:
    """`values` may hold the variable itself, which is a slider where it is an integral's bound."""
    problem = read_problem(text)
    given = {name: values[name] for name in problem.parameters if name in values}
    return work_out(problem, values=given, timeout=timeout)
