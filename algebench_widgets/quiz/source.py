"""Where a quiz gets its questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from algebench_widgets.cas import Report
from algebench_widgets.cas.comparison import Comparison
from algebench_widgets.cas.number import parsed
from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.formula import Formula, simplified, substitute, tidied, to_text
from algebench_widgets.quiz.pair import CROSSINGS, Pair
from algebench_widgets.quiz.posed import Posed
from algebench_widgets.quiz.proposed import ProposedQuestion, check_question
from algebench_widgets.quiz.question import Question, Range
from algebench_widgets.quiz.rounds import ROUND_SIZE, generate_questions
from algebench_widgets.quiz.scope import NO_TOOLS, ToolsInUse
from algebench_widgets.quiz.subject import WHOLE_LINE, Subject

OwnQuestion = Mapping[str, Any] | ProposedQuestion


class QuestionSource(Protocol):
    def generate(
        self,
        asked: Sequence[Question],
        count: int,
        seed: int,
        in_sight: bool,
        kinds: Sequence[str] = (),
    ) -> tuple[Question, ...]:
        """Up to `count` checked questions that are not among `asked`, of any `kinds` given."""

    def check(self, own: OwnQuestion) -> Question:
        """A teacher's question, ready to show. Raises QuestionError if it cannot be."""


@dataclass(frozen=True)
class FunctionQuestions:
    """Questions on a function. `ranked` names its features, best first."""

    report: Report
    ranked: Sequence[str] = ()
    x_range: Range | None = None
    # Where the variable makes sense.
    within: Range = WHOLE_LINE
    # The settings of the open tools, which bring kinds of their own.
    tools: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    # A problem on the function, which is asked about first.
    solution: Result | None = None
    # Any other curves: each with its values, and where it meets this one.
    others: Sequence[tuple[Formula, dict[str, float], Comparison]] = ()

    @property
    def subject(self) -> Subject:
        return Subject.of(self.report, self.x_range, self.within)

    def generate(
        self,
        asked: Sequence[Question],
        count: int,
        seed: int,
        in_sight: bool,
        kinds: Sequence[str] = (),
    ) -> tuple[Question, ...]:
        if self.solution and count:
            posed = Posed(self.solution, frame=self.subject.frame)
            first = generate_questions(
                posed, asked=asked, seed=seed, count=count, kinds=kinds or None
            )
            if first:
                rest = count - len(first) if count > ROUND_SIZE else 0
                return first + self.generate((*asked, *first), rest, seed, in_sight, kinds)
        tools = self._tools_in_use(in_sight) if self.tools else NO_TOOLS
        subject = Subject.of(self.report, self.x_range, self.within, tools)
        return generate_questions(
            [subject, *(Pair(subject, *each) for each in self.others)],
            ranked=(CROSSINGS, *self.ranked) if self.others else self.ranked,
            asked=asked,
            seed=seed,
            count=count,
            in_sight=in_sight,
            kinds=kinds or None,
        )

    def check(self, own: OwnQuestion) -> Question:
        return check_question(own, self.subject)

    def _tools_in_use(self, in_sight: bool) -> ToolsInUse:
        """Questions know only the first curve's sliders, so the second's are put in as figures."""
        if not self.others:
            return ToolsInUse(self.tools, in_sight)
        formula, own, _ = self.others[0]
        values = self.report.values | own

        def in_figures(setting: object) -> object:
            if not isinstance(setting, tuple):  # only bounds follow the crossings
                return setting
            return tuple(
                to_text(simplified(substitute(parsed(end, tuple(values)), values)))
                if isinstance(end, str)
                else end
                for end in setting
            )

        tools = {
            tool: {name: in_figures(value) for name, value in settings.items()}
            for tool, settings in self.tools.items()
        }
        tree = substitute(formula.tree, values)
        text = to_text(tree if tree == formula.tree else tidied(tree))
        return ToolsInUse(tools, in_sight, (formula.function_name, text))
