"""The topic and the length that a teacher sets for a lesson's quiz."""

from algebench_widgets.errors import InputError
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.lesson.tools.catalogue import TOOLS
from algebench_widgets.quiz.topics import kinds_named


def with_plan(state: LessonState, kinds: object, length: object) -> LessonState:
    """With a quiz of `kinds` that opens with `length` questions. None changes nothing."""
    quiz = state.quiz.planned(kinds, length)
    if quiz == state.quiz:
        return state
    if kinds is not None and (needed := _tools_needed(kinds_named(kinds), state)):
        state = state.with_tools([*state.tools.settings, *needed])
    state = state.with_tools_solved()
    quiz = quiz.reopened(state.question_source)
    if quiz.kinds and not any(question.kind in quiz.kinds for question in quiz.questions):
        raise InputError(
            f"This formula gives no questions of these kinds: {', '.join(quiz.kinds)}."
        )
    return state.with_quiz(quiz)


def _tools_needed(groups: list[tuple[str, ...]], state: LessonState) -> list[str]:
    """For each name that only tools can ask about, those tools, unless one of them is open."""
    needed: list[str] = []
    for kinds in groups:
        bringers = [tool for tool in TOOLS.values() if set(tool.kinds) & set(kinds)]
        is_all_theirs = set(kinds) <= {kind for tool in bringers for kind in tool.kinds}
        if is_all_theirs and not any(tool.name in state.tools.settings for tool in bringers):
            needed += [tool.name for tool in bringers]
    return needed
