"""Every tool. Each file here declares one, as `TOOL`, and needs no registering."""

from importlib import import_module
from pkgutil import iter_modules

from algebench_widgets.lesson.tools.tool import Tool

_FOUND = [import_module(f"{__name__}.{file.name}").TOOL for file in iter_modules(__path__)]
TOOLS: dict[str, Tool] = {tool.name: tool for tool in sorted(_FOUND, key=lambda tool: tool.order)}
