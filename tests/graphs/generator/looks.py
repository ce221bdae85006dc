"""How a scene is drawn: renderer, colours, fonts, grid and markers."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import matplotlib

# These come with Matplotlib, so a seed gives the same picture on every machine.
FONT_FOLDER = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSansMono", "STIXGeneral", "cmss10")
_PENS = ("#1f77b4", "#c0392b", "#2e8b57", "#6a3d9a", "#e67e22", "#0b3c78", "#d6249f", "#008b8b")
_NIGHT_PENS = ("#6cb6ff", "#ff8a80", "#7ee787", "#ffd866", "#d2a8ff")


@dataclass(frozen=True)
class Look:
    """Sizes are in pixels, before `zoom`."""

    renderer: str = "pillow"  # or "matplotlib"
    cell: tuple[float, float] = (44, 44)  # the size of a tick step
    zoom: float = 1
    paper: str = "#ffffff"
    panel: str = "#ffffff"
    ink: str = "#111111"
    grid_colour: str = "#cccccc"
    pen: str = "#1f77b4"
    dot_colour: str | None = None  # for marked points, if not the pen's
    guide_colour: str = "#777777"
    grid: str = "solid"  # "none", "dashed" or "fine"
    boxed: bool = False  # labels along a frame, not along the axes
    font: str = "DejaVuSans"
    font_size: float = 13
    labelled: bool = True
    axis_width: float = 1.3
    pen_width: float = 2.5
    dot_radius: float = 5
    head: str = "filled"  # "open" or "swept"
    head_length: float = 13
    dashes: tuple[float, float] = (6, 4)
    solid_measures: bool = False
    caption: str = ""


def make_look(random: Random, *, plain: bool = False, dark: bool = False) -> Look:
    """A plain look keeps to a coloured curve on light paper."""
    width = random.uniform(1.7, 3.3)
    cell = random.uniform(32, 58)
    look = Look(
        renderer=random.choice(["pillow", "matplotlib"]),
        cell=(cell, cell * random.choice([1, 1, 0.85, 1.15])),
        zoom=random.choice([1, 1, 1.25, 1.5, 2]),
        ink=random.choice(["#000000", "#222222", "#444444"]),
        grid_colour=random.choice(["#b0b0b0", "#cccccc", "#e2e2e2", "#b8d8ea"]),
        pen=random.choice(_PENS),
        guide_colour=random.choice(["#777777", "#222222", "#e0781f", "#cc2222"]),
        grid=random.choice(["none", "solid", "solid", "dashed", "fine"]),
        boxed=random.random() < 0.35,
        font=random.choice(_FONTS),
        font_size=random.uniform(11, 15),
        axis_width=random.uniform(1, 1.7),
        pen_width=width,
        dot_radius=width + random.uniform(2, 3.5),
        head=random.choice(["filled", "open", "swept"]),
        head_length=2 * width + random.uniform(6, 9),
        dashes=random.choice([(6, 4), (4, 3), (9, 5), (2, 3)]),
        solid_measures=random.random() < 0.3,
        caption=random.choice(["", "", "y = f(x)", "g"]),
    )
    if look.boxed and look.grid != "none" and random.random() < 0.4:
        look = replace(look, panel="#ebebeb", grid_colour="#ffffff")
    if dark:
        paper = random.choice(["#000000", "#1e1e1e", "#0d1b2a"])
        look = replace(look, paper=paper, panel=paper, ink="#dddddd", grid_colour="#3c4148")
        look = replace(look, pen=random.choice(_NIGHT_PENS), guide_colour="#aaaaaa")
    if not plain and random.random() < 0.25:
        look = replace(look, pen=look.ink, pen_width=max(width, 1.5 * look.axis_width))
    if not plain and random.random() < 0.25:
        look = replace(look, dot_colour=look.ink)
    return look
