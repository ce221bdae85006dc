"""The absolute maximum and minimum on an interval, and the table of candidates."""

from collections.abc import Iterator, Sequence

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.notation import set_latex
from algebench_widgets.cas.queries import extremes as queries
from algebench_widgets.cas.queries.extremes import Candidate, Extreme, ExtremesQuery
from algebench_widgets.figure.layers import AreaLayer, LineLayer, PointsLayer, Style
from algebench_widgets.formula import split_restriction
from algebench_widgets.formula.problems import Derivative
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import SECOND, handles_on_curve
from algebench_widgets.lesson.tools.quantities import (
    Breaks,
    Height,
    Roots,
    Summits,
    has_none,
    has_value,
)
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.settings import Bounds, Settings, in_order
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Table, Tool
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.extremes import Extremes, Role
from algebench_widgets.wording.tools.slopes import what_fails
from algebench_widgets.wording.tools.writer import equals, interval_latex, value_of
from algebench_widgets.wording.worked import WordedStep

ON, ENDS = "extremes.on", ("extremes.on.0", "extremes.on.1")
CRITICAL, TOPS, BOTTOMS = "extremes.critical", "extremes.tops", "extremes.bottoms"
ROUGH = "extremes.rough"
MAXIMUM, MINIMUM = "extremes.maximum", "extremes.minimum"
_MOST_ROWS = 40
_MOST_NAMED = 4
_LEVEL = Style(2, 1.25, (5, 4))


def example(target: Target) -> Settings:
    """Around as many turning points as the chart allows, up to two."""
    turns = [x.approx for x in examples.in_view(target, target.report.features.extrema)]

    def holds_turns(a: float, b: float) -> bool:
        return sum(a < x < b for x in turns) >= min(len(turns), 2)

    return {"on": examples.unbroken_stretch(target, holds_turns)}


def sketch(target: Target) -> Sketch:
    f, write = target.f(), target.notation
    return Sketch(
        description=target.say(Extremes.DRAWN),
        quantities=(
            Roots(CRITICAL, target.df(), ENDS),
            Breaks(ROUGH, target.df(), ENDS),
            Summits(TOPS, f, ENDS),
            Summits(BOTTOMS, ["neg", f], ENDS),
            Height(MAXIMUM, f, f"{TOPS}.0"),
            Height(MINIMUM, f, f"{BOTTOMS}.0"),
        ),
        layers=(
            AreaLayer(over=ENDS, style=Style(1, opacity=0.4)),
            *(
                PointsLayer(xs, target.f(xs), columns={xs: ()}, style=Style("axis"))
                for xs in (CRITICAL, ROUGH)
            ),
            PointsLayer(TOPS, MAXIMUM, "up", id=TOPS, columns={TOPS: ()}, style=SECOND),
            PointsLayer(BOTTOMS, MINIMUM, "down", id=BOTTOMS, columns={BOTTOMS: ()}, style=SECOND),
            LineLayer(y=MAXIMUM, label=Extremes.HIGHEST.value, style=_LEVEL),
            LineLayer(y=MINIMUM, label=Extremes.LOWEST.value, style=_LEVEL),
            *handles_on_curve(target, ON, Extremes.INTERVAL.value),
        ),
        readouts=(
            Readout.of(rf"\text{{{Extremes.HIGHEST.value}}}", MAXIMUM, unit=target.y_unit),
            Readout.of(
                rf"\quad {write.x}", TOPS, has_value(MAXIMUM), each=TOPS, unit=target.x_unit
            ),
            Readout.of(rf"\text{{{Extremes.LOWEST.value}}}", MINIMUM, unit=target.y_unit),
            Readout.of(
                rf"\quad {write.x}", BOTTOMS, has_value(MINIMUM), each=BOTTOMS, unit=target.x_unit
            ),
        ),
        remarks=(
            Remark(target.say(Extremes.NONE_FOUND), ["or", has_none(MAXIMUM), has_none(MINIMUM)]),
            Remark(target.say(Extremes.COMPARE)),
        ),
    )


def solve(target: Target, on: tuple[Number, Number]) -> Outcome:
    a, b = in_order(on)
    found = target.ask(ExtremesQuery(target.formula, target.values, tree_of(a), tree_of(b)))
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    top, bottom = (e if e and e.reached else None for e in (found.maximum, found.minimum))
    lines = (
        target.say(_line(top, Extremes.MAXIMUM)),
        target.say(_line(bottom, Extremes.MINIMUM)),
    )
    critical = [each.location for each in found.candidates if each.role != "end"]
    card = Card(
        " ".join(map(target.say, _sentences(found, interval_latex(a, b)))),
        lines,
        _table(target, found.candidates[:_MOST_ROWS]) if found.candidates else None,
        Derivative(split_restriction(target.formula.tree)[0], target.variable),
        _method(target, found.candidates[:_MOST_ROWS], critical, lines),
    )
    return Outcome(
        card,
        results={"maximum": _result(top), "minimum": _result(bottom), "critical": critical},
        quantities={
            CRITICAL: tuple(each.location for each in found.candidates if each.role == "level"),
            ROUGH: tuple(each.location for each in found.candidates if each.role != "level"),
            TOPS: top.locations if top else (),
            BOTTOMS: bottom.locations if bottom else (),
            MAXIMUM: top.value if top else None,
            MINIMUM: bottom.value if bottom else None,
        },
    )


def _result(extreme: Extreme | None) -> dict[str, object] | None:
    if extreme is None:
        return None
    stretches = {"stretches": extreme.stretches} if extreme.stretches else {}
    return {"value": extreme.value, "locations": extreme.locations, **stretches}


def _line(found: Extreme | None, extreme: Template) -> Phrase:
    if found is None:
        return Extremes.MISSING(extreme=extreme)
    along = [stretch.ends.bounds for stretch in found.stretches]
    alone = [x for x in found.locations if not any(lo <= x.approx <= hi for lo, hi in along)]
    places = [Extremes.ALONG(where=set_latex(found.stretches))] * bool(along)
    places += [Extremes.AT(places=_named(alone))] * bool(alone)
    return Extremes.REACHED(extreme=extreme, value=found.value, places=places)


def _named(places: Sequence[Number]) -> object:
    if len(places) > _MOST_NAMED:
        return Extremes.MANY(count=len(places))
    return [Extremes.PLACE(at=x) for x in places]


def _sentences(found: queries.Extremes, on: str) -> Iterator[Phrase]:
    if not (found.maximum and found.minimum):
        yield Extremes.NOWHERE(on=on)
        return
    if found.discontinuity is None:
        yield Extremes.GUARANTEED(on=on)
    else:
        has_both = found.maximum.reached and found.minimum.reached
        verdict = Extremes.ANYWAY if has_both else Extremes.NOT_GUARANTEED
        yield verdict(fault=what_fails(found.discontinuity))
    for extreme, unbounded in ((found.maximum, Extremes.RISES), (found.minimum, Extremes.FALLS)):
        if not extreme.reached:
            why = Extremes.APPROACHES if extreme.value else unbounded
            yield why(value=extreme.value, near=extreme.near)
    if len(found.candidates) > _MOST_ROWS:
        yield Extremes.SOME_LISTED(count=_MOST_ROWS)


def _table(target: Target, candidates: Sequence[Candidate]) -> Table:
    write = target.notation
    rows = (
        (_cell(each.location), _cell(each.value), target.say(Role[each.role.upper()]))
        for each in candidates
    )
    head = f"${write.x}$", f"${write.f}({write.x})$", Extremes.WHY.value
    return Table(head, tuple(rows))


def _cell(amount: Number) -> str:
    return f"${value_of(amount, 4).split('= ')[-1]}$"


def _method(
    target: Target, candidates: Sequence[Candidate], critical: list[Number], lines: Sequence[str]
) -> tuple[WordedStep, ...]:
    where = Extremes.CRITICAL_AT(places=_named(critical)) if critical else Extremes.NO_CRITICAL
    values = (
        equals(target.notation.of(each.location), each.value, unit=target.y_unit)
        for each in candidates
    )
    return (
        WordedStep(Extremes.CRITICAL.value, target.say(where)),
        WordedStep(Extremes.EVALUATE.value, ", ".join(values)),
        WordedStep(Extremes.CONCLUDE.value, " ".join(f"{line}." for line in lines)),
    )


TOOL = Tool(
    "extremes",
    Extremes.TITLE.value,
    Extremes.SUMMARY.value,
    order=30,
    settings=(Bounds("on", "[{a}, {b}]", Extremes.INTERVAL.value, may_meet=False),),
    example=example,
    sketch=sketch,
    solve=solve,
)
