"""Slider input to painted frame in a real JupyterLab, against FigureWidget with observe.

Both charts draw a damped oscillation and its two envelopes. The mouse drags a slider, and the
clock runs from the browser's own timestamp on each move to the end of the first frame in which
the curve has changed. Also timed: from running a cell to its painted page, in a warm kernel.
"""

from statistics import median, quantiles

from playwright.sync_api import Locator

from scripts.lab import PANEL, Lab, open_lab

MOVES = 40
STEP_PIXELS = 4

OURS = """
from algebench_widgets import FunctionAnalysis
FunctionAnalysis(
    "A e^(-b t) cos(omega t)",
    values={"A": 1, "b": 0.3, "omega": 4},
    proposal={"views": [{"x_range": [0, 10], "companions": ["A e^(-b t)", "-A e^(-b t)"]}]},
)
"""

BASELINE = """
import ipywidgets, numpy as np, plotly.graph_objects as go
t = np.linspace(0, 10, 400)
figure = go.FigureWidget([go.Scatter(x=t, y=t, mode="lines") for _ in range(3)])
figure.update_layout(yaxis_range=[-1.2, 1.2], showlegend=False, height=440)
slider = ipywidgets.FloatSlider(0.3, min=0, max=0.9, step=0.005, layout={"width": "500px"})
def redraw(_):
    envelope = np.exp(-slider.value * t)
    with figure.batch_update():
        for trace, y in zip(figure.data, (envelope * np.cos(4 * t), envelope, -envelope)):
            trace.y = y
redraw(None)
slider.observe(redraw, "value")
ipywidgets.VBox([figure, slider])
"""

FORMULAS = (
    "x^3/(e^x-1)",
    "x^3 - 3x + 1",
    "(x^2-1)/(x^2-4)",
    "v_0 t - g t^2/2",
    "x e^(-x^2)",
    "sin(x) + cos(2x)",
    "x ln(x)",
)

CURVE = ".js-line, .ab-line, .contourlevel > path"

# A task posted from an animation frame runs once that frame has been painted.
_WATCH = f"""(output) => {{
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => {{
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(performance.now());
    channel.port2.postMessage(null);
  }}));
  const paths = () => [...output.querySelectorAll("{CURVE}")];
  const shape = () => paths().map((path) => path.getAttribute("d")).join();
  const before = shape();
  window.latency = new Promise((resolve) => {{
    let input;
    const note = (event) => {{ input = event.timeStamp }};
    addEventListener("pointermove", note, {{ capture: true, once: true }});
    const observer = new MutationObserver(() => {{
      if (input === undefined || shape() === before) return;
      observer.disconnect();
      painted().then((end) => resolve(end - input));
    }});
    observer.observe(output, {{ subtree: true, childList: true, attributeFilter: ["d"] }});
  }});
}}"""

TIME_CELL = f"""async (source) => {{
  const notebook = {PANEL}.content;
  const metadata = {{ trusted: true }};
  notebook.model.sharedModel.addCell({{ cell_type: "code", source, metadata }});
  notebook.activeCellIndex = notebook.widgets.length - 1;
  const cell = notebook.activeCell;
  await cell.ready;
  const start = performance.now();
  window.jupyterapp.commands.execute("notebook:run-cell");
  while (!cell.node.querySelector("{CURVE}")) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}}"""


def drag_latencies(output: Locator, track: Locator, step: int = STEP_PIXELS) -> list[float]:
    """Milliseconds for each move of a drag that starts on the thumb, a third of the way along."""
    page = output.page
    output.locator(CURVE).first.wait_for()
    track.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    box = track.bounding_box()
    assert box is not None
    x, y = box["x"] + box["width"] / 3, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + step, y)
    page.wait_for_timeout(500)
    latencies = []
    for move in range(2, MOVES + 2):
        output.evaluate(_WATCH)
        page.mouse.move(x + move * step, y)
        latencies.append(float(page.evaluate("window.latency")))
        # Uneven, so that the moves do not fall into step with the display's frames.
        page.wait_for_timeout(40 + move * 7 % 17)
    page.mouse.up()
    return latencies


def cell_times(lab: Lab) -> list[float]:
    """Milliseconds from Run to painted page, for formulas that the kernel has not seen."""
    times = []
    for formula in FORMULAS:
        lab.reset()
        lab.execute("from algebench_widgets import FunctionAnalysis")
        times.append(float(lab.page.evaluate(TIME_CELL, f"FunctionAnalysis({formula!r})")))
        lab.page.wait_for_timeout(500)
    return times


def main() -> None:
    with open_lab() as lab:
        output = lab.run(OURS)
        ours = drag_latencies(output, output.get_by_role("slider", name="b", exact=True))
        lab.reset()
        output = lab.run(BASELINE)
        baseline = drag_latencies(output, output.locator(".noUi-base"))
        cells = cell_times(lab)

    print(f"{'slider input to painted frame':32}{'median ms':>10}{'90th pct':>10}")
    for name, times in (("FunctionAnalysis", ours), ("FigureWidget with observe", baseline)):
        print(f"{name:32}{median(times):10.1f}{quantiles(times, n=10)[-1]:10.1f}")
    print(f"{median(baseline) / median(ours):.1f}× faster at the median (target: 5×)")
    print(f"Warm cell to painted page: median {median(cells):.0f} ms, slowest {max(cells):.0f} ms")


if __name__ == "__main__":
    main()
