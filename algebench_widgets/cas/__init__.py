"""The mathematics: a formula goes in, and a report of what is proved about it comes out."""

from algebench_widgets.cas.analysis import (
    DEFAULT_TIMEOUT,
    analyze,
    check_timeout,
    check_window,
    warm_up,
)
from algebench_widgets.cas.factoring import factored
from algebench_widgets.cas.members import points_between
from algebench_widgets.cas.outline import Row, Section
from algebench_widgets.cas.report import (
    End,
    Ends,
    Family,
    Feature,
    Features,
    Intercept,
    Interval,
    Line,
    Number,
    OneSidedLimit,
    Parity,
    Periodicity,
    Point,
    PointFeature,
    RealSet,
    Report,
    Signs,
    Span,
)
from algebench_widgets.cas.sections import describe

__all__ = [
    "DEFAULT_TIMEOUT",
    "End",
    "Ends",
    "Family",
    "Feature",
    "Features",
    "Intercept",
    "Interval",
    "Line",
    "Number",
    "OneSidedLimit",
    "Parity",
    "Periodicity",
    "Point",
    "PointFeature",
    "RealSet",
    "Report",
    "Row",
    "Section",
    "Signs",
    "Span",
    "analyze",
    "check_timeout",
    "check_window",
    "describe",
    "factored",
    "points_between",
    "warm_up",
]
