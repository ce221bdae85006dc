"""From generated pictures to answers. benchmarks/graph_answers.py does the same at length."""

import pytest

from algebench_widgets.graphs import read_picture
from algebench_widgets.graphs.answers import answer
from algebench_widgets.graphs.corrections import Corrected
from tests.graphs.generator import KINDS, make_case
from tests.graphs.true_answers import mark


def test_domain_and_range_are_nearly_always_right_and_never_wrong():
    marks = []
    for seed in range(len(KINDS)):
        case = make_case("medium", seed)
        state = Corrected.of(read_picture(case.image))
        marks += [mark(case, name, answer(state, name).final) for name in ("domain", "range")]
    assert "wrong" not in marks
    assert marks.count("right") >= 0.9 * len(marks)


@pytest.mark.parametrize("final", ["[-1, 1]", "(-∞, 0) ∪ (0, ∞)", "none"])
def test_the_marking_can_fail(final):
    assert mark(make_case("easy", 0), "domain", final) == "wrong"
