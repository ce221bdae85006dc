"""A holder for one immutable state, which any thread may replace."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

State = TypeVar("State")


class Store(Generic[State]):
    """Neither a change nor a listener runs under the lock, so both may be slow."""

    def __init__(self, state: State, on_change: Callable[[], None] = lambda: None) -> None:
        self.state = state
        self._on_change = on_change
        self._lock = Lock()

    def update(self, change: Callable[[State], State]) -> State:
        """Commit `change(state)`. It is run again if another thread has committed meanwhile."""
        while True:
            old = self.state
            new = change(old)
            if new is old:
                return old
            with self._lock:
                if self.state is old:
                    self.state = new
                    break
        self._on_change()
        return new
