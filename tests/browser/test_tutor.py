"""The model's status line and the tutor, in JupyterLab, against a scripted server."""

from threading import Event

import pytest
from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis
from tests.llm.lessons import until
from tests.llm.replies import ALL_HOSTILE, BALL, CONCEPTUAL, GOOD, HOSTILE
from tests.llm.scripted_server import Hang, Reply, ScriptedServer, Trickle

TITLE = "A ball thrown straight up"


@pytest.fixture
def server(lab):
    with ScriptedServer() as server:
        lab.execute(f"import os; os.environ.update({server.environment})")
        lab.execute("from algebench_widgets.llm import proposer; proposer._cache.clear()")
        yield server
        lab.execute(f"import os\nfor name in {list(server.environment)}: del os.environ[name]")


def show(lab, server=None, arguments=""):
    model = "scripted" if server else ""
    code = f"fa = FunctionAnalysis({BALL!r}, model={model!r}, seed=1, timeout=30, {arguments})"
    return lab.show(f"from algebench_widgets import *\n{code}\nfa")


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def test_a_proposal_arrives_and_an_ask_streams_its_reply(lab, server, serious_violations):
    reply = Trickle(r"Stronger gravity lowers the peak. So $\frac{g}{ ", "7}$ rules the flight.")
    server.script(proposal := Reply(GOOD, Event()), reply)
    widget = show(lab, server)
    expect(widget.locator(".ab-model-status")).to_contain_text("is writing its version")
    proposal.gate.set()
    expect(widget.locator(".ab-title")).to_contain_text(f"{TITLE} model-written")

    ask = button(widget, "Ask about g")
    expect(ask).to_have_css("opacity", "0")
    widget.get_by_label("Value of g", exact=True).fill("1.62")
    lab.page.keyboard.press("Enter")
    expect(ask).to_have_css("opacity", "1")
    ask.click()
    said = widget.locator(".ab-tutor-reply")
    expect(said).to_have_text("Stronger gravity lowers the peak.")
    reply.gate.set()
    expect(said).to_contain_text("rules the flight.")
    expect(said.locator(".katex")).to_have_count(1)
    assert "g = 1.62" in server.requests[1].text
    assert "(off-chart)" in server.requests[1].text
    assert serious_violations(widget) == []


def test_with_no_model_every_button_explains_and_offers_the_prompt(lab):
    views = "[{'rationale': 'The flight.'}, {'x_var': 'g'}]"
    widget = show(lab, arguments=f"values=dict(v_0=20, g=10), proposal={{'views': {views}}}")
    expect(widget.locator(".ab-tutor")).to_have_count(0)
    lab.execute("fa.pinned = [3]")
    said = widget.locator(".ab-tutor-reply").last
    for name, words in {
        "Ask about the story": "The main findings",
        "Ask about this view": "The chart sweeps",
        "Ask about v_0": "moves right and up",
        "Ask about this finding: Maximum": "higher than at every point nearby",
        "Ask about this point": "falling and concave down",
    }.items():
        button(widget, name).click()
        expect(said).to_contain_text(words)
    button(widget, "Copy the prompt").last.click()
    expect(button(widget, "Copied")).to_be_visible()
    assert "Pinned note: t = 3" in lab.page.evaluate("navigator.clipboard.readText()")

    button(widget, "Ask about the story").click(modifiers=["ControlOrMeta"])
    box = widget.get_by_label("Message to the tutor")
    expect(box).to_be_focused()
    expect(box).to_have_value("Why does the curve behave this way?")
    assert lab.value("len(fa._owner.tutor.conversation.exchanges)") == 5
    box.press("Enter")
    expect(said).to_contain_text("The main findings")


def test_predict_mode_hides_a_late_proposal_and_gives_only_a_hint(lab, server):
    server.script(proposal := Reply(GOOD, Event()), "What does gravity do to the speed?")
    widget = show(lab, server, "mode='predict'")
    until(lambda: server.requests)
    button(widget, "Ask the tutor").click()
    expect(widget.locator(".ab-tutor-reply")).to_contain_text("What does gravity do")
    proposal.gate.set()
    button(widget, "Use it").click()
    expect(widget.locator(".ab-quiz-prompt")).to_contain_text("When is the ball highest?")
    for spoiler in (TITLE, "brings it back", "The whole flight", "Apex"):
        assert spoiler not in widget.inner_html()
    assert "## report" not in server.requests[1].text


def test_after_next_a_typed_message_is_about_the_new_question_and_is_checked(lab, server):
    server.script("What does gravity do?", "Easy: the answer is A.")
    own = [{"prompt": f"Why {n}?", "options": ["Mass", "Drag"], "answer": "Mass"} for n in "12"]
    widget = show(lab, server, f"mode='predict', proposal={{}}, questions={own}")
    button(widget, "Ask the tutor").click()
    expect(widget.locator(".ab-tutor-reply")).to_contain_text("What does gravity do")
    button(widget, "Skip").click()
    widget.get_by_role("button", name="Next").click()
    box = widget.get_by_label("Message to the tutor")
    expect(box).to_have_attribute("autocapitalize", "off")
    box.fill("Which one?")
    box.press("Enter")
    expect(widget.locator(".ab-tutor-caveat")).to_contain_text("said too much")
    assert "Why 2?" in server.requests[1].text
    assert "Why 1?" not in server.requests[1].text


def test_cancel_leaves_the_rules_page_and_more_still_asks_the_model(lab, server):
    server.script(hang := Hang(), CONCEPTUAL)
    widget = show(lab, server)
    assert hang.arrived.wait(60)
    button(widget, "Cancel").click()
    expect(widget.locator(".ab-model-status")).to_contain_text("Cancelled.")
    assert hang.dropped.wait(60)
    button(widget, "More…").click()
    expect(widget.locator(".ab-quiz-prompt")).to_contain_text("leave out? model-written unchecked")


def test_markup_in_every_field_is_shown_as_text(lab, server):
    server.script(ALL_HOSTILE, HOSTILE)
    alerts = []
    lab.page.expose_function("recordAlert", alerts.append)
    lab.page.evaluate("window.alert = window.recordAlert; 0")
    widget = show(lab, server)
    expect(widget.locator(".ab-title")).to_contain_text("<img src=x")
    lab.execute(f"fa.pinned = [1]; fa.ask({HOSTILE!r})")
    expect(widget.locator(".ab-tutor-reply")).to_contain_text("<script>alert(2)")
    widget.get_by_role("button", name="B <img").dispatch_event("click")
    expect(widget.locator(".ab-quiz-outcome")).to_contain_text("javascript:alert(3)")
    widget.get_by_role("button", name="Checks").dispatch_event("click")
    expect(widget.get_by_text("Dropped the gloss for '<b>'")).to_be_attached()
    expect(widget.locator("img, script, a, [href], [onerror]")).to_have_count(0)
    assert alerts == []


def test_an_export_has_no_ask_buttons(open_export):
    widget = open_export(FunctionAnalysis(BALL, timeout=30))
    expect(widget.locator(".ab-story")).to_be_visible()
    expect(widget.locator(".ab-ask, .ab-ask-captioned, .ab-tutor")).to_have_count(0)
