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


def test_a_wave_that_a_hole_cuts_in_two_is_still_a_wave():
    state = Corrected.of(read_picture(make_case("medium", 30035).image))
    assert answer(state, "range").final == "[-1, 1]"


@pytest.mark.parametrize("final", ["[-1, 1]", "(-∞, 0) ∪ (0, ∞)", "none"])
def test_the_marking_can_fail(final):
    assert mark(make_case("easy", 0), "domain", final) == "wrong"


@pytest.mark.parametrize(
    ("tier", "seed", "name"), [("medium", 60012, "range"), ("hard", 60112, "domain")]
)
def test_a_bend_towards_an_undrawn_asymptote_is_not_taken_to_go_on_for_ever(tier, seed, name):
    case = make_case(tier, seed)
    assert mark(case, name, answer(Corrected.of(read_picture(case.image)), name).final) != "wrong"


@pytest.mark.parametrize(
    ("tier", "seed", "name", "final"),
    [
        pytest.param("hard", 100061, "range", "[-20, 0]", id="a wave passes its hole's height"),
        pytest.param("hard", 100009, "domain", "(4, ∞)", id="a barb is no turn"),
        pytest.param("medium", 100171, "range", "(-∞, 0]", id="a dot level with a corner"),
    ],
)
def test_awkward_answers(tier, seed, name, final):
    case = make_case(tier, seed)
    assert answer(Corrected.of(read_picture(case.image)), name).final == final
    assert mark(case, name, final) == "right"
