"""Choose the responses worth drawing from a series too long to draw."""

from collections.abc import Sequence
from math import ceil

from algebench_widgets.sessions.model import Response


def thin(responses: Sequence[Response], budget: int) -> Sequence[Response]:
    """About `budget` points for the shape, plus both ends of every fall in the cache read.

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
    last = None
    for index, response in enumerate(responses):
        if last is not None and response.cache_read < responses[last].cache_read:
            # The next one too, or the cache would seem to refill slowly.
            keep.update((last, index, min(index + 1, len(responses) - 1)))
        if response.cache_read:
            last = index
    return [responses[index] for index in sorted(keep)]
