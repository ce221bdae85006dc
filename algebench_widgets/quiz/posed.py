"""A limit, a derivative or an integral under question, with its worked solution."""

from functools import cached_property
from typing import Literal

import numpy as np

from algebench_widgets.cas import Unknown, ask
from algebench_widgets.cas.queries.solution import SolutionQuery
from algebench_widgets.cas.steps.solution import Answer, Result
from algebench_widgets.formula import Node, evaluate
from algebench_widgets.formula.problems import Derivative, Problem
from algebench_widgets.quiz.framing import Samples, probes_for
from algebench_widgets.quiz.question import Frame
from algebench_widgets.quiz.scope import Scope

Way = Literal["typed", "choice"]

# A letter that the problem leaves open is tried at a value that is special to no formula.
_FIRST_VALUE, _SPACING = 1.37, 0.84
_RANGES = ((-4.0, 4.0), (-1.0, 1.0), (-40.0, 40.0), (-1000.0, 1000.0))
_ENOUGH_PROBES = 8


class Posed(Scope):
    """Parameters stay letters. With no `way`, each question is typed or chosen by chance."""

    def __init__(self, result: Result, way: Way | None = None, frame: Frame | None = None) -> None:
        letters = enumerate(result.problem.parameters)
        super().__init__(
            result.problem.variable, {n: _FIRST_VALUE + i * _SPACING for i, n in letters}
        )
        self.result, self.problem, self.way = result, result.problem, way
        if frame:
            self.frame = frame

    @property
    def has_questions(self) -> bool:
        """Not if the answer is unknown, or holds only for values that a question would not try."""
        conditions = self.result.conditions
        holds = all(evaluate(each, self.values, self.variable) == 1 for each in conditions)
        return self.result.answer is not None and holds

    @cached_property
    def probes(self) -> Samples:
        """Where the problem's function is defined, and the answer holds."""
        found: list[Samples] = [xs[self._holds_at(xs)] for xs in map(probes_for, _RANGES)]
        return max(found, key=lambda xs: min(xs.size, _ENOUGH_PROBES))

    def solved(self, problem: Problem) -> Answer | None:
        """The answer to a related problem, such as the limit from the other side."""
        result = self.worked(problem)
        return result.answer if result else None

    def worked(self, problem: Problem) -> Result | None:
        found = ask(SolutionQuery(problem, {}))
        return None if isinstance(found, Unknown) else found

    def _holds_at(self, xs: Samples) -> np.ndarray:
        answer, problem = self.result.answer, self.problem
        holds = np.full(xs.size, True)
        if answer is None or answer.kind != "function" or answer.tree is None:
            return holds
        trees: list[Node] = [answer.tree]
        if not (isinstance(problem, Derivative) and problem.integral):
            trees.append(problem.tree)
        for tree in trees:
            holds &= np.isfinite(self.sample(tree, xs))
        if answer.domain:
            holds &= [any(x in each.ends for each in answer.domain) for x in xs.tolist()]
        return holds
