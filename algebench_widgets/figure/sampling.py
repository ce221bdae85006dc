"""Sample a path (x(t), y(t)), lifting the pen at every jump, pole and gap."""

from collections.abc import Callable

import numpy as np

from algebench_widgets.figure.programs import Floats
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import Polyline

BISECTIONS = 48
# Any nearer to a lone undefined point, such as a hole, the values are rounding noise.
BISECTIONS_AT_A_HOLE = 4
# A step that survives every bisection, and is at least this share of the frame.
VISIBLE_JUMP = 1e-3


def trace(
    path: Callable[[Floats], tuple[Floats, Floats]], ts: Floats, x: Scale, y: Scale
) -> Polyline:
    """Bisect every gap between the `ts` towards its longer half, or the domain's edge, at once."""

    def points(ts: Floats) -> Floats:
        xs, ys, _ = np.broadcast_arrays(*path(ts), ts)
        both = np.array([x.near(xs), y.near(ys)])
        return np.where(np.isnan(both).any(axis=0), np.nan, both)

    def distance(a: Floats, b: Floats) -> Floats:
        return np.hypot(x.share(a[0]) - x.share(b[0]), y.share(a[1]) - y.share(b[1]))

    samples = points(ts)
    undefined = np.isnan(samples[0])
    lone = undefined & np.pad(~undefined[:-2] & ~undefined[2:], 1)
    depth = np.where(lone[:-1] | lone[1:], BISECTIONS_AT_A_HOLE, BISECTIONS)
    start, end, first, last = ts[:-1], ts[1:], samples[:, :-1], samples[:, 1:]
    for step in range(BISECTIONS):
        t = (start + end) / 2
        middle = points(t)
        early = np.isnan(middle[0]) != np.isnan(first[0])
        early |= distance(first, middle) > distance(middle, last)
        new_start, new_end = ~early & (step < depth), early & (step < depth)
        start, first = np.where(new_start, t, start), np.where(new_start, middle, first)
        end, last = np.where(new_end, t, end), np.where(new_end, middle, last)
    edges = np.isnan(first[0]) != np.isnan(last[0])
    breaks = np.flatnonzero(edges | (distance(first, last) > VISIBLE_JUMP))
    lifts = np.stack([first, np.full_like(first, np.nan), last], axis=2)[:, breaks]
    xs, ys = np.insert(samples, np.repeat(breaks + 1, 3), lifts.reshape(2, -1), axis=1)
    return Polyline(xs, ys)


def pieces(line: Polyline) -> list[Polyline]:
    """The stretches between the lifts of the pen."""
    drawn = np.pad(~np.isnan(line.xs + line.ys), 1)
    ends = np.flatnonzero(drawn[1:] != drawn[:-1]).reshape(-1, 2)
    return [Polyline(line.xs[a:b], line.ys[a:b], line.filled) for a, b in ends]
