"""A tool's handle to painted frame in a real JupyterLab, against FigureWidget with observe.

The clock is that of benchmarks.sliders. FigureWidget has no handle, so a slider moves its point
and its bound. Both sides redraw the construction and write out its number at each move.
"""

from statistics import median, quantiles

from playwright.sync_api import Locator

from benchmarks.sliders import drag_latencies
from scripts.lab import open_lab

# A handle snaps to round numbers, so a shorter move might change nothing.
HANDLE_PIXELS = 8

OURS = """
from algebench_widgets import FunctionAnalysis
FunctionAnalysis("sqrt(x) + ln(1 + x)/2", window=(0, 10), tools={tools}, timeout=60)
"""

BASELINE = """
import ipywidgets, numpy as np, plotly.graph_objects as go
f, df = lambda x: np.sqrt(x) + np.log(1 + x) / 2, lambda x: 0.5 / np.sqrt(x) + 0.5 / (1 + x)
xs = np.linspace(0, 10, 400)
figure = go.FigureWidget([go.Scatter(x=xs, y=f(xs)), go.Scatter(mode="lines", fill={fill!r})])
figure.update_layout(xaxis_range=[0, 10], yaxis_range=[0, 5], showlegend=False, height=440)
slider = ipywidgets.FloatSlider(3, min=0, max=9, step=0.01, layout={{"width": "500px"}})
readout = ipywidgets.Label()
def redraw(_):
    a = slider.value
    {work}
    with figure.batch_update():
        figure.data[1].x, figure.data[1].y = x, y
    readout.value = f"{{result:.6g}}"
redraw(None)
slider.observe(redraw, "value")
ipywidgets.VBox([figure, slider, readout])
"""

TANGENT = "x = np.array([0, 10]); y, result = f(a) + df(a) * (x - a), df(a)"
# As one filled outline, which Plotly redraws faster than it does 1,000 bars.
RECTANGLES = (
    "edges = np.linspace(0, a, 1001); tops = f(edges[:-1]); result = tops.sum() * a / 1000; "
    "x = np.repeat(edges, 3)[1:-2]; y = np.stack([0 * tops, tops, tops], 1).ravel()"
)

CASES = (
    ("A tangent", {"tangent": {"at": 3}}, "Point of tangency", TANGENT, "none"),
    (
        "1,000 rectangles",
        {"riemann": {"on": (0, 3), "n": 1000}},
        "Second bound",
        RECTANGLES,
        "tozeroy",
    ),
)


def _row(name: str, times: list[float]) -> str:
    return f"  {name:30}{median(times):10.1f}{quantiles(times, n=10)[-1]:10.1f}"


def _handle(output: Locator, label: str) -> Locator:
    return output.locator(f'.ab-handle[aria-label="{label}"]')


def main() -> None:
    with open_lab() as lab:
        for name, tools, label, work, fill in CASES:
            lab.reset()
            output = lab.run(OURS.format(tools=tools))
            ours = drag_latencies(output, _handle(output, label), HANDLE_PIXELS)
            lab.reset()
            output = lab.run(BASELINE.format(work=work, fill=fill))
            baseline = drag_latencies(output, output.locator(".noUi-base"))
            print(f"{name + ', input to painted frame':32}\n{'median ms':>42}{'90th pct':>10}")
            print(_row("FunctionAnalysis", ours))
            print(_row("FigureWidget with observe", baseline))
            print(f"  {median(baseline) / median(ours):.1f}× faster at the median (target: 5×)")


if __name__ == "__main__":
    main()
