"""Build the outline of a function from the strokes, dots and asymptotes of its picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from algebench_widgets.graphs.answers.answer import UnclearError
from algebench_widgets.graphs.answers.continuation import (
    heading,
    is_shallow,
    is_start_of_wave,
    is_turning,
    might_be_vertical,
)
from algebench_widgets.graphs.answers.gauge import Gauge
from algebench_widgets.graphs.answers.outline import Node, Outline, Run
from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.evidence import Asymptotes
from algebench_widgets.graphs.geometry import Array, distance_to_line
from algebench_widgets.graphs.numerals import write_number, write_point
from algebench_widgets.graphs.reading import Marker, TracedCurve
from algebench_widgets.graphs.snapping import TURN_BLUR
from algebench_widgets.graphs.stretches import Stretch, stretches

_SIDES = {-1: "left", 1: "right"}
_FIX_MARKER = "Click that end and choose its marker."
_FIX_ASYMPTOTE = "Add the asymptote, or say that there is none, under Asymptotes."


@dataclass
class _Branch:
    path: Array
    markers: dict[int, Marker | None]  # by side

    def tip(self, side: int) -> Array:
        tip: Array = self.path[::side][-1]
        return tip


def outline_of(state: Corrected) -> Outline:
    """Raises UnclearError if the picture does not show a function against a known scale."""
    evidence, calibration, precision = state.evidence, state.calibration, state.reading.precision
    if not evidence.is_graph:
        raise UnclearError(
            f"This was not read as a graph. {evidence.reason} If it is one, choose “It is a graph”."
        )
    if state.curve is None or not state.curve.strokes:
        raise UnclearError("No curve was found. Try a sharper picture, cropped to the graph.")
    if calibration.x is None or calibration.y is None:
        unknown = " or ".join(n for n, a in (("x", calibration.x), ("y", calibration.y)) if not a)
        raise UnclearError(
            f"No scale could be read for the {unknown} axis. Type a tick step, set two known "
            "points, or choose “One square = 1”."
        )
    if calibration.x.per_pixel < 0:
        raise UnclearError("The x axis runs from right to left. If not, set two known points.")
    gauges = Gauge("x", calibration.x, precision), Gauge("y", calibration.y, precision)
    outline = Outline(*gauges, calibration)
    outline.intercepts += [(x, 0.0) for x in evidence.intercepts.x or ()]
    outline.intercepts += [(0.0, y) for y in evidence.intercepts.y or ()]
    return _Outliner(outline, state.curve, state.reading.frame).run()


def _values(places: list[float] | None, gauge: Gauge) -> tuple[float, ...] | None:
    return None if places is None else tuple(map(gauge.landmark, sorted(places)))


class _Outliner:
    def __init__(self, outline: Outline, curve: TracedCurve, frame: Sequence[float] | None) -> None:
        self.outline = outline
        self.curve = curve
        self.precision = outline.x.precision
        self.reach = 2 * self.precision + 1.5 * curve.thickness
        self.frame = frame
        self.pieces = self._pieces()
        self.poles = self._lines(curve.vertical_asymptotes, 0)
        self.levels = self._lines(curve.horizontal_asymptotes, 1)

    def run(self) -> Outline:
        self.outline.asymptotes = Asymptotes(
            _values(self.poles, self.outline.x), _values(self.levels, self.outline.y)
        )
        pieces = self.pieces
        for index, piece in enumerate(pieces):
            parts = stretches(piece.path, self.precision)
            before = pieces[index - 1] if index else None
            after = pieces[index + 1] if index + 1 < len(pieces) else None
            first, last = self._end(piece, parts, -1, before), self._end(piece, parts, 1, after)
            nodes = [first, *(self._turn(*pair) for pair in pairwise(parts)), last]
            self.outline.runs += [
                Run(start, end, part.direction, part.path)
                for (start, end), part in zip(pairwise(nodes), parts, strict=True)
            ]
        for place in self._places(self.curve.key_points):
            self._add_dot(place, pieces)
        return self.outline

    def _places(self, pixels: Sequence[Pixel]) -> Array:
        upright = np.array([self.outline.calibration.upright(pixel) for pixel in pixels])
        places: Array = upright.reshape(-1, 2) * (self.outline.x.sign, self.outline.y.sign)
        return places

    def _lines(self, pixels: Sequence[Pixel] | None, axis: int) -> list[float] | None:
        return None if pixels is None else self._places(pixels)[:, axis].tolist()

    def _pieces(self) -> list[_Branch]:
        """The strokes, joined where they meet and lined up where one stops as the next starts."""
        pieces: list[_Branch] = []
        for stroke in self.curve.strokes:
            piece = _Branch(self._places(stroke.points), {-1: stroke.start, 1: stroke.end})
            if not pieces or not self._join(pieces[-1], piece):
                pieces.append(piece)
        across = np.concatenate([piece.path[:, 0] for piece in pieces])
        if np.max(np.maximum.accumulate(across) - across) > 2 * self.reach:
            raise UnclearError(
                "Some vertical line meets this curve twice, so it is not the graph of one "
                "function. If the picture holds several curves, pick one."
            )
        return pieces

    def _join(self, left: _Branch, right: _Branch) -> bool:
        markers = {left.markers[1], right.markers[-1]}
        is_near = np.abs(left.tip(1) - right.tip(-1)) <= self.reach
        if not is_near[0] or markers & {"arrow", "edge"}:
            return False
        if is_near[1] and (markers <= {"closed", "plain"} or markers == {"open", "closed"}):
            left.path, left.markers[1] = np.vstack([left.path, right.path]), right.markers[1]
            return True
        shared = (left.tip(1) + right.tip(-1))[is_near] / 2
        left.tip(1)[is_near] = right.tip(-1)[is_near] = shared
        return False

    def _turn(self, before: Stretch, after: Stretch) -> Node:
        place = before.path[-1]
        level = next((part for part in (before, after) if not part.direction), None)
        x = self.outline.x.landmark(place[0], before.end_blur)
        y = self.outline.y.landmark(np.median(level.path[:, 1]) if level else place[1], TURN_BLUR)
        for point in self.outline.intercepts if not level else ():  # a turn may be one of them
            across, up = np.abs(
                [self.outline.x.place(point[0]), self.outline.y.place(point[1])] - place
            )
            if x == point[0] == 0 and up <= 2 * TURN_BLUR * self.precision:
                y = self.outline.y.estimate(point[1], TURN_BLUR)
            elif y == point[1] == 0 and across <= 2 * before.end_blur * self.precision:
                x = self.outline.x.estimate(point[0], before.end_blur)
        return Node("turn", x, y, self.outline.pixel(place))

    def _end(self, piece: _Branch, parts: list[Stretch], side: int, beside: _Branch | None) -> Node:
        outline, marker, place = self.outline, piece.markers[side], piece.tip(side)
        part = parts[::side][-1]
        if marker == "arrow" or marker == "edge":
            return self._onwards(piece, parts, side, beside)
        pixel = outline.pixel(place)
        if marker is None or (marker == "plain" and beside):
            story = f"It is unclear whether the point at {self._near(place)} belongs to the curve."
            return Node("unknown", None, None, pixel, doubt=f"{story} {_FIX_MARKER}")
        blur = 1.0 if marker != "plain" else 1 + self.curve.thickness / self.precision
        height = place[1] if part.direction else float(np.median(part.path[:, 1]))
        x, y = outline.x.landmark(place[0], blur), outline.y.landmark(height, blur)
        point = write_point(x, y)
        story = {
            "open": f"An open dot at {point} leaves that point out.",
            "closed": f"A closed dot at {point} includes that point.",
            "plain": f"The curve stops at {point} with no dot; that point is taken as included.",
        }[marker]
        return Node(marker, x, y, pixel, story)

    def _onwards(
        self, piece: _Branch, parts: list[Stretch], side: int, beside: _Branch | None
    ) -> Node:
        outline, place, part = self.outline, piece.tip(side), parts[::side][-1]
        pixel = outline.pixel(place)
        sign = "An arrow" if piece.markers[side] == "arrow" else "Running off the frame"
        room = side * (beside.tip(-side)[0] - place[0]) if beside else math.inf
        poles = [
            p for p in self.poles or () if -self.reach <= side * (p - place[0]) <= room + self.reach
        ]
        if poles and part.direction:
            x = outline.x.landmark(min(poles, key=lambda pole: abs(pole - place[0])))
            y = math.inf if part.direction == side else outline.y.floor
            story = (
                f"Just {_SIDES[-side]} of the asymptote x = {write_number(x)}, the curve goes "
                f"{'up' if y > 0 else 'down'} without bound and never reaches that line."
            )
            return Node("pole", x, y, pixel, story)
        whole = self._through_holes(piece)  # a hole does not change where a curve is heading
        way, level = heading(stretches(whole, self.precision), side, self.levels, self.precision)
        if way in ("up", "down") and is_start_of_wave(whole, self.precision):
            way = "unknown"
        may_repeat = not is_shallow(part, side) and self._may_repeat(piece, side)
        is_doubtful = self.poles is None and might_be_vertical(part, side, self.precision)
        if beside and self._comes_back(piece, beside, side):
            x = outline.x.read((place[0] + beside.tip(-side)[0]) / 2)
            story = (
                f"Near x = {write_number(x)} the curve turns outside the picture and comes back."
            )
            return Node(
                "outside", x, None, pixel, story, f"{story} Use a picture that shows where."
            )
        if beside or may_repeat or is_doubtful:
            story = f"It is unclear how far the curve goes beyond {self._near(place)}."
            doubt = f"{story} {_FIX_ASYMPTOTE}"
            if beside or way not in ("up", "down"):
                return Node("unknown", None, None, pixel, doubt=doubt)
            story = f"Beyond {self._near(place)} the curve goes {way} without bound."
            return Node(
                "unknown", None, math.inf if way == "up" else outline.y.floor, pixel, story, doubt
            )
        if piece.markers[side] == "edge" and way != "asymptote" and self._may_stop(place, side):
            story = (
                f"The curve meets the frame on an axis at {self._near(place)}: it may end there."
            )
            return Node("unknown", None, None, pixel, doubt=f"{story} {_FIX_MARKER}")
        story = f"{sign} on the {_SIDES[side]} means that the curve goes on for ever"
        if way == "repeats":
            x, y = outline.x.read(place[0]), outline.y.read(place[1], 1.5)
            return Node("repeats", x, y, pixel, f"{story}, and its pattern is taken to repeat.")
        if way == "unknown":
            fix = _FIX_ASYMPTOTE if self.levels is None else "Use a picture that shows more of it."
            doubt = f"{story}, but it is unclear whether it levels off, turns or keeps going. {fix}"
            return Node("far", side * math.inf, None, pixel, f"{story}.", doubt)
        if way == "level":
            y = outline.y.landmark(float(np.median(part.path[:, 1])), 1.5)
            story += f", staying at y = {write_number(y)}."
        elif level is not None:
            y = outline.y.landmark(level)
            story += f", closing in on the asymptote y = {write_number(y)}."
        else:
            y = math.inf if way == "up" else outline.y.floor
            story += f", {way}wards {'towards 0' if y == 0 else 'without bound'}."
        return Node("far", side * math.inf, y, pixel, story)

    def _may_repeat(self, piece: _Branch, side: int) -> bool:
        """As tan x does, unless the outer branch starts like its neighbour and parts from it."""
        if len(poles := sorted(self.poles or ())[::side]) < 2:
            return False
        if len(self.pieces) < 2:
            return True
        neighbour = self.pieces[::side][-2]
        x, y = piece.tip(side) - (poles[-1] - poles[-2], 0)
        dives = (np.sign(p.tip(-side)[1] - np.median(p.path[:, 1])) for p in (piece, neighbour))
        is_comparable = len(set(dives)) == 1 and neighbour.tip(-1)[0] < x < neighbour.tip(1)[0]
        return not is_comparable or distance_to_line((x, y), neighbour.path) < 2 * self.reach

    def _comes_back(self, piece: _Branch, beside: _Branch, side: int) -> bool:
        """Whether the frame has only cut the top or the bottom off a turn."""
        is_cut = piece.markers[side] == beside.markers[-side] == "edge" and self.poles is not None
        is_level = abs(piece.tip(side)[1] - beside.tip(-side)[1]) <= self.reach
        tails = (
            stretches(each.path, self.precision)[::way][-1].tail(way)
            for each, way in ((piece, side), (beside, -side))
        )
        return bool(is_cut and is_level and all(map(is_turning, tails)))

    def _add_dot(self, place: Array, pieces: list[_Branch]) -> None:
        outline = self.outline
        tips = [(p.tip(side), p.markers[side]) for p in pieces for side in (-1, 1)]
        if any(np.hypot(*(tip - place)) <= self.reach for tip, _ in tips):
            return
        above = [tip for tip, _ in tips if abs(tip[0] - place[0]) <= self.reach]
        is_on_curve = any(distance_to_line(tuple(place), p.path) <= self.reach for p in pieces)
        x = outline.x.landmark(above[0][0] if above and not is_on_curve else place[0])
        y = outline.y.landmark(place[1])
        point, pixel = write_point(x, y), outline.pixel(place)
        is_taken = any(
            node.known_x == x and node.is_reached for node in outline.ends + outline.dots
        )
        is_spanned = not above and any(p.tip(-1)[0] < place[0] < p.tip(1)[0] for p in pieces)
        if is_on_curve:
            outline.marked.append(Node("dot", x, y, pixel, f"The point {point} is marked."))
        elif is_taken or is_spanned:
            story = (
                f"The dot at {point} is off the curve, which has a value there already. Remove "
                "the dot, or add a hole to the curve."
            )
            outline.strays.append(Node("dot", x, y, pixel, doubt=story))
        else:
            outline.dots.append(
                Node("dot", x, y, pixel, f"A closed dot at {point} includes that point.")
            )

    def _through_holes(self, piece: _Branch) -> Array:
        """The path of a piece, together with those that only holes part it from."""
        chains = [[self.pieces[0]]]
        for before, after in pairwise(self.pieces):
            if not np.array_equal(before.tip(1), after.tip(-1)):
                chains.append([])
            chains[-1].append(after)
        chain = next(chain for chain in chains if any(each is piece for each in chain))
        return np.vstack([each.path for each in chain])

    def _may_stop(self, place: Array, side: int) -> bool:
        """A graph that starts at x = 0, or comes down to a floor at y = 0, often ends there."""
        x, y = self.outline.x, self.outline.y
        floor = self.frame[3] * y.sign if self.frame else math.inf
        is_on_floor = max(abs(place[1] - y.place(0)), abs(place[1] - floor)) <= self.reach
        return bool(is_on_floor or (side < 0 and abs(place[0] - x.place(0)) <= self.reach))

    def _near(self, place: Array) -> str:
        x, y = self.outline.x.read(place[0], 2), self.outline.y.read(place[1], 2)
        return write_point(x, y)
