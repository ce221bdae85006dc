"""Points that recur at equal steps for ever, gathered into families such as x = nπ."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import approx, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term, make
from algebench_widgets.cas.features.patterns import Pattern
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.forms.printing import to_tree
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.report import Family, Point
from algebench_widgets.formula import to_latex, to_text

# A pattern with more gaps than this is no family.
_MOST_EXCEPTIONS = 4
# Points whose phases are this close, as shares of a step, are compared exactly.
_NEAR = 1e-9
# Phases are measured from here, so that no group straddles the end of a step.
_ORIGIN = 0.013709131718


class _Member(NamedTuple):
    cut: Cut
    point: Point
    place: int


def gather(
    writer: Writer,
    found: Sequence[tuple[Cut, Point]],
    pattern: Pattern,
    searched: tuple[float, float],
) -> tuple[tuple[Point, ...], tuple[Family, ...]] | None:
    """The points marked with their families; None if the pattern has too many exceptions."""
    period, exact = approx(pattern.period), numeric(pattern.period)
    points, families = [point for _, point in found], list[Family]()
    members = [_Member(cut, point, index) for index, (cut, point) in enumerate(found)]
    for kind in dict.fromkeys(point.kind for point in points):
        classes = _by_phase([each for each in members if each.point.kind == kind], exact)
        endless: dict[tuple[bool, bool], list[list[_Member]]] = {}
        for group in classes:
            leftwards = pattern.leftwards and group[0].cut.position <= searched[0] + period
            rightwards = pattern.rightwards and group[-1].cut.position >= searched[1] - period
            if leftwards or rightwards:
                endless.setdefault((leftwards, rightwards), []).append(group)
        for sides, groups in endless.items():
            for group, parts in _merged(groups, exact):
                step = pattern.period / parts
                family = _family(writer, group, Pattern(step, pattern.is_steady, *sides))
                if family is None:
                    return None
                for member in group:
                    points[member.place] = replace(member.point, family=len(families))
                families.append(replace(family, first=replace(family.first, family=len(families))))
    return tuple(points), tuple(families)


def _by_phase(members: list[_Member], step: Term) -> list[list[_Member]]:
    """The members that are exactly a whole number of steps apart."""
    groups: list[list[_Member]] = []
    near: list[list[_Member]] = []
    last, size = -1.0, approx(step)
    phases = [(member.cut.original.position / size + _ORIGIN) % 1 for member in members]
    for phase, member in sorted(zip(phases, members, strict=True), key=lambda pair: pair[0]):
        if phase - last > _NEAR:
            near = []
        group = next((each for each in near if _in_step(each[0].cut, member.cut, step)), None)
        if group is None:
            near.append(group := [])
            groups.append(group)
        group.append(member)
        last = phase
    return [sorted(group, key=lambda member: member.place) for group in groups]


def _in_step(a: Cut, b: Cut, step: Term) -> bool:
    gap = b.original.x - a.original.x
    return sign(gap - step * round(approx(gap) / approx(step))) == 0


def _merged(groups: list[list[_Member]], period: Term) -> list[tuple[list[_Member], int]]:
    """Join the groups that divide the period equally, as 2nπ and π + 2nπ do."""
    waiting, merged = {group[0].place: group for group in groups}, []
    for parts in range(len(groups), 0, -1):
        leaders = [group[0] for group in waiting.values()]
        for alike in _by_phase(leaders, period / parts) if len(leaders) >= parts else ():
            if len(alike) == parts:
                union = [member for leader in alike for member in waiting.pop(leader.place)]
                merged.append((sorted(union, key=lambda member: member.place), parts))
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
    letter = free_letter(writer.function)
    origin = writer.form(
        first.cut.x - numeric(pattern.period) * place,
        lambda: (name := writer.name(first.cut)) and name - pattern.period * place,
    )
    conditions = [rf"{letter} \ne {n}" for n in missing]
    conditions += [] if pattern.leftwards else [rf"{letter} \ge {places[0]}"]
    conditions += [] if pattern.rightwards else [rf"{letter} \le {places[-1]}"]
    latex, text = progression(writer, origin or start - offset * step, pattern)
    looks = {_look(member.point) for member in members}
    return Family(
        r",\ ".join([latex, *conditions]),
        letter,
        first.point,
        writer.number(
            numeric(pattern.period), lambda: pattern.period if pattern.is_steady else None
        ),
        same_value=len(looks) == 1 and _stays_level(writer.function, first.point),
        lowest=None if pattern.leftwards else members[0].point.location.approx,
        highest=None if pattern.rightwards else members[-1].point.location.approx,
        excluded=tuple(
            approx(first.cut.x + numeric(pattern.period) * (n - place)) for n in missing
        ),
        text=", ".join([text, *conditions])
        .replace(r"\ne", "≠")
        .replace(r"\ge", "≥")
        .replace(r"\le", "≤"),
    )


def _stays_level(f: Function, point: Point) -> bool:
    """Whether members that look alike as floats truly are, however far out."""
    if point.kind == "zero" or f.drift is None:
        return point.kind == "zero"
    heights = [point.value, *(side.value for side in (point.left, point.right) if side)]
    return not any(heights) or sign(f.drift.slope) == 0


def _look(point: Point) -> tuple[object, ...]:
    limits = [side for side in (point.left, point.right) if side]
    values = [point.value, *(side.value for side in limits)]
    return point.shape, *(side.kind for side in limits), *(v and v.approx for v in values)


def free_letter(f: Function) -> str:
    names = (*"nkmj", *(f"n_{index}" for index in range(len(f.formula.variables))))
    return next(name for name in names if name not in f.formula.variables)


def progression(writer: Writer, origin: Term | float, pattern: Pattern) -> tuple[str, str]:
    """origin + n * step as LaTeX and as text, with decimals for a part with no closed form."""
    step = writer.form(
        numeric(pattern.period), lambda: pattern.period if pattern.is_steady else None
    )
    letter = free_letter(writer.function)
    if step is None:
        size = _decimal(approx(pattern.period))
        steps = rf"{size[0]}\, {letter}", f"{size[1]}*{letter}"
    else:
        steps = _both(step * make("index", data=letter))
    if origin is ZERO or origin == 0:
        return steps
    start = _both(origin) if isinstance(origin, Term) else _decimal(origin)
    latex, text = (f"{a} + {b}".replace("+ -", "- ") for a, b in zip(start, steps, strict=True))
    return latex, text


def _both(term: Term) -> tuple[str, str]:
    return to_latex(to_tree(term)), to_text(to_tree(term))


def _decimal(value: float) -> tuple[str, str]:
    """Leading digits, and dots to show that more follow."""
    mantissa, _, exponent = f"{value:.12e}".partition("e")
    digits = Decimal(f"{mantissa[: 6 + (value < 0)]}e{exponent}")
    if -4 <= digits.adjusted() < 4:
        return rf"{digits:f}\ldots", f"{digits:f}…"
    lead, power = digits.scaleb(-digits.adjusted()), digits.adjusted()
    return rf"{lead}\ldots \times 10^{{{power}}}", f"{lead}…e{power}"
