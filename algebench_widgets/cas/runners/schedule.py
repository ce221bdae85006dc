"""Work through a request's tasks within its budget, and report on each as it ends."""

import traceback
from collections import deque
from collections.abc import Callable

import msgspec

from algebench_widgets.cas.algebra.effort import OutOfTime, Undecided, allow, forget, now
from algebench_widgets.cas.runners.protocol import (
    Answered,
    Begun,
    Extended,
    Posed,
    Reply,
    Request,
    Task,
    Unanswered,
)
from algebench_widgets.cas.unknown import Unknown

# A first try gets this share of the time that is left, so that no query starves the rest.
_FIRST_SHARE = 0.35


def work_through(request: Request, send: Callable[[Reply], None]) -> None:
    """A task that uses up its share goes to the back, and keeps what it has worked out so far."""
    deadline = now() + request.seconds
    queue = deque((task, _FIRST_SHARE) for task in request.tasks)
    postponed: set[int] = set()
    try:
        while queue and (left := deadline - now()) > 0:
            task, share = queue.popleft()
            if share < 1 and task.query in postponed:
                queue.append((task, 1))
                continue
            is_alone = all(other.query == task.query for other, _ in queue)
            seconds = left if is_alone else left * share
            send(Begun(task, seconds))
            try:
                with allow(seconds, on_extension=lambda more: send(Extended(more))):
                    reply = _work(request.queries[task.query], task)
                send(reply)
            except OutOfTime:
                postponed.add(task.query)
                queue.append((task, 1))
    finally:
        forget()


def _work(posed: Posed, task: Task) -> Answered | Unanswered:
    try:
        answer = posed.query().stages()[task.stage]()
        return Answered(task, msgspec.Raw(msgspec.json.encode(answer)))
    except Undecided as error:
        return Unanswered(task, error.unknown)
    except Exception as error:
        is_bug = not isinstance(error, MemoryError | RecursionError)
        failed = Unknown("failed", error=type(error).__name__)
        return Unanswered(task, failed, traceback.format_exc() if is_bug else None)
