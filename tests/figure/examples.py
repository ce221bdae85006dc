"""Figures that use every kind of layer, as a tool would."""

import math

from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import (
    DRAGGED_X,
    DRAGGED_Y,
    INDEX,
    AreaLayer,
    BarsLayer,
    CurveLayer,
    HandleLayer,
    LabelLayer,
    LineLayer,
    PathLayer,
    PointsLayer,
    Style,
)
from algebench_widgets.figure.programs import program, put
from algebench_widgets.figure.scales import Scale

F = program("x^2")
EDGE = program("b k / n", k=INDEX)
HEIGHT = put(F, {"x": "b"})

RIEMANN = Figure(
    Scale((-1, 3), "$x$"),
    Scale((-1, 9), "$y$"),
    (
        CurveLayer(F, id="curve", label="$x^2$"),
        BarsLayer(EDGE, program("p + b/n", p=EDGE), put(F, {"x": EDGE}), repeat="n", id="bars"),
        AreaLayer(F, over=(-1, 0), style=Style(2), label="$A$", id="area"),
        LineLayer("b", HEIGHT, program("2 b"), style=Style(1), id="tangent"),
        LabelLayer("b", HEIGHT, label="$b$"),
        HandleLayer("b", HEIGHT, {"b": DRAGGED_X}, label="The bound", style=Style(1)),
    ),
    {"b": 2, "n": 4},
)

CIRCLE = Figure(
    Scale((-2, 2)),
    Scale((-2, 2)),
    (
        PathLayer(program("cos t"), program("sin t"), (0, 2 * math.pi), id="circle"),
        LineLayer(0, 0, to=("p", "q"), style=Style("text")),
        HandleLayer("p", "q", {"p": DRAGGED_X, "q": DRAGGED_Y}, label="The point"),
    ),
    {"p": 1, "q": 1},
    equal=True,
)

BODE = Figure(
    Scale((0.01, 100), kind="log"),
    Scale((0.001, 10), kind="log"),
    (
        CurveLayer(program("1/sqrt(1 + x^2)"), id="curve", label="Gain"),
        LineLayer(x=1, label="Corner", style=Style("axis", 1)),
        LineLayer(1, 1, -1, style=Style(1), id="tangent"),
        PointsLayer("u", "v", "square", columns={"u": (0.1, 10), "v": (1, 0.1)}, label="Measured"),
    ),
)
