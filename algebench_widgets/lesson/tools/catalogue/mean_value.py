"""The chord, and each tangent that is parallel to it; or the hypothesis that fails."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.notation import set_latex
from algebench_widgets.cas.queries.mean_value import Chord, ChordQuery, Parallels, ParallelsQuery
from algebench_widgets.figure.layers import LabelLayer, LineLayer, PointsLayer
from algebench_widgets.figure.programs import program
from algebench_widgets.formula import split_restriction
from algebench_widgets.formula.problems import Derivative
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST, SECOND, drop, handles_on_curve
from algebench_widgets.lesson.tools.quantities import Height, Roots, Value, has_none
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.settings import Bounds, Settings, in_order
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.common import Common
from algebench_widgets.wording.tools.mean_value import MeanValue
from algebench_widgets.wording.tools.slopes import what_fails
from algebench_widgets.wording.tools.writer import equals, interval_latex, shown
from algebench_widgets.wording.unknowns import why_unknown
from algebench_widgets.wording.worked import WordedStep

ON, A, B = "mean_value.on", "mean_value.on.0", "mean_value.on.1"
AT_A, AT_B = "mean_value.first_height", "mean_value.second_height"
SLOPE, POINTS = "mean_value.slope", "mean_value.points"
_MOST_LINES = 5


def example(target: Target) -> Settings:
    """Where the chord slopes, and the curve is seen to stand clear of it."""
    height = target.y_range[1] - target.y_range[0]

    def bulges(a: float, b: float) -> bool:
        ys = target.curve(np.linspace(a, b, 9))
        gap = np.abs(ys - np.linspace(ys[0], ys[-1], 9)).max()
        return bool(gap > height / 10 and abs(ys[-1] - ys[0]) > height / 10)

    return {"on": examples.unbroken_stretch(target, bulges)}


def sketch(target: Target) -> Sketch:
    f, c = target.f(), target.notation.letter("c")
    each: dict[str, tuple[float, ...]] = {POINTS: ()}
    height, reach = target.f(POINTS), program("abs(b - a)/3", a=A, b=B)
    start, end = (
        (["add", POINTS, run], program("y + m r", y=height, m=SLOPE, r=run))
        for run in (["neg", reach], reach)
    )
    # The derivative's formula may have a value where the function has none.
    excess = program("d - m + 0 y", d=target.df(), m=SLOPE, y=f)
    return Sketch(
        description=target.say(MeanValue.DRAWN),
        quantities=(
            Height(AT_A, f, A),
            Height(AT_B, f, B),
            Value(SLOPE, program("(q - p)/(b - a)", p=AT_A, q=AT_B, a=A, b=B)),
            Roots(POINTS, excess, (A, B)),
        ),
        layers=(
            LineLayer(A, AT_A, to=(B, AT_B), id="mean_value.chord", style=FIRST),
            LineLayer(*start, to=end, id="mean_value.tangents", columns=each, style=SECOND),
            replace(drop(POINTS, height), columns=each),
            PointsLayer(POINTS, height, columns=each, style=SECOND),
            LabelLayer(POINTS, 0, label=f"${c}$", columns=each),
            *handles_on_curve(target, ON, MeanValue.INTERVAL.value),
        ),
        readouts=(
            Readout.of(_quotient(target), SLOPE, unit=target.slope_unit),
            Readout.of(c, POINTS, each=POINTS, unit=target.x_unit),
        ),
        remarks=(
            Remark(target.say(MeanValue.NO_CHORD), has_none(SLOPE)),
            Remark(target.say(MeanValue.NONE_FOUND), has_none(f"{POINTS}.0")),
            Remark(target.say(MeanValue.PARALLEL)),
        ),
    )


def solve(target: Target, on: tuple[Number, Number]) -> Outcome:
    a, b = in_order(on)
    asked = target.formula, target.values, tree_of(a), tree_of(b)
    chord = target.ask(ChordQuery(*asked))
    if isinstance(chord, Unknown):
        return Outcome.unknown(chord)
    found = target.ask(ParallelsQuery(*asked)) if chord.slope else Parallels()
    results: dict[str, object] = {"slope": chord.slope}
    points: tuple[Number, ...] = ()
    answer = []
    if isinstance(found, Parallels):
        points, answer = found.points, list(_answer(target, found) if chord.slope else ())
        results["points"] = points if chord.slope else None
        results |= {"stretches": found.stretches} if found.stretches else {}
    card = Card(
        " ".join(map(target.say, _sentences(chord, found, a, b))),
        (equals(_quotient(target), chord.slope, Common.UNDEFINED, unit=target.slope_unit), *answer),
    )
    if chord.slope and answer:
        write = target.notation
        quotient = rf"\dfrac{{{write.of(b)} - {write.of(a)}}}{{{shown(b - a)}}}"
        solutions = MeanValue.SOLUTIONS(slope=chord.slope, answer="; ".join(answer))
        method = (
            WordedStep(
                MeanValue.CHORD.value, equals(quotient, chord.slope, unit=target.slope_unit)
            ),
            WordedStep(MeanValue.SOLVE.value, target.say(solutions)),
        )
        problem = Derivative(split_restriction(target.formula.tree)[0], target.variable)
        card = replace(card, problem=problem, method=method)
    first, second = chord.heights if a is on[0] else chord.heights[::-1]
    return Outcome(card, results, {AT_A: first, AT_B: second, SLOPE: chord.slope, POINTS: points})


def _quotient(target: Target) -> str:
    return target.notation.lettered(r"\dfrac{{f}({b}) - {f}({a})}{{b} - {a}}")


def _answer(target: Target, found: Parallels) -> Iterator[str]:
    along = [stretch.ends.bounds for stretch in found.stretches]
    alone = [c for c in found.points if not any(lo < c.approx < hi for lo, hi in along)]
    yield from (
        equals(target.notation.letter("c"), c, unit=target.x_unit) for c in alone[:_MOST_LINES]
    )
    if len(alone) > _MOST_LINES:
        yield target.say(MeanValue.MORE(count=len(alone) - _MOST_LINES))
    if along:
        yield target.say(MeanValue.EVERY(where=set_latex(found.stretches)))
    if not found.points:
        yield target.say(MeanValue.NO_POINT)


def _sentences(
    chord: Chord, found: Parallels | Unknown, a: Number, b: Number
) -> Iterator[Phrase | Template]:
    intervals = {"closed": interval_latex(a, b), "open": interval_latex(a, b, "()")}
    if fault := chord.discontinuity or chord.roughness:
        failed = MeanValue.BROKEN if chord.discontinuity else MeanValue.ROUGH
        yield failed(fault=what_fails(fault), **intervals)
        if isinstance(found, Parallels) and found.points:
            yield MeanValue.ANYWAY
    else:
        yield MeanValue.HOLDS(**intervals)
        if chord.slope and chord.slope.approx == 0:
            yield MeanValue.ROLLE
    if isinstance(found, Unknown):
        yield MeanValue.POINTS_UNKNOWN(why=why_unknown(found))


TOOL = Tool(
    "mean_value",
    MeanValue.TITLE.value,
    MeanValue.SUMMARY.value,
    order=40,
    settings=(Bounds("on", "[{a}, {b}]", MeanValue.INTERVAL.value, may_meet=False),),
    example=example,
    sketch=sketch,
    solve=solve,
)
