"""The difference quotient as h → 0 from either side, beside the derivative."""

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.queries.secant import SecantQuery
from algebench_widgets.cas.queries.slope import Slopes
from algebench_widgets.figure.layers import DRAGGED_X, INDEX, HandleLayer, LineLayer
from algebench_widgets.figure.programs import program
from algebench_widgets.formula import (
    Program,
    Symbol,
    apply,
    number,
    plus,
    split_restriction,
    substitute,
)
from algebench_widgets.formula.problems import LimitProblem
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST, SECOND, THIN, handle_on_curve
from algebench_widgets.lesson.tools.quantities import Height, Slope, Value
from algebench_widgets.lesson.tools.readouts import Readout, ReadoutTable, Remark
from algebench_widgets.lesson.tools.settings import Amount, Settings
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Table, Tool
from algebench_widgets.wording.phrase import Phrase
from algebench_widgets.wording.tools.common import Common
from algebench_widgets.wording.tools.secant import Secant
from algebench_widgets.wording.tools.slopes import why_no_slope
from algebench_widgets.wording.tools.writer import cell, equals

AT, H = "secant.at", "secant.h"
HEIGHT, OTHER, OTHER_HEIGHT = "secant.height", "secant.other", "secant.other_height"
SLOPE, DERIVATIVE = "secant.slope", "secant.derivative"


def example(target: Target) -> Settings:
    at, step = examples.sloping_place(target), examples.round_size(examples.width(target) / 4)
    return {"at": at, "h": examples.towards_the_curve(target, at, step)}


def sketch(target: Target) -> Sketch:
    write, steps = target.notation, examples.small_steps(target)
    step = program("s / 10^k", s=float(steps[0]), k=INDEX)

    def quotient(h: Program) -> Program:
        return program("(u - y)/h", u=target.f(["add", AT, h]), y=HEIGHT, h=h)

    return Sketch(
        description=target.say(Secant.DRAWN),
        quantities=(
            Height(HEIGHT, target.f(), AT),
            Value(OTHER, ["add", AT, H]),
            Height(OTHER_HEIGHT, target.f(), OTHER),
            Value(SLOPE, program("(u - y)/h", u=OTHER_HEIGHT, y=HEIGHT, h=H)),
            Slope(DERIVATIVE, target.f(), target.df(), AT),
        ),
        layers=(
            LineLayer(AT, HEIGHT, SLOPE, id="secant.line", style=FIRST),
            LineLayer(AT, HEIGHT, DERIVATIVE, id="secant.tangent", style=SECOND),
            LineLayer(AT, HEIGHT, to=(OTHER, HEIGHT), label=f"${write.letter('h')}$", style=THIN),
            LineLayer(OTHER, HEIGHT, to=(OTHER, OTHER_HEIGHT), style=THIN),
            handle_on_curve(target, AT, Secant.POINT.value),
            HandleLayer(
                OTHER,
                OTHER_HEIGHT,
                {H: ["sub", DRAGGED_X, AT]},
                label=Secant.STEP.value,
                style=FIRST,
            ),
        ),
        readouts=(
            Readout.of(_quotient(target), SLOPE, unit=target.slope_unit),
            Readout.of(f"{write.f}'({write.letter('a')})", DERIVATIVE, unit=target.slope_unit),
        ),
        table=ReadoutTable(
            _head(target), (step, quotient(["neg", step]), quotient(step)), len(steps)
        ),
        remarks=(Remark(target.say(Secant.SHRINK)),),
    )


def solve(target: Target, at: Number, h: Number) -> Outcome:
    small = examples.small_steps(target)
    steps = (tree_of(h), *(number(side * step) for step in small for side in (-1, 1)))
    found = target.ask(SecantQuery(target.formula, target.values, tree_of(at), steps))
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    slopes, (slope, *others) = found.slopes, found.quotients
    rows = zip(map(float, small), others[::2], others[1::2], strict=True)
    card = Card(
        target.say(_sentence(slopes, at)),
        (
            equals(_quotient(target), slope, Common.UNDEFINED, unit=target.slope_unit),
            equals(target.notation.of(at, "'"), slopes.slope, unit=target.slope_unit),
        ),
        Table(_head(target), tuple(tuple(map(cell, row)) for row in rows)),
        _definition(target, at, slopes),
    )
    return Outcome(
        card,
        results={"slope": slope, "derivative": slopes.slope},
        quantities={
            HEIGHT: slopes.height,
            OTHER_HEIGHT: found.other_height,
            SLOPE: slope,
            DERIVATIVE: slopes.slope,
        },
    )


def _quotient(target: Target) -> str:
    return target.notation.lettered(r"\dfrac{{f}({a} + {h}) - {f}({a})}{{h}}")


def _head(target: Target) -> tuple[str, ...]:
    h = f"${target.notation.letter('h')}$"
    return h, *(target.say(each) for each in (Secant.BACKWARDS, Secant.FORWARDS))


def _sentence(slopes: Slopes, at: Number) -> Phrase:
    if slopes.slope is None:
        return Secant.NO_SLOPE(reason=why_no_slope(slopes, at))
    return (Secant.ONE_SIDED if slopes.is_one_sided else Secant.SETTLES)(slope=slopes.slope)


def _definition(target: Target, at: Number, slopes: Slopes) -> LimitProblem | None:
    """The derivative as a limit."""
    name = target.notation.letter("h").removeprefix("\\")
    if not (slopes.height and slopes.height.tree) or name in target.formula.variables:
        return None
    tree = target.formula.tree
    body = tree if slopes.is_one_sided else split_restriction(tree)[0]
    moved = substitute(body, {target.variable: plus(tree_of(at), Symbol(name))})
    rise = moved if slopes.height.tree == number(0) else apply("sub", moved, slopes.height.tree)
    return LimitProblem(apply("div", rise, Symbol(name)), name, number(0))


TOOL = Tool(
    "secant",
    Secant.TITLE.value,
    Secant.SUMMARY.value,
    order=10,
    settings=(
        Amount("at", "{a}", Secant.POINT.value, is_place=True),
        Amount("h", "{h}", Secant.STEP.value, "nonzero"),
    ),
    example=example,
    sketch=sketch,
    solve=solve,
)
