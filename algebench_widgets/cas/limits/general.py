"""The limit of any term: by its series, by a squeeze, or shown not to exist."""

from contextlib import suppress

from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.terms import Term, add, summands
from algebench_widgets.cas.limits.envelope import Envelope, oscillates
from algebench_widgets.cas.limits.smooth import Approach, Tendency, smooth_limit
from algebench_widgets.cas.limits.subsequences import subsequences
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND


@remembered
def limit(term: Term, approach: Approach) -> Tendency:
    offset = add((part, weight) for part, weight in summands(term) if not part.has_x)
    if offset.has_params:
        # Kept apart, since a series would drop an offset that is zero only at these values.
        kind, value = limit(term - offset, approach)
        return Tendency(kind, value + offset if value else None)
    if not oscillates(term, approach):
        return smooth_limit(term, approach)
    with suppress(Undecided):
        lower, upper = (smooth_limit(each, approach) for each in Envelope(approach).bounds(term))
        if lower.agrees(upper):
            return lower
    first = None
    for _, tendency in subsequences(approach.straighten(term)):
        first = first or tendency
        if not first.agrees(tendency):
            return Tendency("none")
    raise Undecided(NO_LIMIT_FOUND)
