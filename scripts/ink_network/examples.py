"""A worn picture, with the layers that the network should find in it."""

from random import Random

import cv2
import numpy as np

from algebench_widgets.graphs.geometry import Array
from algebench_widgets.graphs.measure.arrays import Plane
from algebench_widgets.graphs.measure.network import Layers
from scripts.ink_network.clutter import Clutter
from scripts.ink_network.markers import blend, log_uniform
from scripts.ink_network.plots import Plot, random_colour
from scripts.ink_network.sheet import Sheet

SMALLEST_SIDE = 256
_SPOTS = ("open", "closed", "arrow")


def make_example(random: Random) -> tuple[Plane, Plane, list[Array]]:
    """The picture, its layers from 0 to 255, and the places most worth learning from."""
    zoom = random.choice(
        [1, 1, random.uniform(0.65, 1), random.uniform(1, 1.6), random.uniform(1.3, 2.4)]
    )
    text = max(6, log_uniform(random, 8, 19) / zoom)
    width, height = (round(random.uniform(SMALLEST_SIDE + 4, 380) / zoom) for _ in range(2))
    paper = random_colour(random, (0.8, 0.97)) if random.random() < 0.2 else (255, 255, 255)
    paper = blend(paper, (0, 0, 0), random.choice([0, 0, 0, 0.1]))
    sheet = Sheet((width, height), paper, random.uniform(0.5, 2) * (random.random() < 0.08), random)
    if random.random() < 0.09:
        for _ in range(random.randint(4, 12)):
            Clutter(sheet, random, paper, text).draw()
    else:
        Plot(sheet, random, paper, text).draw()

    size = round(width * zoom), round(height * zoom)
    smoothing = cv2.INTER_NEAREST_EXACT if random.random() < 0.05 else cv2.INTER_AREA
    picture = _worn(cv2.resize(sheet.colours, sheet.size, interpolation=smoothing), random)
    picture = cv2.resize(
        picture, size, interpolation=cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    )
    stretch = np.divide(size, sheet.size)
    shapes = {
        name: [each * stretch - 0.5 for each in sheet.layers[name]] for name in Layers._fields
    }
    lettering = cv2.resize(sheet.lettering, sheet.size, interpolation=cv2.INTER_AREA)
    layers = [
        cv2.resize(lettering, size)
        if name == "text"
        else _layer(shapes[name], size, name in _SPOTS)
        for name in Layers._fields
    ]
    places = [spot[0] for name in _SPOTS for spot in shapes[name]]
    places += [path[at] for path in shapes["curve"] for at in (0, len(path) // 2, -1)]
    places += [spot[0] * stretch for spot in sheet.layers["decoy"]]
    return picture, cv2.merge(layers), places


def _layer(shapes: list[Array], size: tuple[int, int], is_spots: bool) -> Plane:
    """Lines and spots have one width, whatever the pen, and go on under whatever hides them."""
    plane = np.zeros(size[::-1], np.uint8)
    fixed = [(shape * 16).round().astype(np.int32) for shape in shapes]
    if is_spots:
        for spot in fixed:
            cv2.circle(plane, spot[0].tolist(), 52, 255, cv2.FILLED, cv2.LINE_AA, shift=4)
        return cv2.GaussianBlur(plane, (0, 0), 1)
    cv2.polylines(plane, fixed, False, 255, 1, cv2.LINE_AA, shift=4)
    return cv2.convertScaleAbs(cv2.GaussianBlur(plane, (0, 0), 0.9), alpha=2.2)


def _worn(picture: Plane, random: Random) -> Plane:
    """Blur, shadow, noise, fading and compression."""
    if random.random() < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.4, 1.1))
    if random.random() < 0.1:
        numbers = np.random.default_rng(random.getrandbits(32))
        light = cv2.resize(numbers.uniform(0.55, 1, (3, 3)), picture.shape[1::-1])
        grain = np.asarray(numbers.normal(0, random.uniform(1, 6), light.shape))
        picture = (picture * light[..., None] + grain[..., None]).clip(0, 255).astype(np.uint8)
    if random.random() < 0.12:
        contrast = random.uniform(0.3, 0.7)
        picture = cv2.convertScaleAbs(picture, alpha=contrast, beta=220 * (1 - contrast))
    if random.random() < 0.45:
        _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 95)])
        picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return picture
