"""The steps themselves: that they are checked, well ordered and well worded."""

import re
import subprocess
import sys
from typing import get_args

import pytest

from algebench_widgets import InputError, work_out
from algebench_widgets.cas.algebra.effort import Undecided, forget
from algebench_widgets.cas.steps import derivatives
from algebench_widgets.cas.steps.antiderivatives import search, table, whole
from algebench_widgets.cas.steps.antiderivatives.integrand import propose
from algebench_widgets.cas.steps.derivation import Move, hole
from algebench_widgets.cas.steps.limits import approach
from algebench_widgets.cas.steps.limits import search as limit_search
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.cas.steps.solver import solve
from algebench_widgets.formula import apply, parse_expression, to_text
from algebench_widgets.formula.problems import read_problem
from algebench_widgets.wording.steps import WORDS


@pytest.fixture
def here():
    """Solve in this process, where a rule can be planted."""
    yield lambda problem: solve(read_problem(problem), {})
    forget()


def rules(result):
    return [step.rule for step in result.working.steps]


def test_a_wrong_integration_rule_is_never_shown(here, monkeypatch):
    def product_of_integrals(f):
        yield propose(f, "known_integral", done=f.scope.term(parse_expression("x^2/2 e^x")))

    monkeypatch.setattr(search, "METHODS", (product_of_integrals, *search.METHODS))
    result = here("int x e^x dx")
    assert (rules(result)[0], to_text(result.answer.tree)) == ("parts", "x*e^x - e^x")


def test_a_logarithm_without_its_bars_is_caught(here, monkeypatch):
    monkeypatch.setattr(table, "ln_abs", lambda u: table.call("ln", u))
    monkeypatch.setattr(search, "METHODS", (table.table,))
    monkeypatch.setattr(whole, "by_sympy", lambda *_: None)
    (part,) = here("int 1/x dx").answer.domain
    assert (part.lo, part.hi) == (0, None)


def test_a_wrong_derivative_rule_is_never_shown(here, monkeypatch):
    def product_of_derivatives(scope, tree):
        yield derivatives.Proposal(Move("product", apply("mul", hole(0), hole(1))), tree.arguments)

    monkeypatch.setattr(derivatives, "_proposals", product_of_derivatives)
    with pytest.raises(Undecided):
        here("d/dx x^2 sin x")


def test_a_wrong_limit_step_is_caught_though_its_answer_is_right(here, monkeypatch):
    def miscancelled(f):
        yield approach.Proposal(Move("cancel", hole(0)), (f.of(parse_expression("2x")),))

    monkeypatch.setattr(limit_search, "METHODS", (miscancelled, *limit_search.METHODS))
    assert rules(here("lim x->2 (x^2 - 4)/(x - 2)"))[0] == "factor"


def test_lhopital_is_refused_where_the_form_is_not_indeterminate(here, monkeypatch):
    def hasty(f):
        yield approach.Proposal(Move("lhopital", hole(0)), (f.of(parse_expression("e^x/e^x")),))

    monkeypatch.setattr(limit_search, "METHODS", (hasty, *limit_search.METHODS))
    assert rules(here("lim x->0 (e^x + 1)/(1 + e^x)"))[0] == "substitute"


@pytest.mark.parametrize(
    ("problem", "road"),
    [
        ("lim x->5 (x^2 - 25)/(x - 5)", "factor cancel substitute simplify"),
        ("lim x->7 (sqrt(x + 2) - 3)/(x - 7)", "conjugate cancel substitute simplify"),
        ("lim h->0 (1/(2 + h) - 1/2)/h", "one_fraction cancel substitute simplify"),
        ("lim x->0 (1/x - 1/sin x)", "one_fraction lhopital lhopital substitute simplify"),
        ("lim x->oo (4x^3 - x)/(7 - 2x^3)", "dominant_power limit_laws"),
        ("lim x->0 x^2 cos(3/x)", "squeeze"),
        ("lim x->0 |x|/x", "sides_differ"),
        ("int x/sqrt(5 - x^2) dx", "substitution power_integral substitute_back"),
        ("int e^x sin x dx", "parts parts solve_for_integral"),
        ("int tan x dx", "as_waves substitution known_integral substitute_back"),
        ("int 1/(x^2 - 1) dx", "partial_fractions linear_inside linear_inside"),
        (
            "int_{-1}^1 dx/x^2",
            "split improper fundamental_theorem limit_laws divergent_part",
        ),
        ("d/dx sin(x^2)", "chain power simplify"),
        ("d/dx x^x", "variable_power product identity known_derivative simplify"),
    ],
)
def test_the_road_is_a_teachers(problem, road):
    assert " ".join(rules(work_out(problem, timeout=60))) == road


def test_each_line_is_the_whole_calculation_with_its_change_lit():
    first, second, *_, last = work_out("int x^2 e^x dx").working.steps
    assert first.line == r"= x^{2} e^{x} - 2 \, \int x e^{x} \, dx"
    assert second.equation == r"\int x e^{x} \, dx = x e^{x} - \int e^{x} \, dx"
    assert second.lit.startswith(r"= x^{2} e^{x} - 2 \left(\htmlData{part=0}{x e^{x} - ")
    assert last.line.endswith("+ C")
    assert not second.line.endswith("+ C")


def test_a_logarithm_gets_bars_wherever_its_argument_can_be_negative():
    step = work_out("d/dx x^2 sqrt(x + 3)/(x - 1)^3").working.steps[0]
    assert re.findall(r"ln.left[|] ?(x(?: - 1)?)", step.slots["logarithm"]) == ["x", "x - 1"]


def test_every_rule_has_its_words():
    assert set(WORDS) == {rule for group in get_args(Rule) for rule in get_args(group)}


def test_a_solution_prints_displays_and_copies():
    solution = work_out("int_0^1 x e^x dx")
    assert str(solution).splitlines()[0] == "∫₀¹ xe^x dx = 1"
    assert "Take u = x and dv = e^x dx" in str(solution)
    assert solution._repr_markdown_().startswith(r"$$\int_{0}^{1} x e^{x} \, dx = 1$$")
    latex = solution.to_latex()
    assert latex.isascii()
    assert latex.count(r"\begin{enumerate}") == latex.count(r"\end{enumerate}") == 1


def test_bad_arguments_are_refused_by_name():
    with pytest.raises(InputError, match="timeuot"):
        work_out("d/dx x", timeuot=1)
    with pytest.raises(InputError, match="parameter"):
        work_out("d/dx a x", values={"b": 1})


def test_the_budget_holds():
    solution = work_out("d^10/dx^10 tan(e^(x^2))/sqrt(1 + ln(x)^2)", timeout=0.05)
    assert solution.to_dict()["reason"] == "The time ran out."


def test_the_rules_of_a_first_course_need_no_sympy():
    code = (
        "import sys; from algebench_widgets.cas.steps.solver import solve;"
        "from algebench_widgets.formula.problems import read_problem as read;"
        "[solve(read(p), {}) for p in ('int x ln x dx', 'int_0^1 e^(x^2) dx', 'lim x->0+ x^x')];"
        "sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("problem", "road"),
    [
        ("lim x->oo x^3/(e^x-1)", ["lhopital"] * 3 + ["limit_laws"]),
        ("lim x->oo (x^2+1)/(2^x+3)", ["lhopital"] * 2 + ["limit_laws"]),
        ("lim x->oo x^2 2^(-x)", ["as_quotient", "lhopital", "lhopital", "limit_laws"]),
        ("lim x->oo x^2 e^(-2x)", ["as_quotient", "lhopital", "lhopital", "limit_laws"]),
    ],
)
def test_a_power_against_an_exponential_takes_the_short_road(problem, road):
    assert rules(work_out(problem)) == road


@pytest.mark.parametrize(
    ("problem", "answer"),
    [("d/dx (x^2-9)/(x^2+x-6)", "1/(x - 2)^2"), ("d^2/dx^2 (x^2+3)/(x-1)", "8/(x - 1)^3")],
)
def test_a_rational_derivative_ends_in_lowest_terms(problem, answer):
    assert to_text(work_out(problem).answer.tree) == answer
