"""A solution as the page is given it, and the rules that a learner chooses among."""

import pytest

from algebench_widgets import work_out
from algebench_widgets.wording.worked import WorkedSolution


def worked(problem):
    return WorkedSolution.of(work_out(problem, timeout=30))


def wrong_rules(problem):
    choice = worked(problem).calculation.steps[0].choice
    return {option.name for option in choice.options if option.feedback} if choice else set()


def test_a_worked_solution_is_worded_and_marks_what_changed():
    solution = worked(r"\int_0^1 2x \cos(x^2) dx")
    first = solution.calculation.steps[0]
    assert first.name == "Fundamental theorem"
    assert first.asides[0].steps[0].text.startswith("Let $u = x^{2}$")
    assert r"\htmlData" in first.lit
    assert r"\htmlData" not in solution.document
    assert solution.result.endswith(r"= \sin(1)")


def test_the_right_option_is_the_steps_own_rule():
    step = worked("d/dx x^2 sin(3x)").calculation.steps[0]
    assert step.choice.options[step.choice.answer].name == step.name == "Product rule"
    assert wrong_rules("d/dx x^2 sin(3x)") == {"Quotient rule", "Sum rule"}


@pytest.mark.parametrize(
    ("problem", "also_right"),
    [
        ("d/dx (x+1)(x-2)", {"Sum rule", "Power rule"}),
        ("d/dx sin(x)^2", {"Product rule", "Power rule"}),
        ("d/dx sin(x)/x", {"Product rule", "Chain rule"}),
        ("d/dx 1/(x+1)", {"Quotient rule", "Chain rule", "Power rule"}),
        ("d/dx x e^(-x)", {"Quotient rule", "Chain rule"}),
        ("d/dx ln(x sin x)", {"Chain rule", "Sum rule"}),
        ("d/dx tan x", {"Quotient rule"}),
        ("int sin x cos x dx", {"Power rule", "Trigonometric identity", "Substitution"}),
        ("int x/(x^2-1) dx", {"Partial fractions", "Substitution"}),
        ("lim x->2 (x^2-4)/(x-2)", {"L’Hôpital’s rule"}),
        ("lim x->0 (1-cos x)/x^2", {"Conjugate", "L’Hôpital’s rule"}),
    ],
)
def test_no_rule_that_would_also_work_is_offered_as_wrong(problem, also_right):
    assert not wrong_rules(problem) & also_right
