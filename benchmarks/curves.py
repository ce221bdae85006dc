"""Plane curves: reports against an independent oracle, and a slider against FigureWidget.

`python -m benchmarks.curves sheet.png` draws the named curves on a contact sheet instead.
The slider is timed as in sliders.py. The baseline redraws a contour of 160 by 120 values.
"""

import sys
import time
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PIL import Image

from algebench_widgets import CurveAnalysis
from benchmarks.sliders import drag_latencies
from scripts.lab import open_lab
from tests.planes.named_curves import NAMES, typed
from tests.planes.oracle import faults_in, implicit_faults, random_conic

CONICS = 200
COLUMNS, CELL = 6, (400, 250)

OURS = """
from algebench_widgets import CurveAnalysis
CurveAnalysis("x^3 + y^3 = 3 a x y", values={"a": 2}, window=((-8, 8), (-6, 6)))
"""

BASELINE = """
import ipywidgets, numpy as np, plotly.graph_objects as go
xs, ys = np.linspace(-8, 8, 160), np.linspace(-6, 6, 120)
x, y = np.meshgrid(xs, ys)
zero = {"start": 0, "end": 0, "size": 1, "coloring": "lines"}
figure = go.FigureWidget([go.Contour(x=xs, y=ys, z=x, contours=zero, showscale=False)])
figure.update_layout(height=440)
slider = ipywidgets.FloatSlider(2, min=0, max=6, step=0.02, layout={"width": "500px"})
def redraw(_):
    figure.data[0].z = x**3 + y**3 - 3 * slider.value * x * y
redraw(None)
slider.observe(redraw, "value")
ipywidgets.VBox([figure, slider])
"""


def check_reports() -> None:
    seconds, right = [], 0
    for name in NAMES:
        start = time.perf_counter()
        report = CurveAnalysis(typed(name), timeout=30).report.to_dict()
        seconds.append(time.perf_counter() - start)
        right += not (faults := faults_in(name, report))
        if faults:
            print(f"  {name}: {'; '.join(faults)}")
    print(f"Named curves that agree with the oracle: {right} of {len(NAMES)}")
    print(f"  whole widget: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    chance, right = Random(0), 0
    for _ in range(CONICS):
        text, name = random_conic(chance)
        report = CurveAnalysis(f"{text} = 0").report.to_dict()
        faults = implicit_faults(text, report) + ["misnamed"] * (report["shape"]["name"] != name)
        right += not faults
        if faults:
            print(f"  {text} = 0: {'; '.join(faults)}")
    print(f"Random conics that agree: {right} of {CONICS}")


def time_slider() -> None:
    with open_lab() as lab:
        output = lab.run(OURS)
        ours = drag_latencies(output, output.get_by_role("slider", name="a", exact=True))
        lab.reset()
        output = lab.run(BASELINE)
        baseline = drag_latencies(output, output.locator(".noUi-base"))
    print(f"{'slider input to painted frame':32}{'median ms':>10}{'90th pct':>10}")
    for name, times in (("CurveAnalysis", ours), ("FigureWidget contour", baseline)):
        print(f"{name:32}{median(times):10.1f}{quantiles(times, n=10)[-1]:10.1f}")
    print(f"{median(baseline) / median(ours):.1f}× faster at the median (target: 5×)")


def draw_sheet(path: str) -> None:
    sheet = Image.new("RGB", (COLUMNS * CELL[0], -(-len(NAMES) // COLUMNS) * CELL[1]), "white")
    with TemporaryDirectory() as folder:
        for index, name in enumerate(NAMES):
            drawn = CurveAnalysis(typed(name), title=name).to_image(Path(folder, "curve.png"))
            row, column = divmod(index, COLUMNS)
            picture = Image.open(BytesIO(drawn.read_bytes())).resize(CELL)
            sheet.paste(picture, (column * CELL[0], row * CELL[1]))
    sheet.save(path)


if __name__ == "__main__":
    if sys.argv[1:]:
        draw_sheet(sys.argv[1])
    else:
        check_reports()
        time_slider()
