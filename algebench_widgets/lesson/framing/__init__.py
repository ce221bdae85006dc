"""Choose the ranges that show what a curve does."""

from algebench_widgets.lesson.framing.horizontal import frame_x, natural_scale
from algebench_widgets.lesson.framing.rounding import rounded_out
from algebench_widgets.lesson.framing.vertical import frame_y

__all__ = ["frame_x", "frame_y", "natural_scale", "rounded_out"]
