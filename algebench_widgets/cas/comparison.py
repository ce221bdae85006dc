"""Where two curves meet, and whether they are the same function."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import asdict, replace

from algebench_widgets.cas.asking import ask_all
from algebench_widgets.cas.queries.features import report_on
from algebench_widgets.cas.queries.solutions import SolutionsQuery
from algebench_widgets.cas.report import Point, PointFeature, RealSet, Report
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import Formula, apply, substitute, symbols_of

# The last three have equal values wherever both are defined. Of those that "agree", it is not
# known whether the domains are the same. Of "other" curves, nothing is claimed.
Relation = Literal["other", "same", "other_domain", "agree"]


class Comparison(PointFeature, frozen=True, kw_only=True):
    """A point's `value` is the height of both curves. In `stretches` they coincide."""

    relation: Relation = "other"


def pinned(report: Report, names: Sequence[str]) -> Formula:
    """The report's formula, with its values in the place of these parameters."""
    values = {name: report.values[name] for name in names if name in report.values}
    tree = substitute(report.formula.tree, values)
    return replace(report.formula, tree=tree, variables=symbols_of(tree))


def compare(
    pairs: Sequence[tuple[Report, Report]], apart: Sequence[str] = (), timeout: float | None = None
) -> list[Comparison]:
    """All within one budget. The two of a pair have the same values, but for those set `apart`."""
    queries = [
        SolutionsQuery(pinned(f, apart), pinned(g, apart).tree, _shared(f, g, apart), f.window)
        for f, g in pairs
    ]
    answers = ask_all(queries, timeout) if queries else ()
    return [
        Comparison(unknown=found)
        if isinstance(found, Unknown)
        else Comparison(
            **asdict(_plain(found, pair, query.values)), relation=_relation(found, query, *pair)
        )
        for pair, query, found in zip(pairs, queries, answers, strict=True)
    ]


def _shared(f: Report, g: Report, apart: Sequence[str]) -> dict[str, float]:
    return {name: value for name, value in (f.values | g.values).items() if name not in apart}


def _plain(found: PointFeature, pair: Sequence[Report], values: dict[str, float]) -> PointFeature:
    """Closed forms would hold any factors between units, so then there are only decimals."""
    converts = any(each.formula.converts_units for each in pair)

    def plain(point: Point) -> Point:
        if converts:
            certainty = "certified" if point.certainty == "exact" else point.certainty
            location, value = point.location.rounded(), point.value and point.value.rounded()
            point = replace(point, location=location, value=value, certainty=certainty)
        # A decimal cannot follow the sliders.
        follows = point.location.latex and (point.value is None or point.value.latex)
        return point if follows else replace(point, assumed=values)

    return replace(found, points=tuple(map(plain, found.points)))


def _relation(found: PointFeature, query: SolutionsQuery, f: Report, g: Report) -> Relation:
    if not (found.stretches and _vanishes(query, f.timeout)):
        return "other"
    first, second = f.features.domain, g.features.domain
    if not first.status == second.status == "resolved":
        return "agree"
    if first.latex and first.latex == second.latex and not (f.values or g.values):
        return "same"
    if bool(first.searched) != bool(second.searched):  # just one has endlessly many gaps
        return "other_domain"
    if first.searched != second.searched:
        return "agree"
    if _ends(first) != _ends(second):
        return "other_domain"
    return "same" if not first.searched or first.latex == second.latex else "agree"


def _vanishes(query: SolutionsQuery, timeout: float) -> bool:
    """Whether the difference is proved to take no value but 0."""
    tree = apply("sub", query.formula.tree, query.other)
    difference = replace(query.formula, tree=tree, variables=symbols_of(tree))
    values = report_on(difference, query.values, wanted=["range"], timeout=timeout).features.range
    return values.status == "resolved" and _ends(values) == [(0, 0, True, True)]


def _ends(found: RealSet) -> list[tuple[float | None, float | None, bool, bool]]:
    return [(each.lo, each.hi, each.lo_closed, each.hi_closed) for each in found.intervals]
