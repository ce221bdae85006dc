"""Jupyter widgets for teaching functions and graphs.

>>> from algebench_widgets import FunctionAnalysis
>>> FunctionAnalysis("x^3/(e^x-1)")  # doctest: +SKIP
"""

from importlib import import_module
from typing import Any

from algebench_widgets.errors import InputError

__version__ = "0.1.0"

# Imported on first use, so that a timeline never pays for SymPy, nor a formula for OCR.
_HOMES = {
    "analyze": "cas",
    "FunctionAnalysis": "widgets.function_analysis",
    "Quiz": "widgets.quiz",
    "extract_evidence": "graphs",
    "parse_evidence_block": "graphs",
    "GraphEvidence": "widgets.graph_evidence",
    "load_session": "sessions",
    "SessionTimeline": "widgets.session_timeline",
}

__all__ = ["InputError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
