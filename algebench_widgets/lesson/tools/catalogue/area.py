"""The area under a curve or between two: signed and total, the average value, the centroid."""

from collections.abc import Iterator

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.integrals.measure import Measure
from algebench_widgets.cas.queries.area import Area as Found
from algebench_widgets.cas.queries.area import AreaQuery
from algebench_widgets.cas.queries.region import difference
from algebench_widgets.figure.layers import BarsLayer, LabelLayer, PointsLayer, Style
from algebench_widgets.figure.programs import program
from algebench_widgets.formula import Node, apply
from algebench_widgets.formula.problems import Definite
from algebench_widgets.lesson.tools.quantities import Integral, Value, has_none, has_value, only_if
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.region import BOUNDS, Region, known, sentence_of, worth_working
from algebench_widgets.lesson.tools.settings import Choice, Settings
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.area import Area, Between, Method, Under
from algebench_widgets.wording.tools.integrals import Integrals, bound, measured, point, why_missing
from algebench_widgets.wording.tools.writer import shown
from algebench_widgets.wording.worked import WordedStep

VIEWS = ("area", "average", "centroid")
A, B, SHOW = "area.on.0", "area.on.1", "area.show"
INTEGRAL, TOTAL, AVERAGE = "area.integral", "area.area", "area.average"
MOMENT_X, MOMENT_Y, CENTRE_X, CENTRE_Y = "area.mx", "area.my", "area.x", "area.y"
_INK, _LEVEL = Style("text"), Style("axis", 1.5, (7, 4))


def example(target: Target) -> Settings:
    return {"on": Region(target).telling_bounds(lobes=2), "show": "area"}


def sketch(target: Target) -> Sketch:
    region, write, x = Region(target), target.notation, target.variable
    f, g, gap = target.f(), region.g(), ["abs", region.height()]
    is_found, unit = has_value(INTEGRAL), region.unit(y=1, x=1)
    sign = region.integral_sign(write.letter("a"), write.letter("b"))
    ordered = only_if(is_found, ["min", A, B]), ["max", A, B]
    is_average, is_centroid = (["eq", SHOW, VIEWS.index(v)] for v in ("average", "centroid"))
    return Sketch(
        description=target.say(Area.DRAWN),
        quantities=(
            Integral(INTEGRAL, region.height(), (A, B)),
            Integral(TOTAL, gap, ordered),
            Integral(MOMENT_X, ["mul", x, gap], ordered),
            Integral(MOMENT_Y, ["mul", ["add", f, g], gap], ordered),
            Value(AVERAGE, program("s/(b - a)", s=INTEGRAL, a=A, b=B)),
            Value(CENTRE_X, ["div", MOMENT_X, TOTAL]),
            Value(CENTRE_Y, program("m/(2 s)", m=MOMENT_Y, s=TOTAL)),
        ),
        layers=(
            *region.shading(A, B, "area"),
            BarsLayer(A, B, AVERAGE, id=AVERAGE, style=_LEVEL, when=is_average),
            PointsLayer(CENTRE_X, CENTRE_Y, id="area.centroid", style=_INK, when=is_centroid),
            LabelLayer(CENTRE_X, CENTRE_Y, label=Area.DOT.value, style=_INK, when=is_centroid),
            *region.edges(A, B),
        ),
        readouts=(
            Readout.of(sign, INTEGRAL, unit=unit),
            Readout.of(target.say(Area.TOTAL), TOTAL, is_found, unit=unit),
            Readout.of(target.say(Area.AVERAGE), AVERAGE, is_found, unit=region.unit(y=1)),
            Readout.of(rf"\bar{{{write.x}}}", CENTRE_X, is_centroid, unit=region.unit(x=1)),
            Readout.of(rf"\bar{{{write.y}}}", CENTRE_Y, is_centroid, unit=region.unit(y=1)),
        ),
        remarks=(
            Remark(target.say(Integrals.NOT_FOUND), has_none(INTEGRAL)),
            Remark(target.say(Area.RECTANGLE), is_average),
            Remark(target.say(Area.BALANCE), is_centroid),
            Remark(target.say(Integrals.BACKWARDS), ["gt", A, B]),
            Remark(target.say(Area.GAP)),
        ),
    )


def solve(target: Target, on: tuple[Number, Number], show: str) -> Outcome:
    region = Region(target)
    query = AreaQuery(*region.given(on))
    found = target.ask(query)
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    results: dict[str, object] = {
        **known({"integral": found.integral, "area": found.area, "average": found.average})
    }
    x, y = found.centroid
    if x.absence or y.absence or (x.value and y.value):
        results["centroid"] = [x.value, y.value] if x.value and y.value else None
    problem = Definite(difference(query.f, query.g), target.variable, *query.on)
    if region.has_two:
        ordered = sorted(on, key=lambda end: end.approx)
        problem = Definite(found.gap, target.variable, *map(tree_of, ordered))
    sentence = sentence_of(target, _sentences(found, on, show, region.has_two))
    measures = {INTEGRAL: found.integral, TOTAL: found.area, AVERAGE: found.average}
    return Outcome(
        Card(
            sentence,
            tuple(_lines(region, found, on, show)),
            problem=worth_working(problem, found.integral),
            method=tuple(_method(region, found, on, show)),
        ),
        results,
        known(measures | {CENTRE_X: x, CENTRE_Y: y}),
    )


def _lines(region: Region, found: Found, on: tuple[Number, Number], show: str) -> Iterator[str]:
    say, write, unit = region.target.say, region.target.notation, region.unit
    yield measured(region.integral_sign(*map(bound, on)), found.integral, unit(y=1, x=1))
    if found.integral.absence:
        return
    yield measured(say(Area.TOTAL), found.area, unit(y=1, x=1))
    yield measured(say(Area.AVERAGE), found.average, unit(y=1))
    if show == "centroid":
        yield measured(f"M_{{{write.y}}}", found.moments[0], unit(y=1, x=2))
        yield measured(f"M_{{{write.x}}}", found.moments[1], unit(y=2, x=1))
        yield point(say(Area.CENTROID), *found.centroid, (unit(x=1), unit(y=1)))


def _method(
    region: Region, found: Found, on: tuple[Number, Number], show: str
) -> Iterator[WordedStep]:
    """What follows the integral: the total area, and then the average or the centroid."""
    target, (lo, hi) = region.target, sorted(on, key=lambda end: end.approx)

    def step(name: Template, why: Template, label: str, measure: Measure) -> WordedStep:
        return WordedStep(name.value, f"{target.say(why)} {measured(label, measure)}.")

    def integral(tree: Node) -> str:
        return Definite(tree, target.variable, tree_of(lo), tree_of(hi)).latex()

    if not (found.integral.value and found.area.value):
        return
    if not region.has_two and (found.signs != (1,) or on[0] is not lo):
        yield step(Method.TOTAL_NAME, Method.TOTAL, integral(found.gap), found.area)
    if show == "average" and found.average.value:
        share = rf"\frac{{{shown(found.integral.value)}}}{{{shown(on[1] - on[0])}}}"
        yield step(Method.AVERAGE_NAME, Method.AVERAGE, share, found.average)
    if show == "centroid" and all(each.value for each in found.centroid):
        write, whys = target.notation, (Method.ACROSS, Method.UP)
        for letter, why, arm, mean in zip(
            (write.x, write.y), whys, found.arms, found.centroid, strict=True
        ):
            label = rf"\bar{{{letter}}} = \frac{{1}}{{A}} {integral(apply('mul', arm, found.gap))}"
            yield step(Method.MOMENT_NAME, why, label, mean)


def _sentences(
    found: Found, on: tuple[Number, Number], show: str, has_two: bool
) -> Iterator[Phrase | Template | None]:
    words = Between if has_two else Under
    if found.integral.value is None:
        yield why_missing(found.integral)
    elif on[0].approx == on[1].approx:
        yield Area.NO_WIDTH
    elif show == "average":
        yield Area.RECTANGLE
    elif show == "centroid":
        yield next(filter(None, map(why_missing, found.centroid)), Area.BALANCE)
    elif on[0].approx > on[1].approx:
        yield Integrals.BACKWARDS
    else:
        by_signs: dict[object, Template]
        by_signs = {(1,): words.ABOVE, (-1,): words.BELOW, (-1, 1): words.BOTH, (): words.LEVEL}
        yield by_signs.get(found.signs, Area.GAP)
    if found.pole and found.area.value:
        yield Integrals.IMPROPER(place=found.pole)


TOOL = Tool(
    "area",
    Area.TITLE.value,
    Area.SUMMARY.value,
    order=110,
    settings=(BOUNDS, Choice("show", "", Area.SHOW.value, VIEWS)),
    example=example,
    sketch=sketch,
    solve=solve,
    window=lambda target, settings: Region(target).window(settings["on"]),
)
