import pytest

from algebench_widgets import FunctionAnalysis, InputError, Quiz
from algebench_widgets.quiz.kinds import KINDS
from algebench_widgets.quiz.topics import check_kinds, topics

CUBIC = "x^3 - 3x"
OWN = {"prompt": "Is it a polynomial?", "options": ["Yes", "No"], "answer": "Yes"}


def questions(quiz):
    return quiz.analysis.lesson.questions


def test_n_is_the_length_of_one_round_with_the_teachers_questions_first():
    asked = questions(Quiz(CUBIC, n=9, questions=[OWN], seed=1))
    assert [question.round for question in asked] == [1] * 9
    assert [question.source for question in asked] == ["teacher"] + ["rules"] * 8
    assert len(questions(Quiz(CUBIC, n=1, seed=1))) == 1


def test_a_topic_holds_for_more_and_after_an_edit_a_change_of_mode_and_a_save(tmp_path):
    fa = FunctionAnalysis("(x^2 - 1)/(x^2 - 3x + 2)", seed=1, timeout=60)
    Quiz(fa, kinds="Limits", n=2)
    limits = set(topics()["limits"])
    assert len(fa.lesson.questions) == 2
    fa.mode = "predict"
    fa.expression = "1/(x - 1) + 1/x"
    assert len(fa.lesson.questions) == 2
    loaded = FunctionAnalysis.load(fa.save(tmp_path / "quiz.json"))
    assert loaded.more_questions()
    assert {question.kind for question in loaded.lesson.questions} <= limits


def test_running_the_cell_again_keeps_the_answers():
    fa = FunctionAnalysis(CUBIC, seed=1, timeout=60)
    Quiz(fa, kinds=["slope", "zeros"], n=3)
    asked = fa.lesson.questions
    attempt = {"question_id": asked[0].id, "choice": "1", "verdict": "correct", "time": "now"}
    fa.set_state({"_attempts": [attempt]})
    Quiz(fa, kinds=["slope", "zeros"], n=3)
    assert (fa.lesson.questions, len(fa.answers)) == (asked, 1)
    Quiz(fa, kinds="tangent", n=1)
    assert [(q.round, q.kind) for q in fa.lesson.questions[3:]] == [(2, "tangent")]


def test_every_kind_can_be_named_and_has_a_topic():
    with_topic = {name for names in topics().values() for name in names}
    for kind in KINDS:
        assert check_kinds(kind.name) == (kind.name,)
        assert kind.name in with_topic


def test_too_few_questions_are_a_warning():
    with pytest.warns(UserWarning, match="only 1 of the 5"):
        Quiz(CUBIC, kinds="symmetry", n=5)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"kinds": "limts"}, r"(?s)Did you mean 'limits'.*Topics: .*extrema.*Kinds: .*zero-count"),
        ({"kinds": []}, "kinds is empty"),
        ({"kinds": [3]}, "Unknown kind of question 3"),
        ({"kinds": "slant-asymptote"}, "no questions of these kinds"),
        *(({"n": n}, "from 1 to 100") for n in (0, 101, 2.5, "3", True)),
    ],
)
def test_a_bad_plan_is_refused_and_changes_nothing(keywords, message):
    fa = FunctionAnalysis(CUBIC, seed=1, timeout=60)
    before = fa.lesson.questions
    with pytest.raises(InputError, match=message):
        Quiz(fa, **keywords)
    assert fa.lesson.questions == before
