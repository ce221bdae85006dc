"""Widgets shown twice, nested in ipywidgets' containers, and side by side."""

from playwright.sync_api import expect

from tests.browser.live_lesson import CELL, assert_slider_moves_curve, drawn_curve


def test_two_showings_of_one_lesson_stay_in_step(lab):
    first, second = lab.show(CELL + "fa"), lab.show("fa")
    assert_slider_moves_curve(first)
    expect(drawn_curve(second)).to_have_attribute("d", drawn_curve(first).get_attribute("d"))


def test_widgets_fill_a_box_and_a_tab_that_opens_later(lab):
    output = lab.run(
        CELL
        + """
import ipywidgets as w
from algebench_widgets import GraphEvidence, Quiz, SessionTimeline
w.Tab([w.HBox([Quiz("x^3 - x"), GraphEvidence()]), w.VBox([fa, SessionTimeline()])],
      titles=["Early", "Late"])
"""
    )
    widgets = output.locator(".ab-root")
    expect(widgets).to_have_count(4)
    assert min(widgets.nth(n).bounding_box()["width"] for n in (0, 1)) > 400
    output.get_by_text("Late", exact=True).click()
    assert_slider_moves_curve(widgets.nth(2))
    assert min(widgets.nth(n).bounding_box()["width"] for n in (2, 3)) > 800
