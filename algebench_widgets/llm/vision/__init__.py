"""A vision model, as a second witness to a picture and for questions beyond the measurements."""

from algebench_widgets.llm.vision.client import VisionClient, VisionError
from algebench_widgets.llm.vision.solve import PICTURE_QUESTION, solve
from algebench_widgets.llm.vision.testify import testify

__all__ = ["PICTURE_QUESTION", "VisionClient", "VisionError", "solve", "testify"]
