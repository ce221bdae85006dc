from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.chromium import chromium
from scripts.jupyter_server import jupyter_server
from scripts.lab import PATIENCE_MS, Lab, collect_errors

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

expect.set_options(timeout=PATIENCE_MS / 2)

# ipywidgets logs the first when a test has stopped the kernel. anywidget logs the second for any
# model that is closed, or kept waiting, within 2 s of opening: a page that this harms goes deaf.
HOSTS_OWN = ("sync message Error: Cannot send", "[anywidget] Failed to initialize model")


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_lab(browser):
    with jupyter_server() as server:
        yield Lab(browser, server)


@pytest.fixture
def lab(shared_lab):
    """An empty notebook in a real JupyterLab. Any console error fails the test."""
    shared_lab.reset()
    yield shared_lab
    assert [e for e in shared_lab.errors if not any(text in e for text in HOSTS_OWN)] == []


@pytest.fixture
def open_export(browser, tmp_path):
    """Export a widget and open the file offline. An error, alert or request fails the test."""
    yield from exports(browser, tmp_path, viewport={"width": 1200, "height": 1400})


@pytest.fixture
def open_on_phone(browser, tmp_path):
    """As `open_export`, on a touch screen 360 px wide. tests/browser/phone.py has the gestures."""
    screen = {"width": 360, "height": 740}
    yield from exports(browser, tmp_path, viewport=screen, is_mobile=True, has_touch=True)


def exports(browser, tmp_path, **device):
    context = browser.new_context(offline=True, **device)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    faults = collect_errors(page)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))

    def open_export(widget):
        page.goto(widget.to_html(tmp_path / "export.html").as_uri())
        root = page.locator(".ab-root").first
        root.wait_for()
        return root

    yield open_export
    context.close()
    assert faults == []


@pytest.fixture
def serious_violations():
    """What axe-core finds serious or critical inside a locator."""

    def serious_violations(root):
        root.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = root.evaluate("async (element) => (await axe.run(element)).violations")
        return [
            (violation["id"], node["html"][:200])
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    return serious_violations
