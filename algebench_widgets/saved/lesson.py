"""The saved file of a lesson. Loading one runs no analysis, no model and no code."""

import math
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from algebench_widgets.cas import Number
from algebench_widgets.errors import InputError, SavedFileError
from algebench_widgets.files import PathLike, SavedFormat
from algebench_widgets.formula import Drawable, Formula, check_program, check_tree, symbols_of
from algebench_widgets.formula.problems import read_problem
from algebench_widgets.formula.problems.function import function_of
from algebench_widgets.lesson.arrangement import Arrangement
from algebench_widgets.lesson.build import BuiltLesson, questions_on
from algebench_widgets.lesson.fitting import Fit
from algebench_widgets.lesson.lesson import View
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.lesson.tools.settings import Settings
from algebench_widgets.lesson.tools.state import OpenTools
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.quiz import QuizState
from algebench_widgets.quiz.boxes import upgraded
from algebench_widgets.records import Record


class SavedLesson(Record, frozen=True):
    """A lesson and where the learner had got to. `view` is the id of the open tab."""

    built: BuiltLesson
    values: dict[str, float]
    pinned: tuple[float, ...] = ()
    view: str | None = None
    quiz: QuizState = QuizState()
    arranged: dict[str, Arrangement] = msgspec.field(default_factory=dict)
    # The lesson that this one is a part of.
    whole: "SavedLesson | None" = None
    # The open tools' settings. Their results are found again when they are wanted.
    tools: dict[str, Settings] = msgspec.field(default_factory=dict)
    fit: Fit | None = None

    @classmethod
    def of(cls, state: LessonState) -> "SavedLesson":
        return cls(
            built=replace(state.built, lesson=state.lesson),
            values=state.values,
            pinned=state.pinned,
            view=state.view_id or None,
            quiz=state.quiz,
            arranged=state.arranged,
            fit=state.fit,
            tools=state.tools.settings,
            whole=cls.of(state.whole) if state.whole else None,
        )

    def state(self) -> LessonState:
        subject = questions_on(self.built).subject
        questions = tuple(upgraded(each, subject) for each in self.quiz.questions)
        return LessonState(
            opening=self.built,
            built=self.built,
            values=self.values,
            pinned=self.pinned,
            view_id=self.view or "",
            quiz=replace(self.quiz, questions=questions),
            arranged=self.arranged,
            fit=self.fit,
            tools=OpenTools().set_to(self.tools, Target.of(self.built, self.built.report)),
            whole=self.whole.state() if self.whole else None,
        )


LESSON_FORMAT = SavedFormat("algebench-lesson", SavedLesson)


def save_lesson(path: PathLike, state: LessonState) -> Path:
    return LESSON_FORMAT.save(path, SavedLesson.of(state))


def load_lesson(path: PathLike) -> LessonState:
    """Raises SavedFileError if the file is missing, damaged or from a newer release."""
    saved = LESSON_FORMAT.load(path)
    try:
        _check(saved)
        return saved.state()
    except (InputError, RecursionError) as error:
        raise SavedFileError(f"{path} is damaged: {error}") from error


def _check(saved: SavedLesson) -> None:
    """What the types alone cannot say: that the programs run, and the parts belong together."""
    for record in _records(replace(saved, whole=None)):
        if isinstance(record, Drawable) or (isinstance(record, Number) and record.program):
            check_program(record.program)
    for record in _records(saved.built.report):  # a question's key may lack a program
        if isinstance(record, Number) and record.latex:
            check_program(record.program)
    formula, lesson = saved.built.formula, saved.built.lesson
    trees = [check_tree(each.tree) for each in (formula, *saved.built.formulas)]
    names = {name for tree in trees for name in symbols_of(tree)}
    if tuple(sorted({*names, *_check_solution(saved.built)})) != formula.variables:
        raise InputError("Its formula does not hold the symbols that it lists.")
    saved.built.request.read_formula()
    for values in (saved.built.report.values, lesson.values):
        if values.keys() != set(formula.parameters):
            raise InputError("Its values do not match the parameters of its formula.")
    if (
        not set(formula.parameters) - {v.x_var for v in lesson.views}
        <= saved.values.keys()
        <= set(formula.variables)
    ):
        raise InputError("Its slider values do not match the parameters of its formula.")
    if [variable.name for variable in lesson.variables] != [formula.variable, *formula.parameters]:
        raise InputError("Its glossary does not match the symbols of its formula.")
    for view in lesson.views:
        _check_view(view, formula)
    if saved.view not in (None, *(view.id for view in lesson.views)):
        raise InputError(f"It has no view {saved.view!r}.")
    check_quiz(saved.quiz)
    if (fit := saved.fit) and not fit.units.keys() == fit.uncertainties.keys() <= fit.values.keys():
        raise InputError("Its fit lacks a value.")
    if saved.whole:
        _check(saved.whole)


def _check_solution(built: BuiltLesson) -> tuple[str, ...]:
    """The letters of its problem, if it has one."""
    text, solution = built.request.problem, built.solution
    if not text and not solution:
        return ()
    posed = function_of(read_problem(text))
    if solution is None or function_of(solution.problem) != posed:
        raise InputError("Its solution is not that of its problem.")
    for tree in (*solution.conditions, solution.answer and solution.answer.tree):
        if tree:
            check_tree(tree)
    return posed.variables


def _check_view(view: View, formula: Formula) -> None:
    if not all(0 < hi - lo < math.inf for lo, hi in (view.x_range, view.y_range)):
        raise InputError(f"The view {view.id!r} has an empty range.")
    axes = ((view.x_scale, view.x_range), (view.y_scale, view.y_range))
    if any(scale == "log" and lo <= 0 for scale, (lo, _) in axes):
        raise InputError(f"The view {view.id!r} has a log axis that reaches 0.")
    if not set(formula.variables) <= {view.x_var, *view.values}:
        raise InputError(f"The view {view.id!r} lacks a value.")


def check_quiz(quiz: QuizState) -> None:
    options = {question.id: len(question.options) for question in quiz.questions}
    for question in quiz.questions:
        key_fits = (
            question.answer in range(len(question.options))
            if isinstance(question.answer, int)
            else not question.options
        )
        if not key_fits:
            raise InputError(f"The key of question {question.id!r} is not among its options.")
    for attempt in quiz.attempts:
        if attempt.question_id not in options or attempt.option not in (
            None,
            *range(options[attempt.question_id]),
        ):
            raise InputError(f"It holds an answer that fits no question: {attempt.question_id!r}.")


def _records(value: object) -> Iterator[Record]:
    if isinstance(value, Record):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple):
        for item in value:
            yield from _records(item)
