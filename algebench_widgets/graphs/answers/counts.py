"""Questions that ask how many."""

import math
from collections.abc import Callable, Sequence

from algebench_widgets.graphs.answers import limits, points
from algebench_widgets.graphs.answers.outline import Outline
from algebench_widgets.graphs.answers.sets import Solution

Counter = Callable[[Outline], float]


def counted(outline: Outline, solve: Callable[[Outline], Solution], count: Counter) -> Solution:
    """The number, and then the list."""
    (steps, final), number = solve(outline), count(outline)
    if not number:
        return steps, "0"
    is_endless = math.isinf(number) or outline.repeats
    return steps, f"{'infinitely many' if is_endless else number}: {final}"


def solutions(outline: Outline, y: float) -> float:
    _, found, hidden = points.solutions(outline, y)
    return len(found) + hidden if all(part.is_point for part in found) else math.inf


def y_intercepts(outline: Outline) -> float:
    return int(points.value_at(outline, 0.0)[1] is not None)


def turns(outline: Outline, kinds: Sequence[int]) -> float:
    return len(points.turns(outline, kinds))


def asymptotes(outline: Outline, kinds: Sequence[str]) -> float:
    return sum(len(getattr(outline.asymptotes, kind)) for kind in kinds)


def breaks(outline: Outline, kind: str) -> float:
    return sum(finding.startswith(kind) for _, _, finding in limits.breaks(outline))
