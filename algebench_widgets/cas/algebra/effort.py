"""The time and the memory that one analysis may use. The worker runs one at a time."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast


class Undecided(Exception):
    """The methods at hand cannot settle this. The message says why, to a teacher."""


class OutOfTime(Exception):
    """The time allowed is used up."""


class _Exhausted(Exception):
    pass


_deadline = math.inf
_steps, _last_step = 0, math.inf
_forgetters: list[Callable[[], None]] = []
_Function = TypeVar("_Function", bound=Callable[..., Any])


@contextmanager
def allow(seconds: float) -> Iterator[None]:
    """Within this block, `tick` raises once `seconds` have passed."""
    global _deadline
    outer = _deadline
    _deadline = min(outer, time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline = outer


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
    if time.monotonic() > _deadline:
        raise OutOfTime


def remembered(function: _Function) -> _Function:
    """Cache a function's results until the analysis ends."""
    cached = cache(function)
    on_forget(cached.cache_clear)
    return cast(_Function, cached)


def on_forget(action: Callable[[], None]) -> None:
    _forgetters.append(action)


def forget() -> None:
    """Drop all that was remembered, so that no analysis depends on the one before it."""
    for action in _forgetters:
        action()
