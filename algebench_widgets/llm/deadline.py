"""Run one network call so that it can be cancelled, and cannot outlast its deadline."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError, Future
from threading import Event, Thread
from typing import TypeVar

Result = TypeVar("Result")

_POLL_SECONDS = 0.05


def supervise(call: Callable[[], Awaitable[Result]], cancelled: Event, seconds: float) -> Result:
    """The call's result. Raises CancelledError or TimeoutError, having dropped the connection."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            asyncio.run(_watch(call, cancelled, seconds, outcome))
        except BaseException as error:
            if not outcome.done():
                outcome.set_exception(error)

    # A kernel's main thread already runs an event loop, so ours gets a thread of its own.
    Thread(target=run, name="algebench-model-call", daemon=True).start()
    try:
        return outcome.result()
    except KeyboardInterrupt:
        cancelled.set()
        raise


async def _watch(
    call: Callable[[], Awaitable[Result]], cancelled: Event, seconds: float, outcome: Future[Result]
) -> None:
    deadline = time.monotonic() + seconds
    task = asyncio.ensure_future(call())
    while not (task.done() or cancelled.is_set() or time.monotonic() > deadline):
        await asyncio.wait([task], timeout=_POLL_SECONDS)
    if task.done() and not cancelled.is_set():
        outcome.set_result(task.result())
        return
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
    outcome.set_exception(CancelledError() if cancelled.is_set() else TimeoutError())
