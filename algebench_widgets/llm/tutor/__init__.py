"""The tutor: what a model is told about the page, and what the analysis says in its place."""

from algebench_widgets.llm.tutor.page import ChartState, PageState
from algebench_widgets.llm.tutor.quiz import QuizMoment
from algebench_widgets.llm.tutor.request import TutorRequest
from algebench_widgets.llm.tutor.turn import Topic, Turn

__all__ = ["ChartState", "PageState", "QuizMoment", "Topic", "Turn", "TutorRequest"]
