"""Run queries in a worker process within their budget, whatever the worker does."""

import threading
import time
from collections.abc import Sequence
from typing import Any

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.runners.outcome import Outcome, Progress
from algebench_widgets.cas.runners.process import WorkerDied, WorkerProcess
from algebench_widgets.cas.runners.protocol import Begun, Extended, Finished
from algebench_widgets.cas.unknown import CRASHED, NO_WORKER, OUT_OF_TIME
from algebench_widgets.worker import COMMAND

# How many seconds past its own limit a task may run before it counts as hung.
_GRACE = 0.5
# How many workers one request may lose before the rest of it is given up.
_MOST_DEATHS = 4


class ProcessRunner:
    """Owns one worker, lends it to one thread at a time, and replaces it when need be."""

    def __init__(self, command: Sequence[str] = COMMAND) -> None:
        self._command = command
        self._lock = threading.Lock()
        self._worker: WorkerProcess | None = None

    @property
    def pid(self) -> int | None:
        return None if self._worker is None else self._worker.pid

    def warm_up(self) -> None:
        if self._lock.acquire(blocking=False):
            try:
                self._live_worker()
            except OSError:
                pass  # the next request reports it
            finally:
                self._lock.release()

    def stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            worker.kill()

    def disown(self) -> None:
        """In a forked child, leave the worker to the parent."""
        if self._worker is not None:
            self._worker.release()
        self._lock, self._worker = threading.Lock(), None

    def _live_worker(self) -> WorkerProcess:
        if self._worker is None or not self._worker.is_alive:
            self.stop()
            self._worker = WorkerProcess(self._command)
        return self._worker

    def run(self, queries: Sequence[Query[Any]], seconds: float) -> Outcome:
        progress, why_unfinished = Progress(queries, seconds), OUT_OF_TIME
        with self._lock:
            try:
                for _ in range(_MOST_DEATHS):
                    worker = self._live_worker()
                    worker.wait_until_ready()
                    start = time.monotonic()
                    is_over = self._follow(worker, progress, seconds)
                    seconds -= time.monotonic() - start
                    if is_over or seconds <= 0 or not progress.waiting:
                        break
                else:
                    why_unfinished = CRASHED if CRASHED in progress.setbacks else OUT_OF_TIME
            except (OSError, WorkerDied):
                self.stop()
                why_unfinished = NO_WORKER
            except BaseException:
                self.stop()
                raise
        return progress.outcome(why_unfinished)

    def _follow(self, worker: WorkerProcess, progress: Progress, seconds: float) -> bool:
        """Collect the answers. False if the worker was lost on the way."""
        current, patience, why = None, seconds, OUT_OF_TIME
        try:
            worker.send(progress.request(seconds))
            while reply := worker.receive(patience + _GRACE):
                if isinstance(reply, Finished):
                    if reply.is_spent:
                        self.stop()
                    return True
                if isinstance(reply, Begun | Extended):
                    patience = reply.seconds
                if isinstance(reply, Begun):
                    current = reply.task
                progress.note(reply)
        except WorkerDied:
            why = CRASHED
        self.stop()
        progress.setbacks.add(why)
        if current is not None:
            progress.give_up(current.query, why)
        return False
