"""The two steps from a picture to evidence: measure the pixels, then apply the scale."""

import platform
import sys
from collections.abc import Callable

from algebench_widgets.errors import MissingExtraError
from algebench_widgets.graphs.derive import derive_evidence
from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.graphs.image import ImageSource, load_image
from algebench_widgets.graphs.reading import Reading

# Called before each stage with its name and the share of the work done. It cancels by raising.
Progress = Callable[[str, float], None]

_NO_BUILD = (
    "Reading a picture of a graph needs onnxruntime, which has no build for an Intel Mac with "
    "Python 3.14 or later. Install algebench-widgets under Python 3.13 to read pictures."
)


def extract_evidence(image: ImageSource, *, curve: int = 0) -> Evidence:
    """Measure a picture of a graph, offline.

    >>> evidence = extract_evidence("homework.png")  # doctest: +SKIP
    >>> evidence.intercepts.x  # doctest: +SKIP
    (-1.0, 3.0)
    >>> print(evidence.to_block())  # doctest: +SKIP

    `image` is a path, bytes or a PIL image, of up to 25 MB and 40 megapixels. Where the picture
    holds several curves (`evidence.curve_count`), `curve` picks one, counting from 0.
    """
    return derive_evidence(read_picture(image), curve=curve)


def read_picture(image: ImageSource, progress: Progress | None = None) -> Reading:
    """Find the axes, tick labels, curves and marks of a picture, in pixels."""
    picture = load_image(image)
    try:
        from algebench_widgets.graphs.measure import measure
    except ImportError as error:
        if (sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info >= (
            3,
            14,
        ):
            raise MissingExtraError(_NO_BUILD) from error
        raise MissingExtraError.needed_for("Reading a picture of a graph", "graphs") from error
    return measure(picture, progress or (lambda stage, done: None))
