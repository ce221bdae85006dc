"""No question asks what was already said, what books dispute, or what makes no physical sense."""

import re
from functools import cache

import pytest

from algebench_widgets import FunctionAnalysis
from algebench_widgets.quiz import QuestionError, check_question, generate_questions
from tests.quiz.support import report_of


@cache
def whole_quiz(formula, seed=1, mode="explore", **settings):
    fa = FunctionAnalysis(formula, seed=seed, mode=mode, timeout=60, **settings)
    while fa.more_questions():
        pass
    return fa.lesson.questions


def texts_of(question):
    feedback = [*question.feedback, *(slip.feedback for slip in question.slips)]
    return [question.prompt, question.explanation, *feedback]


NOUNS = {"maximum": "maxim", "minimum": "minim"}


def giveaways(earlier, later):
    """Read from the text alone: where the earlier question prints the later one's answer."""
    claim, said = later.to_dict()["claim"], texts_of(earlier)
    key = later.options[later.answer].strip("$") if later.options else later.answer.latex
    if key and claim["type"] == "location":
        noun, value = NOUNS.get(claim["feature"], claim["feature"]), key.rpartition("= ")[2]
        spelt = f"at $x = {value}$" if claim["coordinate"] == "x" else f"of height ${value}$"
        said += [
            f"{why} at {option}"
            for option, why in zip(earlier.options, earlier.feedback, strict=True)
        ]
        not_denied = "(?<!not a )(?<!not a local )(?<!no local )"
        pattern = rf"{not_denied}{noun}\w*( point)?( there\.|[^.;,]*)? {re.escape(spelt)}"
    elif claim["type"] == "value":
        pattern = re.escape("f" + "'" * claim["order"] + f"({claim['at']}) ") + "[=\\\\]"
    elif later.kind == "derivative":
        pattern = re.escape("$f" + "'" * claim["order"] + "(x) = ")
    elif claim["type"] == "count" and claim["within"] == {"lo": None, "hi": None}:
        pattern = rf"exactly one (local )?{claim['feature']}[ a-z]*\."
    else:
        return []
    return [text for text in said if re.search(pattern, text)]


@pytest.mark.parametrize("mode", ["explore", "predict"])
@pytest.mark.parametrize(
    "formula", ["x ln(x)", "x^3 - 3x", "(x^2-4)/(x^2-x-2)", "x e^(-x)", "x + 4/x"]
)
def test_no_question_asks_for_what_an_earlier_one_printed(formula, mode):
    questions = whole_quiz(formula, 5, mode)
    assert len(questions) >= 30
    pairs = [(a, b) for n, a in enumerate(questions) for b in questions[n + 1 :]]
    assert [(b.prompt, text) for a, b in pairs for text in giveaways(a, b)] == []


def test_that_check_sees_a_giveaway():
    report = report_of("x ln(x)")
    shifts = generate_questions(report, kinds="shift", count=9)
    [place] = generate_questions(report, kinds="extremum-location")
    assert any(giveaways(shift, place) for shift in shifts)
    assert "extremum-location" not in {
        q.kind for q in generate_questions(report, asked=shifts, count=99)
    }


@pytest.mark.parametrize("formula", ["x^2, 0<=x<=2", "x^2 - 1, -2<=x<=2", "1/(x + 1), x >= 0"])
def test_a_restriction_is_no_part_of_the_algebra(formula):
    kinds = ["derivative", "zero-location", "zero-count", "value", "sign", "symmetry", "domain"]
    # One kind at a time, since a zero's location gives the count away.
    questions = [q for kind in kinds for q in generate_questions(report_of(formula), kinds=kind)]
    assert {"derivative", "zero-count", "value"} <= {question.kind for question in questions}
    for question in questions:
        assert question.kind != "domain"
        assert not re.search(r"\\[lg]e|cases", " ".join(texts_of(question)))
        if "chain" in question.explanation:
            assert "x + 1" in question.explanation


def test_a_count_on_a_restricted_domain_says_so():
    [question] = generate_questions(report_of("x^2 - 1, 0<=x<=2"), kinds="zero-count")
    assert question.explanation == "In its domain, $f(x) = x^{2} - 1$ is zero only at $x = 1$."


@pytest.mark.parametrize("formula", ["|x^2 - 4|", "|ln(x)|"])
def test_nothing_turns_on_whether_a_corner_is_an_inflection(formula):
    report = report_of(formula)
    assert {point.shape for point in report.features.inflections.points} == {"corner"}
    for seed in range(3):
        for question in generate_questions(report, seed=seed, count=99):
            said = " ".join(texts_of(question))
            assert "inflection" not in said or question.options[question.answer] == "None"
    own = {"prompt": "How many?", "claim": "count inflections", "options": ["0", "1", "2"]}
    own["answer"] = len(report.features.inflections.points)
    assert check_question(own, report).checked
    with pytest.raises(QuestionError, match="Books differ"):
        check_question(own, report, source="model")


@pytest.mark.parametrize("formula", ["x ln(x)", "x + 1 if x != 1 else 4"])
def test_an_open_end_or_a_displaced_point_is_not_called_a_hole(formula):
    for question in generate_questions(report_of(formula), count=99):
        assert not re.search(r"\bhole", " ".join(texts_of(question)))


@pytest.mark.parametrize(
    ("formula", "variable"),
    [
        ("v_0 t - g t^2/2", "t"),
        ("A e^(-t) cos(3t)", "t"),
        ("t^2/(1 + t^2)", "t"),
        ("1/(lambda^5 (e^(1/lambda) - 1))", "lambda"),
    ],
)
def test_with_a_physical_context_nothing_rests_on_a_negative_time_or_length(formula, variable):
    questions = whole_quiz(formula, context="physics")
    assert len(questions) >= 20
    name = rf"\\?{variable}"
    negative = re.compile(
        rf"{name} (=|\\approx|\\to|<|>) -|\$-[^$]* < {name}|f'*(\\left)?\(-|< 0\$"
    )
    for question in questions:
        assert question.kind not in ("symmetry", "domain", "range")
        shown = [*texts_of(question), *([] if question.graphs else question.options)]
        assert not [text for text in shown if negative.search(text)]
        assert min(question.frame.x_range[0], *question.probes, 0) == 0
        assert all(dot.x >= 0 for dot in question.reveal.dots)
        assert not question.graph_frame or question.graph_frame.x_range[0] >= 0
        assert f"{variable} \\to 0$ from the left" not in question.prompt
    assert "symmetry" in {question.kind for question in whole_quiz(formula)}
