"""A limit, a derivative or an integral, worked out in checked steps."""

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.formula.problems import Problem


class SolutionQuery(Query[Result], frozen=True):
    """A parameter with no value stays a letter, and the result says what is assumed of it."""

    problem: Problem
    values: dict[str, float]

    def work(self) -> Result:
        from algebench_widgets.cas.steps.solver import solve  # the kernel needs no rules

        return solve(self.problem, self.values)
