"""The questions that the tools of limits and derivatives bring, marked again by the oracle."""

import mpmath
import pytest
import sympy

from algebench_widgets import FunctionAnalysis, Homework, Quiz, analyze
from algebench_widgets.quiz import Question, generate_questions
from algebench_widgets.quiz.kinds.tools import kinds_of
from tests.tools import point_oracle as oracle

KINDS = [kind.name for tool in oracle.ORACLES for kind in kinds_of(tool)]
ROUGH = ("corner", "cusp", "upright")


def value(text):
    names = {"e": sympy.E, "arctan": sympy.atan, "cbrt": lambda x: sympy.real_root(x, 3)}
    return mpmath.mpf(sympy.sympify(text, names, rational=True).evalf(oracle.DIGITS))


def holds_odd_place(case, lo, hi):
    return case.sort != "smooth" and lo <= case.odd <= hi


def hypotheses(case, lo, hi):
    if not holds_odd_place(case, lo, hi) or (case.sort == "edge" and lo == case.odd):
        return "holds"
    if case.sort in ROUGH:
        return "rough" if lo < case.odd < hi else "holds"
    return "broken"


def approximation_side(case, at, dx):
    bend = "up" if mpmath.diff(case.f, at + dx / 2, 2) > 0 else "down"
    return f"{'under' if oracle.tangent(case, at, dx)['error'] > 0 else 'over'}-{bend}"


def continuity(case, at):
    found = oracle.limit(case, at, 1)
    if found["limit"] is None:
        return "no-value-or-limit" if case.f(at) is None else "no-limit"
    return "holds" if found["continuous"] else "no-value" if case.f(at) is None else "differ"


def newton_failure(case, start):
    last = oracle.newton(case, start, 3)["iterates"][-1]
    slope = oracle.tangent(case, last, 1)["slope"]
    return (
        "outside"
        if case.f(last) is None
        else "no_slope"
        if slope is None
        else "flat"
        if abs(slope) < 1e-20
        else "cycle"
    )


def secant_side(case, at, h):
    found = oracle.secant(case, at, h)
    return "greater" if found["slope"] > found["derivative"] else "less"


TRUTHS = {
    "secant-against-tangent": secant_side,
    "why-no-derivative": lambda c, at: (
        {"corner": "corner", "cusp": "steep", "upright": "steep"}.get(c.sort, "broken")
        if at == c.odd
        else None
    ),
    "approximation-side": approximation_side,
    "linear-approximation": lambda c, at, dx: c.f(at + dx) - oracle.tangent(c, at, dx)["error"],
    "continuity-condition": continuity,
    "largest-delta": lambda c, at, epsilon: oracle.limit(c, at, epsilon).get("delta"),
    "extreme-value-theorem": lambda c, lo, hi: hypotheses(c, lo, hi).replace("rough", "holds"),
    "absolute-maximum": lambda c, lo, hi: oracle.extremes(c, (lo, hi))["maximum"]["value"],
    "absolute-minimum": lambda c, lo, hi: oracle.extremes(c, (lo, hi))["minimum"]["value"],
    "mean-value-hypotheses": hypotheses,
    "mean-value-point": lambda c, lo, hi: oracle.mean_value(c, (lo, hi))["points"][0],
    "newton-step": lambda c, start: oracle.newton(c, start, 1)["iterates"][1],
    "newton-failure": newton_failure,
    "taylor-side": lambda c, at, degree, dx: (
        "under" if oracle.taylor(c, at, int(degree), dx)["error"] > 0 else "over"
    ),
    "taylor-coefficient": lambda c, at, degree: oracle.taylor(c, at, int(degree), 1)[
        "coefficients"
    ][-1],
    "inverse-slope": lambda c, at: oracle.inverse(c, at)["slope"],
}


def questions_on(case: oracle.Case) -> list[Question]:
    report = analyze(case.text, timeout=60)
    return [
        question
        for kind in KINDS
        for question in generate_questions(
            report, x_range=(-3, 3), kinds=kind, count=1 + ("hypo" in kind)
        )
    ]


@mpmath.workdps(oracle.DIGITS)
def marks(case, question):
    """Whether the oracle finds the key true, and then each wrong answer."""
    true = TRUTHS[question.kind](case, **{k: value(text) for k, text in question.claim.settings})
    if true is None and question.kind == "largest-delta":  # beyond the oracle's reach
        return [True]
    if question.options:
        fillers = list(question.fillers)
        fillers.insert(0, fillers.pop(question.answer))
    else:
        fillers = [question.answer.text, *(slip.key.text for slip in question.slips)]
    if isinstance(true, str):
        return [filler == true for filler in fillers]
    return [abs(value(filler) - true) <= 0.005 * abs(true) + 1e-9 for filler in fillers]


@pytest.fixture(scope="module")
def asked():
    parabola = oracle.Case("x^2 - 2", lambda x: x**2 - 2, "smooth", 9, {})
    cases = [parabola, *map(oracle.random_case, (1, 2, 4, 6, 7))]
    return [(case, question) for case in cases for question in questions_on(case)]


def test_only_the_key_is_true(asked):
    for case, question in asked:
        found = marks(case, question)
        assert found == [True] + [False] * (len(found) - 1), (case.text, question.prompt)


def test_every_kind_is_asked_and_teaches(asked):
    assert {question.kind for _, question in asked} == set(KINDS) == set(TRUTHS)
    for _, question in asked:
        assert question.hint.endswith("?")
        assert all(text for n, text in enumerate(question.feedback) if n != question.answer)
        for text in (question.prompt, question.explanation, *question.options):
            assert text.count("$") % 2 == 0


def test_each_hypothesis_is_sometimes_the_one_that_fails(asked):
    keys = {q.fillers[q.answer] for _, q in asked if q.kind == "mean-value-hypotheses"}
    assert keys == {"holds", "broken", "rough"}


def settings_asked(mode):
    tools = {"tangent": {"at": 4, "dx": 0.1}}
    fa = FunctionAnalysis("sqrt(x)", tools=tools, mode=mode, seed=1, timeout=60)
    fa.more_questions(20)
    return [q.claim.settings for q in fa.lesson.questions if q.kind == "approximation-side"]


def test_the_teachers_construction_is_predicted_first_and_not_asked_beside_its_card():
    own = (("at", "4"), ("dx", "0.1"))
    assert settings_asked("predict")[0] == own
    beside = settings_asked("explore")
    assert beside
    assert own not in beside


def test_no_question_shows_the_corner_before_the_one_that_turns_on_it():
    tools = {"mean_value": {"on": (-1, 2)}}
    fa = FunctionAnalysis("abs(x)", tools=tools, mode="predict", seed=1, timeout=60)
    questions = fa.lesson.questions
    before = questions[: [question.kind for question in questions].index("mean-value-hypotheses")]
    assert not any(lo < 0 < hi for each in before for lo, hi in each.reveal.stretches)


def test_a_closed_tools_kinds_come_only_by_name():
    fa = FunctionAnalysis("x^2 - 2", seed=1, timeout=60)
    assert not {question.kind for question in fa.more_questions(60)} & set(KINDS)
    quiz = Quiz("x^2 - 2", kinds="newton", n=3, seed=1).analysis
    assert {question.kind for question in quiz.lesson.questions} == {
        "newton-step",
        "newton-failure",
    }
    assert quiz.tools == {}


def test_homework_asks_a_tools_kind():
    homework = Homework(
        [{"function": "x^2 - a", "vary": {"a": [2, 3]}, "ask": "newton-step"}], seed=1
    )
    [question] = homework.variant("a student").to_dict()["questions"]
    assert "Newton" in question["prompt"]
