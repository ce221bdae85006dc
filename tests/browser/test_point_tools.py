"""The tools of limits and derivatives on the page: by mouse, key and finger."""

import pytest
from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis
from tests.browser.chart import button, centres, drag, screen, type_in
from tests.browser.phone import page_width, small_targets, swipe


def opened(expression, tools):
    proposal = {"views": [{"x_range": (-4, 4), "y_range": (-4, 12)}]}
    return FunctionAnalysis(expression, window=(-4, 4), proposal=proposal, tools=tools, timeout=60)


def handle(root, label):
    return root.locator(f'.ab-handle[aria-label="{label}"]')


def card(root, tool):
    return root.locator(f'.ab-tool[data-tool="{tool}"]')


# On x², from each tool's settings: a handle, where it is dragged, and what the card then reads.
DRAGS = {
    "secant": (
        {"at": 1, "h": 2},
        [
            ("Step to the second point", (1.5, 2), "≈ 2.5"),
            ("Fixed point of the secant", (-2, 4), "≈ −3.5"),
        ],
    ),
    "tangent": (
        {"at": 1, "dx": 1},
        [
            ("Step to the approximated point", (2.5, 4), "≈ 2.25"),
            ("Point of tangency", (-1.5, 2), "≈ −3"),
        ],
    ),
    "limit": (
        {"at": 0, "epsilon": 1},
        [
            ("Half-height of the band, epsilon", (0, 4), "≈ 2"),
            ("Point that is approached", (1.5, 0), "≈ 2.25"),
        ],
    ),
    "extremes": (
        {"on": (-1, 2)},
        [
            ("Interval for the extremes: first end", (-3, 9), "≈ 9"),
            ("Interval for the extremes: second end", (-1.5, 2), "≈ 2.25"),
        ],
    ),
    "mean_value": (
        {"on": (-1, 2)},
        [
            ("Ends of the chord: second end", (2.5, 6), "≈ 0.75"),
            ("Ends of the chord: first end", (3, 9), "≈ 2.75"),
        ],
    ),
    "newton": ({"start": 2, "steps": 3}, [("First guess", (3, 0), "0.375")]),
    "taylor": (
        {"at": 0, "dx": 1, "degree": 1},
        [
            ("Step to where the error is measured", (1.5, 0), "≈ 2.25"),
            ("Centre of the polynomial", (-2.5, 6), "≈ −1.25"),
        ],
    ),
}


@pytest.mark.parametrize("tool", DRAGS)
def test_each_handle_drags_in_an_export(open_export, tool):
    settings, moves = DRAGS[tool]
    root = open_export(opened("x^2", {tool: settings}))
    expect(card(root, tool)).to_have_attribute("data-exact", "true")
    for label, to, reading in moves:
        end = screen(root, *to)
        expect(card(root, tool)).not_to_contain_text(reading)
        drag(root, *centres(handle(root, label)), end)
        expect(card(root, tool).locator(".ab-tool-decimals")).to_contain_text(reading)


def test_the_inverse_drags_from_either_side_of_the_mirror(open_export):
    root = open_export(FunctionAnalysis("x^2", tools={"inverse": {"at": 2}}, timeout=60))
    for label, to, reading in [
        ("Point to reflect", (0.5, 0), "≈ 0.25"),
        ("Its mirror image", (1, 2.5), "≈ 6.25"),
    ]:
        end = screen(root, *to)
        drag(root, *centres(handle(root, label)), end)
        expect(card(root, "inverse")).to_contain_text(reading)
    expect(handle(root, "Point to reflect")).to_have_attribute("aria-valuenow", "2.5")


def test_a_tool_works_by_keyboard_alone_and_is_described(open_export, serious_violations):
    root = open_export(opened("(x^2 - 1)/(x - 1)", []))
    button(root, "Tools").press("Enter")
    root.page.keyboard.press("Tab")
    root.page.keyboard.press("Enter")
    limit = card(root, "limit")
    expect(limit).to_contain_text("A level band reaches")
    expect(limit).to_contain_text("not found")
    handle(root, "Point that is approached").press("ArrowRight")
    expect(limit.get_by_label("Point that is approached")).to_have_value("1.1")
    type_in(limit, "Half-height of the band, epsilon", "-1")
    expect(limit).to_contain_text("It must be above 0.")
    assert serious_violations(root.locator(".ab-tools")) == []


def test_a_finger_drags_a_handle_and_the_card_fits_a_phone(open_on_phone):
    root = open_on_phone(opened("x^2", {"newton": {"start": 2}, "limit": {"at": -2}}))
    assert small_targets(root.locator(".ab-tools")) == []
    end = screen(root, 3, 0)
    swipe(root, (*centres(handle(root, "First guess")), end))
    expect(card(root, "newton")).to_contain_text("0.375")
    assert page_width(root) <= 360


def test_the_sign_table_has_both_tests(open_export):
    root = open_export(opened("x^4 - 4x^3", []))
    button(root, "Sign table").click()
    table = root.get_by_label("Critical points")
    expect(table.locator("td:nth-child(4)")).to_have_text(["inconclusive", "local minimum"])
    expect(table.locator("td:nth-child(5)")).to_have_text(
        ["− to −: no turn", "− to +: local minimum"]
    )


def test_the_kernel_adds_the_exact_form_and_the_steps_after_a_drag(lab):
    root = lab.show(
        "from algebench_widgets import FunctionAnalysis\n"
        "fa = FunctionAnalysis('sin x', window=(-4, 4), timeout=60); fa"
    )
    button(root, "Tools").click()
    root.locator('.ab-tools-menu [data-tool="tangent"]').click()
    tangent = card(root, "tangent")
    expect(tangent).to_have_attribute("data-exact", "true")
    end = screen(root, 3.13, 0)
    drag(root, *centres(handle(root, "Point of tangency")), end)
    lab.wait_for("fa.results['tangent']['intercept']['text'] == 'pi'")
    expect(tangent.locator(".ab-tool-line").first).to_contain_text("π")
    button(tangent, "Show the steps").click()
    expect(tangent.locator(".ab-steps")).to_contain_text("sin")
