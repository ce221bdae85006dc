"""The title, the story and the glosses of a lesson on a problem."""

from msgspec.structs import replace

from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.formula import Formula, symbol_latex, symbols_of
from algebench_widgets.formula.problems import Antiderivative, Definite, Derivative, LimitProblem
from algebench_widgets.formula.problems.function import integral_in
from algebench_widgets.formula.problems.problem import place_latex
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.proposal import Proposal
from algebench_widgets.lesson.rules import propose_wording
from algebench_widgets.wording.lesson.problems import Label, Picture, Task

_TASKS = {
    LimitProblem: Task.LIMIT,
    Derivative: Task.DERIVATIVE,
    Antiderivative: Task.ANTIDERIVATIVE,
    Definite: Task.DEFINITE,
}
_SIDES = {"both": Picture.BOTH_SIDES, "left": Picture.LEFT, "right": Picture.RIGHT}
_MOST_PRIMES = 3


def told_of(solution: Result, findings: Findings) -> Proposal:
    """The rules' wording of the function, turned to the problem."""
    formula, problem, usual = findings.report.formula, solution.problem, propose_wording(findings)
    bounds = set(formula.parameters) - set(symbols_of(formula.tree)) if integral_in(problem) else ()
    return replace(
        usual,
        title=_TASKS[type(problem)].value,
        story=_story(solution, formula),
        glossary=usual.glossary | dict.fromkeys(bounds, Label.BOUND.value),
    )


def derivative_name(formula: Formula, order: int) -> str:
    """LaTeX such as f'(x), or f^{(5)}(x)."""
    marks = "'" * order if order <= _MOST_PRIMES else f"^{{({order})}}"
    return f"{symbol_latex(formula.function_name)}{marks}({symbol_latex(formula.variable)})"


def antiderivative_name(formula: Formula) -> str:
    name = formula.function_name.upper()
    is_taken = name in (formula.function_name, *formula.variables)
    return (r"\Psi" if is_taken else name) + f"({symbol_latex(formula.variable)})"


def _story(solution: Result, formula: Formula) -> str:
    problem, x = solution.problem, symbol_latex(formula.variable)
    template, slots = Picture.CURVE, dict[str, str]()
    if integral := integral_in(problem):
        template = Picture.AREA if integral is problem else Picture.GROWING_AREA
        slots = dict(zip(("lower", "upper"), map(place_latex, integral.places), strict=True))
        slots["place"] = symbol_latex(problem.variable)
    elif isinstance(problem, LimitProblem):
        far = Picture.FAR_RIGHT if problem.point == "+inf" else Picture.FAR_LEFT
        template = far if isinstance(problem.point, str) else _SIDES[problem.side]
        slots = {"place": f"{x} = {place_latex(problem.point)}"}
    elif isinstance(problem, Antiderivative) and solution.answer:
        template, slots = Picture.FAMILY, {"upper": antiderivative_name(formula)}
    elif isinstance(problem, Derivative) and not problem.integral:
        template = Picture.SLOPES if problem.order == 1 else Picture.HIGHER
        slots = {"upper": derivative_name(formula, problem.order)}
        slots["lower"] = derivative_name(formula, problem.order - 1)
        if problem.at and problem.order == 1:
            template, slots = Picture.TANGENT, {"place": f"{x} = {place_latex(problem.at)}"}
    return template.value.format(curve=f"{derivative_name(formula, 0)} = {formula.latex}", **slots)
