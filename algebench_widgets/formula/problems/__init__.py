"""Limits, derivatives and integrals, read as people write them."""

from algebench_widgets.formula.problems.problem import (
    Antiderivative,
    Definite,
    Derivative,
    Infinity,
    LimitProblem,
    Place,
    Problem,
    Side,
)
from algebench_widgets.formula.problems.reading import is_problem, read_problem

__all__ = [
    "Antiderivative",
    "Definite",
    "Derivative",
    "Infinity",
    "LimitProblem",
    "Place",
    "Problem",
    "Side",
    "is_problem",
    "read_problem",
]
