"""The worker's side: take requests on standard input, and send each answer as it is found."""

import faulthandler
import mmap
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import msgspec

import algebench_widgets.cas.features  # noqa: F401  (the engine loads before the worker is ready)
from algebench_widgets.cas.runners.protocol import (
    Answered,
    Extended,
    Finished,
    Ready,
    Reply,
    Request,
)
from algebench_widgets.cas.runners.schedule import work_through

# A worker this large is replaced after its request, and no request may add more than the most.
_SPENT_BYTES = 200 * 2**20
_MOST_BYTES = 1500 * 2**20
# How long past its budget a worker lives on, should nobody be left to kill it.
_ORPHAN_SECONDS = 5
# Walking a term takes several frames for each level of the formula.
_DEEPEST_RECURSION = 5000


def main() -> None:
    sys.setrecursionlimit(_DEEPEST_RECURSION)
    _limit_memory()
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    _send(Ready())
    while True:
        _answer(msgspec.json.decode(requests.get(), type=Request))


def _listen(requests: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)


def _send(reply: Reply) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
    if not isinstance(reply, Answered):  # another reply always follows at once
        sys.stdout.buffer.flush()


def _answer(request: Request) -> None:
    def exit_after(seconds: float) -> None:
        # If the kernel dies while FLINT holds the interpreter, only this can end the process.
        faulthandler.dump_traceback_later(seconds + _ORPHAN_SECONDS, exit=True)

    def send(reply: Reply) -> None:
        if isinstance(reply, Extended):
            exit_after(request.seconds + reply.seconds)
        _send(reply)

    exit_after(request.seconds)
    work_through(request, send)
    faulthandler.cancel_dump_traceback_later()
    _send(Finished(is_spent=_resident_bytes() > _SPENT_BYTES))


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
