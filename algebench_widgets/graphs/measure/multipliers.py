"""The note, such as 1e6, that a plotting program writes at the end of an axis of long numbers."""

import re
from collections.abc import Sequence
from functools import reduce

from algebench_widgets.graphs.measure.arrays import Box, Plane
from algebench_widgets.graphs.measure.labels import Labels
from algebench_widgets.graphs.measure.ocr import recognise
from algebench_widgets.graphs.measure.words import Word


def find_multiplier(ink: Plane, words: Sequence[Word], labels: Labels, frame: Box) -> float | None:
    """What the labels are to be multiplied by, or None if the note also shifts them."""
    unit = labels.text_height
    if labels.horizontal:
        top = labels.box.bottom
        corner = Box(frame.right - 7 * unit, top, frame.right + 2 * unit, top + 2.5 * unit)
    else:
        corner = Box(frame.left - unit, frame.top - 2.3 * unit, frame.left + 7 * unit, frame.top)
    inside = [word.outline for word in words if word.outline.within(corner) == word.outline]
    if not inside:
        return 1
    text = recognise(ink[reduce(Box.joined, inside).grown(1).window])
    text = text.replace("−", "-").replace(" ", "")
    if match := re.fullmatch(r"[1l]e(-?\d\d?)", text):
        return 10.0 ** int(match[1])
    return None if re.search(r"[\dl]e[-+]?\d|[×x]10|^[-+]\d+\.?\d*$", text) else 1
