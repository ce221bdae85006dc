"""A file that a release wrote opens, whole, in every later one."""

import json
from pathlib import Path

import pytest

from algebench_widgets import FunctionAnalysis, GraphEvidence

FIXTURES = Path(__file__).parent / "fixtures"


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


@pytest.mark.parametrize(
    ("widget", "name"), [(FunctionAnalysis, "lesson-v1.json"), (GraphEvidence, "graph-v1.json")]
)
def test_saving_a_loaded_file_loses_nothing(widget, name, tmp_path):
    again = widget.load(FIXTURES / name).save(tmp_path / name)
    old, new = (json.loads(path.read_bytes())["content"] for path in (FIXTURES / name, again))
    assert_holds(new, old)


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
