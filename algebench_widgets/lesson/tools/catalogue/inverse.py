"""The mirror image on equal scales, the mirrored tangents, and where the function is one-to-one."""

import math
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.notation import span_latex
from algebench_widgets.cas.queries.inverse import InverseQuery, Inversion
from algebench_widgets.figure.layers import (
    DRAGGED_Y,
    GUIDE,
    HandleLayer,
    LineLayer,
    PathLayer,
    Style,
)
from algebench_widgets.figure.programs import program
from algebench_widgets.formula import Program
from algebench_widgets.formula.problems import Derivative
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST, THIN, handle_on_curve
from algebench_widgets.lesson.tools.quantities import (
    Height,
    Reach,
    Slope,
    Value,
    has_none,
    has_value,
    only_if,
)
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.settings import Amount, Settings, SettingValue
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.phrase import Phrase
from algebench_widgets.wording.tools.common import Common
from algebench_widgets.wording.tools.inverse import Inverse
from algebench_widgets.wording.tools.slopes import why_no_slope
from algebench_widgets.wording.tools.writer import equals, shown
from algebench_widgets.wording.worked import WordedStep

AT, HEIGHT, SLOPE = "inverse.at", "inverse.height", "inverse.slope"
MIRRORED, BACK, AHEAD = "inverse.mirrored", "inverse.back", "inverse.ahead"
BACK_END, FRONT_END, FAR = "inverse.back_end", "inverse.front_end", "inverse.far"
_AT = Amount("at", "{a}", Inverse.POINT.value, is_place=True)
_TANGENT = Style(2, 1.5)
# The mirror image is drawn this many chart widths to each side of the point.
_WIDTHS = 3
_ENDLESS = 1e300


def example(target: Target) -> Settings:
    """Off the mirror, with a slope that the mirror is seen to change, and on the usual branch."""
    step, features = examples.width(target) * 1e-6, target.report.features
    stops = [
        *examples.in_view(target, features.extrema),
        *examples.in_view(target, features.singularities),
    ]

    def faults(x: float) -> tuple[int, bool, bool]:
        y = target.curve.at(x)
        slope = abs(target.curve.at(x + step) - y) / step
        on_the_way = sum(0 < stop.approx <= x or x <= stop.approx <= 0 for stop in stops)
        is_changed = 0.15 < slope < 0.8 or 1.25 < slope < 6
        return on_the_way, not is_changed, abs(y - x) <= 0.3 * max(abs(x), abs(y))

    return {"at": examples.typed(min(examples.round_places(target)[:60], key=faults))}


def window(target: Target, settings: Mapping[str, SettingValue]) -> tuple[Range, Range]:
    """A square that holds the origin, the point and its mirror image."""
    [x] = _AT.places(settings["at"], target)
    y = target.curve.at(x)
    places = [0, x, y] if math.isfinite(y) else [0, x]
    lo, hi = min(places), max(places)
    margin = 0.5 * (hi - lo) if hi > lo else examples.width(target) / 4
    if not math.isfinite(100 * margin):
        return target.x_range, target.y_range
    return (lo - margin, hi + margin), (lo - margin, hi + margin)


def sketch(target: Target) -> Sketch:
    write, f, t = target.notation, target.f(), target.variable
    a, has_point = write.letter("a"), has_value(HEIGHT)
    turning = program("-sign(m) d + 0 y", m=SLOPE, d=target.df(), y=f)
    everywhere = (["sub", AT, FAR], ["add", AT, FAR])
    far = program("k (w + abs(a))", w=examples.width(target), k=_WIDTHS, a=AT)
    rises_or_falls = ["gt", ["abs", SLOPE], 0]
    return Sketch(
        description=target.say(Inverse.DRAWN),
        quantities=(
            Height(HEIGHT, f, AT),
            Slope(SLOPE, f, target.df(), AT),
            Value(MIRRORED, ["div", 1, SLOPE]),
            Value(FAR, far),
            Reach(BACK, turning, AT, -1),
            Reach(AHEAD, turning, AT, 1),
            Value(BACK_END, only_if(rises_or_falls, ["sub", AT, _at_most_far(BACK)])),
            Value(FRONT_END, only_if(rises_or_falls, ["add", AT, _at_most_far(AHEAD)])),
        ),
        layers=(
            PathLayer(
                f,
                t,
                (["max", BACK_END, everywhere[0]], ["min", FRONT_END, everywhere[1]]),
                t,
                id="inverse.branch",
                style=Style(1, 2.5),
            ),
            PathLayer(f, t, everywhere, t, id="inverse.image", style=Style(1, 1.5, (3, 4), 0.7)),
            LineLayer(AT, HEIGHT, SLOPE, style=_TANGENT),
            LineLayer(HEIGHT, AT, MIRRORED, id="inverse.tangent", style=_TANGENT),
            LineLayer(HEIGHT, style=_TANGENT, when=["eq", SLOPE, 0]),
            LineLayer(AT, style=_TANGENT, when=["eq", MIRRORED, 0]),
            LineLayer(0, 0, 1, style=GUIDE),
            LineLayer(AT, HEIGHT, to=(HEIGHT, AT), style=THIN),
            HandleLayer(
                HEIGHT,
                AT,
                {AT: DRAGGED_Y},
                label=Inverse.MIRRORED.value,
                style=FIRST,
                when=has_point,
            ),
            replace(handle_on_curve(target, AT, Inverse.POINT.value), style=Style()),
        ),
        readouts=(
            Readout.of(f"{write.f}({a})", HEIGHT, unit=target.y_unit),
            Readout.of(f"{write.f}'({a})", SLOPE, unit=target.slope_unit),
            Readout.of(_label(target, f"{write.f}({a})"), MIRRORED, unit=target.slope_unit**-1),
        ),
        remarks=(
            Remark(target.say(Inverse.NONE_FOUND), has_none(MIRRORED)),
            Remark(target.say(Inverse.SWAPS)),
        ),
        equal=True,
    )


def _at_most_far(distance: Program) -> Program:
    return ["piecewise", distance, ["lt", distance, FAR], FAR, ["true"]]


def _label(target: Target, y: str) -> str:
    return rf"({target.notation.f}^{{-1}})'\left({y}\right)"


def solve(target: Target, at: Number) -> Outcome:
    found = target.ask(InverseQuery(target.formula, target.values, tree_of(at)))
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    write, height, slope = target.notation, found.slopes.height, found.slopes.slope
    lines = [equals(write.of(at), height, Common.UNDEFINED, unit=target.y_unit)]
    problem, method = None, []
    if height:
        label, forwards = _label(target, shown(height)), write.of(at, "'")
        lines += [
            equals(forwards, slope, unit=target.slope_unit),
            equals(label, found.slope, unit=target.slope_unit**-1),
        ]
        if slope and found.slope:
            problem = Derivative(target.formula.tree, target.variable, at=tree_of(at))
            rule = rf"{label} = \dfrac{{1}}{{{forwards}}}"
            method.append(
                WordedStep(
                    Inverse.RECIPROCAL.value, equals(rule, found.slope, unit=target.slope_unit**-1)
                )
            )
    sentence = " ".join(map(target.say, _sentences(found, at)))
    results: dict[str, object] = {"slope": found.slope, "branch": found.branch}
    results |= {} if found.is_one_to_one is None else {"one_to_one": found.is_one_to_one}
    ends = found.branch.ends.bounds if found.branch else (math.nan, math.nan)
    lo, hi = (math.copysign(_ENDLESS, end) if math.isinf(end) else end for end in ends)
    return Outcome(
        Card(sentence, tuple(lines), problem=problem, method=tuple(method)),
        results,
        {HEIGHT: height, SLOPE: slope, MIRRORED: found.slope, BACK_END: lo, FRONT_END: hi},
    )


def _sentences(found: Inversion, at: Number) -> Iterator[Phrase]:
    slopes = found.slopes
    if slopes.height is None:
        yield Inverse.UNDEFINED(at=at)
        return
    if found.branch is None:
        yield Inverse.NO_BRANCH(at=at)
        return
    extent = {True: Inverse.WHOLE, False: Inverse.PART, None: Inverse.AT_LEAST}
    yield extent[found.is_one_to_one](branch=span_latex(found.branch))
    if slopes.is_upright:
        yield Inverse.UPRIGHT()
    elif slopes.slope is None:
        yield Inverse.NO_SLOPE(reason=why_no_slope(slopes, at))
    elif found.slope is None:
        yield Inverse.LEVEL()


TOOL = Tool(
    "inverse",
    Inverse.TITLE.value,
    Inverse.SUMMARY.value,
    order=58,
    settings=(_AT,),
    example=example,
    sketch=sketch,
    solve=solve,
    window=window,
)
