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
    "problems",
    "wrong_step",
)

KINDS_BY_FILE: dict[str, tuple[Kind[Any, Any], ...]] = {
    file: import_module(f"{__name__}.{file}").KINDS for file in _FILES
}
KINDS = tuple(kind for kinds in KINDS_BY_FILE.values() for kind in kinds)
