"""The first lesson in a fresh kernel and a fresh page, and a reload, against the first release."""

import compileall
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.sliders import CURVE, TIME_CELL
from scripts.chromium import chromium
from scripts.jupyter_server import jupyter_server
from scripts.lab import PANEL, Lab

ROOT = Path(__file__).parents[1]
RELEASE = "429cdb5"
RUNS = 7
CELL = 'from algebench_widgets import FunctionAnalysis\nFunctionAnalysis("x^3/(e^x-1)")'

# The manager asks for every widget's state, as it does after a reload.
_TIME_RESTORE = f"""async () => {{
  const comm = {PANEL}.sessionContext.session.kernel.createComm("jupyter.widget.control");
  const start = performance.now();
  const answered = new Promise((resolve) => {{ comm.onMsg = resolve }});
  comm.open({{}}, {{ version: "1.0.0" }});
  comm.send({{ method: "request_states" }});
  await answered;
  return performance.now() - start;
}}"""


@contextmanager
def released() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        tree = subprocess.run(
            ["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True
        )
        subprocess.run(["tar", "-x"], input=tree.stdout, cwd=folder, check=True)
        Path(folder, "node_modules").symlink_to(ROOT / "node_modules")
        subprocess.run(["node", "js/build.js"], cwd=folder, check=True)
        yield Path(folder)


def milliseconds(lab: Lab, checkout: Path) -> tuple[float, float]:
    """From Run to the painted curve, and for the widgets' state to reach a reloaded page."""
    lab.execute(f"import sys; sys.path.insert(0, {str(checkout)!r})")
    lab.page.wait_for_timeout(1500)
    first = float(lab.page.evaluate(TIME_CELL, CELL))
    assert lab.value("sys.modules['algebench_widgets'].__file__").startswith(str(checkout))
    lab.page.locator(CURVE).first.wait_for(state="attached")
    lab.page.wait_for_timeout(1000)
    restore = float(lab.page.evaluate(_TIME_RESTORE))
    lab.stop_kernel()
    lab.page.context.close()
    return first, restore


def main() -> None:
    with released() as release, jupyter_server() as server, chromium() as browser:
        checkouts = {RELEASE: release, "now": ROOT}
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in checkouts}
        for checkout in checkouts.values():
            compileall.compile_dir(checkout / "algebench_widgets", quiet=1)  # as pip does
        for _ in range(RUNS):
            for name, checkout in checkouts.items():
                times[name].append(milliseconds(Lab(browser, server), checkout))

    print(f"{'median ms':24}{RELEASE:>10}{'now':>10}{'faster':>10}")
    for index, label in enumerate(("first lesson painted", "state after a reload")):
        then, now = (median(run[index] for run in times[name]) for name in checkouts)
        print(f"{label:24}{then:10.0f}{now:10.0f}{then / now:9.1f}×")


if __name__ == "__main__":
    main()
