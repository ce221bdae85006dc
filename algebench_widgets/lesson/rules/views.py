"""The main view, and any further one that shows something the main view cannot."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings, distinct, heights
from algebench_widgets.lesson.framing import frame_x, frame_y, rounded_out
from algebench_widgets.lesson.proposal import MAX_VIEWS, ProposedView, Range
from algebench_widgets.lesson.rules.overlays import annotations, companions
from algebench_widgets.lesson.rules.shapes import oscillation
from algebench_widgets.lesson.rules.words import counted, listed, point_noun

_SMALLEST_ZOOM = 4
_BLURRED_TURNS = 100
_CLEAR_TURNS = 10


def propose_views(findings: Findings, window: Range | None) -> tuple[ProposedView, ...]:
    if window:
        shown = _contents(findings.points_in(window))
        rationale = f"The window that you asked for{f', which holds {shown}' if shown else ''}."
        return (_view(findings, "Your window", rationale, window),)
    main = _view(findings, *_introduce(findings, x_range := frame_x(findings)), x_range)
    close_ups = list(islice(_close_ups(findings, main), MAX_VIEWS - 1))
    if len(close_ups) == 2 and close_ups[0].label == close_ups[1].label:
        sides = zip(close_ups, ("Left close-up", "Right close-up"), strict=True)
        close_ups = [replace(view, label=label) for view, label in sides]
    return (main, *close_ups, *_few_swings(findings, main), *_long_run(findings, main))[:MAX_VIEWS]


def _view(findings: Findings, label: str, rationale: str, x_range: Range) -> ProposedView:
    y_range = frame_y(findings, x_range)
    return ProposedView(
        label=label,
        rationale=rationale,
        x_var=findings.report.variable,
        x_range=x_range,
        y_range=y_range,
        values=findings.report.values,
        companions=companions(findings, x_range, y_range),
        annotations=annotations(findings, x_range, y_range),
    )


def _introduce(findings: Findings, x_range: Range) -> tuple[str, str]:
    """The main view's label and rationale."""
    if findings.period:
        return "The pattern", "Wide enough to see the pattern come round again."
    points = findings.points_in(x_range)
    if oscillation(findings) and not findings.is_complete(*POINT_FEATURES):
        return "The swings", "A few swings, close enough to compare each with the next."
    if points:
        return (
            "Overview",
            f"Frames {_contents(points)}, with room to see where the curve goes next.",
        )
    if findings.is_complete(*POINT_FEATURES):
        return (
            "Overview",
            "With no zero, turn or break to frame, this shows how the curve gets going.",
        )
    return "Overview", "The analysis placed no feature here, so the range comes from the formula."


def _contents(points: list[Point]) -> str:
    nouns = Counter(map(point_noun, points))
    return listed(counted(count, noun) for noun, count in nouns.items())


def _close_ups(findings: Findings, wider: ProposedView, depth: int = 1) -> Iterator[ProposedView]:
    """A view of each knot of features that the wider view draws as one blur."""
    if not (wider.x_range and wider.y_range and findings.is_complete("extrema", "singularities")):
        return
    width = wider.x_range[1] - wider.x_range[0]
    for knot in _knots(
        findings.points_in(wider.x_range), width, wider.y_range[1] - wider.y_range[0]
    ):
        first, last = knot[0].location.approx, knot[-1].location.approx
        margin = 0.6 * (last - first)
        # Another branch would bring back the heights that hid the knot.
        poles = [pole.location.approx for pole in findings.breaks("infinite")]
        lo = max([first - margin, findings.floor, *((x + first) / 2 for x in poles if x < first)])
        hi = min([last + margin, *((x + last) / 2 for x in poles if x > last)])
        x_range = rounded_out(lo, hi)
        view = _view(
            findings,
            "Close-up" if depth == 1 else "Closer still",
            f"Separates {_contents(knot)}, which run together in the wider view.",
            x_range,
        )
        if _magnifies(view, wider):
            yield view
            if depth == 1:
                yield from _close_ups(findings, view, depth + 1)


def _knots(points: list[Point], width: float, height: float) -> list[list[Point]]:
    """Runs of points too close to tell apart, with a turn or a break among them."""
    runs = [points[:1]]
    turns = [p.location.approx for p in points if p.kind in ("maximum", "minimum")]
    for a, b in pairwise(points):
        across = (b.location.approx - a.location.approx) / width
        levels = heights(a)[:1] + heights(b)[:1]
        flat = len(levels) == 2 and abs(levels[0] - levels[1]) < 0.02 * height
        between_turns = len(turns) > 1 and turns[0] <= a.location.approx < turns[-1]
        if across < 0.02 or (flat and across < (0.3 if between_turns else 0.15)):
            runs[-1].append(b)
        else:
            runs.append([b])
    return [run for run in runs if _is_knot(run, height)]


def _is_knot(run: list[Point], height: float) -> bool:
    telling = [p for p in run if p.kind not in ("zero", "inflection")]
    places = distinct([p.location.approx for p in run if p.kind != "inflection"])
    return bool(telling) and len(places) > 1


def _magnifies(view: ProposedView, wider: ProposedView) -> bool:
    pairs = ((view.x_range, wider.x_range), (view.y_range, wider.y_range))
    return any(a and b and _SMALLEST_ZOOM * (a[1] - a[0]) < b[1] - b[0] for a, b in pairs)


def _few_swings(findings: Findings, main: ProposedView) -> Iterator[ProposedView]:
    """A view of single swings, if one period holds so many that they merge into a band."""
    if not (findings.period and main.x_range):
        return
    turns = findings.points_in((0.0, main.x_range[1]), "extrema")
    if len(findings.points_in(main.x_range, "extrema")) > _BLURRED_TURNS and turns[_CLEAR_TURNS:]:
        x_range = rounded_out(0.0, turns[_CLEAR_TURNS].location.approx)
        yield _view(findings, "Close-up", "A few of the swings that fill the wider view.", x_range)


def _long_run(findings: Findings, main: ProposedView) -> Iterator[ProposedView]:
    """A far wider view, if the main one ends before the last swing or slope has died down."""
    level = findings.end(1).value
    if not (level and main.x_range and main.y_range and findings.points("extrema")):
        return
    (lo, hi), height = main.x_range, main.y_range[1] - main.y_range[0]
    wave = (found := oscillation(findings)) is not None and found.endless

    def gap(stretch: float) -> float:
        """How far from its limit the curve still is, at the right edge of a wider view."""
        edge = lo + (hi - lo) * stretch
        ys = findings.curve.finite_over(edge - (hi - lo) * (0.25 if wave else 0.01), edge, 50)
        return float(np.abs(ys - level.approx).max()) / height if ys.size else np.inf

    stretches, unsettled, settled = (
        ((3, 4, 6, 8, 12), 0.15, 0.02) if wave else ((6, 8, 12, 20, 50), 0.35, 0.05)
    )
    stretch = next((each for each in stretches if gap(each) < settled), stretches[-1])
    if gap(1) < unsettled or gap(stretch) > gap(1) / 2:
        return
    right = lo + (hi - lo) * stretch
    x_range = rounded_out(lo * stretch if lo == -hi else lo, hi * stretch if lo == -hi else right)
    if wave:
        yield _view(
            findings, "The envelope", "Far enough out to watch the swings die down.", x_range
        )
    else:
        yield _view(
            findings, "The long run", "Far enough out to see the curve head for its limit.", x_range
        )
