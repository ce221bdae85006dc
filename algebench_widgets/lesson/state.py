"""An open lesson as it stands. Each step gives a new state, and may take an analysis to do so."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from msgspec import structs

from algebench_widgets.analysis import analyze
from algebench_widgets.cas import Report
from algebench_widgets.errors import InputError
from algebench_widgets.figure.figure import Figure
from algebench_widgets.formula.curves import alone
from algebench_widgets.formula.units.arguments import plain_values
from algebench_widgets.lesson import edits
from algebench_widgets.lesson.arrangement import Arrangement
from algebench_widgets.lesson.build import BuiltLesson, build_lesson, questions_on, retell
from algebench_widgets.lesson.curves.family import split_family
from algebench_widgets.lesson.data import with_data
from algebench_widgets.lesson.drawing import caption_of, draw_view, pins_drawn
from algebench_widgets.lesson.fitting import Fit, FitError, fit_to
from algebench_widgets.lesson.lesson import Lesson, View
from algebench_widgets.lesson.problem.picture import with_picture
from algebench_widgets.lesson.problem.reading import read_subject
from algebench_widgets.lesson.request import LessonRequest
from algebench_widgets.lesson.tools.drawing import rearranged, with_tools
from algebench_widgets.lesson.tools.state import OpenTools, usual_tools
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.lesson.trail import Note, summarise
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.quiz.question import Question
from algebench_widgets.quiz.source import FunctionQuestions
from algebench_widgets.quiz.state import QuizState, check_own_questions
from algebench_widgets.wording.fit import Failure

# The budgets, in seconds, that "Try longer" steps through.
LONGER_TIMEOUTS = (15.0, 60.0)
MOST_UNDONE = 20


@dataclass(frozen=True)
class LessonState:
    # The lesson as it was opened, and as it was last told. `caught_up` tells it at `values`.
    opening: BuiltLesson
    built: BuiltLesson
    values: dict[str, float]
    quiz: QuizState
    view_id: str = ""
    pinned: tuple[float, ...] = ()
    # By the id of the view, or "" where there is none.
    arranged: dict[str, Arrangement] = field(default_factory=dict)
    tools: OpenTools = field(default_factory=OpenTools)
    # The latest fit to the data. It holds only while the sliders are at its values.
    fit: Fit | None = None
    # The latest analysis along each parameter that a view sweeps.
    side_reports: dict[str, Report] = field(default_factory=dict)
    # Counts the lessons shown. Work that was begun for an earlier one is dropped.
    edition: int = 1
    # There was a click or a key on the page, which no other field may show.
    touched: bool = False
    # The lesson that this one is a part of, after a ƒ button.
    whole: Self | None = None
    # The lessons that edits replaced, the latest last.
    earlier: tuple[Self, ...] = ()
    # The quizzes of other formulas, so that a detour loses no answers.
    shelved: dict[tuple[str, ...], QuizState] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        expression: object,
        variable: str | None = None,
        *,
        questions: object = None,
        mode: object = "explore",
        feedback: object = "immediate",
        seed: object = None,
        tools: object = None,
        **request: Any,
    ) -> Self:
        """A new lesson, from FunctionAnalysis's arguments. Raises InputError for a bad one."""
        quiz = QuizState.of(mode, feedback, seed)
        asked_for = LessonRequest.of(
            expression, variable, seed=quiz.seed, in_sight=quiz.in_sight, **request
        )
        state = cls.start(build_lesson(asked_for), quiz, questions)
        wanted = usual_tools(state.target) if tools is None else tools
        if wanted == []:
            return state
        return state.with_tools(wanted).with_tools_solved()._asking_about_tools()

    @classmethod
    def start(cls, built: BuiltLesson, quiz: QuizState, own_questions: object = None) -> Self:
        """A lesson at its first view. `quiz` gives the settings, and any earlier answers."""
        source, opening = questions_on(built), built.lesson.questions
        if built.request.in_sight != quiz.in_sight and all(q.source == "rules" for q in opening):
            opening = quiz.generate(source, (), len(opening))
        own = check_own_questions(own_questions, source)
        quiz = quiz.reopened(source, own) if quiz.is_planned else quiz.opened_with(opening, own)
        state = cls(built, built, dict(built.lesson.values), quiz)
        return state.in_view(built.lesson.views[0].id) if built.lesson.views else state

    @property
    def lesson(self) -> Lesson:
        """The lesson, with every question asked so far."""
        return structs.replace(self.built.lesson, questions=self.quiz.questions)

    @property
    def view(self) -> View | None:
        views = self.built.lesson.views
        return next((view for view in views if view.id == self.view_id), next(iter(views), None))

    @property
    def swept(self) -> str:
        """The variable along the open view."""
        return self.view.x_var if self.view else self.built.formula.variable

    @property
    def reports(self) -> dict[str, Report]:
        """The latest analysis along each variable. See `refreshed`."""
        return self.side_reports | {self.built.formula.variable: self.built.report}

    @property
    def arrangement(self) -> Arrangement:
        return self.arranged.get(self.view.id if self.view else "", Arrangement())

    @property
    def figure(self) -> Figure | None:
        """A still of the open view, as it is zoomed and switched. See `refreshed`."""
        if self.view is None:
            return None
        figure = draw_view(self.arrangement.framed(self.view), self.reports[self.swept])
        if self.built.curves or self.arrangement.kept:
            figure = self._with_more_curves(figure)
        if (data := self.built.request.physics.data) and self.swept == self.built.formula.variable:
            figure = with_data(figure, data)
        figure = with_picture(figure, self.built, self.view)
        if self.fit and self.fit.values == self.values:
            estimates = {name: self.fit.estimate(name) for name in self.fit.uncertainties}
            caption = caption_of(self.built.report, estimates, family=self.built.request.family)
            figure = structs.replace(figure, caption=caption)
        at_first = (layer.switch.id for layer in figure.layers if layer.switch and layer.switch.on)
        figure = figure.switched(self.arrangement.shown(at_first))
        figure = pins_drawn(figure, self.pinned, self.reports[self.swept])
        if self.swept != self.built.formula.variable:
            return figure
        curves = self.built.curves
        about = curves.members[0].label.prose if curves and not curves.others else ""
        return with_tools(figure, self.tools.current(self.values), self.target, about)

    @property
    def target(self) -> Target:
        """What the tools are applied to."""
        return Target.of(self.opening, self.built.report)

    @property
    def question_source(self) -> FunctionQuestions:
        return replace(questions_on(self.built), tools=self.tools.settings)

    @property
    def begun(self) -> bool:
        """Whether a new lesson for the same formula would undo something that the learner did."""
        first_view = next(iter(self.built.lesson.views), None)
        moved = (self.view, self.values) != (first_view, self._starting_values(first_view))
        return moved or self.touched or bool(self.pinned or self.arranged or self.quiz.attempts)

    def in_view(self, view_id: str) -> Self:
        """With another tab open, at the values that it was left at."""
        view = next((view for view in self.built.lesson.views if view.id == view_id), None)
        if view is None or view_id == self.view_id:
            return self
        return replace(self, view_id=view_id, values=self.values_in(view))

    def values_in(self, view: View) -> dict[str, float]:
        """The values at which a tab opens."""
        left = self.arranged.get(view.id, Arrangement()).values
        return {name: left.get(name, at) for name, at in self._starting_values(view).items()}

    def with_arranged(self, arranged: Mapping[str, Arrangement], edition: int) -> Self:
        """A page that has not heard of an edit yet is still arranging the lesson before it."""
        return replace(self, arranged=dict(arranged)) if edition == self.edition else self

    def with_values(self, values: Mapping[Any, object]) -> Self:
        """Any that are left out stay as they are."""
        formula = self.built.formula
        # A view along a parameter has a slider for the usual variable too.
        if formula.variable in self.values:
            formula = structs.replace(formula, variable="")
        numbers, family = split_family(formula, plain_values(formula, values))
        old = self.built.request.family
        if old and not family and numbers.get(old.parameter, old.values[0]) == old.values[0]:
            family = old
        if family == old:
            return replace(self, values=self.values | numbers)
        # Other curves make another lesson.
        request = self.built.request
        given = {
            k: v for k, v in (self.values | numbers).items() if k != self.built.formula.variable
        }
        request = structs.replace(request, values=given, family=family)
        return replace(self._rebuilt(request), earlier=self._history())

    def fitted(self) -> Self:
        """With the sliders at the least-squares values. Raises FitError if there are none."""
        formula, data = self.built.formula, self.built.request.physics.data
        if data is None:
            raise FitError(Failure.NO_DATA)
        if self.swept != formula.variable:
            raise FitError(Failure.SIDE_VIEW, x=formula.variable)
        free = [name for name in alone(formula).parameters if name not in formula.fixed]
        fit = fit_to(data, formula, self.values, free)
        return replace(self, values=fit.values, fit=fit)

    def with_real(self, names: Iterable[str]) -> Self:
        """With these symbols as constants of nature. It can be undone, as an edit can."""
        request = edits.real_request(self.built, self._given_or_moved(), names)
        return replace(self._rebuilt(request), whole=self.whole, earlier=self._history())

    def with_pins(self, pins: object) -> Self:
        return replace(self, pinned=edits.check_pins(pins))

    def with_tools(self, wanted: object) -> Self:
        """With just these open, and the chart zoomed out to any new place that is out of view.

        The page gives `OpenTools`, and sees to its own zoom.
        """
        state = self.caught_up()
        if isinstance(wanted, OpenTools):
            return replace(state, tools=state.tools.set_to(wanted.settings, state.target))
        return state._framed_for(state.tools.set_to(wanted, state.target).noting_names(wanted))

    def with_tools_solved(self) -> Self:
        state = self.caught_up()
        tools = state.tools.caught_up(state.target)
        return state if tools is state.tools else replace(state, tools=tools)

    def with_toolbox(self) -> Self:
        return replace(self, tools=replace(self.tools, are_wanted=True))

    def with_tool_steps(self) -> Self:
        state = self.refreshed()
        return replace(state, tools=state.tools.with_steps(state.target))

    def with_quiz(self, quiz: QuizState) -> Self:
        return replace(self, quiz=quiz)

    def with_questions_explained(self, *, may_analyse: bool = True) -> Self:
        questions = self.explained(self.quiz.questions, may_analyse=may_analyse)
        if questions == self.quiz.questions:
            return self
        return self.with_quiz(structs.replace(self.quiz, questions=questions))

    def explained(
        self, questions: Iterable[Question], *, may_analyse: bool = True
    ) -> tuple[Question, ...]:
        """The rules' questions with their steps. One set at other values needs an analysis."""
        from algebench_widgets.quiz.explained import explained

        def worked(question: Question) -> Question:
            if question.source != "rules" or question.solution or question.claim is None:
                return question
            values = self.built.report.values | question.values
            for report in (self.built.report, self.opening.report):
                if report.values == values:
                    return explained(question, report)
            if not may_analyse:
                return question
            return explained(question, self.analyse(self.built.formula.variable, values))

        return tuple(map(worked, questions))

    def with_mode(self, mode: object) -> Self:
        if mode == self.quiz.mode:
            return self
        state = self.caught_up()
        return state.with_quiz(state.quiz.with_mode(mode, state.question_source))

    def with_own_questions(self, questions: object) -> Self:
        state = self.caught_up()
        own = check_own_questions(questions, state.question_source)
        return state.with_quiz(state.quiz.with_own(own)) if own else state

    def with_notes(self, *notes: Note) -> Self:
        """With more in the construction trail."""
        lesson = self.built.lesson
        trail = summarise([*lesson.construction.notes, *notes], len(lesson.views))
        lesson = structs.replace(lesson, construction=trail)
        return replace(self, built=structs.replace(self.built, lesson=lesson))

    def analyse(
        self, variable: str, values: Mapping[str, float], timeout: float | None = None
    ) -> Report:
        request, formula = self.built.request, self.built.formula
        along = structs.replace(formula, variable=variable)
        return analyze(
            along,
            values={name: values[name] for name in along.parameters},
            window=request.window if variable == formula.variable else None,
            timeout=timeout or request.timeout,
        )

    def caught_up(self) -> Self:
        """Told at the present values. It is done on demand, as a drag sets them many times."""
        return self._analysed_along(self.built.formula.variable)

    def refreshed(self) -> Self:
        """Caught up, with the tools' results, and analysed along the open view too."""
        return self.with_tools_solved()._analysed_along(self.swept)

    def worked_longer(self) -> Self:
        """The problem again, with the next budget."""
        request = self.built.request
        longer = (limit for limit in LONGER_TIMEOUTS if limit > (request.timeout or 0))
        request = structs.replace(request, timeout=next(longer, request.timeout))
        return self._rebuilt(structs.replace(request, values=self._given_or_moved()))

    def tried_longer(self) -> Self:
        state = self.refreshed()
        members = state.built.curves.members if state.built.curves else ()
        reports = (state.reports[state.swept], *(each.report for each in members))
        timeout = next(filter(None, map(longer_timeout, reports)), None)
        if state.built.lesson.outcome == "analysis_failed" and not state.begun:
            request = structs.replace(state.built.request, timeout=timeout)
            return state.showing(build_lesson(request))
        report = state.analyse(state.swept, state.values, timeout)
        return state._with_report(structs.replace(report, timeout=timeout or report.timeout))

    def showing(self, built: BuiltLesson) -> Self:
        """Another lesson, from its start."""
        state = self.start(built, self._quiz_for(built, QuizState()))
        tools = self.tools
        if built.formulas != self.built.formulas:
            old = self.target, Target.of(self.opening, self.opening.report)
            tools = tools.carried_to(state.target, old)
        state = replace(state._framed_for(tools), whole=self.whole, earlier=self.earlier)
        return self._followed_by(state._asking_about_tools())

    def edited(self, expression: object) -> Self:
        formulas, problem = read_subject(expression, declared=self.built.formula.declared)
        texts = (
            [each.source for each in formulas] if formulas[1:] else problem or formulas[0].source
        )
        if texts == self.built.request.typed:
            return self
        request = edits.edited_request(self.built, self._given_or_moved(), texts)
        return replace(self._rebuilt(request), whole=None, earlier=self._history())

    def with_curve(self, text: str) -> Self:
        return self.edited(edits.with_curve(self.built, text))

    def without_curve(self, index: int) -> Self:
        return self.edited(edits.without_curve(self.built, index))

    def along(self, variable: str) -> Self:
        """The same formula, swept along another symbol."""
        request = edits.swept_request(self.built, self._given_or_moved(), variable)
        return replace(self._rebuilt(request), earlier=self._history())

    def undone(self) -> Self:
        """As it was before the last edit or change of variable."""
        if not self.earlier:
            raise InputError("There is no edit to undo.")
        return self._resuming(replace(self.earlier[-1], earlier=self.earlier[:-1]))

    def part(self, expression: str, unit: Unit = PURE) -> Self:
        request = edits.part_request(self.built, self.values, expression, self.swept, unit)
        return replace(self._rebuilt(request), whole=self.caught_up(), earlier=())

    def derivative(self, order: int) -> Self:
        report = self.caught_up().reports[self.swept]
        return self.part(edits.derivative_text(report, order), report.formula.unit(y=1, x=-order))

    def back(self) -> Self:
        """The whole that this is a part of, as it was left."""
        return self._resuming(self.whole) if self.whole else self

    def _framed_for(self, tools: OpenTools) -> Self:
        """With these tools, and the open view zoomed to what is new in them."""
        state = replace(self, tools=tools)
        if self.view is None or self.swept != self.built.formula.variable:
            return state
        before = self.arrangement
        after = rearranged(self.tools, tools, before, self.view, self.target)
        if after is before:
            return state
        return replace(state, arranged=self.arranged | {self.view.id: after})

    def _asking_about_tools(self) -> Self:
        """With an opening round on the open tools, if the rules' own is still untouched."""
        quiz = self.quiz
        if not self.tools.settings or not quiz.is_untouched:
            return self
        return self.with_quiz(quiz.reopened(self.question_source))

    def _with_more_curves(self, figure: Figure) -> Figure:
        from algebench_widgets.lesson.curves.drawing import curves_drawn, kept_drawn

        built = self.built
        if built.curves and self.swept == built.formula.variable:
            figure = curves_drawn(figure, built.curves, built.report)
        return kept_drawn(figure, self.arrangement.kept, built.formula)

    def _history(self) -> tuple[Self, ...]:
        return (*self.earlier, replace(self, earlier=(), shelved={}))[-MOST_UNDONE:]

    def _starting_values(self, view: View | None) -> dict[str, float]:
        # Not from `built`, whose values follow the sliders as the story is retold.
        return self.opening.lesson.values | (view.values if view else {})

    def _given_or_moved(self) -> dict[str, float]:
        starts = [self._starting_values(view) for view in self.built.lesson.views or [None]]
        return {
            name: value
            for name, value in self.values.items()
            if name in self.built.request.values or all(s.get(name) != value for s in starts)
        }

    def _analysed_along(self, variable: str) -> Self:
        report = self.reports.get(variable)
        if report and report.values.items() <= self.values.items():
            return self
        return self._with_report(self.analyse(variable, self.values))

    def _with_report(self, report: Report) -> Self:
        if report.variable == self.built.formula.variable:
            return replace(self, built=retell(self.built, report))
        return replace(self, side_reports=self.side_reports | {report.variable: report})

    def _rebuilt(self, request: LessonRequest) -> Self:
        return self.showing(build_lesson(structs.replace(request, in_sight=self.quiz.in_sight)))

    def _resuming(self, earlier: Self) -> Self:
        quiz = self._quiz_for(earlier.built, earlier.quiz)
        return self._followed_by(earlier.with_quiz(quiz))

    def _followed_by(self, state: Self) -> Self:
        return replace(state, edition=self.edition + 1, shelved=self._all_quizzes())

    def _all_quizzes(self) -> dict[tuple[str, ...], QuizState]:
        return self.shelved | {_shelf_mark(self.built): self.quiz}

    def _quiz_for(self, built: BuiltLesson, otherwise: QuizState) -> QuizState:
        """That formula's own questions and answers, under the present settings."""
        return self._all_quizzes().get(_shelf_mark(built), otherwise).with_settings_of(self.quiz)


def longer_timeout(report: Report) -> float | None:
    """The next budget to try, if more time might find more."""
    longer = (limit for limit in LONGER_TIMEOUTS if limit > report.timeout)
    return next(longer, None) if report.timed_out else None


def _shelf_mark(built: BuiltLesson) -> tuple[str, ...]:
    formula, problem = built.formula, built.solution.problem.latex() if built.solution else ""
    curves = (each.latex for each in built.formulas)
    return formula.dependent or "", formula.variable, *curves, problem, *formula.fixed
