"""Show how far a long load has come, and nothing for a short one."""

import html
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

Progress = Callable[[str, float], None]

_INTERVAL_SECONDS = 0.3


def throttled(show: Progress) -> Progress:
    last_shown = time.monotonic()

    def report(name: str, share: float) -> None:
        nonlocal last_shown
        if time.monotonic() - last_shown >= _INTERVAL_SECONDS:
            show(name, share)
            last_shown = time.monotonic()

    return report


@contextmanager
def progress_in_cell() -> Iterator[Progress]:
    """A bar in the running cell's output, for the time before the widget can be shown."""
    handle: DisplayHandle | None = None

    def show(name: str, share: float) -> None:
        nonlocal handle
        if not hasattr(get_ipython(), "kernel"):
            return
        bar = {
            "text/html": f'<progress value="{share:.3f}"></progress> Reading {html.escape(name)}'
        }
        if handle is None:
            handle = DisplayHandle()
            handle.display(bar, raw=True)
        else:
            handle.update(bar, raw=True)

    try:
        yield throttled(show)
    finally:
        if handle is not None:
            handle.update({"text/html": ""}, raw=True)
