"""Draw a random plot in a random style: textbook, plotting program, calculator or by hand."""

import colorsys
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np

from algebench_widgets.graphs.geometry import Array, evenly_spaced
from scripts.ink_network.functions import random_function
from scripts.ink_network.markers import Pen, blend, draw_arrowhead, log_uniform
from scripts.ink_network.sheet import FONTS, Colour, Sheet

CAPTIONS = (
    *("y = f(x)", "f", "g", "x", "y", "t", "h(x) = 3x − 1", "(2, 5)", "(−4, 0)", "o", "O", "A"),
    *("y = cos(θ)", "time (s)", "√2x − 8", "v(t)", "Cost, 1000 $", "[0, 6]", "x > 0", "P", "f'"),
)


def random_colour(random: Random, lightness: tuple[float, float] = (0.2, 0.6)) -> Colour:
    shade = colorsys.hls_to_rgb(random.random(), random.uniform(*lightness), random.uniform(0.4, 1))
    return tuple(round(255 * part) for part in shade)


class Plot:
    """`text` is the height of a digit in pixels. Other sizes follow it loosely."""

    def __init__(self, sheet: Sheet, random: Random, paper: Colour, text: float) -> None:
        self.sheet, self.random, self.paper, self.text = sheet, random, paper, text
        self.unit, self.font = (text / 10) ** 0.7, random.choice(FONTS)
        self.ink: Colour = (random.choice([0, 0, 0, 30, 60, 100]),) * 3
        self.panel = blend(paper, (120, 120, 150), 0.15) if self.chance(0.1) else paper
        margins = np.array([random.uniform(0.5, 4) * text for _ in range(4)])
        margins *= self.chance(0.9)  # or it is cropped, as a calculator's screen is
        self.low, self.high = margins[:2], sheet.size - margins[2:]
        cell = text * log_uniform(random, 1.5, 6)
        counts = ((self.high - self.low) / cell * (1, random.uniform(0.8, 1.25))).round().clip(2)
        self.cell = (self.high - self.low) / counts * (1, -1)
        before = [0 if self.chance(0.25) else random.randint(0, int(n) - 1) for n in counts]
        self.first, self.last = -np.array(before, float), counts - before
        self.origin = np.array([self.low[0], self.high[1]]) + before * self.cell
        self.axis_width = self.unit * log_uniform(random, 0.7, 3.2)
        self.has_sideways_labels = self.chance(0.05)
        self.on_top: list[Callable[[], None]] = []

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def pixels(self, points: object) -> Array:
        return np.asarray(self.origin + np.asarray(points) * self.cell)

    def across(self, axis: int, at: float, overshoot: float = 0) -> Array:
        """A line through the plot along the x (0) or y (1) axis."""
        ends = np.array([self.first, self.last])
        ends[:, 1 - axis] = at
        ends[:, axis] += np.array([-1, 1]) * overshoot / abs(self.cell[axis])
        return self.pixels(ends)

    def draw(self) -> None:
        self.sheet.box(self.low, self.high, self.panel)
        pens = [self._pen() for _ in range(self.random.choice([0, *[1] * 14, 2, 2, 2, 3]))]
        steps: list[Callable[[], None]] = [self._grid, self._axes]
        curves: list[Callable[[], None]] = [partial(self._curve, pen) for pen in pens]
        at = self.random.choice([2, 2, 2, 2, 2, 1, 1, 0])
        for step in steps[:at] + curves + steps[at:]:
            step()
        for step in self.on_top:
            step()
        for _ in range(self.random.randint(0, 4)):
            self._caption(self.random.choice([self.ink, *(pen.colour for pen in pens)]))

    def _pen(self) -> Pen:
        is_black = self.chance(0.28) and self.axis_width < 2.3 * self.unit
        width = self.unit * log_uniform(self.random, 0.9, 5.5)
        if is_black and self.chance(0.8):
            width = max(width, 1.4 * self.axis_width)
        colour = self.ink if is_black else random_colour(self.random)
        return Pen(self.sheet, self.random, colour, width, self.unit, self.panel, self.ink)

    def _spot(self) -> Array:
        return np.array(
            [self.random.uniform(*span) for span in zip(self.low, self.high, strict=True)]
        )

    def _dashes(self) -> tuple[float, float]:
        dash = self.unit * log_uniform(self.random, 1.2, 12)
        return dash, max(1.8 * self.unit, dash * self.random.uniform(0.35, 1.1))

    def _grid(self) -> None:
        if self.chance(0.3):
            return
        random = self.random
        tint = random_colour(random) if self.chance(0.2) else self.ink
        colour = blend(self.panel, tint, log_uniform(random, 0.1, 0.6) if self.chance(0.92) else 1)
        colour = self.paper if self.panel != self.paper and self.chance(0.7) else colour
        width = min(self.unit * random.uniform(0.6, 1.7), self.axis_width * 1.1)
        dashes = self._dashes() if self.chance(0.2) else None
        parts = random.choice([1, 1, 1, 2, 4, 5]) if abs(self.cell).min() > 24 else 1
        axes = (0,) if self.chance(0.06) else (0, 1)
        minor = blend(self.panel, colour, random.choice([0.4, 0.6, 1]))
        for step, shade in {1 / parts: minor, 1: colour}.items():
            for axis in axes:
                for at in np.arange(self.first[1 - axis], self.last[1 - axis] + 0.01, step):
                    self.sheet.line(self.across(axis, at), shade, width, "grid", dashes)

    def _axes(self) -> None:
        random, sheet, width = self.random, self.sheet, self.axis_width
        is_boxed, is_labelled = self.chance(0.3), self.chance(0.88)
        overshoot = 0 if is_boxed else random.choice([0, 0.7, 1, 1.5]) * self.text
        heads = 0 if is_boxed else random.choice([0, 1, 1, 2, 2])
        head = Pen(sheet, random, self.ink, width, self.unit, self.panel, self.ink).head
        reach = (
            self.unit
            * random.uniform(2, 5)
            * np.array(random.choice([(1, 1), (1, 1), (1, 0), (0, 1), (0, 0)]))
        )
        has_axes, has_frame = (
            not is_boxed or self.chance(0.65),
            self.chance(0.8 if is_boxed else 0.1),
        )
        behind = self.panel if self.chance(0.25) else None
        labels_on_top = self.chance(0.35)
        for axis in (0, 1):
            for side in (self.first, self.last) if has_frame else ():
                sheet.line(self.across(axis, side[1 - axis]), self.ink, 0.8 * width, "grid")
            ends = self.across(axis, 0, overshoot)
            if has_axes:
                sheet.line(ends, self.ink, width, "axis")
            for tip, tail in [ends[::-1], ends][:heads]:
                way = (tip - tail) / np.linalg.norm(tip - tail)
                draw_arrowhead(sheet, tip + way * head.length / 2, way, head, self.ink, width)
            outwards = np.array([(0, 1), (-1, 0)][axis])
            every, step = (
                random.choice([1, 1, 1, 2]),
                random.choice([1, 1, 1, 2, 5, 10, 0.5, 0.25, 50, 0]),
            )
            for index in range(int(self.first[axis]), int(self.last[axis]) + 1):
                point = self.first * is_boxed
                point[axis] = index
                at = self.pixels(point)
                if reach.any():
                    tick = [at + reach[0] * outwards, at - reach[1] * outwards]
                    sheet.line(tick, self.ink, width, "grid")
                if is_labelled and index % every == 0 and (index or is_boxed or self.chance(0.4)):
                    at = at + outwards * (reach[0] + 0.25 * self.text * (1 + axis))
                    label = partial(self._label, at, axis, index, step, behind)
                    self.on_top.append(label) if labels_on_top else label()

    def _label(self, at: Array, axis: int, index: int, step: float, behind: Colour | None) -> None:
        """A step of 0 stands for π/2, written as a stacked fraction."""
        write = partial(
            self.sheet.text, colour=self.ink, font=self.font, height=self.text, behind=behind
        )
        anchor = (1, 0.5) if axis else (0.5, 0)
        minus = ("−" if len(self.font) % 3 else "-") * (index < 0)
        if step or axis:
            number = f"{minus}{abs(index) * (step or 1):g}"
            write(at, number, anchor=anchor, is_sideways=bool(axis) and self.has_sideways_labels)
        elif index % 2 == 0:
            write(at, f"{minus}{abs(index) // 2}π".replace("1π", "π"), anchor=anchor)
        else:
            write(at, f"{abs(index)}π".replace("1π", "π"), anchor=anchor)
            write(at + np.array([0, 1.55 * self.text]), "−")
            write(at + np.array([0, 1.6 * self.text]), "2", anchor=anchor)

    def _caption(self, colour: Colour) -> None:
        random, at = self.random, self._spot()
        font, height = random.choice([self.font, *FONTS[-5:]]), self.text * random.uniform(0.9, 1.6)
        behind = self.panel if self.chance(0.15) else None
        text = random.choice(CAPTIONS)
        self.sheet.text(
            at, text, colour, font, height, (0, 0.5), behind=behind, is_sideways=self.chance(0.08)
        )
        if self.chance(0.2):
            bracket, tall = random.choice("(())[{√"), random.uniform(1.3, 3.2) * height
            self.sheet.text(at, bracket, colour, "STIXGeneral", tall, (1, 0.5))
        elif self.chance(0.1):  # the bar of a root or a fraction
            bar = at + height * np.array([(0, -0.9), (0.6 * len(text), -0.9)])
            self.sheet.line(bar, colour, height / 12)

    def _curve(self, pen: Pen) -> None:
        random = self.random
        left, right = self.first[0], self.last[0]
        if self.chance(0.04):
            turns = np.linspace(0, 2 * np.pi, 90)
            radii = abs(self.cell) * (random.uniform(1, 3), random.uniform(1, 3))
            pen.stroke(
                self._spot() + radii * np.column_stack([np.cos(turns), np.sin(turns)]), "", ""
            )
            return
        if self.chance(0.06):  # a slant asymptote, or the mirror of an inverse
            slant = self.pixels([self.first, self.last])
            colour = random.choice([self.ink, random_colour(random)])
            self.sheet.line(slant, colour, 0.7 * pen.width, "guide", self._dashes())
        if self.chance(0.015):
            upright = self.across(1, round(random.uniform(left, right)))
            pen.stroke(evenly_spaced(upright), "arrow", "arrow")
            return
        cuts = {
            round(random.uniform(left, right)) for _ in range(random.choice([0, 0, 1, 2, 3, 4, 5]))
        }
        cuts |= {side for side in (left, right) if len(cuts) < 2 or self.chance(0.7)}
        runs_off = random.choice(["arrow", ""])
        for low, high in pairwise(sorted(cuts)):
            y = 0 if self.chance(0.28) else round(random.uniform(self.first[1], self.last[1]))
            self._piece(pen, low, high, y, runs_off)
        for _ in range(random.choice([0, 0, 0, 1, 2])):
            spot = ((self._spot() - self.origin) / self.cell).round()
            self.on_top.append(
                partial(pen.dot, self.pixels(spot), random.choice(["closed", "closed", "open"]))
            )

    def _piece(self, pen: Pen, low: float, high: float, y: float, runs_off: str) -> None:
        random = self.random
        function, poles, limits = random_function(random, low, high, y)
        x = np.linspace(low, high, 1500)
        with np.errstate(all="ignore"):
            points = np.column_stack([x, function(x)])
        inset = random.choice([0, 0, 0.25]) if runs_off else 0
        is_shown = (points[:, 1] >= self.first[1] + inset) & (points[:, 1] <= self.last[1] - inset)
        is_shown[1:] &= ~(np.abs(np.diff(points[:, 1].clip(-1e3, 1e3))) > 1)
        shown = np.flatnonzero(is_shown)
        if self.chance(0.65):
            for axis, at in [*((1, pole) for pole in poles), *((0, limit) for limit in limits)]:
                if self.first[1 - axis] <= at <= self.last[1 - axis]:
                    self._guides([self.across(axis, at)], pen, solid_odds=0.12)
        for run in np.split(shown, np.flatnonzero(np.diff(shown) > 1) + 1):
            if len(run) < 8 or len(path := evenly_spaced(self.pixels(points[run]))) < 2 * self.text:
                continue
            start, end = (
                random.choices(["open", "closed", "", "arrow"], [4, 4, 2.5, 1])[0]
                if index in (0, len(x) - 1)
                and (self.first[0] < x[index] < self.last[0] or self.chance(0.3))
                else runs_off
                for index in (run[0], run[-1])
            )
            if self.chance(0.09):
                self._shade(path, pen)
            self._mark_points(path, pen)
            self._labels_in_the_way(path)
            pen.stroke(path, start, end)
            self.on_top += [
                partial(pen.dot, tip, marker)
                for tip, marker in ((path[0], start), (path[-1], end))
                if marker in ("open", "closed")
            ]

    def _shade(self, path: Array, pen: Pen) -> None:
        part = path[len(path) // self.random.choice([3, 999]) :]
        feet = [(part[-1, 0], self.origin[1]), (part[0, 0], self.origin[1])]
        fill = blend(self.panel, random_colour(self.random), self.random.uniform(0.15, 0.5))
        if self.chance(0.6):
            self.sheet.polygon(np.vstack([part, feet]), fill)
            if self.chance(0.5):
                border = [part[-1], *feet, part[0]]
                colour = self.random.choice([pen.colour, random_colour(self.random)])
                self.sheet.line(border, blend(fill, colour, 0.6), 0.5 * pen.width)
            return
        for (left, top), (right, _) in pairwise(part[:: max(1, len(part) // 5)]):  # a Riemann sum
            corners = [(left, feet[0][1]), (left, top), (right, top), (right, feet[0][1])]
            self.sheet.polygon(corners, fill)
            self.sheet.line(corners, blend(fill, self.ink, 0.4), min(self.unit, pen.width / 2))

    def _labels_in_the_way(self, path: Array) -> None:
        """A digit that a curve runs through is easily taken for a hole, and hides an arrowhead."""
        random = self.random
        for _ in range(random.choice([0, 0, 1, 1, 2, 3])):
            index = random.choice([round(self.text), -round(self.text), *[0] * 4])
            at = path[index or random.randrange(len(path))]
            self.sheet.record("decoy", at)
            at = at + self.text * np.array([random.gauss(0, 0.3), random.gauss(0, 0.35)])
            text = random.choice(["", "", "−", "-", "1", "0."]) + random.choice("0223345668")
            anchor = (1 - 0.5 / len(text), 0.5)
            write = partial(self.sheet.text, at, text, self.ink, self.font, self.text, anchor)
            self.on_top.append(write) if self.chance(0.35) else write()

    def _mark_points(self, path: Array, pen: Pen) -> None:
        """Dots, holes and measuring lines, mostly where the curve crosses a line of the grid."""
        squares = (path - self.origin) / self.cell
        misses = np.abs(squares - squares.round()) @ (1, 0.5)
        inner = np.arange(len(path))[round(2.5 * self.text) : -round(2.5 * self.text)]
        for part in np.array_split(inner, 1 + len(inner) // 110) if len(inner) else ():
            point = path[part[misses[part].argmin()]]
            if self.chance(0.3):
                self.on_top.append(
                    partial(pen.dot, point, self.random.choice(["open", "closed", "closed"]))
                )
            if self.chance(0.16):
                feet = (point[0], self.origin[1]), (self.origin[0], point[1])
                self._guides([np.array([point, foot]) for foot in feet], pen, solid_odds=0.45)

    def _guides(self, lines: list[Array], pen: Pen, solid_odds: float) -> None:
        random = self.random
        colour = random.choice(
            [self.ink, (130, 130, 130), random_colour(random), random_colour(random), pen.colour]
        )
        width = self.unit * log_uniform(random, 0.8, 3.2)
        dashes = None if self.chance(solid_odds) else self._dashes()
        if not dashes and colour in (pen.colour, self.ink):
            width = min(width, 0.55 * pen.width)
        is_on_top = self.chance(0.4)
        for line in lines:
            if np.ptp(line, axis=0).max() > self.text:
                draw = partial(self.sheet.line, line, colour, width, "guide", dashes)
                self.on_top.insert(0, draw) if is_on_top else draw()
