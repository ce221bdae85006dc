"""Time the timeline's slider at 50,000 responses, against the same page at 500.

Usage: python -m benchmarks.session_page

Each step of the slider changes the set of resets, and is timed until its frame is painted.
"""

import random
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from algebench_widgets.sessions.synthetic import SyntheticSession
from algebench_widgets.widgets.session.widget import SessionTimeline
from scripts.chromium import chromium

TURNS_BETWEEN_RESETS = 50

_DRAG = """async (slider) => {
  const times = [];
  for (let step = 0; step < 30; step++) {
    const start = performance.now();
    slider.value = step % 2 ? 10_000 : 60_000;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    times.push(performance.now() - start);
  }
  return times;
}"""


def write_session(path: Path, responses: int) -> None:
    chance = random.Random(0)
    session = SyntheticSession("benchmark")
    with path.open("wb") as file:
        for run in range(responses // TURNS_BETWEEN_RESETS):
            for _ in range(TURNS_BETWEEN_RESETS // 5):
                session.read({f"/repo/file_{chance.randrange(500)}.py": chance.randrange(50, 900)})
                for _ in range(4):
                    session.reply(1_000)
            if run % 3 == 2:
                session.compact()
            session.miss_cache()
            file.write(session.take_lines())


def measure(browser: Browser, responses: int) -> float:
    with TemporaryDirectory() as folder:
        path = Path(folder, "session.jsonl")
        write_session(path, responses)
        timeline = SessionTimeline(path)
        export = timeline.to_html(Path(folder, "session.html"))
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        start = time.perf_counter()
        page.goto(export.as_uri())
        page.locator(".point").first.wait_for()
        opened = time.perf_counter() - start
        step: float = median(page.get_by_role("slider", name="Threshold").evaluate(_DRAG))
        page.close()
        resets, size = len(timeline.to_records()), export.stat().st_size / 10**6
    print(f"{responses:9,}{resets:8,}{size:7.1f} MB{opened:8.1f} s{step:11.0f} ms")
    return step


def main() -> None:
    print(f"{'responses':>9}{'resets':>8}{'export':>10}{'opens in':>10}{'slider step':>14}")
    with chromium() as browser:
        short, long = (measure(browser, responses) for responses in (500, 50_000))
    print(f"A hundred times the responses takes {long / short:.1f} times as long a step.")


if __name__ == "__main__":
    main()
