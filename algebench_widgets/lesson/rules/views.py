"""The main view, and any further one that shows something the main view cannot."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings, distinct, heights
from algebench_widgets.lesson.framing import frame_x, frame_y, rounded_out
from algebench_widgets.lesson.proposal import MAX_VIEWS, ProposedView, Range
from algebench_widgets.lesson.rules.overlays import annotations, companions
from algebench_widgets.lesson.rules.shapes import oscillation
from algebench_widgets.lesson.rules.words import counted, listed

_NOUNS = {"removable": "hole", "infinite": "vertical asymptote", "oscillating": "break"}
_SMALLEST_ZOOM = 4


def propose_views(findings: Findings, window: Range | None) -> tuple[ProposedView, ...]:
    if window:
        shown = _contents(findings.points_in(window))
        rationale = f"The window that you asked for{f', which holds {shown}' if shown else ''}."
        return (_view(findings, "Your window", rationale, window),)
    main = _view(findings, *_introduce(findings, x_range := frame_x(findings)), x_range)
    return (main, *_close_ups(findings, main), *_long_run(findings, main))[:MAX_VIEWS]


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
    nouns = [
        "turning point" if p.kind in ("maximum", "minimum") else _NOUNS.get(p.kind, p.kind)
        for p in points
    ]
    if nouns.count("turning point") == 1:
        nouns = [
            p.kind if noun == "turning point" else noun
            for p, noun in zip(points, nouns, strict=True)
        ]
    return listed(counted(nouns.count(noun), noun) for noun in dict.fromkeys(nouns))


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
        x_range = rounded_out(max(first - margin, findings.floor), last + margin)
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
    for a, b in pairwise(points):
        across = (b.location.approx - a.location.approx) / width
        levels = heights(a)[:1] + heights(b)[:1]
        flat = len(levels) == 2 and abs(levels[0] - levels[1]) < 0.02 * height
        if across < 0.02 or (across < 0.15 and flat):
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


def _long_run(findings: Findings, main: ProposedView) -> Iterator[ProposedView]:
    """A far wider view, if the main one ends before the curve has settled."""
    level = findings.end(1).value
    if not (level and main.x_range and main.y_range):
        return
    (lo, hi), height = main.x_range, main.y_range[1] - main.y_range[0]
    wave = oscillation(findings)

    def gap(stretch: float) -> float:
        """How far from its limit the curve still is, near the right edge of a wider view."""
        ys = findings.curve.finite_over(*(lo + (hi - lo) * stretch * s for s in (0.85, 1)), 200)
        return float(np.abs(ys - level.approx).max()) / height if ys.size else np.inf

    if gap(1) < (0.12 if wave else 0.2):
        return
    most = 12 if wave else 50
    stretch = next(
        (s for s in (3, 4, 6, 8, 12, 20, 50) if s <= most and gap(s) < (0.02 if wave else 0.05)),
        None,
    )
    if stretch is None and not (wave and gap(most) < gap(1) / 2):
        return
    right = lo + (hi - lo) * (stretch or most)
    x_range = rounded_out(lo if findings.floor == 0 else max(lo, min(0, hi) - right / 10), right)
    if wave:
        yield _view(
            findings, "The envelope", "Far enough out to watch the swings die down.", x_range
        )
    else:
        yield _view(
            findings,
            "The long run",
            "Far enough out to see the curve close in on its limit.",
            x_range,
        )
