"""Zeros, turns and inflections, and the intervals between them, from the signs of f, f′ and f″."""

import math
from collections.abc import Sequence

from algebench_widgets.cas import Point, PointFeature, points_between
from algebench_widgets.cas.report import Span
from algebench_widgets.formula import Node, to_latex
from algebench_widgets.methods.solving import factoring, listing, solving, zeros_of
from algebench_widgets.methods.workings import Steps, Workings, signed, written
from algebench_widgets.notation.decimals import decimal_latex, rounded
from algebench_widgets.notation.intervals import set_latex
from algebench_widgets.wording.methods import Move
from algebench_widgets.wording.sections import is_whole

_MOST_TESTS = 4
# A feature this close to 0, and not on it, sets the scale of the whole curve.
_TINY = 1e-3
# By the order of the derivative, the side and the sign.
_BESIDE = {
    (1, -1, 1): Move.RISING_BEFORE,
    (1, -1, -1): Move.FALLING_BEFORE,
    (1, 1, 1): Move.RISING_AFTER,
    (1, 1, -1): Move.FALLING_AFTER,
    (2, -1, 1): Move.UP_BEFORE,
    (2, -1, -1): Move.DOWN_BEFORE,
    (2, 1, 1): Move.UP_AFTER,
    (2, 1, -1): Move.DOWN_AFTER,
}


def spans_of(work: Workings, order: int) -> tuple[Span, ...]:
    features = work.report.features
    return (features.sign, features.monotonicity, features.concavity)[order].spans


def zero(work: Workings, point: Point) -> Steps:
    yield work.step(Move.EQUATION, f"{to_latex(work.body)} = 0")
    yield from factoring(work, 0, work.body)
    yield from solving(work, 0, work.body, point.location)
    yield from _solutions(work, 0, zeros_of(work, 0, work.body), point)


def extremum(work: Workings, point: Point) -> Steps:
    yield from _sign_test(work, 1, point, Move.DIFFERENTIATE)
    yield work.step(Move.MAXIMUM if point.kind == "maximum" else Move.MINIMUM, _height(work, point))


def end_extremum(work: Workings, point: Point) -> Steps:
    yield work.step_by(Move.SLOPE, work.derivative(1), work.name(1), 1)
    yield from _tests_beside(work, 1, point, None)
    move = Move.END_MAXIMUM if point.kind == "maximum" else Move.END_MINIMUM
    yield work.step(move, _height(work, point))


def inflection(work: Workings, point: Point) -> Steps:
    yield from _sign_test(work, 2, point, Move.DIFFERENTIATE_TWICE)
    yield work.step(Move.INFLECTION, _height(work, point))


def chart(work: Workings, order: int, spans: Sequence[Span]) -> Steps:
    """The sign of f, f′ or f″ on some of the report's intervals."""
    if order:
        move = Move.SLOPE if order == 1 else Move.DIFFERENTIATE_TWICE
        yield work.step_by(move, work.derivative(order), work.name(order), order)
    if (tree := work.tree(order)) is None:
        return
    yield from factoring(work, order, tree)
    if (places := listing(work, zeros_of(work, order, tree))) is not None:
        yield work.step(Move.ALL_SOLUTIONS if places else Move.NO_SOLUTIONS, places or None, order)
    yield work.step(Move.SIGN, order=order)
    central = sorted(
        (span for span in spans if is_whole(span.interval)),
        key=lambda span: min(map(abs, ends_of(span))),
    )[:_MOST_TESTS]
    for span in sorted(central, key=ends_of):
        if (x := _test_place(work, tree, *ends_of(span), span.sign)) is not None:
            interval, place = set_latex([span.interval.ends], written), decimal_latex(x, 12)
            line = signed(work.name(order, place), work.value(tree, x))
            yield work.step(Move.TEST, line, interval=interval, place=f"{work.x} = {place}")


def _sign_test(work: Workings, order: int, point: Point, opening: Move) -> Steps:
    result, at = work.derivative(order), point.location
    yield work.step_by(opening, result, work.name(order), order)
    zeros = None
    if tree := work.tree(order):
        zeros = zeros_of(work, order, tree)
        near = 1e-9 * abs(at.approx)
        is_missing = any(
            abs(each.location.approx - at.approx) <= near and each.value is None
            for each in result.special_points
        )
        if is_missing or (order == 1 and point.shape != "smooth"):
            yield work.step(Move.NO_DERIVATIVE, order=order, place=work.place(at))
        elif zeros and points_between(zeros, at.approx - near, at.approx + near):
            yield from factoring(work, order, tree)
            yield from solving(work, order, tree, at)
            yield from _solutions(work, order, zeros, point)
    yield from _tests_beside(work, order, point, zeros)


def _solutions(work: Workings, order: int, zeros: PointFeature | None, point: Point) -> Steps:
    if places := listing(work, zeros):
        yield work.step(Move.CRITICAL_POINTS if order == 1 else Move.ALL_SOLUTIONS, places, order)
    else:
        yield work.step(Move.SOME_SOLUTIONS, work.place(point.location), order)


def _tests_beside(work: Workings, order: int, point: Point, zeros: PointFeature | None) -> Steps:
    at, tree = point.location.approx, work.tree(order)
    slack = 1e-9 * abs(at)
    others = [p.location.approx for p in zeros.points] if zeros else []
    for span in spans_of(work, order):
        lo, hi = ends_of(span)
        side = -1 if abs(hi - at) <= slack else 1 if abs(lo - at) <= slack else 0
        if not side or not span.sign:
            continue
        # The test place must come before the next zero, even one where the sign stays.
        lo = max([lo, *(x for x in others if x < at - slack)]) if side < 0 else lo
        hi = min([hi, *(x for x in others if x > at + slack)]) if side > 0 else hi
        line = None
        if tree and (x := _test_place(work, tree, lo, hi, span.sign, at)) is not None:
            line = signed(work.name(order, decimal_latex(x, 12)), work.value(tree, x))
        yield work.step(_BESIDE[order, side, span.sign], line, place=work.place(point.location))


def _height(work: Workings, point: Point) -> str | None:
    return work.height_at(point.location, point.value) if point.value else None


def ends_of(span: Span) -> tuple[float, float]:
    lo, hi = span.interval.lo, span.interval.hi
    return -math.inf if lo is None else lo, math.inf if hi is None else hi


def _test_place(
    work: Workings, tree: Node, lo: float, hi: float, sign: int, near: float | None = None
) -> float | None:
    """The roundest number between the bounds at which the tree has this sign."""
    if near is None:
        near = min(max(0.0, lo), hi)
    is_tiny = 0 < abs(near) < _TINY
    size = min(hi - lo, abs(near) if is_tiny else max(abs(near), 1.0))
    largest = math.floor(math.log10(size)) + (size < 1)
    for unit in (share * 10.0 ** (largest - n) for n in range(4) for share in (1, 0.5)):
        places = (rounded((round(near / unit) + n) * unit, 12) for n in (0, 1, -1, 2, -2, 3, -3))
        for x in sorted(places, key=lambda x: abs(x - near)):
            margin = 1e-9 * abs(x)
            height = work.height(tree, x) if lo + margin < x < hi - margin else math.nan
            if math.isfinite(height) and (height > 0) - (height < 0) == sign:
                work.note_values()
                return x + 0.0
    return None
