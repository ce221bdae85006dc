"""Pin an axis's labels to its tick marks and grid lines, for a scale true to a part of a pixel."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import maximum_filter1d

from algebench_widgets.graphs.measure.arrays import Floats, odd, runs
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.labels import Labels, centre
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.plot import Plot
from algebench_widgets.notation.decimals import rounded


@dataclass(frozen=True)
class Graduations:
    """The tick marks and grid lines along one axis."""

    positions: Floats
    strengths: Floats  # up to 1
    pitch: float | None  # between neighbours, if they are evenly spaced

    def offsets(self, positions: Floats) -> Floats:
        """From each position to the nearest graduation."""
        if not self.positions.size:
            return np.full(len(positions), np.inf)
        apart = self.positions - positions[:, None]
        return np.take_along_axis(apart, np.abs(apart).argmin(axis=1, keepdims=True), 1)[:, 0]


@dataclass(frozen=True)
class Scale:
    """`value = (position - origin) * slope`, in pixels of the canvas."""

    origin: float
    slope: float
    tick: float
    grid: float
    pinned: float  # the share of the labels that have a graduation
    misfit: float  # how far those graduations are from evenly spaced, in pixels

    def times(self, factor: float) -> "Scale":
        return replace(
            self, slope=self.slope * factor, tick=self.tick * factor, grid=self.grid * factor
        )


def find_graduations(
    canvas: Canvas, plot: Plot, baseline: Line | None, labels: Labels | None, horizontal: bool
) -> Graduations:
    grid = plot.parallel(not horizontal)
    marks = [(line.at, (line.weight / max(ln.weight for ln in grid)) ** 0.5) for line in grid]
    ticks = _ticks(canvas, baseline) if baseline else []
    if labels and len(ticks) < 0.75 * len(labels.values):
        ticks = max(ticks, _loose_ticks(canvas, plot, labels), key=len)
    pitch = _even_pitch([at for at, _ in marks]) or _even_pitch([at for at, _ in ticks])
    positions, strengths = np.array(marks + ticks).reshape(-1, 2).T
    return Graduations(positions, strengths, pitch)


def fit_scale(labels: Labels, graduations: Graduations, grain: float) -> Scale:
    """The scale of the graduations that the labels belong to, or failing that of the labels."""
    # The origin's label is often moved aside, so zero is placed by the others.
    is_origin = (labels.values == 0) & (not labels.log) & (len(set(labels.values)) > 3)
    values, positions = labels.values[~is_origin], labels.positions[~is_origin]
    if not labels.log and values.min() < 0 < values.max():
        values = np.append(values, 0.0)
        positions = np.append(positions, np.polyfit(values[:-1], positions, 1)[1])
    step = _step(labels)
    rough = np.polyval(np.polyfit(values, positions, 1), values)
    pitch = step * np.ptp(rough) / np.ptp(values)
    placed = _slide(rough, graduations, min(labels.text_height, 0.3 * pitch), grain)
    offsets = graduations.offsets(placed)
    is_pinned = np.abs(offsets) <= 1.5 * grain + 0.5
    pinned = float(is_pinned.mean())
    if pinned >= 0.6 and len(set(values[is_pinned])) >= 2:
        values, positions = values[is_pinned], (placed + offsets)[is_pinned]
    else:
        pinned = 0.0
        # Lettering is seldom quite centred, but a line close to zero is the other axis.
        [to_axis] = graduations.offsets(np.polyfit(values, positions, 1)[1:])
        positions = positions + (to_axis if abs(to_axis) < 0.5 * labels.text_height else 0)
    per_unit, origin = np.polyfit(values, positions, 1)
    misfit = float(np.std(origin + per_unit * values - positions))
    first = origin + per_unit * values.min()
    count = max(1, round(np.ptp(values) / step))
    parts = _subdivisions(graduations, first, per_unit * step, count, grain)
    return Scale(float(origin), float(1 / per_unit), step, step / parts, pinned, misfit)


def fit_bounds(bounds: Labels, graduations: Graduations, grain: float) -> Scale:
    """The scale of a window's bounds. It is pinned if the ticks then fall on a round step."""
    per_unit, origin = np.polyfit(bounds.values, bounds.positions, 1)
    misfit = float(np.std(origin + per_unit * bounds.values - bounds.positions))
    measured = abs((graduations.pitch or 0) / per_unit)
    step = rounded(measured, 1)
    is_round = bool(step) and math.isclose(step, measured, rel_tol=0.02)
    if is_round:
        per_unit *= measured / step
    else:
        step = float(np.abs(bounds.values).max())
    return Scale(float(bounds.positions[0]), float(1 / per_unit), step, step, is_round, misfit)


def _ticks(canvas: Canvas, baseline: Line) -> list[tuple[float, float]]:
    """The position and relative size of each stub of ink that grows out of a line."""
    plane = canvas.ink if baseline.horizontal else canvas.ink.T
    clear = baseline.width / 2 + 0.8 * canvas.grain
    steps = np.arange(round(5 * canvas.grain))
    lengths = np.zeros(plane.shape[1])
    for side in (-1, 1):
        rows = round(baseline.at + side * clear) + side * steps
        strip = plane[rows[(rows >= 0) & (rows < len(plane))]]
        lengths += np.minimum.accumulate(strip, axis=0).sum(axis=0)
    lengths = (lengths - np.median(lengths[baseline.start : baseline.stop + 1])).clip(0)
    found = [
        (np.average(np.arange(a, b + 1), weights=lengths[a : b + 1]), lengths[a : b + 1].sum())
        for a, b in runs(lengths > 0.3 * baseline.peak * canvas.grain)
        if b - a <= 2 * baseline.width + 2 * canvas.grain and baseline.reaches(a, 3)
    ]
    large = np.percentile([size for _, size in found], 80) if found else 1
    return [(float(at), float(min(1, size / large))) for at, size in found]


def _loose_ticks(canvas: Canvas, plot: Plot, labels: Labels) -> list[tuple[float, float]]:
    """Ticks with no line to grow from, as at the edge of a tinted panel, beside their labels."""
    lows, highs = np.array([word.outline.span(not labels.horizontal) for word in labels.read]).T
    is_before = lows[0] < plot.frame.middle(not labels.horizontal)
    steps = np.arange(2 * canvas.grain, 1.2 * labels.text_height).astype(int)
    # A tick that lies close may have been taken into its label, so the shortest label counts.
    rows = round(highs.min()) + steps if is_before else round(lows.max()) - steps
    plane = canvas.ink if labels.horizontal else canvas.ink.T
    sizes = plane[rows[(rows >= 0) & (rows < len(plane))]].sum(axis=0, dtype=float)
    sizes = (sizes - np.median(sizes[round(labels.span[0]) : round(labels.span[1])])).clip(0)
    nearby = maximum_filter1d(sizes, odd(labels.text_height))
    typical = np.median(nearby[labels.positions.astype(int)])
    darkness = np.median([word.ink.max() for word in labels.read])
    if typical < darkness * canvas.grain:
        return []
    return [
        (float(np.average(np.arange(a, b + 1), weights=sizes[a : b + 1])), 1.0)
        for a, b in runs(sizes > 0.5 * typical)
        if b - a <= 0.4 * labels.text_height
    ]


def _even_pitch(positions: list[float]) -> float | None:
    gaps = np.diff(np.sort(positions))
    if gaps.size < 3:
        return None
    typical = np.sort(gaps)[gaps.size // 3]
    counts = np.round(gaps / typical)
    even = (np.abs(gaps - counts * typical) <= 1 + 0.05 * typical) & (counts >= 1) & (counts <= 3)
    is_even = even.mean() >= 0.6 and even.sum() >= 3
    return float(gaps[even].sum() / counts[even].sum()) if is_even else None


def _step(labels: Labels) -> float:
    """The step between neighbouring labels, counting those that could not be read."""
    per_unit, origin = np.polyfit(labels.values, labels.positions, 1)
    # The other axis's labels cross this one's beside the origin, where one may happen to fit.
    is_clear = (labels.values == 0) | (np.abs(per_unit * labels.values) > 1.6 * labels.text_height)
    values = labels.values[is_clear] if is_clear.sum() > 3 else labels.values
    if np.count_nonzero(values) > 4:  # the origin may be labelled out of step with the rest
        values = values[values != 0]
    # A sine curve runs through every other multiple of π/2, but those always count from zero.
    gaps = np.diff(np.unique([*values, *([0] if labels.has_pi else [])]))
    step = float(min(gaps, key=lambda g: (_misfits(gaps / g), -np.isclose(gaps, g).sum(), -g)))
    words = np.array([centre(word, labels.horizontal) for word in labels.words])
    whole = np.arange(labels.values.min(), labels.values.max() - step / 2, step)
    halfway = origin + per_unit * (whole + step / 2)
    is_labelled = np.abs(words - halfway[:, None]).min(axis=1) < 0.12 * abs(per_unit) * step
    is_only_around_zero = len(gaps) == 1 and math.isclose(labels.values.sum(), 0, abs_tol=1e-12)
    if is_labelled.sum() > 0.6 * len(whole) or is_only_around_zero:
        step /= 2
    return step if labels.has_pi else float(f"{step:.9g}")


def _misfits(multiples: Floats) -> int:
    return int(np.sum((np.abs(multiples - np.round(multiples)) > 0.03) | (multiples < 0.5)))


def _slide(rough: Floats, graduations: Graduations, reach: float, grain: float) -> Floats:
    """Shift and stretch evenly spaced positions a little, until they sit on graduations."""
    shifts = np.arange(-reach, reach + 0.25, 0.5 * grain)
    share = (rough - rough.min()) / np.ptp(rough)
    moves = shifts[:, None, None] * (1 - share) + shifts[None, :, None] * share
    axis = np.arange(rough.min() - reach - 1, rough.max() + reach + 1, 0.25)
    apart = (axis[:, None] - graduations.positions) / (0.9 * grain)
    pull = (np.exp(-(apart**2) / 2) * (0.5 + graduations.strengths)).max(axis=1, initial=0)
    scores = np.interp(rough + moves, axis, pull).mean(axis=2)
    scores -= 0.4 * np.abs(moves).mean(axis=2) / reach
    return np.asarray(rough + moves[np.unravel_index(scores.argmax(), scores.shape)])


def _subdivisions(
    graduations: Graduations, first: float, pitch: float, count: int, grain: float
) -> int:
    """Into how many parts the graduations divide the step between two labels."""
    for parts in (10, 8, 6, 5, 4, 3, 2):
        between = np.array([i / parts for i in range(count * parts) if math.gcd(i, parts) == 1])
        found = np.abs(graduations.offsets(first + pitch * between)) <= 1.2 * grain
        if abs(pitch) / parts >= 5 * grain and found.mean() >= 0.7:
            return parts
    return 1
