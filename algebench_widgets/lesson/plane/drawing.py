"""A plane curve as layers, with its point, tangent and guides. Programs read the `marks` below."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas.plane.report import CurveReport, Window
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import (
    DRAGGED_X,
    DRAGGED_Y,
    GUIDE,
    INDEX,
    AnyLayer,
    ArrowLayer,
    CurveLayer,
    FieldLayer,
    HandleLayer,
    LineLayer,
    PathLayer,
    PointsLayer,
    PolarGridLayer,
    SolutionLayer,
    Style,
    Switch,
)
from algebench_widgets.figure.programs import program, put
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import Symbol
from algebench_widgets.formula import Program, derivative, symbol_latex, to_program
from algebench_widgets.formula.plane import Implicit, Polar, SlopeField
from algebench_widgets.formula.plane.curve import Path
from algebench_widgets.lesson.drawing import with_values
from algebench_widgets.lesson.framing.rounding import rounded_out
from algebench_widgets.lesson.plane.framing import contour_of, places_of, range_of, traced
from algebench_widgets.wording.plane.numbers import stated

# The marks: an implicit curve's point and its dx/dt; a field's number of solutions, and Euler's
# step and how many. A path's mark is its own variable. js/curve/marks.ts has the same names.
X, Y, RATE = "#px", "#py", "#rate"
STARTS, STEP, STEPS = "#starts", "#step", "#steps"
MOST_STARTS = 8

RATES, EULER = Switch("rates", "Related rates", False), Switch("euler", "Euler’s steps", False)
_TANGENT = Switch("tangent", "Tangent")
_CURVE, _POINT, _MOTION = Style(0, 2.5), Style(1, 1.75), Style(2, 2.25)
_FEATURES: dict[str, tuple[str, Symbol, int]] = {
    "horizontal_tangents": ("Horizontal tangents", "up", 3),
    "vertical_tangents": ("Vertical tangents", "square", 4),
    "singular_points": ("Singular points", "diamond", 5),
}


def start_names(index: int) -> tuple[str, str]:
    return f"#x{index}", f"#y{index}"


def motion_of(curve: Implicit | Path) -> tuple[Program, Program, Program, Program]:
    """The point's x and y, and a direction along the curve there: for a path, its velocity."""
    if isinstance(curve, Implicit):
        at = partial(put, parts=dict(zip(curve.axes, (X, Y), strict=True)))
        across, up = (at(to_program(derivative(curve.tree, name))) for name in curve.axes)
        return X, Y, up, ["neg", across]
    rates = (derivative(tree, curve.variable) for tree in curve.position)
    x, y, dx, dy = (to_program(tree, curve.variable) for tree in (*curve.position, *rates))
    return x, y, dx, dy


def is_upright(dx: Program, dy: Program) -> Program:
    """Rounding leaves cos(π/2) a little off 0."""
    return ["lt", ["abs", dx], ["mul", 1e-9, ["abs", dy]]]


def is_moving(dx: Program, dy: Program) -> Program:
    return ["gt", ["add", ["abs", dx], ["abs", dy]], 1e-12]


def shape_layers(report: CurveReport) -> list[AnyLayer]:
    """The curve or the field by itself."""
    curve = report.curve
    if isinstance(curve, Implicit):
        return [replace(contour_of(report), id="curve", style=_CURVE)]
    if isinstance(curve, SlopeField):
        return [
            FieldLayer(to_program(curve.rate), curve.axes, id="field", style=Style("axis", 1.4))
        ]
    (x, y, dx, dy), (lo, hi) = motion_of(curve), _ends(report, curve)
    spread = {curve.variable: program("a + (b - a) (n + 0.43)/5", a=lo, b=hi, n=INDEX)}
    heads = (put(part, spread) for part in (x, y, dx, dy))
    return [
        PathLayer(x, y, (lo, hi), curve.variable, id="curve", style=_CURVE),
        ArrowLayer(*heads, shaft=False, repeat=5, id="direction", style=Style(0, 2)),  # type: ignore[misc]
    ]


def _ends(report: CurveReport, curve: Path) -> tuple[Program, Program]:
    return (
        (to_program(curve.over[0]), to_program(curve.over[1])) if curve.over else range_of(report)
    )


def figure_of(report: CurveReport, window: Window) -> Figure:
    """Its values are the report's. The marks are still to be added."""
    curve = report.curve
    if isinstance(curve, SlopeField):
        layers = [*_solutions(curve), *_equilibria(report), *shape_layers(report)]
    else:
        own = _rates(curve) if isinstance(curve, Implicit) else _motion(report, curve, window)
        layers = [*own, *_tangent(curve), *shape_layers(report), *_features(report, window)]
        if isinstance(curve, Polar):
            layers.append(PolarGridLayer(id="grid", style=Style("axis", 1, opacity=0.3)))
    x, y = (Scale(span, f"${symbol_latex(n)}$") for span, n in zip(window, curve.axes, strict=True))
    is_equal = not isinstance(curve, SlopeField)
    caption = with_values(f"${curve.latex()}$", {k: f"{v:.6g}" for k, v in report.values.items()})
    return Figure(x, y, tuple(layers), dict(report.values), is_equal, caption)


def side_figure(report: CurveReport) -> Figure | None:
    """r against θ."""
    curve = report.curve
    if not isinstance(curve, Polar):
        return None
    angle, r, over = curve.variable, to_program(curve.r, curve.variable), range_of(report)
    angles = np.linspace(*over, 401)
    radii = (traced(report, angles) * np.exp(-1j * angles)).real
    radii = np.append(radii[np.isfinite(radii)], 0)
    lo, hi = np.quantile(radii, [0.1, 0.9]).tolist()
    lo, hi = max(radii.min(), lo - 2 * (hi - lo)), min(radii.max(), hi + 2 * (hi - lo))
    margin = 0.12 * (hi - lo) or 1
    layers = (
        LineLayer(angle, 0, to=(angle, r), style=_MOTION),
        CurveLayer(r, angle, dots=False, style=_CURVE),
        PointsLayer(angle, r, style=_POINT),
    )
    up = Scale(rounded_out(min(lo, 0) - margin, max(hi, 0) + margin), "$r$")
    return Figure(Scale(over, f"${symbol_latex(angle)}$"), up, layers)


def _tangent(curve: Implicit | Path) -> Iterator[AnyLayer]:
    x, y, dx, dy = motion_of(curve)
    line = partial(LineLayer, id="tangent", style=_POINT, switch=_TANGENT)
    moves, upright = is_moving(dx, dy), is_upright(dx, dy)
    yield line(x, y, ["div", dy, dx], when=["and", moves, ["not", upright]])
    yield line(x, when=["and", moves, upright])
    sets: dict[str, Program] = {X: DRAGGED_X, Y: DRAGGED_Y}
    yield HandleLayer(x, y, sets, id="point", label="Point on the curve", style=_POINT)


def _rates(curve: Implicit) -> Iterator[AnyLayer]:
    _, _, dx, dy = motion_of(curve)
    rise: Program = ["mul", RATE, ["div", dy, dx]]
    arrow = partial(ArrowLayer, X, Y, id="rates", switch=RATES, when=["not", is_upright(dx, dy)])
    yield arrow(RATE, rise, style=_MOTION)
    yield from (arrow(*part, style=Style(2, 1.25)) for part in ((RATE, 0), (0, rise)))


def _motion(report: CurveReport, curve: Path, window: Window) -> Iterator[AnyLayer]:
    (x, y, dx, dy), t = motion_of(curve), curve.variable
    if isinstance(curve, Polar):
        ray, far = Switch("ray", "Ray"), 4 * float(np.abs(window).max())
        yield LineLayer(0, 0, to=(x, y), id="radius", style=_MOTION, switch=ray)
        edge: tuple[Program, Program] = ["mul", far, ["cos", t]], ["mul", far, ["sin", t]]
        yield LineLayer(0, 0, to=edge, id="ray", style=replace(GUIDE, color=2), switch=ray)
        yield _swept(report, curve, x, y)
        return
    times = np.linspace(*range_of(report), 201)
    speeds = np.abs(np.diff(traced(report, times))) / np.diff(times)
    usual = float(np.quantile(np.nan_to_num(speeds, posinf=0), 0.8)) / float(np.ptp(window[1]))
    shrink = next((by for by in (1, 2, 5, 10, 20, 50, 100) if usual / by < 0.55), 1000)
    switch = Switch("velocity", "Velocity" + (f" ÷ {shrink}" if shrink > 1 else ""))
    along: list[Program] = [["div", part, shrink] for part in (dx, dy)]
    yield ArrowLayer(x, y, along[0], along[1], id="velocity", style=_MOTION, switch=switch)


def _swept(report: CurveReport, curve: Polar, x: Program, y: Program) -> PathLayer:
    """Out from the origin, round to the ray, and back. Where r has no value, nothing is swept."""
    share, lo = "#share", _ends(report, curve)[0]
    held: Program = ["min", 1, ["max", 0, share]]
    angle = {curve.variable: program("a + (b - a) s", a=lo, b=curve.variable, s=held)}
    reach = program("1 - 20 abs(s - h)", s=share, h=held)

    def coordinate(part: Program) -> Program:
        at = put(part, angle)
        return ["piecewise", ["mul", reach, at], ["eq", at, at], 0, ["true"]]

    switch = Switch("swept", "Area swept")
    over = -0.05, 1.05
    return PathLayer(coordinate(x), coordinate(y), over, share, True, id="swept", switch=switch)


def _still_true(report: CurveReport) -> Program:
    """Findings are hidden while the sliders are away from where they were found."""
    return ["and", 1, 1, *(["eq", name, value] for name, value in report.values.items())]


def _has_speck(report: CurveReport, window: Window) -> bool:
    """A loop too small to see has a level and an upright tangent side by side."""
    level, upright = (places_of(getattr(report.features, n).points) for n in list(_FEATURES)[:2])
    is_close = np.abs(level[:, None] - upright) < np.ptp(window[1]) / 150
    return isinstance(report.curve, Implicit) and bool(is_close.any())


def _features(report: CurveReport, window: Window) -> Iterator[AnyLayer]:
    for name, (label, symbol, color) in _FEATURES.items():
        if points := getattr(report.features, name).points:
            columns = {f"#{axis}s": tuple(getattr(p, axis).approx for p in points) for axis in "xy"}
            yield PointsLayer(
                "#xs",
                "#ys",
                symbol,
                id=name,
                label=label,
                style=Style(color),
                switch=Switch(name, label, name == "singular_points" or _has_speck(report, window)),
                when=_still_true(report),
                columns=columns,
            )


def _solutions(field: SlopeField) -> Iterator[AnyLayer]:
    rate = to_program(field.rate)
    for index in range(MOST_STARTS):
        (x, y), style = start_names(index), Style(index % 2 * 3, 2.5)
        is_there: Program = ["gt", STARTS, index]
        solution = partial(SolutionLayer, rate, x, y, field.axes)
        is_last: Program = ["eq", STARTS, index + 1]
        yield solution(STEP, STEPS, id="euler", style=_POINT, switch=EULER, when=is_last)
        yield solution(id="solution", style=style, when=is_there)
        sets: dict[str, Program] = {x: DRAGGED_X, y: DRAGGED_Y}
        yield HandleLayer(x, y, sets, label=f"Start {index + 1}", style=style, when=is_there)


def _equilibria(report: CurveReport) -> Iterator[AnyLayer]:
    found, y = report.features.equilibria, symbol_latex(report.curve.axes[1])
    for level in found.levels if found else ():
        yield LineLayer(
            y=level.value.approx,
            id="equilibria",
            label=f"${stated(y, level.value)}$, {level.stability}",
            style=Style(2, 1.75, () if level.stability == "stable" else (7, 4)),
            switch=Switch("equilibria", "Equilibria"),
            when=_still_true(report),
        )
