"""The kinds of question that the rules can set. Each file lists its own as `KINDS`."""

from importlib import import_module
from itertools import chain
from typing import Any

from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds.tools import TOOL_NAMES, kinds_of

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
)

KINDS_BY_FILE: dict[str, tuple[Kind[Any, Any], ...]] = {
    file: import_module(f"{__name__}.{file}").KINDS for file in _FILES
}
KINDS = tuple(kind for kinds in KINDS_BY_FILE.values() for kind in kinds)


def kind_named(name: str) -> Kind[Any, Any] | None:
    """Of `KINDS`, or else of any tool's."""
    kinds = chain(KINDS, chain.from_iterable(map(kinds_of, TOOL_NAMES)))
    return next((kind for kind in kinds if kind.name == name), None)
