"""The domain, and the means to join pieces into intervals and print them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import approx
from algebench_widgets.cas.curve.branch import SMOOTH_OPERATIONS
from algebench_widgets.cas.curve.chart import Chart, Cut, Piece
from algebench_widgets.cas.curve.curve import Curve
from algebench_widgets.cas.features.coverage import COMPLETE, assumed_by_branches, coverage
from algebench_widgets.cas.features.families import Pattern, free_letter, gather, progression
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.notation import REALS, interval_latex, set_latex
from algebench_widgets.cas.report import Interval, Point, RealSet
from algebench_widgets.formula import Node, Numeral, Symbol, symbols_of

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
    chart: Chart, has_piece: Callable[[Piece], bool], has_cut: Callable[[Cut], bool]
) -> list[Run]:
    """The longest intervals made of the chosen pieces and cuts."""
    found: list[Run] = []
    is_open = False
    for lo, piece, hi in chart.spans():
        if not has_piece(piece):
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


def is_plainly_continuous(curve: Curve, *, jumps_allowed: bool = False) -> bool:
    """Whether the tree alone shows that f is defined everywhere, and continuous."""
    allowed = _CONTINUOUS | _JUMPS if jumps_allowed else _CONTINUOUS

    def is_plain(node: Node) -> bool:
        if isinstance(node, Numeral | Symbol) or curve.formula.variable not in symbols_of(node):
            return True
        parts, operation = node.arguments, node.operation
        if operation == "div" or (operation == "mod" and jumps_allowed):
            return is_plain(parts[0]) and curve.formula.variable not in symbols_of(parts[1])
        if operation == "pow":
            is_whole = isinstance(parts[1], Numeral) and parts[1].value.denominator == 1
            fixed_base = curve.formula.variable not in symbols_of(parts[0])
            return (is_whole or fixed_base) and all(map(is_plain, parts))
        return operation in allowed and all(map(is_plain, parts))

    # The constant parts have values if the formula has one anywhere.
    defined = any(piece.term for piece in curve.cells.pieces)
    return defined and is_plain(curve.formula.tree)


def domain(writer: Writer) -> RealSet:
    curve, cells = writer.curve, writer.curve.cells
    found = runs(cells, lambda piece: piece.term is not None, lambda cut: cut.here.term is not None)
    doubts = [(cut.position, cut.position, cut.here.doubt) for cut in cells.cuts if cut.here.doubt]
    cover = coverage(curve, cells, doubts)
    unbroken = len(found) == 1 and not any(cut and cut.source for cut in found[0][:2])
    if unbroken and curve.repeats and cover["status"] == "resolved":
        return RealSet(
            **COMPLETE,
            latex=REALS,
            intervals=(Interval(None, None),),
            assumed=assumed_by_branches(writer),
        )
    if cover["status"] != "resolved" and is_plainly_continuous(curve, jumps_allowed=True):
        return RealSet(**COMPLETE, latex=REALS, intervals=(Interval(None, None),))
    intervals = tuple(writer.interval(*run) for run in found)
    if cover["status"] == "resolved" and cover["searched"] and found:
        latex = _periodic_latex(writer, found, cover["searched"])
    else:
        latex = set_latex(intervals, complete=cover["status"] == "resolved")
    return RealSet(**cover, assumed=assumed_by_branches(writer), latex=latex, intervals=intervals)


def _periodic_latex(writer: Writer, found: Sequence[Run], listed: tuple[float, float]) -> str:
    curve = writer.curve
    assert curve.period is not None
    pattern, letter = Pattern(curve.period, curve.is_steady), free_letter(curve)
    integers = rf"{letter} \in \mathbb{{Z}}"
    if all(piece != Piece() for piece in curve.cells.pieces):
        holes = [run.hi for run in found if run.hi and run.hi.source]
        points = [(cut, Point(writer.location(cut), "removable", "certified")) for cut in holes]
        if gathered := gather(writer, points, pattern, listed):
            families = r",\ ".join(family.latex for family in gathered[1])
            return rf"{REALS} \setminus \left\{{{families} : {integers}\right\}}"
    parts = []
    for lo, hi, closed in found:
        if lo and lo.source and hi and hi.source and lo.turns == _central_turn(found):
            ends = [_end(writer, cut, lo.turns, pattern) for cut in (lo, hi)]
            parts.append(interval_latex(ends[0], ends[1], closed))
    union = r" \cup ".join(parts)
    return rf"\bigcup_{{{integers}}} " + (union if len(parts) == 1 else rf"\left({union}\right)")


def _central_turn(found: Sequence[Run]) -> int:
    """The period, nearest to zero, whose intervals were all listed whole."""
    turns = sorted({run.lo.turns for run in found if run.lo and run.lo.source})
    return min(turns[1:-1] or turns[-2:-1] or turns, key=abs)


def _end(writer: Writer, cut: Cut, turns: int, pattern: Pattern) -> str:
    place = cut.x - numeric(pattern.period) * turns
    form = writer.form(place, lambda: (name := writer.name(cut)) and name - pattern.period * turns)
    return progression(writer, form or approx(place), pattern)
