"""FunctionAnalysis with a live kernel, in a real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.chart import button, centres, curves, screen, type_in

IMPORT = "from algebench_widgets import FunctionAnalysis\nimport ipywidgets\n"
PARABOLA = IMPORT + "fa = FunctionAnalysis('x^2 - a', values={'a': 1}, timeout=30)\n"


def test_the_main_job(lab, serious_violations):
    root = lab.show(IMPORT + "FunctionAnalysis('x^3/(e^x-1)', timeout=30)")
    expect(root.get_by_label("Formula", exact=True).locator(".katex")).to_be_visible()
    heights = [y for x, y in curves(root)["curve"] if y is not None and x > 0]
    assert max(heights) == pytest.approx(1.4214, abs=1e-3)
    assert centres(root.locator(".ab-chart [data-symbol=ring]")) == [
        pytest.approx(screen(root, 0, 0), abs=1)
    ]
    expect(root.locator("[data-feature=extrema]")).to_contain_text("2.8214")
    expect(root.locator("[data-feature=inflections] li")).to_have_count(2)
    expect(root.locator("[data-feature=limits_at_infinity] li")).to_have_count(2)
    assert serious_violations(root) == []
    lab.set_theme("dark")
    expect(root).to_have_attribute("data-theme", "dark")
    assert serious_violations(root) == []


def test_sliders_and_pins_are_bound_both_ways_and_survive_a_reload(lab):
    root = lab.show(PARABOLA + "fa")
    root.get_by_role("slider", name="a", exact=True).press("ArrowRight")
    lab.wait_for("fa.values == {'a': 1.02}")
    button(root, "Pin at x = 1").click()
    lab.wait_for("fa.pinned == [1]")
    zeros = root.locator("[data-feature=zeros] li")
    expect(zeros).to_have_count(2)

    lab.execute("fa.values = {'a': -0.5}; fa.pinned = [0.5]")
    expect(root.locator(".ab-note .ab-figures")).to_have_text(["= 0.5", "= 0.75"])
    expect(zeros).to_have_count(0)

    lab.reload()
    expect(root.get_by_label("Value of a")).to_have_value("-0.5")
    type_in(root, "Value of a", "4")
    expect(zeros).to_have_count(2)
    assert lab.value("fa.values") == {"a": 4}


def test_editing_the_formula_and_analysing_its_parts(lab):
    root = lab.show(PARABOLA + "fa")
    before = curves(root)
    button(root, "Edit formula").click()
    type_in(root, "Formula to analyse", "x^2 + * 3")
    expect(root.get_by_role("alert")).to_contain_text("^")
    assert curves(root) == before
    type_in(root, "Formula to analyse", "x^3 - 12x")
    expect(root.locator("[data-feature=zeros] li")).to_have_count(3)
    assert lab.value("fa.expression") == "x^3 - 12x"

    button(root, "ƒ Parts").click()
    root.locator(".ab-parts button").nth(-2).click()
    expect(root.locator("[data-feature=zeros] li")).to_have_count(2)
    assert lab.value("fa.expression") == "f'(x) = 3*x^2 - 12"
    root.get_by_role("button", name="Back to").click()
    expect(root.locator("[data-feature=zeros] li")).to_have_count(3)

    lab.execute("fa.expression = 'k/x'")
    expect(root.get_by_label("Value of k")).to_be_visible()


def test_a_part_lights_up_in_the_formula_and_can_be_clicked_there(lab, serious_violations):
    root = lab.show(IMPORT + "fa = FunctionAnalysis('x^3/(e^x-1)', timeout=30); fa")
    button(root, "ƒ Parts").click()
    lit = root.locator(".ab-formula [data-lit=true]")
    button(root, "Analyse x^3").focus()
    expect(lit).to_have_text("x3")
    assert serious_violations(root) == []
    (minus,) = centres(root.locator(".ab-formula .mbin"))
    lab.page.mouse.move(*minus)
    expect(lit).to_have_text("ex−1")
    lab.page.mouse.click(*minus)
    lab.wait_for("fa.expression == 'e^x - 1'")


def test_assigned_values_are_analysed_with_no_page_to_ask(lab):
    lab.execute(PARABOLA)
    lab.execute("fa.values = {'a': 9}")
    assert lab.value("fa._owner.state.built.report.values") == {"a": 9}


def test_unknown_features_offer_to_try_longer(lab):
    root = lab.show(IMPORT + "FunctionAnalysis('x^3/(e^x-1) + 0.41', timeout=1e-4)")
    expect(root.get_by_label("Features")).to_contain_text("Unknown")
    root.get_by_role("button", name="Try longer").click()
    expect(root.locator("[data-feature=extrema]")).to_contain_text("2.8214")


def test_shown_twice_and_in_a_closed_tab(lab):
    output = lab.run(PARABOLA + "ipywidgets.VBox([fa, ipywidgets.Tab([ipywidgets.Label(), fa])])")
    first, second = output.locator(".ab-root").nth(0), output.locator(".ab-root").nth(1)
    type_in(first, "Value of a", "2")
    output.locator(".lm-TabBar-tab").nth(1).click()
    expect(second.get_by_label("Value of a")).to_have_value("2")
    assert min(y for _, y in curves(second)["curve"] if y) == pytest.approx(-2, abs=1e-3)


def test_with_a_dead_kernel_the_sliders_work_and_the_findings_say_that_they_are_stale(lab):
    root = lab.show(PARABOLA + "fa")
    lab.stop_kernel()
    type_in(root, "Value of a", "2")
    assert min(y for _, y in curves(root)["curve"] if y) == pytest.approx(-2, abs=1e-3)
    expect(root.get_by_label("Features")).to_contain_text("needs the kernel")


def test_plotting_against_another_symbol(lab, serious_violations):
    root = lab.show(IMPORT + "fa = FunctionAnalysis('v = V_max S/(K_m + S)', timeout=30); fa")
    choice = root.get_by_role("group", name="Plot against")
    expect(button(choice, "K_m")).to_have_attribute("aria-pressed", "true")
    button(choice, "S").press("Enter")
    expect(root.get_by_label("Value of K_m")).to_be_visible()
    expect(button(choice, "S")).to_have_attribute("aria-pressed", "true")
    assert lab.value("fa.report.variable") == "S"
    assert serious_violations(root) == []


def test_a_rate_is_plotted_against_its_unknown_in_one_click(lab):
    root = lab.show(IMPORT + "fa = FunctionAnalysis('dP/dt = r P (1-P/K)', timeout=30)\nfa")
    button(root, "Plot the rate against P").click()
    lab.wait_for("fa.lesson.variable == 'P'")
    expect(root.locator(".ab-story")).to_contain_text("The rate rises through zero")
    expect(button(root, "Plot the rate against P")).to_have_count(0)


def test_why_a_height_is_not_reached_outlasts_an_analysis_that_arrives_after_it(lab):
    root = lab.show(PARABOLA + "fa")
    root.get_by_label("Value of a").fill("-20")
    button(root, "Solve for the height 0").click()
    expect(root.locator("[data-feature=zeros] li")).to_have_count(0)
    expect(root.locator("[data-stale=true]")).to_have_count(0)
    expect(root.locator(".ab-chart-message")).to_contain_text("never reaches 0")
