"""What every method needs: the function's derivatives and limits, and a way to write a step."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property

from algebench_widgets.cas import Number, Report, Unknown, ask
from algebench_widgets.cas.queries.solution import SolutionQuery
from algebench_widgets.cas.query import Answer, Query
from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.errors import InputError
from algebench_widgets.formula import (
    Node,
    evaluate,
    exact_value,
    simplified,
    split_restriction,
    substitute,
    symbol_latex,
)
from algebench_widgets.formula.problems import Derivative, LimitProblem, Place, Problem, Side
from algebench_widgets.notation.decimals import decimal_latex
from algebench_widgets.wording.methods import AT_VALUES, IN_UNITS, WHERE_DEFINED, Move
from algebench_widgets.wording.solution import conclusion, remarks
from algebench_widgets.wording.tools.writer import Notation, readable, shown
from algebench_widgets.wording.worked import Calculation, WordedStep, WorkedSolution

Steps = Iterator[WordedStep]
_DIGITS = 4
# At a rounded place, a pole is merely large.
_POLE = 1e12


class Workings:
    def __init__(self, report: Report) -> None:
        self.report, self.variable, self._write = report, report.variable, Notation(report)
        self.x, self.height_name = self._write.x, self._write.y
        # A stated domain is no part of the calculus.
        self.body, self.restriction = split_restriction(report.formula.tree)
        self._notes: list[str] = []

    def ask(self, query: Query[Answer]) -> Answer | None:
        found = ask(query, self.report.timeout)
        return None if isinstance(found, Unknown) else found

    def worked(self, problem: Problem) -> Result:
        values = {name: self.report.values[name] for name in problem.parameters}
        found = ask(SolutionQuery(problem, values), self.report.timeout)
        return Result(problem, unknown=found) if isinstance(found, Unknown) else found

    def derivative(self, order: int) -> Result:
        return self.worked(Derivative(self.body, self.variable, order))

    def limit(self, point: Place, side: Side = "both", tree: Node | None = None) -> Result:
        return self.worked(LimitProblem(tree or self.body, self.variable, point, side))

    def tree(self, order: int) -> Node | None:
        """The function or a derivative, tidied. None if it is not known."""
        if order == 0:
            return self.body
        answer = self.derivative(order).answer
        return answer.tree if answer else None

    def name(self, order: int = 0, at: str | None = None) -> str:
        """LaTeX such as f'(x), or f'(2)."""
        primes = "'" * order
        return (
            rf"{self._write.f}{primes}\left({at}\right)"
            if at
            else f"{self._write.f}{primes}({self.x})"
        )

    def height(self, tree: Node, x: float) -> float:
        return float(evaluate(tree, {**self.report.values, self.variable: x}, self.variable))

    def value(self, tree: Node, x: float) -> Number:
        """At a round place: a fraction if it is one, and otherwise a decimal."""
        height = self.height(tree, x)
        if not math.isfinite(height):
            return Number(height)
        try:
            exact = simplified(substitute(tree, {**self.report.values, self.variable: x}))
        except InputError:  # too large to write out
            return Number(height)
        return Number(height) if exact_value(exact) is None else Number.of(exact, height)

    def place(self, at: Number) -> str:
        return equation(self.x, at)

    def height_at(self, at: Number, height: Number) -> str:
        """LaTeX such as "f(2) = 4". At a rounded place it is only roughly so."""
        return equation(self.name(0, written(at)), height if is_named(at) else height.rounded())

    def step(self, move: Move, line: str | None = None, order: int = 0, **slots: str) -> WordedStep:
        name, text = move.value
        return WordedStep(name, text.format(x=self.x, g=self.name(order), **slots), line)

    def step_by(self, move: Move, result: Result, label: str, order: int = 0) -> WordedStep:
        """A step that rests on a calculation, which is shown beside it."""
        self._notes += remarks(result)
        step = self.step(move, order=order)
        asides = (Calculation.of(result.working),) if result.working else ()
        return WordedStep(step.name, step.text, f"{label} {conclusion(result)}", asides=asides)

    def note_values(self) -> None:
        """Say that numbers were put in for the parameters."""
        if self._sliders:
            self._notes.append(AT_VALUES.format(values=self._sliders))

    def solution(self, steps: Iterable[WordedStep]) -> WorkedSolution:
        calculation = Calculation("", tuple(steps))
        notes = [*self._notes, *[IN_UNITS] * self.report.formula.converts_units]
        return WorkedSolution.ending(calculation, notes=tuple(dict.fromkeys(notes)))

    def solution_of_derivative(self, order: int) -> WorkedSolution:
        """Its last line is the tidied formula of f′ or f″."""
        result = self.derivative(order)
        steps = Calculation.of(result.working) if result.working else Calculation("", ())
        notes = [*remarks(result), *[IN_UNITS] * self.report.formula.converts_units]
        if (tree := self.tree(order)) and self._outruns(tree):
            notes.append(WHERE_DEFINED.format(f=self.name()))
        return WorkedSolution.ending(steps, f"{self.name(order)} {conclusion(result)}", notes)

    def _outruns(self, tree: Node) -> bool:
        """Whether a formula has a value where the function has none, as 1/x has beside ln x."""
        features = self.report.features
        holes = [p.location.approx for p in features.singularities.points if p.value is None]
        ends = (end for each in features.domain.intervals for end in (each.lo, each.hi))
        beside = [
            x + side * 1e-6 * (abs(x) or 1) for x in ends if x is not None for side in (-1, 1)
        ]
        outside = [x for x in beside if math.isnan(self.height(self.report.formula.tree, x))]
        has_hole = any(abs(self.height(tree, x)) < _POLE for x in holes)
        return has_hole or any(math.isfinite(self.height(tree, x)) for x in outside)

    @cached_property
    def _sliders(self) -> str:
        values = self.report.values.items()
        return r",\ ".join(f"{symbol_latex(k)} = {decimal_latex(v, 6)}" for k, v in values)


def is_named(amount: Number) -> bool:
    """Whether it has a closed form that a student could reach and read."""
    return bool(amount.form and readable(amount).latex)


def written(amount: Number) -> str:
    return shown(amount if is_named(amount) else amount.rounded())


def equation(left: str, amount: Number) -> str:
    """LaTeX such as "x = 2", or "x \\approx 2.82144"."""
    relation = "=" if is_named(amount) else r"\approx"
    return f"{left} {relation} {written(amount)}"


def signed(left: str, amount: Number) -> str:
    """LaTeX such as "f'(2) = 9 > 0"."""
    tidy = is_named(amount) and written(amount)
    value = f"= {tidy}" if tidy else rf"\approx {decimal_latex(amount.approx, _DIGITS)}"
    return f"{left} {value}" + (
        "" if not amount.approx else " > 0" if amount.approx > 0 else " < 0"
    )
