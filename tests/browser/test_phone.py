"""Exports on a touch screen 360 px wide."""

import pytest
from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis, SessionTimeline
from algebench_widgets.sessions.examples import write_examples
from scripts.lab import wait_until
from tests.browser.chart import button, lesson, ranges, screen
from tests.browser.phone import page_width, small_targets, swipe

PLANCK = "B(lambda) = 2 h c^2 / lambda^5 / (e^(h c/(lambda k T)) - 1)"


def test_a_lesson_fits_the_screen_and_its_targets_fit_a_finger(open_on_phone):
    fa = FunctionAnalysis(PLANCK, values={"h": 6.626e-34, "c": 2.998e8, "k": 1.381e-23, "T": 5772})
    fa.pinned = [5e-7, 1]
    root = open_on_phone(fa)
    expect(root.locator(".ab-note")).to_be_visible()
    assert (page_width(root), small_targets(root)) == (360, [])
    for opener in root.locator(".ab-drawer-buttons button").all():
        opener.tap()
        assert (page_width(root), small_targets(root)) == (360, [])


def test_a_timeline_fits_too(open_on_phone, tmp_path):
    root = open_on_phone(SessionTimeline(write_examples(tmp_path)))
    expect(root.get_by_text("Tap a reset")).to_be_visible()
    assert (page_width(root), small_targets(root)) == (360, [])


def test_one_finger_scrolls_the_page_and_a_tap_pins(open_on_phone):
    root = open_on_phone(lesson("x^2"))
    root.page.touchscreen.tap(*screen(root, 2, -3))
    expect(root.locator(".ab-note .ab-figures")).to_have_text(["= 2", "= 4"])
    start, end = screen(root, -4, -4), screen(root, -3, 4)
    scrolled = root.page.evaluate("scrollY")
    swipe(root, (start, end))
    wait_until(root, f"() => scrollY > {scrolled} + 50")
    assert ranges(root) == [[-5, 5], [-5, 5]]
    expect(root.locator(".ab-note")).to_have_count(1)


def test_two_fingers_pan_and_zoom(open_on_phone):
    root = open_on_phone(lesson("x^2"))
    left, right, *ends = (screen(root, *at) for at in [(-1, 0), (1, 0), (-1, 2), (3, 2)])
    swipe(root, (left, ends[0]), (right, ends[1]))
    assert ranges(root) == [pytest.approx([-3, 2], abs=0.05), pytest.approx([-3.5, 1.5], abs=0.05)]
    assert root.page.evaluate("visualViewport.scale") == 1
    expect(root.locator(".ab-note")).to_have_count(0)
    button(root, "Reset the view").tap()
    assert ranges(root) == [[-5, 5], [-5, 5]]
