"""Find resets in a series of responses, and describe their pattern."""

from collections.abc import Sequence
from itertools import pairwise
from numbers import Real
from statistics import median_low

from algebench_widgets.errors import InputError
from algebench_widgets.sessions.model import Mark, Reset, Response, Risk

DEFAULT_THRESHOLD = 10_000
MAX_THRESHOLD = 10**9
CLUSTER_TURNS = 5


def checked_threshold(value: object) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Real)
        or value < 0
        or not value <= MAX_THRESHOLD
    ):
        raise InputError(
            f"threshold must be a number of tokens from 0 to {MAX_THRESHOLD:,}, not {value!r}."
        )
    # Falls are whole numbers, so rounding down changes no comparison.
    return int(float(value))


def find_resets(responses: Sequence[Response], threshold: int) -> tuple[Reset, ...]:
    """A cache read of 0 is passed over: it is neither a reset nor the level before one."""
    cached = (response for response in responses if response.cache_read)
    return tuple(
        _reset(last, now)
        for last, now in pairwise(cached)
        if last.cache_read - now.cache_read > threshold
    )


def _reset(last: Response, now: Response) -> Reset:
    change = None if now.total is None or last.total is None else now.total - last.total
    return Reset(
        line=now.line,
        turn=now.turn,
        time=now.time,
        before=last.cache_read,
        after=now.cache_read,
        kind="unclear" if change is None else "real_fall" if change < 0 else "cache_miss",
        total_before=last.total,
        total_after=now.total,
        context_change=change,
    )


def full_cache_misses(responses: Sequence[Response]) -> list[Mark]:
    """Responses that read nothing from a cache which had been in use."""
    marks = []
    in_use = False
    for response in responses:
        if response.cache_read:
            in_use = True
        elif in_use:
            marks.append(Mark(response.line, response.turn, response.time, "full_cache_miss"))
    return marks


def risk_of(resets: Sequence[Reset]) -> Risk:
    return "low" if len(resets) < 2 else "medium" if len(resets) == 2 else "high"


def base_level(resets: Sequence[Reset]) -> int | None:
    return median_low(reset.after for reset in resets) if resets else None


def clusters(resets: Sequence[Reset]) -> tuple[tuple[int, ...], ...]:
    runs: list[list[Reset]] = []
    for reset in resets:
        if runs and reset.turn - runs[-1][-1].turn <= CLUSTER_TURNS:
            runs[-1].append(reset)
        else:
            runs.append([reset])
    return tuple(tuple(reset.line for reset in run) for run in runs if len(run) > 1)
