"""Turn a report into a lesson: propose by rules, then check whatever anyone proposes."""

from algebench_widgets.lesson.lesson import Annotation, Companion, Lesson, Variable, View
from algebench_widgets.lesson.proposal import (
    Proposal,
    ProposedAnnotation,
    ProposedCompanion,
    ProposedView,
    RankedFeature,
)
from algebench_widgets.lesson.trail import Construction, Note

__all__ = [
    "Annotation",
    "Companion",
    "Construction",
    "Lesson",
    "Note",
    "Proposal",
    "ProposedAnnotation",
    "ProposedCompanion",
    "ProposedView",
    "RankedFeature",
    "Variable",
    "View",
]
