"""Retake the manual's pictures in a real JupyterLab."""

import re
from pathlib import Path

from playwright.sync_api import Locator

from scripts.lab import open_lab

DOCS = Path(__file__).parents[1] / "docs"
PLANCK = r"""FunctionAnalysis(
    r"B(\lambda) = \frac{2 h c^2}{\lambda^5 (e^{h c/(\lambda k_B T)} - 1)}",
    values={"T": ["4000 K", "5000 K", "5800 K"], "h": "real", "c": "real", "k_B": "real"},
    units={"lambda": "nm", "B": "kW/(m^2 nm)"},
    glossary={"lambda": "wavelength", "B": "radiance"},
    title="Sunlight and cooler stars",
)"""
# Each picture's cell, and how many worked steps it shows.
CELLS = {
    "tools": ('FunctionAnalysis("4 - x^2", tools={"riemann": {"on": (0, 2), "n": 8}})', 0),
    "steps": (r'FunctionAnalysis(r"\int_0^\pi x \sin x \, dx")', 3),
    "physics": (PLANCK, 0),
    "curves": ('CurveAnalysis("x^3 + y^3 = 6xy", at=(3, 3))', 0),
}
HEIGHT = 720


def settle(widget: Locator) -> None:
    widget.page.evaluate("document.fonts.ready")
    widget.page.mouse.move(0, 0)
    widget.page.wait_for_timeout(1500)  # Plotly and the exact results come with no event


def main() -> None:
    with open_lab() as lab:
        lab.execute("from algebench_widgets import CurveAnalysis, FunctionAnalysis")
        settle(lab.show('FunctionAnalysis("x^3/(e^x-1)", seed=1)'))
        lab.page.locator(".jp-Cell").last.locator(".ab-root").screenshot(path=DOCS / "lesson.png")
        for name, (cell, steps) in CELLS.items():
            lab.reset()
            widget = lab.show(f"from algebench_widgets import *\n{cell}")
            for _ in range(steps):
                widget.get_by_role("button", name=re.compile("(First|Next) step")).click()
            settle(widget)
            box = widget.bounding_box()
            assert box is not None
            box["height"] = HEIGHT
            lab.page.screenshot(path=DOCS / f"{name}.png", clip=box)


if __name__ == "__main__":
    main()
