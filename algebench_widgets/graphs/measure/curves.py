"""Gather strokes into curves, and find what is marked on each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.measure.arrays import Floats, distance, distances, sample
from algebench_widgets.graphs.measure.asymptotes import AsymptoteLines, find_asymptotes
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.doubts import (
    graded,
    has_ink_left_over,
    spot_doubt,
    stroke_doubts,
)
from algebench_widgets.graphs.measure.guides import find_guides, is_measuring
from algebench_widgets.graphs.measure.key_points import gap_to, measured_points, own_spots
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.overdrawn import find_overdrawn
from algebench_widgets.graphs.measure.segmentation import Segmentation
from algebench_widgets.graphs.measure.spots import spots_in_plot, stands_out, with_steps
from algebench_widgets.graphs.measure.strokes import SAME_HUE, InkPath, find_strokes
from algebench_widgets.graphs.reading import Doubt, Stroke, TracedCurve

_MOST_CURVES = 8
_TRACE_SPACING = 2  # pixels of the picture
_BEST_CONFIDENCE = 0.98


def find_curves(canvas: Canvas, layout: Layout, seen: Segmentation) -> list[TracedCurve]:
    """The curves in a plot, the most prominent first."""
    return list(_Plot(canvas, layout, seen).curves())


class _Plot:
    def __init__(self, canvas: Canvas, layout: Layout, seen: Segmentation) -> None:
        self.canvas, self.layout = canvas, layout
        self.spots = list(spots_in_plot(seen, layout))
        self.seen = seen = with_steps(seen, self.spots)
        self.guides = find_guides(seen, canvas, layout)
        self.strokes = list(filter(self._is_in_plot, find_strokes(seen, self.spots, layout)))

    def curves(self) -> Iterator[TracedCurve]:
        groups = sorted(
            _grouped(self.strokes), key=lambda g: (_ruled(g) is not None, -_prominence(g))
        )
        # A bare level or upright line beside a curve is a guide, such as an asymptote.
        self.guides += [line for group in groups[1:] if (line := _ruled(group))]
        groups[1:] = [
            group
            for group in groups[1:_MOST_CURVES]
            if not _ruled(group) and _prominence(group) > 0.15 * _prominence(groups[0])
        ]
        for group in groups:
            yield self._curve(group, [s for other in groups if other is not group for s in other])

    def _is_in_plot(self, stroke: InkPath) -> bool:
        depths = [self.layout.plot.frame.depth(point) for point in stroke.points[::5]]
        return bool(np.mean(np.array(depths) > -stroke.width) > 0.6)

    def _curve(self, strokes: list[InkPath], others: list[InkPath]) -> TracedCurve:
        canvas, layout, seen = self.canvas, self.layout, self.seen
        doubts = list(stroke_doubts(strokes, seen, canvas))
        if others:
            doubts.append(Doubt("curve", 0.7, "The picture holds several curves; this is one."))
        elif has_ink_left_over(strokes, strokes, seen):
            doubts.append(Doubt("curve", 0.75, "Some ink looks like more of the curve."))

        long = [
            guide
            for guide in self.guides
            if not is_measuring(guide, self.guides, layout) and not _is_traced(guide, strokes)
        ]
        level, upright = (find_asymptotes(strokes, long, way, layout) for way in (True, False))
        for lines, name in ((level, "horizontal"), (upright, "vertical")):
            if not lines.is_settled:
                note = f"Too little of the curve is shown to settle its {name} asymptotes."
                doubts.append(Doubt("horizontal" if lines is level else "vertical", 0.75, note))

        points = self._key_points(strokes, others, level.guides + upright.guides, doubts)
        longest = max(strokes, key=lambda stroke: len(stroke.points))
        colour = np.median(sample(canvas.colours, longest.points), axis=0).astype(np.uint8)
        return TracedCurve(
            strokes=tuple(_in_picture(stroke, canvas) for stroke in strokes),
            key_points=tuple(sorted(map(canvas.to_picture, points))),
            vertical_asymptotes=self._on_lines(upright, False),
            horizontal_asymptotes=self._on_lines(level, True),
            colour="#" + colour.tobytes().hex(),
            thickness=round(longest.width / canvas.zoom, 2),
            confidence=_BEST_CONFIDENCE,
            doubts=tuple(doubt for doubt in dict.fromkeys(doubts) if doubt.factor < 1),
        )

    def _key_points(
        self,
        strokes: list[InkPath],
        others: list[InkPath],
        asymptotes: list[Line],
        doubts: list[Doubt],
    ) -> list[Floats]:
        """Adds its doubts to the list."""
        points = []
        width = strokes[0].width / self.seen.unit
        for found, is_on_curve in own_spots(strokes, others, self.spots, self.seen):
            is_crossing = found.kind == "closed" and not stands_out(found, width, self.seen)
            spot = replace(found, confidence=min(found.confidence, 0.75)) if is_crossing else found
            doubts.append(spot_doubt(spot, is_on_curve, self.seen, self.canvas))
            if spot.kind == "closed":
                points.append(self.seen.to_canvas(spot.centre))
        dots = [w[-1] for s in strokes for end, w in s.ends() if end.marker in ("open", "closed")]
        # A label may have cut an asymptote's guide in two.
        guides = [guide for guide in self.guides if not any(map(guide.lies_along, asymptotes))]
        guides += find_overdrawn(self.canvas.ink, strokes, self.layout)
        for point, clarity in measured_points(strokes, guides, self.layout):
            if all(distance(point, known) > self.layout.text_height for known in points + dots):
                points.append(point)
                note = "A faint line may or may not measure a point."
                doubts.append(graded("dot", 0.25 + clarity, note, self.canvas.to_picture(point)))
        return points

    def _on_lines(self, lines: AsymptoteLines, horizontal: bool) -> tuple[Pixel, ...] | None:
        middle = self.layout.plot.frame.middle(horizontal)
        points = [(middle, at) if horizontal else (at, middle) for at in lines.positions]
        return tuple(map(self.canvas.to_picture, np.array(points))) if lines.is_settled else None


def _grouped(strokes: Sequence[InkPath]) -> list[list[InkPath]]:
    """Strokes of one colour belong to one function, unless they lie one above the other."""

    def overlap(first: InkPath, second: InkPath) -> bool:
        shared = min(first.span[1], second.span[1]) - max(first.span[0], second.span[0])
        return shared > 3 * first.width + 2

    groups: list[list[InkPath]] = []
    for stroke in sorted(strokes, key=lambda stroke: -len(stroke.points)):
        for group in groups:
            is_alike = distance(group[0].hue, stroke.hue) < SAME_HUE
            if is_alike and not any(overlap(stroke, other) for other in group):
                group.append(stroke)
                break
        else:
            groups.append([stroke])
    return [sorted(group, key=lambda stroke: sum(stroke.span)) for group in groups]


def _prominence(group: Sequence[InkPath]) -> float:
    ink = sum(len(stroke.points) * stroke.width for stroke in group)
    return ink * (0.5 if np.linalg.norm(group[0].hue) < 0.1 else 1)


def _ruled(group: Sequence[InkPath]) -> Line | None:
    """The level or upright line that some strokes make, if no marker shows it to be a function."""
    points, width = np.concatenate([stroke.points for stroke in group]), group[0].width
    spans = np.ptp(points, axis=0)
    markers = {end.marker for stroke in group for end, _ in stroke.ends()}
    if spans.min() > 1.5 * width + 2 or markers & {"open", "closed", "arrow"}:
        return None
    horizontal = bool(spans[0] > spans[1])
    along, across = points.T[:: 1 if horizontal else -1]
    return Line(
        horizontal, float(np.median(across)), round(along.min()), round(along.max()), 255, width
    )


def _is_traced(guide: Line, strokes: Sequence[InkPath]) -> bool:
    """Whether a supposed guide is only a level or upright stretch of the curve itself."""
    points = np.linspace(guide.box[:2], guide.box[2:], 20)
    return bool(np.mean([gap_to(point, strokes) < strokes[0].width for point in points]) > 0.85)


def _in_picture(stroke: InkPath, canvas: Canvas) -> Stroke:
    spaced = np.arange(0, len(stroke.points), round(_TRACE_SPACING * canvas.grain))
    outline = cv2.approxPolyDP(stroke.points.astype(np.float32), 0.7, closed=False)[:, 0]
    corners = [distances(stroke.points, corner).argmin() for corner in outline]
    points = stroke.points[np.union1d(spaced, corners)]
    return Stroke(tuple(map(canvas.to_picture, points)), stroke.start.marker, stroke.end.marker)
