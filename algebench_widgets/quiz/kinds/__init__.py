"""Every kind of question that the rules can set. Each file lists its own as `KINDS`."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds import tools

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
    "crossings",
    "problems",
    "wrong_step",
    *(f"tools.{file.name}" for file in iter_modules(tools.__path__)),
)

KINDS_BY_FILE: dict[str, tuple[Kind[Any, Any], ...]] = {
    file: import_module(f"{__name__}.{file}").KINDS for file in _FILES
}
KINDS = tuple(kind for kinds in KINDS_BY_FILE.values() for kind in kinds)
