"""The limit of any term: by its series, by a squeeze, or shown not to exist."""

from contextlib import suppress

from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.limits.envelope import Envelope, oscillates
from algebench_widgets.cas.limits.expansion import NO_LIMIT_FOUND
from algebench_widgets.cas.limits.smooth import Approach, Tendency, smooth_limit
from algebench_widgets.cas.limits.witnesses import witnesses


@remembered
def limit(term: Term, approach: Approach) -> Tendency:
    if not oscillates(term, approach):
        return smooth_limit(term, approach)
    with suppress(Undecided):
        lower, upper = (smooth_limit(each, approach) for each in Envelope(approach).bounds(term))
        if lower.agrees(upper):
            return lower
    first = None
    for _, tendency in witnesses(approach.straighten(term)):
        first = first or tendency
        if not first.agrees(tendency):
            return Tendency("none")
    raise Undecided(NO_LIMIT_FOUND)
