"""The features of a plane curve, each a query of its own, and the report that they make up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

from algebench_widgets.cas.asking import outcome_of
from algebench_widgets.cas.plane.report import CurveFeatures, CurveReport, Spot, Window
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Feature, Number
from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula.plane import Curve, Implicit, SlopeField
from algebench_widgets.formula.plane.rates import ImplicitDerivative

_POINTS = ("horizontal_tangents", "vertical_tangents", "singular_points")
# These have a quick first answer.
_STAGED = ("course", "length", "area", "area_integral")


class CurveQuery(Query[Feature], frozen=True):
    """`curve` has numbers for its parameters."""

    curve: Curve
    window: Window
    name: str  # the field of `CurveFeatures`

    def work(self, **options: bool) -> Feature:
        from algebench_widgets.cas.plane.finders import finder_for  # the kernel needs no FLINT

        found: Feature = getattr(finder_for(self.curve, self.window), self.name)(**options)
        return found

    def stages(self) -> tuple[Callable[[], Feature], ...]:
        rough = partial(self.work, is_rough=True)
        return (rough, self.work) if self.name in _STAGED else (self.work,)

    def answer_type(self) -> Any:
        return get_args(CurveFeatures.__annotations__[self.name])[0]


class SpotQuery(Query[Spot], frozen=True):
    """The point (x, y) of a curve with no parameters; or, of a path, the point at one time."""

    curve: Curve
    at: tuple[Number, ...]

    def work(self) -> Spot:
        from algebench_widgets.cas.plane import spots

        if isinstance(self.curve, Implicit):
            return spots.on_implicit(self.curve, *self.at)
        if isinstance(self.curve, SlopeField):
            return spots.on_field(self.curve, *self.at)
        if len(self.at) == 1:
            return spots.on_path(self.curve, *self.at)
        return spots.path_through(self.curve, *self.at)


class ImplicitQuery(Query[Result], frozen=True):
    """The result's own `problem` comes back as a plain derivative."""

    problem: ImplicitDerivative
    values: dict[str, float]

    def work(self) -> Result:
        from algebench_widgets.cas.plane.rates import solve_implicit

        return solve_implicit(self.problem, self.values)


def _features_of(curve: Curve) -> tuple[str, ...]:
    if isinstance(curve, SlopeField):
        return ("equilibria",) if curve.is_autonomous else ()
    if isinstance(curve, Implicit):
        return (*_POINTS, "x_intercepts", "y_intercepts", "shape", "symmetry")
    return ("course", "shape", *_POINTS, "area", "length", "area_integral")


def report_on_curve(
    curve: Curve, values: Mapping[str, float], window: Window, timeout: float | None = None
) -> CurveReport:
    """`values` has a number for each parameter."""
    asked = [CurveQuery(curve.at_values(values), window, name) for name in _features_of(curve)]
    if not asked:
        return CurveReport(curve, dict(values), window, CurveFeatures())
    outcome = outcome_of(asked, timeout)
    found = {
        query.name: query.answer_type()(unknown=answer) if isinstance(answer, Unknown) else answer
        for query, answer in zip(asked, outcome.answers, strict=True)
    }
    return CurveReport(curve, dict(values), window, CurveFeatures(**found), outcome.timed_out)
