"""A small formula as one product of factors."""

from algebench_widgets.cas.query import Query
from algebench_widgets.formula import Node


class FactoringQuery(Query[Node | None], frozen=True):
    """None for a formula that does not suit. Each sum is ordered by its powers of `variable`."""

    tree: Node
    variable: str

    def work(self) -> Node | None:
        from algebench_widgets.cas.forms.factored import factored

        return factored(self.tree, self.variable)
