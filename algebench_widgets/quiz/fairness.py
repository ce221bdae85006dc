"""Claims that are true or false, but that it would not be fair to ask."""

import math

from algebench_widgets import cas
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.changes import change_of, only_amount
from algebench_widgets.quiz.subject import WHOLE_LINE, Subject, inside


def is_disputed(point: cas.Point) -> bool:
    """Books differ on whether a corner is an inflection, and on what else counts as a hole."""
    if point.kind == "inflection":
        return point.shape in ("corner", "cusp")
    is_two_sided = all(side and side.value for side in (point.left, point.right))
    return point.kind == "removable" and not (is_two_sided and point.value is None)


def is_fair_point(point: cas.Point, subject: Subject) -> bool:
    """Only a zero can lie at the very start of time: the rest need the curve on both sides."""
    x = point.location.approx
    makes_sense = subject.makes_sense(x) if point.kind == "zero" else inside(x, *subject.within)
    return makes_sense and not is_disputed(point)


def is_fair(claim: claims.Claim, subject: Subject) -> bool:
    """False if it rests on a disputed term, or on the curve where the variable makes no sense."""
    if not _is_physical(claim, subject):
        return False
    match claim:
        case claims.Location(feature, within=span) | claims.Count(feature, span):
            points = subject.points(feature, *subject.bounds(span))
            return all(is_fair_point(point, subject) for point in points)
        case claims.Continuity(at) | claims.Turning(at):
            point = subject.break_at(x := subject.amount(at).approx)
            return inside(x, *subject.within) and not (point and is_disputed(point))
        case claims.ParameterEffect(quantity=quantity) | claims.Transformed(quantity=quantity) if (
            subject.within == WHOLE_LINE
        ):
            return is_fair(quantity, subject)
    if subject.within == WHOLE_LINE:
        return True
    lo, hi = subject.within
    match claim:
        case claims.LimitAt("inf" | "-inf" as toward) | claims.Slant(toward):
            return subject.makes_sense(float(toward))
        case claims.LimitAt(toward, side):
            x = subject.amount(toward).approx
            return {"left": lo < x <= hi, "right": lo <= x < hi, "both": lo < x < hi}[side]
        case claims.Value(at) | claims.Tangent(at):
            return subject.makes_sense(subject.amount(at).approx)
        case claims.AverageRate(start, end):
            return subject.makes_sense(subject.amount(start).approx, subject.amount(end).approx)
        case claims.Sign(within=span):
            return subject.makes_sense(*subject.bounds(span))
        case claims.Symmetry():
            return lo == -hi
        case claims.Extent():
            parts = subject.features.domain.intervals
            return all(subject.makes_sense(*part.ends.bounds) for part in parts)
        case claims.ParameterEffect(quantity=quantity):
            change = change_of(claim, subject)
            moves_out = change and change.x is not None and not subject.makes_sense(change.x)
            return is_fair(quantity, subject) and not moves_out and claim.factor > 0
        case claims.Transformed():
            return _is_fair_transform(claim, subject)
    return True


def _is_physical(claim: claims.Claim, subject: Subject) -> bool:
    """Nobody halves a constant, makes a mass negative, or takes a bare 3 from a time."""
    formula = subject.report.formula
    if formula.domain and isinstance(claim, claims.Extent | claims.Symmetry):
        return False  # it would ask about the teacher's choice of domain, and not about the formula
    if isinstance(claim, claims.ParameterEffect):
        unit = subject.unit_of(claim.parameter)
        # Twice 20 °C is not twice as hot.
        is_odd = unit.zero or (unit and claim.factor < 0)
        return claim.parameter not in formula.fixed and not is_odd
    return not (isinstance(claim, claims.Transformed) and (formula.x_unit or formula.y_unit))


def _is_fair_transform(claim: claims.Transformed, subject: Subject) -> bool:
    """Whatever is asked about has to make sense both before and after it is moved."""
    right, squeeze = (
        subject.amount(n).approx for n in (claim.transform.right, claim.transform.squeeze)
    )
    match quantity := claim.quantity:
        case claims.Expression():
            return subject.makes_sense(*(squeeze * (x - right) for x in subject.frame.x_range))
        case claims.Value(at):
            x = subject.amount(at).approx
            return subject.makes_sense(x, squeeze * (x - right))
        case claims.Location(feature, _, span):
            before = only_amount(claims.Location(feature, "x", span), subject)
            after = before.approx / squeeze + right if before else math.nan
            return is_fair(quantity, subject) and subject.makes_sense(after)
    return squeeze > 0 and is_fair(quantity, subject)
