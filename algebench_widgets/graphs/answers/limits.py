"""Questions about limits, asymptotes and continuity."""

import math
from collections.abc import Sequence

from algebench_widgets.graphs.answers.answer import Step, UnclearError
from algebench_widgets.graphs.answers.outline import Outline
from algebench_widgets.graphs.answers.points import value_at
from algebench_widgets.graphs.answers.sets import Solution, stories
from algebench_widgets.graphs.numerals import write_number, write_point

NO_LIMIT = "does not exist"

_SIDES = {-1: "left", 1: "right"}
_APPROACH = 45  # pixels of the curve that are lit up beside a point


def _one_sided(outline: Outline, x: float, side: int) -> tuple[Step, float | None]:
    outline.x.require_distinct(x)
    run, written = outline.run_beside(x, side), write_number(x)
    if run is None:
        return Step(f"There is no curve just {_SIDES[side]} of x = {written}."), None
    y = outline.height(run, x)
    span = sorted([x, outline.x.value(outline.x.place(x) + side * _APPROACH)])
    text = f"As x nears {written} from the {_SIDES[side]}, y goes to {write_number(y)}."
    points = (outline.pixel_of(x, y),) if math.isfinite(y) else ()
    return Step(text, points, (outline.highlight(run, *span),)), y


def _far(outline: Outline, side: int) -> Solution:
    node = outline.nodes[::side][-1]
    if not math.isinf(node.x):
        return [node.step], NO_LIMIT
    return [node.step], write_number(node.y)


def limit(outline: Outline, x: float, side: int) -> Solution:
    """From the left (-1), from the right (1), or from both (0)."""
    if math.isinf(x):
        return _far(outline, 1 if x > 0 else -1)
    if side:
        step, y = _one_sided(outline, x, side)
        return [step], NO_LIMIT if y is None else write_number(y)
    (left_step, left), (right_step, right) = (_one_sided(outline, x, each) for each in (-1, 1))
    steps = [left_step, right_step]
    if left is not None and left == right:
        return [*steps, Step("The two sides agree.")], write_number(left)
    sides = [
        f"from the {_SIDES[each]} it is {write_number(y)}"
        for each, y in ((-1, left), (1, right))
        if y is not None
    ]
    return steps, f"{NO_LIMIT} ({', '.join(sides)})" if sides else NO_LIMIT


def end_behaviour(outline: Outline) -> Solution:
    items = []
    for side in (-1, 1):
        node = outline.nodes[::side][-1]
        if node.kind == "repeats":
            items.append(f"on the {_SIDES[side]} it keeps oscillating")
        elif node.kind in ("far", "pole", "unknown"):
            items.append(f"as x → {write_number(node.x)}, y → {write_number(node.y)}")
        else:
            items.append(f"on the {_SIDES[side]} it ends at {write_point(node.x, node.y)}")
    return stories([outline.nodes[0], outline.nodes[-1]]), "; ".join(items)


def asymptotes(outline: Outline, kinds: Sequence[str]) -> Solution:
    steps, items = [], []
    for kind in kinds:
        values = getattr(outline.asymptotes, kind)
        if values is None:
            raise UnclearError(
                f"The picture does not settle whether there is a {kind} asymptote. Add it, or "
                "say that there is none, under Asymptotes."
            )
        gauge, axis = (outline.x, 0) if kind == "vertical" else (outline.y, 1)
        for value in values:
            items.append(f"{gauge.name} {gauge.equals(value)}")
            near = [
                node.pixel
                for node in outline.ends
                if node.kind in ("pole", "far") and (node.known_x, node.known_y)[axis] == value
            ]
            steps.append(Step(f"The curve closes in on the {kind} line {items[-1]}.", tuple(near)))
        if not values:
            steps.append(Step(f"The curve closes in on no {kind} line."))
    nothing = "none" if len(kinds) == 1 else "no vertical or horizontal asymptote"
    if len(kinds) > 1:
        steps.append(Step("Slanted asymptotes are not looked for."))
    return steps, ", ".join(items) or nothing


def _examine(outline: Outline, x: float) -> tuple[list[Step], str]:
    """The work, and what the graph does at x."""
    (left_step, left), (right_step, right) = (_one_sided(outline, x, side) for side in (-1, 1))
    value_steps, y = value_at(outline, x)
    steps = [left_step, right_step, *value_steps]
    limits = {limit for limit in (left, right) if limit is not None}
    if any(map(math.isinf, limits)):
        return steps, "infinite discontinuity"
    if left is None or right is None:
        side = "right" if left is None else "left"
        return steps, f"continuous from the {side}" if limits == {y} else "no curve"
    if left != right:
        return steps, "jump"
    return steps, "continuous" if y == left else "hole (removable discontinuity)"


def continuity_at(outline: Outline, x: float) -> Solution:
    steps, finding = _examine(outline, x)
    where = f"at x = {write_number(x)}"
    if finding == "continuous":
        return [*steps, Step("Both limits equal the value.")], f"continuous {where}"
    if finding.startswith("continuous"):
        return steps, f"{finding} {where}, where the domain ends"
    if finding == "no curve":
        return steps, f"not continuous {where}: the curve does not reach it"
    return steps, f"not continuous {where}: {finding}"


def breaks(outline: Outline) -> list[tuple[float, list[Step], str]]:
    """Each x at which the graph is discontinuous, with the work and what happens there."""
    places = sorted({node.x for node in outline.ends if node.kind not in ("far", "repeats")})
    examined = [(x, *_examine(outline, x)) for x in places]
    outline.require_no_strays()
    return [each for each in examined if not each[2].startswith(("no curve", "continuous"))]


def continuity(outline: Outline) -> Solution:
    steps = [Step("Look for the places where a pencil would have to leave the paper.")]
    items = []
    for x, work, finding in breaks(outline):
        steps += work
        items.append(f"at x {outline.x.equals(x)}: {finding}")
    if not items:
        steps.append(Step("There is no hole, jump or vertical asymptote."))
        return steps, "continuous on its whole domain"
    return steps, f"not continuous {'; '.join(items)}"
