"""Holes, jumps and asymptotes, from the limits that make them so."""

from algebench_widgets.cas import Number, Point
from algebench_widgets.cas.report import End, OneSidedLimit
from algebench_widgets.formula import Node, Symbol, apply, negated, plus, times, to_latex
from algebench_widgets.formula.problems import Infinity, LimitProblem, Side
from algebench_widgets.formula.problems.problem import place_latex
from algebench_widgets.methods.workings import Steps, Workings, equation, written
from algebench_widgets.wording.methods import Move
from algebench_widgets.wording.sections import row_kind
from algebench_widgets.wording.tools.writer import infinity
from algebench_widgets.wording.worked import WordedStep

_VERDICTS = {
    "removable": Move.HOLE,
    "open_end": Move.OPEN_END,
    "displaced": Move.DISPLACED,
    "jump": Move.JUMP,
    "infinite": Move.INFINITE,
    "oscillating": Move.OSCILLATING,
}
_MOVES: dict[Side, Move] = {"both": Move.LIMIT, "left": Move.FROM_LEFT, "right": Move.FROM_RIGHT}
_NO_VALUE = {"none": r"\text{ does not exist}", "unresolved": r"\text{ is not known}"}
_MARKS = {"both": "", "left": "^{-}", "right": "^{+}"}


def singularity(work: Workings, point: Point) -> Steps:
    at = point.location
    value = work.height_at(at, point.value) if point.value else None
    yield work.step(Move.VALUE if value else Move.NO_VALUE, value, place=work.place(at))
    sides: dict[Side, OneSidedLimit | None] = {"left": point.left, "right": point.right}
    if point.left == point.right and point.kind == "removable":
        sides = {"both": point.left}
    for side, limit in sides.items():
        if limit and limit.kind not in ("outside_domain", "unresolved"):
            yield _approach(work, at, side, limit)
    yield work.step(_VERDICTS[row_kind(point)])


def end(work: Workings, far: End) -> Steps:
    if far.kind == "outside_domain":
        yield work.step(Move.OUTSIDE)
        return
    yield _approach(work, far.direction, "both", OneSidedLimit(far.kind, far.value))
    if far.value:
        yield work.step(Move.LEVEL, equation(work.height_name, far.value))
    if far.oblique and (slope := far.oblique.slope.tree) and (level := far.oblique.intercept.tree):
        x = Symbol(work.variable)
        sloping = times(slope, x)
        for move, tree in (
            (Move.SLANT_SLOPE, apply("div", work.body, x)),
            (Move.SLANT_HEIGHT, _less(work.body, sloping)),
        ):
            if (result := work.limit(far.direction, tree=tree)).answer:
                yield work.step_by(move, result, result.problem.latex())
        yield work.step(Move.SLANT, f"{work.height_name} = {to_latex(plus(sloping, level))}")


def _less(tree: Node, part: Node) -> Node:
    """The difference as a student writes it, with nothing cancelled yet."""
    opposite = negated(part)
    is_negative = to_latex(part).startswith("-")
    return apply("add", tree, opposite) if is_negative else apply("sub", tree, part)


def _approach(
    work: Workings, at: Number | Infinity, side: Side, limit: OneSidedLimit
) -> WordedStep:
    """By the rules if they can, and otherwise as the report has it."""
    place = at if isinstance(at, str) else at.tree
    if place and (result := work.limit(place, side)).answer:
        approach = LimitProblem(work.body, work.variable, place, side).approach_latex
        return work.step_by(_MOVES[side], result, rf"\lim_{{{approach}}} {work.name()}")
    point = place_latex(at) if isinstance(at, str) else written(at)
    label = rf"\lim_{{{work.x} \to {{{point}}}{_MARKS[side]}}} {work.name()}"
    return work.step(_MOVES[side], limit_line(label, limit))


def limit_line(label: str, limit: OneSidedLimit) -> str:
    if limit.value:
        return equation(label, limit.value)
    return f"{label} {_NO_VALUE.get(limit.kind) or '= ' + infinity(limit)}"
