"""The features of a function, each a query of its own, and the report that they make up.

The engine is imported late, so that a program that only wants reports never loads FLINT.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from algebench_widgets.cas.asking import outcome_of
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Degeneracy, Feature, Features, Report
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import Formula

# Should the time run out, these matter most.
_FIRST = ("domain", "zeros", "extrema", "singularities", "limits_at_infinity", "inflections")
FEATURES = tuple(dict.fromkeys((*_FIRST, *Features.__struct_fields__)))


class FeatureQuery(Query[Feature], frozen=True):
    formula: Formula
    values: dict[str, float]
    window: tuple[float, float] | None
    name: str  # the field of `Features`

    def work(self, *, closed_forms: bool = True) -> Feature:
        from algebench_widgets.cas.features import FINDERS
        from algebench_widgets.cas.features.writer import writer_for

        writer = writer_for(self.formula, self.values, self.window, closed_forms=closed_forms)
        return FINDERS[self.name](writer)

    def stages(self) -> tuple[Callable[[], Feature], ...]:
        return partial(self.work, closed_forms=False), self.work

    def answer_type(self) -> type[Feature]:
        return Features.__annotations__[self.name]  # type: ignore[no-any-return]


class DegeneracyQuery(Query[Degeneracy | None], frozen=True):
    formula: Formula
    values: dict[str, float]
    window: tuple[float, float] | None

    def work(self) -> Degeneracy | None:
        from algebench_widgets.cas.features.extent import degeneracy
        from algebench_widgets.cas.features.writer import writer_for

        return degeneracy(writer_for(self.formula, self.values, self.window).function)


def report_on(
    formula: Formula,
    values: Mapping[str, float],
    window: tuple[float, float] | None = None,
    *,
    wanted: Collection[str] = FEATURES,
    timeout: float | None = None,
) -> Report:
    """A report in which any feature that is not `wanted` is left unresolved."""
    numbers = dict.fromkeys(formula.parameters, 1.0) | dict(values)
    asked = [FeatureQuery(formula, numbers, window, name) for name in FEATURES if name in wanted]
    queries: list[Query[Any]] = [DegeneracyQuery(formula, numbers, window), *asked]
    outcome = outcome_of(queries, timeout)
    degenerate, *answers = outcome.answers
    found: dict[str, Any] = {
        query.name: query.answer_type()(unknown=answer) if isinstance(answer, Unknown) else answer
        for query, answer in zip(asked, answers, strict=True)
    }
    return Report(
        formula,
        formula.variable,
        formula.variables,
        formula.dependent,
        numbers,
        window,
        Features(**found),
        None if isinstance(degenerate, Unknown) else degenerate,
        outcome.timeout,
        outcome.timed_out,
    )
