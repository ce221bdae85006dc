"""Run an analysis within its budget, whatever the worker does."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from algebench_widgets.cas.report import Feature, Features
from algebench_widgets.cas.worker.process import COMMAND, WorkerDied, WorkerProcess
from algebench_widgets.cas.worker.protocol import Begun, Finished, Found, Request, Task
from algebench_widgets.formula import Formula

OUT_OF_TIME = "The time ran out."
CRASHED = "The calculation crashed."
_NO_WORKER = "The process that does the mathematics could not be started."

# How long past its own limit a task may run before it counts as hung.
_GRACE = 0.5
_MOST_DEATHS = 4
_FIRST = ("domain", "zeros", "extrema", "singularities", "limits_at_infinity", "inflections")
_FEATURES = tuple(dict.fromkeys((*_FIRST, *Features.__struct_fields__)))
# Every feature gets its numbers before any gets its closed forms.
_TASKS = tuple(Task(name, closed_forms) for closed_forms in (False, True) for name in _FEATURES)


@dataclass
class Outcome:
    found: dict[str, Any] = field(default_factory=dict)
    waiting: list[Task] = field(default_factory=lambda: list(_TASKS))
    degenerate: Literal["constant", "nowhere_real"] | None = None
    timed_out: bool = False
    crashed: bool = False

    def give_up(self, name: str, reason: str) -> None:
        """Keep the feature's numbers if it has them, and try nothing more for it."""
        self.found.setdefault(name, msgspec.Raw(msgspec.json.encode(Feature(reason=reason))))
        self.waiting = [task for task in self.waiting if task.feature != name]

    def features(self) -> Features:
        return msgspec.json.decode(msgspec.json.encode(self.found), type=Features)


class Guard:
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
                pass  # the next analysis reports it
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

    def run(
        self,
        formula: Formula,
        values: dict[str, float],
        window: tuple[float, float] | None,
        seconds: float,
    ) -> Outcome:
        outcome, reason = Outcome(), OUT_OF_TIME
        with self._lock:
            try:
                for _ in range(_MOST_DEATHS):
                    worker = self._live_worker()
                    worker.wait_until_ready()
                    start = time.monotonic()
                    request = Request(formula, values, window, tuple(outcome.waiting), seconds)
                    is_over = self._follow(worker, request, outcome)
                    seconds -= time.monotonic() - start
                    if is_over or seconds <= 0 or not outcome.waiting:
                        break
                else:
                    reason = CRASHED if outcome.crashed else OUT_OF_TIME
            except (OSError, WorkerDied):
                self.stop()
                outcome.crashed, reason = True, _NO_WORKER
            except BaseException:
                self.stop()
                raise
        outcome.timed_out |= bool(outcome.waiting) and reason == OUT_OF_TIME
        for task in list(outcome.waiting):
            outcome.give_up(task.feature, reason)
        return outcome

    def _follow(self, worker: WorkerProcess, request: Request, outcome: Outcome) -> bool:
        """Collect the findings. False if the worker was lost on the way."""
        current, patience = None, request.seconds
        try:
            worker.send(request)
            while reply := worker.receive(patience + _GRACE):
                if isinstance(reply, Begun):
                    current, patience = reply.task, reply.seconds
                elif isinstance(reply, Found):
                    outcome.waiting.remove(reply.task)
                    if bytes(reply.feature) != b"null":
                        outcome.found[reply.task.feature] = reply.feature
                elif isinstance(reply, Finished):
                    outcome.degenerate = reply.degenerate or outcome.degenerate
                    if reply.is_spent:
                        self.stop()
                    return True
            outcome.timed_out, reason = True, OUT_OF_TIME
        except WorkerDied:
            outcome.crashed, reason = True, CRASHED
        self.stop()
        if current is not None:
            outcome.give_up(current.feature, reason)
        return False
