"""A plane curve under question."""

from collections.abc import Iterator
from typing import Any

from algebench_widgets.cas import Number, ask
from algebench_widgets.cas.plane.report import CurveReport, Spot, Window
from algebench_widgets.cas.queries.curve import SpotQuery
from algebench_widgets.formula import Node, evaluate, simplified, substitute, symbol_latex
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.question import Frame
from algebench_widgets.quiz.scope import Scope

# A point, or a path's time.
Place = tuple[Number, ...]


class PlaneSubject(Scope):
    def __init__(
        self, report: CurveReport, window: Window, places: tuple[Place, ...], kinds: tuple[Any, ...]
    ) -> None:
        super().__init__(report.curve.variables[0], report.values)
        self.curve = report.curve.at_values(report.values)
        self.features, self.places, self.own_kinds = report.features, places, kinds
        self.frame, self.x_range = Frame(*window), window[0]
        self.x, self.y = map(symbol_latex, self.curve.axes)

    @property
    def has_questions(self) -> bool:
        return not self.features.shape or self.features.shape.name not in ("empty", "point")

    def claim(self, name: str, /, **settings: object) -> Result:
        """The same question at other values of the sliders is another question."""
        return Result.of(name, values=sorted(self.values.items()), **settings)

    def claims_at_places(self, name: str, /, **settings: object) -> Iterator[Result]:
        for place in self.places:
            yield self.claim(name, at=";".join(each.spelling for each in place), **settings)

    def place_in(self, claim: Result) -> Place:
        return tuple(map(self.amount, claim["at"].split(";")))

    def spot(self, claim: Result) -> Spot | None:
        """The CAS's own account of the point, against which a key is checked."""
        found = ask(SpotQuery(self.curve, self.place_in(claim)))
        return found if isinstance(found, Spot) else None

    def by_hand(self, tree: Node, place: Place) -> Number:
        """A formula's value at a place, by substituting and simplifying."""
        given = zip(self.curve.variables, place, strict=True)
        put = substitute(tree, {name: each.tree or each.approx for name, each in given})
        return Number.of(simplified(put), float(evaluate(put, {})))

    def where(self, place: Place) -> str:
        if len(place) == 1:
            return f"${symbol_latex(self.variable)} = {place[0].shown}$"
        return f"$({place[0].shown}, {place[1].shown})$"
