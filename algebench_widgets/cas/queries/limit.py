"""The limit of a function at a point, from each side and from both, or at an infinity."""

from typing import Literal

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.features.ends import tendency_towards
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import OneSidedLimit
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND
from algebench_widgets.formula import Formula, Node
from algebench_widgets.records import Record

_OUTSIDE = OneSidedLimit("outside_domain")
_NONE = OneSidedLimit("none")
_UNRESOLVED = OneSidedLimit("unresolved")


class Limits(Record, frozen=True):
    """Where the domain lies on one side only, as at an infinity, `both` is that side's limit."""

    left: OneSidedLimit
    right: OneSidedLimit
    both: OneSidedLimit


class LimitQuery(Query[Limits], frozen=True):
    formula: Formula
    values: dict[str, float]
    at: Node | Literal["-inf", "+inf"]

    def work(self) -> Limits:
        writer = writer_for(self.formula, self.values)
        if not isinstance(self.at, str):
            return limits_at(writer, writer.function.cut_at(self.at))
        heading: Literal[-1, 1] = 1 if self.at == "+inf" else -1
        term, (kind, value) = tendency_towards(writer.function, heading)
        approach = Approach(None, heading)
        end = OneSidedLimit(
            kind,
            writer.number(value, lambda: limit(term, approach).value) if value and term else None,
        )
        return Limits(end, _OUTSIDE, end) if heading > 0 else Limits(_OUTSIDE, end, end)


def limits_at(writer: Writer, cut: Cut) -> Limits:
    left, right = _side(writer, cut, 1), _side(writer, cut, -1)
    sides = [side for side in (left, right) if side != _OUTSIDE] or [_OUTSIDE]
    if all(side == _UNRESOLVED for side in sides):
        raise Undecided(NO_LIMIT_FOUND)
    if len(sides) == 1:
        return Limits(left, right, sides[0])
    if _UNRESOLVED in sides:
        return Limits(left, right, _NONE if _NONE in sides else _UNRESOLVED)
    f = writer.function
    return Limits(left, right, left if f.limit_at(cut, 1).agrees(f.limit_at(cut, -1)) else _NONE)


def _side(writer: Writer, cut: Cut, heading: Literal[-1, 1]) -> OneSidedLimit:
    try:
        return writer.limit(cut, heading)
    except Undecided:
        return _UNRESOLVED
