"""The rows of the evidence table: each field, and its source (pixels, model or user)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.confidence import CONFIDENT
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.curve import SAME_POINT
from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.graphs.witness.checks import (
    AGREEMENT,
    LOOSE_AGREEMENT,
    are_close,
    is_on_curve,
    pixel_of,
)
from algebench_widgets.graphs.witness.fields import CURVE_FIELDS, SCALE_FIELDS, Field, Item, Items
from algebench_widgets.graphs.witness.testimony import Testimony
from algebench_widgets.records import Record

Status = Literal[
    "measured", "doubtful", "confirmed", "model only", "disputed", "corrected", "unclear"
]
Shape = Literal["point", "vertical", "horizontal"]

_SCALE_AGREEMENT = 0.02


class Claim(Record, frozen=True):
    """Something that the model says and the pixels did not find, placed in the picture."""

    text: str
    pixel: Pixel
    shape: Shape


class Finding(Record, frozen=True):
    """One row of the evidence table. `model_text` is the model's value, where that differs."""

    field: str
    label: str
    text: str
    status: Status
    model_text: str | None = None
    pixels: tuple[Pixel, ...] = ()
    claims: tuple[Claim, ...] = ()


def findings(own: Corrected, filled: Corrected, testimony: Testimony | None) -> tuple[Finding, ...]:
    """`own` is the reading with the user's corrections; `filled` adds what the model supplied."""
    rows = _Comparison(own, filled, testimony.claims if testimony else None).rows(testimony)
    doubtful = [name for name, sure in filled.evidence.confidences.items() if sure < CONFIDENT]
    return tuple(
        replace(row, status="doubtful")
        if row.status == "measured" and row.field in doubtful
        else row
        for row in rows
    )


@dataclass(frozen=True)
class _Comparison:
    own: Corrected
    filled: Corrected
    claims: Evidence | None

    def rows(self, testimony: Testimony | None) -> Iterator[Finding]:
        is_graph = self.own.evidence.is_graph
        verdicts = {True: "yes", False: "no"}
        if "is_graph" in self.own.touched_fields:
            yield Finding("is_graph", "A graph?", "yes", "corrected")
        elif testimony and self.claims and self.claims.is_graph != is_graph:
            said = f"{verdicts[not is_graph]}. {testimony.reason}".strip()
            yield Finding("is_graph", "A graph?", verdicts[is_graph], "disputed", said)
        if is_graph:
            yield from map(self._scale_row, SCALE_FIELDS)
            for field in CURVE_FIELDS:
                yield from self._curve_rows(field)

    def _said(self, field: Field) -> Items:
        return field.items(self.claims) if self.claims and self.claims.is_graph else None

    def _scale_row(self, field: Field) -> Finding:
        own, items, said = (
            field.items(self.own.evidence),
            field.items(self.filled.evidence),
            self._said(field),
        )
        axis = getattr(self.filled.calibration, field.key[0])
        text = "logarithmic" if axis and axis.log else field.write(items)
        agrees = bool(items and said) and all(
            math.isclose(a.x or 0, b.x or 0, rel_tol=_SCALE_AGREEMENT)
            for a, b in zip(items or (), said or (), strict=True)
        )
        status: Status
        if field.key in self.own.touched_fields:
            status, said = "corrected", None
        elif not said or (axis and axis.log):
            status, said = ("unclear" if text == "unclear" else "measured"), None
        elif own is None:
            status = "model only"
        else:
            status = "confirmed" if agrees else "disputed"
        model_text = field.write(said) if said and not agrees else None
        return Finding(field.key, field.label, text, status, model_text)

    def _curve_rows(self, field: Field) -> Iterator[Finding]:
        evidence = self.filled.evidence
        items, said = field.items(evidence), self._said(field)
        pixels = tuple(mark.pixel for mark in evidence.marks if mark.kind == field.key)
        extra = [
            claim for claim in said or () if not any(self._agree(i, claim) for i in items or ())
        ]
        missed = [item for item in items or () if not any(self._agree(item, c) for c in said or ())]
        unmarked: list[Item] = []
        if field.key == "key_point":  # a model may name more points, or fewer, than are marked
            unmarked = [claim for claim in extra if self._is_on_curve(claim)]
            extra = [claim for claim in extra if claim not in unmarked]
            said = None if missed and not extra else said
        differs = said is not None and bool(extra or missed or (items is None))
        if self._is_users(field, pixels):
            yield Finding(field.key, field.label, field.write(items), "corrected", pixels=pixels)
        else:
            status = self._status(field, items, said, extra, differs)
            shown = extra if field.key == "key_point" else said
            model_text = field.write(shown) if differs else None
            claims = self._placed(field, extra)
            yield Finding(
                field.key, field.label, field.write(items), status, model_text, pixels, claims
            )
        if unmarked:
            claims = self._placed(field, unmarked)
            yield Finding(
                "model_point",
                "Also on the curve",
                field.write(unmarked),
                "model only",
                claims=claims,
            )

    def _status(
        self, field: Field, items: Items, said: Items, extra: Sequence[Item], differs: bool
    ) -> Status:
        is_checkable = (
            self.filled.calibration.x is not None and self.filled.calibration.y is not None
        )
        if differs and items is not None and (is_checkable or not field.is_unclear(items)):
            return "disputed"
        if differs:
            off_curve = [c for c in extra if None not in c[:2] and not self._is_on_curve(c)]
            return "disputed" if is_checkable and off_curve and self.filled.curve else "model only"
        if items != field.items(self.own.evidence):
            return "model only"
        if field.is_unclear(items):
            return "unclear"
        return "measured" if field.is_unclear(said) else "confirmed"

    def _is_users(self, field: Field, pixels: Sequence[Pixel]) -> bool:
        kind = {"key_point": "dot", "discontinuity": "hole"}.get(
            field.key, field.key.removesuffix("_asymptote")
        )
        if f"{self.own.curve_index}:{kind}" in self.own.touched_fields:
            return True
        curve, places = self.own.curve, list(pixels)
        if field.key == "discontinuity" and curve:
            places = [stroke.points[end] for stroke in curve.strokes for end in (0, -1)][1:-1]
        return any(math.dist(a, b) <= SAME_POINT for a in places for b in self.own.touched_pixels)

    def _agree(self, item: Item, claim: Item) -> bool:
        """A part that either leaves unclear agrees with anything."""
        ticks = LOOSE_AGREEMENT if item.word in ("arrow", "edge") else AGREEMENT
        axes = self.filled.calibration.x, self.filled.calibration.y
        return (None in (item.word, claim.word) or item.word == claim.word) and all(
            axis is None or ours is None or theirs is None or are_close(axis, ours, theirs, ticks)
            for axis, ours, theirs in zip(axes, item[:2], claim[:2], strict=True)
        )

    def _is_on_curve(self, claim: Item) -> bool:
        x, y = claim[:2]
        return x is not None and y is not None and is_on_curve(self.filled, (x, y))

    def _placed(self, field: Field, items: Sequence[Item]) -> tuple[Claim, ...]:
        width, height = self.filled.reading.size
        middle_x, middle_y = self.filled.calibration.to_graph((width / 2, height / 2))
        claims = []
        for item in items:
            x, y = (
                (middle_x if item.x is None else item.x),
                (middle_y if item.y is None else item.y),
            )
            pixel = None if x is None or y is None else pixel_of(self.filled, (x, y))
            if pixel and item[:2] != (None, None):
                shape: Shape = (
                    "horizontal" if item.x is None else "vertical" if item.y is None else "point"
                )
                claims.append(Claim(field.write([item]), pixel, shape))
        return tuple(claims)
