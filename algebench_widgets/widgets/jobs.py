"""Background work for one widget, in named lanes. A new job cancels the one before it."""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Event, RLock, Thread, current_thread


class Job:
    def __init__(self, status: str) -> None:
        self.status = status
        self.progress: float | None = None
        self.cancelled = Event()
        self.finished = Event()
        self.thread: Thread | None = None

    def stop_if_cancelled(self) -> None:
        """Call while holding the lanes' lock, just before storing a result."""
        if self.cancelled.is_set():
            raise CancelledError


class Lanes:
    def __init__(self, on_change: Callable[[], None], lock: "RLock | None" = None) -> None:
        self.lock = lock or RLock()
        self.jobs: dict[str, Job] = {}
        self._on_change = on_change

    @property
    def is_held_here(self) -> bool:
        """Whether this thread holds the lock, asked as threading.Condition asks it."""
        return bool(self.lock._is_owned())  # type: ignore[attr-defined]

    def run(self, lane: str, status: str, work: Callable[[Job], object]) -> None:
        """Do the work in this thread, where it can still be cancelled from another."""
        self._perform(lane, self._claim(lane, status), work)

    def start(self, lane: str, status: str, work: Callable[[Job], object]) -> None:
        arguments = (lane, self._claim(lane, status), work)
        Thread(target=self._perform, args=arguments, name=f"algebench-{lane}", daemon=True).start()

    def cancel(self, *lanes: str) -> None:
        with self.lock:
            for lane in lanes:
                if job := self.jobs.pop(lane, None):
                    job.cancelled.set()
            self._on_change()

    def wait(self, *lanes: str, timeout: float | None = None) -> bool:
        """False if the time ran out first. One job may start another, so it looks again.

        A trait's observer runs inside a job, or under the lock that every job needs in order to
        finish. Waiting there would never end, so it returns at once.
        """
        if self.is_held_here:
            return True
        deadline = None if timeout is None else time.monotonic() + timeout
        while True:
            with self.lock:
                jobs = (self.jobs[lane] for lane in lanes if lane in self.jobs)
                job = next((job for job in jobs if job.thread is not current_thread()), None)
            if job is None:
                return True
            if deadline is not None and time.monotonic() >= deadline:
                return False
            job.finished.wait(0.05)

    def _claim(self, lane: str, status: str) -> Job:
        with self.lock:
            if lane in self.jobs:
                self.jobs[lane].cancelled.set()
            job = self.jobs[lane] = Job(status)
            self._on_change()
        return job

    def _perform(self, lane: str, job: Job, work: Callable[[Job], object]) -> None:
        job.thread = current_thread()
        try:
            with suppress(CancelledError):
                work(job)
        finally:
            with self.lock:
                if self.jobs.get(lane) is job:
                    del self.jobs[lane]
                    self._on_change()
            job.finished.set()
