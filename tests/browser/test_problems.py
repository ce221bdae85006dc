"""Problems, How? and the quiz's steps, on the page."""

from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis
from tests.browser.chart import button
from tests.browser.phone import page_width, small_targets


def maths(locator):
    """The LaTeX of each formula in it."""
    return locator.locator("annotation")


def test_steps_come_one_at_a_time_by_click_and_key(open_export, serious_violations):
    root = open_export(FunctionAnalysis("d/dx x^2 sin x", seed=1))
    steps = root.locator(".ab-problem")
    expect(maths(root.get_by_label("Formula", exact=True))).to_contain_text(r"\frac{d}{dx}")
    expect(root.locator("[data-toggle=first-derivative]")).to_have_attribute("aria-pressed", "true")
    expect(steps.locator("li")).to_have_count(0)
    button(steps, "First step").click()
    expect(steps.locator("li")).to_contain_text(["Product rule"])
    expect(steps.locator("li[data-new=true] [data-part]")).to_be_visible()
    root.page.keyboard.press("ArrowRight")
    expect(steps.locator("li")).to_have_count(2)
    expect(maths(steps.locator(".ab-steps-result"))).to_contain_text(r"x^{2} \cos(x)")
    assert serious_violations(steps) == []


def test_in_predict_mode_the_rule_is_chosen_before_the_picture(open_export):
    root = open_export(FunctionAnalysis("d/dx x^2 sin x", mode="predict", seed=1))
    choice = root.locator(".ab-steps-choice")
    expect(root.locator(".ab-chart")).to_have_count(0)
    choice.get_by_role("button").filter(has_not_text="Product rule").first.click()
    expect(choice.get_by_role("status")).to_contain_text("Not “")
    expect(root.locator(".ab-steps li")).to_have_count(0)
    button(choice, "Product rule").click()
    expect(root.locator(".ab-steps li")).to_have_count(1)
    while not root.locator(".ab-steps-result").count():
        root.get_by_role("button", name="Show me").or_(button(root, "Next step")).click()
    button(root, "Show the graph").click()
    expect(root.locator(".ab-chart")).to_be_visible()
    expect(root.locator(".ab-problem .ab-steps-result")).to_be_visible()


def test_a_presentation_reveals_a_step_with_each_key(open_export):
    root = open_export(FunctionAnalysis("lim x->4 (x^2-16)/(x-4)", seed=1))
    button(root, "Present").click()
    expect(root).to_have_attribute("data-presenting", "true")
    for key, count in (("ArrowRight", 1), ("PageDown", 2), ("ArrowLeft", 1)):
        root.page.keyboard.press(key)
        expect(root.locator(".ab-problem li")).to_have_count(count)


def test_how_and_the_derivatives_on_a_phone(open_on_phone, serious_violations):
    root = open_on_phone(FunctionAnalysis("x^3 - 3x", seed=1))
    root.locator("[data-toggle=first-derivative]").tap()
    expect(maths(root.locator(".ab-derivative"))).to_contain_text(["3 x^{2} - 3", "6 x"])
    root.get_by_role("button", name="How? Maximum").tap()
    button(root.locator(".ab-how"), "Show all").tap()
    expect(root.locator(".ab-how")).to_contain_text("Critical points")
    expect(root.locator(".ab-how .katex-error")).to_have_count(0)
    assert page_width(root) <= 360
    assert small_targets(root.get_by_label("Features")) == []
    assert serious_violations(root.get_by_label("Features")) == []


def test_a_kernel_works_steps_as_they_are_wanted(lab):
    root = lab.show(
        "from algebench_widgets import FunctionAnalysis\n"
        "fa = FunctionAnalysis('(x^2 - a^2)/(x - a)', values={'a': 4}, seed=1, timeout=30)\nfa"
    )
    root.get_by_role("button", name="How? Zero").click()
    button(root.locator(".ab-how"), "Show all").click()
    expect(maths(root.locator(".ab-how .ab-steps-line")).last).to_contain_text("x = -a")
    root.locator(".ab-quiz-card").hover()
    lab.wait_for("any(question.solution for question in fa._owner.state.quiz.questions)")

    button(root, "Edit formula").click()
    root.get_by_label("Formula to analyse").fill("int_0^a x^n dx")
    button(root, "Analyse").click()
    button(root.locator(".ab-problem"), "Show all").click()
    result = maths(root.locator(".ab-problem .ab-steps-result")).first
    expect(result).to_contain_text("n + 1")
    lab.execute("fa.values = {'n': -2}")
    expect(result).to_contain_text("diverges")
    button(root, "Undo edit").click()
    expect(root.locator(".ab-problem")).to_have_count(0)
