"""Plane curves, read as people write them."""

from algebench_widgets.formula.plane.curve import Curve, Implicit, Parametric, Polar, SlopeField
from algebench_widgets.formula.plane.reading import read_curve

__all__ = ["Curve", "Implicit", "Parametric", "Polar", "SlopeField", "read_curve"]
