"""Background work in named lanes. A new job cancels the one before it."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from threading import Event, RLock, Thread, local

# Pyodide has neither threads nor processes.
HAS_THREADS = sys.platform not in ("emscripten", "wasi")


class Job:
    def __init__(self, status: str) -> None:
        self.status = status
        self.progress: float | None = None
        self.is_over = False
        self.cancelled = Event()
        self.finished = Event()

    def stop_if_cancelled(self) -> None:
        """Call just before storing a result."""
        if self.cancelled.is_set():
            raise CancelledError


class _Here(local):
    """What the present thread is in the middle of."""

    job: Job | None = None
    holds_lock = False


class Lanes:
    """`on_change` is called once a job has begun or ended."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._jobs: dict[str, Job] = {}
        self._on_change = on_change
        self._lock = RLock()
        self._here = _Here()

    @property
    def jobs(self) -> dict[str, Job]:
        return {lane: job for lane, job in self._jobs.copy().items() if not job.is_over}

    @property
    def is_working_here(self) -> bool:
        return self._here.job is not None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """No job begins, ends or is cancelled meanwhile."""
        with self._lock:
            held, self._here.holds_lock = self._here.holds_lock, True
            try:
                yield
            finally:
                self._here.holds_lock = held

    def run(self, lane: str, status: str, work: Callable[[Job], object]) -> None:
        """Do the work in this thread, where it can still be cancelled from another."""
        self._perform(lane, self._claim(lane, status), work)

    def start(self, lane: str, status: str, work: Callable[[Job], object]) -> None:
        if not HAS_THREADS:
            self.run(lane, status, work)
            return
        job = self._claim(lane, status)
        name = f"algebench-{lane}"
        thread = Thread(target=self._perform, args=(lane, job, work), name=name, daemon=True)
        try:
            # Said from this thread, which every host listens to.
            with self._within(job):
                self._on_change()
        finally:
            thread.start()

    def cancel(self, *lanes: str) -> None:
        """A job that calls this is itself left to finish."""
        with self._lock:
            for lane in lanes:
                if self._jobs.get(lane) not in (None, self._here.job):
                    self._jobs.pop(lane).cancelled.set()
        self._on_change()

    def wait(self, *lanes: str, timeout: float | None = None) -> bool:
        """False if the time ran out first. One job may start another, so it looks again.

        No job can end while the lanes are locked, so from there it returns at once.
        """
        deadline = None if timeout is None else time.monotonic() + timeout
        while not self._here.holds_lock:
            with self._lock:
                jobs = (self._jobs[lane] for lane in lanes if lane in self._jobs)
                job = next((job for job in jobs if job is not self._here.job), None)
            if job is None:
                break
            if deadline is not None and time.monotonic() >= deadline:
                return False
            job.finished.wait(0.05)
        return True

    def _claim(self, lane: str, status: str) -> Job:
        with self._lock:
            if lane in self._jobs:
                self._jobs[lane].cancelled.set()
            job = self._jobs[lane] = Job(status)
        return job

    @contextmanager
    def _within(self, job: Job) -> Iterator[None]:
        outer, self._here.job = self._here.job, job
        try:
            yield
        finally:
            self._here.job = outer

    def _perform(self, lane: str, job: Job, work: Callable[[Job], object]) -> None:
        try:
            with self._within(job):
                try:
                    self._on_change()
                    with suppress(CancelledError):
                        work(job)
                finally:
                    # Said first, so that whoever waits for the job finds its end already shown.
                    job.is_over = True
                    self._on_change()
        finally:
            with self._lock:
                if self._jobs.get(lane) is job:
                    del self._jobs[lane]
            job.finished.set()
