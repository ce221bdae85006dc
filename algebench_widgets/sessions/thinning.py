"""Choose the responses worth drawing from a series too long to draw."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil

from algebench_widgets.sessions.model import Response
from algebench_widgets.sessions.resets import find_drops


def thin(responses: Sequence[Response], budget: int) -> Sequence[Response]:
    """About `budget` points for the shape, plus both ends of every fall.

    Every fall is kept, however small, since any of them is a reset at some threshold.
    """
    if len(responses) <= budget:
        return responses
    keep = {0, len(responses) - 1}
    step = ceil(2 * len(responses) / budget)
    for start in range(0, len(responses), step):
        bucket = range(start, min(start + step, len(responses)))
        keep.add(min(bucket, key=lambda index: responses[index].total or 0))
        keep.add(max(bucket, key=lambda index: responses[index].total or 0))
    # A turn is a place in the series, counted from 1.
    cached = [index for index, response in enumerate(responses) if response.cache_read]
    for drop in find_drops(responses):
        index = drop.turn - 1
        # The next one too, or the cache would seem to refill slowly.
        keep.update((index - 1, index, min(index + 1, len(responses) - 1)))
        if place := bisect_left(cached, index):
            keep.add(cached[place - 1])
    return [responses[index] for index in sorted(keep)]
