"""The time and the memory that one request may use. The worker runs one at a time."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from types import FrameType
from typing import Any, TypeVar, cast

from algebench_widgets.cas.unknown import NO_METHOD, Unknown

# In seconds. An import that takes longer counts as hung.
LONGEST_IMPORT = 120.0


class Undecided(Exception):
    """The methods at hand cannot settle this."""

    def __init__(self, unknown: Unknown = NO_METHOD) -> None:
        super().__init__(unknown)
        self.unknown = unknown


class OutOfTime(BaseException):
    """The time allowed is used up. No `except Exception`, ours or a library's, may catch this."""


class _Exhausted(Exception):
    pass


_deadline = math.inf
_importing_seconds = 0.0
_on_extension: Callable[[float], None] | None = None
_steps, _last_step = 0, math.inf
_forgetters: list[Callable[[], None]] = []
_Function = TypeVar("_Function", bound=Callable[..., Any])


def now() -> float:
    """Seconds on a clock that stops while a library is imported."""
    return time.monotonic() - _importing_seconds


@contextmanager
def allow(seconds: float, on_extension: Callable[[float], None] | None = None) -> Iterator[None]:
    """Within this block, `tick` raises once `seconds` have passed.

    `on_extension` is told how long there is left, whenever the clock stops or starts again.
    """
    global _deadline, _on_extension
    outer = _deadline, _on_extension
    _deadline, _on_extension = min(_deadline, now() + seconds), on_extension or _on_extension
    try:
        yield
    finally:
        _deadline, _on_extension = outer


@contextmanager
def library(name: str) -> Iterator[None]:
    """Import a package such as SymPy off the clock, and hold its code to the budget in this block.

    It never calls `tick`, so the time is checked at each of its function calls.
    """

    def check_time(frame: FrameType, _event: str, _argument: object) -> None:
        if now() > _deadline and frame.f_globals.get("__name__", "").startswith(name):
            raise OutOfTime

    if name not in sys.modules:
        _import_off_the_clock(name)
    tracer = sys.gettrace()
    sys.settrace(check_time)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _import_off_the_clock(name: str) -> None:
    global _importing_seconds
    start = time.monotonic()
    if _on_extension:
        _on_extension(LONGEST_IMPORT)
    import_module(name)
    _importing_seconds += time.monotonic() - start
    if _on_extension:
        _on_extension(max(_deadline - now(), 0))


@contextmanager
def attempt(steps: int) -> Iterator[None]:
    """Give up on this block, quietly, after this many ticks, so that another method gets a turn.

    Ticks are counted rather than timed, so that a report does not depend on the machine's load.
    """
    global _last_step
    outer = _last_step
    _last_step = min(outer, _steps + steps)
    try:
        yield
    except Undecided:
        pass
    except _Exhausted:
        if _steps > outer:
            raise
    finally:
        _last_step = outer


def tick(steps: int = 1) -> None:
    global _steps
    _steps += steps
    if _steps > _last_step:
        raise _Exhausted
    if now() > _deadline:
        raise OutOfTime


def remembered(function: _Function) -> _Function:
    """Cache a function's results until the request ends."""
    cached = cache(function)
    on_forget(cached.cache_clear)
    return cast(_Function, cached)


def on_forget(action: Callable[[], None]) -> None:
    _forgetters.append(action)


def forget() -> None:
    """Drop all that was remembered, so that no request depends on the one before it."""
    for action in _forgetters:
        action()
