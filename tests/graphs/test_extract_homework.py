"""Pictures as pupils bring them: crops of plotting apps, marked-up pages and photographs."""

import io

import numpy as np
import pytest
from matplotlib import rc_context
from PIL import Image, ImageDraw, ImageFilter

from algebench_widgets import GraphEvidence, extract_evidence
from algebench_widgets.graphs.confidence import CONFIDENT
from tests.graphs.generator import Look, Scene, draw_scene, on_a_page, plotted

X = np.linspace(-10, 10, 4000)


def app(draw, ticks=(-5, 0, 5), window=(-7.4, 8.3, -6.6, 7.2), grid=True):
    """A crop of a graphing app: the plot fills the picture, and few lines are labelled."""

    def whole(axes):
        axes.set_position((0, 0, 1, 1))
        axes.spines[["left", "bottom"]].set(position="zero", linewidth=1.2)
        axes.spines[["top", "right"]].set_visible(False)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_ticks(ticks, [f"{n}" if n or axis is axes.xaxis else "" for n in ticks])
            axis.set_ticks(range(-10, 11), minor=True)
        axes.tick_params(which="both", length=0 if grid else 5, direction="inout", labelsize=11)
        axes.set_axisbelow(True)
        if grid:
            axes.grid(color="#999999")
            axes.grid(which="minor", color="#e0e0e0")
        draw(axes)
        axes.axis(window)

    return plotted(whole, (5.5, 5))


def arch(axes):
    x = np.linspace(-3, 4, 200)
    axes.plot(x, (x - 1) ** 2 / 2 - 4.5, "#c74440", linewidth=2.2)
    axes.plot(-3, 3.5, "o", color="#c74440", markersize=8)
    axes.plot(4, 0, "o", color="#c74440", markerfacecolor="white", markersize=8, markeredgewidth=2)


def answers(image):
    graph = GraphEvidence(image)
    return graph.ask("domain").final, graph.ask("range").final


def photographed(image):
    """Taken at a slant, with a shadow across it."""
    warp = (1.22, 0.07, -70, -0.04, 1.2, -35, 0.00012, 0.00016)
    page = image.transform(
        image.size, Image.Transform.PERSPECTIVE, warp, Image.Resampling.BICUBIC, fillcolor="white"
    )
    page = page.resize((2 * page.width, 2 * page.height), Image.Resampling.BICUBIC)
    light = np.linspace(0.62, 0.92, page.width)[:, None] * (1, 0.97, 0.9)
    lit = np.asarray(page.filter(ImageFilter.GaussianBlur(1))) * light
    noise = np.random.default_rng(0).normal(0, 2, (*lit.shape[:2], 1))
    Image.fromarray((lit + noise).clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def worksheet(**look):
    scene = Scene((-5, 5, -5, 5))
    scene.draw(lambda x: (x + 1) ** 2 - 3, -3, 1, "open", "closed")
    return draw_scene(scene, Look(**look))


@pytest.mark.parametrize("zoom", [0.8, 1, 1.25])
def test_a_crop_with_three_labels_to_an_axis_at_any_size(zoom):
    image = app(arch)
    image = image.resize((round(image.width * zoom), round(image.height * zoom)))
    assert answers(image) == ("[-3, 4)", "[-4.5, 3.5]")


def test_a_calculator_screen_that_gives_only_its_bounds():
    def screen(axes):
        axes.plot(X, X**2 / 4 - 4, "b")
        axes.text(-9.9, 0.4, "-10")
        axes.text(9.9, 0.4, "10", ha="right")
        axes.text(0.4, 7.9, "8", va="top")
        axes.text(0.4, -7.9, "-8", va="bottom")

    evidence = extract_evidence(app(screen, (), (-10, 10, -8, 8), grid=False))
    assert evidence.intercepts.to_dict() == {"x": [-4, 4], "y": [-4]}


def test_a_blob_of_another_colour_marks_a_point_and_breaks_nothing():
    def marked(axes):
        axes.plot(X, X / 2 + 1, "#2d70b3", linewidth=2)
        axes.plot(4, 3, "o", color="#fa7e19", markersize=13)

    evidence = extract_evidence(app(marked))
    assert (evidence.key_points, evidence.discontinuities, len(evidence.pieces)) == (
        ((4, 3),),
        (),
        1,
    )


def test_lines_ruled_to_where_a_cubic_leaves_the_frame_are_no_asymptote():
    def ruled(axes):
        axes.plot(X, X**3 / 9, "#2d70b3", linewidth=2)
        axes.plot([3.95, 3.95, 0], [0, 6.85, 6.85], "r", linewidth=1.2)

    assert not extract_evidence(app(ruled)).asymptotes.vertical


@pytest.mark.parametrize("style", ["-", "--"], ids=["solid", "dashed"])
def test_asymptotes_drawn_in_another_colour(style):
    def guided(axes):
        axes.plot(
            X, np.where(np.abs(X - 2) < 0.02, np.nan, 2 / (X - 2) + 3), "#2d70b3", linewidth=2.2
        )
        axes.axvline(2, color="#388c46", linestyle=style, linewidth=1.5)
        axes.axhline(3, color="#388c46", linestyle=style, linewidth=1.5)

    assert answers(app(guided)) == ("(-∞, 2) ∪ (2, ∞)", "(-∞, 3) ∪ (3, ∞)")


def test_one_branch_of_a_reciprocal_settles_both_axes_as_asymptotes():
    image = app(lambda axes: axes.plot(X[X > 0], 2 / X[X > 0], "#6042a6", linewidth=2))
    assert extract_evidence(image).asymptotes.to_dict() == {"vertical": [0], "horizontal": [0]}


def test_a_curve_may_leave_the_frame_and_come_back():
    image = app(lambda axes: axes.plot(X, 9 - (X - 2) ** 2 / 2, "#388c46", linewidth=2))
    assert answers(image) == ("(-∞, ∞)", "unclear")


def test_a_semicircle_ends_on_a_bare_axis():
    def dome(axes):
        turns = np.linspace(0, np.pi)
        axes.plot(3 * np.cos(turns), 3 * np.sin(turns), linewidth=2.5)
        axes.spines["left"].set_position("zero")
        axes.spines[["top", "right"]].set_visible(False)
        axes.axis((-5, 5, 0, 6))

    assert answers(plotted(dome)) == ("[-3, 3]", "[0, 3]")


def test_a_small_plot_on_a_coloured_slide():
    slide = Image.new("RGB", (1280, 720), "#1d4e89")
    ImageDraw.Draw(slide).text((60, 50), "Example 3: domain (and range)", "white", font_size=54)
    slide.paste(worksheet(boxed=True, cell=(26, 26), font_size=11), (800, 260))
    assert answers(slide) == ("(-3, 1]", "[-3, 1]")


def test_a_photograph_at_a_slant_is_straightened():
    graph = GraphEvidence(photographed(worksheet()))
    assert graph.ask("domain and range").final == "Domain: (-3, 1]; Range: [-3, 1]"
    assert "set straight" in graph.evidence.notes[0]


@pytest.mark.parametrize("angle", [90, -90])
def test_a_picture_on_its_side_is_set_right(angle):
    graph = GraphEvidence(worksheet(cell=(50, 40)).rotate(angle, expand=True))
    assert graph.evidence.left_endpoint.to_dict() == {"x": -3, "y": 1, "marker": "open"}
    assert graph.evidence.size == worksheet(cell=(50, 40)).size


def test_a_sketch_with_wobbly_lines_is_read_rightly_or_doubted():
    with rc_context({"path.sketch": (1.5, 150, 2)}):
        evidence = extract_evidence(app(arch, range(-6, 8, 2), grid=False))
    end = evidence.right_endpoint
    assert end.marker == "open"
    assert (end.x, end.y) == pytest.approx((4, 0), abs=0.15) or evidence.confidence < CONFIDENT


def test_cards_and_dialogs_are_no_graph():
    screen = on_a_page(Image.new("RGB", (520, 420), "#1b6b3a"), Look())
    draw = ImageDraw.Draw(screen)
    for index, name in enumerate("23456"):
        left, top = 165 + 95 * index, 130 + 28 * index
        draw.rounded_rectangle((left, top, left + 85, top + 130), 9, "white", "black", 2)
        draw.text((left + 8, top + 6), name, "#c00000", font_size=20)
        draw.regular_polygon((left + 42, top + 70, 22), 4, 45, "#c00000")
    assert not extract_evidence(screen).is_graph
