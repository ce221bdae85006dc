"""Fit the simplest school formula to a measured curve."""

from msgspec.structs import replace

from algebench_widgets.errors import InputError, MissingExtraError
from algebench_widgets.graphs.answers.answer import UnclearError
from algebench_widgets.graphs.answers.outlining import outline_of
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.fit.result import Fit
from algebench_widgets.graphs.snapping import snap

__all__ = ["Fit", "NoFitError", "fit_curve"]


class NoFitError(InputError):
    """No formula can be given for a curve. The message says why."""


def fit_curve(state: Corrected) -> Fit:
    try:
        from algebench_widgets.graphs.fit.pieces import fit_outline
    except ImportError as error:
        raise MissingExtraError.needed_for("Fitting a formula", "graphs") from error
    try:
        fit = fit_outline(outline_of(state))
    except UnclearError as error:
        raise NoFitError(str(error)) from None
    if fit is None:
        raise NoFitError(
            "No line, polynomial, absolute value, root, exponential, logarithm, rational function "
            "or sinusoid follows this curve closely enough, whole or in pieces, and agrees with "
            "its dots, breaks and ends."
        )
    if state.reading.frame and (axis := state.calibration.x):
        left, _, right, _ = state.reading.frame
        reach = 3 * state.reading.precision
        return replace(fit, window=(snap(left, axis, reach), snap(right, axis, reach)))
    return fit
