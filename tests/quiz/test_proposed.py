import warnings
from fractions import Fraction

import numpy as np
import pytest

from algebench_widgets import FunctionAnalysis
from algebench_widgets.quiz import QuestionError, check_question
from tests.quiz.support import PROJECTILE, report_of

RATIONAL = "(x^2 - 1)/(x^2 - 3x + 2)"


def check(formula, claim, options, answer=0, **fields):
    values = {"g": 9.8, "v_0": 20} if formula == PROJECTILE else {}
    proposed = {"prompt": "Well?", "claim": claim, "options": options, "answer": answer, **fields}
    return check_question(proposed, report_of(formula, **values))


TRUE_FIRST = [
    (PROJECTILE, "maximum location", [r"$t = \frac{v_0}{g}$", "$2v_0/g$", "0", "none"]),
    (PROJECTILE, "peak height", ["v_0^2/(2g)", "v_0^2/g"]),
    (PROJECTILE, "maximum location", ["t ≈ 2.04", "t ≈ 2.1"]),
    (PROJECTILE, "zero location on (0, inf)", ["2v_0/g", "0"]),
    (PROJECTILE, "minimum location", ["There is none", "v_0/g"]),
    (PROJECTILE, "double v_0: maximum value", ["It quadruples", "It doubles", "Unchanged"]),
    (PROJECTILE, "halve g: maximum location", ["increases", "decreases"]),
    (PROJECTILE, "flip v_0: slope at 0", ["changes sign", "stays the same"]),
    (PROJECTILE, "derivative", ["v_0 - g t", "v_0 - 2 g t"]),
    (PROJECTILE, "second derivative", ["-g", "g"]),
    (RATIONAL, "continuity at 1", ["A hole", "A vertical asymptote", "A jump"]),
    (RATIONAL, "continuity at x = 0", ["It is continuous", "A hole"]),
    (RATIONAL, "count asymptotes", ["One", "2", "none"]),
    (RATIONAL, "hole value", ["-2", "0"]),
    (RATIONAL, "limit at 2 from the left", [r"$-\infty$", "∞", "0"]),
    (RATIONAL, "limit at 2", ["Does not exist", "inf"]),
    (RATIONAL, "limit at ∞", ["It tends to 1", "It grows without bound"]),
    (RATIONAL, "domain", [r"$(-\infty, 1) \cup (1, 2) \cup (2, \infty)$", "all real numbers"]),
    ("x^3 - 3x", "trend on (-1, 1)", ["Decreasing", "Increasing", "Both"]),
    ("x^3 - 3x", "sign on (-1, 1)", ["It changes sign", "Positive"]),
    ("x^3 - 3x", "concavity on (0, inf)", ["Concave up", "Concave down"]),
    ("x^3 - 3x", "symmetry", ["Odd", "Even", "Neither"]),
    ("x^3 - 3x", "tangent at 0", ["y = -3x", "y = 3x"]),
    ("x^3 - 3x", "average rate on (0, 2)", [1, 2]),
    ("x^2, 0<=x<=2", "minimum value", ["0", "4"]),
    ("x^2, 0<=x<=2", "maximum location", ["2", "0"]),
    ("x^2", "minimum value on [0, 2]", ["0", "4"]),
    ("x^2", "the minimum value", ["0", "4"]),
    ("x^2", "The absolute maximum value on [0, 2]", ["4", "0"]),
    ("x^2", "the slope at 1", ["2", "1"]),
    ("x^2", "minimum value on [1, 2]", ["1", "0"]),
    ("sqrt(4 - x^2)", "minimum value", ["0", "2"]),
    ("x^3 - 3x, -3<=x<=3", "absolute minimum value", ["-18", "-2"]),
    ("x^3 - 3x, -3<=x<=3", "local minimum value", ["-2", "-18"]),
    ("x^3", "turning at 0", ["Neither", "A local minimum"]),
    ("x + 1/x", "slant asymptote", ["y = x", "y = x + 1"]),
    ("sin(x)^2", "period", ["π", "2π", "not periodic"]),
    ("sin(a x)", "double a: period", ["halves", "unchanged"]),
    ("sin(x)^2", "range", ["[0, 1]", "(0, 1)", "[-1, 1]"]),
    ("sin(x)", "value at pi", ["0", "1e-16"]),
    ("sin(x)", "count zeros on [-1, 7]", ["3", "2"]),
    ("x - a + 5", "zero location", ["a - 5", "-5"]),
    ("x^2/2 + A", "derivative", ["x", "$A x^2$"]),
]


@pytest.mark.parametrize(("formula", "claim", "options"), TRUE_FIRST)
def test_a_right_key_passes_and_a_planted_wrong_one_is_refused(formula, claim, options):
    question = check(formula, claim, options)
    assert question.checked
    assert question.checked_as
    for wrong in range(1, len(options)):
        with pytest.raises(QuestionError, match="is wrong"):
            check(formula, claim, options, wrong)


@pytest.mark.parametrize(
    ("formula", "claim", "options", "reason"),
    [
        (PROJECTILE, "zero location", ["0", "2v_0/g"], "More than one option is right"),
        (PROJECTILE, "maximum location", ["v_0/g", "2v_0/g", "v_0/(g/2)"], "are equivalent"),
        (PROJECTILE, "maximum location", ["v_0/g", "u/g"], "cannot be read"),
        (PROJECTILE, "the best bit", ["1", "2"], "not one of the known forms"),
        (PROJECTILE, "double v0x: period", ["1", "2"], "Unknown parameter"),
        (PROJECTILE, "sign on (2, 1)", ["positive", "negative"], "lower end"),
        ("a x - b", "zero location", ["a/b", "0"], "cannot tell"),  # both are 1 at a = b = 1
        ("x^2", "minimum location", ["the maximum is at x = 0", "1"], "cannot be read"),
        ("x^2", "minimum location", ["x!=0", "1"], "cannot be read"),
        ("x^2", "symmetry", ["even", "not even"], "not one of the words"),
        ("x^2", "sign on (-1, 1)", ["positive", "negative"], "cannot decide"),
        ("1/x", "trend on (-1, 1)", ["decreasing", "increasing"], "cannot decide"),
        ("x^3 - 3x", "absolute minimum value", ["-2", "2"], "cannot decide"),
        ("x^2, 0<x<=2", "absolute minimum value", ["0", "4"], "cannot decide"),
        ("1/x", "absolute maximum value on [-1, 1]", ["1", "-1"], "cannot decide"),
        ("x^3 - 3x", "absolute maximum location on [-2, 2]", ["-1", "2"], "More than one"),
        ("|x|", "slope at 0", ["0", "1"], "cannot decide"),
        ("tan(x)", "value at pi/2", ["0", "1"], "cannot decide"),
        ("x - sin(x)", "value at 1e-9", ["0", "1"], "cannot decide"),
        ("(a - 2) sin(x) + sin(2x)", "double a: period", ["unchanged", "halves"], "cannot decide"),
        ("sin(x)", "count zeros", ["9", "1"], "cannot decide"),
        ("sin(x)", "count zeros on [0, 2pi)", ["1", "2"], "closed end"),
        ("sin(x)", "zero location on (0, 2pi]", ["pi", "2pi"], "closed end"),
        ("sin(x)", "zero location", ["pi", "1000pi"], "cannot tell"),
        ("x^3/(e^x-1)", "maximum location", ["3", "5"], "is wrong. The analysis gives 2.82144"),
    ],
)
def test_what_cannot_be_borne_out_is_refused(formula, claim, options, reason):
    with pytest.raises(QuestionError, match=reason):
        check(formula, claim, options)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"promt": "x"}, "Did you mean 'prompt'"),
        ({"prompt": " "}, "prompt is empty"),
        ({"prompt": "x" * 2001}, "2,000 characters"),
        ({"prompt": "$\frac{1}{2}$"}, "backslash"),
        ({"options": ["a"]}, "2 to 4 options"),
        ({"options": ["a", "a "]}, "must be different"),
        ({"options": "ab"}, "options"),
        ({"answer": 2}, "from 0 to 1"),
        ({"answer": "c"}, "text of an option"),
        ({"answer": True}, "answer"),
        ({"feedback": ["one"]}, "for each option"),
        ({"options": [], "answer": "1/0"}, "not a real number"),
    ],
)
def test_a_malformed_question_is_refused_by_its_cause(fields, reason):
    proposed = {"prompt": "Well?", "options": ["a", "b"], "answer": 0} | fields
    with pytest.raises(QuestionError, match=reason):
        check_question(proposed, report_of("x^2"))


def test_a_question_with_no_claim_is_unchecked():
    question = check("x^2", "", ["Energy", "Mass"], "Mass")
    assert (question.checked, question.answer) == (False, 1)


def test_a_key_in_figures_has_the_values_added():
    question = check(PROJECTILE, "maximum location", ["2.04", "4.08"])
    assert question.prompt == "Well? Take $g = 9.8$ and $v_{0} = 20$."


@pytest.mark.parametrize(
    ("formula", "key", "given"),
    [("a x^2", "4x", " Take $a = 2$."), ("a x^2", "2 a x", ""), ("x^2 + a", "2x", "")],
)
def test_a_key_that_holds_only_at_these_values_states_them(formula, key, given):
    proposed = {"prompt": "Well?", "claim": "derivative", "options": [key, "x"], "answer": 0}
    assert check_question(proposed, report_of(formula, a=2)).given == given


def test_a_typed_key_is_replaced_by_the_true_number():
    question = check("x^3/(e^x-1)", "maximum location", [], "2.8")
    assert question.way == "number"
    assert question.answer.approx == pytest.approx(2.821439372)
    assert abs(2.8 - question.answer.approx) <= question.tolerance < 0.03


def test_a_typed_question_needs_one_answer():
    with pytest.raises(QuestionError, match="several right answers"):
        check("x^2 - 1", "zero location", [], 1)


def test_a_parameters_effect_is_proved_at_its_new_value():
    """At a = 2 the zero becomes a hole, which no sampling beside it can see."""
    formula = "(x - a)(x - 2)/(x - 2)"
    assert check(formula, "halve a: zero location", ["halves", "doubles"]).checked
    with pytest.raises(QuestionError, match="cannot decide"):
        check(formula, "double a: zero location", ["doubles", "halves"])


@pytest.mark.parametrize(
    ("options", "answer", "key"),
    [
        ([1.5, 2.5], 2.5, "2.5"),
        (["$1/2$", "$1/4$"], 0.25, "$1/4$"),
        ([1, 2, 3], 2.0, "2"),
        (np.array([0.1, 0.2], dtype=np.float32), np.float32(0.1), "0.1"),
        (np.array(["a", "b"]), np.int64(1), "b"),
        (np.array(["a", "b"]), np.str_("b"), "b"),
        ([Fraction(1, 3), Fraction(2, 3)], Fraction(2, 3), "2/3"),
        ([], np.sqrt(2.25), "1.5"),
        ([], np.int32(7), "7"),
    ],
)
def test_an_answer_may_be_a_float_or_come_from_numpy(options, answer, key):
    question = check("x^2", "", options, answer)
    assert key == (question.options[question.answer] if len(options) else question.answer.text)


def test_a_position_that_is_also_another_option_keeps_its_meaning_and_warns():
    with pytest.warns(UserWarning, match="the key is '3'.*answer='2'"):
        assert check("x^2", "", [1, 2, 3, 4], 2).answer == 2
    with warnings.catch_warnings(action="error"):
        assert check("x^2", "", [1, 2, 3, 4], "2").answer == 1
        assert check("x^2", "", [0, 1, 2], 2).answer == 2
        assert check("x^2", "value at 2", [1, 2, 4], 2).checked
    with pytest.raises(QuestionError, match="write answer='20'"):
        check("x^2", "", [10, 20], 20)


TWINS = [{"prompt": "Give the value.", "answer": 1}, {"prompt": "Give the value.", "answer": 4}]


@pytest.mark.parametrize("given", [{"questions": TWINS}, {"proposal": {"questions": TWINS}}])
def test_two_questions_may_share_a_prompt(given):
    questions = FunctionAnalysis("x^2", timeout=60, **given).lesson.questions
    assert [q.answer.approx for q in questions if q.source == "teacher"] == [1, 4]
