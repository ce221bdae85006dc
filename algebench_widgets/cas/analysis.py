"""`analyze`: check the arguments, look in the cache, and ask the worker."""

import atexit
import math
import os
import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Never

import msgspec

from algebench_widgets.cas.report import Report
from algebench_widgets.cas.worker.guard import Guard
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import Formula, check_values, read_formula

DEFAULT_TIMEOUT = 3.0
_LONGEST_TIMEOUT = 86_400.0
_WIDEST = 1e300
_CACHE_SIZE = 32
_KEYWORDS = ("expression", "variable", "values", "window", "timeout")

_guard = Guard()
_cache: OrderedDict[bytes, Report] = OrderedDict()
_cache_lock = threading.Lock()
atexit.register(_guard.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_guard.disown)


def analyze(
    expression: Any,
    variable: str | None = None,
    *,
    values: Mapping[Any, float] | None = None,
    window: tuple[float, float] | None = None,
    timeout: float | None = None,
    **unknown: Never,
) -> Report:
    """Find a function's zeros, extrema, inflections, singularities, limits, symmetry and domain.

    >>> report = analyze("v_0 t - g t^2/2", values={"v_0": 20, "g": 9.8})
    >>> peak = report.features.extrema.points[0]
    >>> peak.location.text, round(peak.location.approx, 2)
    ('v_0/g', 2.04)

    `expression` is text, LaTeX or a SymPy expression, and `variable` the symbol to sweep.
    `values` gives the parameters their numbers; one left out is 1. Closed forms stay symbolic.
    With `window=(lo, hi)`, every point in that interval is listed, even from an endless family.
    `timeout` is the budget in seconds, 3 by default. A feature that it cuts short is
    "unresolved", which never means "none".

    The report prints as text, displays in a notebook, and gives JSON data with `to_dict()`.
    """
    for name in unknown:
        raise UnknownNameError.among("keyword", name, _KEYWORDS)
    warm_up()
    if isinstance(expression, Formula) and variable in (None, expression.variable):
        formula = expression
    else:
        formula = read_formula(getattr(expression, "source", expression), variable)
    numbers = dict.fromkeys(formula.parameters, 1.0) | check_values(formula, values)
    window, seconds = check_window(window), check_timeout(timeout) or DEFAULT_TIMEOUT
    key = msgspec.json.encode((formula, numbers, window))
    with _cache_lock:
        known = _cache.get(key)
        if known is not None and (not known.timed_out or seconds <= known.timeout):
            _cache.move_to_end(key)
            return known
    outcome = _guard.run(formula, numbers, window, seconds)
    report = Report(
        formula,
        formula.variable,
        formula.variables,
        formula.dependent,
        numbers,
        window,
        outcome.features(),
        outcome.degenerate,
        seconds,
        outcome.timed_out,
    )
    if not outcome.crashed:
        with _cache_lock:
            _cache[key] = report
            _cache.move_to_end(key)
            while len(_cache) > _CACHE_SIZE:
                _cache.popitem(last=False)
    return report


def warm_up() -> None:
    """Start the worker if it is not running, and return at once."""
    _guard.warm_up()


def _real(value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, str | bytes | bool):
            return float(value)
    return math.nan


def check_window(window: object) -> tuple[float, float] | None:
    if window is None:
        return None
    is_pair = isinstance(window, Iterable) and not isinstance(window, str | bytes | Mapping | set)
    ends = []
    with suppress(TypeError):
        ends = [_real(end) for end, _ in zip(window, range(3), strict=False)] if is_pair else []  # type: ignore[call-overload]
    if len(ends) != 2 or not all(abs(end) <= _WIDEST for end in ends):
        raise InputError(f"window must be two finite numbers, such as (-5, 5), not {window!r:.60}.")
    if not ends[0] < ends[1]:
        raise InputError(f"window must run from low to high, not from {ends[0]:g} to {ends[1]:g}.")
    return ends[0], ends[1]


def check_timeout(timeout: object) -> float | None:
    if timeout is None:
        return None
    seconds = _real(timeout)
    if not seconds > 0:
        raise InputError(f"timeout must be a positive number of seconds, not {timeout!r:.60}.")
    return min(seconds, _LONGEST_TIMEOUT)
