import io
import xml.etree.ElementTree as ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis

HALL = {"width": 1920, "height": 1080}
# Every oscillator that the page starts, as [type, seconds from now].
OVERHEAR = """() => {
  window.heard = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    heard.push([this.type, at]);
    start.call(this, at);
  };
}"""


def throw(**keywords):
    return FunctionAnalysis(
        "h(t) = v_0 t - g t^2/2", values={"v_0": 20, "g": 9.8}, seed=1, **keywords
    )


def present(root):
    root.get_by_role("button", name="Present").click()
    expect(root).to_have_attribute("data-presenting", "true")
    return root.page.keyboard.press


@pytest.fixture
def hall(open_export):
    def hall(widget):
        root = open_export(widget)
        root.page.set_viewport_size(HALL)
        return root

    return hall


def test_a_clicker_reveals_the_story_the_features_and_the_questions(hall, serious_violations):
    root = hall(throw())
    press = present(root)
    story, features = root.locator(".ab-story"), root.locator(".ab-feature")
    expect(root.locator(".ab-plane")).to_be_visible()
    chart = root.locator(".ab-plane").bounding_box()
    assert chart["width"] * chart["height"] > 0.45 * HALL["width"] * HALL["height"]
    assert root.locator(".ab-ticks-x > *").first.bounding_box()["height"] > 30
    expect(story).to_have_count(0)

    press("PageDown")
    expect(story).to_be_visible()
    expect(features).to_have_count(0)
    press("ArrowRight")
    expect(features).to_have_count(1)
    press("PageUp")
    expect(features).to_have_count(0)
    assert serious_violations(root) == []
    for _ in range(8):
        if not root.locator(".ab-quiz").count():
            press("PageDown")
    expect(root.get_by_text("Question 1 of")).to_be_visible()
    expect(root.locator(".ab-quiz-outcome")).to_have_count(0)
    press("PageDown")
    expect(root.locator(".ab-quiz-outcome")).to_be_visible()
    expect(root.get_by_text("Skipped.")).to_have_count(0)
    expect(root.locator(".ab-quiz-score")).to_have_count(0)
    press("PageDown")
    expect(root.get_by_text("Question 2 of")).to_be_visible()

    press("b")
    expect(root).to_have_attribute("data-blank", "")
    press("Escape")
    expect(root).to_have_attribute("data-presenting", "false")
    expect(story).to_be_visible()
    assert root.page.evaluate("document.fullscreenElement") is None


def test_a_magnified_chart_is_pinned_where_it_is_clicked(lab):
    lab.execute("from algebench_widgets import FunctionAnalysis")
    root = lab.show('fa = FunctionAnalysis("a x", window=(0, 10), values={"a": 1}); fa')
    press = present(root)
    expect(root.locator(".ab-slide .ab-plane")).to_be_visible()
    assert float(root.evaluate("root => root.style.zoom")) > 1.1
    box = root.locator(".ab-plane").bounding_box()
    root.page.mouse.click(box["x"] + 0.7 * box["width"], box["y"] + 0.5 * box["height"])
    root.locator('input[type="range"]').focus()
    press("PageDown")
    expect(root.locator(".ab-story")).to_be_visible()
    press("Escape")
    lab.wait_for("fa.pinned")
    assert lab.value("[[round(x) for x in fa.pinned], fa.values]") == [[7], {"a": 1}]


def test_predict_mode_is_presented_through_to_the_graph(hall):
    fa = throw(mode="predict")
    root = hall(fa)
    press = present(root)
    for _ in range(2 * len(fa.lesson.questions)):
        expect(root.locator(".ab-chart")).to_have_count(0)
        press("PageDown")
    expect(root.locator(".ab-slide .ab-chart")).to_be_visible()


@pytest.mark.parametrize("mode", ["explore", "predict"])
def test_the_answer_to_a_long_solution_comes_onto_the_screen(hall, mode):
    root = hall(FunctionAnalysis("integrate x^2 e^x from 0 to 1", mode=mode, seed=1, timeout=30))
    press = present(root)
    steps = root.locator(".ab-problem .ab-steps")
    while not steps.get_by_role("button", name="Start again").count():
        press("PageDown")
        expect(steps.locator(".ab-steps-buttons").last).to_be_in_viewport(ratio=0.9)
    assert steps.bounding_box()["height"] > HALL["height"]


def test_the_chart_is_downloaded_as_it_stands(open_export):
    fa = FunctionAnalysis("a sqrt(x)/2", values={"a": 2}, window=(0, 9))
    fa.pinned = [4]
    root = open_export(fa)
    expect(root.locator(".ab-note")).to_be_visible()

    def download(format):
        root.get_by_role("button", name="Download the chart").click()
        with root.page.expect_download() as saved:
            root.get_by_role("button", name=format, exact=True).click()
        assert saved.value.suggested_filename == f"chart.{format.lower()}"
        return saved.value.path().read_bytes()

    svg = download("SVG")
    words = [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert {"f", "x", "4", "2"} <= set(words)
    assert "Inflections" not in words
    assert b"KaTeX_Math" in svg
    assert b"foreignObject" not in svg
    colors = Image.open(io.BytesIO(download("PNG"))).convert("RGB").getcolors(10**6)
    assert {color: count for count, color in colors}[(0, 0x72, 0xB2)] > 5000
    pdf = download("PDF")
    assert pdf[int(pdf.split()[-2]) :].startswith(b"xref")


def test_a_printed_page_has_the_lesson_and_no_controls(open_export):
    root = open_export(throw())
    root.page.emulate_media(media="print", color_scheme="dark")
    root.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(root).to_have_attribute("data-theme", "light")
    expect(root.locator(".ab-story")).to_be_visible()
    expect(root.locator(".ab-chart .ab-plane")).to_be_visible()
    expect(
        root.locator('.ab-button:visible, .ab-icon:visible, [type="range"]:visible')
    ).to_have_count(0)
    assert root.bounding_box()["width"] < 700


def test_the_curve_is_heard_with_its_cues(open_export):
    root = open_export(FunctionAnalysis("(x - 1)^2/(x - 3)", window=(0, 4)))
    root.page.evaluate(OVERHEAR)
    root.get_by_role("button", name="Hear the curve").click()
    root.page.wait_for_function("() => heard.length")
    heard = dict(root.page.evaluate("heard"))
    shares = {sound: round((at - heard["triangle"]) / 6, 2) for sound, at in heard.items()}
    assert shares == {"triangle": 0, "square": 0.25, "sine": 0.25, "sawtooth": 0.75}
    root.get_by_role("button", name="Stop the sound").click()
    expect(root.locator(".ab-needle")).to_have_count(0)
