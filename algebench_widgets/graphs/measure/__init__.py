"""Measure a picture, one stage to a file. Only this package needs the `graphs` extra.

canvas ─▶ lines, grids, words ─▶ labels ─▶ plot, scales ─▶ layout
layout ─▶ pens ─▶ guides ─▶ paths, dots ─▶ ends ─▶ strokes ─▶ asymptotes, key_points ─▶ curves

Sizes are relative to what the picture itself gives: its grain, its text and its strokes.
"""

from algebench_widgets.graphs.measure.pipeline import measure

__all__ = ["measure"]
