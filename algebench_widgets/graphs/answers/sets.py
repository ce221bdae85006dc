"""Questions whose answer is a set: domain, range, where a function rises, where it is above b."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from algebench_widgets.graphs.answers.answer import Step, UnclearError
from algebench_widgets.graphs.answers.outline import Node, Outline, Run
from algebench_widgets.graphs.numerals import write_number, write_point, write_set
from algebench_widgets.notation.intervals import Interval

Solution = tuple[list[Step], str]

_MOTIONS = {1: "rises", -1: "falls", 0: "stays level"}


def stories(nodes: Iterable[Node]) -> list[Step]:
    """A step for each node, except that the two sides of a hole share one."""
    return list({node.story: node.step for node in nodes}.values())


def in_view(outline: Outline, final: str) -> str:
    """A list taken from a repeating curve is complete only within the picture."""
    is_partial = outline.repeats and final != "none"
    return f"{final} in the part shown; the pattern repeats" if is_partial else final


def domain_of(outline: Outline) -> list[Interval[float]]:
    def bound(node: Node, side: int) -> tuple[float, bool]:
        return (side * math.inf if node.kind == "repeats" else node.x), node.is_reached

    starts = [run.start for run in outline.runs if run.start.kind != "turn"]
    ends = [run.end for run in outline.runs if run.end.kind != "turn"]
    spans = [Interval.between(bound(a, -1), bound(b, 1)) for a, b in zip(starts, ends, strict=True)]
    return spans + [Interval.point(dot.x) for dot in outline.dots]


def range_of(outline: Outline) -> list[Interval[float]]:
    outline.require_no_strays()
    heights = [_heights(outline.runs, index) for index in range(len(outline.runs))]
    return heights + [Interval.point(dot.y) for dot in outline.dots]


def _heights(runs: Sequence[Run], index: int) -> Interval[float]:
    run = runs[index]
    start, end = run.start.y, run.end.y
    if not run.direction:
        return Interval.point(start)
    if run.start.kind == "repeats":
        return _band(_turning_heights(runs[index:])[:2] or [end])
    if run.end.kind == "repeats":
        return _band(_turning_heights(runs[: index + 1])[-2:] or [start])
    return Interval.between((start, run.start.is_reached), (end, run.end.is_reached))


def _turning_heights(runs: Sequence[Run]) -> list[float]:
    return [
        before.end.known_y
        for before, after in pairwise(runs)
        if before.direction != after.direction and before.end.known_y is not None
    ]


def _band(turns: Sequence[float]) -> Interval[float]:
    """A wave that goes on takes every height between its turns, even one that a hole left out."""
    return Interval.between((min(turns), True), (max(turns), True))


def domain(outline: Outline) -> Solution:
    final = write_set(domain_of(outline))
    opening = Step("The domain is every x that the graph covers. Read it from left to right.")
    return [opening, *stories(outline.ends + outline.dots)], final


def range_(outline: Outline) -> Solution:
    final = write_set(range_of(outline))
    steps = [Step("The range is every y that the graph reaches. Look at its ends and its turns.")]
    turns = [node for node in outline.nodes if node.kind == "turn"]
    steps += stories(outline.ends + outline.dots)
    if turns:
        listed = ", ".join(write_point(node.x, node.y) for node in turns)
        steps.append(Step(f"The curve turns at {listed}.", tuple(node.pixel for node in turns)))
    return steps, final


def motion(outline: Outline, direction: int) -> Solution:
    """Where the function is increasing (1), decreasing (-1) or constant (0)."""
    outline.require_known_ends()
    runs = [run for run in outline.runs if run.direction == direction]
    steps = [Step("Follow the curve from left to right. Such intervals are written open.")]
    steps += [
        Step(
            f"It {_MOTIONS[direction]} from x = {write_number(run.start.x)} to "
            f"x = {write_number(run.end.x)}.",
            paths=(outline.highlight(run),),
        )
        for run in runs
    ] or [Step(f"It never {_MOTIONS[direction]}.")]
    spans = [Interval(run.start.x, run.end.x) for run in runs]
    return steps, in_view(outline, write_set(spans))


def comparison(outline: Outline, level: float, side: int, allows_equal: bool) -> Solution:
    """Where the function is above (1) or below (-1) a level."""
    outline.require_no_strays()
    outline.y.require_distinct(level)
    line = "the x axis" if level == 0 else f"y = {write_number(level)}"
    where = f"{'on or ' if allows_equal else ''}{'above' if side > 0 else 'below'} {line}"

    def holds(y: float) -> bool:
        return side * (y - level) > 0 or (allows_equal and y == level)

    steps = [Step(f"Look for the parts of the graph that lie {where}.")]
    spans = []
    for run in outline.runs:
        inside = [node for node in (run.start, run.end) if side * (node.y - level) > 0]
        outside = [node for node in (run.start, run.end) if side * (node.y - level) < 0]
        bounds = [(node.x, node.is_reached and holds(node.y)) for node in (run.start, run.end)]
        if inside and outside:
            crossing = outline.crossing(run, level)
            if crossing is None:
                raise UnclearError(
                    f"The curve crosses {line} beyond the picture. Use a picture that shows where."
                )
            bounds = [(inside[0].x, inside[0].is_reached), (crossing, allows_equal)]
        elif not inside and (outside or not allows_equal):
            spans += [Interval.point(x) for x, is_included in bounds if is_included]
            continue
        spans.append(span := Interval.between(*bounds))
        text = f"The curve is {where} on {write_set([span])}."
        steps.append(Step(text, paths=(outline.highlight(run, span.low, span.high),)))
    dots = [dot for dot in outline.dots if holds(dot.y)]
    spans += [Interval.point(dot.x) for dot in dots]
    return steps + stories(dots), in_view(outline, write_set(spans))
