"""The lesson in hosts other than JupyterLab. `make test-hosts` installs them and runs this."""

import re
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from scripts.jupyter_server import free_port, jupyter_server, serving
from scripts.lab import PATIENCE_MS, Lab
from tests.browser.live_lesson import CELL, assert_kernel_answers, assert_slider_moves_curve

MARIMO = """
import marimo
app = marimo.App(width="full")

@app.cell
def _():
    import marimo as mo
    from algebench_widgets import FunctionAnalysis
    fa = mo.ui.anywidget(FunctionAnalysis("x^2 - a", values={"a": 1}, timeout=60))
    fa
    return (fa,)

@app.cell
def _(fa):
    f"moved: {fa.values['a'] != 1}"
    return
"""


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1200, "height": 1400})
    page.set_default_timeout(PATIENCE_MS)
    page.route(re.compile("^https://"), lambda route: route.abort())
    yield page
    page.close()


@pytest.fixture
def notebook(tmp_path):
    path = tmp_path / "lesson.ipynb"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(CELL + "fa")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def test_notebook_7(browser):
    with jupyter_server("notebook") as server:
        lab = Lab(browser, server, route="notebooks")
        widget = lab.show(CELL + "fa")
        assert_slider_moves_curve(widget)
        assert_kernel_answers(widget)


def test_voila(page, notebook, tmp_path):
    port = free_port()
    options = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1", "--theme=dark"]
    with serving([sys.executable, "-m", "voila", str(notebook), *options], port, tmp_path):
        page.goto(f"http://127.0.0.1:{port}")
        widget = page.locator(".ab-root")
        assert_slider_moves_curve(widget)
        assert_kernel_answers(widget)
        expect(widget).to_have_attribute("data-theme", "dark")


def test_marimo(page, tmp_path, monkeypatch):
    port = free_port()
    (tmp_path / "lesson.py").write_text(MARIMO)
    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    options = ["--headless", "--host=127.0.0.1", f"--port={port}"]
    command = [sys.executable, "-m", "marimo", "run", str(tmp_path / "lesson.py"), *options]
    with serving(command, port, tmp_path):
        page.goto(f"http://127.0.0.1:{port}")
        widget = page.locator(".ab-root")
        assert_slider_moves_curve(widget)
        expect(page.get_by_text("moved: True")).to_be_visible()
        assert_kernel_answers(widget)
        # marimo puts a widget in a shadow root, which the page's own styles do not reach.
        expect(widget.locator(".main-svg").first).to_have_css("position", "absolute")
        expect(widget).to_have_css("border-radius", "10px")


def test_nbconvert(page, notebook, tmp_path):
    """nbconvert's page loads the widget manager from CDNs; local copies stand in for them."""
    packages = ["requirejs", "anywidget", "@jupyter-widgets/html-manager"]
    subprocess.run(
        ["npm", "install", "--prefix", tmp_path, "--ignore-scripts", *packages], check=True
    )
    copies = {
        "require.min.js": "requirejs/require.js",
        "embed-amd.js": "@jupyter-widgets/html-manager/dist/embed-amd.js",
        "anywidget@": "anywidget/dist/index.js",
    }
    for url, file in copies.items():
        path = tmp_path / "node_modules" / file
        page.route(re.compile(f"^https://.*{url}"), lambda route, _, p=path: route.fulfill(path=p))
    convert = [sys.executable, "-m", "nbconvert", "--execute", "--to", "html", notebook]
    subprocess.run(convert, check=True)

    page.goto(notebook.with_suffix(".html").as_uri())
    widget = page.locator(".ab-root")
    assert_slider_moves_curve(widget)
    expect(widget).to_contain_text("needs the kernel")
