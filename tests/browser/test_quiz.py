"""Each way to answer, predict mode, and the exported quiz."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis, Quiz
from algebench_widgets.formula import evaluate, parse_expression
from tests.browser.phone import page_width
from tests.support import set_questions

CURVE = ".ab-line[data-layer=curve]"

PLANCK = "x^3/(e^x-1)"
HOSTILE = "</script><img src=x onerror=alert(1)><b>bold</b> $\\href{javascript:alert(2)}{x}$"


def analysis(formula, **keywords):
    return FunctionAnalysis(formula, timeout=60, **{"seed": 1, "mode": "predict"} | keywords)


def quiz_of(formula, *wanted, **keywords):
    """A quiz whose one round has a question of each wanted kind or way."""
    for seed in range(20):
        fa = analysis(formula, seed=seed, **keywords)
        fa.more_questions(40)
        asked = fa.lesson.questions
        found = [next((q for q in asked if w in (q.kind, q.way)), None) for w in wanted]
        if all(found):
            set_questions(fa, [replace(q, round=1) for q in found])
            return Quiz(fa), fa.lesson.questions
    raise LookupError(wanted)


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


def verdict(root):
    return root.locator(".ab-quiz-outcome strong")


def pixel_of(root, question, x, y):
    box = root.locator(".ab-quiz-surface").bounding_box()
    (left, right), (bottom, top) = question.frame.x_range, question.frame.y_range
    share = min(1, max(0, (top - y) / (top - bottom)))
    return box["x"] + box["width"] * (x - left) / (right - left), box["y"] + box["height"] * share


def skip_round(root, count):
    for _ in range(count):
        button(root, "Skip").click()
        root.locator(".ab-quiz-onward").click()


def test_a_choice_by_keyboard_with_a_hint_feedback_and_one_attempt(open_export, serious_violations):
    quiz, (question, _) = quiz_of("(x^2-1)/(x-1)", "discontinuity", "graph")
    root = open_export(quiz)
    keyboard, options = root.page.keyboard, root.locator(".ab-quiz-choice")
    button(root, "Hint").press("Enter")
    expect(root).to_contain_text(question.hint)
    assert serious_violations(root) == []

    options.nth(question.options.index("A vertical asymptote")).press("Space")
    expect(verdict(root)).to_have_text("Not quite.")
    expect(root).to_contain_text("is an asymptote: here the values stay bounded")
    expect(root).to_contain_text("Score: 0 of 1")
    expect(options.nth(question.answer)).to_be_disabled()
    assert "$" not in root.inner_text()
    assert root.locator(".ab-quiz-outcome .katex").count() > 2
    assert serious_violations(root) == []

    keyboard.press("Enter")  # the focus has moved to Next
    expect(root.locator(".ab-quiz-prompt")).to_be_focused()
    expect(root.locator(f".ab-quiz-choice {CURVE}")).to_have_count(4)
    assert root.locator(".ab-quiz-choices .katex").count() == 0
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(root).to_contain_text(re.compile(r"Score: [01] of 2"))


def test_a_typed_number_needs_no_kernel_and_a_typing_slip_costs_nothing(open_export):
    own = {"prompt": "Where?", "claim": "zero location on (0, 9)", "answer": "sqrt(2)"}
    root = open_export(Quiz(analysis("x^2 - 2", questions=[own, own | {"prompt": "Again?"}])))
    box = root.get_by_label("Your answer")
    for text in ("2^(1/2", "2^(1/2)"):
        expect(verdict(root)).to_have_count(0)
        box.fill(text)
        box.press("Enter")
        expect(root.get_by_role("alert")).to_have_count(text.count("(") - text.count(")"))
    expect(verdict(root)).to_have_text("Correct.")
    button(root, "Next").click()
    box.fill("1.4")
    box.press("Enter")
    expect(root).to_contain_text("That is close, but not to three figures.")


def test_on_a_phone_an_export_shows_how_an_equation_is_read_and_marks_all_of_it(open_on_phone):
    own = {"prompt": "The tangent at $-2$?", "claim": "tangent at -2", "answer": "9x + 16"}
    root = open_on_phone(Quiz(analysis("x^3 - 3x", questions=[own, own])))
    box, reading = root.get_by_label("Your answer"), root.locator(".ab-quiz-reading")
    expect(box).to_have_attribute("autocapitalize", "none")
    expect(reading).to_contain_text("3 significant figures")
    box.fill("y = 1/2x" + " + x" * 30)
    expect(reading.locator("annotation")).to_contain_text(r"y = \frac{1}{2} x")
    assert page_width(root) <= 360
    for text, expected in (("y + 2 = 9(x + 2)", "Correct."), ("2y = 9x+16", "Not quite.")):
        box.fill(text)
        button(root, "Check").tap()
        expect(verdict(root)).to_have_text(expected)
        button(root, "Next").tap()


def test_a_click_by_mouse_and_by_keyboard(open_export, serious_violations):
    quiz, (question,) = quiz_of(PLANCK, "click")
    root = open_export(quiz)
    expect(button(root, "Check")).to_be_disabled()
    assert serious_violations(root) == []
    root.page.mouse.click(*pixel_of(root, question, question.answer.approx + 3, 1))
    button(root, "Check").click()
    expect(verdict(root)).to_have_text("Not quite.")
    expect(root.locator(".ab-quiz-guess")).to_be_visible()

    root.page.evaluate("localStorage.clear()")
    root.page.reload()
    lo, hi = question.frame.x_range
    steps = round((question.answer.approx - (lo + hi) / 2) / (0.02 * (hi - lo)))
    root.locator(".ab-quiz-surface").focus()
    for _ in range(abs(steps)):
        root.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
    root.page.keyboard.press("Enter")
    expect(verdict(root)).to_have_text("Correct.")


def test_a_sketch_is_marked_against_the_true_curve(open_export):
    formula = "x e^(-x^2/8)"
    quiz, (question,) = quiz_of(formula, "sketch")
    root = open_export(quiz)
    surface, keyboard, mouse = root.locator(".ab-quiz-surface"), root.page.keyboard, root.page.mouse
    for key in ["Space", *["Shift+ArrowRight"] * 4, "Space", "Enter"]:
        surface.press(key)
    expect(verdict(root)).to_have_text("Not quite.")

    root.page.evaluate("localStorage.clear()")
    root.page.reload()
    lo, hi = question.frame.x_range
    for step in range(1, 20):
        x = lo + (hi - lo) * step / 20
        mouse.move(
            *pixel_of(root, question, x, float(evaluate(parse_expression(formula), {"x": x})))
        )
        if step == 1:
            mouse.down()
    mouse.up()
    expect(root.locator(CURVE)).to_have_count(0)
    keyboard.press("Enter")
    expect(verdict(root)).to_have_text("Correct.")
    expect(root.locator(CURVE)).to_be_visible()


def test_the_slider_moves_to_show_a_parameters_effect(open_export):
    quiz, (question,) = quiz_of("v_0 t - g t^2/2", "parameter-scaling", values={"g": 10, "v_0": 20})
    root, slide = open_export(quiz), question.reveal.slide
    expect(root.get_by_role("slider")).to_have_count(0)
    root.locator(".ab-quiz-choice").nth(question.answer).click()
    slider, curve = root.get_by_role("slider"), root.locator(f".ab-quiz-passing {CURVE}")
    expect(slider).to_have_value(f"{slide.to:g}")
    moved, new_dot = curve.get_attribute("d"), root.locator("[data-layer=solid]")
    expect(new_dot).to_have_count(1)
    slider.press("Home" if slide.to > question.values[slide.parameter] else "End")
    expect(new_dot).to_have_count(0)
    expect(curve).to_have_attribute(
        "d", root.locator(f".ab-quiz-ghost {CURVE}").first.get_attribute("d")
    )
    assert curve.get_attribute("d") != moved


def test_predict_mode_shows_no_spoiler_until_the_round_ends(open_export):
    fa = analysis(PLANCK, title="The Planck peak")
    root = open_export(fa)

    def assert_hidden():
        page = root.evaluate("(root) => root.outerHTML") + root.aria_snapshot()
        for spoiler in ("Planck", "2.8214", "js-plotly", 'role="tab"', "{ }", fa.lesson.story[:25]):
            assert spoiler not in page

    assert_hidden()
    assert "Planck" not in root.page.title()
    expect(root.get_by_role("img", name="Empty axes")).to_be_visible()
    expect(root.locator(f".ab-quiz-stage {CURVE}")).to_have_count(0)
    button(root, "Skip").click()
    piece, axes = (root.locator(s).first.bounding_box() for s in (CURVE, ".ab-axes"))
    assert 0 < piece["width"] < axes["width"] / 5
    button(root, "Next").click()
    assert "Planck" not in root.inner_text()
    skip_round(root, len(fa.lesson.questions) - 1)
    expect(root).to_contain_text("The Planck peak")
    expect(root.locator(".js-plotly-plot")).to_be_visible()
    expect(root.locator(".ab-quiz-prompt")).to_be_focused()


def test_feedback_can_be_withheld_until_the_end(open_export):
    quiz, (first, _) = quiz_of(PLANCK, "discontinuity", "end-behaviour", feedback="end")
    root = open_export(quiz)
    root.locator(".ab-quiz-choice").nth(first.answer).click()
    expect(root).to_contain_text("Feedback comes at the end")
    expect(root.locator(f"{CURVE}, [data-state=right], .ab-quiz-score")).to_have_count(0)
    button(root, "Next").click()
    skip_round(root, 1)
    expect(root).to_contain_text("You got 1 of 2")
    root.locator(".ab-quiz-results button").first.click()
    expect(verdict(root)).to_have_text("Correct.")


def test_an_export_draws_on_its_stock_and_survives_a_reload(open_export):
    root = open_export(Quiz(analysis("2x - 3", mode="explore")))
    prompt = root.locator(".ab-quiz-prompt")
    button(root, "More…").click()
    button(root, "Skip").click()
    button(root, "Next").click()
    second = prompt.inner_text()
    root.page.reload()
    expect(root).to_contain_text("Score: 0 of 1")
    assert prompt.inner_text() == second
    button(root, "More…").evaluate("(more) => { for (let i = 0; i < 40; i++) more.click(); }")
    expect(root).to_contain_text("no new questions left")


@pytest.mark.parametrize("wrap", [Quiz, lambda fa: fa], ids=["Quiz", "FunctionAnalysis"])
def test_a_teachers_text_stays_text(open_export, wrap):
    own = dict.fromkeys(("prompt", "hint", "explanation"), HOSTILE)
    own |= {"options": [HOSTILE, f"not {HOSTILE}"], "answer": 1, "feedback": [HOSTILE, ""]}
    root = open_export(wrap(analysis("x^2", questions=[own], mode="explore")))
    expect(root.get_by_text("unchecked")).to_be_visible()
    button(root, "Hint").click()
    expect(root.locator(".ab-quiz-hint")).to_contain_text("<b>bold</b>")
    root.locator(".ab-quiz-choice").first.click()
    expect(root.locator(".ab-quiz-outcome")).to_contain_text("</script><img")
    expect(root.locator(".ab-quiz").locator("img, b, a, script")).to_have_count(0)


def test_in_jupyterlab_a_quiz_and_its_lesson_stay_in_step_across_a_reload(lab):
    lesson = lab.show(
        "from algebench_widgets import FunctionAnalysis, Quiz\n"
        "own = dict(prompt='How high?', claim='maximum value', answer='v_0^2/(2g)')\n"
        "fa = FunctionAnalysis('v_0 t - g t^2/2', values={'g': 9.8, 'v_0': 20}, seed=1,\n"
        "                      mode='predict', questions=[own], timeout=60)\n"
        "fa"
    )
    quiz = lab.show("Quiz(fa)")
    box = quiz.get_by_label("Your answer")
    box.fill("u^2")
    box.press("Enter")
    expect(quiz.get_by_role("alert")).to_contain_text("Unknown symbol 'u'")
    box.fill("(v0/g) v0/2")
    box.press("Enter")
    expect(verdict(lesson)).to_have_text("Correct.")
    assert lab.value("[(a['choice'], a['verdict']) for a in fa.answers]") == [
        ["(v0/g) v0/2", "correct"]
    ]

    lab.reload()
    lesson, quiz = lab.page.locator(".ab-root").first, lab.page.locator(".ab-root").last
    expect(quiz).to_contain_text("Score: 1 of 1")
    expect(quiz).to_contain_text("Question 2 of")
    button(quiz, "Show the graph").click()
    expect(lesson.locator(".js-plotly-plot")).to_be_visible()

    asked = lab.value("len(fa.lesson.questions)")
    line = lesson.locator(".js-plotly-plot .js-line").first.element_handle()
    button(lesson, "More…").click()
    expect(lesson).to_contain_text("Question 1 of")
    assert lab.value("len(fa.lesson.questions)") > asked
    assert line.evaluate("(line) => line.isConnected")


def test_tall_maths_never_takes_a_click_from_the_option_above_it(open_export):
    options = [rf"$\frac{{\arccos\left(-\frac{{1}}{{3}}\right)}}{{{n}}}$" for n in range(2, 6)]
    own = {"prompt": "Which?", "options": options, "answer": 0}
    root = open_export(Quiz(analysis("x^2 - 2", questions=[own])))
    owns_every_row = """(option) => {
      const { top, height } = option.getBoundingClientRect();
      const maths = option.querySelector(".ab-quiz-wording").getBoundingClientRect();
      const rows = Array.from({ length: height - 2 }, (_, row) => top + 1 + row);
      const middle = maths.left + maths.width / 2;
      return rows.every((y) => option.contains(document.elementFromPoint(middle, y)));
    }"""
    choices = root.locator(".ab-quiz-choice")
    expect(choices).to_have_count(4)
    assert [choice.evaluate(owns_every_row) for choice in choices.all()] == [True] * 4


def test_a_models_doubtful_numbers_are_named_beside_the_text_that_holds_them(open_export):
    quiz, (question,) = quiz_of("(x^2-1)/(x-1)", "discontinuity")
    doubtful = replace(
        question, hint="Try 6.25.", explanation="It is 47.3.", unsupported_numbers=("6.25", "47.3")
    )
    set_questions(quiz, [doubtful])
    root = open_export(quiz)
    button(root, "Hint").click()
    expect(root).to_contain_text("Not borne out by the analysis: 6.25.")
    button(root, "Skip").click()
    expect(root).to_contain_text("Not borne out by the analysis: 47.3.")


def test_a_small_graph_has_no_upright_stroke_at_a_hole(open_export):
    fa = analysis("(x^2-1)/(x^2-3x+2)")
    asked = fa._owner.state.question_source.generate((), 2, 1, False, ["derivative-graph"])
    (question,) = (each for each in asked if each.claim.order == 2)
    set_questions(fa, [replace(question, round=1)])
    key = open_export(Quiz(fa)).locator(".ab-quiz-graphs > *").nth(question.answer)
    expect(key.locator(CURVE).first).to_be_attached()
    (left, right), (bottom, top) = question.graph_frame.x_range, question.graph_frame.y_range
    box = key.locator(".ab-plane").bounding_box()
    path = "".join(each.get_attribute("d") for each in key.locator(CURVE).all())
    points = [
        (
            left + float(x) / box["width"] * (right - left),
            top - float(y) / box["height"] * (top - bottom),
        )
        for x, y in re.findall(r"[ML](\S+) ([^ML]+)", path)
    ]
    beside = [(x, y) for x, y in points if abs(x - 1) < 0.1]
    assert beside
    assert [y for _, y in beside] == [pytest.approx(6 / (x - 2) ** 3, abs=0.2) for x, _ in beside]
