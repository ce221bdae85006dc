"""The classical name of a parametric or polar curve, read from its harmonics."""

import numpy as np

from algebench_widgets.cas.algebra.signs import approx, compare
from algebench_widgets.cas.plane.report import Shape, ShapeName
from algebench_widgets.cas.plane.track import Track
from algebench_widgets.formula import Node, evaluate, symbols_of
from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.plane.curve import Polar, slope_of

_SAMPLES = 257
# As a share of the largest harmonic.
_NOISE = 1e-12


def path_shape(track: Track) -> Shape:
    """Only a whole curve is named, as half of a circle is not one."""
    curve, (lo, hi) = track.curve, track.over
    if isinstance(curve, Polar) and track.period is None:
        growth = slope_of(curve.r, curve.variable)
        is_steady = not symbols_of(growth) and evaluate(growth, {}) != 0
        return Shape(status="resolved", name="spiral" if is_steady else None)
    if track.period is None or compare(hi - lo, track.period) < 0:
        return Shape(status="resolved")
    if isinstance(curve, Polar):
        name, petals = _polar_name(curve, approx(track.period))
        return Shape(status="resolved", name=name, petals=petals)
    waves = _harmonics(track.trace(np.arange(_SAMPLES) * approx(track.period) / _SAMPLES))
    forward, backward = waves.get(1, 0.0), waves.get(-1, 0.0)
    if not waves or waves.keys() - {0, 1, -1} or np.isclose(forward, backward, _NOISE, 0):
        return Shape(status="resolved")
    return Shape(status="resolved", name="ellipse" if forward and backward else "circle")


def _harmonics(samples: np.ndarray) -> dict[int, float]:
    """The size of each that is present. Empty if some sample is undefined."""
    sizes = np.abs(np.fft.fft(samples)) / len(samples)
    orders = np.fft.fftfreq(len(samples), 1 / len(samples)).round().astype(int)
    present = sizes > _NOISE * sizes.max()
    return dict(zip(orders[present].tolist(), sizes[present].tolist(), strict=True))


def _polar_name(curve: Polar, period: float) -> tuple[ShapeName | None, int]:
    def waves_of(tree: Node) -> dict[int, float]:
        return _harmonics(
            evaluate(tree, {curve.variable: np.arange(_SAMPLES) * 2 * np.pi / _SAMPLES})
        )

    if not np.isclose(period, [np.pi, 2 * np.pi]).any():
        return None, 0
    if is_a(curve.r, "sqrt"):
        return "lemniscate" if waves_of(curve.r.arguments[0]).keys() == {2, -2} else None, 0
    waves = waves_of(curve.r)
    orders = sorted({abs(order) for order in waves})
    if orders in ([0], [1]):
        return "circle", 0
    if orders == [0, 1]:
        if np.isclose(waves[0], 2 * waves[1], _NOISE, 0):
            return "cardioid", 0
        return "limacon" if waves[0] > 2 * waves[1] else "looped_limacon", 0
    if len(orders) == 1 and orders[0] <= 100:
        return "rose", orders[0] * (2 - orders[0] % 2)
    return None, 0
