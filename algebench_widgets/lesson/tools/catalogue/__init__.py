"""Every tool. Each file here declares the one of its name, as `TOOL`, and needs no registering."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from pkgutil import iter_modules

from algebench_widgets.lesson.tools.tool import Tool


class _Catalogue(Mapping[str, Tool]):
    """In the menu's order. A tool is imported on first use, as most lessons open none."""

    _names = frozenset(file.name for file in iter_modules(__path__))

    def __getitem__(self, name: str) -> Tool:
        if name not in self._names:
            raise KeyError(name)
        tool: Tool = import_module(f"{__name__}.{name}").TOOL
        return tool

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._names, key=lambda name: (self[name].order, name)))

    def __len__(self) -> int:
        return len(self._names)


TOOLS: Mapping[str, Tool] = _Catalogue()
