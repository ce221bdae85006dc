"""A small segmentation network, which says what each piece of ink is.

`scripts/ink_network` trains it. `docs/graph-reading.md` says where the weights come from.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime

from algebench_widgets.graphs.measure.arrays import Plane

WEIGHTS = Path(__file__).with_name("ink.onnx")
_STRIDE = 16


class Layers(NamedTuple):
    """How likely each pixel is to be each thing, from 0 to 1.

    A line is marked along its middle, about three pixels wide, also between its dashes and under
    whatever is drawn over it. A dot or an arrowhead is marked by a spot at its middle.
    """

    curve: Any
    axis: Any
    grid: Any  # with ticks and the frame
    guide: Any
    text: Any
    open: Any
    closed: Any
    arrow: Any


def normalised(colours: Plane) -> Plane:
    """Zero for paper and about one for the darkest ink, whether the paper is light or dark."""
    paper = np.median(colours[::7, ::7].reshape(-1, 3), axis=0).astype(np.float32)
    ink = (paper - colours) * (1 if paper.mean() > 110 else -1)
    return np.asarray(ink / max(float(np.percentile(ink[::3, ::3], 99.8)), 60.0), np.float32)


def find_layers(colours: Plane) -> Layers:
    height, width = colours.shape[:2]
    margins = (0, 0), (0, -height % _STRIDE), (0, -width % _STRIDE)
    padded = np.pad(normalised(colours).transpose(2, 0, 1), margins)
    [planes] = open_model(WEIGHTS).run(None, {"picture": padded[None]})[0]
    return Layers(*planes[:, :height, :width])


@cache
def open_model(model: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_cpu_mem_arena = False  # or the memory of the largest picture is kept for good
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
