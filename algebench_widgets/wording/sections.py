"""One walk of a report into sections and rows, for every place that shows one."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from algebench_widgets.cas.notation import MOST_LISTED, central
from algebench_widgets.cas.report import (
    End,
    Family,
    Feature,
    Features,
    Interval,
    Number,
    OneSidedLimit,
    Point,
    PointFeature,
    PointKind,
    RealSet,
    Report,
    Signs,
)
from algebench_widgets.formula import Formula
from algebench_widgets.wording.fragments import Fragment, Wording
from algebench_widgets.wording.notes import Note, note_on, with_note
from algebench_widgets.wording.outline import Row, RowKind, Section

_LABELS: dict[RowKind, tuple[str, str]] = {
    "zero": ("Zero", "Zeros"),
    "maximum": ("Maximum", "Maxima"),
    "minimum": ("Minimum", "Minima"),
    "inflection": ("Inflection", "Inflections"),
    "removable": ("Hole", "Holes"),
    "open_end": ("Open end", "Open ends"),
    "displaced": ("Displaced point", "Displaced points"),
    "jump": ("Jump", "Jumps"),
    "infinite": ("Vertical asymptote", "Vertical asymptotes"),
    "oscillating": ("Oscillation", "Oscillations"),
}
_SHAPES = {"corner": "a corner", "cusp": "a cusp", "vertical_tangent": "a vertical tangent"}
_SIGN_ROWS = {
    "sign": ("Sign", {1: "Positive", -1: "Negative", 0: "Zero"}),
    "monotonicity": ("Rise and fall", {1: "Increasing", -1: "Decreasing", 0: "Constant"}),
    "concavity": ("Concavity", {1: "Concave up", -1: "Concave down", 0: "Straight"}),
}
_SYMMETRY = {
    "even": ("Even", "symmetric about the vertical axis"),
    "odd": ("Odd", "symmetric about the origin"),
    "neither": ("Neither", "not even, and not odd"),
}
_MOST_OF_ENDLESS = 3


def describe(report: Report) -> tuple[Section, ...]:
    """The report in reading order. Extrema at the domain's ends appear only if there are any."""
    features, words = report.features, Wording(report)
    sections = [_set_section("domain", "Domain", features.domain, words)]
    if report.degenerate == "nowhere_real":
        return tuple(sections)
    sections += [
        _set_section("range", "Range", features.range, words),
        _point_section("zeros", "Zeros", features.zeros, words),
        _section("y_intercept", "Intercept", features.y_intercept, _intercept(report, words)),
        _extrema(features, words),
    ]
    if features.end_extrema.points or features.end_extrema.status == "unresolved":
        sections.append(
            _point_section("end_extrema", "Extrema at ends", features.end_extrema, words)
        )
    sections += [
        _point_section("inflections", "Inflections", features.inflections, words),
        _point_section("singularities", "Singularities", features.singularities, words),
        *_end_behaviour(report, words),
        _section("periodicity", "Period", features.periodicity, _period(report, words)),
        _section("parity", "Symmetry", features.parity, _symmetry(report)),
    ]
    period = features.periodicity.period
    sections += [_sign_section(name, getattr(features, name), period, words) for name in _SIGN_ROWS]
    return _explaining_lambert([_less_constants(section, report.formula) for section in sections])


def _less_constants(section: Section, formula: Formula) -> Section:
    """That a constant has its value is no assumption."""
    if not formula.fixed:
        return section

    def assumed(part: Section | Row) -> dict[str, float]:
        return {name: at for name, at in part.assumed.items() if name not in formula.fixed}

    return replace(
        section,
        assumed=assumed(section),
        rows=tuple(replace(row, assumed=assumed(row)) for row in section.rows),
    )


def _extrema(features: Features, words: Wording) -> Section:
    """A point that stands apart from the curve may be highest, but is no turn."""
    # Where the domain has ends, the absolute extremes may lie there instead.
    title = "Local extrema" if features.end_extrema.points else "Extrema"
    section = _point_section("extrema", title, features.extrema, words)
    has_jumps = any(point.value for point in features.singularities.points)
    return with_note(section, Note.JUMPS) if has_jumps else section


def _explaining_lambert(sections: list[Section]) -> tuple[Section, ...]:
    """Say what W is, under the first section that uses it."""
    for index, section in enumerate(sections):
        if any(r"\operatorname{W}" in row.prose for row in section.rows):
            sections[index] = with_note(section, Note.LAMBERT)
            break
    return tuple(sections)


def _section(
    name: str, title: str, feature: Feature, rows: Sequence[Row], more: int = 0
) -> Section:
    note = note_on(feature, has_rows=bool(rows))
    return Section(
        name, title, feature.status, tuple(rows), more, note, feature.reason, feature.assumed
    )


def _prominent(points: Sequence[Point], piled: bool, words: Wording) -> list[Point]:
    """The few to list: those in the window and nearest zero, or with room if they pile up."""
    lo, hi = words.window or (-math.inf, math.inf)
    xs = [point.location.approx for point in points]

    def rank(index: int) -> tuple[float, float, float]:
        x = xs[index]
        rooms = [abs(x - other) for other in xs[max(index - 1, 0) : index + 2] if other != x]
        crowding = round(abs(math.log(min(rooms))), 1) if piled and rooms else 0
        return max(lo - x, x - hi, 0), crowding, abs(x)

    return [points[index] for index in sorted(sorted(range(len(xs)), key=rank)[:MOST_LISTED])]


def _point_section(name: str, title: str, feature: PointFeature, words: Wording) -> Section:
    rows, more = [], 0
    kinds = [family.first.kind for family in feature.families] + [p.kind for p in feature.points]
    for kind in dict.fromkeys(kinds):
        families = [family for family in feature.families if family.first.kind == kind]
        points = [p for p in feature.points if p.kind == kind and p.family is None]
        rows += [_family_row(family, words) for family in families[:MOST_LISTED]]
        rows += [
            _point_row(p, words) for p in _prominent(points, feature.status == "unresolved", words)
        ]
        more += max(len(points) - MOST_LISTED, 0) + max(len(families) - MOST_LISTED, 0)
    rows.sort(key=lambda row: row.x or 0)
    if feature.stretches:
        rows.append((Fragment("throughout ") + words.intervals(feature.stretches)).row("Zero"))
    return _section(name, title, feature, rows, more)


def crossing_section(title: str, found: PointFeature, words: Wording) -> Section:
    """Where two curves meet: the zeros of their difference, each with the height of both."""

    def row(point: Point, place: Fragment, *, is_family: bool, has_height: bool = True) -> Row:
        if point.value and has_height:
            place += Fragment(", ") + words.equation(words.y, point.value)
        return _row_about(point, place, is_family=is_family)

    points = [point for point in found.points if point.family is None]
    rows = [
        row(each.first, words.family(each), is_family=True, has_height=each.same_value)
        for each in found.families[:MOST_LISTED]
    ] + [
        row(point, words.equation(words.x, point.location), is_family=False)
        for point in _prominent(points, found.status == "unresolved", words)
    ]
    rows.sort(key=lambda row: row.x or 0)
    if found.stretches:
        along = Fragment("throughout ") + words.intervals(found.stretches)
        rows.append(replace(along.row(title), is_label_implied=True))
    more = sum(max(len(each) - MOST_LISTED, 0) for each in (points, found.families))
    return _section("crossings", title, found, rows, more)


def _point_row(point: Point, words: Wording) -> Row:
    return _row_about(point, words.equation(words.x, point.location) + _details(point, words))


def _family_row(family: Family, words: Wording) -> Row:
    details = _details(family.first, words) if family.same_value else Fragment()
    return _row_about(family.first, words.family(family) + details, is_family=True)


def row_kind(point: Point) -> RowKind:
    if point.kind != "removable":
        return point.kind
    if point.value:
        return "displaced"
    is_end = any(side and side.kind == "outside_domain" for side in (point.left, point.right))
    return "open_end" if is_end else "removable"


def _row_about(point: Point, fragment: Fragment, *, is_family: bool = False) -> Row:
    kind = row_kind(point)
    return replace(
        fragment.row(_LABELS[kind][is_family], point.location.approx, point.assumed),
        certainty=point.certainty,
        kind=kind,
        is_family=is_family,
        is_label_implied=kind in ("zero", "inflection"),
    )


def _details(point: Point, words: Wording) -> Fragment:
    fragment = Fragment()
    if point.left and point.right:
        fragment = Fragment(": ") + _sides(point.kind, point.left, point.right, words)
    if point.value and point.kind != "zero":
        fragment += Fragment("; there " if point.left else ", ") + words.equation(
            words.y, point.value
        )
    if point.shape in _SHAPES:
        fragment += Fragment(f" ({_SHAPES[point.shape]})")
    return fragment


def _sides(kind: PointKind, left: OneSidedLimit, right: OneSidedLimit, words: Wording) -> Fragment:
    if left.kind == right.kind and kind != "jump":
        return words.tends(left.kind, left.value) + Fragment(" from both sides")
    fragments = [
        words.tends(side.kind, side.value) + Fragment(f" from the {name}")
        for side, name in ((left, "left"), (right, "right"))
        if side.kind != "outside_domain"
    ]
    return fragments[0] if len(fragments) == 1 else fragments[0] + Fragment(", ") + fragments[1]


def _end_behaviour(report: Report, words: Wording) -> list[Section]:
    """A side on which the teacher has ended the domain has nothing to tell."""
    feature, given = report.features.limits_at_infinity, report.formula.domain
    ended = (
        {"-inf": given.lo, "+inf": given.hi} if given and given.variable == report.variable else {}
    )
    ends = [end for end in feature.directions if not ended.get(end.direction)]
    section = _section(
        "limits_at_infinity", "End behaviour", feature, _end_rows(ends, report.features, words)
    )
    return [] if ended and all(ended.values()) else [section]


def _end_rows(ends: Sequence[End], features: Features, words: Wording) -> list[Row]:
    rows, domain = [], features.domain.intervals
    is_dotted = bool(domain) and all(interval.ends.is_point for interval in domain)
    for end in ends:
        fragment = words.tends(end.kind, end.value)
        if end.kind == "finite":
            fragment += Fragment(
                ", through isolated points" if is_dotted else ", a horizontal asymptote"
            )
        if end.oblique:
            fragment += Fragment(", along the slant asymptote ") + words.line(end.oblique)
        label = "Far left" if end.direction == "-inf" else "Far right"
        rows.append(fragment.row(label, assumed=end.assumed))
    return rows


def _intercept(report: Report, words: Wording) -> list[Row]:
    value = report.features.y_intercept.value
    return [words.equation(words.y, value).row("At zero", 0.0)] if value else []


def _period(report: Report, words: Wording) -> list[Row]:
    period = report.features.periodicity.period
    return [words.amount(period).row("Repeats every")] if period else []


def _symmetry(report: Report) -> list[Row]:
    parity = report.features.parity.parity
    return [Fragment(_SYMMETRY[parity][1]).row(_SYMMETRY[parity][0])] if parity else []


def _set_section(name: str, title: str, feature: RealSet, words: Wording) -> Section:
    if feature.latex is None or feature.status == "unresolved":
        return _section(name, title, feature, [])
    axis = words.y if name == "range" else words.x
    if feature.searched and feature.status == "resolved":
        whole = [interval for interval in feature.intervals if is_whole(interval)]
        plain = f"… ∪ {words.intervals(central(whole, _MOST_OF_ENDLESS), axis).plain} ∪ …"
    else:
        plain = words.intervals(feature.intervals, axis).plain if feature.intervals else "empty"
    unit = words.unit_after(feature.intervals, axis).prose
    row = Row(title, f"${feature.latex}${unit}", plain + unit, is_label_implied=True)
    return _section(name, title, feature, [row])


def _sign_section(name: str, feature: Signs, period: Number | None, words: Wording) -> Section:
    title, labels = _SIGN_ROWS[name]
    spans, most = list(feature.spans), MOST_LISTED
    whole = [span for span in spans if is_whole(span.interval)]
    if feature.status == "resolved" and feature.searched and period and whole:
        start = min((span.interval.lo or 0.0 for span in whole[: len(whole) // 2 + 1]), key=abs)
        stop = start + period.approx * (1 - 1e-9)
        spans = [span for span in whole if start <= (span.interval.lo or 0.0) < stop]
    elif feature.status != "resolved" and len(whole) > 2:
        spans, most = whole, _MOST_OF_ENDLESS
    rows = [
        replace(words.listing(intervals, most).row(label), sign=side)
        for side, label in labels.items()
        if (intervals := [span.interval for span in spans if span.sign == side])
    ]
    return _section(name, title, feature, rows)


def is_whole(interval: Interval) -> bool:
    """Whether neither end is merely where the search stopped."""
    ends = (interval.lo, interval.lo_number), (interval.hi, interval.hi_number)
    return all(end is None or number for end, number in ends)
