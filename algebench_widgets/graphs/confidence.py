"""How sure each field of the evidence is. A doubt lowers only the fields that it bears on."""

import math
from collections.abc import Iterable, Sequence
from typing import get_args

from algebench_widgets.graphs.evidence import FieldName, Mark
from algebench_widgets.graphs.reading import Doubt, TracedCurve

CONFIDENT = 0.8
NEARBY = 12.0  # pixels between a doubt and the mark that it is about

_FIELDS: tuple[FieldName, ...] = get_args(FieldName)
_ON_THE_CURVE = tuple(name for name in _FIELDS if not name.endswith("_tick"))


def field_confidences(
    doubts: Iterable[Doubt], curve: TracedCurve, marks: Sequence[Mark]
) -> dict[FieldName, float]:
    confidences = dict.fromkeys(_FIELDS, 1.0)
    for doubt in doubts:
        for name in _fields_in(doubt, curve, marks):
            confidences[name] *= doubt.factor
    return {name: round(value, 2) for name, value in confidences.items()}


def _fields_in(doubt: Doubt, curve: TracedCurve, marks: Sequence[Mark]) -> set[FieldName]:
    match doubt.about:
        case "curve":
            return {*_ON_THE_CURVE}
        case "x":
            return {*_FIELDS} - {"y_tick", "horizontal_asymptote"}
        case "y":
            return {*_FIELDS} - {"x_tick", "vertical_asymptote", "discontinuity"}
        case "vertical":
            return {"vertical_asymptote"}
        case "horizontal":
            return {"horizontal_asymptote"}
    assert doubt.at
    near: set[FieldName] = {m.kind for m in marks if math.dist(m.pixel, doubt.at) <= NEARBY}
    if doubt.about == "dot":
        return {"key_point"}
    if doubt.about == "trace":
        return near | {"trace", "discontinuity"}
    outer = curve.strokes[0].points[0], curve.strokes[-1].points[-1]
    is_outer = any(math.dist(tip, doubt.at) <= NEARBY for tip in outer)
    return near if is_outer else near | {"discontinuity"}
