"""A polyline closing in on the arc, and the integral that gives the arc's length."""

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.queries.length import LengthQuery
from algebench_widgets.figure.layers import INDEX, CurveLayer, LineLayer, PointsLayer, Style
from algebench_widgets.figure.programs import program
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST, handle_on_curve
from algebench_widgets.lesson.tools.quantities import (
    AlongCurve,
    Breaks,
    Sum,
    Value,
    has_none,
    has_value,
    only_if,
)
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.region import (
    BOUNDS,
    Region,
    edge,
    integral_line,
    known,
    sentence_of,
    worth_working,
)
from algebench_widgets.lesson.tools.settings import Settings, Whole
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.tools.integrals import Integrals, measured, why_missing
from algebench_widgets.wording.tools.length import Length
from algebench_widgets.wording.worked import WordedStep

A, B, N = "length.on.0", "length.on.1", "length.n"
LENGTH, CHORDS, POLYLINE, BREAKS = "length.arc", "length.chords", "length.polyline", "length.breaks"
_MOST_DOTS = 30
_ARC = Style(0, 9, opacity=0.25)


def example(target: Target) -> Settings:
    region = Region(target, paired=False)
    return {"on": examples.closed_domain(target) or region.telling_bounds(lobes=2), "n": 3}


def sketch(target: Target) -> Sketch:
    f, is_found, unit = target.f, has_value(LENGTH), Region(target).distance_unit
    left, right = edge(A, B, N, INDEX), edge(A, B, N, ["add", INDEX, 1])
    chord = program("sqrt((b - a)^2 + (q - p)^2)", a=left, b=right, p=f(left), q=f(right))
    dots = ["mul", is_found, ["le", N, _MOST_DOTS], N]
    return Sketch(
        description=target.say(Length.DRAWN),
        quantities=(
            AlongCurve(LENGTH, f(), (A, B)),
            Breaks(BREAKS, f(), (A, B)),
            Sum(CHORDS, chord, N),
            Value(POLYLINE, only_if(is_found, CHORDS)),
        ),
        layers=(
            handle_on_curve(target, A, Integrals.FIRST_BOUND.value),
            handle_on_curve(target, B, Integrals.SECOND_BOUND.value),
            PointsLayer(left, f(left), style=FIRST, repeat=dots),
            LineLayer(
                left, f(left), to=(right, f(right)), id=CHORDS, style=FIRST, when=is_found, repeat=N
            ),
            CurveLayer(f(), target.variable, (A, B), dots=False, id=LENGTH, style=_ARC),
        ),
        readouts=(
            Readout.of(target.say(Length.LENGTH), LENGTH, unit=unit),
            Readout.of(target.say(Length.POLYLINE), POLYLINE, is_found, unit=unit),
        ),
        remarks=(
            Remark(target.say(Integrals.NOT_FOUND), has_none(LENGTH)),
            Remark(target.say(Integrals.MIXED_UNITS), int(Region(target).mixes_units)),
            Remark(target.say(Length.MAY_JUMP), has_value(f"{BREAKS}.0")),
            Remark(target.say(Length.CLOSES_IN)),
        ),
    )


def solve(target: Target, on: tuple[Number, Number], n: int) -> Outcome:
    found = target.ask(LengthQuery(*Region(target, paired=False).given(on), n))
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    problem = worth_working(found.integral, found.length)
    label, unit = target.say(Length.LENGTH), Region(target).distance_unit
    lines = [measured(label, found.length, unit), *integral_line(label, problem)]
    if not found.length.absence:
        lines.append(measured(target.say(Length.POLYLINE), found.polyline, unit))
    verdict = Length.JUMP(place=found.jump) if found.jump else Length.CLOSES_IN
    sentence = why_missing(found.length) or why_missing(found.polyline) or verdict
    caveat = Integrals.MIXED_UNITS if Region(target).mixes_units else None
    setup = WordedStep(Length.ELEMENT_NAME.value, target.say(Length.ELEMENT(slope=found.slope)))
    return Outcome(
        Card(
            sentence_of(target, [sentence, caveat]), tuple(lines), problem=problem, setup=(setup,)
        ),
        known({"length": found.length, "polyline": found.polyline}),
        known({LENGTH: found.length, POLYLINE: found.polyline}),
    )


TOOL = Tool(
    "length",
    Length.TITLE.value,
    Length.SUMMARY.value,
    order=130,
    settings=(BOUNDS, Whole("n", "{n}", Length.COUNT.value, 1, 1000)),
    example=example,
    sketch=sketch,
    solve=solve,
    window=lambda target, settings: Region(target, paired=False).window(settings["on"]),
)
