"""What f does towards each infinity."""

from typing import Literal

from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import numeric, subterms
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.rings import Ring
from algebench_widgets.cas.algebra.signs import sign, unnamed
from algebench_widgets.cas.algebra.terms import ZERO, Term, X, summands
from algebench_widgets.cas.features.extent import is_constant, value_set
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach, Tendency
from algebench_widgets.cas.report import Assumed, End, Ends, Line
from algebench_widgets.cas.unknown import Unknown

Heading = Literal[-1, 1]


def limits_at_infinity(writer: Writer) -> Ends:
    (left, left_doubt), (right, right_doubt) = _end(writer, -1), _end(writer, 1)
    unknown = left_doubt or right_doubt
    return Ends(
        status="unresolved" if unknown else "resolved",
        unknown=unknown,
        assumed=left.assumed | right.assumed,
        directions=(left, right),
    )


def _end(writer: Writer, heading: Heading) -> tuple[End, Unknown | None]:
    """One end, and why not all of it is known."""
    direction: Literal["-inf", "+inf"] = "+inf" if heading > 0 else "-inf"
    approach = Approach(None, heading)
    try:
        term, tendency = tendency_towards(writer.function, heading)
        end = End(direction, tendency.kind, assumed=_assumed(writer, term))
        if tendency.value and term:
            end = replace(
                end, value=writer.number(tendency.value, lambda: limit(term, approach).value)
            )
    except Undecided as error:
        return End(direction, "unresolved"), error.unknown
    try:
        if term and tendency.infinite:
            end = replace(end, oblique=_oblique(writer, term, approach))
    except Undecided:
        return end, Unknown("slant_unproved")
    return end, None


def tendency_towards(f: Function, heading: Heading) -> tuple[Term | None, Tendency]:
    """The limit, and the term that f equals on the way if there is just one."""
    if f.repeats and f.is_charted:
        values = value_set(f)
        if not values:
            return None, Tendency("outside_domain")
        if not is_constant(f):
            return None, Tendency("none")
        return unnamed(values[0]) if f.values else values[0], Tendency("finite", values[0])
    term = f.far(heading)
    if term is None:
        return None, Tendency("outside_domain")
    return term, limit(numeric(term), Approach(None, heading))


def _oblique(writer: Writer, term: Term, approach: Approach) -> Line | None:
    slope = limit(numeric(term) / X, approach).value
    if slope is None or sign(slope) == 0:
        return None
    rest = numeric(term) - slope * X
    intercept = limit(rest, approach).value
    # A graph that ends in a straight line is not said to approach one.
    if intercept is None or not rest.has_x:
        return None

    def named_slope() -> Term:
        return limit(term / X, approach).value or ZERO

    return Line(
        writer.number(slope, named_slope),
        writer.number(intercept, lambda: limit(term - named_slope() * X, approach).value),
    )


def _assumed(writer: Writer, term: Term | None) -> Assumed:
    f = writer.function
    if term is None or f.repeats or 0 in f.values.values():
        return dict(f.values)
    deciding = [part for part, _ in summands(term) if part.has_x]
    is_polynomial = all(
        part.op in ("x", "add")
        or (part.op == "mul" and all(w.q == 1 and (w > 0 or not a.has_x) for a, w in part.pairs()))
        for part in subterms(term)
        if part.has_x
    )
    if is_polynomial and deciding and term.has_params:
        ring = Ring(term)
        top, bottom = ring.lowest_terms(term)
        coefficients = ring.coefficients(top, X)
        leading = ring.term(coefficients[max(coefficients)]) / ring.term(bottom)
        deciding = [leading] if sign(leading) else deciding
    return writer.assuming([*deciding, *f.guards])
