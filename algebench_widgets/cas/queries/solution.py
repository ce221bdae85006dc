"""A limit, a derivative or an integral, worked out in checked steps."""

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.formula import Node
from algebench_widgets.formula.problems import Antiderivative, Problem


class SolutionQuery(Query[Result], frozen=True):
    """A parameter with no value stays a letter, and the result says what is assumed of it."""

    problem: Problem
    values: dict[str, float]

    def work(self) -> Result:
        from algebench_widgets.cas.steps.solver import solve  # the kernel needs no rules

        return solve(self.problem, self.values)


class ByRulesQuery(Query[Node | None], frozen=True):
    """An antiderivative if the rules find one. It never costs the import of SymPy."""

    problem: Antiderivative

    def work(self) -> Node | None:
        from algebench_widgets.cas.steps.solver import integrated_by_rules

        return integrated_by_rules(self.problem)
