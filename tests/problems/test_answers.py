"""Answers, held to an oracle."""

import random
from pathlib import Path

import pytest

from algebench_widgets import work_out
from tests.problems.oracle import assert_right

LINES = (Path(__file__).parent / "problems.txt").read_text(encoding="utf-8").splitlines()
PROBLEMS = [line for line in LINES if line and not line.startswith("#")]
# A budget that no busy machine runs out of.
PATIENCE = 60


@pytest.mark.parametrize("line", PROBLEMS)
def test_a_course_problem_is_right_and_worked(line):
    problem, _, label = line.partition(" = ")
    solution = work_out(problem, timeout=PATIENCE)

    assert solution.to_dict()["steps"]
    if label:
        assert (solution.to_dict()["answer"]["text"] or solution.answer.kind) == label
    else:
        assert_right(solution)


def random_formula(chance, depth):
    if not depth:
        return chance.choice(["x", "x^2", f"({chance.randint(2, 5)}x + {chance.randint(1, 4)})"])
    inner, other = random_formula(chance, depth - 1), random_formula(chance, 0)
    shapes = "sin({0})|cos({0})|e^({0}/5)|ln(1 + ({0})^2)|sqrt(2 + ({0})^2)|arctan({0})|({0})^3"
    shapes += "|({1} {0})|({0} - 2 {1})|({0})/(1 + ({1})^2)"
    return chance.choice(shapes.split("|")).format(inner, other)


def test_a_random_derivative_integrates_back():
    chance, returned = random.Random(15), 0
    for _ in range(24):
        slope = work_out(f"d/dx {random_formula(chance, 2)}", timeout=PATIENCE)
        assert_right(slope)
        back = work_out(f"integrate {slope.to_dict()['answer']['text']} wrt x", timeout=2)
        if back.answer:
            assert_right(back)
            returned += 1
    assert returned >= 18


@pytest.mark.parametrize(
    ("problem", "answer", "assumptions"),
    [
        ("int x^n dx", "x^(n + 1)/(n + 1)", ["n != -1"]),
        ("int a x^2 + b dx", "a*x^3/3 + b*x", []),
        ("int e^(k x) dx", "e^(k*x)/k", ["k != 0"]),
        ("int 1/(x^2 + a^2) dx", "arctan(x/a)/a", ["a != 0"]),
        ("int 1/sqrt(a^2 - x^2) dx", "arcsin(x/a)", ["a > 0"]),
        ("int 1/(x^2 + c) dx", "arctan(x/sqrt(c))/sqrt(c)", ["c > 0"]),
        ("int a^x dx", "a^x/ln(a)", ["a != 1", "a > 0"]),
        ("d/dt v_0 t - g t^2/2", "v_0 - g*t", []),
        ("d/dx x^n", "n*x^(n - 1)", []),
        ("lim x->0 sin(a x)/sin(b x)", "a/b", ["b != 0"]),
        ("lim x->a (x^2 - a^2)/(x - a)", "2*a", []),
        ("lim h->0 (sqrt(x + h) - sqrt(x))/h", "1/(2*sqrt(x))", ["x > 0"]),
        ("lim n->oo (1 + r/n)^n", "exp(r)", []),
        ("int_0^b a x^2 dx", "a*b^3/3", []),
        ("int_0^oo e^(-k x) dx", "1/k", ["k > 0"]),
        ("int_1^oo 1/x^p dx", "1/(p - 1)", ["p > 1"]),
        ("int_0^x x^2 dx", "x^3/3", []),
    ],
)
def test_an_answer_keeps_its_parameters_and_states_what_it_assumes(problem, answer, assumptions):
    result = work_out(problem, timeout=PATIENCE).to_dict()
    assert (result["answer"]["text"], sorted(result["assumptions"])) == (answer, assumptions)


def test_values_choose_the_case_and_give_the_decimal():
    reciprocal = work_out("int x^n dx", values={"n": -1}).to_dict()
    assert (reciprocal["answer"]["text"], reciprocal["assumptions"]) == ("ln(abs(x))", ["n == -1"])
    assert work_out("int_0^b a x^2 dx", values={"b": 3}).answer.approx == 9
    assert (
        work_out("int_1^oo x^(-p) dx", values={"p": 0.5}, timeout=PATIENCE).answer.kind
        == "diverges"
    )
    # 1/(p - 1) has no value at the default p = 1.
    assert work_out("int_1^oo x^(-p) dx", timeout=PATIENCE).answer.approx is None


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("d/dx int_1^x e^(t^2) dt", "e^(x^2)"),
        ("d/dx int_x^5 sqrt(1 + t^3) dt", "-sqrt(x^3 + 1)"),
        ("d/dx int_0^(x^2) sin(t)/(1 + t) dt", "2*x*sin(x^2)/(x^2 + 1)"),
        ("d/dx int_x^(2x) 1/t dt", "0"),
        ("d/dx int_0^1 e^(t^2) dt", "0"),
        ("d/dx int sin(x^2) dx", "sin(x^2)"),
        ("d^2/dx^2 int_0^x cos(t^2) dt", "-2*x*sin(x^2)"),
        ("d/dx x^3 at x = 2", "12"),
        ("d/dx (x^2 sin(1/x) if x != 0 else 0) at x = 0", "0"),
    ],
)
def test_derivatives_of_integrals_and_at_points(problem, answer):
    assert work_out(problem, timeout=PATIENCE).to_dict()["answer"]["text"] == answer


@pytest.mark.parametrize(
    ("problem", "places", "cause"),
    [
        ("d/dx |x - 2|", [2], "corner"),
        ("d/dx x^(2/3)", [0], "steep"),
        ("d/dx (x^2 if x < 1 else 3 - x)", [1], "jump"),
        ("d^2/dx^2 x |x|", [0], "corner"),
        ("d/dx (x^2 sin(1/x) if x != 0 else 0)", [0], "exists"),
    ],
)
def test_a_derivative_says_where_its_formula_fails(problem, places, cause):
    solution = work_out(problem, timeout=PATIENCE)
    assert [(p.location.approx, p.cause) for p in solution.special_points] == [
        (x, cause) for x in places
    ]
    assert not any(x in part.ends for part in solution.answer.domain for x in places)


def test_an_antiderivative_that_breaks_off_states_its_domain():
    domain = work_out("int 1/(2 + cos x) dx", timeout=PATIENCE).to_dict()["answer"]["domain"]
    middle = next(part for part in domain if part["lo"] < 0 < part["hi"])
    assert (middle["lo"], middle["hi"]) == pytest.approx((-3.14159265, 3.14159265))
    assert "domain" not in work_out("int 1/x dx").to_dict()["answer"]


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        ("int sin(x)/x dx", "There may still be one"),
        ("int_{-1}^1 sqrt(x) dx", "not real on part"),
        ("int_0^oo sin(x)/x dx", "neither found nor shown to diverge"),
        ("lim x->-1 ln x", "no real values"),
        ("d/dx sqrt(-1 - x^2)", "no real values"),
        ("d/dx 1/0", "no real values"),
        ("d/dx int_0^x x t dt", "does not apply"),
        ("d/dx int_0^x 1/t^2 dt", "neither found"),
    ],
)
def test_what_is_not_known_is_unresolved(problem, reason):
    solution = work_out(problem, timeout=PATIENCE)
    result = solution.to_dict()
    assert (result["status"], result["answer"], solution.expr) == ("unresolved", None, None)
    assert reason in result["reason"]


def test_no_derivative_at_a_corner():
    assert work_out("d/dx |x| at x = 0").answer.kind == "none"
