"""The topic and the length that a teacher sets for a lesson's quiz."""

from algebench_widgets.errors import InputError
from algebench_widgets.lesson.state import LessonState


def with_plan(state: LessonState, kinds: object, length: object) -> LessonState:
    """With a quiz of `kinds` that opens with `length` questions. None changes nothing."""
    quiz = state.quiz.planned(kinds, length)
    if quiz == state.quiz:
        return state
    state = state.caught_up()
    quiz = quiz.reopened(state.question_source)
    if quiz.kinds and not any(question.kind in quiz.kinds for question in quiz.questions):
        raise InputError(
            f"This formula gives no questions of these kinds: {', '.join(quiz.kinds)}."
        )
    return state.with_quiz(quiz)
