"""Why something could not be established. `wording/unknowns.py` has a sentence for each cause."""

from typing import Literal

from algebench_widgets.records import Record

Cause = Literal[
    # The runner.
    "out_of_time",
    "crashed",
    "no_worker",
    "failed",
    # Sizes.
    "too_fine",
    "too_large_to_write",
    "too_small_to_write",
    "too_large_to_compute",
    "too_large_expanded",
    "too_many",
    # Searches.
    "beyond_reach",
    "unfinished",
    "oscillates",
    "endless_turns",
    "endless_pieces",
    # Methods.
    "no_method",
    "no_limit_found",
    "no_derivative",
    "no_such_point",
    "polygamma_order",
    "slant_unproved",
    "parity_unproved",
    "period_unproved",
    "shortest_period_unproved",
    # Plane curves.
    "plane_unfinished",
    "empty_range",
    "retraces",
    "region_unclear",
    "off_curve",
    "rate_not_fixed",
    # Problems.
    "nowhere_real",
    "no_antiderivative_found",
    "integrand_not_real",
    "integral_uncertified",
    "variable_in_integrand",
]


class Unknown(Record, frozen=True):
    """No answer, which is not the same as an answer of none."""

    cause: Cause = "no_method"
    # Where a search was "unfinished", or the curve "oscillates".
    near: float | None = None
    # The name of the exception, where the calculation "failed".
    error: str | None = None


OUT_OF_TIME = Unknown("out_of_time")
CRASHED = Unknown("crashed")
NO_WORKER = Unknown("no_worker")
TOO_FINE = Unknown("too_fine")
TOO_LARGE = Unknown("too_large_to_write")
TOO_SMALL = Unknown("too_small_to_write")
TOO_MANY = Unknown("too_many")
BEYOND_REACH = Unknown("beyond_reach")
NO_METHOD = Unknown("no_method")
NO_LIMIT_FOUND = Unknown("no_limit_found")
