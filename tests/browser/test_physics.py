import math

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.chart import at_rest, button, centres, curves, ranges, screen, type_in
from tests.browser.phone import page_width, small_targets
from tests.physics.models import decay, lesson, throw


def axis_types(root):
    return at_rest(root).evaluate("({layout}) => [layout.xaxis.type, layout.yaxis.type]")


def switch_to_log(root, axis):
    switch = button(root, f"Log scale for the {axis} axis")
    switch.click()
    expect(switch).to_have_attribute("aria-pressed", "true")


def test_the_log_switch_moves_the_curve_its_markers_and_pins(open_export, serious_violations):
    fa = lesson("x e^(-x/L)/L", values={"L": "0.5 µm"}, units={"x": "nm"}, domain=(0, None))
    fa.pinned = [1000]
    root = open_export(fa)
    linear = ranges(root)
    switch_to_log(root, "x")
    switch_to_log(root, "y")
    button(root, "Extrema").click()
    assert axis_types(root) == ["log", "log"]
    # Plotly's ranges, and so `screen`, are now in powers of ten.
    [top], [pin] = centres(root.locator(".ab-plane .ab-marker")), centres(root.locator(".ab-pin"))
    assert top == pytest.approx(screen(root, math.log10(500), math.log10(1 / math.e)), abs=2)
    assert pin == pytest.approx(screen(root, 3, math.log10(2 / math.e**2)), abs=2)
    assert len([x for x, _ in curves(root)["curve"] if x and x < 50]) > 10
    expect(root.get_by_role("note")).to_contain_text("1000 nm")
    assert serious_violations(root) == []
    button(root, "Reset the view").click()
    expect(button(root, "Log scale for the x axis")).to_have_attribute("aria-pressed", "false")
    assert ranges(root) == linear


def test_a_log_axis_can_be_switched_off_and_is_refused_where_it_would_be_empty(open_export):
    root = open_export(lesson("1/(1 + x)", xscale="log", yscale="log"))
    button(root, "Log scale for the x axis").click()
    expect(root.locator(".ab-chart .ab-ticks-x > *").first).to_have_text("0")
    assert axis_types(root) == ["linear", "log"]
    root = open_export(lesson("-x^2 - 1"))
    button(root, "Log scale for the y axis").click()
    expect(root.get_by_role("alert")).to_contain_text("Nothing here is above 0")
    assert axis_types(root) == ["linear", "linear"]


def test_sliders_have_units_and_steps_and_an_answer_may_be_in_another_unit(open_export):
    root = open_export(throw(questions=[{"prompt": "How high?", "answer": "20.4 m"}]))
    expect(root.locator(".ab-slider")).to_have_count(1)
    expect(root.locator(".ab-constants")).to_contain_text("9.8")
    slider = root.get_by_role("slider", name="v_0")
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "22.5\u00a0m/s")
    type_in(root, "Value of v_0", "36 km/h")
    expect(root.get_by_label("Value of v_0")).to_have_value("10")
    expect(root.locator('[data-feature="extrema"]')).to_contain_text("5.102 m")
    type_in(root, "Your answer", "20.4 s")
    expect(root.get_by_role("alert")).to_contain_text("cannot be in s")
    type_in(root, "Your answer", "66.9 ft")
    expect(root.locator('.ab-quiz [data-verdict="correct"]').first).to_be_visible()


def test_an_export_fits_on_a_phone(open_on_phone):
    root = open_on_phone(decay())
    expect(root.locator(".ab-residuals")).to_have_count(0)
    button(root, "Fit to the data").tap()
    estimates = root.locator(".ab-fit [role=status]")
    expect(estimates).to_contain_text("17.88 ± 0.71 s")
    expect(root.locator(".ab-story")).to_have_attribute("data-stale", "false")
    assert root.locator('[data-layer="residuals"]').get_attribute("d").count("M") == 21
    assert (page_width(root), small_targets(root)) == (360, [])
    type_in(root, "Value of tau", "25")
    expect(estimates).to_have_attribute("data-stale", "true")


def test_the_fit_the_log_switch_and_the_constants_reach_python(lab):
    root = lab.show(
        "from algebench_widgets import FunctionAnalysis\n"
        "data = ([1, 2, 3, 4, 5], [6, 21.6, None, 79.4, 123.6])\n"
        "fa = FunctionAnalysis('d = g t^2/2 + b', context='free fall', data=data)\n"
        "fa"
    )
    expect(root.locator(".ab-fit")).to_contain_text("4 points. Skipped 1 row")
    button(root, "Fit to the data").click()
    expect(root.locator(".ab-fit-estimates")).to_contain_text("±")
    slope, _ = np.polyfit(np.array([1, 4, 16, 25]) / 2, [6, 21.6, 79.4, 123.6], 1)
    assert lab.value("fa.values['g']") == pytest.approx(slope)
    switch_to_log(root, "y")
    lab.wait_for("fa.to_figure().layout.yaxis.type == 'log'")
    root.get_by_title("standard gravity").click()
    expect(root.locator(".ab-constants")).to_contain_text("9.80665")
    assert lab.value("list(fa.fit().uncertainties)") == ["b"]


def test_empty_axes_have_units_and_the_formula_is_clear_on_a_phone(open_on_phone):
    root = open_on_phone(throw(mode="predict"))
    expect(root.locator(".ab-quiz-height")).to_contain_text("(m)")
    expect(root.locator(".ab-quiz-variable")).to_contain_text("(s)")
    present = button(root, "Present").bounding_box()
    assert present["y"] + present["height"] <= root.locator(".ab-quiz-heading").bounding_box()["y"]


def test_a_tools_card_names_the_member_of_a_family_that_it_is_about(open_export):
    root = open_export(lesson("a x", values={"a": [2, 3]}, tools="area"))
    expect(root.locator(".ab-tool h4")).to_contain_text("Area, for a=2")
