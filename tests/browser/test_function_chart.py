"""The chart and its controls. They need no kernel, so these run in exports, which open faster."""

import math
from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis
from scripts.lab import wait_until
from tests.browser.chart import (
    button,
    centres,
    curves,
    drag,
    lesson,
    ranges,
    screen,
    type_in,
)


def test_sliders_deform_the_curve_in_place(open_export):
    root = open_export(lesson("a x", values={"a": 1}))
    slider, box = root.get_by_role("slider", name="a", exact=True), root.get_by_label("Value of a")

    def slope():
        x, y = next((x, y) for x, y in curves(root)["curve"] if x > 0.1)
        return y / x

    slider.press("End")
    expect(box).to_have_value("3")
    expect(root.get_by_role("tooltip")).to_be_visible()
    assert slope() == pytest.approx(3)
    type_in(root, "Lower limit of a", "-2")
    slider.press("Home")
    assert slope() == pytest.approx(-2)
    type_in(root, "Value of a", "6.6e-34")
    expect(slider).to_have_attribute("aria-valuetext", "6.6×10⁻³⁴")
    type_in(root, "Value of a", "lots")
    expect(root.get_by_role("alert")).to_contain_text("Type a number")
    button(root, "Reset a").click()
    expect(box).to_have_value("1")
    button(root, "Play a").click()
    expect(box).not_to_have_value("1")
    button(root, "Pause a").click()
    assert slope() == pytest.approx(float(box.input_value()))
    assert ranges(root) == [[-5, 5], [-5, 5]]


def test_the_curve_and_its_markers_follow_a_drag_before_release(open_export):
    root = open_export(lesson("(x^2 - 4)/(x - a)", y=(-20, 20), values={"a": 1}))
    zeros, pole = root.locator("[data-kind=zero]"), root.locator("[data-kind=pole]")
    expect(zeros).to_have_count(0)
    button(root, "Zeros").click()
    button(root, "Singularities").click()
    places = [screen(root, x, 0) for x in (-2, 2, 3)]
    track = root.get_by_role("slider", name="a", exact=True).bounding_box()
    root.page.mouse.move(track["x"] + track["width"] / 3, track["y"] + 10)
    root.page.mouse.down()
    root.page.mouse.move(track["x"] + track["width"], track["y"] + 10)
    expect(root.get_by_label("Value of a")).to_have_value("3")
    assert root.locator(".ab-chart .ab-line").get_attribute("d").count("M") == 2
    assert centres(zeros) + centres(pole) == [pytest.approx(place, abs=1) for place in places]
    root.page.mouse.up()

    type_in(root, "Value of a", "2")
    expect(root.locator(".ab-chart [data-symbol=ring]")).to_have_count(1)
    expect(zeros).to_have_count(1)
    expect(pole).to_have_count(0)
    button(root, "f(x)").click()
    expect(root.locator(".ab-drawing .ab-marker, .ab-chart [data-symbol=ring]")).to_have_count(0)


def test_the_legend_switches_curves_and_guides(open_export):
    guides = [{"kind": "vline", "at": "1", "label": f"line {n}", "group": "Lines"} for n in "abc"]
    envelope = {"expression": "x", "label": "envelope"}
    root = open_export(lesson("x sin x", companions=[envelope], annotations=guides))
    assert set(curves(root)) == {"curve", "companion-0"}
    labels = root.locator(".ab-caption")
    expect(labels).to_have_count(3)
    for (x1, y1), (x2, y2) in combinations(centres(labels), 2):
        assert abs(x1 - x2) > 35 or abs(y1 - y2) > 18
    for name in ("envelope", "Lines", "f′(x)", "f″(x)"):
        button(root, name).click()
    expect(labels).to_have_count(0)
    drawn = curves(root)
    assert set(drawn) == {"curve", "first-derivative", "second-derivative"}
    x, y = drawn["first-derivative"][40]
    assert y == pytest.approx(math.sin(x) + x * math.cos(x))


def test_zoom_and_pan_resample_and_pin_nothing(open_export):
    root = open_export(lesson("1/(x - 7)"))
    drag(root, screen(root, 2, 0), screen(root, -3, 0))
    wait_until(root.locator(".js-plotly-plot").first, "(plot) => plot.data[0].x[0] > -1")
    assert ranges(root)[0] == pytest.approx([0, 10], abs=0.05)
    points = curves(root)["curve"]
    assert not any(a[0] < 7 < b[0] for a, b in pairwise(points) if a[0] and b[0])
    assert points[-2][0] == pytest.approx(10, abs=0.05)
    expect(root.locator(".ab-note")).to_have_count(0)
    button(root, "Reset the view").click()
    button(root, "Zoom in").click()
    assert ranges(root) == [[-2.5, 2.5], [-2.5, 2.5]]
    button(root, "Fit the height to the curve").click()
    assert ranges(root)[1] == pytest.approx([-0.23, -0.095], abs=0.01)


def test_a_readout_is_pinned_dragged_and_follows_the_sliders(open_export):
    root = open_export(lesson("a x^2", values={"a": 1}, companions=["x"]))
    root.page.mouse.move(*screen(root, 1.5, -3))
    expect(root.locator(".ab-hover-card .ab-figures")).to_have_text(["= 1.5", "= 2.25", "= 1.5"])
    root.page.mouse.click(*screen(root, 1.5, -3))
    note, figures = root.locator(".ab-note"), root.locator(".ab-note .ab-figures")
    type_in(root, "Value of a", "2")
    expect(figures).to_have_text(["= 1.5", "= 4.5", "= 1.5"])
    drag(root, screen(root, 1.5, 4.5), screen(root, -1, 0))
    expect(figures).to_have_text(["= −1", "= 2", "= −1"])
    drag(root, *centres(note), screen(root, 3, -3))
    assert centres(note) == [pytest.approx(screen(root, 3, -3), abs=2)]
    button(root, "Tangent").click()
    expect(note).to_contain_text("slope = −4")
    expect(root.locator(".ab-drawing .ab-tangent")).to_have_count(1)
    button(root, "Remove the pin").click()
    expect(note).to_have_count(0)


def test_ticks_snap_the_pin_and_solve_for_a_height(open_export):
    root = open_export(lesson("x^2"))
    figures = root.locator(".ab-note .ab-figures")
    button(root, "Pin at x = −2").click()
    expect(figures).to_have_text(["= −2", "= 4"])
    button(root, "Solve for the height 2").click()
    expect(figures).to_have_text(["≈ −1.4142", "= 2"])
    button(root, "Solve for the height −2").click()
    expect(root.locator(".ab-chart-message")).to_contain_text("never reaches −2. It covers 0 to 25")


def test_the_keyboard_traces_the_curve_from_feature_to_feature(open_export):
    root = open_export(lesson("x^3 - 3x"))
    expect(root.get_by_role("img", name="maximum at −1")).to_be_visible()
    chart, said = root.get_by_role("application"), root.locator(".ab-chart [aria-live]")
    for words in ("zero, x ≈ −1.7321", "maximum, x = −1, f(x) = 2", "zero, inflection, x = 0"):
        chart.press("ArrowRight")
        expect(said).to_contain_text(words)
    chart.press("Shift+ArrowRight")
    chart.press("Enter")
    pin = root.get_by_role("slider", name="Pin")
    pin.press("ArrowRight")
    expect(pin).to_have_attribute("aria-valuenow", "0.2")
    pin.press("Delete")
    expect(pin).to_have_count(0)
    chart.press("-")
    chart.press("Control+ArrowUp")
    assert ranges(root) == [[-10, 10], [-8, 12]]


def test_a_guide_goes_when_a_slider_takes_its_feature_away(open_export):
    root = open_export(FunctionAnalysis("(x^2 - a)/(x - 1)", values={"a": 3}, timeout=30))
    guide = root.locator(".ab-chart .ab-caption")
    expect(guide).to_have_count(1)
    type_in(root, "Value of a", "1")
    expect(guide).to_have_count(0)
    type_in(root, "Value of a", "2")
    expect(guide).to_have_count(1)


def test_pins_out_of_view_say_so(open_export):
    fa = lesson("x^2")
    fa.pinned = [1, 4]
    root = open_export(fa)
    expect(root.locator(".ab-pins-away")).to_have_count(0)
    button(root, "Zoom in").click()
    expect(root.locator(".ab-pins-away")).to_contain_text("A pin is out of view")
    expect(root.locator(".ab-pins-away")).to_contain_text("= 4.")
    button(root, "Show it").click()
    expect(root.locator(".ab-note")).to_have_count(2)
    expect(root.locator(".ab-pins-away")).to_have_count(0)
