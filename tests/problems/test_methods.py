"""The steps behind How?, behind the quiz's explanations, and behind the tutor's replies."""

import re
import subprocess
import sys

import pytest

from algebench_widgets import FunctionAnalysis, Quiz, analyze, work_out
from algebench_widgets.formula import derivative, evaluate
from algebench_widgets.methods import steps_to_row
from algebench_widgets.quiz.marking import mark_typed
from algebench_widgets.quiz.problem_question import problem_question
from algebench_widgets.wording import describe

# Such as f'\left(-0.5\right) = 3 > 0.
TEST_VALUE = re.compile(r"f('*)\\left\((-?[\d.]+)\\right\) [^<>]*?([<>]) 0")


def lines(formula, feature, index=0):
    report = analyze(formula)
    section = next(each for each in describe(report) if each.feature == feature)
    steps = steps_to_row(report, section, index).calculation.steps
    return {
        step.name: (step.line or "").replace(r"\left", "").replace(r"\right", "") for step in steps
    }


def test_an_extremum_by_the_first_derivative_test():
    assert lines("x^3 - 3x", "extrema") == {
        "Differentiate": "f'(x) = 3 x^{2} - 3",
        "Factor": "f'(x) = 3 (x + 1) (x - 1)",
        "Critical points": r"x = -1,\quad x = 1",
        "Test the left": "f'(-2) = 9 > 0",
        "Test the right": "f'(0) = -3 < 0",
        "A maximum": "f(-1) = 2",
    }


@pytest.mark.parametrize(
    ("formula", "feature", "index", "name", "line"),
    [
        ("(x^2-16)/(x-4)", "singularities", 0, "Find the limit", r"\lim_{x \to 4} f(x) = 8"),
        ("1/(x-2)", "singularities", 0, "Come from the left", r"\lim_{x \to 2^{-}} f(x) = -\infty"),
        ("(x^2+1)/(x+1)", "limits_at_infinity", 1, "A slant asymptote", "y = x - 1"),
        ("x^2 - x - 1", "zeros", 0, "Quadratic formula", r"x = \frac{1 \pm \sqrt{5}}{2}"),
        ("|x - 1|", "extrema", 0, "No derivative", ""),
        ("sqrt(x+3)/x", "domain", 0, "A real root", r"x + 3 \ge 0"),
        # The zero of f′ at 0 lies outside the domain.
        ("ln(x^2-1)", "monotonicity", 0, "Solve", ""),
        # The test on the left must not reach past the level point at 0.
        ("3x^4 - 4x^3", "extrema", 0, "Test the left", r"f'(0.5) = -\frac{3}{2} < 0"),
    ],
)
def test_the_telling_step(formula, feature, index, name, line):
    assert lines(formula, feature, index)[name] == line


@pytest.mark.parametrize(
    "formula",
    [
        "x^3 - x - 1",
        "(x^3-1)/(x^2-3x+2)",
        "x^(2/3) (x-5)",
        "x e^(-x)",
        "sin(x) + cos(2x)",
        "sqrt(4-x^2)",
        "{x^2 if x<1; 3-x otherwise}",
    ],
)
def test_every_row_has_steps_and_every_test_value_is_true(formula):
    report, tested = analyze(formula), 0
    trees = [report.formula.tree]
    trees += [derivative(trees[-1], "x")]
    trees += [derivative(trees[-1], "x")]
    for section in describe(report):
        for index in range(len(section.rows)):
            steps = steps_to_row(report, section, index).calculation.steps
            assert steps, (section.feature, index)
            for primes, x, sign in TEST_VALUE.findall(" ".join(s.line or "" for s in steps)):
                height = float(evaluate(trees[len(primes)], {"x": float(x)}))
                assert height > 0 if sign == ">" else height < 0
                tested += 1
    assert tested


def test_a_limit_is_explained_by_its_steps():
    quiz = Quiz("(x^2-16)/(x-4)", kinds="limit-at-break", n=1, seed=1)
    (question,) = quiz.analysis.lesson.questions
    assert question.hint.startswith("Factor.")
    assert question.explanation.endswith("The method: factor, cancel, substitute.")
    assert question.solution.result.endswith("= 8")


@pytest.mark.parametrize(("formula", "factors"), [("x^3 - x - 1", False), ("x^3 - x", True)])
def test_factoring_is_suggested_only_where_it_works(formula, factors):
    questions = Quiz(formula, kinds="zeros", seed=1).analysis.lesson.questions
    assert any("factor" in question.hint for question in questions) == factors


@pytest.mark.parametrize(
    ("problem", "typed"),
    [
        ("d/dx x^3", "d/dx x^3"),
        ("d/dx d x^3", "d/dx(d x^3)"),
        ("d/dx x^3", "(x^3)'"),
        ("int x dx", "∫ x dx"),
        ("int_0^1 x dx", r"\int_0^1 x dx"),
        ("lim x->0 sin(x)/x", "lim x->0 sin(x)/x"),
    ],
)
def test_retyping_the_problem_is_not_an_answer(problem, typed):
    mark = mark_typed(problem_question(work_out(problem)), typed)
    assert mark.verdict == "unreadable"
    assert mark.feedback.startswith("That is the problem again.")


@pytest.mark.parametrize(
    ("lesson", "message", "rule", "result"),
    [
        ("x^2 sin x", "how do you differentiate this?", "Product rule", r"x^{2} \cos(x)"),
        ("x^4", "What is the second derivative?", "Power rule", "f''(x) = 12 x^{2}"),
        ("x e^x", "integrate it", "Integration by parts", "+ C"),
        ("x", "what's the derivative of sin(x^2)?", "Chain rule", r"2 x \cos"),
        ("x^3 - 3x", "How do I find the minimum?", "Critical points", "-2"),
        ("lim x->4 (x^2-16)/(x-4)", "how do I work out the limit?", "Cancel", "= 8"),
    ],
)
def test_the_tutor_gives_the_steps_with_no_model(lesson, message, rule, result):
    turn = FunctionAnalysis(lesson).ask(message)
    assert turn.source == "analysis"
    assert rule in turn.text
    assert result in turn.text
    assert turn.text in turn.prompt.partition("## checked_steps")[2]


def test_a_model_is_given_the_problems_steps_but_not_behind_the_curtain():
    assert "Integration by parts" in FunctionAnalysis("int x e^x dx").ask("Why?").prompt
    hidden = FunctionAnalysis("int x e^x dx", mode="predict").ask("how do you integrate this?")
    assert "parts" not in hidden.text + hidden.prompt


def test_a_plain_lesson_opens_without_working_any_steps():
    script = """
import sys
from algebench_widgets import FunctionAnalysis
fa = FunctionAnalysis("(x^2-1)/(x-1)")
fa._picture()
slow = ("algebench_widgets.methods", "sympy", "flint")
print([name for name in sys.modules if name.startswith(slow)])
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == "[]"
