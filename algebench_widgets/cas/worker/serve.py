"""The worker's side: take requests on standard input, and send each finding as it is made."""

import faulthandler
import mmap
import os
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import msgspec

from algebench_widgets.cas.algebra.effort import OutOfTime, Undecided, allow, forget
from algebench_widgets.cas.features import FINDERS
from algebench_widgets.cas.features.extent import degeneracy
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.report import Feature
from algebench_widgets.cas.worker.protocol import Begun, Finished, Found, Ready, Reply, Request

_SPENT_BYTES = 200 * 2**20
_MOST_BYTES = 1500 * 2**20
# A first try gets this share of the time that is left, so that no feature starves the rest.
_FIRST_SHARE = 0.35


def main() -> None:
    sys.setrecursionlimit(5000)
    _limit_memory()
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    _send(Ready())
    while True:
        request = msgspec.json.decode(requests.get(), type=Request)
        # If the kernel dies while FLINT holds the interpreter, only this can end the process.
        faulthandler.dump_traceback_later(request.seconds + 5, exit=True)
        _answer(request)
        faulthandler.cancel_dump_traceback_later()
        forget()


def _listen(requests: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)


def _send(reply: Reply) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
    if not isinstance(reply, Found):  # another reply always follows at once
        sys.stdout.buffer.flush()


def _answer(request: Request) -> None:
    deadline = time.monotonic() + request.seconds
    f = Function(request.formula, request.values, request.window)
    writers = {named: Writer(f, closed_forms=named) for named in (False, True)}
    queue = deque((task, _FIRST_SHARE) for task in request.tasks)
    postponed: set[str] = set()
    degenerate = None
    while queue and (left := deadline - time.monotonic()) > 0:
        task, share = queue.popleft()
        if share < 1 and task.feature in postponed:
            queue.append((task, 1))
            continue
        _send(Begun(task, left * share))
        try:
            with allow(left * share):
                feature = _find(task.feature, writers[task.closed_forms], task.closed_forms)
                if task.feature == "domain":
                    with suppress(Undecided):
                        degenerate = degeneracy(f)
            _send(Found(task, msgspec.Raw(msgspec.json.encode(feature))))
        except OutOfTime:
            postponed.add(task.feature)
            queue.append((task, 1))
    _send(Finished(degenerate, _resident_bytes() > _SPENT_BYTES))


def _find(name: str, writer: Writer, has_numbers: bool) -> Feature | None:
    """A feature, or why it is unknown. A failure never replaces numbers that were found."""
    try:
        return FINDERS[name](writer)
    except OutOfTime:
        raise
    except Undecided as error:
        reason = str(error)
    except Exception as error:
        reason = f"The calculation failed ({type(error).__name__})."
    return None if has_numbers else Feature(reason=reason)


def _memory_pages() -> list[int]:
    """The virtual and the resident size, where the system tells."""
    try:
        return [int(field) for field in Path("/proc/self/statm").read_text().split()[:2]]
    except OSError:
        return []


def _resident_bytes() -> int:
    if pages := _memory_pages():
        return pages[1] * mmap.PAGESIZE
    return 100 * sys.getallocatedblocks()  # an estimate


def _limit_memory() -> None:
    if sys.platform == "linux" and (pages := _memory_pages()):
        import resource

        with suppress(ValueError, OSError):
            most = pages[0] * mmap.PAGESIZE + _MOST_BYTES
            resource.setrlimit(resource.RLIMIT_AS, (most, most))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    main()
