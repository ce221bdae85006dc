"""What a teacher arranges on the page is kept, and the page's controls lose nothing."""

import pytest
from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis
from tests.browser.chart import button, curves, lesson, ranges, type_in
from tests.browser.phone import small_targets, swipe

CELL = """
from algebench_widgets import FunctionAnalysis
view = {"x_range": [-4, 4], "y_range": [-8, 8]}
fa = FunctionAnalysis(
    "x^3 - a x", values={"a": 3}, title="Cubic", proposal={"views": [view]}, timeout=30
)
fa
"""


def arrange(root):
    button(root, "Zoom in").click()
    root.locator("[data-toggle=first-derivative]").click()
    type_in(root, "Upper limit of a", "25")
    type_in(root, "Value of a", "12")


def assert_arranged(root):
    expect(root.get_by_label("Value of a")).to_have_value("12")
    assert ranges(root) == [[-2, 2], [-4, 4]]
    assert "first-derivative" in curves(root)
    expect(root.get_by_label("Upper limit of a")).to_have_value("25")


def test_zoom_switches_and_limits_outlast_back_undo_reload_save_and_export(lab, open_export):
    root = lab.show(CELL)
    arrange(root)
    button(root, "ƒ Parts").click()
    button(root, "Analyse x^3").click()
    back = root.get_by_role("button", name="Back to")
    expect(back).to_be_visible()
    path = lab.folder / "part.json"
    lab.execute(f"fa.save({str(path)!r})")
    back.click()
    assert_arranged(root)

    button(root, "Edit formula").click()
    type_in(root, "Formula to analyse", "x^3 - q x")
    expect(root.get_by_label("Value of q")).to_be_visible()
    button(root, "Undo edit").click()
    expect(root.locator(".ab-title")).to_have_text("Cubic")
    assert_arranged(root)

    lab.reload()
    assert_arranged(root)

    loaded = lab.show(f"loaded = FunctionAnalysis.load({str(path)!r}); loaded")
    loaded.get_by_role("button", name="Back to").click()
    assert_arranged(loaded)
    lab.execute(f"loaded.save({str(path)!r})")
    assert_arranged(open_export(FunctionAnalysis.load(path)))


def test_each_tab_is_found_as_it_was_left(open_export):
    views = [{"x_range": [-4, 4], "y_range": [-8, 8]}, {"x_var": "a", "values": {"x": 2}}]
    fa = FunctionAnalysis("x^3 - a x", values={"a": 3}, proposal={"views": views}, timeout=30)
    fa.pinned = [1]
    root = open_export(fa)
    arrange(root)
    root.get_by_role("tab").nth(1).click()
    expect(root.get_by_label("Value of x")).to_have_value("2")
    expect(root.locator(".ab-note")).to_have_count(0)
    root.get_by_role("tab").nth(0).click()
    assert_arranged(root)
    expect(root.locator(".ab-note")).to_have_count(1)


def test_a_comma_in_a_sliders_box_is_read_or_asked_about(open_export):
    root = open_export(lesson("a x", values={"a": 3}))
    box = root.get_by_label("Value of a")
    type_in(root, "Value of a", "9,8")
    expect(box).to_have_value("9.8")
    box.fill("1,500")
    box.blur()
    expect(root.get_by_role("alert")).to_contain_text("1500 or 1.500")
    root.get_by_role("slider", name="a", exact=True).press("Home")
    expect(box).to_have_value("0")
    expect(root.get_by_role("alert")).to_have_count(0)


def test_on_a_phone_a_track_has_the_whole_width(open_on_phone):
    root = open_on_phone(lesson("a x + h", values={"a": 3, "h": 6.6e-34}))
    sliders, track = root.locator(".ab-sliders"), root.get_by_role("slider", name="a", exact=True)
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    assert box["width"] == root.locator(".ab-chart").bounding_box()["width"]
    assert small_targets(sliders) == []
    y = box["y"] + box["height"] / 2
    swipe(root, ((box["x"] + box["width"] / 3, y), (box["x"] + box["width"] * 2 / 3, y)))
    value = root.get_by_label("Value of a")
    expect(value).not_to_have_value("3")
    assert float(value.input_value()) == pytest.approx(6, abs=0.3)


def test_an_action_waits_for_a_busy_kernel_and_says_so(lab):
    root = lab.show(CELL)
    button(root, "Edit formula").click()
    gate = lab.folder / "free"
    busy = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.1)"
    lab.page.evaluate(
        "(code) => { jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({ code }) }",
        busy,
    )
    try:
        type_in(root, "Formula to analyse", "k/x")
        expect(root.get_by_role("alert")).to_contain_text("will be done once the kernel is free")
    finally:
        gate.touch()
    expect(root.get_by_label("Value of k")).to_be_visible()
    expect(root.get_by_role("alert")).to_have_count(0)


OWN = [{"prompt": p, "options": ["Yes", "No"], "answer": 0, "hint": f"Hint {p}"} for p in "AB"]


def test_a_hint_counts_after_back_and_next_and_the_tutor_moves_on_with_the_page(lab):
    root = lab.show(
        "from algebench_widgets import Quiz\n"
        f"quiz = Quiz('x^3 - 3x', questions={[*OWN, OWN[0] | {'prompt': 'C'}]}); quiz"
    )
    button(root, "Skip").click()
    button(root, "Next").click()
    button(root, "Hint").click()
    button(root, "Back").click()
    button(root, "Ask the tutor").click()
    expect(root.locator(".ab-tutor-reply")).to_contain_text("Skipped")
    button(root, "Next").click()
    button(root, "Skip").click()
    lab.wait_for("[each['hinted'] for each in quiz.answers] == [False, True]")
    button(root, "Next").click()
    type_in(root, "Message to the tutor", "And this one?")
    expect(root.locator(".ab-tutor-reply").last).to_have_text("Hint A")
