"""Draw a scene in a look."""

import numpy as np
from PIL import Image

from tests.graphs.generator.looks import Look
from tests.graphs.generator.scenes import Floats, Piece, Point, Scene
from tests.graphs.generator.surfaces import Points, make_surface

_MARGIN = 52


def draw_scene(scene: Scene, look: Look, steps: Point = (1, 1)) -> Image.Image:
    drawing = _Drawing(scene, look)
    drawing.grid()
    drawing.axes(steps)
    drawing.guides()
    drawing.curve()
    return drawing.surface.image()


class _Drawing:
    def __init__(self, scene: Scene, look: Look) -> None:
        self.scene, self.look = scene, look
        self.left, self.right, self.bottom, self.top = scene.window
        width, height = self.pixel(self.right, self.bottom)
        self.surface = make_surface((width + _MARGIN, height + _MARGIN), look)

    def pixels(self, points: Points) -> Floats:
        offsets = (np.array(points, float) - (self.left, self.top)) * (1, -1)
        return np.asarray(offsets * self.look.cell + _MARGIN)

    def pixel(self, x: float, y: float) -> Point:
        column, row = self.pixels([(x, y)])[0]
        return column, row

    def level(self, y: float, overshoot: float = 0) -> Floats:
        return self.pixels([(self.left - overshoot, y), (self.right + overshoot, y)])

    def upright(self, x: float, overshoot: float = 0) -> Floats:
        return self.pixels([(x, self.bottom - overshoot), (x, self.top + overshoot)])

    def grid(self) -> None:
        look = self.look
        self.surface.polygon(np.r_[self.level(self.top), self.level(self.bottom)[::-1]], look.panel)
        for pitch, width in {"none": [], "fine": [(0.25, 0.4), (1, 1)]}.get(look.grid, [(1, 0.9)]):
            lines = [self.upright(x) for x in np.arange(self.left, self.right + 0.1, pitch)]
            lines += [self.level(y) for y in np.arange(self.bottom, self.top + 0.1, pitch)]
            for line in lines:
                if look.grid == "dashed":
                    self.dashed(line, look.grid_colour, width, (5, 4))
                else:
                    self.surface.line(line, look.grid_colour, width)

    def axes(self, steps: Point) -> None:
        look, surface = self.look, self.surface
        overshoot = 0 if look.boxed else 0.45
        for axis in (self.level(0, overshoot), self.upright(0, overshoot)):
            surface.line(axis, look.ink, look.axis_width)
            if not look.boxed:
                self.arrowhead(axis[1], axis[0], 9, look.ink, look.axis_width)
        if look.boxed and look.panel == look.paper:
            for side in (
                *map(self.level, (self.bottom, self.top)),
                *map(self.upright, (self.left, self.right)),
            ):
                surface.line(side, look.ink, 1)
        base_x, base_y = (self.left, self.bottom) if look.boxed else (0, 0)
        inward = 0 if look.boxed else 4
        for i in range(self.left, self.right + 1):
            x, y = self.pixel(i, base_y)
            surface.line([(x, y - inward), (x, y + 4)], look.ink, 1)
            self.label((x, y + 8), i * steps[0], "mt")
        for i in range(self.bottom, self.top + 1):
            x, y = self.pixel(base_x, i)
            surface.line([(x - 4, y), (x + inward, y)], look.ink, 1)
            self.label((x - 8, y), i * steps[1], "rm")

    def label(self, at: Point, value: float, anchor: str) -> None:
        if self.look.labelled and (value or self.look.boxed):
            minus = "-" if self.look.font in ("cmss10", "DejaVuSansMono") else "−"
            self.surface.text(at, f"{value:g}".replace("-", minus), self.look.ink, anchor)

    def guides(self) -> None:
        scene, look = self.scene, self.look
        if scene.guided:
            lines = [self.upright(x) for x in scene.vertical if x]
            for line in lines + [self.level(y) for y in scene.horizontal if y]:
                self.dashed(line, look.guide_colour, 1.4, look.dashes)
        for x, y in scene.measured:
            for foot in ((x, 0), (0, y)):
                line = self.pixels([(x, y), foot])
                if look.solid_measures:
                    self.surface.line(line, look.guide_colour, 1.2)
                else:
                    self.dashed(line, look.guide_colour, 1.4, look.dashes)

    def curve(self) -> None:
        look = self.look
        for piece in self.scene.pieces:
            self.stroke(piece)
        for piece in self.scene.pieces:
            for marker, (x, y) in ((piece.start, piece.points[0]), (piece.end, piece.points[-1])):
                if marker in ("open", "closed"):
                    self.surface.disc(self.pixel(x, y), look.dot_radius, look.pen)
                if marker == "open":
                    hole = look.dot_radius - 0.75 * look.pen_width
                    self.surface.disc(self.pixel(x, y), hole, look.panel)
        for dot in self.scene.dots:
            self.surface.disc(self.pixel(*dot), look.dot_radius, look.dot_colour or look.pen)
        points = np.concatenate([piece.points for piece in self.scene.pieces])
        corners = [
            (x, y)
            for x in (self.left + 1.5, self.right - 1.5)
            for y in (self.bottom + 1.5, self.top - 0.5)
        ]
        emptiest = max(corners, key=lambda spot: np.linalg.norm(points - spot, axis=1).min())
        self.surface.text(self.pixel(*emptiest), look.caption, look.pen, "mm")

    def stroke(self, piece: Piece) -> None:
        look = self.look
        points = self.pixels(piece.points)
        for marker in (piece.end, piece.start):
            if marker == "arrow":
                apart = np.linalg.norm(points - points[-1], axis=1)
                behind = points[apart > look.head_length][-1]
                self.arrowhead(points[-1], behind, look.head_length, look.pen, look.pen_width)
                points = points if look.head == "open" else points[apart > 0.5 * look.head_length]
            points = points[::-1]
        self.surface.line(np.r_[points[:-1:2], points[-1:]], look.pen, look.pen_width)

    def arrowhead(
        self, tip: Floats, behind: Floats, length: float, colour: str, width: float
    ) -> None:
        back = (behind - tip) / np.linalg.norm(behind - tip) * length
        aside = back[::-1] * (1, -1) * {"filled": 0.4, "swept": 0.45, "open": 0.55}[self.look.head]
        barbs = tip + back + aside, tip + back - aside
        if self.look.head == "open":
            self.surface.line(np.array([barbs[0], tip, barbs[1]]), colour, 0.85 * width)
        else:
            notch = tip + back * (0.7 if self.look.head == "swept" else 1)
            self.surface.polygon(np.array([tip, barbs[0], notch, barbs[1]]), colour)

    def dashed(self, line: Floats, colour: str, width: float, pattern: Point) -> None:
        length = float(np.linalg.norm(line[1] - line[0]))
        starts = np.arange(0, length, sum(pattern))
        shares = np.column_stack([starts, np.minimum(starts + pattern[0], length)]) / length
        self.surface.segments(line[0] + shares[..., None] * (line[1] - line[0]), colour, width)
