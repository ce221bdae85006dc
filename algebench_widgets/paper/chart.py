"""A figure with typeset labels, as SVG, PNG or PDF."""

import io
from pathlib import Path
from typing import Any, get_args

from PIL import Image

from algebench_widgets.errors import InputError
from algebench_widgets.figure import svg
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.picture import still_of
from algebench_widgets.files import PathLike, as_path, write_atomically
from algebench_widgets.paper.prose import prose
from algebench_widgets.paper.typeset import Format, typeset

_TEMPLATE = """
#set page(width: data.chart.width * 1pt, height: auto, margin: 0pt)
#if data.heading.len() > 0 {
  pad(x: 20pt, top: 16pt, stack(spacing: 10pt, ..data.heading.map(((size, line)) => {
    text(size: size * 1pt, show-prose(line))
  })))
}
#block(above: 4pt, show-chart(data.chart))
"""
_THUMBNAIL = """
#set page(width: auto, height: auto, margin: 0pt)
#show-chart(data, width: 240pt)
"""
_SMALL_LETTERING, _THUMBNAIL_COLORS = 1.7, 64


def chart(figure: Figure) -> dict[str, Any]:
    """What `show-chart` takes in a template."""
    still = still_of(figure)
    return {
        "svg": svg.document(still.width, still.height, "", still.shapes),
        "width": still.width,
        "height": still.height,
        "labels": [label._asdict() | {"prose": prose(label.prose)} for label in still.labels],
    }


def small_chart(figure: Figure) -> dict[str, Any]:
    """With lettering that can still be read at a third of the size."""
    whole = chart(figure)
    for label in whole["labels"]:
        label["y"] += 0.5 * (_SMALL_LETTERING - 1) * label["size"]
        label["size"] *= _SMALL_LETTERING
    return whole


def to_thumbnail(figure: Figure) -> bytes:
    """A PNG of a few kilobytes, for a file that holds hundreds."""
    picture = Image.open(io.BytesIO(typeset(_THUMBNAIL, small_chart(figure), "png")))
    written = io.BytesIO()
    picture.convert("RGB").quantize(_THUMBNAIL_COLORS).save(written, "png")
    return written.getvalue()


def to_image(title: str, figure: Figure, format: Format) -> bytes:
    heading = [(size, prose(line)) for size, line in ((20, title), (16, figure.caption)) if line]
    return typeset(_TEMPLATE, {"heading": heading, "chart": chart(figure)}, format)


def write_image(path: PathLike, title: str, figure: Figure) -> Path:
    """In the format that the name ends with."""
    name = as_path(path).name
    for format in get_args(Format):
        if name.lower().endswith(f".{format}"):
            return write_atomically(path, to_image(title, figure, format))
    raise InputError(f"Cannot tell which kind of picture {name!r} is. End it .svg, .png or .pdf.")
