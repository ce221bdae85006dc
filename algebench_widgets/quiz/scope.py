"""What every subject of a question has: a variable, values for its parameters, and axes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from numpy.typing import ArrayLike

from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.formula import Formula, Node, evaluate, simplified, substitute, symbol_latex
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.quiz.framing import Samples, probes_for
from algebench_widgets.quiz.question import Frame, Range

_LONGEST_IN_FIGURES = 12


@dataclass(frozen=True)
class ToolsInUse:
    """The open tools' settings, and whether the learner can see their cards."""

    settings: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    in_sight: bool = False
    # The name and the formula, in figures, of a second curve that bounds the tools' region.
    second: tuple[str, str] | None = None


NO_TOOLS = ToolsInUse()


class Scope:
    """All that the checker needs to read and compare answers.

    `Subject`, a function with its report, is one. A kind about something else, such as a worked
    problem, declares a subclass that holds it, and overrides `frame` or `probes` as it needs.
    """

    tools = NO_TOOLS
    # Kinds of question that it brings itself, in place of those in quiz/kinds/.
    own_kinds: tuple[Any, ...] = ()

    # Where there is one, it has the units, the nouns and the constants.
    formula: Formula | None = None

    def __init__(self, variable: str, values: Mapping[str, float]) -> None:
        self.variable = variable
        self.values = dict(values)
        self.x = symbol_latex(variable)
        self.y = "z" if "y" in (variable, *values) else "y"
        # The letters that may stand for the height in a typed equation.
        self.heights: tuple[str, ...] = (self.y,)
        self._amounts: dict[str, Number] = {}

    @cached_property
    def x_range(self) -> Range:
        """Where questions are set."""
        return -4.0, 4.0

    @cached_property
    def width(self) -> float:
        return self.x_range[1] - self.x_range[0]

    @cached_property
    def frame(self) -> Frame:
        """The axes on which a question is shown."""
        return Frame(self.x_range, self.x_range)

    @cached_property
    def probes(self) -> Samples:
        """Places at which to compare two formulas."""
        return probes_for(self.x_range)

    def unit_of(self, name: str) -> Unit:
        return (self.formula and self.formula.unit_of(name)) or PURE

    @property
    def converts_units(self) -> bool:
        """If so, a closed form in the parameters holds factors such as 10⁹, and is never shown."""
        return bool(self.formula and self.formula.converts_units)

    @property
    def has_questions(self) -> bool:
        return True

    def sample(
        self, node: Node, xs: ArrayLike, values: Mapping[str, float] | None = None
    ) -> Samples:
        return evaluate(node, {**(values or self.values), self.variable: xs}, self.variable)

    def parse(self, text: str) -> Node:
        """Raises InputError. A symbol of several letters, such as Ef, stays whole."""
        return parsed(text, (self.variable, *self.values))

    def amount(self, text: str) -> Number:
        """Raises InputError unless the text is a number, or a formula in the parameters."""
        if text not in self._amounts:
            tree = self.parse(text)
            self._amounts[text] = Number.of(tree, float(evaluate(tree, self.values, self.variable)))
        return self._amounts[text]

    def put(self, node: Node, place: Number) -> Number:
        """The tidied value of `node` at a place."""
        if place.tree is None:
            return Number(float(self.sample(node, place.approx)))
        tree = simplified(substitute(node, {self.variable: place.tree}))
        return Number.of(tree, float(evaluate(tree, self.values, self.variable)))

    def in_figures(self, amount: Number) -> Number:
        """The amount with the parameters' values put in: a short exact form, or a decimal."""
        if amount.tree is None or not self.values:
            return amount
        tidied = Number.of(simplified(substitute(amount.tree, self.values)), amount.approx)
        form = tidied.form
        is_neat = form and len(form) <= _LONGEST_IN_FIGURES and not re.search(r"/\(?\d\d", form)
        return tidied if is_neat else amount.rounded()
