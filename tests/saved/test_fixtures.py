"""A file that a release wrote opens, whole, in every later one."""

import json
from pathlib import Path

import pytest

from algebench_widgets import CurveAnalysis, FunctionAnalysis, GraphEvidence, Homework
from algebench_widgets.saved.curve import CURVE_FORMAT
from algebench_widgets.saved.graph import GRAPH_FORMAT
from algebench_widgets.saved.homework import HOMEWORK_FORMAT
from algebench_widgets.saved.lesson import LESSON_FORMAT

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMATS = {
    "algebench-lesson": (FunctionAnalysis, LESSON_FORMAT),
    "algebench-curve": (CurveAnalysis, CURVE_FORMAT),
    "algebench-graph": (GraphEvidence, GRAPH_FORMAT),
    "algebench-homework": (Homework, HOMEWORK_FORMAT),
}


def assert_holds(new, old, place="content"):
    """Later releases may add keys, but lose and change nothing."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value, f"{place}.{key}")
    elif isinstance(old, list):
        for index, (item, old_item) in enumerate(zip(new, old, strict=True)):
            assert_holds(item, old_item, f"{place}[{index}]")
    else:
        assert new == old, place


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*-v[0-9]*.json")), ids=lambda p: p.name)
def test_saving_a_loaded_file_loses_nothing(path, tmp_path):
    old = json.loads(path.read_bytes())
    widget, saved_format = FORMATS[old["format"]]
    new = json.loads(widget.load(path).save(tmp_path / path.name).read_bytes())
    for migrate in saved_format.migrations[old["version"] - 1 :]:
        old["content"] = migrate(old["content"])
    assert_holds(new["content"], old["content"])


@pytest.mark.parametrize("name", FORMATS)
def test_every_version_has_a_fixture(name):
    for version in range(1, FORMATS[name][1].version + 1):
        assert (FIXTURES / f"{name.removeprefix('algebench-')}-v{version}.json").exists()


def test_a_version_1_lesson_opens_where_it_was_left():
    fa = FunctionAnalysis.load(FIXTURES / "lesson-v1.json")

    assert (fa.lesson.title, fa.mode) == ("A thrown ball", "predict")
    assert (fa.values, fa.pinned) == ({"g": 9.8, "v_0": 15}, [1.5])
    assert [view.id for view in fa.lesson.views] == ["v1-t", "v2-g"]
    assert fa.report.features.extrema.points[0].location.approx == pytest.approx(15 / 9.8)
    assert [(answer["choice"], answer["verdict"]) for answer in fa.answers] == [
        ("v_0/g", "correct")
    ]
    asked = {question.prompt for question in fa.lesson.questions}
    assert len(asked) == 12
    assert {question.prompt for question in fa.more_questions(1)}.isdisjoint(asked)


def test_a_version_1_lesson_keeps_the_teachers_work_and_every_kind_of_answer():
    fa = FunctionAnalysis.load(FIXTURES / "lesson-v1-answered.json")

    assert (fa.lesson.title, fa.mode, fa.feedback) == ("A hole among poles", "predict", "end")
    assert (fa.values, fa.pinned) == ({"a": 1.5, "x": 3}, [0.5, 1.25])
    assert [view.label for view in fa.lesson.views] == ["Whole", "Along a"]
    assert fa.to_figure().layout.xaxis.range == (0, 4)
    own = [question.prompt for question in fa.lesson.questions if question.source == "teacher"]
    assert own[:2] == ["What does a cancelled factor leave?", "How many factors cancel?"]
    assert {answer["verdict"] for answer in fa.answers} == {"correct", "incorrect", "skipped"}
    assert (len(fa.answers), sum(answer["hinted"] for answer in fa.answers)) == (8, 1)
    asked = {question.prompt for question in fa.lesson.questions}
    assert {question.prompt for question in fa.more_questions(4)}.isdisjoint(asked)


def test_a_version_1_lesson_saved_inside_a_part_opens_as_that_part():
    fa = FunctionAnalysis.load(FIXTURES / "lesson-v1-part.json")

    assert (fa.expression, fa.values, fa.pinned) == ("t^3 - w t", {"w": 4}, [1])
    assert any(answer["choice"].startswith("a sketch") for answer in fa.answers)


def test_a_version_1_graph_keeps_its_corrections_and_answers():
    graph = GraphEvidence.load(FIXTURES / "graph-v1-corrected.json")

    evidence = graph.evidence.to_dict()
    assert (evidence["scale"]["x_tick"], evidence["scale"]["y_tick"]) == (2, 0.5)
    assert evidence["left_endpoint"]["marker"] == "open"
    assert evidence["key_points"] == [pytest.approx([-5.1, -0.8], abs=0.1)]
    assert [answer.final for answer in graph.answers] == ["No", "(-9.3, ∞)"]
    for _ in range(11):
        graph.undo()
    assert graph.evidence.to_dict()["left_endpoint"]["marker"] == "closed"
