"""Why there is no derivative at a place."""

from algebench_widgets.cas import Number
from algebench_widgets.cas.queries.continuity import Fault
from algebench_widgets.cas.queries.slope import Slopes
from algebench_widgets.wording.phrase import Phrase
from algebench_widgets.wording.tools.common import NoSlope


def what_fails(fault: Fault) -> Phrase:
    if fault.until:
        return NoSlope.GAP(at=fault.place, until=fault.until)
    return why_no_slope(fault.slopes, fault.place)


def why_no_slope(slopes: Slopes, at: Number) -> Phrase:
    left, right = slopes.left, slopes.right
    kinds = {left.kind, right.kind} - {"outside_domain"}
    if slopes.height is None:
        return NoSlope.UNDEFINED(at=at)
    if not kinds:
        return NoSlope.ISOLATED(at=at)
    if not slopes.is_continuous:
        return NoSlope.BROKEN(at=at)
    if slopes.is_upright:
        return NoSlope.UPRIGHT(at=at)
    if "none" in kinds:
        return NoSlope.UNSETTLED(at=at)
    if kinds == {"finite"}:
        return NoSlope.CORNER(at=at, left=left.value, right=right.value)
    return NoSlope.STEEP_SIDE(at=at) if "finite" in kinds else NoSlope.CUSP(at=at)
