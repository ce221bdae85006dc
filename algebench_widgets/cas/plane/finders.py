"""The object that finds a curve's features. The queries of a request share it, and its work."""

from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.plane.equilibria import FieldFeatures
from algebench_widgets.cas.plane.implicit import ImplicitFeatures
from algebench_widgets.cas.plane.paths import PathFeatures
from algebench_widgets.cas.plane.report import Window
from algebench_widgets.formula.plane import Curve, Implicit, SlopeField


@remembered
def finder_for(curve: Curve, window: Window) -> ImplicitFeatures | PathFeatures | FieldFeatures:
    if isinstance(curve, Implicit):
        return ImplicitFeatures(curve, window)
    return FieldFeatures(curve, window) if isinstance(curve, SlopeField) else PathFeatures(curve)
