"""A tool's quantities as the kernel finds them, and as the page does with no kernel."""

import math
from pathlib import Path

import msgspec

from algebench_widgets import analyze
from algebench_widgets.formula import read_formula
from algebench_widgets.lesson.tools.catalogue import TOOLS
from algebench_widgets.lesson.tools.state import OpenTools, Solved
from algebench_widgets.lesson.tools.target import Target
from tests.node import node_script

_ENTRY = """
import { readFileSync } from "node:fs";
import { workOut } from "./js/function/tools/quantities";

const frame = { x: [-4, 4], y: [-5, 5], width: 600, height: 400 };
const { jobs } = JSON.parse(readFileSync(0, "utf8"));
const found = jobs.map(([all, given]) => workOut(all, given, { variable: "x", frame }));
console.log(JSON.stringify(found));
"""

# These only draw: the page ends a branch where it leaves the chart, and dots any break of f′.
_UNLIKE = ("inverse.back_end", "inverse.front_end", "extremes.rough")
# Only the kernel can tell that a tangent is upright. The page says that it finds no slope.
_UPRIGHT = (("tangent.upright", 1), ("inverse.mirrored", 0))


def solved(text: str, tools: object, other: str | None = None) -> tuple[Target, dict[str, Solved]]:
    """The target, and what the kernel finds for each tool."""
    others = (read_formula(other),) if other else ()
    target = Target(analyze(text, timeout=60), (-4, 4), (-5, 5), 60, others)
    return target, OpenTools().set_to(tools, target).caught_up(target).solved


def differences(found: list[tuple[Target, str, Solved]], folder: Path) -> list[object]:
    """For each (target, name, Solved): the quantities on which the page and the kernel differ."""
    jobs = []
    for target, name, kernel in found:
        quantities = TOOLS[name].sketch(target).quantities
        own = {each.name for each in quantities}
        given = {key: x for key, x in kernel.numbers.items() if key not in own}
        jobs.append((msgspec.to_builtins(quantities), given))
    pages = node_script(_ENTRY, folder)(jobs=jobs)
    return [
        (target.formula.source, kernel.settings, key, exact, mine)
        for (target, _, kernel), page in zip(found, pages, strict=True)
        for key, exact in (kernel.numbers | kernel.lists).items()
        if key not in _UNLIKE and (key, exact) not in _UPRIGHT
        if not _same(exact, mine := (page["values"] | page["lists"])[key])
    ]


def _same(exact, mine):
    if isinstance(exact, tuple):
        return len(exact) == len(mine) and all(map(_same, exact, mine))
    if exact is None or mine is None:
        return exact is mine
    return math.isclose(exact, mine, rel_tol=1e-5, abs_tol=1e-5)
