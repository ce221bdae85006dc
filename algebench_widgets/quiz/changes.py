"""What becomes of a quantity when a parameter is scaled, or the graph is shifted or stretched."""

import math
from dataclasses import dataclass
from typing import Literal

from algebench_widgets import cas
from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.cas.queries.taylor import TaylorQuery
from algebench_widgets.formula import Node, Symbol, apply, evaluate, simplified, substitute
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.framing import LARGEST
from algebench_widgets.quiz.subject import WHOLE_LINE, Subject, listing_name, same_place
from algebench_widgets.quiz.truth import Truth, height_of, read_truth

Values = dict[str, float]


@dataclass(frozen=True)
class Change:
    """A quantity before and after a parameter changes, and its place on the curve afterwards."""

    before: Number
    after: float
    x: float | None = None

    @property
    def ratio(self) -> float:
        return self.after / self.before.approx

    @property
    def direction(self) -> Literal["increases", "decreases"] | None:
        if math.isclose(self.after, self.before.approx, rel_tol=1e-12):
            return None
        return "increases" if self.after > self.before.approx else "decreases"


def truth_of(claim: claims.Claim, subject: Subject) -> Truth | None:
    """What truly fills the claim's blank, or None if that is not known."""
    if claim not in subject.truths:
        if isinstance(claim, claims.ParameterEffect):
            subject.truths[claim] = _effect(claim, subject)
        elif isinstance(claim, claims.Transformed):
            subject.truths[claim] = _transformed(claim, subject)
        else:
            subject.truths[claim] = read_truth(claim, subject)
    truth: Truth | None = subject.truths[claim]
    return truth


def only_amount(quantity: claims.Quantity, subject: Subject) -> Number | None:
    truth = truth_of(quantity, subject)
    if truth is None or truth.known != WHOLE_LINE or not truth.amounts:
        return None
    first = truth.amounts[0]
    return first if all(math.isclose(a.approx, first.approx) for a in truth.amounts) else None


def changed_values(claim: claims.ParameterEffect, subject: Subject) -> Values:
    return subject.values | {claim.parameter: subject.values[claim.parameter] * claim.factor}


def change_of(claim: claims.ParameterEffect, subject: Subject) -> Change | None:
    """What the quantity's closed form says at the new values. It may not hold there."""
    quantity, values = claim.quantity, changed_values(claim, subject)

    def follow(amount: Number | None) -> float:
        tree = amount.tree if amount else None
        return float(evaluate(tree, values, subject.variable)) if tree else math.nan

    if isinstance(quantity, claims.Turning):
        return None
    before = only_amount(quantity, subject)
    after, x = follow(before), None
    match quantity:
        case claims.Location(feature, _, within):
            x = follow(only_amount(claims.Location(feature, "x", within), subject))
        case claims.Value(at):
            x = follow(subject.amount(at))
        case claims.Period():
            after = abs(after)
    is_finite = math.isfinite(after) and math.isfinite(x or 0)
    return Change(before, after, x) if before and is_finite else None


def _proved(claim: claims.ParameterEffect, change: Change, subject: Subject) -> Number | None:
    """The quantity at the new values, as the CAS finds it afresh."""
    formula, values = subject.report.formula, changed_values(claim, subject)
    match quantity := claim.quantity:
        case claims.Location(feature, coordinate) if change.x is not None:
            point = _point_at(change.x, feature, values, subject)
            if point:
                return point.location if coordinate == "x" else height_of(point)
        case claims.Value(at, order):
            expansion = cas.ask(TaylorQuery(formula, values, parsed(at), order))
            if isinstance(expansion, cas.Unknown) or len(expansion.coefficients) <= order:
                return None
            return Number(expansion.coefficients[order].approx * math.factorial(order))
        case claims.LimitAt("inf" | "-inf"):
            report = cas.report_on(formula, values, wanted=["limits_at_infinity"])
            return only_amount(quantity, Subject(report))
        case claims.Period():
            report = cas.report_on(formula, values, wanted=["periodicity"])
            return only_amount(quantity, Subject(report))
    return None


def _point_at(
    x: float, feature: claims.Feature, values: Values, subject: Subject
) -> cas.Point | None:
    """Such a feature of the curve at these values, if the CAS finds one at x."""
    if not abs(x) < LARGEST:
        return None
    reach = max(subject.width, abs(x) / 2)
    window = (x - reach, x + reach) if subject.listing(feature).searched else None
    report = cas.report_on(subject.report.formula, values, window, wanted=[listing_name(feature)])
    points = Subject(report).points(feature)
    return next((point for point in points if same_place(point.location.approx, x)), None)


def _effect(claim: claims.ParameterEffect, subject: Subject) -> Truth | None:
    if not subject.values.get(claim.parameter):
        return None
    if isinstance(claim.quantity, claims.Turning):
        values = changed_values(claim, subject)
        x = float(evaluate(parsed(claim.quantity.at), values, subject.variable))
        point = _point_at(x, "extremum", values, subject)
        return Truth(words=(point.kind,)) if point else None
    change = change_of(claim, subject)
    if change is None or not change.before.approx:
        return None
    proved = _proved(claim, change, subject)
    if proved is None or not same_place(proved.approx, change.after):
        return None
    return Truth((Number(change.ratio),), (change.direction,) if change.direction else ())


def transformed_tree(transform: claims.Transform, subject: Subject) -> Node:
    """The formula of the transformed graph."""
    right, up, stretch, squeeze = map(
        parsed, (transform.right, transform.up, transform.stretch, transform.squeeze)
    )
    argument = simplified(apply("mul", squeeze, apply("sub", Symbol(subject.variable), right)))
    moved = substitute(subject.tree, {subject.variable: argument})
    if transform.stretch != "1":
        moved = apply("neg", moved) if transform.stretch == "-1" else apply("mul", stretch, moved)
    return moved if transform.up == "0" else apply("add", moved, up)


def _transformed(claim: claims.Transformed, subject: Subject) -> Truth | None:
    transform, quantity = claim.transform, claim.quantity
    right, up, stretch, squeeze = map(
        subject.amount, (transform.right, transform.up, transform.stretch, transform.squeeze)
    )
    if not (stretch.approx and squeeze.approx):
        return None
    if isinstance(quantity, claims.Expression):
        return None if quantity.order else Truth(curve=transformed_tree(transform, subject))
    if isinstance(quantity, claims.Value):
        if quantity.order:
            return None
        quantity = claims.Value((squeeze * (subject.amount(quantity.at) - right)).spelling)
    before = only_amount(quantity, subject)
    if before is None:
        return None
    match quantity:
        case claims.Location(feature, "x"):
            return None if feature == "zero" and up.approx else Truth((before / squeeze + right,))
        case claims.Period():
            return Truth((before / (squeeze if squeeze.approx > 0 else -squeeze),))
        case claims.LimitAt(toward) if toward not in ("inf", "-inf") or squeeze.approx < 0:
            return None
    return Truth((stretch * before + up,))
