"""Find resets in a series of responses, and describe their pattern."""

from collections.abc import Sequence
from numbers import Real
from statistics import median_low

from algebench_widgets.errors import InputError
from algebench_widgets.sessions.model import Mark, Reset, ResetKind, Response, Risk

DEFAULT_THRESHOLD = 10_000
MAX_THRESHOLD = 10**9
CLUSTER_TURNS = 5
# Reminders that come and go move the total by less than this.
TINY_FALL = 2_000
# The share by which another model's count of the same text may be lower.
_TOKENIZER_SPREAD = 1 / 3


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


def find_drops(responses: Sequence[Response]) -> tuple[Reset, ...]:
    """Each response at which the cache read fell at all, or the total fell by more than a little.

    A cache read of 0 is passed over: it is neither a fall in the cache read nor the level before
    one. Likewise a total is compared with the last one that is known.
    """
    drops, cached = [], 0
    known: Response | None = None
    for now in responses:
        has_shrunk = known and now.total and (known.total or 0) - now.total > TINY_FALL
        if has_shrunk or 0 < now.cache_read < cached:
            before = known.total if known else None
            change = None if now.total is None or before is None else now.total - before
            kind = _kind(known, now, responses)
            levels = (cached, now.cache_read, kind, before, now.total, change)
            drops.append(Reset(now.line, now.turn, now.time, *levels))
        cached = now.cache_read or cached
        known = now if now.total else known
    return tuple(drops)


def _kind(last: Response | None, now: Response, responses: Sequence[Response]) -> ResetKind:
    if now.rewound_to == 0:
        return "rewind"
    if now.rewound_to:
        last = responses[now.rewound_to - 1]
    if last is None or last.total is None or now.total is None:
        return "unclear"
    fall = last.total - now.total
    if fall <= TINY_FALL:
        return "rewind" if now.rewound_to else "cache_miss"
    is_recounted = last.model and last.model != now.model
    return "unclear" if is_recounted and fall <= last.total * _TOKENIZER_SPREAD else "real_fall"


def resets_among(drops: Sequence[Reset], threshold: int) -> tuple[Reset, ...]:
    return tuple(drop for drop in drops if drop.after and drop.before - drop.after > threshold)


def find_resets(responses: Sequence[Response], threshold: int) -> tuple[Reset, ...]:
    return resets_among(find_drops(responses), threshold)


def rewound_turns(responses: Sequence[Response]) -> set[int]:
    """The turns that the last response does not descend from."""
    left_behind: set[int] = set()
    for response in reversed([each for each in responses if each.rewound_to is not None]):
        if response.turn not in left_behind:
            left_behind.update(range((response.rewound_to or 0) + 1, response.turn))
    return left_behind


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
