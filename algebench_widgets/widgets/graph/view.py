"""What the page draws for one picture. Every place is a pixel of that picture."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.confidence import CONFIDENT
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.curve import SAME_POINT, holes
from algebench_widgets.graphs.corrections.kinds import HandleKind
from algebench_widgets.graphs.geometry import evenly_spaced
from algebench_widgets.graphs.numerals import write_number
from algebench_widgets.graphs.reading import Marker, TracedCurve
from algebench_widgets.graphs.snapping import snap
from algebench_widgets.graphs.study import Study
from algebench_widgets.graphs.witness.findings import Finding
from algebench_widgets.records import Record

_MOST_GRID_LINES = 40
_POINTS_ACROSS = 250  # of a path that spans the picture

Path = tuple[Pixel, ...]


class GridLine(Record, frozen=True):
    start: Pixel
    end: Pixel
    label: str
    is_vertical: bool


class Handle(Record, frozen=True):
    """Something on the picture that can be selected and dragged. Coordinates may be empty."""

    kind: HandleKind
    name: str
    pixel: Pixel
    x: str
    y: str
    is_corrected: bool
    marker: Marker | None = None
    direction: float = 0.0  # of an end, in degrees clockwise from the right
    is_hole: bool = False


class CurveChoice(Record, frozen=True):
    colour: str
    paths: tuple[Path, ...]


class GraphView(Record, frozen=True):
    size: tuple[int, int]
    frame: tuple[Pixel, Pixel] | None  # opposite corners of the graph
    is_dark: bool
    angle: float  # degrees clockwise by which the graph is tilted
    refusal: str | None
    grid: tuple[GridLine, ...]
    curves: tuple[CurveChoice, ...]
    curve: int
    handles: tuple[Handle, ...]
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    confidence: float
    is_doubtful: bool
    has_scale: bool
    has_squares: bool
    block: str
    csv: str | None
    witness: str | None  # the model whose reading is shown


def view_of(study: Study) -> GraphView:
    state, evidence, testimony = study.state, study.evidence, study.testimony
    reading, rulers = state.reading, (state.reading.x_ruler, state.reading.y_ruler)
    has_scale = evidence.trace is not None
    return GraphView(
        size=reading.size,
        frame=_corners(state) if evidence.is_graph else None,
        is_dark=study.picture.is_dark,
        angle=math.degrees(state.calibration.angle),
        refusal=evidence.reason,
        grid=tuple(_grid(state)) if evidence.is_graph else (),
        curves=tuple(_choice(curve, reading.size) for curve in reading.curves if state.curve),
        curve=state.curve_index,
        handles=tuple(_handles(study)),
        findings=study.findings,
        notes=evidence.notes + (testimony.warnings if testimony else ()),
        confidence=evidence.confidence,
        is_doubtful=has_scale and state.evidence.confidence < CONFIDENT,
        has_scale=has_scale,
        has_squares=all(ruler.grid_pitch and ruler.zero is not None for ruler in rulers),
        block=evidence.to_block(),
        csv=trace_csv(study) if has_scale else None,
        witness=testimony.model if testimony else None,
    )


def trace_csv(study: Study) -> str:
    """Columns x, y and piece. A new piece starts after each hole, jump or asymptote."""
    pieces = enumerate(study.evidence.pieces, 1)
    rows = (f"{x:.7g},{y:.7g},{number}\n" for number, piece in pieces for x, y in piece.points)
    return "x,y,piece\n" + "".join(rows)


def _corners(state: Corrected) -> tuple[Pixel, Pixel] | None:
    frame, tilted = state.reading.frame, state.calibration.tilted
    return (tilted(frame[:2]), tilted(frame[2:])) if frame else None


def _choice(curve: TracedCurve, size: tuple[int, int]) -> CurveChoice:
    gap = max(size) / _POINTS_ACROSS
    paths = (evenly_spaced(np.array(stroke.points), gap).round(1) for stroke in curve.strokes)
    return CurveChoice(curve.colour, tuple(tuple(map(tuple, path.tolist())) for path in paths))


def _grid(state: Corrected) -> Iterator[GridLine]:
    calibration = state.calibration
    left, top, right, bottom = state.reading.frame or (0, 0, *state.reading.size)
    for axis, span in ((calibration.x, (left, right)), (calibration.y, (top, bottom))):
        if axis is None:
            continue
        low, high = sorted((position - axis.origin) * axis.per_pixel for position in span)
        step = 1.0 if axis.log else axis.tick or 10.0 ** math.floor(math.log10((high - low) / 2))
        step *= math.ceil((high - low) / step / _MOST_GRID_LINES)
        for count in range(math.ceil(low / step - 0.05), math.floor(high / step + 0.05) + 1):
            at = axis.origin + count * step / axis.per_pixel
            is_vertical = axis is calibration.x
            ends = ((at, bottom), (at, top)) if is_vertical else ((left, at), (right, at))
            start, end = (calibration.tilted(position) for position in ends)
            label = write_number(axis.value(at) if axis.log else count * step)
            yield GridLine(start, end, label, is_vertical)


def _handles(study: Study) -> Iterator[Handle]:
    """Lines come first, so that points are drawn over them."""
    state, curve = study.state, study.state.curve
    if curve is None:
        return
    pierced = [before.points[-1] for before, _ in holes(curve)]

    def handle(
        kind: HandleKind, name: str, pixel: Pixel, marker: Marker | None = None, turn: float = 0
    ) -> Handle:
        axes, precision = (state.calibration.x, state.calibration.y), state.reading.precision
        x, y = (
            write_number(snap(position, axis, precision)) if axis else ""
            for position, axis in zip(state.calibration.upright(pixel), axes, strict=True)
        )
        is_corrected = _is_among(pixel, list(study.corrected.touched_pixels))
        is_hole = kind == "end" and _is_among(pixel, pierced)
        return Handle(
            kind, "Hole" if is_hole else name, pixel, x, y, is_corrected, marker, turn, is_hole
        )

    yield from (
        handle("vertical", "Vertical asymptote", p) for p in curve.vertical_asymptotes or ()
    )
    yield from (
        handle("horizontal", "Horizontal asymptote", p) for p in curve.horizontal_asymptotes or ()
    )
    points: list[Handle] = []
    for index, stroke in enumerate(curve.strokes):
        first = "Left end" if index == 0 else "Break"
        last = "Right end" if index == len(curve.strokes) - 1 else "Break"
        for name, path, marker in (
            (first, stroke.points[::-1], stroke.start),
            (last, stroke.points, stroke.end),
        ):
            (x, y), (inner_x, inner_y) = path[-1], path[max(-len(path), -8)]
            turn = math.degrees(math.atan2(y - inner_y, x - inner_x))
            points.append(handle("end", name, path[-1], marker, turn))
    points += [handle("dot", "Key point", pixel) for pixel in curve.key_points]
    intercepts = (mark for mark in state.evidence.marks if mark.kind.endswith("intercept"))
    points += [handle("curve", mark.kind.replace("_", "-"), mark.pixel) for mark in intercepts]
    for index, point in enumerate(points):
        if not _is_among(point.pixel, [earlier.pixel for earlier in points[:index]]):
            yield point


def _is_among(pixel: Pixel, others: Sequence[Pixel]) -> bool:
    return any(math.dist(pixel, other) <= SAME_POINT for other in others)
