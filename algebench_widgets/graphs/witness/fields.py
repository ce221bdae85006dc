"""The fields of the evidence in one shape, so that two readings can be compared and shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from algebench_widgets.graphs.evidence import Endpoint, Evidence
from algebench_widgets.graphs.numerals import write_number


class Item(NamedTuple):
    """One entry of a field. A part is None if it is unclear, or if the field has no such part."""

    x: float | None = None
    y: float | None = None
    word: str | None = None


Items = Sequence[Item] | None


@dataclass(frozen=True)
class Field:
    key: str  # also the kind of its marks
    label: str
    template: str  # of one item
    items: Callable[[Evidence], Items]

    def write(self, items: Items) -> str:
        if items is None:
            return "unclear"
        return ", ".join(map(self._write_item, items)) or "none"

    def is_unclear(self, items: Items) -> bool:
        return items is None or any("?" in self._write_item(item) for item in items)

    def _write_item(self, item: Item) -> str:
        x, y = ("?" if value is None else write_number(value) for value in item[:2])
        return self.template.format(x=x, y=y, word=_WORDS.get(item.word, item.word))


_WORDS: dict[str | None, str] = {
    "open": "open dot",
    "closed": "closed dot",
    "edge": "runs off the frame",
    "plain": "stops",
    None: "?",
}


def _end(end: Endpoint) -> Items:
    return None if end == Endpoint() else [Item(end.x, end.y, end.marker)]


def _xs(values: Sequence[float] | None, y: float | None = None) -> Items:
    return None if values is None else [Item(x, y) for x in values]


def _ys(values: Sequence[float] | None, x: float | None = None) -> Items:
    return None if values is None else [Item(x, y) for y in values]


def _breaks(evidence: Evidence) -> Items:
    found = evidence.discontinuities
    return None if found is None else [Item(item.x, word=item.kind) for item in found]


def _key_points(evidence: Evidence) -> Items:
    return None if evidence.key_points is None else [Item(x, y) for x, y in evidence.key_points]


SCALE_FIELDS = (
    Field(
        "x_tick", "x tick step", "{x}", lambda e: [Item(e.scale.x_tick)] if e.scale.x_tick else None
    ),
    Field(
        "y_tick", "y tick step", "{x}", lambda e: [Item(e.scale.y_tick)] if e.scale.y_tick else None
    ),
)
CURVE_FIELDS = (
    Field("left_endpoint", "Left end", "({x}, {y}) {word}", lambda e: _end(e.left_endpoint)),
    Field("right_endpoint", "Right end", "({x}, {y}) {word}", lambda e: _end(e.right_endpoint)),
    Field(
        "vertical_asymptote", "Vertical asymptotes", "x = {x}", lambda e: _xs(e.asymptotes.vertical)
    ),
    Field(
        "horizontal_asymptote",
        "Horizontal asymptotes",
        "y = {y}",
        lambda e: _ys(e.asymptotes.horizontal),
    ),
    Field("discontinuity", "Holes and jumps", "{word} at x = {x}", _breaks),
    Field("x_intercept", "x-intercepts", "({x}, 0)", lambda e: _xs(e.intercepts.x, y=0)),
    Field("y_intercept", "y-intercept", "(0, {y})", lambda e: _ys(e.intercepts.y, x=0)),
    Field("key_point", "Key points", "({x}, {y})", _key_points),
)
