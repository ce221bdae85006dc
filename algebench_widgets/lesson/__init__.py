"""Turn a report into a lesson: propose by rules, then check whatever anyone proposes."""

from algebench_widgets.lesson.build import BuiltLesson, adopt_proposal, build_lesson, retell
from algebench_widgets.lesson.context import Context
from algebench_widgets.lesson.lesson import Annotation, Companion, Lesson, Variable, View
from algebench_widgets.lesson.proposal import (
    Proposal,
    ProposedAnnotation,
    ProposedCompanion,
    ProposedView,
    RankedFeature,
)
from algebench_widgets.lesson.request import LessonRequest
from algebench_widgets.lesson.trail import Construction, Note

__all__ = [
    "Annotation",
    "BuiltLesson",
    "Companion",
    "Construction",
    "Context",
    "Lesson",
    "LessonRequest",
    "Note",
    "Proposal",
    "ProposedAnnotation",
    "ProposedCompanion",
    "ProposedView",
    "RankedFeature",
    "Variable",
    "View",
    "adopt_proposal",
    "build_lesson",
    "retell",
]
