"""A progress bar for work that turns out to be long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display

from algebench_widgets.homework.bank import Progress

_QUIET_SECONDS, _REFRESH_SECONDS = 1.0, 0.25


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """It shows only in a notebook, and leaves nothing there, even if it is interrupted."""
    due = time.monotonic() + _QUIET_SECONDS
    handle: DisplayHandle | None = None

    def show(label: str, share: float) -> None:
        nonlocal due, handle
        if time.monotonic() < due or not hasattr(get_ipython(), "kernel"):
            return
        due = time.monotonic() + _REFRESH_SECONDS
        bar = {
            "text/plain": f"{label}: {share:.0%}",
            "text/html": f'<label><progress value="{share:.3f}"></progress> {label}</label>',
        }
        if handle:
            handle.update(bar, raw=True)
        else:
            handle = display(bar, raw=True, display_id=True)

    try:
        yield show
    finally:
        if handle:
            handle.update({"text/plain": ""}, raw=True)
