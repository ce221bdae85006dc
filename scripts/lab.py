"""Drive a notebook in a real JupyterLab, for the browser tests, benchmarks and screenshots."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from playwright.sync_api import Browser, ConsoleMessage, Locator, Page

from scripts.chromium import chromium
from scripts.jupyter_server import Server, jupyter_server

PATIENCE_MS = 60_000
RELOADS = 4
PANEL = "window.jupyterapp?.shell.currentWidget"

_RUN_CELL = f"""async (source) => {{
  const notebook = {PANEL}.content;
  const index = notebook.widgets.length;
  const cell = {{ cell_type: "code", source, metadata: {{ trusted: true }} }};
  notebook.model.sharedModel.addCell(cell);
  notebook.activeCellIndex = index;
  notebook.deselectAll();
  await window.jupyterapp.commands.execute("notebook:run-cell");
  const error = notebook.model.cells.get(index).outputs.toJSON().find((output) => output.ename);
  return {{ index, error: error ? `${{error.ename}}: ${{error.evalue}}` : null }};
}}"""

_EXECUTE = f"""async (code) => {{
  const future = {PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
  let printed = "";
  future.onIOPub = ({{ content }}) => {{ if (content.name === "stdout") printed += content.text }};
  const {{ content }} = await future.done;
  if (content.status !== "ok") throw new Error(`${{content.ename}}: ${{content.evalue}}`);
  return printed;
}}"""

_CLOSE_WIDGETS = """
import ipywidgets.widgets.widget as base
live = list(base._instances.values())
kept = [part for w in live if type(w).__name__ == "SharedBundle" for part in (w, w.layout)]
for widget in live:
    if widget not in kept:
        widget.close()
%reset -f
"""


def collect_errors(page: Page) -> list[str]:
    """A list that fills with the page's console errors and uncaught exceptions."""
    errors: list[str] = []

    def on_console(message: ConsoleMessage) -> None:
        if message.type == "error":
            errors.append(f"{message.text} ({message.location['url']})")

    page.on("console", on_console)
    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    return errors


def wait_until(element: Locator, predicate: str) -> None:
    """Playwright's own wait polls with `eval`, which an exported page's policy forbids."""
    for _ in range(PATIENCE_MS // 100):
        if element.evaluate(predicate):
            return
        element.page.wait_for_timeout(50)
    raise TimeoutError(f"Never became true: {predicate}")


class Lab:
    """One open notebook with a kernel of its own."""

    def __init__(self, browser: Browser, server: Server, route: str = "doc/tree") -> None:
        self.folder = server.folder
        self.path = server.folder / f"{secrets.token_hex(4)}.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        empty = {"cells": [], "metadata": {"kernelspec": kernel}, "nbformat": 4}
        self.path.write_text(json.dumps(empty | {"nbformat_minor": 5}))
        context = browser.new_context(
            viewport={"width": 1200, "height": 1400},
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.errors = collect_errors(self.page)
        self.page.goto(f"{server.address}/{route}/{self.path.name}?token={server.token}")
        self._wait_until_ready()

    def run(self, code: str) -> Locator:
        """Run code in a new cell, and return that cell's output area."""
        outcome = self.page.evaluate(_RUN_CELL, code)
        if outcome["error"]:
            raise RuntimeError(outcome["error"])
        return self.page.locator(".jp-Cell").nth(outcome["index"]).locator(".jp-Cell-outputArea")

    def show(self, code: str) -> Locator:
        """Run a cell that ends in one of our widgets, and return the widget once it is drawn."""
        widget = self.run(code).locator(".ab-root").first
        widget.wait_for()
        return widget

    def execute(self, code: str) -> str:
        """Run code in the kernel, outside any cell, and return what it prints."""
        return str(self.page.evaluate(_EXECUTE, code))

    def value(self, expression: str) -> Any:
        """The value of a Python expression, through JSON."""
        code = f"print(__import__('json').dumps({expression}, default=str))"
        return json.loads(self.execute(code))

    def wait_for(self, condition: str) -> None:
        """Wait until a Python expression is true."""
        for _ in range(PATIENCE_MS // 200):
            if self.value(f"bool({condition})"):
                return
            self.page.wait_for_timeout(100)
        raise TimeoutError(f"Never became true: {condition}")

    def command(self, name: str, **arguments: object) -> None:
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def save(self) -> None:
        self.page.evaluate(f"() => {PANEL}.context.save()")

    def reload(self) -> None:
        """Reload the page, again if JupyterLab's widget manager loses its race (docs/hosts.md)."""
        self.save()
        for _ in range(RELOADS):
            self.errors[:] = [error for error in self.errors if "model not found" not in error]
            self.page.reload()
            self._wait_until_ready()
            self.page.get_by_text("Loading widget...").first.wait_for(state="detached")
            if not self.page.get_by_text("model not found").count():
                return

    def stop_kernel(self) -> None:
        self.page.evaluate(f"() => {PANEL}.sessionContext.shutdown()")

    def set_theme(self, theme: Literal["light", "dark"]) -> None:
        wanted = self.page.locator(f"body[data-jp-theme-light={json.dumps(theme == 'light')}]")
        if not wanted.count():
            self.command("apputils:change-theme", theme=f"JupyterLab {theme.title()}")
            wanted.wait_for(state="attached")
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def set_width(self, width: int, height: int = 1400) -> None:
        self.page.set_viewport_size({"width": width, "height": height})

    def screenshots(self, widget: Locator, stem: str | Path) -> None:
        """Write STEM-dark-600.png and its three siblings."""
        themes: tuple[Literal["light", "dark"], ...] = ("dark", "light")
        for theme in themes:
            self.set_theme(theme)
            for width in (600, 1200):
                self.set_width(width, height=2400)
                self.page.wait_for_timeout(700)  # a resize redraws with no event to wait for
                widget.screenshot(path=f"{stem}-{theme}-{width}.png")
        self.set_width(1200)

    def reset(self) -> None:
        """Make the notebook as good as new, in a fraction of the time that a new one takes."""
        self.page.evaluate(
            f"""() => {{
              const cells = {PANEL}.content.model.sharedModel;
              cells.deleteCellRange(1, cells.cells.length);
            }}"""
        )
        if not self.page.evaluate(f"() => !!{PANEL}.sessionContext.session"):
            self.page.evaluate(
                f"async () => {{ await {PANEL}.sessionContext.changeKernel({{name: 'python3'}}) }}"
            )
            self.reload()
        self.execute(_CLOSE_WIDGETS)
        self.set_theme("light")
        self.set_width(1200)
        self.errors.clear()

    def _wait_until_ready(self) -> None:
        self.page.wait_for_function(
            f"() => {PANEL}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'"
        )
        self.page.evaluate(
            f"async () => {{ await window.jupyterapp.restored; await {PANEL}.revealed }}"
        )
        self.page.evaluate("() => window.jupyterapp.shell.collapseLeft()")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.execute("pass")


@contextmanager
def open_lab() -> Iterator[Lab]:
    """A server, a browser and an empty notebook, all gone on leaving."""
    with jupyter_server() as server, chromium() as browser:
        yield Lab(browser, server)
