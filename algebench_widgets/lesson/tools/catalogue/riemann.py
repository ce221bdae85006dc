"""Rectangles, trapezoids or parabolas, and their sum beside the integral."""

import re
from collections.abc import Iterator
from functools import partial
from typing import get_args

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.queries.riemann import SHARES, RiemannQuery, RiemannSum, Rule
from algebench_widgets.figure.layers import (
    INDEX,
    AnyLayer,
    AreaLayer,
    BarsLayer,
    LineLayer,
    PathLayer,
    PointsLayer,
    Style,
)
from algebench_widgets.figure.programs import program
from algebench_widgets.formula import Program
from algebench_widgets.formula.problems import Definite
from algebench_widgets.lesson.tools.quantities import (
    Highest,
    Integral,
    Sum,
    Value,
    has_none,
    has_value,
    only_if,
)
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.region import (
    BOUNDS,
    EDGE,
    Region,
    edge,
    known,
    sentence_of,
    worth_working,
)
from algebench_widgets.lesson.tools.settings import Choice, Settings, Whole
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.integrals import (
    Absences,
    Integrals,
    bound,
    measured,
    why_missing,
)
from algebench_widgets.wording.tools.riemann import Heights, Riemann, Rules, telling_shape
from algebench_widgets.wording.tools.writer import equals, readable, shown
from algebench_widgets.wording.worked import WordedStep

RULES: tuple[str, ...] = get_args(Rule)
A, B, N, RULE = "riemann.on.0", "riemann.on.1", "riemann.n", "riemann.rule"
WIDTH, SHARE, SIDE, TOPS = "riemann.width", "riemann.share", "riemann.side", "riemann.tops"
INTEGRAL, SUM = "riemann.integral", "riemann.sum"
SAMPLED, BOUNDED, JOINED = "riemann.sampled", "riemann.bounded", "riemann.joined"
# With more strips than these, dots would be a smear, and a parabola cannot be told from its chords.
_MOST_DOTS, _MOST_CURVED = 30, 60
_BARS = Style(1, 1, opacity=1.4)


def example(target: Target) -> Settings:
    return {"on": Region(target, paired=False).telling_bounds(), "n": 4, "rule": "left"}


def _is(*rules: str) -> Program:
    return ["or", 0, *(["eq", RULE, RULES.index(rule)] for rule in rules)]


_edge = partial(edge, A, B, N)
_LEFT, _RIGHT, _SAMPLE = (_edge(["add", INDEX, share]) for share in (0, 1, SHARE))
_IS_SAMPLED, _IS_BOUNDED = _is(*SHARES), _is("lower", "upper")
_IS_ODD = ["and", _is("simpson"), ["mod", N, 2]]
_IS_CURVED = ["and", _is("simpson"), ["le", N, _MOST_CURVED]]


def _count_if(*conditions: Program, count: Program = N) -> Program:
    return ["mul", count, ["and", 1, *conditions]]


def sketch(target: Target) -> Sketch:
    region, write, f = Region(target, paired=False), target.notation, target.f
    is_found, is_joined = has_value(INTEGRAL), _is("trapezoid", "simpson")
    # Each edge's weight, in strips: 1/2, 1, …, 1, 1/2, or 1/3, 4/3, 2/3, …, 4/3, 1/3.
    is_end = ["or", ["eq", INDEX, 0], ["eq", INDEX, N]]
    inner = ["piecewise", program("(2 + 2 r)/3", r=["mod", INDEX, 2]), _is("simpson"), 1, 1]
    weight = ["div", inner, ["add", 1, is_end]]
    heights = ["add", SAMPLED, ["mul", SIDE, BOUNDED], JOINED]
    sign, unit = region.integral_sign(write.letter("a"), write.letter("b")), region.unit(y=1, x=1)
    shares = (part for rule, share in SHARES.items() for part in (share, _is(rule)))
    return Sketch(
        description=target.say(Riemann.DRAWN),
        quantities=(
            Value(WIDTH, program("(b - a)/n", a=A, b=B, n=N)),
            Value(SHARE, ["piecewise", *shares, 0, 1]),
            Value(SIDE, ["piecewise", -1, _is("lower"), 1, 1]),
            Integral(INTEGRAL, f(), (A, B)),
            Highest(TOPS, ["mul", SIDE, f()], (A, B), _count_if(_IS_BOUNDED, is_found)),
            Sum(SAMPLED, f(_SAMPLE), _count_if(_IS_SAMPLED)),
            Sum(BOUNDED, TOPS, _count_if(_IS_BOUNDED), each=TOPS),
            Sum(JOINED, ["mul", weight, f(_LEFT)], _count_if(is_joined, count=["add", N, 1])),
            Value(SUM, only_if(["and", is_found, ["not", _IS_ODD]], ["mul", WIDTH, heights])),
        ),
        layers=(*region.edges(A, B), *_strips(target)),
        readouts=(
            Readout.of(target.say(Riemann.SUM), SUM, unit=unit),
            Readout.of(sign, INTEGRAL, unit=unit),
            Readout.of(
                target.say(Riemann.ERROR), ["sub", SUM, INTEGRAL], has_value(SUM), unit=unit
            ),
            Readout.of(rf"\Delta {write.x}", WIDTH, unit=region.unit(x=1)),
        ),
        remarks=(
            Remark(target.say(Integrals.NOT_FOUND), has_none(INTEGRAL)),
            Remark(target.say(Absences.ODD_COUNT), _IS_ODD),
            Remark(target.say(Riemann.NO_SUM), has_none(SUM)),
            Remark(target.say(Riemann.BACKWARDS), ["gt", A, B]),
            Remark(target.say(Riemann.CLOSES_IN)),
        ),
    )


def _strips(target: Target) -> Iterator[AnyLayer]:
    f, x, has_sum = target.f, target.variable, has_value(SUM)
    dotted = _count_if(has_sum, _IS_SAMPLED, ["le", N, _MOST_DOTS])
    yield PointsLayer(_SAMPLE, f(_SAMPLE), style=EDGE, repeat=dotted)
    sampled = _count_if(has_sum, _IS_SAMPLED)
    yield BarsLayer(_LEFT, _RIGHT, f(_SAMPLE), id=SAMPLED, style=_BARS, repeat=sampled)
    yield BarsLayer(_LEFT, _RIGHT, ["mul", SIDE, TOPS], id=BOUNDED, style=_BARS, columns={TOPS: ()})
    joined = _count_if(has_sum, _is("trapezoid", "simpson"), ["not", _IS_CURVED])
    yield BarsLayer(_LEFT, _RIGHT, f(_LEFT), 0, f(_RIGHT), id=JOINED, style=_BARS, repeat=joined)

    start, middle, stop = (_edge(program("2 i + k", i=INDEX, k=k)) for k in range(3))
    parabola = program(
        "q + (r - p) u/2 + (p - 2 q + r) u^2/2",
        p=f(start),
        q=f(middle),
        r=f(stop),
        u=program("(x - m)/w", x=x, m=middle, w=WIDTH),
    )
    pairs = _count_if(has_sum, _IS_CURVED, count=["div", N, 2])
    yield AreaLayer(parabola, 0, x, (start, stop), style=_BARS, repeat=pairs)
    yield PathLayer(x, parabola, (start, stop), x, id="riemann.arcs", style=EDGE, repeat=pairs)
    yield LineLayer(_LEFT, 0, to=(_LEFT, f(_LEFT)), style=_BARS, repeat=["mul", 2, pairs])


def solve(target: Target, on: tuple[Number, Number], n: int, rule: Rule) -> Outcome:
    region = Region(target, paired=False)
    query = RiemannQuery(*region.given(on), n, rule)
    found = target.ask(query)
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    unit = region.unit(y=1, x=1)
    lines = [measured(region.integral_sign(*map(bound, on)), found.integral, unit)]
    if not found.integral.absence:
        lines.insert(0, measured(target.say(Riemann.SUM), found.sum, unit))
        if found.error.value:
            lines.append(measured(target.say(Riemann.ERROR), found.error, unit))
        lines.append(equals(rf"\Delta {target.notation.x}", found.width, unit=region.unit(x=1)))
    sentence = sentence_of(target, _sentences(found, rule))
    problem = worth_working(Definite(query.f, target.variable, *query.on), found.integral)
    side = -1 if rule == "lower" else 1
    tops = {} if found.sum.unknown else {TOPS: tuple(side * top for top in found.heights)}
    return Outcome(
        Card(sentence, tuple(lines), problem=problem, setup=_setup(found, rule, target)),
        known({"sum": found.sum, "integral": found.integral}),
        known({SUM: found.sum, INTEGRAL: found.integral}) | tops,
    )


def _setup(found: RiemannSum, rule: Rule, target: Target) -> tuple[WordedStep, ...]:
    if found.sum.value is None:
        return ()
    label = target.say(Riemann.SUM)
    if found.terms:
        terms = " + ".join(map(_bracketed, found.terms))
        is_exact = all(readable(each).latex for each in (*found.terms, found.width))
        relation = "=" if is_exact else r"\approx"
        label += rf" {relation} {_bracketed(found.width)} \cdot ({terms})"
    # Strips are counted from the first bound.
    turned = {"left": "right", "right": "left"} if found.width.approx < 0 else {}
    text = Riemann.ADD(
        heights=Heights[turned.get(rule, rule).upper()],
        step=rf"\Delta {target.notation.x}",
        total=measured(label, found.sum),
    )
    return (WordedStep(Riemann.ADD_NAME.value, target.say(text)),)


def _bracketed(term: Number) -> str:
    latex = shown(term)
    return f"({latex})" if re.search(r"^-| [-+] ", latex) else latex


def _sentences(found: RiemannSum, rule: Rule) -> Iterator[Phrase | Template | None]:
    error = found.error.value
    if error is None:
        yield why_missing(found.sum) or why_missing(found.integral) or Riemann.AGREES
        return
    side = Riemann.LARGE if error.approx > 0 else Riemann.SMALL if error.approx else Riemann.EXACT
    verdict = side(rule=Rules[rule.upper()]())
    is_backwards = found.width.approx < 0
    shape = telling_shape(rule, found.trend, found.bend)
    if shape and error.approx and not is_backwards:
        yield Riemann.BECAUSE(verdict=verdict, reason=shape())
    else:
        yield Riemann.VERDICT(verdict=verdict)
    if is_backwards:
        yield Riemann.BACKWARDS
    if found.pole:
        yield Integrals.IMPROPER(place=found.pole)


TOOL = Tool(
    "riemann",
    Riemann.TITLE.value,
    Riemann.SUMMARY.value,
    order=100,
    settings=(
        BOUNDS,
        Choice("rule", "", Riemann.RULE.value, RULES),
        Whole("n", "{n}", Riemann.COUNT.value, 1, 1000),
    ),
    example=example,
    sketch=sketch,
    solve=solve,
    window=lambda target, settings: Region(target, paired=False).window(settings["on"]),
)
