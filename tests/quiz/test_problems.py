"""Questions on limits, derivatives and integrals. SymPy is the oracle for every option."""

import pytest
import sympy

from algebench_widgets import work_out
from algebench_widgets.formula import parse_expression, to_sympy
from algebench_widgets.quiz import generate_questions, mark_typed
from algebench_widgets.quiz.posed import Posed
from algebench_widgets.quiz.problem_question import problem_question

POINTS = (0.3, 0.7, 1.9)


def typed(problem):
    return problem_question(work_out(problem))


def chosen(problem):
    return problem_question(work_out(problem), way="choice")


def heights(text, order=0):
    expression = to_sympy(parse_expression(text))
    x = next(iter(expression.free_symbols), sympy.Symbol("x"))
    return [float(expression.diff(x, order).subs(x, at)) for at in POINTS]


@pytest.mark.parametrize(
    "f", ["x e^(2x)", "3x^2 + 4x + 5", "1/(1 + x^2)", "2x cos(x^2)", "sin(3x)", "e^x", "sqrt(x)"]
)
def test_only_the_key_differentiates_to_the_integrand(f):
    question = chosen(f"integrate {f}")
    fits = [heights(each, 1) == pytest.approx(heights(f)) for each in question.fillers]
    assert fits == [n == question.answer for n in range(4)]
    assert all(text for n, text in enumerate(question.feedback) if n != question.answer)


@pytest.mark.parametrize("f", ["x^2 sin x", "x^5", "2^x", "e^x", "ln(x^2 + 1)", "x/(x + 1)"])
def test_only_the_key_is_the_derivative(f):
    question = chosen(f"d/dx {f}")
    fits = [heights(each) == pytest.approx(heights(f, 1)) for each in question.fillers]
    assert len(fits) >= 3
    assert fits == [n == question.answer for n in range(len(fits))]


@pytest.mark.parametrize(
    ("problem", "answer", "verdict", "feedback"),
    [
        ("integrate sin x cos x", "-cos(2x)/4 + 7", "correct", ""),
        ("integrate sin x cos x", "sin(x)^2/2 + C", "correct", ""),
        ("integrate cos(3x)", "sin(3x) + C", "incorrect", "chain rule"),
        ("integrate 1/x", "ln(x)", "incorrect", "bars"),
        ("integrate sqrt(x - 10)", "2/3 (x - 10)^(3/2)", "correct", ""),
        ("integrate x^n", "x^(n + 1)/(n + 1)", "correct", ""),
        ("integrate x^2 from 1 to 2", "8/3", "incorrect", "lower bound"),
        ("integrate x^2 from 0 to b", "b^3/3", "correct", ""),
        ("lim x->oo (1 + 2/x)^x", "7.39", "correct", ""),
        ("lim x->oo (1 + 2/x)^x", "1", "incorrect", r"1^{\infty}"),
        ("d/dx x^2 sin x", "2x cos x", "incorrect", "not the product"),
    ],
)
def test_a_typed_answer_is_marked_and_its_slip_named(problem, answer, verdict, feedback):
    mark = mark_typed(typed(problem), answer)
    assert mark.verdict == verdict
    assert feedback in mark.feedback


@pytest.mark.parametrize(
    "problem",
    [
        "d/dx x^2 sin x",
        "(x^2 sin x)'",
        "∫ x e^x dx",
        "integrate(x, (x, 0, 1))",
        "lim x->0 sin(x)/x",
    ],
)
def test_retyping_the_problem_is_no_answer(problem):
    assert mark_typed(typed(problem), problem).verdict == "unreadable"


@pytest.mark.parametrize(
    ("problem", "key", "tempting"),
    [
        ("integrate 1/x^2 from -1 to 1", "none", "-2"),
        ("lim x->0 |x|/x", "none", "-1"),
        ("lim x->0- 1/x", "-inf", "inf"),
    ],
)
def test_an_answer_that_is_no_number_is_chosen(problem, key, tempting):
    question = typed(problem)
    assert question.fillers[question.answer] == key
    assert tempting in question.fillers


def test_an_unknown_answer_makes_no_question():
    assert typed("integrate sin(x)/x from 0 to oo") is None


def test_a_question_carries_its_steps_and_hints_at_the_first():
    question = typed("integrate x e^x")
    assert question.solution.calculation.steps[0].name == "Integration by parts"
    assert question.hint.startswith("Integration by parts")
    assert question.answer.latex not in question.hint + question.prompt


@pytest.mark.parametrize("problem", ["d/dx x^2 sin x", "lim x->2 (x^2 - 4)/(x - 2)"])
def test_the_wrong_step_is_the_first_that_is_not_the_solvers(problem):
    solution, keys = work_out(problem), set()
    true = [step.equation for step in solution.working.steps]
    for seed in range(12):
        (question,) = generate_questions(Posed(solution), kinds="wrong-step", seed=seed, count=1)
        kept = [
            equation in text for equation, text in zip(true, question.options[:-1], strict=False)
        ]
        assert question.answer == [*kept, False].index(False)
        keys.add(question.answer)
    assert len(keys) >= 2
