"""Two curves under question, and where they meet."""

from functools import cached_property

from msgspec.structs import replace

from algebench_widgets.cas import Point
from algebench_widgets.cas.comparison import Comparison
from algebench_widgets.formula import Formula, symbol_latex
from algebench_widgets.quiz.question import Frame, Range
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.subject import Subject

# What a ranking of features calls them.
CROSSINGS = "crossings"


class Pair(Scope):
    """`first` is the quiz's own subject. `values` are those of the second curve."""

    def __init__(
        self, first: Subject, second: Formula, values: dict[str, float], found: Comparison
    ) -> None:
        super().__init__(first.variable, first.values | values)
        self.first, self.second, self.found = first, second, found
        self.g = symbol_latex(second.function_name)

    @property
    def has_questions(self) -> bool:
        return self.first.has_questions

    @cached_property
    def x_range(self) -> Range:
        return self.first.x_range

    @cached_property
    def frame(self) -> Frame:
        """The first curve's, so that it does not give away where the crossings are."""
        return self.first.frame

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """The listed crossings, if they are known in full where the question is set."""
        if self.found.status != "resolved" or self.found.stretches:
            return ()
        return tuple(replace(each, location=each.location.tidied) for each in self.found.points)

    @property
    def is_listed(self) -> bool:
        """Whether `points` are all that there are."""
        found = self.found
        return found.status == "resolved" and not (
            found.families or found.searched or found.stretches
        )
