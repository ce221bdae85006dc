"""Newton's method: tangents and iterates, a step at a time."""

from itertools import pairwise

import numpy as np

from algebench_widgets.cas import Number, Unknown, points_between
from algebench_widgets.cas.queries.newton import Iteration, NewtonQuery
from algebench_widgets.figure.layers import (
    DRAGGED_X,
    INDEX,
    HandleLayer,
    LabelLayer,
    LineLayer,
    PointsLayer,
    Style,
)
from algebench_widgets.figure.programs import program, put, run
from algebench_widgets.formula import Program, split_restriction
from algebench_widgets.formula.problems import Derivative
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST, THIN
from algebench_widgets.lesson.tools.quantities import Iterates, has_none
from algebench_widgets.lesson.tools.readouts import ReadoutTable, Remark
from algebench_widgets.lesson.tools.settings import Amount, Settings, Whole
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Table, Tool
from algebench_widgets.notation.decimals import decimal_latex
from algebench_widgets.wording.phrase import Phrase
from algebench_widgets.wording.tools.newton import Newton
from algebench_widgets.wording.tools.slopes import why_no_slope
from algebench_widgets.wording.tools.writer import cell, equals
from algebench_widgets.wording.worked import WordedStep

START, STEPS, ITERATES = "newton.start", "newton.steps", "newton.iterates"
MOST_STEPS = 30
_DIGITS = 10
_LABELLED = 4
_WORKED = 4
_LONGEST_FORM = 10


def example(target: Target) -> Settings:
    """A round start from which the steps are long enough to see, and stay on the chart."""
    places, (lo, hi) = examples.round_places(target), target.x_range
    path = [np.array(places)]
    for _ in range(7):
        path.append(run(_next(target), {**target.values, target.variable: path[-1]}))
    with np.errstate(all="ignore"):
        xs = np.array(np.broadcast_arrays(*path))
        strides = np.abs(np.diff(xs, axis=0)) / (hi - lo)
        ys, (bottom, top) = target.curve(xs), target.y_range
        stays = ((lo < xs) & (xs < hi) & (bottom <= ys) & (ys <= top)).all(axis=0)
        closes_in = (np.diff(strides, axis=0) < 1e-9).all(axis=0) & (strides[-1] < 0.01)
        seen = np.where(stays & closes_in, np.minimum(strides[1], 0.025), -1)
    # The roundest place that shows nearly as much as any.
    return {"start": examples.typed(places[int(np.argmax(seen >= seen.max() - 0.012))]), "steps": 3}


def sketch(target: Target) -> Sketch:
    each: dict[str, tuple[float, ...]] = {ITERATES: ()}
    height = target.f(ITERATES)
    onward, is_taken = put(_next(target), {target.variable: ITERATES}), ["lt", INDEX, STEPS]
    is_flat = ["and", is_taken, ["eq", target.df(ITERATES), 0]]
    ended = [["and", ["le", n, STEPS], has_none(f"{ITERATES}.{n}")] for n in range(MOST_STEPS + 1)]
    return Sketch(
        description=target.say(Newton.DRAWN),
        quantities=(Iterates(ITERATES, _next(target), START, STEPS),),
        layers=(
            LineLayer(
                ITERATES,
                height,
                to=(onward, 0),
                id="newton.tangents",
                columns=each,
                when=is_taken,
                style=FIRST,
            ),
            LineLayer(y=height, columns=each, when=is_flat, style=FIRST),
            LineLayer(ITERATES, height, to=(ITERATES, 0), columns=each, style=THIN),
            PointsLayer(ITERATES, height, columns=each, when=is_taken, style=Style(2)),
            PointsLayer(ITERATES, 0, columns=each, style=FIRST),
            *(_label(target, n) for n in range(_LABELLED)),
            HandleLayer(START, 0, {START: DRAGGED_X}, label=Newton.START.value, style=FIRST),
        ),
        table=ReadoutTable(_head(target), (INDEX, ITERATES), each=ITERATES, digits=_DIGITS),
        remarks=(
            Remark(target.say(Newton.STOPPED), ["or", *ended]),
            Remark(target.say(Newton.METHOD)),
        ),
    )


def _next(target: Target) -> Program:
    return program("u - y/d", u=target.variable, y=target.f(), d=target.df())


def _label(target: Target, n: int) -> LabelLayer:
    """Left out where it would crowd an earlier one."""
    here, room = f"{ITERATES}.{n}", examples.width(target) / 25
    apart = (["gt", ["abs", ["sub", here, f"{ITERATES}.{k}"]], room] for k in range(n))
    return LabelLayer(here, 0, label=f"${_name(target, n)}$", when=["and", 1, 1, *apart])


def _name(target: Target, n: int | str) -> str:
    return f"{{{target.notation.x}}}_{{{n}}}"


def _head(target: Target) -> tuple[str, str]:
    n = target.notation.letter("n")
    return f"${n}$", f"${_name(target, n)}$"


def solve(target: Target, start: Number, steps: int) -> Outcome:
    found = target.ask(NewtonQuery(target.formula, target.values, tree_of(start), steps))
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    write, iterates = target.notation, found.iterates
    n = write.letter("n")
    rows = (
        (f"${k}$", cell(x, _DIGITS), "—" if y is None else cell(y, 3))
        for k, (x, y) in enumerate(zip(iterates, found.heights, strict=True))
    )
    method = [WordedStep(Newton.RULE.value, f"${_name(target, f'{n} + 1')} = {_rule(target, n)}$")]
    method += [
        WordedStep(
            Newton.STEP.value.format(count=k),
            equals(f"{_name(target, k)} = {_rule(target, k - 1)}", _brief(x)),
        )
        for k, x in enumerate(iterates[1 : _WORKED + 1], start=1)
    ]
    card = Card(
        target.say(_ending(target, found) if found.ending else _so_far(target, iterates)),
        (equals(_name(target, len(iterates) - 1), _brief(iterates[-1]), unit=target.x_unit),),
        Table((*_head(target), f"${write.f}({_name(target, n)})$"), tuple(rows)),
        Derivative(split_restriction(target.formula.tree)[0], target.variable),
        tuple(method),
    )
    return Outcome(card, {"iterates": iterates, "ending": found.ending}, {ITERATES: iterates})


def _brief(iterate: Number) -> Number:
    """577/408 is worth showing, and 665857/470832 is not."""
    return iterate if len(iterate.text or "") <= _LONGEST_FORM else iterate.rounded()


def _rule(target: Target, n: int | str) -> str:
    x, f = _name(target, n), target.notation.f
    return rf"{x} - \dfrac{{{f}({x})}}{{{f}'({x})}}"


def _ending(target: Target, found: Iteration) -> Phrase:
    reason = found.slopes and why_no_slope(found.slopes, found.iterates[found.since])
    last = _name(target, found.since)
    return Newton[str(found.ending).upper()](last=last, period=found.period, reason=reason)


def _so_far(target: Target, iterates: tuple[Number, ...]) -> Phrase:
    """What the iterates are seen to do, which proves nothing about those to come."""
    xs, zeros = [x.approx for x in iterates], target.report.features.zeros
    if zeros.status == "resolved" and not (zeros.points or zeros.families or zeros.stretches):
        return Newton.NO_ZERO()
    strides = [abs(b - a) for a, b in pairwise(xs)]
    if not strides:
        return Newton.METHOD()
    x, last, scale = xs[-1], _name(target, len(xs) - 1), max(map(abs, xs[-4:]))
    for period in range(2, len(xs)):
        if strides[-1] > scale / 100 and abs(x - xs[-1 - period]) < 1e-4 * scale:
            return Newton.NEAR_CYCLE(period=period)
    if len(strides) >= 3 and all(a < b for a, b in pairwise(strides)):
        return Newton.GROWING()
    reach = 3 * strides[-1] + 1e-12 * abs(x)
    near = [point.location for point in points_between(zeros, x - reach, x + reach)]
    if not near:
        return Newton.METHOD()
    zero = min(near, key=lambda place: abs(place.approx - x))
    if (distance := abs(zero.approx - x)) <= 1e-13 * abs(x):
        return Newton.MATCHES(last=last, zero=zero)
    return Newton.CLOSE(last=last, zero=zero, distance=decimal_latex(distance, 2))


TOOL = Tool(
    "newton",
    Newton.TITLE.value,
    Newton.SUMMARY.value,
    order=50,
    settings=(
        Amount("start", "{x}_0", Newton.START.value, is_place=True),
        Whole("steps", "{n}", Newton.STEPS.value, 0, MOST_STEPS),
    ),
    example=example,
    sketch=sketch,
    solve=solve,
)
