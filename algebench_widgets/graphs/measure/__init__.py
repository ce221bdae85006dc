"""Measure a picture, one stage to a file. Only this package needs the `graphs` extra."""

from collections.abc import Callable

from PIL import Image

from algebench_widgets.graphs.reading import Reading


def measure(image: Image.Image, progress: Callable[[str, float], None]) -> Reading:
    raise NotImplementedError
