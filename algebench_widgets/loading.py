"""Import a public name's module, with the worker and the browser getting ready meanwhile."""

import gc
import sys
from importlib import import_module
from types import ModuleType

from algebench_widgets.jobs import HAS_THREADS
from algebench_widgets.worker import start_ahead

_WITHOUT_CAS = ("graphs", "sessions", "widgets.graph.widget", "widgets.session.widget")


def load(home: str) -> ModuleType:
    """`home` is a module's name within the package."""
    if f"{__package__}.{home}" in sys.modules:
        return import_module(f"{__package__}.{home}")
    if HAS_THREADS and home not in _WITHOUT_CAS and f"{__package__}.cas" not in sys.modules:
        start_ahead()
    # An import leaves little garbage, and each search for it goes through the whole kernel.
    collects = gc.isenabled()
    gc.disable()
    try:
        if home.startswith("widgets.") and "ipykernel" in sys.modules:
            import_module(f"{__package__}.widgets.bundle").shared_bundle()
        return import_module(f"{__package__}.{home}")
    finally:
        if collects:
            gc.enable()
