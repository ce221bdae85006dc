"""Points of a trace, and how far a candidate curve lies from them in the picture."""

from collections.abc import Callable, Sequence

import numpy as np

from algebench_widgets.graphs.calibration import AxisScale
from algebench_widgets.graphs.fit.anchors import Anchor
from algebench_widgets.graphs.geometry import Array, distances_to_segments, evenly_spaced
from algebench_widgets.notation.intervals import Interval

_SAMPLE_COUNT = 160
_MARK_WEIGHT = 4
_JOIN_WEIGHT = 1e5
# Shifts along x, in units of the precision, over which the nearest point of a curve is sought.
_SHIFTS = np.linspace(-4, 4, 33)


def values_at(places: Array, axis: AxisScale) -> Array:
    """See `answers.gauge.Gauge` for what a place is."""
    linear = (places * np.sign(axis.per_pixel) - axis.origin) * axis.per_pixel
    values: Array = 10.0**linear if axis.log else linear
    return values


def places_of(values: Array, axis: AxisScale) -> Array:
    with np.errstate(all="ignore"):
        linear = np.log10(values) if axis.log else values
        places: Array = (axis.origin + linear / axis.per_pixel) * np.sign(axis.per_pixel)
    return places


class Samples:
    """Errors are distances in the picture, so a steep stretch counts no more than a flat one."""

    def __init__(
        self,
        paths: Sequence[Array],
        domain: Sequence[Interval[float]],
        x_axis: AxisScale,
        y_axis: AxisScale,
        precision: float,
        anchors: Sequence[Anchor],
    ) -> None:
        self.x_axis, self.y_axis, self.precision = x_axis, y_axis, precision
        self.domain = domain
        length = sum(float(np.hypot(*np.diff(path, axis=0).T).sum()) for path in paths)
        even = [evenly_spaced(path, max(length / _SAMPLE_COUNT, 0.1)) for path in paths]
        self.places = np.vstack(even)
        self.x = values_at(self.places[:, 0], x_axis)
        self.y = values_at(self.places[:, 1], y_axis)
        pixel_height = values_at(self.places[:, 1] + 1, y_axis) - self.y
        flatness = np.concatenate([_flatness(path) for path in even])
        self.anchors = anchors
        points = [anchor for anchor in anchors if anchor.kind != "limit"]
        pulls = [(_JOIN_WEIGHT if a.kind == "join" else _MARK_WEIGHT) / a.tolerance for a in points]
        self.x = np.append(self.x, [anchor.x for anchor in points])
        self.y = np.append(self.y, [anchor.y for anchor in points])
        self.weights: Array = np.append(flatness / pixel_height / precision, pulls)

    def agrees_with(self, curve: Callable[[Array], Array], edges: Sequence[float]) -> bool:
        """Whether a curve meets every anchor. `edges` are where its own domain stops."""
        is_cut_short = any(span.low < edge < span.high for span in self.domain for edge in edges)
        return not is_cut_short and all(anchor.holds(curve) for anchor in self.anchors)

    def is_well_inside(self, x: float) -> bool:
        """Whether the graph is defined on both sides of x, in the picture or beyond it."""
        margin = 4 * self.precision * float(np.ptp(self.x) / max(np.ptp(self.places[:, 0]), 1))
        return any(span.low + margin < x < span.high - margin for span in self.domain)

    def distances(self, curve: Callable[[Array], Array]) -> Array:
        """In pixels, from each sample to the nearest point of the curve."""
        across = self.places[:, :1] + _SHIFTS * self.precision
        up = places_of(curve(values_at(across, self.x_axis)), self.y_axis)
        drawn = np.stack([across, np.clip(up, -1e6, 1e6)], axis=-1)
        distances = distances_to_segments(self.places[:, None], drawn[:, :-1], drawn[:, 1:])
        nearest: Array = np.nan_to_num(distances, nan=1e6).min(axis=1)
        return nearest


def _flatness(path: Array) -> Array:
    """The cosine of the slope, which turns a vertical error into a perpendicular one."""
    index = np.arange(len(path))
    chords = path[np.minimum(index + 2, len(path) - 1)] - path[np.maximum(index - 2, 0)]
    cosines: Array = np.abs(chords[:, 0]) / np.maximum(np.hypot(*chords.T), 1e-9)
    return np.maximum(cosines, 0.01)
