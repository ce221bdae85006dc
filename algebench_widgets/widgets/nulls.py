"""Pyodide hands None to JavaScript as `undefined`, which JSON drops, and keeps null apart."""

import sys
from importlib import import_module
from typing import Any

_NULL = import_module("pyodide.ffi").jsnull if sys.platform == "emscripten" else None


def for_page(data: Any) -> Any:
    return data if _NULL is None else _swapped(data, None, _NULL)


def from_page(data: Any) -> Any:
    return data if _NULL is None else _swapped(data, _NULL, None)


def _swapped(data: Any, old: object, new: object) -> Any:
    if isinstance(data, dict):
        return {key: _swapped(each, old, new) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [_swapped(each, old, new) for each in data]
    return new if data is old else data
