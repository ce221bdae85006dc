"""The card on a curve's point: decimals that the page works out, and the kernel's exact lines."""

from collections.abc import Mapping

from algebench_widgets.cas import Number, Unknown, ask
from algebench_widgets.cas.plane.report import CurveReport, Spot
from algebench_widgets.cas.queries.curve import SpotQuery
from algebench_widgets.formula import Program, number, substitute, to_program
from algebench_widgets.formula.plane import Curve, Implicit, Polar, SlopeField
from algebench_widgets.formula.plane.curve import rate_latex
from algebench_widgets.formula.plane.rates import ImplicitDerivative
from algebench_widgets.lesson.plane.drawing import RATE, X, Y, is_moving, is_upright, motion_of
from algebench_widgets.lesson.plane.framing import special_points
from algebench_widgets.lesson.tools.readouts import Readout, Remark
from algebench_widgets.lesson.tools.tool import Card, Sketch
from algebench_widgets.problems import work_out
from algebench_widgets.records import Record
from algebench_widgets.wording.plane import spot as words
from algebench_widgets.wording.plane.numbers import is_exact
from algebench_widgets.wording.unknowns import why_unknown
from algebench_widgets.wording.worked import WorkedSolution


class PointCard(Record, frozen=True):
    """What holds at the sliders and marks in `assumed`. The last two are for related rates."""

    assumed: dict[str, float]
    card: Card
    steps: WorkedSolution | None = None
    rate_card: Card | None = None
    rate_steps: WorkedSolution | None = None


def sketches_of(curve: Curve) -> tuple[Sketch, ...]:
    """For the point, and then for an implicit curve's related rates."""
    if isinstance(curve, SlopeField):
        return ()
    (x, y, dx, dy), (across, up) = motion_of(curve), curve.axes
    moves, upright = is_moving(dx, dy), is_upright(dx, dy)
    slants: Program = ["and", moves, ["not", upright]]
    slope: Program = ["piecewise", 0, is_upright(dy, dx), ["div", dy, dx], ["true"]]
    lines = [Readout.of(across, x), Readout.of(up, y)]
    if isinstance(curve, Polar):
        lines.append(Readout.of("r", to_program(curve.r, curve.variable)))
    elif not isinstance(curve, Implicit):
        lines += [Readout.of(rate_latex(n, curve.variable), d) for n, d in ((across, dx), (up, dy))]
    lines.append(Readout.of(rate_latex(up, across), slope, slants))
    remarks = (Remark(words.SINGULAR, ["not", moves]), Remark(words.UPRIGHT, upright))
    point = Sketch((), readouts=tuple(lines), remarks=remarks)
    if not isinstance(curve, Implicit):
        return (point,)
    rise = Readout.of(rate_latex(up, words.time_of(curve)), ["mul", RATE, slope], slants)
    return point, Sketch((), readouts=(rise,), remarks=remarks)


def spot_at(report: CurveReport, at: tuple[Number, ...], timeout: float | None) -> Spot | Unknown:
    """A special point keeps the closed form that the report gave it."""
    for point in special_points(report):
        own = (point.t,) if point.t and len(at) == 1 else (point.x, point.y)
        if [each.approx for each in own] == [each.approx for each in at]:
            at = own
    return ask(SpotQuery(report.curve.at_values(report.values), at), timeout)


def card_at(
    report: CurveReport, marks: Mapping[str, float], timeout: float | None
) -> PointCard | None:
    curve, assumed = report.curve, {**report.values, **marks}
    if isinstance(curve, SlopeField):
        return None
    names = (X, Y) if isinstance(curve, Implicit) else curve.variables
    spot = None
    if all(name in marks for name in names):
        spot = spot_at(report, tuple(Number(marks[name]) for name in names), timeout)
    if not isinstance(spot, Spot):
        why = why_unknown(spot) if spot and spot.cause != "off_curve" else words.NO_POINT
        return PointCard(assumed, Card(why))
    card = Card(words.spot_remark(spot), tuple(words.spot_lines(curve, spot)))
    if not isinstance(curve, Implicit):
        return PointCard(assumed, card)
    rate = Number.exactly(marks[RATE])
    steps = [_steps(report, curve, spot, given, timeout) for given in (None, marks[RATE])]
    return PointCard(
        assumed, card, steps[0], Card("", (words.rate_line(curve, spot, rate),)), steps[1]
    )


def _steps(
    report: CurveReport, curve: Implicit, spot: Spot, rate: float | None, timeout: float | None
) -> WorkedSolution | None:
    """They end with the formula, where the point has no exact form to put into it."""
    (x, y), place = curve.axes, (spot.x, spot.y)
    point = [
        (n, at.tree) for n, at in zip(curve.axes, place, strict=True) if at.tree and is_exact(at)
    ]
    problem = ImplicitDerivative(
        substitute(curve.left, report.values),
        x if rate is None else words.time_of(curve),
        right=substitute(curve.right, report.values),
        dependent=y,
        point=tuple(point) if len(point) == 2 and spot.slope else (),
        rates=() if rate is None else ((x, number(rate)),),
    )
    solution = work_out(problem, timeout=timeout)
    return WorkedSolution.of(solution) if solution.working else None
