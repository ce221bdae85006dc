"""Colab is reported to drop what a background thread sends. Here JupyterLab is made to."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_graph_evidence import arch, choose, png
from tests.browser.test_graph_evidence import show as show_graph
from tests.browser.test_tutor import TITLE, button, server, show  # noqa: F401
from tests.llm.replies import GOOD

DROP = """
import threading, ipywidgets
def drop(widget, message, buffers=None, send=ipywidgets.Widget._send):
    if threading.current_thread() is threading.main_thread():
        send(widget, message, buffers)
ipywidgets.Widget._send = drop
"""


@pytest.fixture(autouse=True)
def dropping(lab):
    lab.execute(DROP)
    yield
    lab.execute("ipywidgets.Widget._send = drop.__defaults__[-1]")


def test_the_page_fetches_a_proposal_and_a_reply(lab, server):  # noqa: F811
    server.script(GOOD, "Stronger gravity lowers the peak.")
    widget = show(lab, server)
    expect(widget.locator(".ab-title")).to_contain_text(TITLE)
    button(widget, "Ask about the story").click()
    expect(widget.locator(".ab-tutor-reply")).to_have_text("Stronger gravity lowers the peak.")
    expect(widget.locator(".ab-pulse")).to_have_count(0)


def test_the_page_fetches_the_reading_of_a_picture(lab):
    widget = show_graph(lab)
    choose(lab, widget, png(arch()))
    expect(widget.get_by_role("button", name="Domain")).to_be_visible()
    expect(widget.locator("progress")).to_have_count(0)
