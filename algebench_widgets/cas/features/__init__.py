"""The features of the report, each worked out from a function."""

from collections.abc import Callable
from functools import partial

from algebench_widgets.cas.features import ends, extent, periodicity, points, sets, symmetry
from algebench_widgets.cas.features.critical import critical_points
from algebench_widgets.cas.features.sign_table import sign_row
from algebench_widgets.cas.features.value_range import value_range
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.report import Feature

FINDERS: dict[str, Callable[[Writer], Feature]] = {
    "domain": sets.domain,
    "zeros": points.zeros,
    "extrema": points.extrema,
    "inflections": points.inflections,
    "singularities": points.singularities,
    "limits_at_infinity": ends.limits_at_infinity,
    "periodicity": periodicity.periodicity,
    "parity": symmetry.parity,
    "y_intercept": extent.y_intercept,
    "end_extrema": points.end_extrema,
    "range": value_range,
    "sign": partial(sign_row, order=0),
    "monotonicity": partial(sign_row, order=1),
    "concavity": partial(sign_row, order=2),
    "critical_points": critical_points,
}
