"""Points that recur at equal steps for ever, gathered into families such as x = nπ."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import derivative, numeric
from algebench_widgets.cas.algebra.cycles import (
    common_period,
    keep_their_ratios,
    plain_period,
    wave_periods,
)
from algebench_widgets.cas.algebra.rings import vanishing_factors
from algebench_widgets.cas.algebra.signs import approx
from algebench_widgets.cas.algebra.terms import ZERO, Term, make
from algebench_widgets.cas.curve.chart import Cut, bound
from algebench_widgets.cas.curve.curve import Curve
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.forms.printing import to_tree
from algebench_widgets.cas.report import Family, Point
from algebench_widgets.cas.roots.solve import factor_roots
from algebench_widgets.formula import number, to_latex

_MOST_EXCEPTIONS = 4
_SAME_SHARE = 1e-9


class Pattern(NamedTuple):
    """Beyond the points that were listed, the outermost period repeats for ever."""

    period: Term
    is_steady: bool
    leftwards: bool = True
    rightwards: bool = True


def tail_pattern(curve: Curve, order: int, searched: tuple[float, float]) -> Pattern | None:
    """The pattern of a derivative such as e^-x cos x, whose only endless factors are periodic."""
    if any(piece.doubt for piece in curve.cells.pieces):
        return None
    periods: list[Term] = []
    irregular = [cut.position for cut in curve.cells.cuts]
    sides = [False, False]
    for lo, cell, hi in curve.cells.spans():
        if cell.term is None:
            continue
        source, term = cell.term, numeric(cell.term)
        for _ in range(order):
            source, term = derivative(source), derivative(term)
        for factor in vanishing_factors(term):
            found = factor_roots(factor, bound(lo), bound(hi), curve.reach)
            if not found.gaps:
                irregular += map(approx, found.points)
            elif plain_period(factor) is None:
                return None
            else:
                periods += wave_periods(source)
                sides = [sides[0] or lo is None, sides[1] or hi is None]
    period = common_period(periods) if periods else None
    if period is None:
        return None
    room = 1.001 * approx(period)
    lo, hi = searched[0] + room * sides[0], searched[1] - room * sides[1]
    if lo < hi and all(lo <= x <= hi for x in irregular):
        return Pattern(period, keep_their_ratios(periods), *sides)
    return None


class _Member(NamedTuple):
    cut: Cut
    point: Point
    index: int


def gather(
    writer: Writer,
    found: Sequence[tuple[Cut, Point]],
    pattern: Pattern,
    searched: tuple[float, float],
) -> tuple[tuple[Point, ...], tuple[Family, ...]] | None:
    """The points marked with their families; None if the pattern has too many exceptions."""
    period = approx(pattern.period)
    points, families = [point for _, point in found], list[Family]()
    members = [_Member(cut, point, index) for index, (cut, point) in enumerate(found)]
    for kind in dict.fromkeys(point.kind for point in points):
        classes = _by_phase([each for each in members if each.point.kind == kind], period)
        endless: dict[tuple[bool, bool], list[list[_Member]]] = {}
        for group in classes:
            leftwards = pattern.leftwards and group[0].cut.position <= searched[0] + period
            rightwards = pattern.rightwards and group[-1].cut.position >= searched[1] - period
            if leftwards or rightwards:
                endless.setdefault((leftwards, rightwards), []).append(group)
        for sides, groups in endless.items():
            for group, parts in _merged(groups, period):
                step = pattern.period / parts
                family = _family(writer, group, Pattern(step, pattern.is_steady, *sides))
                if family is None:
                    return None
                for member in group:
                    points[member.index] = replace(member.point, family=len(families))
                families.append(replace(family, first=replace(family.first, family=len(families))))
    return tuple(points), tuple(families)


def _by_phase(members: list[_Member], step: float) -> list[list[_Member]]:
    """The members that are a whole number of steps apart."""
    groups: list[list[_Member]] = []
    last = -1.0
    phases = [(member.cut.original.position / step + 0.0137) % 1 for member in members]
    for phase, member in sorted(zip(phases, members, strict=True), key=lambda pair: pair[0]):
        if phase - last > _SAME_SHARE:
            groups.append([])
        groups[-1].append(member)
        last = phase
    return [sorted(group, key=lambda member: member.index) for group in groups]


def _merged(groups: list[list[_Member]], period: float) -> list[tuple[list[_Member], int]]:
    """Join the groups that divide the period equally, as 2nπ and π + 2nπ do."""
    waiting, merged = {group[0].index: group for group in groups}, []
    for parts in range(len(groups), 0, -1):
        leaders = [group[0] for group in waiting.values()]
        for alike in _by_phase(leaders, period / parts) if len(leaders) >= parts else ():
            if len(alike) == parts:
                union = [member for leader in alike for member in waiting.pop(leader.index)]
                merged.append((sorted(union, key=lambda member: member.index), parts))
    return merged


def _family(writer: Writer, members: list[_Member], pattern: Pattern) -> Family | None:
    step = approx(pattern.period)
    start = members[0].cut.position
    # n = 0 is the place in the pattern nearest to zero, and to the right of it in a tie.
    offset = math.ceil(start / step - 0.5 - 1e-9)
    places = [offset + round((member.cut.position - start) / step) for member in members]
    missing = sorted(set(range(places[0], places[-1])) - set(places))
    if len(missing) > _MOST_EXCEPTIONS:
        return None
    place, first = min(zip(places, members, strict=True), key=lambda p: (abs(p[0]), p[0] < 0))
    letter = free_letter(writer.curve)
    origin = writer.form(
        first.cut.x - numeric(pattern.period) * place,
        lambda: (name := writer.name(first.cut)) and name - pattern.period * place,
    )
    conditions = [rf"{letter} \ne {n}" for n in missing]
    conditions += [] if pattern.leftwards else [rf"{letter} \ge {places[0]}"]
    conditions += [] if pattern.rightwards else [rf"{letter} \le {places[-1]}"]
    formula = progression(writer, origin or start - offset * step, pattern)
    looks = {_look(member.point) for member in members}
    return Family(
        r",\ ".join([formula, *conditions]),
        letter,
        first.point,
        writer.number(
            numeric(pattern.period), lambda: pattern.period if pattern.is_steady else None
        ),
        same_value=len(looks) == 1 and (writer.curve.repeats or first.point.kind == "zero"),
        lowest=None if pattern.leftwards else members[0].point.location.approx,
        highest=None if pattern.rightwards else members[-1].point.location.approx,
        excluded=tuple((n - offset) * step + start for n in missing),
    )


def _look(point: Point) -> tuple[object, ...]:
    limits = [side for side in (point.left, point.right) if side]
    values = [point.value, *(side.value for side in limits)]
    return point.shape, *(side.kind for side in limits), *(v and v.approx for v in values)


def free_letter(curve: Curve) -> str:
    names = (*"nkmj", *(f"n_{index}" for index in range(len(curve.formula.variables))))
    return next(name for name in names if name not in curve.formula.variables)


def progression(writer: Writer, origin: Term | float, pattern: Pattern) -> str:
    """LaTeX for origin + n * step, with decimals for a part that has no closed form."""
    step = writer.form(
        numeric(pattern.period), lambda: pattern.period if pattern.is_steady else None
    )
    letter = free_letter(writer.curve)
    if step is None:
        steps = rf"{_decimal(approx(pattern.period))}\, {letter}"
    else:
        steps = to_latex(to_tree(step * make("index", data=letter)))
    if origin is ZERO or origin == 0:
        return steps
    start = to_latex(to_tree(origin)) if isinstance(origin, Term) else _decimal(origin)
    return f"{start} {steps}" if steps.startswith("-") else f"{start} + {steps}"


def _decimal(value: float) -> str:
    return to_latex(number(float(f"{value:.5g}"))) + r"\ldots" * (1e-4 <= abs(value) < 1e5)
