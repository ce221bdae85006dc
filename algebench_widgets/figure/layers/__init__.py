"""The kinds of layer. Each has a twin in js/chart/layers/, which draws it on the page."""

from algebench_widgets.figure.layers.area import AreaLayer
from algebench_widgets.figure.layers.arrow import ArrowLayer
from algebench_widgets.figure.layers.bars import BarsLayer
from algebench_widgets.figure.layers.base import GUIDE, INDEX, Style, Switch
from algebench_widgets.figure.layers.contour import ContourLayer
from algebench_widgets.figure.layers.curve import CurveLayer
from algebench_widgets.figure.layers.field import FieldLayer, SolutionLayer
from algebench_widgets.figure.layers.handle import DRAGGED_X, DRAGGED_Y, HandleLayer
from algebench_widgets.figure.layers.label import LabelLayer
from algebench_widgets.figure.layers.line import LineLayer
from algebench_widgets.figure.layers.path import PathLayer
from algebench_widgets.figure.layers.points import PointsLayer
from algebench_widgets.figure.layers.polar_grid import PolarGridLayer
from algebench_widgets.figure.layers.ring import RingLayer

AnyLayer = (
    AreaLayer
    | ArrowLayer
    | BarsLayer
    | ContourLayer
    | CurveLayer
    | FieldLayer
    | HandleLayer
    | LabelLayer
    | LineLayer
    | PathLayer
    | PointsLayer
    | RingLayer
    | PolarGridLayer
    | SolutionLayer
)

__all__ = [
    "DRAGGED_X",
    "DRAGGED_Y",
    "GUIDE",
    "INDEX",
    "AnyLayer",
    "AreaLayer",
    "ArrowLayer",
    "BarsLayer",
    "ContourLayer",
    "CurveLayer",
    "FieldLayer",
    "HandleLayer",
    "LabelLayer",
    "LineLayer",
    "PathLayer",
    "PointsLayer",
    "PolarGridLayer",
    "RingLayer",
    "SolutionLayer",
    "Style",
    "Switch",
]
