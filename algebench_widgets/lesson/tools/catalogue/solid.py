"""A solid of revolution: the region, one disk, washer or shell, the integral and its value."""

from collections.abc import Iterator, Mapping

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.integrals.measure import Measure
from algebench_widgets.cas.integrals.revolution import Line
from algebench_widgets.cas.queries.length import SurfaceQuery
from algebench_widgets.cas.queries.volume import Slicing, Volume, VolumeQuery
from algebench_widgets.figure.layers import (
    DRAGGED_X,
    DRAGGED_Y,
    INDEX,
    AnyLayer,
    AreaLayer,
    CurveLayer,
    HandleLayer,
    LineLayer,
    RingLayer,
    Style,
)
from algebench_widgets.figure.programs import program, put
from algebench_widgets.formula import Program
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools.quantities import AlongCurve, Integral, Value, has_none, only_if
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.region import (
    BOUNDS,
    Region,
    integral_line,
    known,
    sentence_of,
    worth_working,
)
from algebench_widgets.lesson.tools.settings import Amount, Axis, Settings, SettingValue
from algebench_widgets.lesson.tools.sights import sighted
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.integrals import Integrals, measured, why_missing
from algebench_widgets.wording.tools.solid import Sizes, Solid, Ways
from algebench_widgets.wording.worked import WordedStep

AXIS = Axis("axis", "", Solid.AXIS.value)
A, B, SHARE = "solid.on.0", "solid.on.1", "solid.slice"
AT, IS_UPRIGHT = "solid.axis.at", "solid.axis.upright"
IS_LEVEL: Program = ["not", IS_UPRIGHT]
LO, HI, X, TOP, BASE = "solid.lo", "solid.hi", "solid.x", "solid.top", "solid.base"
WASHERS, SHELLS, OVERLAP = "solid.washers", "solid.shells", "solid.overlap"
VOLUME, SURFACE, REACH = "solid.volume", "solid.surface", "solid.reach"
_RINGS = 7
_REGION, _MIRRORED = Style(1, opacity=1.6), Style(1, 1.5, opacity=0.55)
_RING, _SLICE = Style(1, 1, opacity=0.5), Style(2, 1.75, opacity=1.7)
_AXIS = Style("text", 1.25, (10, 4, 2, 4))
# Grey, as a black dot is a crossing.
_AXIS_HANDLE = Style("axis")


def example(target: Target) -> Settings:
    axis = f"{target.formula.height_name}=0"
    return {"on": Region(target).telling_bounds(), "axis": axis, "slice": 0.6}


def _between(share: Program) -> Program:
    return program("a + (b - a) s", a=A, b=B, s=share)


def _mirrored(place: Program) -> Program:
    return program("2 k - p", k=AT, p=place)


def _radii(f: Program, g: Program) -> tuple[Program, Program]:
    """A washer's. It has no hole where the axis lies between the curves."""
    up, down = ["sub", ["max", f, g], AT], ["sub", AT, ["min", f, g]]
    return ["max", up, down], ["max", 0, ["neg", up], ["neg", down]]


def sketch(target: Target) -> Sketch:
    region, x = Region(target), target.variable
    f, g, radius = target.f(), region.g(), ["abs", ["sub", x, AT]]
    outer, inner = _radii(f, g)
    f2, g2 = (put(curve, {x: _mirrored(x)}) for curve in (f, g))
    shared = [
        "sub",
        ["min", ["max", f, g], ["max", f2, g2]],
        ["max", ["min", f, g], ["min", f2, g2]],
    ]
    # Two sides that sweep out the same surface take half each.
    is_twice = [
        "and",
        ["le", radius, REACH],
        ["le", ["abs", ["sub", f, f2]], ["mul", 1e-11, ["abs", f]]],
    ]
    weight = [
        "piecewise",
        ["abs", ["sub", f, AT]],
        IS_LEVEL,
        ["div", radius, 2],
        is_twice,
        radius,
        1,
    ]
    volume = ["piecewise", WASHERS, IS_LEVEL, program("2 (s - t)", s=SHELLS, t=OVERLAP), 1]
    return Sketch(
        description=target.say(Solid.DRAWN),
        quantities=(
            Value(LO, ["min", A, B]),
            Value(HI, ["max", A, B]),
            Value(X, _between(SHARE)),
            Value(TOP, target.f(X)),
            Value(BASE, region.g(X)),
            # How far from an upright axis the region lies on both sides of it.
            Value(
                REACH, ["mul", IS_UPRIGHT, ["max", 0, ["min", ["sub", AT, LO], ["sub", HI, AT]]]]
            ),
            Integral(WASHERS, program("p^2 - q^2", p=outer, q=inner), (only_if(IS_LEVEL, LO), HI)),
            Integral(
                SHELLS, ["mul", radius, ["abs", region.height()]], (only_if(IS_UPRIGHT, LO), HI)
            ),
            Integral(OVERLAP, ["mul", radius, ["max", 0, shared]], (AT, ["add", AT, REACH])),
            Value(VOLUME, ["mul", ["pi"], volume]),
            AlongCurve(SURFACE, f, (A, B), ["mul", 2, ["pi"], weight]),
        ),
        layers=(*_handles(region), *_slice(), *region.edges(A, B), *_solid(region)),
        readouts=(
            Readout.of(target.say(Solid.VOLUME), VOLUME, IS_LEVEL, unit=region.unit(y=2, x=1)),
            Readout.of(target.say(Solid.VOLUME), VOLUME, IS_UPRIGHT, unit=region.unit(y=1, x=2)),
            Readout.of(
                target.say(Solid.SURFACE),
                SURFACE,
                int(not region.mixes_units),
                unit=region.distance_unit**2,
            ),
        ),
        remarks=(
            Remark(target.say(Integrals.NOT_FOUND), has_none(VOLUME)),
            Remark(target.say(Solid.OVERLAP), REACH),
            Remark(target.say(Solid.ALONG), IS_UPRIGHT),
            Remark(target.say(Solid.ACROSS)),
        ),
        sights=tuple(_sights(region)),
    )


def _sights(region: Region) -> Iterator[tuple[Program, Program]]:
    """Points of the outline and of its mirror image. None is quite at a bound, or on a pole."""
    x = _between(program("0.002 + 0.995 s", s=INDEX))
    for y in (region.target.f(x), region.g(x)):
        yield x, y
        yield (
            ["piecewise", _mirrored(x), IS_UPRIGHT, x, 1],
            ["piecewise", y, IS_UPRIGHT, _mirrored(y), 1],
        )


def _handles(region: Region) -> Iterator[AnyLayer]:
    share = program("min(1, max(0, floor(100 (p - a)/(b - a) + 0.5)/100))", p=DRAGGED_X, a=A, b=B)
    middle = program("(p + q)/2", p=TOP, q=BASE)
    yield HandleLayer(X, middle, {SHARE: share}, id=SHARE, label=Solid.SLICE.value, style=_SLICE)
    beyond = program("b + (b - a)/6", a=LO, b=HI)
    ends = [curve(_between(s)) for curve in (region.target.f, region.g) for s in (0.1, 0.5, 0.9)]
    below = program("p - (q - p)/5", p=["min", *ends], q=["max", *ends])
    for x, y, to, when in ((beyond, AT, DRAGGED_Y, IS_LEVEL), (AT, below, DRAGGED_X, IS_UPRIGHT)):
        yield HandleLayer(x, y, {AT: to}, label=Solid.AXIS.value, style=_AXIS_HANDLE, when=when)
    yield LineLayer(y=AT, id="solid.level", style=_AXIS, when=IS_LEVEL)
    yield LineLayer(x=AT, id="solid.upright", style=_AXIS, when=IS_UPRIGHT)


def _slice() -> Iterator[AnyLayer]:
    outer, inner = _radii(TOP, BASE)
    radius, height = ["sub", X, AT], ["sub", TOP, BASE]
    yield LineLayer(X, BASE, to=(X, TOP), style=Style(2, 4))
    yield RingLayer(X, AT, outer, hole=inner, id="solid.washer", style=_SLICE, when=IS_LEVEL)
    yield RingLayer(
        AT, BASE, radius, True, length=height, id="solid.shell", style=_SLICE, when=IS_UPRIGHT
    )


def _solid(region: Region) -> Iterator[AnyLayer]:
    """The region, its mirror image, and the circles that points of its outline run round."""
    target, x = region.target, region.target.variable
    f, g, station = target.f(), region.g(), _between(["div", INDEX, _RINGS - 1])
    yield AreaLayer(f, g, x, (A, B), id="solid.region", style=_REGION)
    images: list[tuple[Program, list[Program], tuple[Program, Program]]] = [
        (IS_LEVEL, [_mirrored(f), _mirrored(g)], (A, B)),
        (IS_UPRIGHT, [put(y, {x: _mirrored(x)}) for y in (f, g)], (_mirrored(A), _mirrored(B))),
    ]
    for when, curves, over in images:
        yield AreaLayer(curves[0], curves[1], x, over, style=_MIRRORED, when=when)
        yield from (CurveLayer(y, x, over, dots=False, style=_MIRRORED, when=when) for y in curves)
    for y in (target.f(station), region.g(station)):
        yield RingLayer(station, AT, ["sub", y, AT], style=_RING, when=IS_LEVEL, repeat=_RINGS)
        yield RingLayer(
            AT, y, ["sub", station, AT], True, style=_RING, when=IS_UPRIGHT, repeat=_RINGS
        )


def window(target: Target, settings: Mapping[str, SettingValue]) -> tuple[Range, Range]:
    numbers = {
        f"solid.{each.name}{part}": number
        for each in (BOUNDS, AXIS)
        for part, number in each.numbers(settings[each.name], target).items()
    }
    return sighted(tuple(_sights(Region(target))), numbers, target)


def solve(
    target: Target, on: tuple[Number, Number], axis: tuple[Number, bool], slice: Number
) -> Outcome:
    region = Region(target)
    given, line = region.given(on), Line(tree_of(axis[0]), axis[1])
    found = target.ask(VolumeQuery(*given, line))
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    surface = target.ask(SurfaceQuery(*given, line))
    surface = Measure(unknown=surface) if isinstance(surface, Unknown) else surface
    slicing, label = found.slicing, target.say(Solid.VOLUME)
    problem = worth_working(slicing.integrals[0], found.volume)
    lines = (
        measured(label, found.volume, region.unit(y=2 - line.is_upright, x=1 + line.is_upright)),
        *(integral_line(label, problem) if len(slicing.integrals) == 1 else ()),
        *[measured(target.say(Solid.SURFACE), surface, region.distance_unit**2)]
        * (not region.mixes_units),
    )
    sentence = sentence_of(target, _sentences(found))
    return Outcome(
        Card(sentence, lines, problem=problem, setup=_setup(slicing, target)),
        known({"volume": found.volume, "surface": surface}),
        known({VOLUME: found.volume, SURFACE: surface}),
    )


def _sentences(found: Volume) -> Iterator[Phrase | Template | None]:
    yield why_missing(found.volume) or Ways[found.slicing.way.upper()]
    if found.volume.value and found.slicing.overlap:
        yield Solid.OVERLAP
    if found.volume.value and found.pole:
        yield Integrals.IMPROPER(place=found.pole)


def _setup(slicing: Slicing, target: Target) -> tuple[WordedStep, ...]:
    way = slicing.way.upper()
    sizes = dict(zip(("first", "second"), slicing.sizes, strict=False))
    phrases = (
        Ways[way],
        Sizes[way](**sizes) if sizes else None,
        Solid.OVERLAP if slicing.overlap else None,
        *(Solid.TWO_PARTS(integral=each.latex()) for each in slicing.integrals[1:]),
    )
    return (WordedStep(Sizes.NAME.value, sentence_of(target, phrases)),)


TOOL = Tool(
    "solid",
    Solid.TITLE.value,
    Solid.SUMMARY.value,
    order=140,
    settings=(BOUNDS, AXIS, Amount("slice", Solid.SLICE_SYMBOL.value, Solid.SLICE.value, "share")),
    example=example,
    sketch=sketch,
    solve=solve,
    window=window,
)
