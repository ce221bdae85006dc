"""Several curves, families and kept curves on the page."""

import math

import pytest
from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis
from tests.browser.chart import at_rest, button, centres, curves, lesson, screen, type_in
from tests.browser.phone import small_targets

CELL = """
from algebench_widgets import FunctionAnalysis
fa = FunctionAnalysis("a x^2", values={"a": 1}, timeout=30)
fa
"""


def crossings(root):
    at_rest(root)
    return root.locator(".ab-chart .ab-marker[data-kind=crossing]")


def test_curves_are_added_removed_and_undone_and_a_ghost_is_kept(lab):
    root = lab.show(CELL)
    button(root, "Add curve").click()
    type_in(root, "Formula of the new curve", "f(x) +")
    expect(root.locator(".ab-editor .ab-notice")).to_contain_text("+")
    type_in(root, "Formula of the new curve", "x + 2")
    expect(root.locator(".ab-title")).to_have_text("Two curves that meet twice")
    expect(crossings(root)).to_have_count(2)

    button(root, "Keep").click()
    type_in(root, "Value of a", "-1")
    expect(root.locator(".ab-title")).to_have_text("Two curves that never meet")
    expect(root.get_by_label("Crossings", exact=True).last).to_contain_text("None.")
    assert "a = 1" in lab.execute("print([each.name for each in fa.to_figure().data])")

    button(root, "Remove the curve f").click()
    expect(root.locator(".ab-definitions")).to_have_count(0)
    assert lab.execute("print(fa.expression)").strip() == "x + 2"
    button(root, "Undo edit").click()
    expect(button(root, "Remove the curve kept at a = 1")).to_be_visible()
    assert set(curves(root)) == {"curve", "curve-1"}


def test_an_export_finds_the_crossings_at_any_value(open_export, serious_violations):
    root = open_export(lesson(["x^2", "a x"], values={"a": 1}))
    type_in(root, "Value of a", "2")
    wanted = [screen(root, 0, 0), screen(root, 2, 4)]
    assert centres(crossings(root)) == [pytest.approx(each, abs=1.5) for each in wanted]
    root.page.mouse.move(*screen(root, 2.01, 3))
    expect(root.locator(".ab-reading-kinds")).to_contain_text("crossing of")

    root.get_by_role("tab").nth(1).click()
    expect(root.get_by_label("Features", exact=True)).not_to_contain_text("Minimum")
    for part in (".ab-definitions", ".ab-legend", ".ab-curves"):
        assert serious_violations(root.locator(part)) == []
    root.locator("[data-toggle=curve-1]").click()
    expect(crossings(root)).to_have_count(0)


@pytest.mark.parametrize(
    ("pair", "count"),
    [
        (["sin(x)^2 + cos(x)^2", "1"], 0),
        (["(x^2 - 1)/(x - 1)", "2"], 0),
        (["tan x", "x/2"], 3),
        (["e^x", "x + 1"], 1),
        (["sqrt(x)", "x"], 2),
    ],
)
def test_the_page_marks_the_crossings_that_the_analysis_finds(open_export, pair, count):
    fa = lesson(pair)
    assert sum(abs(p.location.approx) < 5 for p in fa.intersections[0].points) == count
    expect(crossings(open_export(fa))).to_have_count(count)


def test_a_family_on_a_phone_has_labels_and_no_slider_for_its_parameter(open_on_phone):
    fa = FunctionAnalysis("b sin(a x)", values={"a": [1, 2], "b": 1}, window=(0, 4), timeout=30)
    root = open_on_phone(fa)
    expect(root.get_by_role("slider", name="b")).to_be_visible()
    expect(root.get_by_label("Value of a")).to_have_count(0)
    expect(root.locator(".ab-caption[data-coloured]")).to_have_count(2)
    button(root, "Keep").tap()
    type_in(root, "Value of b", "0.5")
    for x, y in curves(root)["curve-1"]:
        assert x is None or y == pytest.approx(0.5 * math.sin(2 * x), abs=1e-9)
    assert root.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert small_targets(root) == []


def test_each_editor_opens_afresh_and_a_problem_takes_no_more_curves(lab):
    root = lab.show(CELL)
    button(root, "Edit formula").click()
    button(root, "Add curve").click()
    expect(root.get_by_label("Formula of the new curve")).to_be_focused()
    expect(root.get_by_label("Formula of the new curve")).to_have_value("")
    button(root, "Edit formula").click()
    type_in(root, "Formula to analyse", "lim x->0 sin(x)/x")
    expect(root.locator(".ab-title")).to_have_text("Find the limit")
    expect(button(root, "Add curve")).to_have_count(0)
