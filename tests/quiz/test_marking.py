import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from algebench_widgets import FunctionAnalysis
from algebench_widgets.cas import Number
from algebench_widgets.formula import (
    apply,
    evaluate,
    number,
    parse_expression,
    simplified,
    substitute,
    to_text,
)
from algebench_widgets.formula.tree import Symbol
from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.quiz import Question, Scope, check_question, generate_questions, mark_typed
from algebench_widgets.quiz.boxes import with_box
from algebench_widgets.quiz.framing import grid
from algebench_widgets.quiz.question import Distractor
from tests.quiz.support import PROJECTILE, report_of

# js/quiz/typedMarking.test.ts holds the page to the same file.
CASES = json.loads(Path(__file__).with_name("marking_cases.json").read_text(encoding="utf-8"))
KNOWN = "A known mistake."


def question_of(case):
    scope = Scope(case.get("variable", "x"), case.get("values", {}))
    scope.probes = grid(case.get("probes", (-4, 4)), 24)

    def key_of(text):
        return scope.amount(text) if case["test"] == "number" else Number(0, None, text)

    slips = tuple(Distractor(key_of(text), KNOWN) for text in case.get("distractors", ()))
    question = Question("", "", "", (), key_of(case["key"]), "", case.get("checked", True))
    question = replace(question, way="formula", values=scope.values, slips=slips)
    unit = read_unit(case.get("unit", ""))
    return with_box(question, scope, case.get("fixed", ()), case["test"], unit)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_typed_answers_get_the_verdicts_that_the_page_gives(case):
    question = question_of(case)
    verdicts = ("correct", "incorrect", "known", "unreadable")
    expected = {text: verdict for verdict in verdicts for text in case.get(verdict, ())}
    marks = {text: mark_typed(question, text) for text in expected}
    assert {t: "known" if m.feedback == KNOWN else m.verdict for t, m in marks.items()} == expected


def mark(formula, text, values=None, **own):
    report = report_of(formula, **values or {})
    return mark_typed(check_question({"prompt": "?"} | own, report), text)


THROW = {"g": 9.8, "v_0": 20}


@pytest.mark.parametrize(
    ("text", "reason"),
    [("u^2/(2g)", "Unknown symbol 'u'"), ("20.4", "in terms of g and v_0"), ("1" * 201, "200")],
)
def test_what_is_not_marked_says_why(text, reason):
    marked = mark(PROJECTILE, text, THROW, answer="v_0^2/(2g)")
    assert marked.verdict == "unreadable"
    assert reason in marked.feedback


@pytest.mark.parametrize(
    ("formula", "values", "own", "right", "wrong"),
    [
        (
            "x^3 - 3x",
            {},
            {"claim": "tangent at -2", "answer": "9x + 16"},
            "y + 2 = 9(x + 2)",
            "2y = 9x+16",
        ),
        ("x + 1/x", {}, {"claim": "slant asymptote", "answer": "x"}, "x - y = 0", "x + y = 0"),
        ("x^2", {}, {"answer": "y = 2x - 1"}, "y - 1 = 2(x - 1)", "y + 1 = 2x - 1"),
        ("h(t) = t^2", {}, {"claim": "tangent at 1", "answer": "2t - 1"}, "h + 1 = 2t", "h = 2t"),
        ("ln(x)", {}, {"claim": "derivative", "answer": "1/x"}, "1/|x|", "-1/x"),
        ("a x^2", {"a": 2}, {"claim": "tangent at 1", "answer": "4x - 2"}, "2 a x - a", "a x"),
        ("x^2 + a", {"a": 2}, {"claim": "derivative", "answer": "2x"}, "x + x", "a x"),
        (PROJECTILE, THROW, {"answer": 4.08}, "40/9.8", "4.1"),
        (PROJECTILE, THROW, {"answer": "cos(pi/2)"}, "0", "1e-17"),
        (
            PROJECTILE,
            THROW,
            {"prompt": "When? Take $g = 9.8$.", "answer": "v_0/g"},
            "v0/9.8",
            "v0/9",
        ),
    ],
)
def test_a_teachers_question_gets_the_test_that_suits_it(formula, values, own, right, wrong):
    assert mark(formula, right, values, **own).verdict == "correct"
    assert mark(formula, wrong, values, **own).verdict == "incorrect"


def test_a_prompt_that_says_to_take_values_accepts_them():
    report = report_of(PROJECTILE, **THROW)
    questions = [
        q
        for s in range(16)
        for q in generate_questions(report, x_range=(0, 4.5), seed=s, kinds="tangent")
    ]
    typed = [q for q in questions if q.box and "v_0" in q.answer.text]
    assert typed
    for question in typed:
        assert question.given.startswith(" Take")
        in_figures = to_text(substitute(parse_expression(question.answer.text), THROW))
        assert mark_typed(question, in_figures).verdict == "correct"


def test_typed_questions_from_the_first_release_can_still_be_marked():
    saved = Path(__file__).parents[1].glob("fixtures/lesson-v1*.json")
    questions = [q for path in saved for q in FunctionAnalysis.load(path).lesson.questions]
    typed = [question for question in questions if question.way in ("number", "formula")]
    assert {question.way for question in typed} == {"number", "formula"}
    for question in typed:
        assert question.answer.program is not None
        assert mark_typed(question, question.answer.text).verdict == "correct"


def test_each_known_slip_gets_its_own_feedback():
    report = report_of(PROJECTILE, g=9.8, v_0=20)
    typed = [q for q in generate_questions(report, count=99) if q.way in ("number", "formula")]
    assert len(typed) > 5
    for question in typed:
        assert mark_typed(question, question.answer.text).verdict == "correct"
        for slip in question.slips:
            marked = mark_typed(question, slip.key.text)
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
