"""The page around the chart, as a student with no kernel gets it."""

import json

from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis
from scripts.lab import wait_until
from tests.browser.chart import button, curves, lesson, ranges, type_in

MARKUP = "</script><img src=x onerror=alert(1)> $\\href{javascript:alert(1)}{link}$"


def test_exact_forms_stay_live_and_the_rest_is_shown_as_stale(open_export):
    root = open_export(lesson("v t - g t^2/2", (0, 5), (-5, 25), values={"g": 10, "v": 20}))
    peak = root.locator("[data-feature=extrema] li")
    expect(peak.locator(".ab-figures")).to_have_text(["= 2", "= 20"])
    expect(button(root, "Edit formula")).to_have_count(0)
    type_in(root, "Value of g", "2")
    expect(peak.locator(".ab-figures")).to_have_text(["= 10", "= 100"])
    expect(peak).to_contain_text("(off-chart)")
    expect(root.get_by_label("Features")).to_contain_text("stale")
    expect(root.locator(".ab-story")).to_have_attribute("data-stale", "true")
    button(root, "Reset g").click()
    expect(root.locator("[data-stale=true]")).to_have_count(0)


def test_each_tab_keeps_its_own_values_and_toggles(open_export):
    views = [
        {"label": "Along x", "x_range": [-3, 3], "values": {"a": 1}},
        {"label": "Along a", "x_var": "a", "x_range": [-4, 4], "values": {"x": 2}},
    ]
    root = open_export(FunctionAnalysis("x^2 - a^2", proposal={"views": views}, timeout=30))
    type_in(root, "Value of a", "2.5")
    button(root, "Zeros").click()
    root.get_by_role("tab", name="Along x").press("ArrowRight")
    expect(root.get_by_label("Value of x")).to_have_value("2")
    expect(button(root, "Zeros")).to_have_attribute("aria-pressed", "false")
    assert ranges(root)[0] == [-4, 4]
    expect(root.locator("[data-feature=extrema]")).to_contain_text("Maximum")
    root.get_by_role("tab", name="Along x").click()
    expect(root.get_by_label("Value of a")).to_have_value("2.5")
    expect(button(root, "Zeros")).to_have_attribute("aria-pressed", "true")
    expect(root.locator("[data-feature=extrema]")).to_contain_text("Minimum")


def test_each_tab_has_its_own_story_and_a_stale_one_says_why(open_export):
    views = [{"label": "Up", "values": {"a": 1}}, {"label": "Down", "values": {"a": -1}}]
    root = open_export(FunctionAnalysis("a x^2 + x", proposal={"views": views}, timeout=30))
    root.get_by_role("tab", name="Down").click()
    expect(root.locator(".ab-title")).to_contain_text("opens downwards")
    expect(root.locator(".ab-story")).to_contain_text("peak")
    expect(root.locator("[data-stale=true]")).to_have_count(0)
    expect(root.get_by_text("Told for")).to_be_hidden()
    type_in(root, "Value of a", "-2")
    expect(root.get_by_text("Told for")).to_be_visible()


def test_points_off_the_chart_are_folded_away(open_export):
    root = open_export(lesson("x^2 - 4", (0, 5), (-5, 25)))
    zeros = root.locator("[data-feature=zeros] li")
    expect(zeros).to_have_count(1)
    expect(zeros).not_to_contain_text("(off-chart)")
    root.get_by_text("1 more, off the chart").click()
    expect(zeros.last).to_contain_text("(off-chart)")


def test_the_hole_is_listed_before_the_many_turns(open_export):
    root = open_export(FunctionAnalysis("sin(x)/x", timeout=30))
    expect(root.locator(".ab-feature").first).to_contain_text("Hole")
    expect(root.locator("[data-feature=extrema] li")).to_have_count(4)


def test_the_drawers(open_export, serious_violations):
    fa = lesson("(x^2 - a)/(x - 1)", values={"a": 1})
    fa.pinned = [2]
    root = open_export(fa)
    drawer = root.locator(".ab-drawer")

    def pull(name):
        root.locator(".ab-drawer-buttons").get_by_role("button", name=name).click()
        assert serious_violations(root) == []

    pull("Sign table")
    expect(drawer.get_by_label("Signs").locator("tbody td:last-child")).to_have_text(
        ["below the axis, rising, straight", *["above the axis, rising, straight"] * 2]
    )
    pull("Table of values")
    type_in(root, "First value in the table", "0.8")
    type_in(root, "Step of the table", "0.1")
    expect(drawer.locator("tbody tr:nth-child(-n+4) td:last-child")).to_have_text(
        ["1.8", "1.9", "undefined", "2.1"]
    )
    pull("ƒ(x)")
    expect(drawer).to_contain_text('["div", ["sub", ["pow", "x", 2], "a"], ["sub", "x", 1]]')
    pull("Checks")
    expect(drawer).to_contain_text(fa.lesson.construction.summary)
    pull("JSON")
    button(drawer, "Copy").click()
    expect(button(drawer, "Copied")).to_be_visible()
    copied = json.loads(root.page.evaluate("navigator.clipboard.readText()"))
    assert copied["report"] == fa.report.to_dict()
    assert copied["lesson"]["views"] == fa.lesson.to_dict()["views"]
    assert len(copied["lesson"]["questions"]) == len(fa.lesson.questions)


def test_text_stays_text_in_every_field(open_export):
    guide = {"kind": "vline", "at": "1", "label": MARKUP, "group": MARKUP}
    view = {
        "label": MARKUP,
        "rationale": MARKUP,
        "companions": [{"expression": "x", "label": MARKUP}],
        "annotations": [guide],
    }
    fa = FunctionAnalysis(
        "a sin x",
        title=MARKUP,
        context=MARKUP,
        glossary={"a": MARKUP, "x": MARKUP},
        proposal={"story": MARKUP, "views": [view, {"x_var": "a", "values": {"x": 1}}]},
    )
    fa.pinned = [2]
    root = open_export(fa)
    assert "curve" in curves(root)
    for opener in root.locator(".ab-drawer-buttons button").all():
        opener.click()
        expect(root.locator("img, a, script")).to_have_count(0)
    expect(root.locator(".ab-title")).to_contain_text("</script><img src=x")


def test_a_constant_says_why_there_is_no_chart(open_export):
    root = open_export(FunctionAnalysis("2 + 3"))
    expect(root.get_by_role("status").first).to_contain_text("Nothing to plot")
    expect(root.locator(".ab-chart")).to_have_count(0)


def test_the_page_fits_500_pixels(open_export):
    values = {"h": 6.626e-34, "c": 2.998e8, "k": 1.381e-23, "T": 5772}
    planck = "B(lambda) = 2 h c^2 / lambda^5 / (e^(h c/(lambda k T)) - 1)"
    root = open_export(FunctionAnalysis(planck, values=values))
    root.page.set_viewport_size({"width": 500, "height": 1400})
    wait_until(root.locator(".main-svg").first, "(svg) => svg.clientWidth < 500")
    assert root.evaluate("(root) => root.scrollWidth <= root.clientWidth")
    assert root.get_by_role("slider", name="T", exact=True).bounding_box()["width"] > 90
