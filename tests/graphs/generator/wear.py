"""What happens to a graph on its way to us: a page around it, compression, blur and tilt."""

import io
from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from tests.graphs.generator.looks import Look


def on_a_page(graph: Image.Image, look: Look, size: tuple[int, int] | None = None) -> Image.Image:
    """Inside a homework site, with a banner, a question, a table of values and a button."""
    unit = round(16 * look.zoom)
    width, height = size or (graph.width + 22 * unit, graph.height + 12 * unit)
    page = Image.new("RGB", (width, height), look.paper)
    draw = ImageDraw.Draw(page)
    draw.rectangle((0, 0, width, 3 * unit), "#20486e")
    draw.text((unit, unit), "Unit 3   Score 14 / 20", "white", font_size=unit)
    draw.line((7 * unit, 3 * unit, 7 * unit, height), look.grid_colour, 2)
    for i in range(1, 8):
        draw.text((unit, (2 * i + 2) * unit), f"Task {i}", look.ink, font_size=unit)
    draw.text(
        (9 * unit, 4 * unit), "12. Find f(2) and f(-1) from the graph.", look.ink, font_size=unit
    )
    page.paste(graph, (9 * unit, 6 * unit))
    for row, cells in enumerate([("x", "h(x)"), *((str(x), str(3 * x + 1)) for x in range(-2, 3))]):
        for column, cell in enumerate(cells):
            x, y = graph.width + (11 + 4 * column) * unit, (9 + 2 * row) * unit
            draw.rectangle((x, y, x + 4 * unit, y + 2 * unit), outline=look.ink)
            draw.text((x + 2 * unit, y + unit), cell, look.ink, anchor="mm", font_size=unit)
    top = graph.height + 7 * unit
    draw.rounded_rectangle((9 * unit, top, 15 * unit, top + 2 * unit), 6, "#2f6fde")
    return page


def _compressed(image: Image.Image, look: Look, random: Random) -> Image.Image:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=random.randint(40, 75))
    return Image.open(file).convert("RGB")


def _blurred(image: Image.Image, look: Look, random: Random) -> Image.Image:
    return image.filter(ImageFilter.GaussianBlur(random.uniform(0.5, 0.9) * look.zoom))


def _tilted(image: Image.Image, look: Look, random: Random) -> Image.Image:
    angle = random.choice([-1, 1]) * random.uniform(0.4, 3)
    return image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=look.paper)


def _faded(image: Image.Image, look: Look, random: Random) -> Image.Image:
    return ImageEnhance.Contrast(image).enhance(random.uniform(0.3, 0.5))


def _shrunk(image: Image.Image, look: Look, random: Random) -> Image.Image:
    scale = random.uniform(0.7, 0.85) / look.zoom
    size = round(image.width * scale), round(image.height * scale)
    return image.resize(size, Image.Resampling.LANCZOS)


WEAR: dict[str, Callable[[Image.Image, Look, Random], Image.Image]] = {
    "tilted": _tilted,
    "shrunk": _shrunk,
    "blurred": _blurred,
    "faded": _faded,
    "compressed": _compressed,
}
