import pytest
from playwright.sync_api import expect

from algebench_widgets import SessionTimeline, load_session
from algebench_widgets.sessions import tokens, write_examples
from tests.browser.phone import page_width, swipe
from tests.sessions.samples import HOSTILE, as_bytes, prompt, read, response, write, write_hostile

DROP = """async (element, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

WATCH_FOR_A_BAR = """() => new MutationObserver(() => {
  window.barText ??= document.querySelector(".jp-Cell progress")?.parentElement.textContent;
}).observe(document.body, { childList: true, subtree: true })"""


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return write_examples(tmp_path_factory.mktemp("config") / "projects" / "shop")


@pytest.fixture
def show(lab, examples):
    lab.execute(
        f"import os; os.environ['CLAUDE_CONFIG_DIR'] = {str(examples[0].parents[2])!r}\n"
        "from algebench_widgets import SessionTimeline"
    )
    return lambda *paths: lab.show(
        f"t = SessionTimeline({', '.join(repr(str(p)) for p in paths)}); t"
    )


def counts(widget):
    return widget.locator(".ab-session-counts")


def slider(widget):
    return widget.get_by_role("slider", name="Threshold")


def open_tab(widget, name):
    widget.get_by_role("tab", name=name, exact=True).click()


def drawn(widget, name):
    """The x values of one trace of the first plot."""
    script = "(plot, name) => plot.data.find((trace) => trace.name === name).x"
    return widget.locator(".js-plotly-plot").first.evaluate(script, name)


def point_at(widget, name, index=0):
    """Move the mouse to a marker of the first plot."""
    plot = widget.locator(".js-plotly-plot").first
    plot.scroll_into_view_if_needed()
    script = """(plot, [name, index]) => {
      const isWanted = (group) => group.__data__[0].trace.name === name;
      const trace = [...plot.querySelectorAll(".trace")].find(isWanted);
      const marker = trace.querySelectorAll(".point")[index];
      const { x, y, width, height } = marker.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }"""
    place = plot.evaluate(script, [name, index])
    widget.page.mouse.move(*place)
    return place


def test_the_slider_is_bound_both_ways(lab, show, examples):
    widget = show(examples[1])
    expect(counts(widget)).to_contain_text("3 resets")
    slider(widget).fill("60000")
    expect(counts(widget)).to_have_text("2 resets: 2 cache misses")
    lab.wait_for("t.threshold == 60_000 and t.session.risk == 'medium'")
    lab.execute("t.threshold = 105_000")
    expect(slider(widget)).to_have_value("105000")
    assert drawn(widget, "cache misses") == lab.value("[reset.line for reset in t.session.resets]")


def test_clicks_on_the_plot_select_in_python(lab, show, examples):
    widget = show(examples[0])
    details = widget.get_by_role("region", name="Selection")
    widget.page.mouse.click(*point_at(widget, "real falls"))
    expect(details).to_contain_text("Real fall 157K → 20K")
    lab.wait_for("t.selection == t.session.real_falls[0]")
    details.get_by_role("button", name="config.toml").click()
    lab.wait_for("getattr(t.selection, 'path', '').endswith('config.toml')")
    widget.page.mouse.click(*point_at(widget, "lost reads", 2))
    expect(details).to_contain_text("Moved out, never read again")
    lab.wait_for("t.selection == t.session.lost_reads[2]")
    details.get_by_role("button", name="Close").click()
    lab.wait_for("t.selection is None")


def test_a_click_on_a_lost_file_brings_readable_details_into_view(lab, show, examples):
    widget = show(examples[0])
    lab.set_width(1200, 600)
    widget.get_by_role("button", name="architecture.md").click()
    details = widget.get_by_role("region", name="Selection")
    expect(details).to_be_in_viewport(ratio=0.9)
    assert details.get_by_text("Result").bounding_box()["height"] < 30


def test_a_file_that_a_subagent_lost_opens_in_its_lane(open_export, tmp_path):
    lines = [*read("a", "/a.md"), *read("b", "/b.md", isSidechain=True, agentId="helper")]
    widget = open_export(SessionTimeline(write(tmp_path / "s.jsonl", *lines, saved=["b"])))
    widget.get_by_role("button", name="b.md").click()
    expect(widget.get_by_role("region", name="Selection")).to_contain_text("helper")


def test_a_fall_with_no_cache_is_drawn_and_counted(open_export, tmp_path):
    path = write(tmp_path / "s.jsonl", response(0, 120_000), response(0, 30_000))
    widget = open_export(SessionTimeline(path))
    expect(counts(widget)).to_have_text("0 resets; 1 real fall with no reset")
    widget.get_by_text("total 120K → 30K").click(force=True)
    expect(widget.get_by_role("region", name="Selection")).to_contain_text("90,000 tokens left")


def test_on_a_phone_a_tap_selects_and_a_swipe_scrolls(open_on_phone, examples):
    widget = open_on_phone(SessionTimeline(examples))
    x, y = point_at(widget, "real falls")
    widget.page.touchscreen.tap(x, y)
    expect(widget.get_by_role("region", name="Selection")).to_contain_text("Real fall")
    top = widget.page.evaluate("scrollY")
    swipe(widget, ((150, y - 100), (160, y + 50)))
    widget.page.wait_for_function(f"scrollY < {top}")
    assert page_width(widget) == 360
    assert slider(widget).bounding_box()["width"] > 280


def test_dropped_files_arrive_in_chunks_past_the_message_limit(lab, show):
    widget = show()
    large = as_bytes(response(80_000), prompt("x" * 11 * 2**20), response(20_000)).decode()
    files = [["notes.txt", "not a session"], ["empty.jsonl", ""], ["large.jsonl", large]]
    widget.get_by_text("Drop session files").evaluate(DROP, files)
    expect(counts(widget)).to_contain_text("1 reset")
    expect(widget.get_by_role("alert")).to_contain_text(["notes.txt is not", "is empty"])
    assert lab.value("[t.shown, t.session.resets[0].line]") == ["large.jsonl", 3]


def test_a_slow_load_shows_a_bar_until_the_widget_is_there(lab, show, examples):
    lab.page.evaluate(WATCH_FOR_A_BAR)
    pace = "from algebench_widgets.widgets.session import progress as p; p._INTERVAL_SECONDS = {}"
    lab.execute(pace.format(0))
    show(examples[0])
    lab.execute(pace.format(0.3))
    assert lab.page.evaluate("window.barText") == " Reading lost-reads.jsonl"
    expect(lab.page.locator(".jp-Cell progress")).to_have_count(0)


def test_the_example_then_a_recent_session(lab, show):
    widget = show()
    widget.get_by_role("button", name="Try an example").click()
    expect(widget).to_contain_text("4 files may have been lost")
    widget.get_by_role("button", name="Open…").click()
    widget.get_by_role("button", name="cache-misses").click()
    expect(widget).to_contain_text("No sign of lost reads")
    assert "old-version" not in lab.value("str(t.get_state())")


def test_labels_and_marks_reach_python(lab, show, examples):
    widget = show(examples[0].parent)
    widget.get_by_label("Your label for old-version.jsonl").select_option("bad")
    widget.get_by_role("button", name="old-version.jsonl").click()
    open_tab(widget, "Reads")
    widget.get_by_label("payments.md was affected").check()
    lab.wait_for("t.affected == {'old-version.jsonl': ['/home/ada/shop/docs/payments.md']}")
    assert lab.value("[t.labels, t.shown]") == [{"old-version.jsonl": "bad"}, "old-version.jsonl"]


def test_refresh_shows_what_was_appended_and_outlasts_a_reload(lab, show, tmp_path):
    path = write(tmp_path / "s.jsonl", response(80_000))
    widget = show(path)
    path.write_bytes(path.read_bytes() + as_bytes(response(20_000)))
    widget.get_by_role("button", name="Refresh").click()
    expect(counts(widget)).to_contain_text("1 reset")
    lab.reload()
    expect(counts(widget)).to_contain_text("1 reset")


def test_with_a_dead_kernel_the_slider_works_and_refresh_says_why_not(lab, show, tmp_path):
    widget = show(write(tmp_path / "s.jsonl", response(80_000), response(20_000)))
    lab.stop_kernel()
    slider(widget).fill("60000")
    expect(counts(widget)).to_contain_text("0 resets")
    widget.get_by_role("button", name="Refresh").click()
    expect(widget.get_by_role("alert")).to_contain_text("needs the kernel")


def test_the_exported_slider_counts_as_python_does(open_export, tmp_path):
    levels = [80_000, 19_500, 90_000, 80_000, 0, 50_000, *[1_500_000] * 6, 21_000, 60_000, 58_000]
    path = write(tmp_path / "s.jsonl", *map(response, levels))
    widget = open_export(SessionTimeline(path))
    expect(widget.get_by_role("button", name="Refresh")).to_have_count(0)
    open_tab(widget, "Resets")
    for threshold in (0, 10_000, 30_000, 61_000):
        slider(widget).fill(str(threshold))
        session = load_session(path, threshold)
        drops = sorted({*session.resets, *session.real_falls}, key=lambda drop: drop.line)
        labels = [f"{tokens(drop.before)} → {tokens(drop.after)}" for drop in drops]
        runs = ", ".join(f"{len(run)} in lines {run[0]}–{run[-1]}" for run in session.clusters)
        expect(widget.locator("tbody td:nth-child(3)")).to_have_text(labels)
        expect(counts(widget)).to_contain_text(f"Risk by count: {session.risk}")
        expect(widget).to_contain_text(f"Base level: {tokens(session.base_level)},")
        expect(widget).to_contain_text(f"Clusters: {runs or 'none'}.")


def test_markup_stays_text_in_every_view_of_an_export(open_export, tmp_path):
    path = write_hostile(tmp_path)
    timeline = SessionTimeline([path, write(tmp_path / "constructor", prompt()), HOSTILE])
    timeline.labels, timeline.affected = {path.name: "bad"}, {path.name: [HOSTILE]}
    widget = open_export(timeline)
    assert widget.page.title() == "Signs of lost reads in 1 of 2 sessions."
    for text in (path.name, f"Claude Code {HOSTILE}", f"Subagent {HOSTILE}", f"/repo/{HOSTILE}"):
        expect(widget).to_contain_text(text)
    widget.page.mouse.click(*point_at(widget, "lost reads", 1))
    expect(widget.get_by_role("region", name="Selection")).to_contain_text("<b>$x$ &amp; %{y}<i>")
    point_at(widget, "lost reads", 0)
    expect(widget.locator(".hovertext")).to_contain_text(HOSTILE.removeprefix("</"))
    for tab in ("All timelines", "Resets", "Reads", "Six questions"):
        open_tab(widget, tab)
        expect(widget.locator("img, script, b, i")).to_have_count(0)
    widget.get_by_role("button", name="constructor", exact=True).click()
    expect(widget).to_contain_text("Too little is recorded to tell")


def test_the_table_sorts_and_every_view_is_accessible(open_export, examples, serious_violations):
    widget = open_export(SessionTimeline(examples))
    first = widget.get_by_role("table", name="Sessions").locator("td").first
    for expected in ("lost-reads.jsonl", "cache-misses.jsonl"):
        widget.get_by_role("button", name="Risk", exact=True).click()
        expect(first).to_have_text(expected)
    widget.get_by_role("button", name="payments.md").click()
    for tab in ("Timeline", "All timelines", "Resets", "Reads", "Six questions"):
        open_tab(widget, tab)
        assert serious_violations(widget) == []


def test_a_long_session_draws_every_reset_and_labels_them_when_zoomed(open_export, tmp_path):
    lines = (response(20_000 + turn % 100 * 1000) for turn in range(50_000))
    widget = open_export(SessionTimeline(write(tmp_path / "s.jsonl", *lines)))
    assert drawn(widget, "real falls") == list(range(101, 50_000, 100))
    assert len(drawn(widget, "total")) < 6000
    x, y = point_at(widget, "real falls", 200)
    widget.page.mouse.down()
    widget.page.mouse.move(x + 25, y, steps=3)
    widget.page.mouse.up()
    expect(widget.get_by_text("119K → 20K").first).to_be_visible()
    widget.get_by_role("button", name="Zoom out").click()
    expect(widget.locator(".annotation")).to_have_count(0)
