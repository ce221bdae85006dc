"""Measure a picture, one stage to a file. Only this package needs the `graphs` extra.

canvas ─▶ lines, grids, words ─▶ labels ─▶ plot, scales ─▶ layout
layout ─▶ network ─▶ segmentation ─▶ spots, guides, paths
paths ─▶ following, joins ─▶ ends ─▶ strokes ─▶ asymptotes, key_points ─▶ curves

Sizes are relative to what the picture itself gives: its grain, its text and its strokes.
"""

from algebench_widgets.graphs.measure.pipeline import measure

__all__ = ["measure"]
