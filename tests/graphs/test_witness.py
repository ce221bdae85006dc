import pytest

from algebench_widgets.graphs import load_image
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.kinds import SetMarker, SetTick
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.study import Study
from algebench_widgets.graphs.witness import testimony
from algebench_widgets.graphs.witness.contradictions import contradictions
from tests.graphs.sketches import (
    HYPERBOLA,
    JUMP,
    PARABOLA,
    SEGMENT,
    UNLABELLED,
    Arc,
    block,
    picture,
    pixel,
    polyline,
    reading,
)

PICTURE = Picture.of(load_image(picture(SEGMENT)))


def heard(read, said):
    return Study(PICTURE, read, testimony=testimony.Testimony("m", said))


def rows(study):
    return {row.field: row for row in study.findings}


def statuses(study):
    return {row.field: row.status for row in study.findings}


def test_without_a_model_everything_is_measured():
    assert set(statuses(Study(PICTURE, JUMP)).values()) == {"measured"}


def test_a_model_that_agrees_confirms_even_when_it_is_a_little_out():
    said = block(JUMP, left_endpoint="x=-4.9, y=-3.1, marker=closed")
    assert set(statuses(heard(JUMP, said)).values()) == {"confirmed"}


def test_what_the_model_leaves_unclear_stays_measured():
    study = heard(
        JUMP, block(JUMP, scale="unclear", right_endpoint="x=5, y=unclear, marker=closed")
    )
    assert statuses(study)["x_tick"] == statuses(study)["right_endpoint"] == "measured"


def test_a_hallucinated_vertex_is_disputed_and_never_becomes_evidence():
    study = heard(PARABOLA, block(PARABOLA, key_points="(x=2, y=-6)"))
    row = rows(study)["key_point"]
    assert (row.status, row.text, row.model_text) == ("disputed", "none", "(2, -6)")
    assert row.claims[0].pixel == pytest.approx(pixel(2, -6))
    assert study.evidence == Corrected.of(PARABOLA).evidence
    assert "key points" in study.answer("range").warnings[0]


def test_a_point_that_is_on_the_curve_but_unmarked_is_the_models_alone():
    study = heard(PARABOLA, block(PARABOLA, key_points="(x=1, y=-4)"))
    assert rows(study)["model_point"].status == "model only"
    assert study.evidence.key_points == ()


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("left_endpoint", {"left_endpoint": "x=-5, y=-3, marker=open"}),
        ("x_tick", {"scale": "x_tick=2, y_tick=1"}),
        ("discontinuity", {"discontinuities": "none"}),
        ("discontinuity", {"discontinuities": "x=-1, kind=hole"}),
        ("vertical_asymptote", {"asymptotes": "x=-1"}),
        ("x_intercept", {"intercepts": "x=-2; y=3"}),
    ],
)
def test_a_disagreement_is_disputed_and_the_pixels_stand(field, said):
    study = heard(JUMP, block(JUMP, **said))
    assert [name for name, status in statuses(study).items() if status == "disputed"] == [field]
    assert rows(study)[field].model_text
    assert study.evidence == Corrected.of(JUMP).evidence


def test_a_model_that_sees_no_graph_is_only_a_dissent():
    study = heard(JUMP, "INVALID_GRAPH")
    assert statuses(study)["is_graph"] == "disputed"
    assert study.answer("domain").final == "[-5, 5]"


def test_the_model_may_supply_a_scale_that_puts_its_points_on_the_curve():
    study = heard(UNLABELLED, block(SEGMENT))
    assert statuses(study)["x_tick"] == statuses(study)["left_endpoint"] == "model only"
    assert study.evidence.confidence < 0.8
    answer = study.answer("domain")
    assert answer.final == "(-3, 1]"
    assert "from the model alone" in answer.warnings[0]


def test_labels_on_every_second_line_are_allowed_for():
    study = heard(UNLABELLED, block(SEGMENT, scale="x_tick=2, y_tick=2"))
    assert study.answer("domain").final == "(-3, 1]"


def test_a_scale_that_the_models_own_points_belie_is_not_used():
    study = heard(UNLABELLED, block(SEGMENT, scale="x_tick=7, y_tick=0.3"))
    assert study.evidence.scale.x_tick is None
    assert (rows(study)["x_tick"].text, rows(study)["x_tick"].model_text) == ("unclear", "7")


def test_the_model_may_settle_a_marker_and_an_asymptote():
    smudged = reading(polyline((-3, -2), (1, 2), start=None))
    assert heard(smudged, block(SEGMENT)).answer("domain").final == "(-3, 1]"
    unsettled = reading(Arc(lambda x: 2**-x + 1, -2, 4, end="arrow"), horizontal=None)
    assert heard(unsettled, block(unsettled, asymptotes="y=1")).answer("range").final == "(1, 5]"
    assert heard(unsettled, block(unsettled, asymptotes="y=-4")).answer("range").final == "unclear"


def test_the_users_word_beats_both():
    study = heard(JUMP, block(JUMP)).after(SetMarker(pixel(5, 0), "open"), SetTick("y", 1))
    assert statuses(study)["right_endpoint"] == statuses(study)["y_tick"] == "corrected"
    assert statuses(study)["left_endpoint"] == "confirmed"


@pytest.mark.parametrize(
    ("read", "text", "warning"),
    [
        (PARABOLA, "So the vertex is at (2, -6).", "(2, -6), which is not on"),
        (PARABOLA, "We read $f(2) = 5$.", "f(2) = 5, but the picture shows -3"),
        (PARABOLA, r"The range is $[-4, \infty) \cup (-9, -8)$", "shows [-4, ∞)"),
        (SEGMENT, "Domain: [−3, 1]", "shows (-3, 1]"),
        (SEGMENT, "f(-3) = -2", "no value there"),
        (HYPERBOLA, "There is a vertical asymptote at x = -2.", "x = -2"),
    ],
)
def test_prose_that_contradicts_the_picture_is_caught(read, text, warning):
    (found,) = contradictions(Corrected.of(read), text)
    assert warning in found


@pytest.mark.parametrize(
    "text",
    [
        r"The vertex is (1, -4), f(3) = 0 and the range is $\left[-4, \infty\right)$.",
        "f(2) + f(4) = 2",
        "f(2) = 2^2 - 2(2) - 3",
        "f(2) = 4 - 4 - 3",
        "f(50) = 2397",
        "The inverse passes through the point (-3, 2).",
    ],
)
def test_true_or_uncheckable_prose_passes(text):
    assert contradictions(Corrected.of(PARABOLA), text) == ()
