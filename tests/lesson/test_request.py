import numpy as np
import pytest
import sympy

from algebench_widgets import InputError
from algebench_widgets.lesson import LessonRequest


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"values": {"b": 1}}, "Unknown parameter 'b'"),
        ({"window": (2, 1)}, "window"),
        ({"seed": "one"}, "seed must be a whole number"),
        ({"title": 3}, "title must be text"),
        ({"title": "x" * 1001}, "longer than 1,000"),
        ({"glossary": ["a"]}, "glossary must map"),
        ({"glossary": {"a": 1}}, "gloss for a must be text"),
        ({"context": 3}, "context must be text"),
        ({"context": {"domian": "physics"}}, "Did you mean 'domain'"),
        ({"proposal": "a story"}, "proposal must be a dict"),
        ({"proposal": {"titel": "A"}}, "Did you mean 'title'"),
        ({"proposal": {"views": [{"xrange": [0, 1]}]}}, r"views\[0\] key 'xrange'.*'x_range'"),
        ({"proposal": {"views": [{"x_range": [0, "far"]}]}}, r"proposal.views\[0\].x_range\[1\]"),
        ({"proposal": {"questions": [{"prompt": "?", "answer": 1, "cliam": ""}]}}, "mean 'claim'"),
        ({"proposal": {"views": {}}}, "expected a list"),
        ({"proposal": {"story": print}}, "neither text nor a number"),
        ({"proposal": {"story": "x" * 200_000}}, "larger than 100 kB"),
    ],
)
def test_bad_arguments_are_refused_by_name(options, message):
    with pytest.raises(InputError, match=message):
        LessonRequest.of("a x^2", **options)


def test_a_proposal_may_hold_numpy_and_sympy_values():
    view = {
        "id": "v1-x",
        "x_range": np.array([0, 3]),
        "values": {"a": np.float64(2)},
        "companions": [sympy.Symbol("x") ** 2],
    }
    (read,) = LessonRequest.of("a x^2", proposal={"views": [view]}).proposal.views
    assert (read.x_range, read.values, read.companions[0].expression) == ((0, 3), {"a": 2}, "x^2")
    assert view["id"] == "v1-x"


def test_a_dict_is_always_the_teachers():
    assert LessonRequest.of("x", proposal={"source": "rules"}).proposal.source == "teacher"


def test_a_proposed_questions_options_may_be_numbers():
    proposal = {"questions": [{"prompt": "?", "options": [1, 2.5], "answer": 0}]}
    assert LessonRequest.of("x", proposal=proposal).proposal.questions[0].options == ("1", "2.5")
