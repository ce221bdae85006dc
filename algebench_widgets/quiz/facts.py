"""The facts that a question asks for or states, so that none is asked for once it has been said.

A fact is text of the form "topic: what", such as "extrema: minimum at 0.367879". It is only ever
compared with another. A place in terms of the parameters keeps its fact when a slider moves.
"""

from algebench_widgets import cas
from algebench_widgets.cas import Number
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.subject import Subject, same_place

Facts = frozenset[str]

NOTHING: Facts = frozenset()
# What the sign of f, f′ and f″ bears on.
TOPIC_OF_ORDER = ("zeros", "extrema", "inflections")


def fact(topic: str, *what: object) -> Facts:
    return frozenset({f"{topic}: {' '.join(map(str, what))}"})


def topics_in(facts: Facts) -> Facts:
    return frozenset(each.partition(":")[0] for each in facts)


def topic_of(feature: str) -> str:
    """For a claim's feature, or the kind of a point in a report."""
    if feature in ("maximum", "minimum", "extremum"):
        return "extrema"
    return f"{feature}s" if feature in ("zero", "inflection") else "breaks"


def _at(place: Number) -> str:
    return f"at {place.tidied.form if place.is_symbolic else format(place.approx + 0.0, '.6g')}"


def value_at(place: Number, order: int = 0) -> Facts:
    return fact("slopes" if order else "values", order, _at(place))


def formula_of(order: int) -> Facts:
    return fact("derivative", order) if order else NOTHING


def gap_at(place: Number) -> Facts:
    """That the curve breaks there, but not how."""
    return fact("breaks", "something", _at(place))


def limits_at(place: Number) -> Facts:
    return fact("breaks", "limits", _at(place))


def feature_at(*points: cas.Point) -> Facts:
    """That each point is where it is, and of its sort."""
    facts = NOTHING
    for point in points:
        topic = topic_of(point.kind)
        facts |= fact(topic, point.kind, _at(point.location))
        if topic in ("zeros", "breaks"):
            facts |= value_at(point.location) if topic == "zeros" else gap_at(point.location)
    return facts


def explained(*points: cas.Point) -> Facts:
    """All that reasons.py says in explaining these points."""
    facts = feature_at(*points)
    for point in points:
        if (topic := topic_of(point.kind)) == "breaks":
            facts |= limits_at(point.location)
        else:
            facts |= formula_of(TOPIC_OF_ORDER.index(topic))
    return facts


def count_of(feature: claims.Feature, span: claims.OpenInterval) -> Facts:
    return fact(topic_of(feature), "number of", feature, span.lo, span.hi)


def asked_by(claim: claims.Claim, scope: Scope) -> Facts:
    """The facts of which any one would give the claim's answer away."""
    if isinstance(claim, claims.Result):
        return fact(claim.name, *(f"{name}={value}" for name, value in claim.settings))
    return _asked_of_function(claim, scope) if isinstance(scope, Subject) else NOTHING


def told_by(claim: claims.Claim, scope: Scope) -> Facts:
    """What any question with this claim has said once it is answered, however it is worded."""
    match claim:
        case claims.Transformed(quantity=claims.Value() | claims.Expression()):
            return asked_by(claim, scope)
        case claims.Transformed(quantity=quantity) | claims.ParameterEffect(quantity=quantity):
            return asked_by(claim, scope) | asked_by(quantity, scope)
    return asked_by(claim, scope)


def _asked_of_function(claim: claims.Claim, subject: Subject) -> Facts:
    match claim:
        case claims.Location(feature, coordinate, within):
            points = subject.points(feature, *subject.bounds(within))
            if coordinate == "x":
                return feature_at(*points)
            return NOTHING.union(*(value_at(point.location) for point in points))
        case claims.Count("extremum", within):
            sorts: tuple[claims.Feature, ...] = ("extremum", "maximum", "minimum")
            return NOTHING.union(*(count_of(sort, within) for sort in sorts))
        case claims.Count(feature, within):
            return count_of(feature, within)
        case claims.Continuity(at) | claims.Turning(at):
            place = subject.amount(at)
            here = [p for p in subject.landmarks if same_place(p.location.approx, place.approx)]
            is_turning = isinstance(claim, claims.Turning)
            topics = ("extrema", "inflections") if is_turning else ("breaks",)
            found = feature_at(*(point for point in here if topic_of(point.kind) in topics))
            return found - gap_at(place) or fact(topics[0], "nothing", _at(place))
        case claims.LimitAt("inf" | "-inf" as toward):
            return fact("ends", "limit", toward)
        case claims.LimitAt(toward):
            return limits_at(subject.amount(toward))
        case claims.Slant(toward):
            return fact("ends", "slant", toward)
        case claims.Sign(order, within):
            return fact(TOPIC_OF_ORDER[order], "sign", within.lo, within.hi)
        case claims.Value(at, order):
            return value_at(subject.amount(at), order)
        case claims.Expression(order):
            return formula_of(order)
        case claims.Extent(of):
            return fact("breaks" if of == "domain" else "extrema", of)
        case claims.Period():
            return fact("period")
        case claims.Symmetry():
            return fact("symmetry")
        case claims.ParameterEffect(name, factor, quantity):
            return fact("parameters", name, factor, *sorted(asked_by(quantity, subject)))
        case claims.Transformed(by, claims.Location() as quantity):
            moves = (by.right, by.up, by.stretch, by.squeeze)
            return fact("transforms", *moves, *sorted(asked_by(quantity, subject)))
    return NOTHING
