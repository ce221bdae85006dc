import re

import pytest

from algebench_widgets import Quiz
from algebench_widgets.quiz import mark_typed
from tests.physics.models import discharge, lesson, throw


def all_questions(fa):
    fa.more_questions(16)
    return fa.lesson.questions


def test_questions_state_units_use_nouns_and_leave_constants_alone():
    questions = all_questions(throw())
    changed = {q.claim.parameter for q in questions if q.kind.startswith("parameter")}
    assert changed == {"v_0"}
    assert not {"shift", "stretch", "parameter-sign"} & {q.kind for q in questions}
    stated = {q.given for q in questions if q.given.startswith(" Take")}
    assert stated == {
        r" Take $g = 9.8\,\mathrm{m/s^{2}}$ and $v_{0} = 20\,\mathrm{m/s}$."
        " Here $t$ is in s and $h$ is in m."
    }
    assert any("the height $h$" in q.prompt for q in questions)
    slopes = [q for q in questions if q.kind in ("slope", "average-rate")]
    assert slopes
    for question in slopes:
        assert all(option.endswith(r"\,\mathrm{m/s}$") for option in question.options)
        assert question.options or question.box.unit.text == "m/s"


def test_no_question_shows_a_factor_between_units():
    questions = all_questions(discharge())
    assert len(questions) > 10
    for question in questions:
        options = () if question.graphs else question.options
        prompt = question.prompt.removesuffix(question.given)
        for maths in re.findall(r"\$(.*?)\$", " ".join((prompt, *options, question.explanation))):
            has_parameter = re.search(r"\b[RC]\b|V_", re.sub(r"\\mathrm\{.*", "", maths))
            assert not (has_parameter and re.search(r"000|0\.00|10\^", maths)), maths


@pytest.mark.parametrize(
    "own", [{"answer": "2.04 s"}, {"answer": "2040 ms", "claim": "maximum location"}]
)
def test_a_teachers_key_may_have_a_unit(own):
    question = throw(questions=[{"prompt": "When is it highest?"} | own]).lesson.questions[0]
    assert question.answer.approx == pytest.approx(2.04, abs=0.001)
    verdicts = [
        mark_typed(question, text).verdict for text in ("2.04", "2040 ms", "2 s", "2.04 kg")
    ]
    assert verdicts == ["correct", "correct", "incorrect", "unreadable"]


def test_a_tools_question_has_the_unit_of_its_result():
    fa = throw()
    Quiz(fa, kinds=["riemann-sum", "mean-value-point"], n=2)
    asked = {question.kind: question for question in fa.lesson.questions}
    assert asked["riemann-sum"].box.unit.text == "m·s"
    assert asked["mean-value-point"].prompt.startswith("At what time $t$ inside")


def test_a_taylor_coefficient_has_the_unit_of_its_derivative():
    fa = throw()
    Quiz(fa, kinds="taylor-coefficient", n=1)
    (question,) = fa.lesson.questions
    assert all(option.endswith(r"\mathrm{m/s^{2}}") for option in question.options)
    assert question.options or question.box.unit.text == "m/s²"


def test_a_question_writes_a_long_round_number_as_a_power_of_ten():
    fa = lesson("K = 1/sqrt(1 - v^2/c^2)", "v", values={"c": "real"}, units={"v": "m/s"})
    prose = " ".join(f"{q.prompt} {q.explanation}" for q in all_questions(fa))
    assert r"10^{8}\,\mathrm{m/s}" in prose
    assert not re.search(r"\d{8}", prose)
