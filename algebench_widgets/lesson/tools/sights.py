"""The window that fits what a tool draws. js/function/tools/sights.ts is its twin."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from algebench_widgets.figure.layers import INDEX
from algebench_widgets.figure.programs import Floats, run
from algebench_widgets.formula import Program
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools.target import Target

_SHARES = np.linspace(0, 1, 41)
_MARGIN = 0.25


def sighted(
    sights: Sequence[tuple[Program, Program]], numbers: Mapping[str, float], target: Target
) -> tuple[Range, Range]:
    values: dict[str, Floats | float] = {**target.values, **numbers, INDEX: _SHARES}
    xs, ys = ([run(point[axis], values) for point in sights] for axis in (0, 1))
    return fitted(xs, target.x_range), fitted(ys, target.y_range)


def fitted(places: Iterable[Floats], otherwise: Range, share: float = _MARGIN) -> Range:
    every = np.hstack([*places])
    finite = every[np.isfinite(every)].tolist() or [0.0]
    lo, hi = min(finite), max(finite)
    margin = share * (hi - lo)
    return (lo - margin, hi + margin) if 0 < 100 * margin < np.inf else otherwise
