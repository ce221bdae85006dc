"""What the tutor is told, what it is not told, and what is said when there is no model."""

from threading import Event

import pytest

from algebench_widgets import FunctionAnalysis, InputError, Quiz
from tests.llm.lessons import PATIENCE, answer, ball, settled, until
from tests.llm.replies import HEADING
from tests.llm.scripted_server import Failure, Hang, Reply, Trickle

VALUES = {"v_0": 20, "g": 10}
VIEW = {
    "x_range": [0, 4.5],
    "companions": [{"expression": "v_0 t", "label": "No gravity"}, "900 + t"],
    "annotations": [{"kind": "vline", "at": "v_0/g", "label": "Apex", "group": "Guides"}],
}
APEX = {
    "prompt": "How high does it get?",
    "options": ["40", "20"],
    "answer": 1,
    "claim": "maximum value",
    "hint": "When is it at rest?",
    "explanation": "It stops rising halfway.",
}


def lesson(**keywords):
    return ball(values=VALUES, proposal={"views": [VIEW]}, questions=[APEX], **keywords)


def click(widget, message="Explain.", live=None, **topic):
    """As the page sends it."""
    widget._ask_tutor(message=message, topic=topic, **(live or {}))
    return settled(getattr(widget, "analysis", widget))._owner.tutor.conversation.exchanges[-1].turn


def line(text, start):
    return next(line for line in text.splitlines() if line.startswith(start))


def test_a_reply_streams_into_the_pane(server):
    server.script(reply := Trickle("It peaks **when** the ", r"speed is $\beta < 1$."))
    fa = lesson()
    answer(fa, question := fa.lesson.questions[0])
    fa._ask_tutor("Why?", {}, on_page=question.id)
    until(lambda: fa._owner.tutor.conversation.draft == "It peaks when the")
    assert fa._owner.tutor.conversation.exchanges[0].pending
    reply.gate.set()
    [exchange] = settled(fa)._owner.tutor.conversation.exchanges
    assert exchange.turn.text == r"It peaks when the speed is $\beta < 1$."
    assert (exchange.turn.source, exchange.pending, fa._owner.tutor.conversation.draft) == (
        "model",
        False,
        "",
    )


def test_the_message_is_built_from_the_page_at_the_click(server):
    server.default = "So."
    fa = lesson(context="Physik, Klasse 10")
    fa.pinned = [1]
    shown = ["curve", "companion-1", "group:Guides", "zeros"]
    chart = {"edition": fa._owner.state.edition, "view": fa.lesson.views[0].id, "shown": shown}
    chart |= {"x_range": [-1, 3], "y_range": [-5, 50]}
    turn = click(fa, live={"values": {"g": 5}, "chart": chart}, kind="story")
    sent = server.requests[0].text
    assert turn.prompt.endswith(server.requests[0].body["messages"][-1]["content"])
    assert "Physik, Klasse 10" in sent
    assert "g = 5," in line(sent, "Sliders")
    assert line(sent, "Sweep").startswith("Sweep: t from −1 to 3")
    assert line(sent, "Companion No gravity").endswith("v_0*t (hidden)")
    assert line(sent, "Companion $900").endswith("900 + t (off-chart)")
    assert line(sent, "Vertical line Apex").endswith("(4) (off-chart)")
    assert line(sent, "Extrema").endswith("40 (hidden) (off-chart)")
    assert line(sent, "Zeros").endswith("t = 0")
    assert line(sent, "Pinned").endswith("h = 17.5")

    arranged = {"v1-t": {"x_range": [-1, 3], "switches": {"companion-0": False}}}
    fa.set_state({"_arranged": {"edition": 1, "views": arranged}})
    prompt = fa.ask("And from Python?").prompt
    assert "from −1 to 3" in prompt
    assert line(prompt, "Companion No gravity").endswith("(hidden)")
    assert [m["content"] for m in server.requests[1].body["messages"][1:3]] == ["Explain.", "So."]


def test_a_family_is_on_the_chart_if_any_member_is():
    prompt = FunctionAnalysis("sin(x)", window=(20, 30), timeout=30).ask("Why?").prompt
    assert "off-chart" not in line(prompt, "Zeros") + line(prompt, "Extrema")
    assert "off-chart" in line(prompt, "Intercept")


def test_numbers_that_the_analysis_does_not_bear_out_are_listed(server):
    server.script("It lands at $t = 4$, having left at 20 m/s, or 73.5 km/h.")
    assert lesson().ask("Tell me.").unchecked == ("73.5",)


@pytest.mark.parametrize("mode", ["explore", "predict"])
def test_before_an_answer_the_tutor_has_neither_key_nor_finding(server, mode):
    server.script("The maximum is where it stops.", "What is its speed at the top?")
    fa = lesson()
    fa.ask("Where is the maximum?")
    fa.mode = mode
    turn = click(fa, kind="question", name=fa.lesson.questions[0].id)
    sent = server.requests[1].text
    assert turn.text == "What is its speed at the top?"
    assert all(part in sent for part in ("one Socratic hint", APEX["prompt"], "A. 40", "B. 20"))
    for secret in ("aximum", "v_0/g", "Key", APEX["explanation"], fa.lesson.story, "Apex"):
        assert secret not in sent


def test_a_hint_that_states_the_key_is_never_shown(server):
    server.script("Easy enough: the top is at 60 metres, is it not?")
    taller = APEX | {"options": ["40", "60"]}
    fa = ball(values={"v_0": 30, "g": 7.5}, proposal={}, questions=[taller])
    drafts = []
    fa.observe(lambda change: drafts.append(change["new"]), "_draft")
    turn = click(fa, kind="question", name=fa.lesson.questions[0].id)
    assert (turn.text, turn.source, drafts) == (APEX["hint"], "analysis", [])


@pytest.mark.parametrize(
    ("mode", "message"), [("explore", "Any hint?"), ("predict", "What do I do?")]
)
def test_a_hint_asked_for_in_the_text_box_is_briefed_and_checked(server, mode, message):
    server.script("It is not 40, so try $v_0^2/(2g)$.")
    fa = lesson(mode=mode)
    assert fa.ask(message).text == APEX["hint"]
    assert APEX["prompt"] in server.requests[0].text
    assert "## report" not in server.requests[0].text
    assert fa._hinted == (fa.lesson.questions[0].id,)


def test_a_hint_in_the_text_box_is_about_the_question_on_the_page():
    fa = lesson(model="")
    third = fa.lesson.questions[2]
    assert click(fa, "A hint, please", live={"on_page": third.id}).text == third.hint


def test_no_draft_and_no_reply_holds_the_key_of_the_open_question(server):
    server.script(reply := Trickle("It slows down. The top is 20.0 m up. So the answer ", "is B."))
    fa = lesson()
    fa._ask_tutor("Why?", {})
    until(lambda: fa._owner.tutor.conversation.draft)
    assert fa._owner.tutor.conversation.draft == "It slows down. […]"
    reply.gate.set()
    turn = settled(fa)._owner.tutor.conversation.exchanges[0].turn
    assert (turn.text, turn.problem[:18]) == ("It slows down. […]", "A part is left out")


def test_a_reply_that_is_nothing_but_the_key_becomes_a_hint(server):
    server.script("The answer is B.")
    assert lesson().ask("Which is it?").text == APEX["hint"]


@pytest.mark.parametrize("mode", ["explore", "predict"])
def test_after_an_answer_it_gets_the_pick_and_the_verdict(server, mode):
    server.script("Good start.")
    fa = lesson(mode=mode)
    answer(fa, question := fa.lesson.questions[0], "incorrect", "40")
    click(fa, kind="question", name=question.id)
    sent = server.requests[0].text
    for part in ("First verify", "answer: 40", "Verdict: incorrect", "system): 20", "A. 40"):
        assert part in sent
    # The rest of the report would answer the predictions that are still to come.
    assert ("Zeros" in sent) == (mode == "explore")


def test_withheld_feedback_is_withheld_from_the_tutor_too():
    fa = lesson(model="", feedback="end")
    answer(fa, question := fa.lesson.questions[0], "incorrect")
    turn = click(fa, kind="question", name=question.id)
    assert turn.text == APEX["hint"]
    assert "Verdict" not in turn.prompt


def test_behind_the_curtain_a_free_question_learns_nothing():
    fa = lesson(mode="predict", model="")
    turn = fa.ask("Where is the top?")
    assert "stays hidden" in turn.text
    assert "## report" not in turn.prompt


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ({"kind": "story"}, r"Maximum: $t = \frac{v_{0}}{g}$"),
        ({"kind": "view"}, "sweeps $t$ from $0$ to $4.5$"),
        ({"kind": "slider", "name": "g"}, r"maximum at $t \approx 2$ moves left and down"),
        ({"kind": "slider", "name": "v_0"}, "zero at $t = 0$ stays where it is"),
        ({"kind": "feature", "name": "zeros", "at": 1}, r"($t \approx 4$)"),
        ({"kind": "feature", "name": "extrema", "at": 0}, "higher than at every point nearby"),
        ({"kind": "feature", "name": "inflections", "at": 5}, "Inflections: None."),
        ({"kind": "pin", "at": 3}, "$h \\approx 15$.\nThe curve is falling and concave down"),
        ({"kind": "pin", "at": 2}, "The curve is concave down there.\n• Maximum"),
    ],
)
def test_with_no_model_the_analysis_explains(topic, expected):
    turn = click(lesson(model=""), **topic)
    assert expected in turn.text
    assert turn.source == "analysis"
    assert "## report" in turn.prompt


def test_with_no_model_a_question_gets_its_hint_and_then_its_explanation():
    quiz = Quiz(fa := lesson(model=""))
    question = fa.lesson.questions[0]
    assert click(quiz, kind="question", name=question.id).text == APEX["hint"]
    answer(fa, question, "incorrect")
    text = click(quiz, kind="question", name=question.id).text
    assert text == f"Not quite.\nAnswer: 20\n{APEX['explanation']}"
    assert quiz._owner.tutor.conversation.exchanges == fa._owner.tutor.conversation.exchanges


@pytest.mark.parametrize(
    ("formula", "value", "expected"),
    [
        ("a x^3/(e^x - 1)", 1, r"maximum at $x \approx 2.821$ moves up."),
        ("x^3 - a x", 0, "extrema change in number"),
        ("tan(a x)", 2, "period gets shorter"),
        ("floor(a x)", 2, "that repeat move closer together"),
        ("sqrt(a - x^2)", 3, r"minimum at $x \approx 1.732$ moves right."),
        ("a + 1/x", -3, "asymptote on the right moves up"),
    ],
)
def test_a_sliders_effect_needs_no_closed_form(formula, value, expected):
    fa = FunctionAnalysis(formula, values={"a": value}, timeout=30)
    assert expected in click(fa, kind="slider", name="a").text


def test_a_pin_on_a_pole_has_no_height():
    fa = FunctionAnalysis("tan(x)", timeout=30)
    assert "undefined" in click(fa, kind="pin", at=1.5707963267948966).text


def test_with_no_model_words_choose_the_finding():
    text = lesson(model="").ask("What are the ROOTS?").text
    assert "Zero" in text
    assert "Maximum" not in text


@pytest.mark.parametrize("step", [Failure(401), "", Trickle("It is ")])
def test_when_the_model_fails_the_analysis_answers(server, step):
    if isinstance(step, Trickle):
        step.gate.set()
    server.script(step)
    turn = lesson().ask("Where is the peak?")
    assert (turn.source, turn.problem[:25]) == ("analysis", "The model did not answer.")
    assert "Maximum" in turn.text


@pytest.mark.parametrize("ending", ["length", "content_filter", None])
def test_a_reply_that_is_cut_short_says_so(server, ending):
    server.script(Reply("It rises and", finish_reason=ending))
    assert str(lesson().ask("Why?")) == "The reply was cut short.\nIt rises and"


def test_a_new_message_stops_the_last_and_a_new_formula_clears_the_pane(server):
    server.script(Trickle("Half. And a "), hang := Hang())
    fa = lesson()
    fa._ask_tutor("One", {})
    until(lambda: fa._owner.tutor.conversation.draft)
    fa._ask_tutor("Two", {})
    assert str(fa._owner.tutor.conversation.exchanges[0].turn) == "Stopped.\nHalf."
    assert hang.arrived.wait(PATIENCE)
    fa.expression = "x^2"
    assert hang.dropped.wait(PATIENCE)
    assert settled(fa)._owner.tutor.conversation.exchanges == ()


def test_a_stopped_reply_does_not_pass_its_numbers_off_as_checked(server):
    server.script(Trickle("It peaks at 47.3. Then it "))
    fa = lesson()
    fa._ask_tutor("Where?", {})
    until(lambda: fa._owner.tutor.conversation.draft)
    fa._owner.tutor.stop()
    assert (
        fa._owner.tutor.conversation.exchanges[0].turn.problem
        == "Stopped before its numbers were checked."
    )


def test_an_export_holds_no_conversation(tmp_path):
    fa = lesson(model="")
    fa.ask("A private worry")
    assert "private worry" not in fa.to_html(tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("message", ["", "  ", None, "x" * 4001])
def test_a_bad_message_is_refused(message):
    with pytest.raises(InputError, match=r"in words|at most 4,000"):
        lesson(model="").ask(message)


def test_an_observer_can_wait_and_ask_from_inside_a_job(server):
    server.script(proposal := Reply(HEADING, gate=Event()), "It peaks.")
    fa, heard = ball(), []

    def on_lesson(_change):
        fa.unobserve(on_lesson, "_content")
        heard.extend([fa.wait(PATIENCE), fa.ask("Why?").text])

    fa.observe(on_lesson, "_content")
    proposal.gate.set()
    until(lambda: heard)
    assert heard == [True, "It peaks."]
    assert settled(fa).lesson.source == "model"
