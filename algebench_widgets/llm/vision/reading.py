"""Ask a model what a picture shows, without telling it what was measured."""

from contextlib import suppress
from threading import Event
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from algebench_widgets.graphs.block import (
    BlockError,
    parse_evidence_block,
    without_code_fence,
)
from algebench_widgets.graphs.calibration import Calibration, Point
from algebench_widgets.graphs.evidence import INVALID, Evidence
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.witness.testimony import Testimony
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.prompt import ModelError, Prompt
from algebench_widgets.llm.vision import prompts
from algebench_widgets.llm.vision.key_points import read_candidates, steadied

_LONGEST_REASON = 300


class _Verdict(msgspec.Struct):
    verdict: Literal["YES", "NO"]
    reason: str


def ask_for_reading(
    model: LanguageModel,
    picture: Picture,
    calibration: Calibration,
    cancelled: Event,
    *,
    ask_if_graph: bool,
) -> Testimony:
    """The model's reading. The measured calibration is used only to keep snapping to its grid."""
    name, pictures = model.name, {"picture": picture.url_for_model()}

    def ask(instructions: str, schema: dict[str, Any] | None = None) -> str:
        return model.whole_reply(Prompt(instructions, pictures=pictures, schema=schema), cancelled)

    reason, warnings = "", []
    if ask_if_graph:
        reply = ask(prompts.IS_IT_A_GRAPH, prompts.VERDICT_SCHEMA)
        try:
            verdict = msgspec.json.decode(without_code_fence(reply), type=_Verdict)
        except (msgspec.DecodeError, RecursionError):
            warnings.append("The model gave no clear YES or NO on whether this is a graph.")
        else:
            reason = verdict.reason[:_LONGEST_REASON]
            if verdict.verdict == "NO":
                return Testimony(name, INVALID, reason)

    instructions = prompts.EXTRACTION + (prompts.DARK_GUIDANCE if picture.is_dark else "")
    try:
        claims = parse_evidence_block(ask(instructions))
    except BlockError as error:
        raise ModelError(f"Its reading was malformed, and was set aside. {error}") from None
    if not claims.is_graph:
        return Testimony(name, INVALID, warnings=tuple(warnings))

    candidates: list[list[Point]] = []
    if picture.is_dark:
        try:
            candidates = read_candidates(ask(prompts.KEY_POINT_CANDIDATES))
        except ModelError as error:
            warnings.append(f"The second look at this dark picture failed. {error}")
    return Testimony(
        name, _steadied_block(claims, candidates, calibration), reason, tuple(warnings)
    )


def _steadied_block(
    claims: Evidence, candidates: list[list[Point]], calibration: Calibration
) -> str:
    ticks = claims.scale.x_tick, claims.scale.y_tick
    x_grid, y_grid = (
        (axis and axis.grid) or tick
        for axis, tick in zip((calibration.x, calibration.y), ticks, strict=True)
    )
    if claims.key_points or candidates:
        points = steadied(claims.key_points or (), candidates, (x_grid, y_grid), ticks)
        with suppress(BlockError):
            return parse_evidence_block(replace(claims, key_points=points).to_block()).to_block()
    return claims.to_block()
