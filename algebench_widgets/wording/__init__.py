"""Sentences about findings. The code below this package decides, and holds no prose."""

from algebench_widgets.wording.outline import Row, Section
from algebench_widgets.wording.sections import describe
from algebench_widgets.wording.unknowns import why_unknown

__all__ = ["Row", "Section", "describe", "why_unknown"]
