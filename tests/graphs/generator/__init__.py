"""Seeded pictures of graphs, with exact truth.

>>> case = make_case("medium", seed=7)
>>> faults(case.truth, extract_evidence(case.image).to_dict())
{}

For a picture of your own choosing, use `draw_scene(scene, Look(...))` or `plotted(...)`.
"""

from dataclasses import dataclass, replace
from random import Random

from PIL import Image

from tests.graphs.generator.drawing import draw_scene
from tests.graphs.generator.looks import Look, make_look
from tests.graphs.generator.others import OTHERS, draw_other, plotted
from tests.graphs.generator.scenes import KINDS, Scene, make_scene
from tests.graphs.generator.truth import Json, faults, truth_of
from tests.graphs.generator.wear import WEAR, on_a_page

__all__ = [
    "KINDS",
    "OTHERS",
    "TIERS",
    "WEAR",
    "Case",
    "Look",
    "Scene",
    "draw_other",
    "draw_scene",
    "faults",
    "make_case",
    "make_scene",
    "on_a_page",
    "plotted",
    "truth_of",
]

TIERS = ("easy", "medium", "hard", "unlabelled", "nongraph")
_EASY_KINDS = ("endless", "bounded", "root")
_STEPS = (1, 1, 1, 2, 5, 10, 0.5)


@dataclass(frozen=True)
class Case:
    image: Image.Image
    truth: Json  # as in `Evidence.to_dict()`, but `trace` has a list of points for each piece
    tags: tuple[str, ...]
    scene: Scene | None = None  # its pieces, with the marker at each end, in tick steps


def make_case(tier: str, seed: int) -> Case:
    """Easy is clean. Medium adds breaks, guides, black curves and pages; hard, dark and wear."""
    random = Random(f"{tier} {seed}")
    if tier == "nongraph":
        kind = list(OTHERS)[seed % len(OTHERS)]
        return Case(draw_other(kind, random), {"is_graph": False}, (kind,))

    is_plain = tier in ("easy", "unlabelled")
    kinds = _EASY_KINDS if is_plain else list(KINDS)
    kind = kinds[seed % len(kinds)]
    scene = make_scene(kind, random)
    look = make_look(random, plain=is_plain, dark=tier == "hard" and random.random() < 0.4)
    look = replace(look, labelled=tier != "unlabelled")
    steps = random.choice(_STEPS), random.choice(_STEPS)
    image, truth = draw_scene(scene, look, steps), truth_of(scene, steps)
    tags = [kind, look.renderer, look.font, f"{look.grid} grid"]
    if not is_plain and random.random() < 0.2:
        image = on_a_page(image, look)
        tags.append("page")
    if tier == "hard":
        chosen = random.sample(list(WEAR), random.randint(1, 2))
        for name in filter(chosen.__contains__, WEAR):
            image = WEAR[name](image, look, random)
            tags.append(name)
    return Case(image, truth if look.labelled else _without_numbers(truth), tuple(tags), scene)


def _without_numbers(truth: Json) -> Json:
    ends = {key: truth[key] | {"x": None, "y": None} for key in ("left_endpoint", "right_endpoint")}
    return {"is_graph": True, "scale": {"x_tick": None, "y_tick": None}, **ends}
