"""The tangent's equation, and the linear approximation with its error."""

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.queries.tangent import TangentLine, TangentQuery
from algebench_widgets.figure.layers import DRAGGED_X, HandleLayer, LineLayer, PointsLayer, Style
from algebench_widgets.figure.programs import program
from algebench_widgets.formula.problems import Derivative
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST, SECOND, handle_on_curve
from algebench_widgets.lesson.tools.quantities import Height, Slope, Value, has_none, has_value
from algebench_widgets.lesson.tools.readouts import Readout, Remark, Term
from algebench_widgets.lesson.tools.settings import Amount, Settings
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.phrase import Phrase
from algebench_widgets.wording.tools.common import Common
from algebench_widgets.wording.tools.slopes import why_no_slope
from algebench_widgets.wording.tools.tangent import Tangent
from algebench_widgets.wording.tools.writer import equals, shown, sum_of

AT, DX = "tangent.at", "tangent.dx"
HEIGHT, SLOPE, UPRIGHT = "tangent.height", "tangent.slope", "tangent.upright"
NEAR, ACTUAL, ESTIMATE = "tangent.near", "tangent.actual", "tangent.estimate"


def example(target: Target) -> Settings:
    at, step = examples.sloping_place(target), examples.round_size(examples.width(target) / 8)
    return {"at": at, "dx": examples.towards_the_curve(target, at, step)}


def sketch(target: Target) -> Sketch:
    write = target.notation
    a, line, is_found = write.letter("a"), write.letter("L"), has_value(SLOPE)
    near = rf"{a} + \Delta {write.x}"
    intercept = program("y - m a", y=HEIGHT, m=SLOPE, a=AT)
    step = {DX: ["sub", DRAGGED_X, AT]}
    return Sketch(
        description=target.say(Tangent.DRAWN),
        quantities=(
            Height(HEIGHT, target.f(), AT),
            Slope(SLOPE, target.f(), target.df(), AT),
            Value(NEAR, ["add", AT, DX]),
            Height(ACTUAL, target.f(), NEAR),
            Value(ESTIMATE, program("y + m h", y=HEIGHT, m=SLOPE, h=DX)),
            Value(UPRIGHT, 0),
        ),
        layers=(
            LineLayer(NEAR, ESTIMATE, to=(NEAR, ACTUAL), id="tangent.error", style=Style(2, 3)),
            LineLayer(AT, HEIGHT, SLOPE, id="tangent.line", style=FIRST),
            LineLayer(AT, style=FIRST, when=UPRIGHT),
            PointsLayer(NEAR, ACTUAL, style=SECOND, when=is_found),
            HandleLayer(
                NEAR, ESTIMATE, step, label=Tangent.STEP.value, style=SECOND, when=is_found
            ),
            handle_on_curve(target, AT, Tangent.POINT.value),
        ),
        readouts=(
            Readout(f"{line}({write.x})", (Term(SLOPE, write.x), Term(intercept)), is_found),
            Readout.of(f"{write.f}'({a})", SLOPE, unit=target.slope_unit),
            Readout.of(f"{line}({near})", ESTIMATE, is_found, unit=target.y_unit),
            Readout.of(f"{write.f}({near})", ACTUAL, is_found, unit=target.y_unit),
            Readout.of(
                target.say(Common.ERROR), ["sub", ACTUAL, ESTIMATE], is_found, unit=target.y_unit
            ),
        ),
        remarks=(
            Remark(target.say(Tangent.NONE_FOUND), has_none(SLOPE)),
            Remark(target.say(Tangent.NEAR)),
        ),
    )


def solve(target: Target, at: Number, dx: Number) -> Outcome:
    near, write = at + dx, target.notation
    found = target.ask(TangentQuery(target.formula, target.values, tree_of(at), tree_of(near)))
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    slopes, line = found.slopes, write.letter("L")
    lines = [equals(write.of(at, "'"), slopes.slope, unit=target.slope_unit)]
    if slopes.slope and found.intercept:
        terms = [(slopes.slope, write.x), (found.intercept, "")]
        lines.insert(0, sum_of(f"{line}({write.x})", terms))
        lines.append(
            equals(rf"{line}\left({shown(near)}\right)", found.estimate, unit=target.y_unit)
        )
        lines.append(equals(write.of(near), found.actual, Common.UNDEFINED, unit=target.y_unit))
        lines += [equals(target.say(Common.ERROR), found.error, unit=target.y_unit)] * bool(
            found.error
        )
    sentence = " ".join(map(target.say, _sentences(found, at, near)))
    problem = Derivative(target.formula.tree, target.variable, at=tree_of(at))
    return Outcome(
        Card(sentence, tuple(lines), problem=problem if slopes.slope else None),
        results={"slope": slopes.slope, "intercept": found.intercept, "error": found.error},
        quantities={
            HEIGHT: slopes.height,
            SLOPE: slopes.slope,
            ACTUAL: found.actual,
            UPRIGHT: slopes.is_upright,
        },
    )


def _sentences(found: TangentLine, at: Number, near: Number) -> list[Phrase]:
    if found.slopes.slope is None:
        return [Tangent.NO_SLOPE(reason=why_no_slope(found.slopes, at))]
    verdict = Tangent.NO_VALUE
    if found.error:
        error = found.error.approx
        verdict = Tangent.UNDER if error > 0 else Tangent.OVER if error < 0 else Tangent.MEETS
    return [verdict(near=near), *[Tangent.ONE_SIDED(at=at)] * found.slopes.is_one_sided]


TOOL = Tool(
    "tangent",
    Tangent.TITLE.value,
    Tangent.SUMMARY.value,
    order=20,
    settings=(
        Amount("at", "{a}", Tangent.POINT.value, is_place=True),
        Amount("dx", r"\Delta {x}", Tangent.STEP.value),
    ),
    example=example,
    sketch=sketch,
    solve=solve,
)
