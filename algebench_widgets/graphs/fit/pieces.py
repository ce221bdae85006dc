"""Fit a whole graph: with one formula if there is one, or else piece by piece."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from algebench_widgets.graphs.answers.outline import Node, Outline, Run
from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.fit.anchors import Anchor, anchor_at, corner_at
from algebench_widgets.graphs.fit.result import Fit
from algebench_widgets.graphs.fit.samples import Samples, places_of, values_at
from algebench_widgets.graphs.fit.search import Match, simplest_match
from algebench_widgets.graphs.geometry import Array, evenly_spaced, split_at_corners
from algebench_widgets.graphs.numerals import write_exactly
from algebench_widgets.notation.intervals import Interval, union

MOST_PIECES = 12


@dataclass(frozen=True)
class _Part:
    path: Array
    span: Interval[float]
    poles: frozenset[float]
    anchors: tuple[Anchor, ...]


_Fitted = tuple[Match, Sequence[_Part]]


def fit_outline(outline: Outline) -> Fit | None:
    pieces = _unbroken_pieces(outline)
    fitted = _fit_in_groups(outline, pieces) if len(pieces) <= MOST_PIECES else None
    if not fitted:
        return None
    errors = np.concatenate([_samples(outline, group).distances(match) for match, group in fitted])
    families = dict.fromkeys(match.family.name for match, _ in fitted)
    return Fit(
        formula=_formula(fitted, outline.dots),
        family=("pieces: " if len(fitted) > 1 else "") + ", ".join(families),
        typical_error=float(np.sqrt(np.mean(errors**2))),
        largest_error=float(errors.max()),
        paths=tuple(_drawn(outline, match, piece) for match, group in fitted for piece in group),
    )


def _unbroken_pieces(outline: Outline) -> list[_Part]:
    groups: list[list[Run]] = []
    for run in outline.runs:
        if run.start.kind != "turn":
            groups.append([])
        groups[-1].append(run)

    def bound(node: Node, place: float, side: int) -> tuple[float, bool]:
        if node.kind == "repeats":
            return side * math.inf, False
        return (outline.x.read(place), True) if node.known_x is None else (node.x, node.is_reached)

    pieces = []
    for runs in groups:
        path, start, end = np.vstack([run.path for run in runs]), runs[0].start, runs[-1].end
        span = Interval.between(bound(start, path[0, 0], -1), bound(end, path[-1, 0], 1))
        poles = frozenset(node.x for node in (start, end) if node.kind == "pole")
        marked = [node for node in outline.marked if node.x in span]
        anchors = (anchor_at(outline, node, path) for node in (start, end, *marked))
        pieces.append(_Part(path, span, poles, tuple(filter(None, anchors))))
    return pieces


def _joined(part: _Part, places: Container[float]) -> _Part:
    """The part, with another formula taking over at each of some x values."""
    anchors = (a._replace(kind="join") if a.x in places else a for a in part.anchors)
    return replace(part, anchors=tuple(anchors))


def _samples(outline: Outline, pieces: Sequence[_Part]) -> Samples:
    paths = [_clear_of_poles(outline, piece) for piece in pieces]
    domain = [piece.span for piece in pieces]
    anchors = [anchor for piece in pieces for anchor in piece.anchors]
    return Samples(paths, domain, outline.x.axis, outline.y.axis, outline.x.precision, anchors)


def _clear_of_poles(outline: Outline, piece: _Part) -> Array:
    """Where a curve hugs its asymptote, half a pixel across is any distance up."""
    path = piece.path
    for pole in piece.poles:
        path = path[np.abs(path[:, 0] - outline.x.place(pole)) > 2.5 * outline.x.precision]
    return path if len(path) > 1 else piece.path


def _fit_in_groups(outline: Outline, pieces: Sequence[_Part]) -> list[_Fitted] | None:
    """One formula may carry on across holes and poles, but not across a jump."""
    fitted: list[_Fitted] = []
    holes = {a.span.high for a, b in pairwise(pieces) if np.array_equal(a.path[-1], b.path[0])}
    while pieces:
        longest = 1 + next(
            (i for i, pair in enumerate(pairwise(pieces)) if _is_jump(*pair)), len(pieces) - 1
        )
        for count in range(longest, 0, -1):
            joins = holes & {pieces[0].span.low, pieces[count - 1].span.high}
            group = [_joined(piece, joins) for piece in pieces[:count]]
            if match := simplest_match(_samples(outline, group)):
                fitted.append((match, group))
                break
        else:
            parts = _between_corners(outline, group[0])
            if not 1 < len(parts) <= MOST_PIECES:
                return None
            for part in parts:
                if not (match := simplest_match(_samples(outline, [part]))):
                    return None
                fitted.append((match, [part]))
        pieces = pieces[count:]
    return fitted


def _is_jump(left: _Part, right: _Part) -> bool:
    return not (left.poles & right.poles) and not np.array_equal(left.path[-1], right.path[0])


def _between_corners(outline: Outline, piece: _Part) -> list[_Part]:
    paths = split_at_corners(piece.path, outline.x.precision)
    corners = [corner_at(outline, path[0]) for path in paths[1:]]
    span = piece.span
    starts = [(span.low, span.lo_closed), *((corner.x, False) for corner in corners)]
    ends = [*((corner.x, True) for corner in corners), (span.high, span.hi_closed)]
    return [
        _Part(
            path,
            Interval.between(start, end),
            piece.poles & {start[0], end[0]},
            tuple(a for a in (*piece.anchors, *corners) if start[0] <= a.x <= end[0]),
        )
        for path, start, end in zip(paths, starts, ends, strict=True)
    ]


def _formula(fitted: Sequence[_Fitted], dots: Sequence[Node]) -> str:
    branches = [
        (condition, match.text)
        for match, group in fitted
        for condition in _conditions(match, union(piece.span for piece in group))
    ]
    if len(branches) == 1 and not branches[0][0] and not dots:
        return branches[0][1]
    marked = [(f"x = {write_exactly(dot.x)}", write_exactly(dot.y)) for dot in dots]
    texts = (f"{test}: {text}" if test else text for test, text in [*marked, *branches])
    return "{" + ", ".join(texts) + "}"


def _conditions(match: Match, spans: Sequence[Interval[float]]) -> list[str]:
    """Where a formula holds. One empty condition means wherever it is defined."""
    edges = match.family.edges(match.values[: match.shape_count])
    is_root = match.family.name == "square root"
    first, last = spans[0], spans[-1]
    outer = ((first.low, first.lo_closed), (last.high, last.hi_closed))
    is_unbounded = all(math.isinf(x) or (x in edges and has == is_root) for x, has in outer)
    is_punctured = all(left.high == right.low for left, right in pairwise(spans))
    holes = [span.low for span in spans[1:] if span.low not in edges]
    is_cut_at_pole = match.family.name == "rational" and any(x in edges for x, _ in outer)
    if is_unbounded and is_punctured and not is_cut_at_pole:
        return [" and ".join(f"x != {write_exactly(x)}" for x in holes)]
    return [_condition(span) for span in spans]


def _condition(span: Interval[float]) -> str:
    low = (
        f"{write_exactly(span.low)} {'<=' if span.lo_closed else '<'} "
        if span.low > -math.inf
        else ""
    )
    high = (
        f" {'<=' if span.hi_closed else '<'} {write_exactly(span.high)}"
        if span.high < math.inf
        else ""
    )
    if low and not high:
        return f"x {'>=' if span.lo_closed else '>'} {write_exactly(span.low)}"
    return f"{low}x{high}"


def _drawn(outline: Outline, match: Match, piece: _Part) -> tuple[Pixel, ...]:
    across = np.sort(evenly_spaced(piece.path, 4)[:, 0])
    up = places_of(match(values_at(across, outline.x.axis)), outline.y.axis)
    heights = piece.path[:, 1]
    is_shown = (up >= heights.min() - 10) & (up <= heights.max() + 10)
    return tuple(map(outline.pixel, np.column_stack([across, up])[is_shown]))
