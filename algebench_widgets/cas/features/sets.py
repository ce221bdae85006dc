"""The domain, and the means to join segments into intervals and print them."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import approx, underflows
from algebench_widgets.cas.features.coverage import COMPLETE, assumed_by_branches, coverage
from algebench_widgets.cas.features.families import free_letter, gather, progression
from algebench_widgets.cas.features.patterns import Pattern, listed_range, step_pattern
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.branch import SMOOTH_OPERATIONS
from algebench_widgets.cas.function.chart import OUTSIDE, Chart, Cut, Segment
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.notation import endless_union_latex, set_latex
from algebench_widgets.cas.report import Interval, Point, RealSet
from algebench_widgets.cas.unknown import TOO_SMALL
from algebench_widgets.formula import Node, Numeral, Symbol, symbols_of
from algebench_widgets.notation.intervals import REALS_LATEX, interval_latex

_CONTINUOUS = SMOOTH_OPERATIONS | {"abs", "min", "max", "cbrt"}
_JUMPS = frozenset({"sign", "floor", "ceil"})


class Run(NamedTuple):
    lo: Cut | None
    hi: Cut | None
    closed: tuple[bool, bool]

    @property
    def is_point(self) -> bool:
        return self.lo is not None and self.lo is self.hi


def runs(
    chart: Chart, has_piece: Callable[[Segment], bool], has_cut: Callable[[Cut], bool]
) -> list[Run]:
    """The longest intervals made of the chosen segments and cuts."""
    found: list[Run] = []
    is_open = False
    for lo, segment, hi in chart.spans():
        if not has_piece(segment):
            is_open = False
        elif is_open:
            found[-1] = Run(found[-1].lo, hi, (found[-1].closed[0], False))
        else:
            found.append(Run(lo, hi, (False, False)))
            is_open = True
        if hi is None or hi.source is None or not has_cut(hi):
            is_open = False
        elif is_open:
            found[-1] = found[-1]._replace(closed=(found[-1].closed[0], True))
        else:
            found.append(Run(hi, hi, (True, True)))
            is_open = True
    return found


def is_plainly_continuous(f: Function, *, jumps_allowed: bool = False) -> bool:
    """Whether the tree alone shows that f is defined everywhere, and continuous."""
    allowed = _CONTINUOUS | _JUMPS if jumps_allowed else _CONTINUOUS

    def is_plain(node: Node) -> bool:
        if isinstance(node, Numeral | Symbol) or f.formula.variable not in symbols_of(node):
            return True
        parts, operation = node.arguments, node.operation
        if operation == "div" or (operation == "mod" and jumps_allowed):
            return is_plain(parts[0]) and f.formula.variable not in symbols_of(parts[1])
        if operation == "pow":
            is_whole = isinstance(parts[1], Numeral) and parts[1].value.denominator == 1
            fixed_base = f.formula.variable not in symbols_of(parts[0])
            return (is_whole or fixed_base) and all(map(is_plain, parts))
        return operation in allowed and all(map(is_plain, parts))

    # The constant parts have values if the formula has one anywhere.
    defined = any(segment.term for segment in f.cells.segments)
    return defined and is_plain(f.formula.tree)


def domain(writer: Writer) -> RealSet:
    f, cells, assumed = writer.function, writer.function.cells, assumed_by_branches(writer)
    found = runs(
        cells, lambda segment: segment.term is not None, lambda cut: cut.here.term is not None
    )
    doubts = [(cut.position, cut.position, cut.here.doubt) for cut in cells.cuts if cut.here.doubt]
    # An end that underflows would be written as 0, and could put 0 on the wrong side.
    ends = (cut for run in found for cut in run[:2] if cut)
    doubts += [(0.0, 0.0, TOO_SMALL) for cut in ends if underflows(cut.x)]
    cover = coverage(f, cells, doubts)
    listed = None if doubts else listed_range(f, cells)
    pattern = step_pattern(f, listed) if listed else None
    is_unbroken = len(found) == 1 and not any(cut and cut.source for cut in found[0][:2])
    if (pattern and is_unbroken) or is_plainly_continuous(f, jumps_allowed=True):
        return RealSet(
            **COMPLETE, assumed=assumed, latex=REALS_LATEX, intervals=(Interval(None, None),)
        )
    if pattern and not found:
        return RealSet(**COMPLETE, assumed=assumed, latex=set_latex(()))
    intervals = tuple(writer.interval(*run) for run in found)
    if listed and pattern and cover["status"] != "unresolved":
        cover, latex = (
            COMPLETE | {"searched": listed},
            _repeating_latex(writer, found, pattern, listed),
        )
    else:
        latex = set_latex(intervals, complete=cover["status"] == "resolved")
    return RealSet(**cover, assumed=assumed, latex=latex, intervals=intervals)


def _repeating_latex(
    writer: Writer, found: Sequence[Run], pattern: Pattern, listed: tuple[float, float]
) -> str:
    integers = rf"{free_letter(writer.function)} \in \mathbb{{Z}}"
    if OUTSIDE not in writer.function.cells.segments:
        holes = [run.hi for run in found if run.hi and run.hi.source]
        points = [(cut, Point(writer.location(cut), "removable", "certified")) for cut in holes]
        if gathered := gather(writer, points, pattern, listed):
            families = r",\ ".join(family.latex for family in gathered[1])
            return rf"{REALS_LATEX} \setminus \left\{{{families} : {integers}\right\}}"
    # Each whole interval, moved to the period around zero; its copies then fall together.
    parts: dict[float, str] = {}
    for lo, hi, closed in found:
        if lo and lo.source and hi and hi.source:
            # The nearest whole number, but just under a half, so that ties all fall one way.
            turns = math.floor(approx(lo.x / numeric(pattern.period)) + 0.4999)
            start = approx(lo.x - numeric(pattern.period) * turns)
            if start not in parts:
                ends = [_end(writer, cut, turns, pattern) for cut in (lo, hi)]
                parts[start] = interval_latex(ends[0], ends[1], closed)
    return endless_union_latex(integers, [*dict.fromkeys(parts[x] for x in sorted(parts))])


def _end(writer: Writer, cut: Cut, turns: int, pattern: Pattern) -> str:
    place = cut.x - numeric(pattern.period) * turns
    form = writer.form(place, lambda: (name := writer.name(cut)) and name - pattern.period * turns)
    return progression(writer, form or approx(place), pattern)[0]
