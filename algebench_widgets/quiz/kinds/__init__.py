"""Every kind of question that the rules can set. Each file lists its own as `KINDS`."""

from importlib import import_module
from typing import Any

from algebench_widgets.quiz.kind import Kind

_FILES = (
    "locations",
    "counts",
    "breaks",
    "ends",
    "signs",
    "symmetry",
    "sets",
    "moved_graphs",
    "parameters",
    "transforms",
    "rates",
    "derivatives",
    "graphs",
)

KINDS: tuple[Kind[Any, Any], ...] = tuple(
    kind for file in _FILES for kind in import_module(f"{__name__}.{file}").KINDS
)
