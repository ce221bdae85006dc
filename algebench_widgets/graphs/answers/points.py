"""Questions about points: values, solutions, intercepts and extrema."""

import math
from collections.abc import Sequence
from itertools import pairwise

from algebench_widgets.graphs.answers.answer import Step, UnclearError
from algebench_widgets.graphs.answers.outline import Node, Outline
from algebench_widgets.graphs.answers.sets import Solution, in_view, range_of, stories
from algebench_widgets.graphs.numerals import write_number, write_point, write_set
from algebench_widgets.notation.intervals import Interval, union

_EXTREMA = {1: "maximum", -1: "minimum"}


def value_at(outline: Outline, x: float) -> tuple[list[Step], float | None]:
    """The work, and the value of the function, or None where it is undefined."""
    outline.x.require_distinct(x)
    for stray in outline.strays:
        if stray.x == x:
            raise UnclearError(stray.doubt, stray.pixel)
    here = [node for node in outline.ends + outline.dots + outline.marked if node.known_x == x]
    reached = {node.y for node in here if node.is_reached}
    if len(reached) > 1:
        raise UnclearError(
            f"Two closed dots lie at x = {write_number(x)}. Click one and make it open.",
            *(node.pixel for node in here),
        )
    if reached:
        return stories(here), reached.pop()
    left, right = outline.run_beside(x, -1), outline.run_beside(x, 1)
    if here or left is None or right is None:
        nothing = Step(f"No point of the graph has x = {write_number(x)}.")
        return [*stories(here), nothing], None
    y = outline.height(left, x)
    text = f"At x = {write_number(x)}, the curve is at height y {outline.y.equals(y)}."
    return [Step(text, (outline.pixel_of(x, y),))], y


def value(outline: Outline, name: str, x: float) -> Solution:
    steps, y = value_at(outline, x)
    result = "is undefined" if y is None else outline.y.equals(y)
    return steps, f"{name}({write_number(x)}) {result}"


def y_intercept(outline: Outline) -> Solution:
    steps, y = value_at(outline, 0.0)
    opening = Step("The y-intercept is where the graph meets the y axis, at x = 0.")
    return [opening, *steps], "none" if y is None else write_point(0, y)


def solutions(outline: Outline, y: float) -> tuple[list[Step], list[Interval[float]], int]:
    """The work, the solutions of f(x) = y in the picture, and how many more lie beyond it."""
    outline.require_no_strays()
    outline.y.require_distinct(y)
    steps: list[Step] = []
    found: list[Interval[float]] = []
    hidden = 0
    for run in outline.runs:
        start, end = run.start, run.end
        if not run.direction and start.y == y:
            found.append(Interval.between((start.x, start.is_reached), (end.x, end.is_reached)))
            text = f"The curve lies along it on {write_set(found[-1:])}."
            steps.append(Step(text, paths=(outline.highlight(run),)))
        elif min(start.y, end.y) < y < max(start.y, end.y):
            x = outline.crossing(run, y)
            if x is None:
                hidden += 1
                steps.append(
                    Step(
                        "The curve will cross it beyond the picture.",
                        paths=(outline.highlight(run),),
                    )
                )
            else:
                found.append(Interval.point(x))
                text = f"The curve crosses it at x {outline.x.equals(x)}."
                steps.append(Step(text, (outline.pixel_of(x, y),)))
    level = [node for node in outline.nodes + outline.dots if node.y == y]
    found += [Interval.point(node.x) for node in level if node.is_reached]
    steps += stories(node for node in level if node.kind != "turn")
    steps += [
        Step(f"The curve turns on it at x {outline.x.equals(node.x)}.", (node.pixel,))
        for node in level
        if node.kind == "turn"
    ]
    return steps or [Step("The graph never meets it.")], list(union(found)), hidden


def _listing(outline: Outline, items: list[str], hidden: int) -> str:
    if hidden:
        items = [*items, f"{'and ' if items else ''}{hidden} beyond the picture"]
    return in_view(outline, ", ".join(items) or "none")


def _write_x(outline: Outline, part: Interval[float]) -> str:
    if part.low == part.high:
        return f"x {outline.x.equals(part.low)}"
    return f"every x in {write_set([part])}"


def solve(outline: Outline, y: float) -> Solution:
    steps, found, hidden = solutions(outline, y)
    opening = Step(f"Follow the horizontal line y = {write_number(y)}.")
    return [opening, *steps], _listing(outline, [_write_x(outline, x) for x in found], hidden)


def x_intercepts(outline: Outline) -> Solution:
    steps, found, hidden = solutions(outline, 0.0)
    items = [
        write_point(part.low, 0) if part.low == part.high else _write_x(outline, part)
        for part in found
    ]
    return [Step("Follow the x axis, where y = 0."), *steps], _listing(outline, items, hidden)


def turns(outline: Outline, kinds: Sequence[int]) -> list[tuple[Node, int]]:
    """Each local maximum (1) or minimum (-1), with its kind."""
    outline.require_known_ends()
    return [
        (before.end, kind)
        for before, after in pairwise(outline.runs)
        if before.end.kind == "turn" and (kind := before.direction) in kinds
        if after.direction == -kind
    ]


def local_extrema(outline: Outline, kinds: Sequence[int]) -> Solution:
    steps = [Step("Look for where the curve turns. Its ends and breaks are not counted.")]
    items = []
    for node, kind in turns(outline, kinds):
        point = write_point(node.x, node.y)
        change = "rising to falling" if kind > 0 else "falling to rising"
        steps.append(Step(f"At {point} it turns from {change}.", (node.pixel,)))
        items.append(f"local {_EXTREMA[kind]} at {point}")
    if not items:
        return steps, "no local " + " or ".join(_EXTREMA[kind] for kind in kinds)
    return steps, in_view(outline, ", ".join(items))


def absolute_extrema(outline: Outline, kinds: Sequence[int]) -> Solution:
    heights = union(range_of(outline))
    steps = [Step(f"The range is {write_set(heights)}.")]
    items = []
    for kind in kinds:
        lowest, highest = heights[0], heights[-1]
        y, is_reached = (
            (highest.high, highest.hi_closed) if kind > 0 else (lowest.low, lowest.lo_closed)
        )
        nodes = [node for node in outline.nodes + outline.dots if node.y == y]
        if not is_reached:
            steps += stories(nodes)
            items.append(f"no absolute {_EXTREMA[kind]}")
            continue
        where = ", ".join(_write_x(outline, part) for part in solutions(outline, y)[1])
        text = (
            f"The {'highest' if kind > 0 else 'lowest'} the graph gets is y {outline.y.equals(y)}."
        )
        steps.append(
            Step(text, tuple(n.pixel for n in nodes if n.is_reached and math.isfinite(n.x)))
        )
        items.append(f"absolute {_EXTREMA[kind]} {write_number(y)} at {where}")
    return steps, in_view(outline, "; ".join(items))


def extrema(outline: Outline, kinds: Sequence[int]) -> Solution:
    """For a question that says neither local nor absolute."""
    absolute_steps, absolute = absolute_extrema(outline, kinds)
    local_steps, local = local_extrema(outline, kinds)
    if local.startswith("no "):
        return absolute_steps, absolute
    return absolute_steps + local_steps, f"{absolute}; {local}"
