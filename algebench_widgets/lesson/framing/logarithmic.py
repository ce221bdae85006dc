"""Ranges for log axes, data and units, where the usual framing does not apply."""

import math

import numpy as np
from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.figure.programs import Floats
from algebench_widgets.figure.scales import Scale
from algebench_widgets.lesson.findings import Findings, heights
from algebench_widgets.lesson.framing.horizontal import natural_scale
from algebench_widgets.lesson.framing.rounding import rounded_out
from algebench_widgets.lesson.lesson import View
from algebench_widgets.lesson.physics import Physics
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.notation.decimals import rounded

_DECADES_AROUND = 1.5
# An exponential tail would otherwise squeeze all else into the top of the chart.
_MOST_DECADES = 8
_SAMPLES = 400
_MARGIN = 0.06


def on_scales(view: View, findings: Findings, physics: Physics, *, keep_x: bool) -> View:
    """The view on the axes that were asked for, with all the data in sight."""
    data, is_log = physics.data, physics.xscale == "log"
    x_range = view.x_range
    if data and not keep_x:
        x_range = _around_data(np.array(data.xs), is_log, "xscale", findings.floor)
    elif is_log and not (keep_x and x_range[0] > 0):
        x_range = _decades(findings)
    if data:
        ys, errors = np.array(data.ys), np.array(data.errors or 0.0)
        shown = np.r_[ys - errors, ys, ys + errors]
        if physics.yscale == "log":  # a bar that reaches nearly to 0 would add decades
            shown = np.r_[ys, ys + errors]
        y_range = _around_data(shown, physics.yscale == "log", "yscale")
    else:
        y_range = _heights(findings, Scale(x_range, kind=physics.xscale), physics.yscale == "log")
    return replace(
        view, x_range=x_range, y_range=y_range, x_scale=physics.xscale, y_scale=physics.yscale
    )


def above_zero(view: View, findings: Findings) -> View:
    """A quantity that is never negative, as a pressure, needs no room below the axis."""
    intervals, (lo, hi) = findings.report.features.range.intervals, view.y_range
    least = intervals[0].lo if intervals and findings.is_complete("range") else None
    if least is None or least < 0 or lo >= -2 * _MARGIN * hi or hi <= 0:
        return view
    return replace(view, y_range=(rounded(-_MARGIN * hi, 1), hi))


def _positive(numbers: Floats, what: str) -> Floats:
    numbers = numbers[(numbers > 1e-290) & (numbers < 1e290)]
    if not numbers.size:
        raise InputError(f'{what}="log" would show nothing, as there is no value above 0.')
    return numbers


def _padded(lo: float, hi: float) -> Range:
    margin = _MARGIN * (hi - lo) or abs(hi) / 2 or 1.0
    return float(lo - margin), float(hi + margin)


def _padded_powers(numbers: Floats) -> Range:
    lo, hi = _padded(*np.log10([numbers.min(), numbers.max()]))
    return 10 ** max(lo, -299), 10 ** min(hi, 299)


def _around_data(numbers: Floats, is_log: bool, what: str, floor: float = -math.inf) -> Range:
    if is_log:
        return _padded_powers(_positive(numbers, what))
    lo, hi = numbers.min(), numbers.max()
    lo, hi = _padded(0.0 if 0 < lo < hi / 3 else lo, hi)
    return rounded_out(max(lo, min(floor, float(numbers.min()))), hi)


def _decades(findings: Findings) -> Range:
    """Whole decades around all that happens right of 0, within the domain."""
    places = [x for x in findings.landmarks if 1e-290 < x < 1e290][:40]
    powers = np.log10(places or [natural_scale(findings, 0.0) or 1.0])
    lo = 10.0 ** math.floor(powers.min() - _DECADES_AROUND)
    hi = 10.0 ** math.ceil(powers.max() + _DECADES_AROUND)
    intervals = findings.report.features.domain.intervals
    if not (intervals and findings.is_complete("domain")):
        return lo, hi
    start, end = intervals[0].lo, intervals[-1].hi
    _positive(np.array([1.0 if end is None else end]), "xscale")
    return max(lo, start or 0.0), min(hi, end or math.inf)


def _heights(findings: Findings, x: Scale, is_log: bool) -> Range:
    ys = findings.curve(x.spread(*x.range, _SAMPLES))
    ys = ys[np.isfinite(ys)]
    features = np.array([y for point in findings.points_in(x.range) for y in heights(point)])
    if is_log:
        ys = _positive(np.r_[ys, features], "yscale")
        return _padded_powers(np.maximum(ys, ys.max() / 10**_MOST_DECADES))
    if any(x.range[0] < p.location.approx < x.range[1] for p in findings.breaks("infinite")):
        ys = np.quantile(ys, [0.05, 0.95]) if ys.size else ys
    ys = np.clip(np.r_[ys, features], -1e300, 1e300)
    return rounded_out(*_padded(ys.min(), ys.max())) if ys.size else (-1.0, 1.0)
