"""A model's lesson, through the real DSPy client. Whatever happens, the page still works."""

import re
from threading import Event

import pytest

from algebench_widgets import FunctionAnalysis, InputError
from algebench_widgets.llm import instructions, model, proposer, reply_format
from algebench_widgets.quiz import join_round
from tests.llm.lessons import PATIENCE, answer, ball, settled, trail, until
from tests.llm.replies import ALL_HOSTILE, BALL, GOOD, HEADING, QUESTION, VIEW
from tests.llm.scripted_server import Failure, Hang, Raw, Reply
from tests.support import set_questions

TITLE = "A ball thrown straight up"


def held(text=GOOD):
    return Reply(text, gate=Event())


def test_the_rules_page_comes_at_once_and_the_models_takes_its_place(server):
    server.script(reply := held())
    fa = ball(context={"lesson": "Kinematik", "domain": "physics"})
    assert (fa.lesson.source, fa._owner.author.status.working) == ("rules", "proposal")
    assert fa.wait(0) is False
    reply.gate.set()
    lesson = settled(fa).lesson
    assert (lesson.source, lesson.views_source, lesson.title) == ("model", "model", TITLE)
    assert r"\frac{v_0}{g}" in lesson.story
    assert r"\right" in lesson.features[0].reason
    assert fa.values == fa.report.values == {"v_0": 20, "g": 9.8}
    assert [annotation.label for annotation in lesson.views[0].annotations] == ["Apex", "Rising"]
    own = [(q.checked, q.answer) for q in lesson.questions if q.source == "model"]
    assert own == [(True, 1), (False, 0)]
    assert (fa._owner.author.status.working, fa._owner.author.status.outcome) == ("", "adopted")

    [request] = server.requests
    assert request.body["reasoning_effort"] == "none"
    for sent in (BALL, "Kinematik", "Maximum: t = v_0/g", "limits_at_infinity"):
        assert sent in request.text


def test_invented_symbols_cost_only_what_uses_them(server):
    extra = "companion: k t :: Drag\nview 2: Mass\nsweep: m from 0 to 5\ngloss m: mass (kg)\n"
    server.script(HEADING + VIEW + extra + "rank periodicity 5: It bounces.")
    fa = settled(ball())
    [view] = fa.lesson.views
    assert [companion.label for companion in view.companions] == ["With no gravity"]
    for note in ("no m", "companion 2", "gloss for 'm'", "'periodicity'"):
        assert note in trail(fa, "dropped")


def test_with_no_view_left_the_rules_frame_the_curve(server):
    server.script(HEADING + "view 1: Wrong\nsweep: x from 0 to 5")
    lesson = settled(ball()).lesson
    assert (lesson.title, lesson.outcome, lesson.views_source) == (TITLE, "plotted", "rules")


def test_a_flat_sweep_is_widened(server):
    values = "V_E = 11055; rho_0 = 1.225; H = 6360; beta = 4000; gamma = 0.5"
    server.script(f"view 1: Entry\nsweep: h from -5 to 20\nvalues: {values}")
    entry = "V_E exp(-(rho_0 H/(2 beta sin(gamma))) e^(-h/H))"
    fa = settled(FunctionAnalysis(entry, "h", model="scripted", timeout=30))
    assert fa.lesson.views[0].label == "Entry"
    assert fa.lesson.views[0].x_range[1] > 5000


@pytest.mark.parametrize(("key", "reason"), [("1", "is wrong"), ("3", "is wrong"), ("0", "from 1")])
def test_a_wrong_or_off_by_one_key_drops_the_question(server, key, reason):
    server.script(HEADING + VIEW + QUESTION.replace("answer: 2", f"answer: {key}"))
    fa = settled(ball())
    assert {question.source for question in fa.lesson.questions} == {"rules"}
    assert reason in trail(fa, "dropped")


def test_a_models_questions_do_not_give_each_other_away(server):
    choice = "\noption 1: {}\noption 2: 3\nanswer: 1\n".format
    where = "question 1: When does it land?\nclaim: zero location on (1, 9)" + choice("2 v_0/g")
    how_many = "question 2: How many zeros?\nclaim: count zeros" + choice("2")
    server.script(VIEW + where + how_many)
    questions = settled(ball(mode="predict")).lesson.questions
    assert "model" in {question.source for question in questions}
    for place in range(1, len(questions)):
        assert join_round(questions[:place], questions[place:], ()) == questions


def test_a_hint_that_gives_the_answer_is_dropped(server):
    server.script(VIEW + QUESTION.replace("What is its velocity at the top?", "Try $v_0/g$."))
    first = settled(ball()).lesson.questions[0]
    assert (first.source, first.hint) == ("model", "")


def test_a_number_that_nothing_bears_out_is_flagged(server):
    server.script("story: It peaks at 20.4 m, after 3.7 s.\n" + VIEW)
    assert settled(ball()).lesson.unsupported_numbers == ("3.7",)


def test_markup_in_every_field_stays_text_and_can_be_saved(server, tmp_path):
    server.script(ALL_HOSTILE)
    fa = settled(ball())
    assert fa.lesson.title.startswith("<img")
    assert "<script>alert" not in fa.to_html(tmp_path / "a.html").read_text(encoding="utf-8")
    assert "<img" not in fa._picture()["image/svg+xml"]
    assert FunctionAnalysis.load(fa.save(tmp_path / "a.json")).lesson == fa.lesson


def test_a_truncated_reply_gives_what_was_whole_and_is_not_cached(server):
    server.script(Reply(HEADING + VIEW + QUESTION[:90], finish_reason="length"), GOOD)
    fa = settled(ball())
    assert fa.lesson.views[0].label == "The whole flight"
    assert "cut short" in fa._owner.author.status.message
    assert "cut short" in trail(fa, "dropped")
    assert settled(ball()).lesson.questions[0].source == "model"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("", "The reply was empty."),
        ("<think>title: Hmm", "The reply was empty."),
        ('{"title": "JSON"}', "Nothing in the reply was in the format asked for."),
        (Reply("title: A ba", finish_reason="length"), "cut short before anything usable"),
        ("view 1: Wrong\nsweep: x from 0 to 5", "Nothing that it wrote passed the checks."),
        (instructions.PROPOSE, "Nothing in the reply was in the format asked for."),
        (instructions.EXAMPLE.replace("$", "").upper(), "Nothing in the reply was in the format"),
        (Failure(401), "The server refused the key (401)"),
        (Failure(429), "The server is busy or the quota is spent (429)"),
        (Failure(500), "The server answered 500"),
        (Raw("<html>Log in to the wifi</html>", "text/html"), "could not be read"),
    ],
)
def test_a_failure_leaves_the_rules_page_and_a_plain_message(server, step, message):
    server.default = step
    fa = settled(ball())
    assert (fa.lesson.source, fa._owner.author.status.outcome) == ("rules", "failed")
    assert message in fa._owner.author.status.message
    assert message in trail(fa, "warning")
    assert fa.lesson.views == ball(model="").lesson.views


def test_a_failed_call_can_be_tried_again(server):
    server.script("rank periodicity 5: It bounces.", GOOD)
    fa = settled(ball())
    assert "'periodicity'" in trail(fa, "dropped")
    fa._owner.author.propose()
    assert settled(fa).lesson.title == TITLE


def test_a_models_own_hint_is_dropped_if_it_holds_the_key(server):
    server.script(re.sub("hint: .*", "hint: Is it 0, or perhaps v0/g?", GOOD, count=1))
    fa = settled(ball())
    assert "Dropped a hint" in trail(fa, "dropped")
    assert not any("perhaps" in question.hint for question in fa.lesson.questions)


def test_a_hang_ends_at_the_deadline(server, monkeypatch):
    monkeypatch.setattr(model, "DEADLINE_SECONDS", 0.3)
    server.script(Hang())
    assert settled(ball())._owner.author.status.message == "No reply came within 0.3 s."


@pytest.mark.parametrize("end", [lambda fa: fa._owner.author.cancel(), FunctionAnalysis.close])
def test_cancelling_or_closing_drops_the_connection(server, end):
    server.script(hang := Hang())
    fa = ball()
    assert hang.arrived.wait(PATIENCE)
    end(fa)
    assert fa.wait(0)
    assert hang.dropped.wait(PATIENCE)
    assert fa.lesson.source == "rules"


def test_a_reply_for_the_old_formula_is_never_shown(server, monkeypatch):
    arrived, carry_on, check = Event(), Event(), proposer.read_suggestion

    def read_late(reply):
        if reply.text == GOOD.strip():
            arrived.set()
            carry_on.wait(PATIENCE)
        return check(reply)

    monkeypatch.setattr(proposer, "read_suggestion", read_late)
    server.script(GOOD, "title: A cubic")
    fa = ball()
    old_job = fa._owner._lanes.jobs["proposal"]
    assert arrived.wait(PATIENCE)
    fa.expression = "x^3 - 3x"
    settled(fa)
    carry_on.set()
    assert old_job.finished.wait(PATIENCE)
    assert (fa.expression, fa.lesson.title) == ("x^3 - 3x", "A cubic")


@pytest.mark.parametrize(
    "begin",
    [
        lambda fa: fa.set_state({"values": {"g": 2}}),
        lambda fa: fa.set_state({"_touched": True}),
        lambda fa: answer(fa, fa.lesson.questions[0]),
    ],
)
def test_once_the_learner_has_begun_the_lesson_is_only_offered(server, begin):
    server.script(reply := held())
    fa = ball(mode="predict")
    begin(fa)
    before = (fa.lesson, fa.values, fa.answers)
    reply.gate.set()
    assert settled(fa)._owner.author.status.outcome == "offered"
    assert (fa.lesson, fa.values, fa.answers) == before
    fa._owner.author.accept()
    assert (fa.lesson.title, fa.answers) == (TITLE, before[2])
    assert fa._owner.state.quiz.curtain_down
    assert TITLE not in repr((fa._owner.author.status, fa._summary(), fa._picture()))


def test_an_abstention_is_not_a_failure(server):
    server.script("abstain: There is no lesson in it.")
    fa = settled(ball())
    status = fa._owner.author.status
    assert (status.outcome, status.quote) == ("abstained", "There is no lesson in it.")
    assert "no lesson in it" in trail(fa, "warning")


def test_with_nothing_resolved_no_call_is_made_and_that_is_a_failure(server):
    hard = "tan(x^x + sin(1/x)) - 7.31 gamma(x) floor(x)"
    fa = settled(FunctionAnalysis(hard, model="scripted", timeout=0.001))
    assert fa.lesson.outcome == "analysis_failed"
    assert (fa._owner.author.status.outcome, server.requests) == ("failed", [])


def test_a_teachers_proposal_and_a_loaded_lesson_call_no_model(server, monkeypatch, tmp_path):
    path = ball(model="").save(tmp_path / "lesson.json")
    monkeypatch.setenv("ALGEBENCH_MODEL", "scripted")
    settled(ball(proposal={"title": "Mine"}))
    assert settled(FunctionAnalysis.load(path))._owner.author.status.name == "scripted"
    assert server.requests == []


def test_proposals_are_cached_by_all_that_shapes_them(server, monkeypatch):
    server.default = "title: Cached"
    changes = [{}, {"values": {"g": 2}}, {"context": "Mars"}, {"model": "other"}, {"variable": "g"}]
    for change in changes * 2:
        fa = FunctionAnalysis("v_0 t - g t^2/2", **{"model": "scripted", "timeout": 30, **change})
        assert settled(fa).lesson.title == "Cached"
    assert len(server.requests) == len(changes)
    monkeypatch.setattr(proposer, "CACHED_PROPOSALS", len(changes))
    settled(ball())
    assert len(proposer._cache) == len(changes)


def test_more_sends_the_original_report_and_all_that_was_asked(server):
    server.script(HEADING + VIEW, QUESTION, QUESTION.replace("When is", "At what time is"))
    fa = settled(ball(context="Physics"))
    set_questions(fa, fa.lesson.questions[-1:])  # not the one on the apex
    asked, fa.values = fa.lesson.questions, {"g": 1.6}
    [new] = fa.more_questions(1)
    assert (new.source, new.checked, new.values["g"]) == ("model", True, 9.8)
    sent = server.requests[1].text
    assert all(part in sent for part in ("g = 9.8", "Physics", asked[0].prompt))
    assert "view 1" not in sent
    # It is never cached, and a reworded question is still a repeat.
    assert [question.source for question in fa.more_questions(1)] == ["rules"]
    assert "repeats" in trail(fa, "dropped")


@pytest.mark.parametrize(
    "step", [Failure(401), "Hello", QUESTION.replace("answer: 2", "answer: 1")]
)
def test_more_falls_back_to_the_rules(server, step):
    server.script(step)
    fa = ball(proposal={"title": "Mine"})
    assert [question.source for question in fa.more_questions(2)] == ["rules"] * 2
    assert fa._owner.author.status.message.startswith("The rules wrote this round.")


def test_more_from_the_page_leaves_the_kernel_free_and_can_be_cancelled(server):
    server.script(Hang())
    fa = ball(proposal={"title": "Mine"})
    first = fa._owner.request_round()
    until(lambda: fa._owner.author.status.working == "questions")
    fa._owner.author.cancel()
    assert first.result(PATIENCE) == next(q.id for q in fa.lesson.questions if q.round == 2)


@pytest.mark.parametrize("call", [lambda: ball(model=3), lambda: ball(model="").wait("soon")])
def test_bad_arguments_are_refused(call):
    with pytest.raises(InputError, match="must be"):
        call()


def test_the_prompts_example_passes_every_check_on_its_own_formula(server, monkeypatch):
    monkeypatch.setattr(reply_format, "_example_texts", set)
    server.script(instructions.EXAMPLE)
    fa = settled(FunctionAnalysis(instructions.EXAMPLE_FORMULA, "u", model="scripted", timeout=30))
    [view] = fa.lesson.views
    assert (trail(fa, "dropped"), trail(fa, "warning")) == ("", "")
    assert (len(view.companions), len(view.annotations)) == (1, 3)
    for question in fa.lesson.questions[:2]:
        assert (question.source, question.checked) == ("model", True)
        assert question.unsupported_numbers == ()


def test_the_example_is_sent_as_an_earlier_exchange_at_a_low_temperature(server):
    server.script(GOOD)
    settled(ball())
    [request] = server.requests
    _, asked, shown, real = request.body["messages"]
    assert instructions.EXAMPLE_FORMULA in str(asked["content"])
    assert shown["role"] == "assistant"
    assert BALL in str(real["content"])
    assert request.body["temperature"] < 0.5


@pytest.mark.parametrize("in_more", [False, True])
def test_numbers_in_a_questions_prose_are_checked(server, in_more):
    written = """
question 1: How high does it get, from a 73 cm table top?
claim: maximum value
option 1: 55.5
option 2: 20.4
answer: 2
feedback 1: 55.5 is higher than 31.7.
hint: Is it still rising after 6.25 s?
explanation: It rises for 2.04 s to 20.4 m above the 73 cm table, at $47.3$ m/s.
"""
    server.script(*([HEADING + VIEW, written] if in_more else [HEADING + VIEW + written]))
    fa = settled(ball())
    questions = fa.more_questions() if in_more else fa.lesson.questions
    assert questions[0].unsupported_numbers == ("6.25", "47.3", "31.7")
    assert not any(question.unsupported_numbers for question in questions[1:])
