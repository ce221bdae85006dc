"""Choosing kinds, and adding one whose subject is not a function's report."""

from collections import Counter
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from algebench_widgets import FunctionAnalysis, InputError
from algebench_widgets.quiz import Question, Scope, Subject, generate_questions, join_round, pool
from algebench_widgets.quiz.claims import Count, OpenInterval, Result
from algebench_widgets.quiz.draft import Draft, Option, question_id
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.truth import Truth
from tests.quiz.support import report_of

SAVED = sorted(Path(__file__).parents[1].glob("fixtures/lesson-v1*.json"))


class Circle(Scope):
    def __init__(self, radius):
        super().__init__("x", {})
        self.radius = radius


def chords(circle, chance):
    return [Result.of("chord", radius=circle.radius, length=n) for n in (1, 3, 5)]


def fits(claim, circle):
    word, other = (
        ("fits", "too long") if int(claim["length"]) <= 2 * circle.radius else ("too long", "fits")
    )
    return Truth(words=(word,), false_words=(other,))


def write_fits(circle, claim, chance):
    """It always says yes, so the checker has something to refuse."""
    wrong = [Option("No", "too long", "Compare it with the diameter.")]
    prompt = f"Does a chord of length ${claim['length']}$ fit?"
    return Draft(prompt, Option("Yes", "fits"), wrong, "Why?", "Because.", fewest_distractors=1)


@pytest.fixture
def circles(monkeypatch):
    kind = Kind("chord", chords, write_fits, about=Circle, truth=fits)
    monkeypatch.setattr(pool, "KINDS", (*pool.KINDS, kind))


def test_a_kind_brings_its_own_subject_and_truth_and_is_checked(circles):
    questions = generate_questions([Circle(2)], count=9)
    assert [question.claim["length"] for question in questions] == ["1", "3"]
    assert all(question.options[question.answer] == "Yes" for question in questions)
    saved = msgspec.json.encode(questions)
    assert msgspec.json.decode(saved, type=tuple[Question, ...]) == questions


def test_several_subjects_share_one_quiz(circles):
    questions = generate_questions([Circle(9), Subject.of(report_of("x^3 - 3x"))], count=30)
    assert {"chord", "slope"} <= {question.kind for question in questions}


def test_a_caller_chooses_the_kinds_and_the_length():
    report = report_of("x^3 - 3x")
    questions = generate_questions(report, kinds=["shift", "stretch"], count=7)
    assert sorted(Counter(question.kind for question in questions).values()) == [3, 4]
    assert [q.kind for q in generate_questions(report, kinds="slope", count=2)] == ["slope"] * 2


@pytest.mark.parametrize(
    ("kinds", "reason"), [("tangnet", "Did you mean 'tangent'"), ([], "empty"), (3, "Unknown kind")]
)
def test_an_unknown_kind_is_refused_by_name(kinds, reason):
    with pytest.raises(InputError, match=reason):
        generate_questions(report_of("x^2"), kinds=kinds)


def test_a_question_is_known_by_its_claim_whatever_its_id_and_wording():
    report = report_of("x^3 - 3x")
    questions = generate_questions(report, count=500)
    older = [replace(q, id=f"old-{n}", prompt="In other words?") for n, q in enumerate(questions)]
    assert generate_questions(report, asked=older) == ()
    assert join_round((), questions[:4], older) == ()


def test_an_id_stays_when_a_claim_gains_a_field():
    span = msgspec.defstruct("Wider", [("closed", bool, False)], bases=(OpenInterval,), frozen=True)
    fields = [("within", span, span()), ("strict", bool, True)]
    later = msgspec.defstruct("Later", fields, bases=(Count,), frozen=True, tag="count")
    present = question_id("zero-count", Count("zero", OpenInterval("0")))
    assert (
        present == question_id("zero-count", later("zero", span("0"))) == "zero-count-a8a213ef33e4"
    )
    assert present != question_id("zero-count", later("zero", span("0"), strict=False))


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_a_lesson_from_the_first_release_does_not_repeat_its_questions(path):
    fa = FunctionAnalysis.load(path)
    saved = {question.prompt for question in fa.lesson.questions}
    more = {question.prompt for question in fa.more_questions(500)}
    assert saved
    assert more
    assert not saved & more
