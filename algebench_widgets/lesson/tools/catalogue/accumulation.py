"""F, the area so far, traced as its bound moves, with F′ = f in sight."""

from collections.abc import Iterator, Mapping

import numpy as np

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.queries.accumulation import Accumulated, AccumulationQuery
from algebench_widgets.figure.layers import (
    INDEX,
    LabelLayer,
    LineLayer,
    PointsLayer,
    Style,
)
from algebench_widgets.figure.programs import Floats, program, run
from algebench_widgets.formula import Program, to_latex
from algebench_widgets.formula.problems import Definite
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.quantities import (
    Height,
    Integral,
    Rest,
    Running,
    Value,
    has_none,
    has_value,
    only_if,
)
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.region import Region, known, sentence_of, worth_working
from algebench_widgets.lesson.tools.settings import Amount, Settings, SettingValue, Typed
from algebench_widgets.lesson.tools.sights import fitted
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.accumulation import Accumulation
from algebench_widgets.wording.tools.integrals import Integrals, bound, measured, why_missing
from algebench_widgets.wording.tools.writer import shown

START, AT = "accumulation.start", "accumulation.at"
VALUE, SLOPE = "accumulation.value", "accumulation.slope"
LEFT, RIGHT = "accumulation.left", "accumulation.right"
TRACE, NEXT = "accumulation.trace", "accumulation.next"
_STEPS = 280
_TRACE, _TANGENT = Style(3, 2.75), Style("text", 1.5)
# The steps are finest near the bounds, where f may be unbounded, or a log scale spread out.
_EASED, _PACE = "u^3 (10 - 15 u + 6 u^2)", "30 u^2 (1 - u)^2"


def example(target: Target) -> Settings:
    start, at = Region(target, paired=False).telling_bounds(lobes=2)
    lo, hi = target.number(start).approx, target.number(at).approx
    # Short of a zero, so that F has a slope to show.
    inner = [x for x in examples.round_places(target) if lo + 0.6 * (hi - lo) < x < hi]
    is_level = abs(target.curve.at(hi)) < 1e-9 * (target.y_range[1] - target.y_range[0])
    return {"start": start, "at": examples.typed(inner[0]) if inner and is_level else at}


def _place(share: Program) -> Program:
    return program("a + (b - a) s", a=START, b=AT, s=program(_EASED, u=share))


def _rate(target: Target) -> Program:
    """F's rate of change along the share of the way, for which the variable stands."""
    u = target.variable
    return program("h (b - a) p", h=target.f(_place(u)), a=START, b=AT, p=program(_PACE, u=u))


def _trace(target: Target, start: float, at: float) -> Floats:
    """What the page's `Running` gives, for a still picture."""
    nodes, weights = np.polynomial.legendre.leggauss(3)
    shares = (np.arange(_STEPS)[:, None] + (nodes + 1) / 2) / _STEPS
    rates = run(_rate(target), {**target.values, START: start, AT: at, target.variable: shares})
    steps = np.where(np.isfinite(rates), rates, 0) @ weights / (2 * _STEPS)
    return np.asarray(np.r_[0, steps.cumsum()])


def _is_outside(limit: Program) -> Program:
    """Unlike an infinite limit, it has no size at all."""
    return ["not", ["ge", ["abs", limit], 0]]


def sketch(target: Target) -> Sketch:
    region, write, f = Region(target, paired=False), target.notation, target.f()
    name, b, is_found = write.letter("F"), write.letter("b"), has_value(VALUE)
    here, there = (_place(["div", ["add", INDEX, k], _STEPS]) for k in (0, 1))
    reach = program("max(abs(b - a)/6, w)", a=START, b=AT, w=examples.width(target) / 40)
    ends = [(["add", AT, dx], ["add", VALUE, ["mul", dx, SLOPE]]) for dx in (["neg", reach], reach)]
    # Where the domain ends, the slope is one-sided.
    sides = LEFT, _is_outside(RIGHT), RIGHT, _is_outside(LEFT), LEFT, ["eq", LEFT, RIGHT]
    return Sketch(
        description=target.say(Accumulation.DRAWN),
        quantities=(
            Integral(VALUE, f, (START, AT)),
            Height(LEFT, f, AT, -1),
            Height(RIGHT, f, AT, 1),
            Value(SLOPE, only_if(is_found, ["piecewise", *sides])),
            Running(TRACE, _rate(target), (0, 1), ["mul", _STEPS, is_found]),
            Rest(NEXT, TRACE),
        ),
        layers=(
            PointsLayer(AT, VALUE, id=VALUE, style=_TRACE),
            LineLayer(*ends[0], to=ends[1], id=SLOPE, style=_TANGENT),
            LineLayer(
                here, TRACE, to=(there, NEXT), id=TRACE, style=_TRACE, columns={TRACE: (), NEXT: ()}
            ),
            LabelLayer(AT, VALUE, label=f"${name}$", style=_TRACE),
            *region.edges(START, AT, (Accumulation.START, Accumulation.BOUND)),
            *region.shading(START, AT, "accumulation"),
        ),
        readouts=(
            Readout.of(f"{name}({b})", VALUE, unit=region.unit(y=1, x=1)),
            Readout.of(f"{name}'({b})", SLOPE, is_found, unit=region.unit(y=1)),
            Readout.of(f"{write.f}({b})", target.f(AT), is_found, unit=region.unit(y=1)),
        ),
        remarks=(
            Remark(target.say(Integrals.NOT_FOUND), has_none(VALUE)),
            Remark(target.say(Accumulation.THEOREM)),
        ),
    )


def window(target: Target, settings: Mapping[str, SettingValue]) -> tuple[Range, Range]:
    """With room for the bound to move on a little, and tall enough for F."""
    start, at = (target.number(each).approx for each in _places(settings))
    heights = _trace(target, start, at)
    breaks = examples.in_view(target, target.report.features.singularities)
    if any(min(start, at) <= x.approx <= max(start, at) for x in breaks):
        return target.x_range, target.y_range
    x_range, (bottom, top) = Region(target, paired=False).window(
        (start, start + 1.3 * (at - start))
    )
    lo, hi = fitted([heights], (bottom, top))
    return x_range, (min(lo, bottom), max(hi, top))


def _places(settings: Mapping[str, SettingValue]) -> list[Typed]:
    return [each for each in (settings["start"], settings["at"]) if not isinstance(each, tuple)]


def solve(target: Target, start: Number, at: Number) -> Outcome:
    region = Region(target, paired=False)
    query = AccumulationQuery(*region.given((start, at)))
    found = target.ask(query)
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    write = target.notation
    name, place = write.letter("F"), rf"\left({shown(at)}\right)"
    sign = region.integral_sign(bound(start), bound(at))
    lines = [measured(f"{name}{place} = {sign}", found.value, region.unit(y=1, x=1))]
    if found.value.value:
        height = f" = {write.of(at)}" * found.is_continuous
        lines.append(measured(f"{name}'{place}{height}", found.slope, region.unit(y=1)))
    if found.formula:
        formula = f"{name}({write.x}) = {to_latex(found.formula)}"
        lower, upper = map(bound, sorted((start, at), key=lambda end: end.approx))
        limited = Accumulation.HOLDS_ON(formula=formula, lower=lower, upper=upper)
        lines.append(f"${formula}$" if found.everywhere else target.say(limited))
    problem = worth_working(Definite(query.f, target.variable, *query.on), found.value)
    trace = tuple(_trace(target, start.approx, at.approx).tolist()) if found.value.value else ()
    return Outcome(
        Card(sentence_of(target, _sentences(found, at)), tuple(lines), problem=problem),
        known({"value": found.value, "slope": found.slope}),
        known({VALUE: found.value, SLOPE: found.slope})
        | ({} if found.value.unknown else {TRACE: trace, NEXT: trace[1:]}),
    )


def _sentences(found: Accumulated, at: Number) -> Iterator[Phrase | Template | None]:
    if (slope := found.slope.value) is None:
        yield why_missing(found.slope)
    elif not found.is_continuous:
        yield Accumulation.HOLE(at=at)
    else:
        by_sign = {1: Accumulation.RISES, -1: Accumulation.FALLS, 0: Accumulation.LEVEL}
        yield by_sign[int(np.sign(slope.approx))](at=at)
    if found.value.value and found.pole:
        yield Integrals.IMPROPER(place=found.pole)


TOOL = Tool(
    "accumulation",
    Accumulation.TITLE.value,
    Accumulation.SUMMARY.value,
    order=120,
    settings=(
        Amount("start", "{a}", Accumulation.START.value, is_place=True),
        Amount("at", "{b}", Accumulation.BOUND.value, is_place=True),
    ),
    example=example,
    sketch=sketch,
    solve=solve,
    window=window,
)
