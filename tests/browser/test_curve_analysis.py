import math

import pytest
from playwright.sync_api import expect

from algebench_widgets import CurveAnalysis
from tests.browser.phone import page_width, swipe


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pixel_on_circle(root, x, y):
    """The circle of radius 5 about the origin gives the scale."""
    box = root.locator('[data-layer="curve"]').first.evaluate("(e) => e.getBoundingClientRect()")
    return box["x"] + box["width"] * (0.5 + x / 10), box["y"] + box["height"] * (0.5 - y / 10)


def drag(root, handle, to):
    mouse = root.page.mouse
    mouse.move(*centre(handle))
    mouse.down()
    mouse.move(*to, steps=4)
    mouse.up()


def test_draw_as_a_curve_opens_in_place_and_follows_the_page(lab):
    root = lab.show(
        "from algebench_widgets import FunctionAnalysis\n"
        "fa = FunctionAnalysis('x^2 + y^2 = a^2', values={'a': 5}, timeout=30); fa"
    )
    root.get_by_role("button", name="Draw as a curve").click()
    expect(root.locator(".ab-title")).to_contain_text("A circle of radius")
    drag(root, root.get_by_role("slider", name="Point on"), pixel_on_circle(root, -4.3, 3.2))
    lab.wait_for("fa.curve.at == (-4, 3)")
    card = root.get_by_role("region", name="At the point")
    expect(card).to_have_attribute("data-exact", "true")
    card.get_by_role("button", name="Show the steps").click()
    expect(card).to_contain_text("Differentiate both sides")

    root.get_by_label("Value of a").fill("3")
    root.get_by_label("Value of a").press("Enter")
    lab.wait_for("fa.curve._content[1].values == {'a': 3}")
    assert math.hypot(*lab.value("fa.curve.at")) == pytest.approx(3)
    root.get_by_role("button", name="Back to the function").click()
    expect(root.get_by_role("button", name="Draw as a curve")).to_be_visible()
    assert lab.value("fa.curve") is None


def test_a_field_is_clicked_edited_and_undone_in_the_notebook(lab):
    root = lab.show(
        "from algebench_widgets import CurveAnalysis\n"
        'ca = CurveAnalysis("y\' = y^2, y(0) = 1", timeout=30); ca'
    )
    expect(root.get_by_role("region", name="Solutions")).to_contain_text("It blows up near")
    root.get_by_role("application").click(position={"x": 60, "y": 300})
    root.get_by_role("button", name="Euler’s steps").click()
    lab.wait_for("len(ca.starts) == 2 and ca.step == 0.5")
    root.get_by_role("button", name="Edit formula").click()
    for text, shown in (("y < x", "inequality"), ("r = 2 cos 3θ", "A rose with 3 petals")):
        root.get_by_label("Formula to analyse").fill(text)
        root.get_by_label("Formula to analyse").press("Enter")
        expect(root).to_contain_text(shown)
    root.get_by_role("button", name="Undo edit").click()
    expect(root.get_by_role("slider", name="Start 2")).to_be_visible()


def test_the_keys_take_the_point_round_an_exported_circle(open_export, serious_violations):
    root = open_export(CurveAnalysis("x^2 + y^2 = 25", rate=2, timeout=30))
    handle = root.get_by_role("slider", name="Point on")
    for key in ["ArrowRight"] * 12 + ["ArrowDown"] * 40:
        handle.press(key)
    x, y = map(float, handle.get_attribute("aria-valuetext").replace("−", "-").split(","))
    assert (math.hypot(x, y), y < 0) == (pytest.approx(5, abs=1e-3), True)
    rate = root.get_by_role("region", name="Related rates").locator(".ab-punctuated").inner_text()
    assert float(rate) == pytest.approx(-2 * x / y, rel=1e-3)
    assert serious_violations(root) == []


def test_a_finger_moves_a_polar_point_on_a_phone(open_on_phone):
    root = open_on_phone(CurveAnalysis("r = 5", timeout=30))
    handle = root.get_by_role("slider", name="Point on")
    swipe(root, (centre(handle), pixel_on_circle(root, -5, 0)))
    expect(root.get_by_label("Value of theta")).to_have_value("π")
    assert page_width(root) == 360


def test_predict_mode_hides_the_curve_until_it_is_asked_for(open_export):
    root = open_export(CurveAnalysis("4x^2 + y^2 = 4", mode="predict", seed=1, timeout=30))
    expect(root.locator(".ab-quiz-prompt")).to_have_text("What is this curve?")
    expect(root.locator('[data-layer="curve"]')).to_have_count(0)
    root.get_by_role("button", name="An ellipse").click()
    expect(root).to_contain_text("Score: 1 of 1")
    root.get_by_role("button", name="Show the graph").click()
    expect(root.locator(".ab-title")).to_have_text("An ellipse")
    root.get_by_role("button", name="Present").click()
    expect(root.locator('.ab-slide [data-layer="curve"]')).to_be_visible()
