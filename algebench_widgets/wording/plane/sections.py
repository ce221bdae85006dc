"""A curve's report as sections and rows, for the panel, the terminal and the notebook."""

from collections.abc import Iterator, Sequence
from math import isclose

from algebench_widgets.cas.plane.report import (
    CurvePoints,
    CurveReport,
    Equilibria,
    Measure,
    Mirror,
    Singularity,
    Symmetries,
)
from algebench_widgets.cas.report import Certainty, Feature
from algebench_widgets.formula import symbol_latex
from algebench_widgets.formula.plane import Implicit, Parametric, Polar, SlopeField
from algebench_widgets.notation.decimals import decimal
from algebench_widgets.notation.intervals import set_latex
from algebench_widgets.records import Record
from algebench_widgets.wording.notes import Note
from algebench_widgets.wording.plane.numbers import is_exact, pair, shown, stated
from algebench_widgets.wording.unknowns import why_unknown

MOST_ROWS = 24
SINGULARITIES: dict[Singularity, str] = {
    "crossing": "Crossing",
    "cusp": "Cusp",
    "corner": "Corner",
    "isolated": "Isolated point",
    "end": "End",
    "turn": "Turns back",
    "singular": "Singular point",
}
_LACKS = {
    "range": "None: the curve has no period. Give a range, as in “for t in [0, 2]”.",
    "closure": "None: the curve does not close.",
    "bound": "Infinite.",
}
_IN_WINDOW = "{verdict} for {ranges}; unknown beyond."
_SAMPLED = "Seen at thousands of points, but not proved."
_BAND = "The rate is also zero over a whole band of heights."


class CurveRow(Record, frozen=True):
    """`prose` has $...$ maths. `at` is the point, or the time, that it speaks of."""

    prose: str
    label: str = ""
    certainty: Certainty | None = None
    at: tuple[float, ...] = ()


class CurveSection(Record, frozen=True):
    """With no rows, `note` says whether that is none or unknown."""

    feature: str
    title: str
    rows: tuple[CurveRow, ...] = ()
    note: str = ""


def mirror_name(mirror: Mirror, axes: tuple[str, str]) -> str:
    x, y = map(symbol_latex, axes)
    names = {"x_axis": f"${x}$-axis", "y_axis": f"${y}$-axis", "diagonal": f"line ${y} = {x}$"}
    return f"the {names.get(mirror, 'origin')}"


def describe_curve(report: CurveReport) -> tuple[CurveSection, ...]:
    features, (x, y) = report.features, map(symbol_latex, report.curve.axes)
    is_implicit = isinstance(report.curve, Implicit)
    titles = {
        "horizontal_tangents": ("Horizontal tangents", y),
        "vertical_tangents": ("Vertical tangents", x),
        "singular_points": ("Singular points" if is_implicit else "Cusps and corners", ""),
        "x_intercepts": (f"${x}$-intercepts", y),
        "y_intercepts": (f"${y}$-intercepts", x),
    }
    sections = [*_measures(report)]
    for name, (title, fixed) in titles.items():
        if points := getattr(features, name):
            sections.append(_section(report, name, title, [*_points(report, points, fixed)]))
    if features.symmetry:
        sections.append(_symmetry(report, features.symmetry))
    if features.equilibria:
        sections.append(_equilibria(report, features.equilibria))
    return tuple(sections)


def _section(report: CurveReport, name: str, title: str, rows: Sequence[CurveRow]) -> CurveSection:
    note = _note(report, getattr(report.features, name), has_rows=bool(rows))
    more = f"And {len(rows) - MOST_ROWS} more. " if len(rows) > MOST_ROWS else ""
    return CurveSection(name, title, tuple(rows[:MOST_ROWS]), (more + note).strip())


def _note(report: CurveReport, feature: Feature, *, has_rows: bool) -> str:
    if feature.status == "unresolved":
        reason = why_unknown(feature.unknown) if feature.unknown else ""
        return (Note.INCOMPLETE if has_rows else Note.UNKNOWN).format(reason=reason)
    if feature.status == "resolved":
        return "" if has_rows else Note.NONE.value
    curve = report.curve
    searched = list(zip(curve.axes, report.window, strict=True))[isinstance(curve, SlopeField) :]
    if isinstance(curve, Parametric | Polar) and feature.searched:
        searched = [(curve.variable, feature.searched)]
    ranges = " and ".join(
        f"${symbol_latex(name)}$ from {decimal(lo, 4)} to {decimal(hi, 4)}"
        for name, (lo, hi) in searched
    )
    return _IN_WINDOW.format(verdict="Complete" if has_rows else "None", ranges=ranges)


def _points(report: CurveReport, found: CurvePoints, fixed: str) -> Iterator[CurveRow]:
    for level in found.lines:
        along = f"All along ${stated(fixed, level)}$"
        if found.stretches:
            (free,) = set(map(symbol_latex, report.curve.axes)) - {fixed}
            parts = set_latex((each.ends for each in found.stretches), shown)
            along = rf"Along ${stated(fixed, level)}$ for ${free} \in {parts}$"
        yield CurveRow(along)
    for point in found.points:
        prose, at = f"${pair(point)}$", (point.x.approx, point.y.approx)
        label = SINGULARITIES[point.kind] if point.kind else ""
        if point.t:
            relation = "=" if is_exact(point.t) else r"\approx"
            prose += f" at ${symbol_latex(report.curve.variables[0])} {relation} {shown(point.t)}$"
        yield CurveRow(prose, label, point.certainty, (point.t.approx,) if point.t else at)


def _measures(report: CurveReport) -> Iterator[CurveSection]:
    features, curve = report.features, report.curve
    length, area, integral = features.length, features.area, features.area_integral
    if not (length and area and integral and features.course):
        return
    is_polar = isinstance(curve, Polar)
    yield _measure(report, "length", "Length", "L", length)
    is_swept = is_polar and not features.course.is_closed
    yield _measure(report, "area", "Area swept" if is_swept else "Enclosed area", "A", area)
    if integral.value and is_polar:
        if not area.value or not isclose(integral.value.approx, area.value.approx, rel_tol=1e-7):
            left = rf"\frac{{1}}{{2}}\int r^2\,d{symbol_latex(curve.variables[0])}"
            title = "Counting overlaps again"
            yield _measure(report, "area_integral", title, left, integral)
    elif integral.value and area.lacks == "closure":
        yield _measure(report, "area_integral", "Signed area under it", r"\int y\,dx", integral)


def _measure(report: CurveReport, name: str, title: str, left: str, found: Measure) -> CurveSection:
    if found.lacks:
        return CurveSection(name, title, note=_LACKS[found.lacks])
    value = found.value
    rows = [CurveRow(f"${stated(left, value)}$", certainty=found.certainty)] if value else []
    return _section(report, name, title, rows)


def _symmetry(report: CurveReport, found: Symmetries) -> CurveSection:
    rows = tuple(CurveRow(f"About {mirror_name(each, report.curve.axes)}") for each in found.holds)
    note = _SAMPLED if found.status == "windowed" else _note(report, found, has_rows=bool(rows))
    if note == Note.NONE:
        note = "None about an axis, the origin or the diagonal."
    return CurveSection("symmetry", "Symmetry", rows, note)


def _equilibria(report: CurveReport, found: Equilibria) -> CurveSection:
    y = symbol_latex(report.curve.axes[1])
    rows = [CurveRow(f"${stated(y, e.value)}$", e.stability.capitalize()) for e in found.levels]
    return _section(report, "equilibria", "Equilibria", rows + [CurveRow(_BAND)] * found.has_band)
