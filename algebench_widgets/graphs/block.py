"""Parse the GRAPH_EVIDENCE text block that `Evidence.to_block` and vision models write."""

import re
from collections.abc import Callable
from typing import Literal, TypeVar, cast, get_args

from algebench_widgets.errors import InputError
from algebench_widgets.graphs.calibration import Point
from algebench_widgets.graphs.evidence import (
    HEADER,
    INVALID,
    Asymptotes,
    Discontinuity,
    Endpoint,
    Evidence,
    Intercepts,
    Scale,
    Values,
)
from algebench_widgets.graphs.numerals import parse_number
from algebench_widgets.graphs.reading import Marker

MAX_BLOCK_LENGTH = 100_000

_MANDATORY = (
    "LEFT_ENDPOINT",
    "RIGHT_ENDPOINT",
    "ASYMPTOTES",
    "DISCONTINUITIES",
    "SCALE",
    "CONFIDENCE",
)
_OPTIONAL = ("INTERCEPTS", "KEY_POINTS")

Parsed = TypeVar("Parsed")


class BlockError(InputError):
    """A text is not a well-formed GRAPH_EVIDENCE block."""


def parse_evidence_block(text: str) -> Evidence:
    """Read a `GRAPH_EVIDENCE` block, or "INVALID_GRAPH", as `Evidence.to_block()` writes them.

    >>> parse_evidence_block('''GRAPH_EVIDENCE:
    ...   LEFT_ENDPOINT: x=-3, y=0, marker=open
    ...   RIGHT_ENDPOINT: x=1, y=unclear, marker=closed
    ...   ASYMPTOTES: none
    ...   DISCONTINUITIES: none
    ...   SCALE: x_tick=1, y_tick=1
    ...   CONFIDENCE: 0.9''').right_endpoint
    Endpoint(x=1.0, y=None, marker='closed')

    Those six fields are mandatory, `INTERCEPTS` and `KEY_POINTS` are optional, and any other
    upper-case field is ignored. Everything else raises an `InputError` that names the fault.
    """
    lines = _lines(text)
    if lines == [INVALID]:
        return Evidence(is_graph=False)
    fields = _fields(lines)

    def read(name: str, parser: Callable[[str], Parsed]) -> Parsed:
        try:
            return parser(fields.get(name, "unclear").lower())
        except BlockError as error:
            raise BlockError(f"{name}: {error}") from None

    return Evidence(
        is_graph=True,
        scale=read("SCALE", _scale),
        left_endpoint=read("LEFT_ENDPOINT", _endpoint),
        right_endpoint=read("RIGHT_ENDPOINT", _endpoint),
        asymptotes=Asymptotes(*read("ASYMPTOTES", _by_axis)),
        discontinuities=read("DISCONTINUITIES", _discontinuities),
        intercepts=Intercepts(*read("INTERCEPTS", _by_axis)),
        key_points=read("KEY_POINTS", _key_points),
        confidence=read("CONFIDENCE", _confidence),
    )


def without_code_fence(text: str) -> str:
    """Models often wrap a reply in a Markdown fence, whatever they are told."""
    fenced = re.fullmatch(r"```\w*\r?\n(.*)```", text.strip(), re.DOTALL)
    return fenced[1] if fenced else text


def _lines(text: str) -> list[str]:
    if not isinstance(text, str):
        raise BlockError(f"Expected the text of a block, not {type(text).__name__}.")
    if len(text) > MAX_BLOCK_LENGTH:
        raise BlockError(f"The block is longer than {MAX_BLOCK_LENGTH:,} characters.")
    lines = without_code_fence(text.removeprefix("\ufeff")).splitlines()
    return [line.strip() for line in lines if line.strip()]


def _fields(lines: list[str]) -> dict[str, str]:
    if not lines or lines[0].removesuffix(":") != HEADER:
        raise BlockError(f"The text must start with {HEADER}, or be just {INVALID}.")
    fields: dict[str, str] = {}
    for line in lines[1:]:
        name, colon, value = line.partition(":")
        if not colon or not re.fullmatch(r"[A-Z][A-Z0-9_]*", name) or name in (HEADER, INVALID):
            raise BlockError(f"Expected FIELD: value, not {line[:60]!r}.")
        if name in fields and name in _MANDATORY + _OPTIONAL:
            raise BlockError(f"{name} is given twice.")
        fields[name] = value.strip()
    if missing := [name for name in _MANDATORY if name not in fields]:
        raise BlockError(f"The block lacks {', '.join(missing)}.")
    return fields


def _pairs(text: str, *keys: str) -> list[str]:
    """The values in "a=1, b=2", which must have exactly these keys."""
    if text == "unclear":
        return [text] * len(keys)
    inner = text[1:-1] if text.startswith("(") and text.endswith(")") else text
    pairs = [[side.strip() for side in pair.split("=")] for pair in inner.split(",")]
    if sorted(pair[0] for pair in pairs) != sorted(keys) or any(len(pair) != 2 for pair in pairs):
        expected = ", ".join(f"{key}=…" for key in keys)
        raise BlockError(f"expected {expected}, not {text[:60]!r}.")
    values = {key: value for key, value in pairs}  # noqa: C416 (dict() wants tuples)
    return [values[key] for key in keys]


def _items(text: str) -> list[str]:
    return [] if text == "none" else [item.strip() for item in text.removesuffix(";").split(";")]


def _number(text: str) -> float | None:
    value = parse_number(text)
    if value is None and text != "unclear":
        raise BlockError(f"{text[:60]!r} is neither a number nor 'unclear'.")
    return value


def _word(text: str, words: tuple[str, ...]) -> str | None:
    if text not in (*words, "unclear"):
        raise BlockError(f"{text[:60]!r} is not one of {', '.join(words)} or unclear.")
    return None if text == "unclear" else text


def _endpoint(text: str) -> Endpoint:
    x, y, marker = _pairs(text, "x", "y", "marker")
    return Endpoint(_number(x), _number(y), cast("Marker | None", _word(marker, get_args(Marker))))


def _scale(text: str) -> Scale:
    steps = [_number(step) for step in _pairs(text, "x_tick", "y_tick")]
    if any(step is not None and step <= 0 for step in steps):
        raise BlockError("a tick step must be positive.")
    return Scale(*steps)


def _by_axis(text: str) -> tuple[Values, Values]:
    if text == "unclear":
        return None, None
    found: dict[str, list[float | None]] = {"x": [], "y": []}
    for item in _items(text):
        axis, _, value = (side.strip() for side in item.partition("="))
        if axis not in found:
            raise BlockError(f"expected x=… or y=…, not {item[:60]!r}.")
        if value != "none":
            found[axis].append(_number(value))
    xs, ys = (None if None in v else cast(Values, tuple(v)) for v in found.values())
    return xs, ys


def _discontinuities(text: str) -> tuple[Discontinuity, ...] | None:
    if text == "unclear":
        return None
    pairs = (_pairs(item, "x", "kind") for item in _items(text))
    return tuple(
        Discontinuity(_number(x), cast('Literal["hole", "jump"]', _word(kind, ("hole", "jump"))))
        for x, kind in pairs
    )


def _key_points(text: str) -> tuple[Point, ...] | None:
    points = [[_number(value) for value in _pairs(item, "x", "y")] for item in _items(text)]
    known = tuple((x, y) for x, y in points if x is not None and y is not None)
    return known if len(known) == len(points) else None


def _confidence(text: str) -> float:
    value = _number(text) or 0.0
    if not 0 <= value <= 1:
        raise BlockError("it must lie between 0 and 1.")
    return value
