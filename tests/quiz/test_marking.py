import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebench_widgets import InputError
from algebench_widgets.formula import (
    apply,
    drawable,
    evaluate,
    number,
    parse_expression,
    simplified,
    to_text,
)
from algebench_widgets.formula.tree import Symbol
from algebench_widgets.quiz import check_question, generate_questions, mark_typed
from tests.quiz.support import PROJECTILE, report_of


def mark(formula, claim, key, text):
    report = report_of(formula, **({"g": 9.8, "v_0": 20} if formula == PROJECTILE else {}))
    question = check_question({"prompt": "?", "claim": claim, "answer": key}, report)
    return mark_typed(question, text, drawable(report.formula.tree), report.variable).verdict


PEAK = (PROJECTILE, "maximum value", "v_0^2/(2g)")


@pytest.mark.parametrize(
    ("question", "text", "verdict"),
    [
        (PEAK, "v₀²/(2g)", "correct"),
        (PEAK, r"h = \frac{1}{2} g (v_0/g)^2", "correct"),
        (PEAK, "v0^2/g", "incorrect"),
        (PEAK, "10 v_0/g", "incorrect"),  # equal only at v_0 = 20
        (("ln(x)", "derivative", "1/x"), "f'(x) = x^-1", "correct"),
        (("ln(x)", "derivative", "1/x"), "1/|x|", "correct"),
        (("tan(x)", "derivative", "sec(x)^2"), "1 + tan^2 x", "correct"),
        (("x^2", "derivative", "2x"), "2|x|", "incorrect"),
        (("x^2", "derivative", "2x"), "2 sqrt(x)^2", "incorrect"),
        (("x^2", "tangent at 1", "2x - 1"), "y = 1 + 2(x - 1)", "correct"),
        (("x^2 - 2", "zero location on (0, 9)", "sqrt(2)"), r"\frac{2}{\sqrt{2}}", "correct"),
        (("x^2 - 2", "zero location on (0, 9)", "sqrt(2)"), "1.41", "correct"),
        (("x^2 - 2", "zero location on (0, 9)", "sqrt(2)"), "1.4", "incorrect"),
    ],
)
def test_typed_answers_are_marked_by_equivalence(question, text, verdict):
    assert mark(*question, text) == verdict


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("v_0^2/(2", "never closed|bracket|parenthes"),
        ("u^2/(2g)", "Unknown symbol 'u'"),
        ("20.4", "in terms of g and v_0"),
    ],
)
def test_what_cannot_be_read_is_not_marked(text, reason):
    with pytest.raises(InputError, match=reason):
        mark(*PEAK, text)


@pytest.mark.parametrize(
    ("formula", "claim", "key", "text", "verdict"),
    [
        ("a x^2", "tangent at 1", "4x - 2", "2 a x - a", "correct"),
        ("x^2 + a", "derivative", "2x", "a x", "incorrect"),  # no value is stated here
    ],
)
def test_an_answer_may_keep_a_parameter_whose_value_is_stated(formula, claim, key, text, verdict):
    report = report_of(formula, a=2)
    question = check_question({"prompt": "?", "claim": claim, "answer": key}, report)
    assert mark_typed(question, text, drawable(report.formula.tree), "x").verdict == verdict


def test_each_known_slip_gets_its_own_feedback():
    report = report_of(PROJECTILE, g=9.8, v_0=20)
    typed = [q for q in generate_questions(report, count=99) if q.way in ("number", "formula")]
    assert len(typed) > 5
    for question in typed:
        curve = drawable(report.formula.tree)
        assert mark_typed(question, question.answer.text, curve, "t").verdict == "correct"
        for slip in question.slips:
            marked = mark_typed(question, slip.key.text, curve, "t")
            assert (marked.verdict, marked.feedback) == ("incorrect", slip.feedback)


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("2 (v_0^2/(2g))", "v_0^2/g"),
        ("sqrt(8)/2", "sqrt(2)"),
        ("(1 + sqrt(5))/2 + 1", "(3 + sqrt(5))/2"),
        ("sin(pi/3) + cos(pi)", "sqrt(3)/2 - 1"),
        ("e^0 + ln(e^2) + arctan(1)", "3 + pi/4"),
        ("(-8)^(1/3)", "-2"),
        ("Piecewise((1/0, 0 < 0), (|-2|, 0 >= 0))", "2"),
    ],
)
def test_closed_forms_are_tidied(text, tidy):
    assert to_text(simplified(parse_expression(text))) == tidy


LEAVES = st.sampled_from(
    [*map(number, (0, 1, 2, 3, -1, 0.5, 8)), Symbol("a"), apply("pi"), apply("e")]
)
TREES = st.recursive(
    LEAVES,
    lambda parts: (
        st.builds(apply, st.sampled_from(["add", "sub", "mul", "div"]), parts, parts)
        | st.builds(apply, st.just("pow"), parts, st.sampled_from([*map(number, (2, 3, -1, 0.5))]))
        | st.builds(apply, st.sampled_from(["neg", "sqrt", "cbrt", "abs", "sin", "atan"]), parts)
    ),
    max_leaves=7,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(TREES, st.sampled_from([-1.7, 2.3]))
def test_tidying_keeps_the_value(tree, a):
    before = float(evaluate(tree, {"a": a}))
    if abs(before) < 1e9:
        assert evaluate(simplified(tree), {"a": a}) == pytest.approx(before, rel=1e-7, abs=1e-4)
