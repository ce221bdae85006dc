"""One worker process, as the kernel holds it."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

import msgspec

from algebench_widgets.cas.runners.protocol import Ready, Reply, Request
from algebench_widgets.worker import start_worker

# In seconds.
_LONGEST_START = 120.0
# Windows cannot interrupt a wait, so it is taken in slices.
_SLICE = 0.1
_DECODER: msgspec.json.Decoder[Reply] = msgspec.json.Decoder(Reply)


class WorkerDied(Exception):
    pass


class WorkerProcess:
    """It ends when its standard input closes, and so cannot outlive this process."""

    def __init__(self, command: Sequence[str]) -> None:
        self._process = start_worker(command)
        self._replies: SimpleQueue[Reply | None] = SimpleQueue()
        self._is_ready = False
        threading.Thread(target=self._listen, name="algebench-worker", daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def _listen(self) -> None:
        assert self._process.stdout is not None
        pending = b""
        with self._process.stdout as output:
            while chunk := output.read(1 << 16):
                *lines, pending = (pending + chunk).split(b"\n")
                for line in lines:
                    with suppress(msgspec.DecodeError):  # a library's own chatter
                        self._replies.put(_DECODER.decode(line))
        self._replies.put(None)

    def wait_until_ready(self) -> None:
        if not self._is_ready and not isinstance(self.receive(_LONGEST_START), Ready):
            raise WorkerDied
        self._is_ready = True

    def send(self, request: Request) -> None:
        assert self._process.stdin is not None
        line = memoryview(msgspec.json.encode(request) + b"\n")
        try:
            while line:
                line = line[self._process.stdin.write(line) :]
        except OSError as error:
            raise WorkerDied from error

    def receive(self, seconds: float) -> Reply | None:
        """The next reply; None if there is none in time."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                reply = self._replies.get(timeout=max(0, min(_SLICE, deadline - time.monotonic())))
            except Empty:
                if time.monotonic() >= deadline:
                    return None
            else:
                if reply is None:
                    raise WorkerDied
                return reply

    def release(self) -> None:
        """Let go of the worker's input, without waiting for it to end."""
        assert self._process.stdin is not None
        self._process.stdin.close()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self.release()
