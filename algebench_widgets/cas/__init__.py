"""The mathematics: a query goes in, and what is proved comes out, as data with no prose."""

from algebench_widgets.cas.asking import ask, ask_all, warm_up
from algebench_widgets.cas.members import points_between
from algebench_widgets.cas.queries.features import report_on
from algebench_widgets.cas.query import Query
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
from algebench_widgets.cas.unknown import Unknown

__all__ = [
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
    "Query",
    "RealSet",
    "Report",
    "Signs",
    "Span",
    "Unknown",
    "ask",
    "ask_all",
    "points_between",
    "report_on",
    "warm_up",
]
