"""What the page is sent about a lesson's units, sliders, constants, data and fit."""

from contextlib import suppress

from msgspec.structs import replace

from algebench_widgets.errors import MissingExtraError
from algebench_widgets.figure.layers import AnyLayer
from algebench_widgets.formula import Formula, symbol_latex
from algebench_widgets.formula.units.constants import Constant
from algebench_widgets.lesson import BuiltLesson
from algebench_widgets.lesson.data import data_layers
from algebench_widgets.lesson.edits import constants_on_offer
from algebench_widgets.lesson.fitting import Fit, FitError
from algebench_widgets.lesson.sliders import Track
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.notation.units import Measure
from algebench_widgets.records import Record
from algebench_widgets.widgets.function.curves import transform_tracks


class PhysicsContent(Record, frozen=True):
    """It is sent once for each formula, as the data may be large."""

    # By the symbol's name, for those that have one.
    units: dict[str, Measure]
    height_name: str
    height_latex: str
    # By the variable that is swept: the units of f, f′ and f″, as text.
    curve_units: dict[str, tuple[str, ...]]
    tracks: dict[str, Track]
    fixed: tuple[str, ...]
    offers: dict[str, Constant]
    data: tuple[AnyLayer, ...]
    # How many rows of the data lacked a value.
    skipped: int

    @classmethod
    def of(cls, built: BuiltLesson) -> "PhysicsContent":
        formula, physics = built.formula, built.request.physics
        return cls(
            units={name: Measure.of(unit) for name, unit in formula.units if unit},
            height_name=formula.height_name,
            height_latex=symbol_latex(formula.height_name),
            curve_units={v.x_var: _curve_units(formula, v.x_var) for v in built.lesson.views},
            tracks=transform_tracks(built) | physics.tracks,
            fixed=formula.fixed,
            offers=constants_on_offer(built),
            data=data_layers(physics.data) if physics.data else (),
            skipped=physics.data.skipped if physics.data else 0,
        )


def _curve_units(formula: Formula, variable: str) -> tuple[str, ...]:
    along = replace(formula, variable=variable)
    return tuple(along.unit(y=1, x=-order).text for order in range(3))


class FitContent(Record, frozen=True):
    """The page works the residuals out itself, so that they follow the sliders."""

    values: dict[str, float]
    estimates: dict[str, str]
    verdict: str

    @classmethod
    def of(cls, fit: Fit) -> "FitContent":
        return cls(
            fit.values, {name: fit.estimate(name) for name in fit.uncertainties}, fit.verdict
        )


def fit_for_export(state: LessonState) -> Fit | None:
    """An exported page cannot fit, so its button moves the sliders to a fit that it carries."""
    if state.fit is None and state.built.request.physics.data:
        with suppress(FitError, MissingExtraError):
            return state.fitted().fit
    return state.fit
