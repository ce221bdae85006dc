"""Retake the README's picture in a real JupyterLab."""

from pathlib import Path

from scripts.lab import open_lab

TARGET = Path(__file__).parents[1] / "docs" / "lesson.png"

if __name__ == "__main__":
    with open_lab() as lab:
        lab.execute("from algebench_widgets import FunctionAnalysis")
        widget = lab.show('FunctionAnalysis("x^3/(e^x-1)")')
        widget.locator(".scatterlayer .js-line").first.wait_for(state="attached")
        lab.page.evaluate("document.fonts.ready")
        lab.page.locator(".jp-Cell").last.screenshot(path=TARGET)
