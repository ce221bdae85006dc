"""Jupyter widgets for teaching functions and graphs.

>>> from algebench_widgets import FunctionAnalysis
>>> FunctionAnalysis("x^3/(e^x-1)")  # doctest: +SKIP
"""

from typing import TYPE_CHECKING, Any

from algebench_widgets.errors import InputError
from algebench_widgets.loading import load

if TYPE_CHECKING:
    from algebench_widgets.analysis import analyze
    from algebench_widgets.graphs import extract_evidence, parse_evidence_block
    from algebench_widgets.homework.quiz_answers import read_answers
    from algebench_widgets.homework.roster import read_roster
    from algebench_widgets.problems import work_out
    from algebench_widgets.sessions import load_session
    from algebench_widgets.widgets.curve.widget import CurveAnalysis
    from algebench_widgets.widgets.function.widget import FunctionAnalysis
    from algebench_widgets.widgets.graph.widget import GraphEvidence
    from algebench_widgets.widgets.homework.widget import Homework
    from algebench_widgets.widgets.quiz.widget import Quiz
    from algebench_widgets.widgets.session.widget import SessionTimeline

__version__ = "0.1.0"

# Imported on first use, so that a timeline never pays for the CAS, nor a formula for OCR.
_HOMES = {
    "analyze": "analysis",
    "work_out": "problems",
    "FunctionAnalysis": "widgets.function.widget",
    "CurveAnalysis": "widgets.curve.widget",
    "Quiz": "widgets.quiz.widget",
    "Homework": "widgets.homework.widget",
    "read_roster": "homework.roster",
    "read_answers": "homework.quiz_answers",
    "extract_evidence": "graphs",
    "parse_evidence_block": "graphs",
    "GraphEvidence": "widgets.graph.widget",
    "load_session": "sessions",
    "SessionTimeline": "widgets.session.widget",
}

__all__ = [
    "CurveAnalysis",
    "FunctionAnalysis",
    "GraphEvidence",
    "Homework",
    "InputError",
    "Quiz",
    "SessionTimeline",
    "analyze",
    "extract_evidence",
    "load_session",
    "parse_evidence_block",
    "read_answers",
    "read_roster",
    "work_out",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(load(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
