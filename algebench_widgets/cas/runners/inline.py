"""Run queries in this process, where no other can be started."""

import threading
from collections.abc import Sequence
from typing import Any

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.runners.outcome import Outcome, Progress
from algebench_widgets.cas.runners.schedule import work_through

# The engine's terms and budget are global.
_engine_lock = threading.Lock()


class InlineRunner:
    """The budget is cooperative: one long call into FLINT overruns it, and memory has no limit."""

    def warm_up(self) -> None:
        """There is nothing to start."""

    def run(self, queries: Sequence[Query[Any]], seconds: float) -> Outcome:
        progress = Progress(queries, seconds)
        with _engine_lock:
            # Off the clock, as a worker's start is: in a browser this takes many seconds.
            import algebench_widgets.cas.features  # noqa: F401

            work_through(progress.request(seconds), progress.note)
        return progress.outcome()
