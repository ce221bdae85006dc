"""The kinds that a tool brings, in a file named after it. They need no registering.

They are asked while the tool is open, or when `kinds=` names them, and are imported only then.
What they share is in writing/constructions.py.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from algebench_widgets.quiz.kind import Kind

TOOL_NAMES = tuple(file.name for file in iter_modules(__path__))


def kinds_of(tool: str) -> tuple[Kind[Any, Any], ...]:
    return import_module(f"{__name__}.{tool}").KINDS if tool in TOOL_NAMES else ()
