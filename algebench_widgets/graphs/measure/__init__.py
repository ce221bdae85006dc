"""Measure a picture, one stage to a file. Only this package needs the `graphs` extra.

canvas ─▶ lines, words ─▶ labels ─▶ plot, scales ─▶ layout
layout ─▶ pens ─▶ guides ─▶ paths, dots, arrows ─▶ strokes ─▶ asymptotes, doubts ─▶ curves
"""

from algebench_widgets.graphs.measure.pipeline import measure

__all__ = ["measure"]
