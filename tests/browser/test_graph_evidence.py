import base64
import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from algebench_widgets import GraphEvidence
from tests.graphs.generator import Look, Scene, draw_scene
from tests.graphs.sketches import PARABOLA, block, measure_as
from tests.llm.scripted_server import Hang, ScriptedServer

HOSTILE = "</script><img src=x onerror=alert(1)><b>bold</b> $\\href{javascript:alert(1)}{x}$"

COPY = """async (data) => {
  const blob = await (await fetch(`data:image/png;base64,${data}`)).blob();
  await navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);
}"""
DROP = """async (element, data) => {
  const dataTransfer = new DataTransfer();
  const blob = await (await fetch(`data:image/png;base64,${data}`)).blob();
  dataTransfer.items.add(new File([blob], "graph.png", { type: "image/png" }));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def png(image, compression=1):
    image.save(data := io.BytesIO(), "PNG", compress_level=compression)
    return data.getvalue()


def arch(**look):
    scene = Scene((-5, 5, -5, 5))
    scene.draw(lambda x: (x + 1) ** 2 - 3, -3, 1, "open", "closed")
    return draw_scene(scene, Look(**look))


def show(lab, image=None, arguments=""):
    if image:
        image.save(lab.folder / "graph.png")
        arguments = f"{str(lab.folder / 'graph.png')!r}, {arguments}"
    return lab.show(
        f"from algebench_widgets import GraphEvidence\n(g := GraphEvidence({arguments}))"
    )


def paste(target, image):
    target.page.evaluate(COPY, base64.b64encode(png(image)).decode())
    target.click()
    target.page.keyboard.press("Control+V")


def choose(lab, widget, data):
    (path := lab.folder / "chosen.png").write_bytes(data)
    widget.locator("input[type=file]").set_input_files(path)


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def button(widget, name):
    return widget.get_by_role("button", name=name)


def test_paste_see_correct_and_read_from_python(lab, serious_violations):
    widget, mouse = show(lab), lab.page.mouse
    paste(widget.get_by_text("Paste a picture of a graph"), arch())
    left, right = button(widget, "Left end (-3, 1) open"), button(widget, "Right end (1, 1) closed")
    expect(left).to_be_visible()
    expect(widget.locator(".ab-graph-trace")).to_be_visible()

    widget.get_by_role("row", name="Right end").hover()
    assert centre(widget.locator(".ab-graph-glow circle")) == pytest.approx(centre(right), abs=2)
    button(widget, "Domain").click()
    final = widget.locator(".ab-graph-final").first
    expect(final).to_have_text("(−3, 1]")

    unit = (centre(right) - centre(left))[0] / 4
    start = centre(right)
    mouse.move(*start)
    mouse.down()
    mouse.move(start[0] + 1.08 * unit, start[1], steps=4)
    mouse.up()
    expect(final).to_have_text("(−3, 2]")
    left.dblclick()
    expect(final).to_have_text("[−3, 2]")
    expect(widget.get_by_role("row", name="Left end")).to_contain_text("yours")
    assert lab.value("g.evidence.right_endpoint.to_dict()") == {"x": 2, "y": 1, "marker": "closed"}
    assert lab.value("g.evidence.left_endpoint.marker") == "closed"

    widget.get_by_label("x tick step").fill("5")
    lab.page.keyboard.press("Enter")
    expect(final).to_have_text("[−15, 10]")
    button(widget, "Copy final answer").click()
    assert lab.page.evaluate("navigator.clipboard.readText()") == "[-15, 10]"
    button(widget, "Copy with work").click()
    assert lab.page.evaluate("navigator.clipboard.readText()") == lab.value("str(g.answers[-1])")
    button(widget, "Undo").click()
    expect(final).to_have_text("[−3, 2]")
    assert serious_violations(widget) == []


def test_refusals_leave_the_result_and_a_large_picture_is_shrunk(lab):
    widget = show(lab)
    button(widget, "Try an example").click()
    expect(button(widget, "Left end (-4, 3) closed")).to_be_visible()
    choose(lab, widget, b"not a picture")
    expect(widget.get_by_role("alert")).to_contain_text("not a picture")
    choose(lab, widget, bytes(25_000_001))
    expect(widget.get_by_role("alert")).to_contain_text("over 25 MB")
    expect(button(widget, "Left end (-4, 3) closed")).to_be_visible()

    large = png(Image.new("RGB", (3400, 1100), "white"), compression=0)
    assert len(large) > 10 * 2**20
    choose(lab, widget, large)
    expect(widget.get_by_text("does not look like a graph")).to_be_visible()
    assert lab.value("g.evidence.size[0]") == 3000
    button(widget, "It is a graph").click()
    lab.wait_for("g.evidence.is_graph")


def test_an_unlabelled_grid_gets_a_scale_and_opens_as_a_function(lab):
    widget = show(lab)
    dropped = base64.b64encode(png(arch(labelled=False))).decode()
    widget.locator(".ab-graph").evaluate(DROP, dropped)
    expect(button(widget, "One square = 1")).to_be_visible()
    left, right = centre(button(widget, "Left end")), centre(button(widget, "Right end"))
    widget.get_by_label("Correct").select_option("known")
    lab.page.mouse.click(*left)
    lab.page.mouse.click(right[0], right[1] + (right - left)[0] / 4)
    for label, text in {"A: x": "-3", "A: y": "1", "B: x": "1", "B: y": "0"}.items():
        widget.get_by_label(label).fill(text)
    button(widget, "Set scale").click()
    expect(button(widget, "Right end (1, 1) closed")).to_be_visible()
    button(widget, "Undo").click()
    button(widget, "One square = 1").click()

    button(widget, "Analyse this curve").click()
    expect(widget.get_by_text("parabola", exact=True)).to_be_visible()
    expect(widget.locator(".ab-graph-embedded .js-plotly-plot").first).to_be_visible()

    lab.reload()
    expect(widget.locator(".ab-graph-embedded .js-plotly-plot").first).to_be_visible()
    lab.stop_kernel()
    button(widget, "Domain").first.click()
    expect(widget.get_by_text("This needs the kernel")).to_be_visible()


def test_a_model_is_cancelled_disputed_and_asked_a_pasted_question(lab):
    said = block(PARABOLA, key_points="(x=2, y=-4)")
    with ScriptedServer(hang := Hang(), said, "WORK:\n1. Look.\nFINAL ANSWER: $x^2$") as server:
        lab.execute(f"import os; os.environ.update({server.environment!r})")
        widget = show(lab, arch(), "model='eyes', mode='on'")
        lab.execute(f"[os.environ.pop(name) for name in {list(server.environment)!r}]")
        assert hang.arrived.wait(60)
        button(widget, "Cancel").click()
        assert hang.dropped.wait(60)

        button(widget, "Ask it to read").click()
        expect(widget.get_by_role("row", name="Key points")).to_contain_text("disputed")
        expect(widget.locator(".ab-graph-claim", has_text="model: (2, −4)")).to_be_visible()

        button(widget, "Pin picture").click()
        paste(widget.get_by_text("to ask the question in it"), Image.new("RGB", (300, 60), "white"))
        expect(widget.locator(".ab-graph-final .katex")).to_be_visible()
        assert len(server.requests[-1].images) == 2
        assert lab.value("g.evidence.is_graph")


def test_the_export_works_offline_and_text_stays_text(open_export, monkeypatch):
    verdict = json.dumps({"verdict": "NO", "reason": HOSTILE})
    with ScriptedServer(verdict, f"WORK:\n1. {HOSTILE}\nFINAL ANSWER: {HOSTILE}") as server:
        server.configure(monkeypatch)
        graph = GraphEvidence(measure_as(monkeypatch, PARABOLA), model=HOSTILE)
        graph.pin(text=HOSTILE)
        graph.ask(HOSTILE)
    graph._analyse()
    widget = open_export(graph)

    expect(widget.locator("h4").first).to_have_text(HOSTILE)
    expect(widget.get_by_role("row", name="A graph?")).to_contain_text(HOSTILE)
    expect(widget.locator(".ab-graph-final")).to_contain_text("<b>bold</b>")
    expect(widget.locator("img, b, [href^=javascript]")).to_have_count(0)
    expect(widget.locator(".ab-graph-embedded .js-plotly-plot").first).to_be_visible()
    expect(button(widget, "Choose a picture")).to_have_count(0)

    widget.get_by_label("Questions", exact=True).get_by_role("button", name="Range").click()
    expect(widget.locator(".ab-graph-final").first).to_have_text("[−4, ∞)")
    with widget.page.expect_download() as download:
        button(widget, "Trace as CSV").click()
    assert download.value.path().read_text().startswith("x,y,piece\n")


def test_a_pasted_question_keeps_the_graph_and_undo_brings_back_a_replaced_one(lab):
    scene = Scene((-5, 5, -5, 5))
    scene.draw(lambda x: x, -3, 1, "closed", "open")
    scene.draw(lambda x: x, 1, 3, "open", "closed")
    widget = show(lab, draw_scene(scene, Look()))
    button(widget, "Hole (1, 1)").click()
    button(widget, "Remove").click()
    breaks = widget.get_by_role("row", name="Holes and jumps")
    expect(breaks).to_contain_text("yours")

    paste(widget.get_by_label("Question", exact=True), arch())
    expect(widget.get_by_text("Only a vision model")).to_be_in_viewport()
    expect(breaks).to_contain_text("yours")

    widget.get_by_label("x tick step").fill("many")
    lab.page.keyboard.press("Enter")
    expect(widget.get_by_role("alert")).to_contain_text("not a number")
    paste(widget.get_by_text("to read another"), arch())
    expect(button(widget, "Left end (-3, 1) open")).to_be_visible()
    expect(widget.get_by_role("alert")).to_have_count(0)
    button(widget, "Undo").click()
    expect(breaks).to_contain_text("yours")

    button(widget, "Analyse this curve").click()
    expect(widget.get_by_text("The simplest formula that fits")).to_be_in_viewport()
