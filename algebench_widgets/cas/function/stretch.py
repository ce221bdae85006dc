"""A function on a closed interval, with the rest of the line left uncharted."""

from collections.abc import Mapping

from msgspec.structs import replace

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.function.chart import Chart, Cut, Segment
from algebench_widgets.formula import Formula, Node, Symbol, apply, evaluate, restricted


def on_stretch(
    formula: Formula, values: Mapping[str, float], lo: Node, hi: Node
) -> tuple[Formula, tuple[float, float]]:
    """The formula restricted to [lo, hi], and the window in which to search it."""
    x = Symbol(formula.variable)
    condition = apply("and", apply("le", lo, x), apply("le", x, hi))
    start, stop = (float(evaluate(end, values, formula.variable)) for end in (lo, hi))
    return replace(formula, tree=restricted(formula.tree, condition)), (start, stop)


def inner_spans(chart: Chart) -> list[tuple[Cut, Segment, Cut]]:
    """Of a function `on_stretch`, whose outermost cuts are the ends. Raises at any doubt."""
    if doubt := next((segment.doubt for segment in chart.segments if segment.doubt), None):
        raise Undecided(doubt)
    return [(lo, segment, hi) for lo, segment, hi in chart.spans() if lo and hi]
