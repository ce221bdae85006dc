import math

import pytest

from algebench_widgets.formula import read_formula
from algebench_widgets.lesson.rules import choose_values
from tests.lesson.support import built, lesson


@pytest.mark.parametrize(
    ("expression", "given", "is_sound"),
    [
        ("(x-a)/(x-b)", {}, lambda a, b: a != b),
        ("(x-a)/(x-b)", {"b": 2}, lambda a, b: a != b == 2),
        ("(x^2-4)/(x-a)", {}, lambda a: abs(a) != 2),
        ("(x^2-5x+6)/(x-a)", {}, lambda a: a not in (2, 3)),
        ("a x^2 + b x + c", {}, lambda a, b, c: b * b > 4 * a * c),
        ("x^n/(K^n + x^n)", {}, lambda K, n: n == 2 != K),
        ("a^x + x^n", {}, lambda a, n: 1 not in (a, n)),
        ("x sqrt(a - b)", {}, lambda a, b: a > b),
        ("sqrt(-a - x^2)", {}, lambda a: a < 0),
        ("x tan(theta) - x^2/cos(theta)^2", {}, lambda theta: 0 < theta < math.pi / 2),
        ("e^(-b t) cos(w t)", {}, lambda b, w: w > 4 * b > 0),
    ],
)
def test_chosen_values_are_not_degenerate(expression, given, is_sound):
    assert is_sound(**choose_values(read_formula(expression), given))


def test_many_parameters_all_get_distinct_values():
    formula = read_formula(" + ".join(f"a_{n} x^{n}" for n in range(1, 16)))
    assert len(set(choose_values(formula, {}).values())) == 15


def test_the_lesson_says_which_values_were_chosen_and_is_analysed_at_them():
    made = built("(x-a)/(x-b)", values={"b": 1})
    assert {v.name: v.chosen for v in made.lesson.variables} == {"x": False, "a": True, "b": False}
    assert made.report.values == made.lesson.values == made.lesson.views[0].values


def test_a_value_in_the_teachers_proposal_was_not_chosen_for_them():
    made = lesson("a x", proposal={"views": [{"values": {"a": 7}}]})
    assert (made.values, made.variables[1].chosen) == ({"a": 7}, False)
