"""One lesson, and the checks that it is alive, whichever host shows it."""

from playwright.sync_api import expect

CELL = """
from algebench_widgets import FunctionAnalysis
fa = FunctionAnalysis("x^2 - a", values={"a": 1}, timeout=60)
"""


def drawn_curve(widget):
    curve = widget.locator(".scatterlayer .js-line").first
    expect(curve).to_be_attached()
    return curve


def assert_slider_moves_curve(widget):
    curve = drawn_curve(widget)
    before = curve.get_attribute("d")
    widget.get_by_role("slider").first.press("PageUp")
    expect(curve).not_to_have_attribute("d", before)


def assert_kernel_answers(widget):
    widget.get_by_role("button", name="Edit formula").click()
    editor = widget.get_by_role("textbox", name="Formula")
    editor.fill("a/(x - 3)")
    editor.press("Enter")
    expect(widget).to_contain_text("asymptote")
