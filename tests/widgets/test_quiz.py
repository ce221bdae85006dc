import pandas
import pytest

from algebench_widgets import FunctionAnalysis, InputError, Quiz
from tests.support import live_widgets

CUBIC = "x^3 - 3x"
OWN = {
    "prompt": "Where is the peak?",
    "options": ["-1", "1"],
    "answer": 0,
    "claim": "maximum location",
}


def analysis(formula=CUBIC, **keywords):
    return FunctionAnalysis(formula, timeout=60, **{"seed": 1} | keywords)


def answer(widget, *questions, verdict="correct"):
    """Send attempts as the page does."""
    attempts = widget.get_state("_attempts")["_attempts"]
    for question in questions:
        time = "2030-01-02T03:04:05.000Z"
        attempts.append(
            {"question_id": question.id, "choice": "1", "verdict": verdict, "time": time}
        )
    widget.set_state({"_attempts": attempts})


def prompts(fa):
    return [question.prompt for question in fa.lesson.questions]


def test_answers_are_records_for_pandas_and_only_the_first_attempt_counts():
    fa, seen = analysis(), []
    fa.observe(seen.append, "answers")
    first, second, *_ = fa.lesson.questions
    answer(fa, first)
    answer(fa, first, second, verdict="incorrect")
    table = pandas.DataFrame(fa.answers)
    assert table["question"].tolist() == [first.prompt, second.prompt]
    assert table["verdict"].tolist() == ["correct", "incorrect"]
    assert pandas.to_datetime(table["time"]).dt.year.tolist() == [2030, 2030]
    assert len(seen) == 2


def test_more_changes_nothing_but_the_quiz_and_says_when_none_are_left():
    fa, changed = analysis(), []
    fa.observe(lambda change: changed.append(change["name"]))
    assert len(fa.more_questions(6)) == 6
    assert set(changed) == {"_quiz"}
    fa.more_questions(500)
    assert not fa._owner.state.quiz.exhausted
    assert fa.more_questions() == ()
    assert fa._owner.state.quiz.exhausted
    assert len(set(prompts(fa))) == len(prompts(fa))


def test_more_is_set_at_the_sliders_values():
    fa = analysis("a x^2 - x", values={"a": 2})
    fa.values = {"a": 3}
    assert {question.values["a"] for question in fa.more_questions()} == {3}
    assert fa.lesson.questions[0].values == {"a": 2}


def test_a_name_serves_as_a_seed():
    ada, again, ben = (analysis(seed=name) for name in ("Ada", "Ada", "Ben"))
    for fa in (ada, again, ben):
        fa.more_questions(12)
    assert prompts(ada) == prompts(again) != prompts(ben)


def test_a_quiz_is_in_step_with_its_analysis():
    fa = analysis(mode="predict")
    quiz = Quiz(fa)
    answer(quiz, fa.lesson.questions[0])
    assert len(fa.answers) == 1
    assert quiz.answers == fa.answers
    assert quiz.more_questions(2) == fa.lesson.questions[-2:]
    quiz.set_state({"_revealed": True})
    assert not fa._owner.state.quiz.curtain_down
    fa.expression = "sin(x)"
    assert quiz.answers == []
    assert "sin" in quiz._summary()
    quiz.close()
    assert fa.more_questions()


def test_a_quiz_of_its_own_makes_its_lesson_page_only_when_asked():
    before = live_widgets()
    quiz = Quiz(CUBIC, seed=1)
    assert not any(isinstance(w, FunctionAnalysis) for w in live_widgets() - before)
    answer(quiz, quiz.analysis.lesson.questions[0])
    assert (quiz.analysis.mode, len(quiz.analysis.answers)) == ("predict", 1)
    quiz.close()
    assert quiz.analysis.comm is None


def test_an_answer_that_arrives_after_its_question_has_gone_is_dropped(tmp_path):
    fa = analysis(questions=[OWN])
    gone, fa.expression = fa.lesson.questions[0], "sin(x)"
    answer(fa, gone)
    assert FunctionAnalysis.load(fa.save(tmp_path / "lesson.json")).answers == []


def test_answers_come_back_with_their_formula():
    fa = analysis()
    answer(fa, fa.lesson.questions[0])
    before = (prompts(fa), fa.answers)
    fa.expression = "sin(x)"
    fa.expression = CUBIC
    assert (prompts(fa), fa.answers) == before


@pytest.mark.parametrize("mode", ["explore", "predict"])
def test_a_teachers_questions_come_first_and_are_not_asked_again(mode):
    unchecked = {"prompt": "Who studied cubics?", "options": ["Cardano", "Ohm"], "answer": 0}
    fa = analysis(questions=[OWN, unchecked], mode=mode)
    fa.mode = "predict"
    fa.more_questions(500)
    questions = fa.lesson.questions
    assert [(q.prompt, q.checked) for q in questions[:2]] == [
        (OWN["prompt"], True),
        (unchecked["prompt"], False),
    ]
    assert [question.claim for question in questions].count(questions[0].claim) == 1


def test_own_questions_given_after_an_answer_make_a_new_round():
    fa = analysis()
    answer(fa, fa.lesson.questions[0])
    Quiz(fa, questions=[OWN])
    assert (fa.lesson.questions[-1].prompt, fa.lesson.questions[-1].round) == (OWN["prompt"], 2)


@pytest.mark.parametrize("answered", [False, True])
def test_a_corrected_key_takes_effect_when_the_cell_is_run_again(answered):
    fa, own = analysis(), {"prompt": "Who solved the cubic?", "options": ["Ohm", "Cardano"]}
    Quiz(fa, questions=[own | {"answer": 0}, OWN])
    before = prompts(fa)
    if answered:
        answer(fa, *fa.lesson.questions[:2])
    Quiz(fa, questions=[own | {"answer": 1}, OWN])
    assert (prompts(fa), fa.lesson.questions[0].answer) == (before, 1)
    assert [each["question"] for each in fa.answers] == [OWN["prompt"]] * answered


def test_the_open_question_is_the_one_on_the_page_or_else_the_next():
    fa = analysis()
    first, second, third, *_ = fa.lesson.questions
    answer(fa, first)
    quiz = fa._owner.state.quiz
    assert [quiz.open_question(name) for name in ("", third.id, first.id)] == [second, third, None]
    assert quiz.with_feedback("end").open_question(first.id) == first


def test_a_saved_lesson_takes_the_quiz_up_again(tmp_path):
    fa = analysis(mode="predict", feedback="end", questions=[OWN])
    fa.more_questions(30)
    answer(fa, fa.lesson.questions[0])
    fa.save(tmp_path / "lesson.json")
    loaded = FunctionAnalysis.load(tmp_path / "lesson.json")
    assert (loaded.mode, loaded.feedback, loaded.answers) == ("predict", "end", fa.answers)
    assert loaded.lesson.questions == fa.lesson.questions
    assert loaded.more_questions() == fa.more_questions()


def test_an_export_starts_afresh_with_a_stock_that_needs_no_kernel():
    quiz = Quiz("v_0 t - g t^2/2", seed=1)
    answer(quiz, quiz.analysis.lesson.questions[0])
    traits = quiz._exported_traits()
    questions = traits["_quiz"]["questions"] + traits["_quiz"]["stock"]
    assert traits["_attempts"] == []
    assert len({question["id"] for question in questions}) == len(questions) > 30
    typed = [question for question in questions if question["way"] in ("number", "formula")]
    assert typed
    assert all(q["box"] and q["answer"]["program"] is not None for q in typed)
    assert len(quiz.answers) == 1


def test_the_static_picture_shows_one_question_and_no_key():
    quiz = Quiz("x^3/(e^x-1)", questions=[{"prompt": "<b>Where?</b>", "answer": 2.82}])
    bundle = quiz._repr_mimebundle_()[0]
    assert bundle["text/plain"].splitlines()[1:] == ["<b>Where?</b>"]
    assert "&lt;b&gt;Where?" in bundle["image/svg+xml"]
    assert "2.82" not in bundle["image/svg+xml"]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: analysis(mode="predikt"), "Did you mean 'predict'"),
        (lambda: Quiz(CUBIC, feedback="later"), "Unknown feedback"),
        (lambda: Quiz(CUBIC, sead=1), "Did you mean 'seed'"),
        (lambda: Quiz(CUBIC, seed=1.5), "seed must be"),
        (lambda: Quiz(CUBIC, questions=OWN), "list of dicts"),
        (lambda: Quiz(CUBIC, questions=[OWN, OWN | {"answer": 1}]), "Question 2 was refused"),
        (lambda: Quiz(analysis(), seed=2), "Give seed= to the FunctionAnalysis"),
        (lambda: analysis().more_questions(-1), "from 0 to 500"),
        (lambda: analysis().more_questions("4"), "whole number"),
    ],
)
def test_bad_input_is_refused_by_its_cause(make, reason):
    with pytest.raises(InputError, match=reason):
        make()


@pytest.mark.parametrize("mode", ["explore", "predict"])
def test_the_opening_round_is_made_once_and_follows_a_change_of_mode(mode, monkeypatch):
    other = "predict" if mode == "explore" else "explore"
    with monkeypatch.context() as patch:
        patch.delattr("algebench_widgets.quiz.state.QuizState.generate")
        fa, wanted = (
            FunctionAnalysis("x^3 - 3x", mode=each, seed=1, timeout=60) for each in (mode, other)
        )
    assert fa.lesson.questions != wanted.lesson.questions
    fa.mode = other
    assert fa.lesson.questions == wanted.lesson.questions
