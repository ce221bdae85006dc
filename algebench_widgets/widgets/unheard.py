"""What background threads have sent to a page. Colab drops it, so the page asks for it again."""

from collections import deque
from collections.abc import Iterable
from threading import Lock, current_thread, main_thread

# A host that drops nothing seldom asks, so the older replies are let go.
_MOST_REPLIES = 8


class Unheard:
    def __init__(self) -> None:
        self._lock = Lock()
        self._traits: set[str] = set()
        self._replies: deque[object] = deque(maxlen=_MOST_REPLIES)

    def note_traits(self, names: Iterable[str]) -> None:
        if current_thread() is not main_thread():
            with self._lock:
                self._traits.update(names)

    def note_reply(self, reply: object) -> None:
        with self._lock:
            self._replies.append(reply)

    def take(self) -> tuple[list[str], list[object]]:
        """The names of the traits that were sent, and the replies to requests."""
        with self._lock:
            taken = sorted(self._traits), list(self._replies)
            self._traits.clear()
            self._replies.clear()
        return taken
