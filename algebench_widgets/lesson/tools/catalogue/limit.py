"""A limit: a table closing in, the ε band with its largest δ, and the conditions of continuity."""

import math

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.queries.closeness import Closeness, ClosenessQuery, Delta, DeltaQuery
from algebench_widgets.cas.queries.limit import Limits
from algebench_widgets.figure.layers import (
    DRAGGED_X,
    DRAGGED_Y,
    INDEX,
    AreaLayer,
    HandleLayer,
    LineLayer,
    Style,
)
from algebench_widgets.figure.programs import program
from algebench_widgets.formula import Program
from algebench_widgets.formula.problems import LimitProblem
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST, SECOND, THIN
from algebench_widgets.lesson.tools.quantities import (
    Height,
    Reach,
    Value,
    has_none,
    has_value,
    only_if,
)
from algebench_widgets.lesson.tools.readouts import Readout, ReadoutTable, Remark
from algebench_widgets.lesson.tools.settings import Amount, Settings
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Condition, Outcome, Sketch, Table, Tool
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.common import Common
from algebench_widgets.wording.tools.limit import Limit
from algebench_widgets.wording.tools.writer import cell, equals, shown, tends_to
from algebench_widgets.wording.unknowns import why_unknown

AT, EPSILON = "limit.at", "limit.epsilon"
LEFT, RIGHT, VALUE, LIMIT = "limit.left", "limit.right", "limit.value", "limit.limit"
BACK, AHEAD, DELTA, LEVEL = "limit.back", "limit.ahead", "limit.delta", "limit.level"
_DIGITS = 7
_EDGE = Style(2, 1.25, (5, 4))


def example(target: Target) -> Settings:
    """At the problem's point, a hole or else a jump, with a band too thin to hold both sides."""
    breaks = examples.points_in_view(target, target.report.features.singularities)
    if is_posed := len(posed := examples.posed(target)) == 1:
        place = target.number(posed[0]).approx
        breaks = [p for p in breaks if math.isclose(p.location.approx, place)]
    kinds = ("removable", "jump", "oscillating")
    point = next((p for kind in kinds for p in breaks if p.kind == kind), None)
    size = (target.y_range[1] - target.y_range[0]) / 8
    if point and point.left and point.right and point.left.value and point.right.value:
        size = min(size, abs(point.left.value.approx - point.right.value.approx) / 3 or size)
    at = examples.typed(point.location) if point else examples.sloping_place(target)
    return {"at": posed[0] if is_posed else at, "epsilon": examples.round_size(size)}


def sketch(target: Target) -> Sketch:
    write, f, steps = target.notation, target.f(), examples.small_steps(target)
    step = program("s / 10^k", s=float(steps[0]), k=INDEX)
    before, after = ["sub", AT, step], ["add", AT, step]
    excess = program("abs(y - L) - r", y=f, L=LIMIT, r=EPSILON)
    top, bottom = ["add", LEVEL, EPSILON], ["sub", LEVEL, EPSILON]
    first, last = ["sub", AT, DELTA], ["add", AT, DELTA]
    return Sketch(
        description=target.say(Limit.DRAWN),
        quantities=(
            Height(LEFT, f, AT, -1),
            Height(RIGHT, f, AT, 1),
            Height(VALUE, f, AT),
            Value(LIMIT, _limit(target, float(steps[-1]) / 1000)),
            Value(LEVEL, ["piecewise", LIMIT, has_value(LIMIT), _halfway(), ["true"]]),
            Reach(BACK, excess, AT, -1, leaps=True),
            Reach(AHEAD, excess, AT, 1, leaps=True),
            Value(DELTA, only_if(has_value(LIMIT), ["min", BACK, AHEAD])),
        ),
        layers=(
            AreaLayer(top, bottom, target.variable, id="limit.band", style=SECOND),
            AreaLayer(over=(first, last), id="limit.window", style=FIRST, when=has_value(DELTA)),
            LineLayer(y=top, style=_EDGE),
            LineLayer(y=bottom, style=_EDGE),
            LineLayer(y=LIMIT, style=THIN),
            LineLayer(AT, style=THIN),
            HandleLayer(AT, 0, {AT: DRAGGED_X}, label=Limit.POINT.value, style=FIRST),
            HandleLayer(
                AT,
                top,
                {EPSILON: _two_figures(["abs", ["sub", DRAGGED_Y, LEVEL]])},
                label=Limit.BAND.value,
                style=SECOND,
                when=has_value(LEVEL),
            ),
        ),
        readouts=(
            Readout.of(_label(target, write.letter("a"), "-"), LEFT, unit=target.y_unit),
            Readout.of(_label(target, write.letter("a"), "+"), RIGHT, unit=target.y_unit),
            Readout.of(f"{write.f}({write.letter('a')})", VALUE, unit=target.y_unit),
            Readout.of(r"\delta", DELTA, has_value(DELTA), unit=target.x_unit),
        ),
        table=ReadoutTable(
            _head(target),
            (before, target.f(before), after, target.f(after)),
            len(steps),
            digits=_DIGITS,
        ),
        remarks=(
            Remark(target.say(Limit.NONE_FOUND), has_none(LIMIT)),
            Remark(target.say(Limit.BOTH_BANDS)),
        ),
    )


def _limit(target: Target, step: float) -> Program:
    """What the two sides agree on, or the one side that is in the domain."""
    agree = ["le", ["abs", ["sub", LEFT, RIGHT]], (target.y_range[1] - target.y_range[0]) * 1e-6]
    no_left, no_right = (has_none(target.f(["add", AT, side * step])) for side in (-1, 1))
    limit = ["piecewise", LEFT, ["or", agree, no_right], RIGHT, no_left]
    return only_if(has_value(limit), limit)


def _halfway() -> Program:
    """At a jump, the band is centred where it has the best chance."""
    return program("(p + q)/2", p=LEFT, q=RIGHT)


def _two_figures(size: Program) -> Program:
    unit = program("10^(floor(ln(r)/ln(10)) - 1)", r=size)
    return program("floor(r/u + 1/2) u", r=size, u=unit)


def solve(target: Target, at: Number, epsilon: Number) -> Outcome:
    steps = examples.small_steps(target)
    nearby = [at + Number.exactly(side * step) for step in steps for side in (-1, 1)]
    asked = target.formula, target.values, tree_of(at)
    found = target.ask(ClosenessQuery(*asked, tuple(map(tree_of, nearby))))
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    left, right, both = found.limits.left, found.limits.right, found.limits.both
    delta = target.ask(DeltaQuery(*asked, tree_of(epsilon))) if both.value else Delta()
    size = None if isinstance(delta, Unknown) else delta.size

    sides = {"-": left, "+": right} if both.kind != "finite" or left != right else {"": both}
    lines = [
        tends_to(_label(target, shown(at), mark), side, unit=target.y_unit)
        for mark, side in sides.items()
        if side.kind != "outside_domain"
    ]
    lines.append(equals(target.notation.of(at), found.value, Common.UNDEFINED, unit=target.y_unit))
    lines += [equals(r"\delta", size, unit=target.x_unit)] * bool(size)
    digits = _DIGITS + max(0, math.ceil(math.log10(abs(at.approx) / steps[0] or 1)) - 4)
    cells = [
        text
        for x, y in zip(nearby, found.heights, strict=True)
        for text in (cell(x, digits), cell(y, _DIGITS))
    ]
    card = Card(
        " ".join(map(target.say, _sentences(found, delta, at))),
        tuple(lines),
        Table(_head(target), tuple(tuple(cells[n : n + 4]) for n in range(0, len(cells), 4))),
        None
        if both.kind == "outside_domain"
        else LimitProblem(target.formula.tree, target.variable, tree_of(at)),
        conditions=_conditions(found),
    )
    limits = {"left": left, "right": right, "limit": both}
    results: dict[str, object] = {k: v.value for k, v in limits.items() if v.kind != "unresolved"}
    if both.kind != "unresolved":
        results |= {"continuous": found.is_continuous}
        results |= {} if isinstance(delta, Unknown) else {"delta": size}
    exact = {LEFT: left.value, RIGHT: right.value, LIMIT: both.value, VALUE: found.value}
    return Outcome(card, results, exact | {DELTA: size})


def _label(target: Target, at: str, side: str) -> str:
    write = target.notation
    place = f"{{{at}}}^{{{side}}}" if side else at
    return rf"\lim\limits_{{{write.x} \to {place}}} {write.f}({write.x})"


def _head(target: Target) -> tuple[str, ...]:
    write = target.notation
    return (f"${write.x}$", f"${write.f}({write.x})$") * 2


def _sentences(found: Closeness, delta: Delta | Unknown, at: Number) -> list[Phrase | Template]:
    limits = found.limits
    if limits.both.kind == "outside_domain":
        return [Limit.OUTSIDE(at=at)]
    if limits.both.kind == "unresolved":
        return [Limit.UNKNOWN]
    if limits.both.value is None:
        return [_why_no_delta(limits, at), Limit.NOT_CONTINUOUS(at=at)]
    if isinstance(delta, Unknown):
        band = Limit.DELTA_UNKNOWN(why=why_unknown(delta))
    else:
        band = Limit.LARGEST(place=delta.place) if delta.size else Limit.ANY_DELTA()
    verdict = Limit.CONTINUOUS if found.is_continuous else Limit.NOT_CONTINUOUS
    one_sided = [Limit.ONE_SIDED] * ("outside_domain" in (limits.left.kind, limits.right.kind))
    return [*one_sided, band, verdict(at=at)]


def _conditions(found: Closeness) -> tuple[Condition, ...]:
    if found.limits.both.kind in ("outside_domain", "unresolved"):
        return ()
    return (
        Condition(Limit.HAS_VALUE.value, found.value is not None),
        Condition(Limit.HAS_LIMIT.value, found.limits.both.value is not None),
        Condition(Limit.AGREE.value, found.is_continuous),
    )


def _why_no_delta(limits: Limits, at: Number) -> Phrase:
    left, right = limits.left, limits.right
    if left.value and right.value:
        gap = right.value - left.value
        return Limit.JUMP(gap=gap if gap.approx > 0 else -gap)
    is_unbounded = {left.kind, right.kind} & {"+inf", "-inf"}
    return (Limit.UNBOUNDED if is_unbounded else Limit.SWINGS)(at=at)


TOOL = Tool(
    "limit",
    Limit.TITLE.value,
    Limit.SUMMARY.value,
    order=5,
    settings=(
        Amount("at", "{a}", Limit.POINT.value, is_place=True),
        Amount("epsilon", r"\varepsilon", Limit.BAND.value, "positive", is_height=True),
    ),
    example=example,
    sketch=sketch,
    solve=solve,
)
