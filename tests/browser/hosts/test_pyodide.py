"""Pyodide under Node, and a JupyterLite site. Both are put together from npm and PyPI alone."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from scripts.jupyter_server import free_port, serving
from tests.browser.live_lesson import CELL, assert_kernel_answers, assert_slider_moves_curve

ROOT = Path(__file__).parents[3]
PYODIDE = "314.0.8"
LITE = ("jupyterlite-pyodide-kernel~=0.8.8", "jupyter-server", "anywidget")
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
# pip judges markers by this machine, so what IPython needs only outside a browser is left out by
# naming each of its dependencies.
PURE = """anywidget asttokens comm decorator executing flexcache flexparser ipython
ipython-pygments-lexers ipywidgets jedi jupyterlab-widgets matplotlib-inline micropip mpmath<1.4
narwhals packaging parso platformdirs prompt-toolkit psygnal pure-eval pygments stack-data
typing-extensions wcwidth"""
PATIENCE_MS = 600_000

RUN = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide();
const [program, ...wheels] = process.argv.slice(2);
for (const wheel of wheels)
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", {
    extractDir: "/lib/python3.14/site-packages",
  });
await pyodide.runPythonAsync(readFileSync(program, "utf8"));
"""
PROGRAM = """
import sys
from algebench_widgets import FunctionAnalysis, Quiz, SessionTimeline, analyze, work_out
from algebench_widgets.sessions import write_examples

assert sys.platform == "emscripten"
print(round(analyze("x^3/(e^x-1)", timeout=60).features.extrema.points[0].location.approx, 4))
print(work_out("integrate x e^x from 0 to 1", timeout=60).to_dict()["answer"]["latex"])
fa = FunctionAnalysis("x^2", tools={"area": {"on": (0, 3)}}, timeout=60)
print(fa.results["area"]["integral"]["latex"], len(Quiz(fa).more_questions(2)), fa.wait())
fa.save("lesson.json")
print(FunctionAnalysis.load("lesson.json").to_html("lesson.html").stat().st_size > 10**6)
write_examples("sessions")
print(len(SessionTimeline("sessions").sessions) > 0)
"""


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Pyodide in node_modules/, and in wheels/ this package with all that it needs."""
    folder = tmp_path_factory.mktemp("pyodide")
    run("npm", "install", "--prefix", folder, "--ignore-scripts", f"pyodide@{PYODIDE}")
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = [name for name in ours if "emscripten" not in name] + PURE.split()
    download = (sys.executable, "-m", "pip", "download", "--no-deps", "--dest=wheels")
    run(*download, *PLATFORM, *names, cwd=folder)
    source = folder / "source"
    for name in run("git", "ls-files", cwd=ROOT).splitlines():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    run(sys.executable, "-m", "build", "--wheel", "--outdir=wheels", source, cwd=folder)
    return folder


def test_lessons_problems_and_timelines_run_under_node(folder):
    (folder / "run.mjs").write_text(RUN)
    (folder / "program.py").write_text(PROGRAM)
    printed = run("node", "run.mjs", "program.py", *folder.glob("wheels/*.whl"), cwd=folder)
    assert printed.splitlines()[-5:] == ["2.8214", "1", "9 2 True", "True", "True"]


def add_pyodide(folder):
    """npm's Pyodide comes with no packages, so micropip is added from PyPI."""
    copy = shutil.copytree(folder / "node_modules/pyodide", folder / "static/pyodide")
    wheel = Path(shutil.copy(next(folder.glob("wheels/micropip-*")), copy))
    lock = json.loads((copy / "pyodide-lock.json").read_text())
    entry = {"file_name": wheel.name, "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest()}
    lock["packages"] = {"micropip": lock["packages"]["micropip"] | entry}
    (copy / "pyodide-lock.json").write_text(json.dumps(lock))


def test_a_jupyterlite_site_gives_a_live_lesson(folder, browser):
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    sources = ("%pip install algebench-widgets", CELL + "fa")
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    (folder / "files").mkdir()
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "files/lesson.ipynb")
    shutil.copytree(folder / "wheels", folder / "pypi")
    # In an environment of its own, or its extension would load into the other tests' JupyterLab.
    uv = (sys.executable, "-m", "uv")
    run(*uv, "venv", f"--python={sys.executable}", "lite", cwd=folder)
    run(*uv, "pip", "install", "--python=lite", *LITE, cwd=folder)
    add_pyodide(folder)
    run(folder / "lite/bin/jupyter-lite", "build", "--output-dir=site", cwd=folder)

    port = free_port()
    serve = [sys.executable, "-m", "http.server", str(port), "-b127.0.0.1", f"-d{folder}/site"]
    with serving(serve, port, folder), browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(re.compile("^https://"), lambda route: route.abort())
        page = context.new_page()
        page.set_viewport_size({"width": 1200, "height": 1400})
        page.goto(f"http://127.0.0.1:{port}/lab/index.html?path=lesson.ipynb")
        page.get_by_text("Python (Pyodide) | Idle").wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
        widget = page.locator(".ab-root")
        widget.or_(page.get_by_text("Traceback")).first.wait_for()
        expect(page.get_by_text("Traceback")).to_have_count(0)
        assert_slider_moves_curve(widget)
        # It would show if None had reached the page as `undefined`.
        expect(widget.get_by_role("button", name="Back to")).to_have_count(0)
        assert_kernel_answers(widget)
