"""Why something is unknown, as a sentence."""

from algebench_widgets.cas.unknown import Cause, Unknown

SENTENCES: dict[Cause, str] = {
    "out_of_time": "The time ran out.",
    "crashed": "The calculation crashed.",
    "no_worker": "The process that does the mathematics could not be started.",
    "failed": "The calculation failed ({error}).",
    "too_fine": "Some values are too large, or too close together, to tell apart.",
    "too_large_to_write": "A number here is too large to write down.",
    "too_small_to_write": "A number here is not zero, but is too small to write down.",
    "too_large_to_compute": "The formula holds a number too large to work with.",
    "too_large_expanded": "The formula grows too large when multiplied out.",
    "too_many": "There are too many to list.",
    "beyond_reach": "The search could not cover the whole line.",
    "unfinished": "The search could not be finished near {near:.6g}.",
    "oscillates": "The curve oscillates without end near {near:.6g}.",
    "endless_turns": "The curve turns too often for its highest and lowest values to be proved.",
    "endless_pieces": "The curve has endlessly many pieces, and only some were searched.",
    "no_method": "No method at hand settles this.",
    "no_limit_found": "No method at hand finds this limit.",
    "no_derivative": "The formula has no derivative there.",
    "no_such_point": "The point asked about is not a real number.",
    "polygamma_order": "The order of polygamma must be a whole number from 0 to 8.",
    "slant_unproved": "It is not known whether there is a slant asymptote.",
    "parity_unproved": "The two halves match as far as they were searched.",
    "period_unproved": "No period was found, but none could be ruled out.",
    "shortest_period_unproved": "The curve repeats, but its shortest period is not known.",
    "plane_unfinished": "The search of the window could not be finished.",
    "empty_range": "The range must run from a lower number to a higher one.",
    "retraces": "The curve runs over a part of itself. Give a range that traces it once.",
    "region_unclear": "The edge of the enclosed region could not be followed.",
    "off_curve": "The point does not satisfy the equation.",
    "rate_not_fixed": "The formula has no value at this point, as at an upright tangent or a cusp.",
    "nowhere_real": "The function has no real values where the problem needs them.",
    "no_antiderivative_found": "No antiderivative was found. There may still be one.",
    "integrand_not_real": "The integrand is not real on part of the interval.",
    "integral_uncertified": "The integral could be neither found nor shown to diverge.",
    "variable_in_integrand": (
        "The integrand holds the variable of differentiation, so the fundamental theorem does "
        "not apply."
    ),
}


def why_unknown(unknown: Unknown) -> str:
    return SENTENCES[unknown.cause].format(near=unknown.near, error=unknown.error)
