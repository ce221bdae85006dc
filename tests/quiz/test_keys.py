"""No key is wrong, by an oracle that shares no code with the generator."""

from collections import Counter

import pytest
from msgspec.structs import replace

from algebench_widgets.cas.number import Number
from algebench_widgets.quiz import Subject
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claims import Location
from algebench_widgets.quiz.draft import Draft, Option, check_draft
from algebench_widgets.quiz.kinds import KINDS
from tests.quiz.oracle import faults_in
from tests.quiz.support import CASES, PROJECTILE, questions_for, report_of


@pytest.fixture(scope="module")
def generated():
    return [
        (case, question)
        for seed, case in enumerate(CASES)
        for question in questions_for(case, seed, count=24)
    ]


def test_no_key_is_wrong(generated):
    faults = [
        (case["text"], question.prompt, fault)
        for case, question in generated
        for fault in faults_in(question.to_dict(), case)
    ]
    assert faults == []
    assert len(generated) > 3000


def test_every_kind_and_way_is_among_those_checked(generated):
    # The others have oracles of their own: tests/tools/, and test_problems.py.
    expected = {kind.name for kind in KINDS if kind.about is Subject}
    assert {question.kind for _, question in generated} == expected
    ways = {question.way for _, question in generated}
    assert ways == {"choice", "number", "formula", "click", "sketch"}


def test_the_oracle_sees_a_moved_key_in_every_kind(generated):
    samples = {question.kind: (case, question) for case, question in generated if question.options}
    for case, question in samples.values():
        moved = replace(question, answer=(question.answer + 1) % len(question.options))
        assert len(faults_in(moved.to_dict(), case)) == 2


def test_no_position_is_favoured(generated):
    positions = Counter(q.answer for _, q in generated if len(q.options) == 4)
    assert max(positions.values()) < 0.3 * positions.total()


def test_every_question_teaches(generated):
    for _, question in generated:
        assert question.explanation
        assert question.hint.endswith("?")
        assert len(set(question.options)) == len(question.options) != 1
        wrong = [text for n, text in enumerate(question.feedback) if n != question.answer]
        assert all(wrong), question.prompt
        for text in (question.prompt, question.explanation, *question.options, *wrong):
            assert text.count("$") % 2 == 0
            assert not {"nan", "None.", "inf"} & set(text.replace("$", " ").split())


def test_a_hint_holds_no_number_and_does_not_vary_with_the_key(generated):
    hints = {}
    for case, question in generated:
        assert not any(c.isdigit() for c in question.hint.partition("$")[0])
        if case["variable"] == "x" and not case["values"]:
            hints.setdefault(question.kind, set()).add(question.hint)
    assert max(map(len, hints.values())) <= 2  # f′ or f″; at 0 or elsewhere


def draft_with(key, *slips):
    subject = Subject.of(report_of(PROJECTILE, v_0=20, g=9.8))

    def option(text):
        return Option(text, text, "A slip.", Number(subject.amount(text).approx))

    draft = Draft("Where is the peak?", option(key), [*map(option, slips)], "Why?", "Because.")
    claim = Location("maximum")
    return check_draft("planted", claim, truth_of(claim, subject), draft, subject)


def test_a_rule_that_plants_a_wrong_key_is_rejected():
    assert draft_with("v_0/g", "2v_0/g", "0") is not None
    assert draft_with("2v_0/g", "v_0/(2g)", "0") is None


def test_true_and_equivalent_slips_are_weeded_out():
    checked = draft_with("v_0/g", "2v_0/(2g)", "2v_0/g", "v_0/(g/2)", "0")
    assert [slip.filler for slip in checked.distractors] == ["2v_0/g", "0"]
