"""Dragging the tools that integrate, in an export: the page works out every number itself."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chart import button, centres, drag, lesson, ranges, screen, type_in
from tests.browser.phone import page_width, small_targets, swipe


def opened(open_page, tools, expression="x^2"):
    fa = lesson(expression, (-4, 4), (-5, 10))
    fa.tools = tools
    return open_page(fa)


def handle(root, name):
    return root.get_by_role("slider", name=name, exact=True)


def move(root, name, x, y):
    end = screen(root, x, y)
    drag(root, centres(handle(root, name))[0], end)


def expect_result(root, value, line=0):
    shown = re.escape(f"{value:.6g}".replace("-", "−"))
    decimal = root.locator(".ab-tool-decimals .ab-tool-line").nth(line)
    expect(decimal).to_have_text(re.compile(rf"≈ {shown}0*$"))


@pytest.mark.parametrize(
    ("tool", "settings", "names", "results"),
    [
        ("riemann", {"on": (0, 1), "n": 2}, ("First bound", "Second bound"), (1, 1.875)),
        ("area", {"on": (0, 1)}, ("First bound", "Second bound"), (8 / 3, 3)),
        ("accumulation", {"start": 0, "at": 1}, ("Start", "Moving bound"), (8 / 3, 3)),
        ("length", {"on": (0, 1)}, ("First bound", "Second bound"), (4.646784, 6.125727)),
        ("solid", {"on": (0, 1)}, ("First bound", "Second bound"), (6.4 * math.pi, 6.6 * math.pi)),
    ],
)
def test_both_bounds_drag(open_export, tool, settings, names, results):
    root = opened(open_export, {tool: settings})
    move(root, names[1], 2, 0)
    expect_result(root, results[0])
    move(root, names[0], -1, 0)
    expect_result(root, results[1])


def test_a_bound_set_across_a_pole_gives_no_number(open_export):
    tools = {name: {"on": (1, 2)} for name in ("riemann", "area", "length", "solid")}
    root = opened(open_export, tools | {"accumulation": {"start": 1, "at": 2}}, "1/x")
    for box in (
        root.get_by_label(re.compile("^(Bounds: from|Start)$")).and_(root.locator("input")).all()
    ):
        box.fill("-1")
        box.press("Enter")
    for card in root.locator(".ab-tool").all():
        expect(card.locator(".ab-tool-line").first).to_contain_text("not found")


def test_the_axis_and_the_slice_drag_and_the_axis_turns(open_export):
    root = opened(open_export, {"solid": {"on": (0, 2)}})
    move(root, "Axis of revolution", 2.3, -1)
    expect_result(root, 176 * math.pi / 15)
    move(root, "Place of the slice, from 0 to 1", 1, 0.5)
    expect(root.get_by_role("textbox", name="Place of the slice")).to_have_value("0.5")
    expect(root.locator("[data-layer='solid.washer']").first).to_be_attached()

    root.get_by_label("Axis of revolution: direction").select_option("x")
    expect_result(root, 40 * math.pi / 3)
    expect(root.locator("[data-layer='solid.shell']").first).to_be_attached()
    assert ranges(root)[0][0] < -4
    move(root, "Axis of revolution", 0, 0)
    expect_result(root, 8 * math.pi)


def test_a_thousand_rectangles_are_drawn(open_export):
    root = opened(open_export, {"riemann": {"on": (0, 3)}})
    type_in(root, "Number of strips", "1000")
    expect_result(root, 8.9865045)
    bars = root.locator(".ab-shading[data-layer='riemann.sampled']")
    # One outline: two corners for each rectangle, and the feet.
    assert bars.get_attribute("d").count("L") == 2 * 1000 + 2


def test_a_finger_drags_a_solid_on_a_phone(open_on_phone, serious_violations):
    root = opened(open_on_phone, {"solid": {"on": (0, 3)}})
    end = screen(root, 2, 0)
    swipe(root, (centres(handle(root, "Second bound"))[0], end))
    expect_result(root, 6.4 * math.pi)
    assert page_width(root) == 360
    assert small_targets(root.locator(".ab-tool")) == []
    assert serious_violations(root.locator(".ab-tool")) == []


def test_the_kernel_follows_a_dragged_axis_and_works_the_steps(lab):
    root = lab.show(
        "from algebench_widgets import FunctionAnalysis\n"
        "fa = FunctionAnalysis('x^2', tools={'solid': {'on': (0, 2)}}, timeout=60)\nfa"
    )
    move(root, "Axis of revolution", 2.3, -1)
    expect(root.locator(".ab-tool")).to_contain_text("washer, whose area")
    button(root, "Show the steps").click()
    expect(root.locator(".ab-tool-steps")).to_contain_text("The outer radius")
    assert lab.value("fa.results['solid']['volume']['text']") == "176*pi/15"
