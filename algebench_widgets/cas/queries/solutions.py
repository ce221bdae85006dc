"""The solutions of f = g, where both are defined."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Point, PointFeature
from algebench_widgets.formula import Formula, Node, apply, symbols_of


class SolutionsQuery(Query[PointFeature], frozen=True):
    """The zeros of f - g. A point's `value` is the height of both; in `stretches` they coincide."""

    formula: Formula
    other: Node
    values: dict[str, float]
    window: tuple[float, float] | None = None

    def work(self, *, closed_forms: bool = True) -> PointFeature:
        from algebench_widgets.cas.algebra.calculus import numeric
        from algebench_widgets.cas.algebra.signs import unnamed
        from algebench_widgets.cas.features.points import zeros
        from algebench_widgets.cas.features.writer import writer_for

        f = self.formula
        names = tuple(sorted({*f.variables, *symbols_of(self.other)}))
        difference = replace(f, tree=apply("sub", f.tree, self.other), variables=names)
        writer = writer_for(difference, self.values, self.window, closed_forms=closed_forms)
        side = writer_for(replace(f, variables=names), self.values, closed_forms=closed_forms)
        found = zeros(writer)
        cuts = {cut.position: cut for cut in writer.function.chart(0).cuts if cut.source}

        def raised(point: Point) -> Point:
            cut, height_at = cuts[point.location.approx], side.function.value_at
            if (value := height_at(cut.x)) is None:
                return replace(point, value=None)
            height = side.number(
                numeric(value), lambda: height_at(writer.name(cut) or unnamed(cut.x))
            )
            return replace(point, value=height)

        is_level = f.variable not in symbols_of(self.other)
        families = (
            replace(each, first=raised(each.first), same_value=is_level) for each in found.families
        )
        return replace(found, points=tuple(map(raised, found.points)), families=tuple(families))

    def stages(self) -> tuple[Callable[[], PointFeature], ...]:
        return partial(self.work, closed_forms=False), self.work
