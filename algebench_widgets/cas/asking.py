"""`ask`: look in the cache, or have this platform's runner answer within a budget."""

import atexit
import os
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from algebench_widgets.cas.query import Answer, Query
from algebench_widgets.cas.runners.guard import ProcessRunner
from algebench_widgets.cas.runners.inline import InlineRunner
from algebench_widgets.cas.runners.outcome import Outcome
from algebench_widgets.cas.runners.protocol import pose
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.jobs import HAS_THREADS

# In seconds, for one call.
DEFAULT_TIMEOUT = 3.0
# In calls. A report is one, however many features it has.
CACHE_SIZE = 128

_runner: ProcessRunner | InlineRunner
if not HAS_THREADS:
    _runner = InlineRunner()
else:
    _runner = ProcessRunner()
    atexit.register(_runner.stop)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_runner.disown)

_cache: OrderedDict[bytes, Outcome] = OrderedDict()
_cache_lock = threading.Lock()


def ask(query: Query[Answer], timeout: float | None = None) -> Answer | Unknown:
    """The answer, or why there is none. Running out of time is one such reason, and no error.

    >>> from algebench_widgets.cas.queries.limit import LimitQuery
    >>> from algebench_widgets.formula import number, read_formula
    >>> ask(LimitQuery(read_formula("sin(2x)/x"), {}, number(0))).both.value.text
    '2'
    """
    return ask_all([query], timeout)[0]


def ask_all(
    queries: Sequence[Query[Answer]], timeout: float | None = None
) -> tuple[Answer | Unknown, ...]:
    """Several answers within one budget. Common work is done once, and none starves the rest."""
    return outcome_of(queries, timeout).answers


def outcome_of(queries: Sequence[Query[Any]], timeout: float | None) -> Outcome:
    seconds = timeout or DEFAULT_TIMEOUT
    key = msgspec.json.encode([pose(query) for query in queries])
    with _cache_lock:
        known = _cache.get(key)
        if known is not None and (not known.timed_out or seconds <= known.timeout):
            _cache.move_to_end(key)
            return known if known.timed_out else replace(known, timeout=seconds)
    outcome = _runner.run(queries, seconds)
    if not outcome.crashed:
        with _cache_lock:
            _cache[key] = outcome
            _cache.move_to_end(key)
            while len(_cache) > CACHE_SIZE:
                _cache.popitem(last=False)
    return outcome


def warm_up() -> None:
    """Start the worker if it is not running, and return at once."""
    _runner.warm_up()
