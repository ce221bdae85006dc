"""Measure a picture of a graph, and answer questions from the measurements."""

from algebench_widgets.graphs.block import parse_evidence_block
from algebench_widgets.graphs.calibration import AxisScale, Calibration
from algebench_widgets.graphs.derive import derive_evidence
from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.graphs.example import draw_graph
from algebench_widgets.graphs.extract import extract_evidence, read_picture
from algebench_widgets.graphs.image import ImageError, ImageSource, load_image
from algebench_widgets.graphs.reading import Reading

__all__ = [
    "AxisScale",
    "Calibration",
    "Evidence",
    "ImageError",
    "ImageSource",
    "Reading",
    "derive_evidence",
    "draw_graph",
    "extract_evidence",
    "load_image",
    "parse_evidence_block",
    "read_picture",
]
