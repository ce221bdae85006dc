import json

import pytest

from algebench_widgets.errors import SavedFileError
from algebench_widgets.lesson import build
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.quiz import Attempt, QuizState
from algebench_widgets.saved.lesson import SavedLesson, load_lesson, save_lesson
from tests.lesson.support import THROW, THROW_VALUES, built


@pytest.fixture(scope="module")
def saved():
    made = built(THROW, values=THROW_VALUES, context={"domain": "physics"}, seed=3)
    questions = made.lesson.questions
    attempt = Attempt(questions[0].id, "2", "incorrect", "2026-01-01T00:00:00Z")
    quiz = QuizState(questions, (attempt,), mode="predict", seed=3)
    return LessonState(made, made, {"g": 1.6, "v_0": 20.0}, quiz, "v1-t", (1.5,))


def test_a_saved_lesson_comes_back_whole_with_no_analysis(saved, tmp_path, monkeypatch):
    path = save_lesson(tmp_path / "throw.json", saved)
    monkeypatch.delattr(build, "analyze")
    assert SavedLesson.of(load_lesson(path)).to_dict() == SavedLesson.of(saved).to_dict()


def test_a_proposal_with_numbers_that_json_lacks_can_be_saved(tmp_path):
    endless = float("inf")
    view = {
        "x_range": [0, endless],
        "values": {"a": endless},
        "annotations": [{"kind": "vline", "at": endless}],
    }
    made = built(
        "a x^2", proposal={"views": [view], "questions": [{"prompt": "?", "answer": endless}]}
    )
    path = save_lesson(tmp_path / "odd.json", LessonState.start(made, QuizState()))
    assert load_lesson(path).built.lesson.views[0].x_range == made.lesson.views[0].x_range


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("version", 2, "newer release"),
        ("format", "other", "holds 'other'"),
        ("content.built.lesson", None, "damaged"),
        ("content.built.lesson.views.0.curve.program", ["eval", "alert(1)"], "No operation 'eval'"),
        ("content.built.lesson.views.0.curve.program", None, "program"),
        ("content.built.lesson.views.0.x_range", [1, 1], "empty range"),
        ("content.built.lesson.views.0.values", {}, "lacks a value"),
        ("content.built.lesson.variables", [], "glossary"),
        ("content.built.report.formula.tree.arguments", [], "wrong arguments"),
        ("content.built.report.formula.variables", ["t"], "symbols"),
        ("content.built.report.values", {"g": 1}, "values do not match"),
        ("content.built.request.expression", "x +", "damaged"),
        ("content.values", {"k": 1}, "slider values"),
        ("content.arranged", {"v1-t": {"x_range": [2, 1]}}, "empty range"),
        ("content.view", "v9-t", "no view 'v9-t'"),
        ("content.quiz.questions.0.answer", 9, "not among its options"),
        ("content.quiz.attempts.0.question_id", "gone", "fits no question"),
    ],
)
def test_a_damaged_file_gets_a_clear_error(saved, tmp_path, place, value, cause):
    path = save_lesson(tmp_path / "throw.json", saved)
    holder = data = json.loads(path.read_text(encoding="utf-8"))
    *parents, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in parents:
        holder = holder[key]
    holder[last] = value
    path.write_text(json.dumps(data))
    with pytest.raises(SavedFileError, match=cause):
        load_lesson(path)


def test_a_truncated_or_missing_file_gets_a_clear_error(saved, tmp_path):
    path = save_lesson(tmp_path / "throw.json", saved)
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(SavedFileError, match="damaged"):
        load_lesson(path)
    with pytest.raises(SavedFileError, match="Cannot read"):
        load_lesson(tmp_path / "none.json")
