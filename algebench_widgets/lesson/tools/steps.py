"""The worked steps behind a tool's card."""

from algebench_widgets.cas import Unknown
from algebench_widgets.cas.queries.solution import SolutionQuery
from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.lesson.tools.tool import Card
from algebench_widgets.wording.worked import Calculation, WorkedSolution


def steps_of(card: Card, target: Target) -> WorkedSolution | None:
    """The problem's solution, and then the tool's own method."""
    if card.problem is None:
        return WorkedSolution.ending(Calculation("", card.method)) if card.method else None
    values = {name: at for name, at in target.values.items() if name in card.problem.parameters}
    found = target.ask(SolutionQuery(card.problem, values))
    result = Result(card.problem, unknown=found) if isinstance(found, Unknown) else found
    solution = WorkedSolution.of(result)
    if card.setup and result.working:
        start, steps = solution.calculation.start, card.setup + solution.calculation.steps
        solution = solution.ending(Calculation(start, steps), solution.result, solution.remarks)
    if not card.method:
        return solution
    if result.working is None:
        return WorkedSolution.ending(Calculation("", card.method))
    start, steps = solution.calculation.start, solution.calculation.steps
    return WorkedSolution.ending(Calculation(start, steps + card.method), notes=solution.remarks)
