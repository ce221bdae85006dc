"""A lesson, its quiz and its tutor work with no widget."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from algebench_widgets.lesson.state import LessonState
from algebench_widgets.open_lesson import OpenLesson

WHOLE_JOB = """
import sys
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.open_lesson import OpenLesson

lesson = OpenLesson(LessonState.of("x^2 - a", values={"a": 1}, timeout=30))
lesson.update(lambda state: state.with_values({"a": 49}))
assert [question.values for question in lesson.more_questions(1)] == [{"a": 49}]
assert "7" in lesson.tutor.ask("Where are the zeros?").text
assert not {"traitlets", "ipywidgets"} & sys.modules.keys()
"""


def test_the_whole_job_imports_no_widget_library():
    subprocess.run([sys.executable, "-c", WHOLE_JOB], check=True)


def test_steps_from_several_threads_lose_nothing():
    lesson = OpenLesson(LessonState.of("x^3 - a x", values={"a": 1}, seed=1, timeout=30))
    opening = lesson.state.quiz.questions

    def pin(x):
        lesson.update(lambda state: state.with_pins([*state.pinned, x]))

    with ThreadPoolExecutor(4) as pool:
        rounds = [pool.submit(lesson.more_questions, 2) for _ in range(3)]
        list(pool.map(pin, range(12)))
    added = [question.id for each in rounds for question in each.result()]
    assert sorted(lesson.state.pinned) == list(range(12))
    assert len(set(added)) == len(lesson.state.quiz.questions) - len(opening) == 6
