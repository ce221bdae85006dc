"""The function that a tool is applied to, as programs, as exact numbers and in sentences."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from algebench_widgets import cas
from algebench_widgets.cas import Number, Report, Unknown
from algebench_widgets.cas.in_symbols import in_figures
from algebench_widgets.cas.number import parsed
from algebench_widgets.cas.query import Answer, Query
from algebench_widgets.errors import InputError
from algebench_widgets.figure.programs import put
from algebench_widgets.formula import (
    Formula,
    Node,
    Program,
    derivative,
    evaluate,
    number,
    symbols_of,
    times,
    to_program,
)
from algebench_widgets.formula.problems import Problem
from algebench_widgets.lesson.build import BuiltLesson
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.lesson import View
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.notation.units import Unit
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.writer import Notation

NO_VALUE: Program = ["div", 0, 0]
# A handle keeps 15 figures of the place that it snapped to.
_SAME = 1e-14
_USUAL = (-5.0, 5.0)
_MOST_DENOMINATOR = 24
_CONSTANTS = ("pi", "e", "sqrt(2)", "sqrt(3)")


@dataclass(frozen=True)
class Target:
    """`report` is at the sliders' values. The ranges are those that the lesson opens on."""

    report: Report
    x_range: Range
    y_range: Range
    timeout: float | None = None
    # The other curves of the lesson, in the same variable.
    others: tuple[Formula, ...] = ()
    # Closed forms get the sliders' values put in, as they would make no sense with the units.
    wants_figures: bool = False
    # What the lesson works out, if it is on a problem.
    problem: Problem | None = None

    @classmethod
    def of(cls, opening: BuiltLesson, report: Report) -> "Target":
        views = (view for view in opening.lesson.views if view.x_var == report.variable)
        ranges = next(((_middle_part(view), view.y_range) for view in views), (_USUAL, _USUAL))
        others = opening.curves.others if opening.curves else ()
        problem = opening.solution.problem if opening.solution else None
        return cls(report, *ranges, opening.request.timeout, others, problem=problem)

    @property
    def formula(self) -> Formula:
        return self.report.formula

    @property
    def variable(self) -> str:
        return self.report.variable

    @property
    def x_unit(self) -> Unit:
        return self.formula.x_unit

    @property
    def y_unit(self) -> Unit:
        return self.formula.y_unit

    @property
    def slope_unit(self) -> Unit:
        return self.formula.unit(y=1, x=-1)

    @property
    def values(self) -> dict[str, float]:
        return self.report.values

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.formula.tree, self.variable, self.values)

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.report)

    def f(self, at: Program = None) -> Program:
        """The function as a program: along its variable, or at a place."""
        return self._function if at is None else put(self._function, {self.variable: at})

    def df(self, at: Program = None) -> Program:
        """The derivative's formula, likewise. It may have a value at a corner; see `Slope`."""
        return self._derivative if at is None else put(self._derivative, {self.variable: at})

    def ask(self, query: Query[Answer]) -> Answer | Unknown:
        answer = cas.ask(query, self.timeout)
        return in_figures(answer, self.values) if self.wants_figures else answer

    def say(self, phrase: Phrase | Template) -> str:
        return self.notation.say(phrase)

    def number(self, typed: float | str) -> Number:
        """The number that was meant: 1.5707963267948966 is π/2. Raises InputError for bad text."""
        if not isinstance(typed, str):
            return self._meant(float(typed))
        tree = parsed(typed, self.formula.variables)
        if not set(symbols_of(tree)) <= self.values.keys():
            raise InputError(f"{typed} is not a number.")
        return Number.of(tree, float(evaluate(tree, self.values, self.variable)))

    def _meant(self, value: float) -> Number:
        written = Number.exactly(value)
        if float(f"{value:.11g}") == value:
            return written
        candidates = self._closed_forms_near(value)
        return next(
            (n for n in candidates if math.isclose(n.approx, value, rel_tol=_SAME)), written
        )

    def _closed_forms_near(self, value: float) -> Iterator[Number]:
        yield Number.exactly(Fraction(value).limit_denominator(1000))
        for constant in map(parsed, _CONSTANTS):
            size = float(evaluate(constant, {}))
            share = Fraction(value / size).limit_denominator(_MOST_DENOMINATOR)
            if abs(share.numerator) <= 1000:
                yield Number.of(times(number(share), constant), share * size)
        features = self.report.features
        for each in (
            features.singularities,
            features.extrema,
            features.zeros,
            features.inflections,
        ):
            yield from (point.location for point in each.points if point.location.tree)
        for interval in features.domain.intervals:
            yield from (end for end in (interval.lo_number, interval.hi_number) if end and end.tree)

    @cached_property
    def _function(self) -> Program:
        return to_program(self.formula.tree, self.variable)

    @cached_property
    def _derivative(self) -> Program:
        try:
            return to_program(derivative(self.formula.tree, self.variable), self.variable)
        except InputError:  # too large to write out
            return NO_VALUE


def _middle_part(view: View) -> Range:
    """An even grid of places would lie nearly all in the last decade of a log axis."""
    lo, hi = view.x_range
    return (lo, min(hi, 2 * math.sqrt(lo) * math.sqrt(hi))) if view.x_scale == "log" else (lo, hi)


def tree_of(amount: Number) -> Node:
    """Its closed form, or else its decimal, for a query."""
    return amount.tree or number(amount.approx)
