from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from algebench_widgets.graphs.answers import answer
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.kinds import (
    AddMark,
    ClearAsymptotes,
    CorrectionError,
    MovePoint,
    PickCurve,
    RemoveMark,
    SetKnownPoints,
    SetMarker,
    SetTick,
    TreatAsGraph,
)
from algebench_widgets.graphs.corrections.scale import snapped_to_grid
from algebench_widgets.graphs.evidence import Endpoint, Scale
from algebench_widgets.graphs.numerals import write_set
from algebench_widgets.graphs.reading import Ruler
from algebench_widgets.notation.intervals import Interval
from tests.graphs.sketches import (
    HYPERBOLA,
    MOVED_POINT,
    PARABOLA,
    SEGMENT,
    UNLABELLED,
    Arc,
    pixel,
    reading,
)


def evidence(read, *corrections):
    return Corrected.of(read, corrections).evidence


def final(read, question, *corrections):
    return answer(Corrected.of(read, corrections), question).final


def test_a_tick_step_rescales_everything_on_its_axis():
    corrected = evidence(SEGMENT, SetTick("x", 2.5))
    assert corrected.scale == Scale(2.5, 1)
    assert corrected.left_endpoint == Endpoint(-7.5, -2, "open")
    assert corrected.intercepts.x == (-2.5,)
    assert corrected.trace[-1] == pytest.approx((2.5, 2))


def test_one_square_gives_an_unlabelled_grid_its_scale():
    squares = SetTick("x", 1, squares=1), SetTick("y", 1, squares=1)
    assert final(UNLABELLED, "domain", *squares) == "(-3, 1]"


def test_two_known_points_set_both_axes_despite_an_unsteady_hand():
    (a, b), (c, d) = pixel(-3, -2), pixel(1, 2)
    known = SetKnownPoints(((a + 2, b - 3), (c - 2, d + 1)), ((10, 100), (18, 300)))
    corrected = evidence(UNLABELLED, known)
    assert corrected.scale == Scale(2, 50)
    assert corrected.right_endpoint == Endpoint(18, 300, "closed")


@pytest.mark.parametrize("to", [(0, 1), (3, 4), (1, 4), (2, -1)])
def test_an_end_can_be_dragged_along_or_off_the_curve(to):
    drag = MovePoint("end", pixel(1, 2), pixel(*to))
    assert evidence(SEGMENT, drag).right_endpoint == Endpoint(*to, "closed")
    assert final(SEGMENT, "domain", drag) == f"(-3, {to[0]}]"


def test_both_sides_of_a_hole_move_and_close_together():
    moved = evidence(MOVED_POINT, MovePoint("end", pixel(2, 3), pixel(3, 4)))
    assert [(item.x, item.kind) for item in moved.discontinuities] == [(3, "hole")]
    assert evidence(MOVED_POINT, SetMarker(pixel(2, 3), "closed")).discontinuities == ()


def test_flipping_a_dot_changes_the_bracket():
    assert final(SEGMENT, "domain", SetMarker(pixel(-3, -2), "closed")) == "[-3, 1]"


def test_dragging_an_intercept_bends_the_trace_through_it():
    drag = MovePoint("curve", pixel(3, 0), pixel(3.4, 0))
    assert evidence(PARABOLA, drag).intercepts.x == pytest.approx((-1, 3.4), abs=0.03)


def test_marks_can_be_added_moved_and_removed():
    assert final(SEGMENT, "domain", AddMark("hole", pixel(0, 1))) == "(-3, 0) ∪ (0, 1]"
    assert final(MOVED_POINT, "f(2)", RemoveMark("dot", pixel(2, -1))) == "f(2) is undefined"
    assert final(MOVED_POINT, "f(2)", MovePoint("dot", pixel(2, -1), pixel(2, 5))) == "f(2) = 5"
    assert evidence(HYPERBOLA, ClearAsymptotes("horizontal")).asymptotes.horizontal == ()
    assert evidence(SEGMENT, AddMark("vertical", pixel(4, 0))).asymptotes.vertical == (4,)


def test_a_refusal_can_be_overruled_and_another_curve_picked():
    two = replace(SEGMENT, refusal="No axes.", curves=SEGMENT.curves + PARABOLA.curves)
    assert not evidence(two).is_graph
    assert final(two, "range", TreatAsGraph(), PickCurve(1)) == "[-4, ∞)"


def test_a_dropped_point_snaps_only_when_it_is_near_a_grid_line():
    assert snapped_to_grid(pixel(1.15, 2.4), SEGMENT.calibration) == pytest.approx(pixel(1, 2.4))


@pytest.mark.parametrize(
    ("read", "correction", "cause"),
    [
        (SEGMENT, SetTick("x", 0), "positive"),
        (SEGMENT, SetTick("x", float("nan")), "positive"),
        (replace(UNLABELLED, y_ruler=Ruler()), SetTick("y", 1), "two known points"),
        (SEGMENT, SetKnownPoints((pixel(0, 0), pixel(3, 0)), ((0, 0), (3, 0))), "different y"),
        (SEGMENT, MovePoint("end", pixel(1, 2), pixel(-5, 0)), "past the other end"),
        (SEGMENT, MovePoint("end", pixel(1, 2), pixel(50, 0)), "outside the picture"),
        (SEGMENT, SetMarker(pixel(0, 0), "open"), "ends there"),
        (SEGMENT, AddMark("hole", pixel(5, 0)), "not on the curve"),
        (SEGMENT, RemoveMark("dot", pixel(5, 0)), "no such mark"),
        (SEGMENT, PickCurve(1), "no curve 1"),
    ],
)
def test_an_impossible_correction_names_its_cause(read, correction, cause):
    with pytest.raises(CorrectionError, match=cause):
        Corrected.of(read, [correction])


def test_a_hole_can_be_removed():
    healed = RemoveMark("hole", pixel(2, 3)), RemoveMark("dot", pixel(2, -1))
    assert evidence(MOVED_POINT, *healed).discontinuities == ()
    assert final(MOVED_POINT, "f(2)", *healed) == "f(2) = 3"


def test_domain_and_range_follow_random_corrections():
    arch, random = reading(Arc(lambda x: 4 - x**2, -3, 2, "closed", "open")), Random(0)
    for _ in range(60):
        state, ends = Corrected.of(arch), []
        for at in ((-3, -5), (2, 0)):
            x = np.sign(at[0]) * random.randint(1, 5)
            y, marker = random.randint(-6, 3), random.choice(["open", "closed"])
            state = state.after(
                [SetMarker(pixel(*at), marker), MovePoint("end", pixel(*at), pixel(x, y))]
            )
            ends.append([(x, marker == "closed"), (y, marker == "closed")])
        across, heights = zip(*ends, strict=True)
        assert answer(state, "domain").final == write_set([Interval.between(*across)])
        sides = [Interval.between(end, (4, True)) for end in heights]
        assert answer(state, "range").final == write_set(sides)
