"""What surrounds a graph on a screen or a page. None of it is a curve or an axis."""

from random import Random

import cv2
import numpy as np

from scripts.ink_network.markers import blend, log_uniform
from scripts.ink_network.plots import CAPTIONS, random_colour
from scripts.ink_network.sheet import FONTS, Colour, Sheet

_PROSE = "Use the graph to find the domain of 12. Submit Score 80% Cancel OK Home Open Log out"


class Clutter:
    """One thing at a random place, in random colours."""

    def __init__(self, sheet: Sheet, random: Random, paper: Colour, text: float) -> None:
        self.sheet, self.random, self.text = sheet, random, text
        self.low = np.array([random.uniform(-0.1, 0.9) * side for side in sheet.size])
        self.size = np.array([log_uniform(random, 2 * text, 0.8 * side) for side in sheet.size])
        self.ink = random.choice([(0, 0, 0), (90, 90, 90), (190, 190, 190), random_colour(random)])
        self.fill = random.choice(
            [paper, blend(paper, self.ink, 0.2), random_colour(random, (0.2, 0.9))]
        )
        self.width, self.font = random.uniform(0.8, 2.2), random.choice(FONTS)

    def draw(self) -> None:
        kinds = [self._prose, self._card, self._table, self._bars, self._icon, self._photograph]
        self.random.choices(kinds, [4, 4, 1, 1, 2, 1])[0]()

    def _prose(self) -> None:
        height = self.text * self.random.choice([1, 1, 1, 1.5, 2.5])
        for row in range(self.random.randint(1, 4)):
            words = " ".join(self.random.sample([*_PROSE.split(), *CAPTIONS], 4))
            at = self.low + np.array([0, 2 * height * row])
            self.sheet.text(at, words, self.ink, self.font, height, (0, 0))

    def _card(self) -> None:
        radius = min(self.random.choice([0, 4, 8, 16]), self.size.min() / 2)
        turns = np.linspace(0, 2 * np.pi, 32, endpoint=False) + np.pi / 32
        ways = np.column_stack([np.cos(turns), np.sin(turns)])
        outline = (
            self.low + self.size / 2 + np.sign(ways) * (self.size / 2 - radius) + radius * ways
        )
        self.sheet.polygon(outline, self.fill)
        if self.random.random() < 0.7:
            self.sheet.line([*outline, outline[0]], self.ink, self.width, is_round=True)

    def _table(self) -> None:
        cell = self.text * np.array([self.random.uniform(3, 7), self.random.uniform(2, 3)])
        counts = (self.size // cell).astype(int).clip(2, 6)
        for column, row in np.ndindex(*counts):
            corners = self.low + cell * (
                np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) + np.array([column, row])
            )
            self.sheet.line(corners, self.ink, self.width, "grid", is_round=True)
            number = str(self.random.randint(-20, 99))
            self.sheet.text(corners[0] + cell / 2, number, (0, 0, 0), self.font, self.text)

    def _bars(self) -> None:
        pitch, share = self.text * self.random.uniform(1, 4), self.random.choice([0.6, 0.8, 1])
        for index in range(self.random.randint(3, 8)):
            foot = self.low + np.array([index * pitch, self.size[1]])
            top = foot + np.array([share * pitch, -self.random.random() * self.size[1]])
            self.sheet.box(foot, top, self.ink)
            self.sheet.box(foot + np.array([1, -1]), top + np.array([-1, 1]), self.fill)

    def _icon(self) -> None:
        radius = self.text * self.random.uniform(1.3, 5)
        corners = [[self.random.uniform(-1, 1) for _ in range(2)] for _ in range(5)]
        self.sheet.disc(self.low, radius, self.fill)
        self.sheet.polygon(self.low + radius * np.array(corners), self.ink)

    def _photograph(self) -> None:
        left, top = (self.low.clip(0) * 3).astype(int)
        width, height = (self.size * 3).astype(int)
        window = self.sheet.colours[top : top + height, left : left + width]
        count = self.random.randint(3, 25)
        noise = np.frombuffer(self.random.randbytes(3 * count**2), np.uint8).reshape(
            count, count, 3
        )
        window[:] = cv2.resize(noise, window.shape[1::-1])
