"""A figure that is declared in Python alone works on the page, with no kernel."""

import dataclasses

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from algebench_widgets import Quiz
from algebench_widgets.figure.layers import DRAGGED_X, HandleLayer, LineLayer
from algebench_widgets.figure.programs import program
from algebench_widgets.quiz import kinds as all_kinds
from algebench_widgets.quiz.kind import ANSWERED
from algebench_widgets.widgets.function import payload
from tests.browser.chart import button, centres, drag, lesson, screen
from tests.browser.phone import swipe
from tests.figure.examples import BODE, CIRCLE, RIEMANN


@pytest.fixture
def showing(monkeypatch):
    def showing(figure, expression="x^2", **settings):
        monkeypatch.setattr(payload, "figure_of", lambda *_: figure)
        return lesson(expression, figure.x.range, figure.y.range, **settings)

    return showing


def test_a_handle_drags_snaps_and_redraws_what_depends_on_it(open_export, showing):
    root = open_export(showing(RIEMANN))
    handle, bars = root.get_by_label("The bound"), root.locator(".ab-shading[data-layer=bars]")
    assert centres(handle) == [pytest.approx(screen(root, 2, 4), abs=1)]
    drag(root, *centres(handle), screen(root, 1.003, 7))
    expect(handle).to_have_attribute("aria-valuenow", "1")
    assert centres(handle) == [pytest.approx(screen(root, 1, 1), abs=1)]
    box = bars.bounding_box()
    assert (box["x"] + box["width"], box["y"]) == pytest.approx(screen(root, 1, 0.75**2), abs=1)
    handle.press("ArrowRight")
    expect(handle).to_have_attribute("aria-valuenow", "1.05")
    expect(root.locator(".ab-note")).to_have_count(0)


def test_a_handle_follows_a_finger_and_can_move_a_slider(open_on_phone, showing):
    root = open_on_phone(showing(RIEMANN, "b x^2", values={"b": 2}))
    end = screen(root, 0.5, 5)
    swipe(root, (*centres(root.get_by_label("The bound")), end))
    expect(root.get_by_label("Value of b")).to_have_value("0.5")


def test_a_key_takes_a_rounded_value_to_the_next(open_export, showing):
    whole = HandleLayer("b", 0, {"b": program("floor(p + 1/2)", p=DRAGGED_X)}, label="Whole")
    handle = open_export(showing(replace(RIEMANN, layers=(whole,)))).get_by_label("Whole")
    handle.press("ArrowLeft")
    expect(handle).to_have_attribute("aria-valuenow", "1")


def test_a_kind_of_question_brings_its_own_layers(open_export, monkeypatch):
    def layers(question, curve):
        return curve, LineLayer(y=0.5, label="Afterwards", when=ANSWERED)

    kinds = [dataclasses.replace(kind, layers=layers) for kind in all_kinds.KINDS]
    monkeypatch.setattr(all_kinds, "KINDS", kinds)
    stage = open_export(Quiz("sin x", seed=1)).locator(".ab-quiz-card")
    expect(stage.locator(".ab-quiz-stage .ab-line[data-layer=curve]")).to_be_visible()
    expect(stage.get_by_text("Afterwards")).to_have_count(0)
    button(stage, "Skip").click()
    expect(stage.get_by_text("Afterwards")).to_be_visible()


def test_equal_scales_keep_a_circle_round(open_export, showing):
    root = open_export(showing(CIRCLE))
    box = root.locator("[data-layer=circle]").bounding_box()
    assert box["width"] == pytest.approx(box["height"], abs=1)
    for key in ("ArrowUp", "ArrowLeft"):
        root.get_by_label("The point").press(key)
    expect(root.get_by_label("The point")).to_have_attribute("aria-valuetext", "0.95, 1.05")


def test_log_scales_place_the_pointer_and_the_pins(open_export, showing):
    root = open_export(showing(BODE))
    box = root.locator(".ab-chart .ab-plane").bounding_box()
    root.page.mouse.click(box["x"] + box["width"] * 0.75, box["y"] + 20)
    expect(root.locator(".ab-note .ab-figures")).to_have_text(["= 10", "≈ 0.099504"])
    middle = (box["x"] + box["width"] * 0.75, box["y"] + box["height"] / 2)
    assert centres(root.get_by_role("slider", name="Pin")) == [pytest.approx(middle, abs=1)]
