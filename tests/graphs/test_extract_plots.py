"""Plots that Matplotlib lays out by itself: unusual axes, several curves and traps."""

import io

import numpy as np
import pytest
from PIL import ImageFilter

from algebench_widgets import extract_evidence
from tests.graphs.generator import plotted

X = np.linspace(-5, 5, 1000)
CONFIDENT = 0.8


def picture(*curves, centred=True, adjust=lambda axes: None):
    """Each curve is the arguments of one call to `plot`."""

    def draw(axes):
        for curve in curves:
            axes.plot(*curve, linewidth=2, markersize=9, markerfacecolor="none")
        if centred:
            axes.spines[["left", "bottom"]].set_position("zero")
            axes.spines[["top", "right"]].set_visible(False)
            axes.axis((-5, 5, -5, 5))
        adjust(axes)

    return plotted(draw)


def read(*curves, **options):
    return extract_evidence(picture(*curves, **options))


def near(*values):
    return pytest.approx(values, abs=0.06)


@pytest.mark.parametrize(
    "labels",
    [
        ["−3π/2", "−π", "−π/2", "", "π/2", "π", "3π/2"],
        [r"$-\frac{3\pi}{2}$", "−π", r"$-\frac{\pi}{2}$", "", r"$\frac{\pi}{2}$", "π", ""],
    ],
    ids=["inline", "stacked"],
)
def test_ticks_in_fractions_of_pi(labels):
    ticks = np.arange(-3, 4) * np.pi / 2
    evidence = read((X, 3 * np.sin(X)), adjust=lambda axes: axes.set_xticks(ticks, labels, size=13))
    assert evidence.scale.x_tick == pytest.approx(np.pi / 2)
    assert evidence.intercepts.x == pytest.approx((-np.pi, 0, np.pi))


def test_a_log_axis_is_read_as_one():
    evidence = read((X, 10 ** (X / 2)), centred=False, adjust=lambda axes: axes.set_yscale("log"))
    x, y = np.transpose(evidence.trace)
    assert np.log10(y) == pytest.approx(x / 2, abs=0.03)
    assert evidence.scale.y_tick is None
    assert "The y axis is logarithmic." in evidence.notes


def test_a_multiplier_at_the_end_of_an_axis_is_applied():
    assert read((X, 1e7 * (X + 6)), centred=False).intercepts.y == pytest.approx((6e7,), rel=0.01)


def test_an_offset_at_the_end_of_an_axis_leaves_its_scale_unknown():
    evidence = read((X, 1000 + X / 1000), centred=False)
    assert (evidence.scale.x_tick, evidence.scale.y_tick) == (2, None)


def test_an_axis_that_runs_backwards():
    evidence = read(([0, 10], [0, 50]), centred=False, adjust=lambda axes: axes.invert_yaxis())
    assert evidence.right_endpoint.y == 50


def test_one_label_on_each_axis_gives_a_scale_without_confidence():
    def label_only_one(axes):
        for set_ticks in (axes.set_xticks, axes.set_yticks):
            set_ticks(range(-5, 6), ["1" if i == 1 else "" for i in range(-5, 6)])

    evidence = read((X, X**2 / 3 - 3), adjust=label_only_one)
    assert evidence.intercepts.x == near(-3, 3)
    assert evidence.confidence < CONFIDENT


@pytest.mark.parametrize("colours", ["br", "kk"])
def test_the_user_picks_one_of_two_curves_that_cross(colours):
    image = picture((X, 3 - X / 3, colours[0]), (X, 0.7 * X + 1, colours[1]))
    both = [extract_evidence(image, curve=number) for number in (0, 1)]
    assert [evidence.curve_count for evidence in both] == [2, 2]
    assert tuple(sorted(evidence.intercepts.y[0] for evidence in both)) == near(1, 3)
    assert all(evidence.confidence < CONFIDENT for evidence in both)


@pytest.mark.parametrize(
    ("y", "vertical", "horizontal"),
    [
        (np.where(np.abs(X) < 0.05, np.nan, 1 / X), (0,), (0,)),
        (4 / (1 + np.exp(-1.5 * X)) - 1, (), (-1, 3)),
        (np.cbrt(X) * 2, (), ()),
        (np.maximum(X, 1), (), ()),
    ],
    ids=["reciprocal", "logistic", "cube root", "constant ray"],
)
def test_asymptotes_without_guides(y, vertical, horizontal):
    asymptotes = read((X, y)).asymptotes
    assert asymptotes.vertical == near(*vertical)
    assert asymptotes.horizontal == near(*horizontal)


def test_a_decay_that_stops_short_of_the_frame_leaves_its_asymptote_unclear():
    assert read((X, np.exp(-X / 2)), centred=False).asymptotes.horizontal is None


def test_a_ring_is_open_even_if_the_curve_runs_into_it():
    evidence = read(([-3, 2], [-2, 3], "b-o"))
    assert (evidence.left_endpoint.marker, evidence.right_endpoint.marker) == ("open", "open")


def test_a_sharp_corner_reaches_the_axis():
    assert read((X, 3 * np.abs(X - 1))).intercepts.x == near(1)


def test_a_circle_is_named_as_no_function():
    evidence = read((3 * np.cos(X), 3 * np.sin(X)))
    assert any("not the graph of a function" in note for note in evidence.notes)
    assert evidence.confidence < CONFIDENT


def test_dotted_axes_are_not_measuring_lines():
    def dotted(axes):
        axes.axis((-5, 5, -5, 5))
        axes.axhline(0, color="grey", linestyle=":")
        axes.axvline(0, color="grey", linestyle=":")

    evidence = read((X, X**2 / 4 - 2), centred=False, adjust=dotted)
    assert evidence.key_points == ()
    assert evidence.intercepts.x == near(-(8**0.5), 8**0.5)


def test_a_grid_of_long_dashes_marks_no_points():
    def grid(axes):
        axes.grid(linestyle=(0, (12, 12)), color="#999999")

    evidence = read((X, X / 2 + 0.3), adjust=grid)
    assert evidence.key_points == ()
    assert evidence.asymptotes.vertical == evidence.asymptotes.horizontal == ()


@pytest.mark.parametrize("grid", ["-", "--", ":"])
@pytest.mark.parametrize("measured", [[(2, 4)], []], ids=["with", "without"])
def test_faint_measuring_lines_along_grid_lines(grid, measured):
    def ruled(axes):
        axes.set(xticks=range(-5, 6), yticks=range(-5, 6), axisbelow=True)
        axes.grid(linestyle=grid, color="#bbbbbb", linewidth=0.7)
        for x, y in measured:
            axes.plot([x, x, 0], [0, y, y], "--", color="#8c8c8c", linewidth=0.7, zorder=1)

    assert read((X, X + 2), adjust=ruled).key_points == tuple(measured)


@pytest.mark.parametrize(("width", "dashes"), [(1.5, (6, 9)), (2, (4, 4)), (3, (12, 4))])
def test_a_curve_whose_end_a_guide_hides_is_not_confidently_cut_short(width, dashes):
    def covered(axes):
        axes.axis((-5, 5, -3, 4))
        axes.axhline(1, color="grey", linestyle=(0, dashes), linewidth=width, zorder=3)

    evidence = read((X, 1 + 3**X), centred=False, adjust=covered)
    assert evidence.left_endpoint.marker == "edge" or evidence.confidence < CONFIDENT


def test_compression_noise_on_a_fine_grid_marks_no_points():
    def fine(axes):
        axes.set(xticks=range(-5, 6), yticks=range(-5, 6), axisbelow=True)
        for set_ticks in (axes.set_xticks, axes.set_yticks):
            set_ticks(np.arange(-5, 5, 0.25), minor=True)
        axes.grid(color="#c0c0c0")
        axes.grid(which="minor", color="#d8d8d8")

    image = picture((X, 3 * np.sin(X), "k"), adjust=fine).convert("RGB")
    image.filter(ImageFilter.GaussianBlur(0.8)).save(worn := io.BytesIO(), "JPEG", quality=55)
    assert extract_evidence(worn.getvalue()).key_points == ()


def test_thin_steps_between_large_dots():
    def steps(axes):
        for start, level, width in ((-4, -2, 1.4), (-1, 1, 0.8), (2, 3, 1.4)):
            axes.plot([start, start + 3], [level] * 2, "C1", linewidth=width)
            axes.plot(start, level, "oC1", markersize=10)
            axes.plot(start + 3, level, "oC1", markersize=10, markerfacecolor="white")
        axes.axis((-6, 6, -5, 5))

    evidence = read(centred=False, adjust=steps)
    assert [(each.x, each.kind) for each in evidence.discontinuities] == [(-1, "jump"), (2, "jump")]


def test_a_dot_that_the_frame_cuts_in_half_is_not_a_curve_that_runs_off():
    def clipped(axes):
        axes.plot(0, 1, "oC0", markersize=11)
        axes.axis((0, 5, 0, 4))

    evidence = read(([0, 5], [1, 2]), centred=False, adjust=clipped)
    assert evidence.left_endpoint.marker in (None, "closed")
    assert evidence.right_endpoint.marker == "edge"


def test_labels_that_do_not_put_zero_on_the_axis_lower_the_confidence():
    def shifted(axes):
        axes.set_yticks([-3, -1, 1, 3, 5], ["−4", "−2", "0", "2", "4"])

    assert read((X, X / 2), adjust=shifted).confidence < CONFIDENT


def test_a_faint_grid_with_no_axes_keeps_a_steep_curve_from_tilting_the_picture():
    def minimal(axes):
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
        axes.grid(color="#e8e8e8")
        axes.axis((-5, 5, -5, 5))

    evidence = read((X, 12 * X, "k"), centred=False, adjust=minimal)
    assert evidence.calibration.angle == 0
    assert (evidence.scale.x_tick, evidence.scale.y_tick) == (2, 2)


def test_a_dashed_asymptote_along_the_axis_still_counts():
    x = np.geomspace(0.3, 5, 500)
    evidence = read(
        (x, -4 * np.log(x)), adjust=lambda axes: axes.axvline(0, color="C3", ls="--", zorder=3)
    )
    assert evidence.asymptotes.vertical == (0,)
