"""The main view, and any further one that shows something the main view cannot."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings, distinct, heights
from algebench_widgets.lesson.framing import frame_x, frame_y, rounded_out
from algebench_widgets.lesson.proposal import MAX_VIEWS, ProposedView, Range
from algebench_widgets.lesson.rules.nouns import point_noun
from algebench_widgets.lesson.rules.oscillation import oscillation
from algebench_widgets.lesson.rules.overlays import annotations, companions
from algebench_widgets.wording.lesson.reasons import Rationale
from algebench_widgets.wording.phrase import Phrase

# A close-up must magnify one axis at least this much.
_SMALLEST_ZOOM = 4
# So many turns in a view merge into a band; so many can be told apart.
_BLURRED_TURNS = 100
_CLEAR_TURNS = 10
# Two points run together within this share of the width, or of the height.
_TOUCHING = 0.02


def propose_views(findings: Findings, window: Range | None) -> tuple[ProposedView, ...]:
    if window:
        shown = _contents(findings.points_in(window))
        rationale = Rationale.WINDOW_WITH(things=shown) if shown else Rationale.WINDOW()
        return (_view(findings, "Your window", rationale, window),)
    main = _view(findings, *_introduce(findings, x_range := frame_x(findings)), x_range)
    close_ups = _close_ups(findings, main, "Close-up")
    closer = _close_ups(findings, close_ups[0], "Closer still") if close_ups else []
    if closer:
        close_ups = [close_ups[0], closer[0]]
    elif len(close_ups) > 1:
        sides = zip(close_ups, ("Left close-up", "Right close-up"), strict=False)
        close_ups = [replace(view, label=label) for view, label in sides]
    return (main, *close_ups, *_few_swings(findings, main), *_long_run(findings, main))[:MAX_VIEWS]


def _view(findings: Findings, label: str, rationale: Phrase, x_range: Range) -> ProposedView:
    if findings.report.values:
        # The views stay as they are when a slider moves, and what they hold may not.
        rationale = rationale.template(**rationale.slots, when=Rationale.AT_FIRST)
    y_range = frame_y(findings, x_range, given=x_range == findings.report.window)
    return ProposedView(
        label=label,
        rationale=findings.write(rationale).sentence,
        x_var=findings.report.variable,
        x_range=x_range,
        y_range=y_range,
        values=findings.report.values,
        companions=companions(findings, x_range, y_range),
        annotations=annotations(findings, x_range, y_range),
    )


def _introduce(findings: Findings, x_range: Range) -> tuple[str, Phrase]:
    """The main view's label and rationale."""
    complete = findings.is_complete(*POINT_FEATURES)
    if findings.period:
        return "The pattern", Rationale.PATTERN()
    if oscillation(findings) and not complete:
        return "The swings", Rationale.SWINGS()
    if shown := _contents(findings.points_in(x_range)):
        return "Overview", Rationale.FEATURES(things=shown)
    return "Overview", (Rationale.NO_FEATURE if complete else Rationale.NO_KNOWN_FEATURE)()


def _contents(points: list[Point]) -> list[Phrase]:
    return [noun(count=count) for noun, count in Counter(map(point_noun, points)).items()]


def _close_ups(findings: Findings, wider: ProposedView, label: str) -> list[ProposedView]:
    """A view of each cluster of features that the wider view draws as one blur."""
    if not (wider.x_range and wider.y_range and findings.is_complete("extrema", "singularities")):
        return []
    width, height = (hi - lo for lo, hi in (wider.x_range, wider.y_range))
    poles = [pole.location.approx for pole in findings.breaks("infinite")]
    views = []
    for cluster in _clusters(findings.points_in(wider.x_range), width, height):
        first, last = cluster[0].location.approx, cluster[-1].location.approx
        margin = 0.6 * (last - first)
        # Another branch would bring back the heights that hid the cluster.
        lo = max([first - margin, findings.floor, *((x + first) / 2 for x in poles if x < first)])
        hi = min([last + margin, *((x + last) / 2 for x in poles if x > last)])
        rationale = Rationale.CLUSTER(things=_contents(cluster))
        views.append(_view(findings, label, rationale, rounded_out(lo, hi)))
    return [view for view in views if _magnifies(view, wider)]


def _clusters(points: list[Point], width: float, height: float) -> list[list[Point]]:
    """Groups of points too close to tell apart, with a turn or a break among them."""
    groups = [points[:1]]
    turns = [p.location.approx for p in points if p.kind in ("maximum", "minimum")]
    for a, b in pairwise(points):
        across = (b.location.approx - a.location.approx) / width
        levels = heights(a)[:1] + heights(b)[:1]
        flat = len(levels) == 2 and abs(levels[0] - levels[1]) < _TOUCHING * height
        # Points at one height look like a single flat stretch, even when they are well apart.
        between_turns = len(turns) > 1 and turns[0] <= a.location.approx < turns[-1]
        if across < _TOUCHING or (flat and across < (0.3 if between_turns else 0.15)):
            groups[-1].append(b)
        else:
            groups.append([b])
    return list(filter(_is_cluster, groups))


def _is_cluster(group: list[Point]) -> bool:
    places = distinct([p.location.approx for p in group if p.kind != "inflection"])
    return len(places) > 1 and any(p.kind not in ("zero", "inflection") for p in group)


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
        yield _view(findings, "Close-up", Rationale.FEW_SWINGS(), x_range)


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

    # The widenings to try; the gap that calls for one, and the gap that is close enough.
    stretches, unsettled, settled = (
        ((3, 4, 6, 8, 12), 0.15, 0.02) if wave else ((6, 8, 12, 20, 50), 0.35, 0.05)
    )
    stretch = next((each for each in stretches if gap(each) < settled), stretches[-1])
    if gap(1) < unsettled or gap(stretch) > gap(1) / 2:
        return
    right = lo + (hi - lo) * stretch
    x_range = rounded_out(lo * stretch if lo == -hi else lo, hi * stretch if lo == -hi else right)
    if wave:
        yield _view(findings, "The envelope", Rationale.ENVELOPE(), x_range)
    else:
        yield _view(findings, "The long run", Rationale.LONG_RUN(), x_range)
