"""What becomes of a quantity when a parameter is scaled, or the graph is shifted or stretched."""

import math
from dataclasses import dataclass

import numpy as np

from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.formula import Node, Symbol, apply, evaluate, simplified, substitute
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.framing import grid
from algebench_widgets.quiz.subject import WHOLE_LINE, Subject
from algebench_widgets.quiz.truth import Truth, read_truth

Values = dict[str, float]

_MOST_REPEATS = 100


@dataclass(frozen=True)
class Change:
    """A quantity before and after a parameter changes, and its place on the curve afterwards."""

    before: Number
    after: float
    x: float | None = None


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
    """Follow the closed form, and confirm on the new curve that it still describes the feature."""
    quantity, values = claim.quantity, changed_values(claim, subject)

    def follow(amount: Number | None) -> float:
        return (
            float(evaluate(amount.tree, values, subject.variable))
            if amount and amount.tree
            else math.nan
        )

    if isinstance(quantity, claims.Turning):
        return None
    before = only_amount(quantity, subject)
    after, x = follow(before), None
    if before is None or not math.isfinite(after):
        return None
    match quantity:
        case claims.Location(feature, _, within):
            x = follow(only_amount(claims.Location(feature, "x", within), subject))
            holds = feature_holds(subject, feature, x, values)
            if holds and quantity.coordinate == "y":
                nearby = subject.sample(subject.tree, x + 1e-8 * (abs(x) or subject.width), values)
                holds = math.isclose(nearby, after, rel_tol=1e-4)
        case claims.Value(at, order):
            x, node = follow(subject.amount(at)), subject.derivative(order)
            holds = node is not None and math.isclose(
                subject.sample(node, x, values), after, rel_tol=1e-7
            )
        case claims.LimitAt(toward) if toward in ("inf", "-inf"):
            far = math.copysign(subject.width + max(map(abs, subject.x_range)), float(toward))
            heights = subject.sample(subject.tree, far * np.array([1e5, 1e6]), values)
            holds = bool(np.allclose(heights, after, rtol=1e-3, atol=0))
        case claims.Period():
            after = abs(after)
            holds = claim.factor > 0 and _is_least_period(subject, after, values)
        case _:
            holds = False
    return Change(before, after, x) if holds else None


def _is_least_period(subject: Subject, period: float, values: Values) -> bool:
    """The new values may silence a slow wave, and leave a curve that repeats sooner."""
    xs = grid(subject.x_range, 7)
    shifts = period / np.arange(1, _MOST_REPEATS + 1)
    here = subject.sample(subject.tree, xs, values)
    there = subject.sample(subject.tree, np.add.outer(shifts, xs), values)
    repeats = [np.allclose(here, row, rtol=1e-6, atol=0, equal_nan=True) for row in there]
    return repeats[0] and not any(repeats[1:])


def feature_holds(subject: Subject, feature: claims.Feature, x: float, values: Values) -> bool:
    """Whether the curve at these values plainly has such a feature at x."""
    node = subject.derivative({"maximum": 1, "minimum": 1, "inflection": 2}.get(feature, 0))
    if node is None or not math.isfinite(x):
        return False
    xs = x + (abs(x) or subject.width) * np.array([-1e-5, -1e-8, 1e-8, 1e-5])
    heights = subject.sample(subject.tree, xs, values)
    if feature == "asymptote":
        return bool((np.abs(heights[[1, 2]]) > 20 * np.abs(heights[[0, 3]])).any())
    _, left, right, _ = near = subject.sample(node, xs, values).tolist()
    crosses = min(left, right) < 0 < max(left, right)
    if not (crosses and np.isfinite(heights).all() and abs(left) < abs(near[0])):
        return False
    if feature in ("maximum", "minimum"):
        return bool(left > 0) == (feature == "maximum")
    return feature in ("zero", "inflection")


def _effect(claim: claims.ParameterEffect, subject: Subject) -> Truth | None:
    if not subject.values.get(claim.parameter):
        return None
    if isinstance(claim.quantity, claims.Turning):
        values = changed_values(claim, subject)
        x = float(evaluate(parsed(claim.quantity.at), values, subject.variable))
        kinds: tuple[claims.Feature, ...] = ("maximum", "minimum")
        found = tuple(kind for kind in kinds if feature_holds(subject, kind, x, values))
        return Truth(words=found) if found else None
    move = change_of(claim, subject)
    if move is None or not move.before.approx:
        return None
    change = move.after - move.before.approx
    unmoved = abs(change) <= 1e-12 * abs(move.after)
    words = () if unmoved else ("increases" if change > 0 else "decreases",)
    return Truth((Number(move.after / move.before.approx),), words)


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
