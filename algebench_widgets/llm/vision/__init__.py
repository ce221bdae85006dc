"""A vision model, for a second reading of a picture and for questions beyond the measurements."""

from algebench_widgets.llm.vision.reading import ask_for_reading
from algebench_widgets.llm.vision.solve import PICTURE_QUESTION, solve

__all__ = ["PICTURE_QUESTION", "ask_for_reading", "solve"]
