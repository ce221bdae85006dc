"""A pen with its own style of dots and arrowheads."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from algebench_widgets.graphs.geometry import Array
from scripts.ink_network.sheet import Colour, Sheet


class Head(NamedTuple):
    length: float
    spread: float  # half its width, as a share of its length
    notch: float  # where its back meets the shaft, as a share of its length; 0 for two bare barbs


def log_uniform(random: Random, low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def blend(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))


def draw_arrowhead(
    sheet: Sheet, tip: Array, way: Array, head: Head, colour: Colour, width: float
) -> None:
    back = -way * head.length
    aside = back[::-1] * (1, -1) * head.spread
    barbs = tip + back + aside, tip + back - aside
    if head.notch:
        sheet.polygon([tip, barbs[0], tip + back * head.notch, barbs[1]], colour)
    else:
        sheet.line([barbs[0], tip, barbs[1]], colour, 0.85 * width, is_round=True)


class Pen:
    def __init__(
        self,
        sheet: Sheet,
        random: Random,
        colour: Colour,
        width: float,
        unit: float,
        paper: Colour,
        ink: Colour,
    ) -> None:
        self.sheet, self.random, self.colour, self.width = sheet, random, colour, width
        self.paper, self.ink = paper, ink
        self.is_round = random.random() < 0.4
        self.radius = 0.75 * width + unit * log_uniform(random, 1.3, 4.5)
        self.rim = min(width * random.uniform(0.5, 1.1), 0.55 * self.radius)
        length = 1.8 * width + unit * random.uniform(3, 12)
        notch = random.choice([1, 1, 0.85, 0.7, 0.6, 0, 0])
        narrowest = (0.7 * width + unit) / length
        self.head = Head(
            length, max(narrowest, random.uniform(0.22, 0.5)) + 0.15 * (not notch), notch
        )

    def stroke(self, path: Array, start: str, end: str) -> None:
        """The points are a pixel apart. Dots are drawn later, over everything else."""
        self.sheet.record("curve", path)
        reach = round(self.head.length)
        for marker in (end, start):
            if marker == "arrow" and len(path) > reach + 3:
                way = path[-1] - path[-reach - 1]
                way /= np.linalg.norm(way)
                draw_arrowhead(self.sheet, path[-1], way, self.head, self.colour, self.width)
                self.sheet.record("arrow", path[-1] - way * 0.4 * reach)
                path = path[: -reach // 2] if self.head.notch else path
            path = path[::-1]
        self.sheet.line(path, self.colour, self.width, is_round=self.is_round)

    def dot(self, centre: Array, marker: str) -> None:
        random, sheet = self.random, self.sheet
        drawn = sheet.layers["open"] + sheet.layers["closed"]
        if any(math.dist(centre, spot[0]) < 2 * self.radius for spot in drawn):
            return
        other = tuple(random.randint(0, 230) for _ in range(3))
        colour = random.choices([self.colour, self.ink, other], [7, 2, 1])[0]
        radius = self.radius * (random.uniform(1, 1.7) if colour == other else 1)
        sheet.record(marker, centre)
        if marker == "open" and random.random() < 0.15:  # the grid and the curve show through
            turns = np.linspace(0, 2 * np.pi, 24)
            rim = centre + (radius + 0.5 * self.width) * np.column_stack(
                [np.cos(turns), np.sin(turns)]
            )
            sheet.line(rim, colour, min(self.rim, 0.35 * radius), is_round=True)
        elif marker == "open":
            sheet.disc(centre, radius, colour)
            sheet.disc(centre, radius - self.rim, self.paper)
        elif random.random() < 0.12:
            sheet.disc(centre, radius, self.ink)
            sheet.disc(centre, 0.75 * radius, blend(colour, other, 0.4))
        else:
            sheet.disc(centre, radius, colour)
