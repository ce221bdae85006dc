"""A derivation: a goal, the move made on it, and a derivation for each goal that the move leaves.

∫ x eˣ dx has the move "parts", whose outcome is `x eˣ - hole(0)`. Its one part derives ∫ eˣ dx.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from algebench_widgets.cas.limits.smooth import Tendency
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.formula import Node, Symbol, apply, substitute, to_latex
from algebench_widgets.formula.build import ONE, is_a
from algebench_widgets.formula.problems.problem import Printer

# These stand in a line where a number would. No formula can hold a symbol with such a name.
INFINITY, NO_VALUE = Symbol("#infinity"), Symbol("#none")


class Goal(Protocol):
    def latex(self, write: Printer = ...) -> str: ...


@dataclass(frozen=True)
class Equation:
    """Something said in a step's sentence, such as `lim sin x = 0`."""

    left: Goal | Node
    right: Node
    relation: str = "="


@dataclass(frozen=True)
class Factor:
    """What stands before a dx: in brackets if it is a sum, and left out if it is 1."""

    tree: Node

    def latex(self, write: Printer = to_latex) -> str:
        if self.tree in (ONE, apply("neg", ONE)):
            return "" if self.tree == ONE else "-"
        return (
            rf"\left({write(self.tree)}\right)"
            if is_a(self.tree, "add", "sub")
            else write(self.tree)
        )


Slot = Goal | Node | Equation | tuple[Equation, ...]


@dataclass(frozen=True)
class Move:
    rule: Rule
    outcome: Node
    slots: Mapping[str, Slot] = field(default_factory=dict)
    # Calculations that the move rests on, such as the antiderivative in a definite integral.
    asides: tuple["Derivation", ...] = ()


@dataclass(frozen=True)
class Derivation:
    goal: Goal
    # None for a goal that is left standing, as when parts lead back to the first integral.
    move: Move | None
    result: Node
    parts: tuple["Derivation", ...] = ()
    # What turns the outcome, with its parts done, into the result, if that is more than tidying.
    closing: Move | None = None
    # For a limit or a definite integral.
    value: Tendency | None = None


def hole(index: int) -> Symbol:
    return Symbol(f"#{index}")


def filled(outcome: Node, trees: Sequence[Node]) -> Node:
    return substitute(outcome, {hole(index).name: tree for index, tree in enumerate(trees)})


def infinite(kind: str) -> Node:
    return INFINITY if kind == "+inf" else apply("neg", INFINITY)
