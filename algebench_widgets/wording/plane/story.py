"""A curve's title and story. Each sentence states only what its report holds."""

from collections.abc import Iterator, Mapping

import numpy as np

from algebench_widgets.cas.plane.report import (
    Course,
    CurvePoints,
    CurveReport,
    Equilibria,
    Shape,
    ShapeName,
    Singularity,
    Window,
)
from algebench_widgets.formula import evaluate, symbol_latex
from algebench_widgets.formula.algebra.structure import mentions, walk
from algebench_widgets.formula.plane import Implicit, Polar, SlopeField
from algebench_widgets.wording.plane.numbers import is_exact, listed, pair, shown, stated
from algebench_widgets.wording.plane.sections import mirror_name

SHAPES: dict[ShapeName, str] = {
    "empty": "An equation with no real points",
    "point": "A single point",
    "line": "A straight line",
    "parallel_lines": "Two parallel lines",
    "crossing_lines": "Two crossing lines",
    "circle": "A circle",
    "ellipse": "An ellipse",
    "parabola": "A parabola",
    "hyperbola": "A hyperbola",
    "cardioid": "A cardioid",
    "limacon": "A limaçon",
    "looped_limacon": "A limaçon with an inner loop",
    "rose": "A rose",
    "lemniscate": "A lemniscate",
    "spiral": "A spiral",
}
# As one, and as several.
_SPECIAL: dict[Singularity, tuple[str, str]] = {
    "crossing": ("a crossing", "crossings"),
    "cusp": ("a cusp", "cusps"),
    "corner": ("a corner", "corners"),
    "isolated": ("an isolated point", "isolated points"),
    "singular": ("a singular point", "singular points"),
}
_PULL = {
    "stable": "Nearby solutions are drawn towards ${level}$.",
    "unstable": "Nearby solutions move away from ${level}$.",
    "semistable": "Solutions approach ${level}$ from one side, and leave it on the other.",
}
_MOST_NAMED = 2


def title_of(report: CurveReport) -> str:
    curve, features = report.curve, report.features
    if isinstance(curve, SlopeField):
        found = features.equilibria
        count = len(found.levels) if found and found.status == "resolved" else 0
        if not count or (found and found.has_band):
            return "A slope field"
        return f"A slope field with {'one equilibrium' if count == 1 else f'{count} equilibria'}"
    if (shape := features.shape) and shape.name:
        if shape.name == "circle" and shape.sizes and is_exact(shape.sizes[0]):
            return f"A circle of radius ${shown(shape.sizes[0])}$"
        return SHAPES[shape.name] + (f" with {shape.petals} petals" if shape.petals else "")
    sort = {Implicit: "An implicit", Polar: "A polar"}.get(type(curve), "A parametric")
    if features.course and features.course.is_closed:
        sort = sort.replace("A ", "A closed ")
    special = [words for words, _ in _special(features.singular_points)]
    return f"{sort} curve" + (f" with {listed(special[:2])}" if special else "")


def story_of(report: CurveReport) -> str:
    curve, features = report.curve, report.features
    if isinstance(curve, SlopeField):
        return " ".join(_field(curve, features.equilibria))
    if features.shape and features.shape.name == "empty":
        return "No point of the plane satisfies it."
    if isinstance(curve, Implicit) and _fills_a_region(curve, report.values, report.window):
        return "The equation seems to hold over a whole region, which the chart does not shade."
    sentences = [*_shape(features.shape), *_course(report, features.course)]
    if features.symmetry and (holds := features.symmetry.holds):
        verb = "looks" if features.symmetry.status != "resolved" else "is"
        mirrors = listed([mirror_name(mirror, curve.axes) for mirror in holds])
        sentences.append(f"It {verb} symmetric about {mirrors}.")
    for words, places in _special(features.singular_points):
        where = f" at {listed(places)}" if len(places) <= 2 * _MOST_NAMED else ""
        sentences.append(f"It has {words}{where}.")
    for way in ("horizontal", "vertical"):
        found: CurvePoints | None = getattr(features, f"{way}_tangents")
        if found and 0 < len(found.points) <= _MOST_NAMED and len(sentences) < 4:
            places = [f"${pair(point)}$" for point in found.points]
            sentences.append(f"The tangent is {way} at {listed(places)}.")
    return " ".join(sentences) or "The curve is the set of points at which the two sides are equal."


def _fills_a_region(curve: Implicit, values: Mapping[str, float], window: Window) -> bool:
    """No point taken at random would fall on a curve."""
    lows, highs = np.transpose(window)
    places = np.random.default_rng(0).uniform(lows, highs, (2000, 2)).T
    at = {**values, **dict(zip(curve.axes, places, strict=True))}
    with np.errstate(all="ignore"):
        holds = evaluate(curve.tree, at) == 0
        # Far out, a term such as e^(-x^4) rounds to 0 and only seems to satisfy the equation.
        sizes = np.abs([evaluate(part, at) + 0 * places[0] for part in walk(curve.difference)])
        is_rounded = ((sizes > 0) & (sizes < 1e-12)).any()
    return bool(np.count_nonzero(holds) > 10 and not is_rounded)


def _special(found: CurvePoints | None) -> Iterator[tuple[str, list[str]]]:
    for kind, (one, several) in _SPECIAL.items():
        if places := [f"${pair(p)}$" for p in (found.points if found else ()) if p.kind == kind]:
            yield one if len(places) == 1 else several, places


def _shape(shape: Shape | None) -> Iterator[str]:
    if shape and shape.centre and shape.name not in ("point", "crossing_lines"):
        what = "vertex" if shape.name == "parabola" else "centre"
        sizes = [stated(name, size) for name, size in zip("ab", shape.sizes, strict=False)]
        axes = f", and its semi-axes are ${sizes[0]}$ and ${sizes[1]}$" if len(sizes) > 1 else ""
        yield f"Its {what} is ${pair(shape.centre)}${axes}."


def _course(report: CurveReport, course: Course | None) -> Iterator[str]:
    if course is None or course.over is None:
        return
    t, (lo, hi) = symbol_latex(report.curve.variables[0]), map(shown, course.over)
    span = f"${t}$ runs from ${lo}$ to ${hi}$"
    if course.origin == "shown":
        yield f"No period was found, so this is the part where {span}."
    elif course.retraces:
        yield f"As {span} the point goes over some of its path again, which is counted once."
    elif course.is_closed:
        yield f"The point goes round once as {span}."
    else:
        yield f"The point moves along it as {span}."
    length, area = report.features.length, report.features.area
    if length and length.value:
        yield f"Its length is ${stated('L', length.value)}$."
    if area and area.value:
        verb = "It encloses" if course.is_closed else "The ray sweeps"
        yield f"{verb} the area ${stated('A', area.value)}$."


def _field(field: SlopeField, found: Equilibria | None) -> Iterator[str]:
    x, y = map(symbol_latex, field.axes)
    if not mentions(field.rate, field.axes[1]):
        yield f"The slope does not depend on ${y}$, so the solutions are antiderivatives."
    elif field.is_autonomous:
        yield f"The slope depends on ${y}$ alone, so a solution moved sideways is still one."
    else:
        yield f"The slope depends on ${x}$ and ${y}$. A solution follows the dashes that it meets."
    levels = found.levels if found else ()
    for each in sorted(levels, key=lambda level: abs(level.value.approx))[:3]:
        yield _PULL[each.stability].format(level=stated(y, each.value))
