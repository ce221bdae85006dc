"""The function that a problem is about."""

from msgspec.structs import replace

from algebench_widgets.formula.printing.latex import to_latex
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.problems.problem import Definite, Derivative, Problem
from algebench_widgets.formula.tree import Formula, Symbol
from algebench_widgets.formula.walk import substitute, symbols_of

_DUMMIES = ("t", "s", "u", "v", "w", "tau")


def integral_in(problem: Problem) -> Definite | None:
    """The definite integral that is asked for, or is differentiated."""
    inner = problem.integral if isinstance(problem, Derivative) else problem
    return inner if isinstance(inner, Definite) else None


def with_dummy(integral: Definite) -> Definite:
    """With another letter inside, if a bound holds its own, as in ∫ from 0 to x of x² dx."""
    bounds = (place for place in integral.places if not isinstance(place, str))
    if not any(integral.variable in symbols_of(bound) for bound in bounds):
        return integral
    taken = (integral.variable, *integral.parameters)
    spare = (*_DUMMIES, *(f"t_{n}" for n in range(len(taken))))
    name = next(each for each in spare if each not in taken)
    tree = substitute(integral.tree, {integral.variable: Symbol(name)})
    return replace(integral, tree=tree, variable=name)


def function_of(problem: Problem) -> Formula:
    """Its `variables` include any letter that only a bound or the point holds."""
    integral = integral_in(problem)
    about = with_dummy(integral) if integral else problem
    names = {*symbols_of(about.tree), *about.parameters}
    source, latex = to_text(about.tree), to_latex(about.tree)
    return Formula(source, about.tree, latex, about.variable, tuple(sorted(names)))
