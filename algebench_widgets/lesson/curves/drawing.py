"""The layers that several curves and the kept ones add to a view."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from algebench_widgets.cas import Report, points_between
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import AnyLayer, CurveLayer
from algebench_widgets.formula import Formula
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.curves.survey import Curves
from algebench_widgets.lesson.drawing import (
    CROSSINGS,
    MAIN,
    MOST_POINTS,
    caption_of,
    findings_drawn,
    peer_id,
    points_layer,
)
from algebench_widgets.wording.curves import definition_latex, values_label

# js/function/curves/kept.ts draws them alike.
_KEPT_DASHES = ((), (6, 4), (2, 3), (10, 3, 2, 3))


def curves_drawn(figure: Figure, curves: Curves, report: Report) -> Figure:
    """A still with the other curves' dots and markers, and with the crossings."""
    layers = {layer.id: layer for layer in figure.layers}
    added: list[AnyLayer] = []
    for index, member in enumerate(curves.members[1:], 1):
        curve = layers[peer_id(index)]
        assert isinstance(curve, CurveLayer)
        layers[curve.id], *points = findings_drawn(curve, member.report, figure.x.range)
        added += [replace(each, label="") for each in points]
    if (key := layers.get(CROSSINGS)) and key.switch:
        places = list(_crossings(curves, figure.x.range))
        layers[CROSSINGS] = replace(points_layer(places, "dot", key.switch), style=key.style)
    drawn = (layers[each.id] if each.id else each for each in figure.layers)
    formulas = ", ".join(f"${definition_latex(each)}$" for each in curves.formulas)
    caption = caption_of(report, formula=formulas, family=curves.family)
    return replace(figure, layers=(*drawn, *added), caption=caption)


def kept_drawn(figure: Figure, kept: Sequence[Mapping[str, float]], formula: Formula) -> Figure:
    """With a ghost of each curve that a slider moves, at each set of values that was kept."""
    moving = [
        each for each in figure.layers if isinstance(each, CurveLayer) and each.id.startswith(MAIN)
    ]
    ghosts = [
        replace(
            curve,
            id="",
            label=values_label(formula, _telling(values, [*kept, figure.values])).prose * (not n),
            columns={name: (value,) for name, value in values.items()},
            style=replace(curve.style, width=1.75, opacity=0.45, dashes=_KEPT_DASHES[index % 4]),
        )
        for index, values in enumerate(kept)
        for n, curve in enumerate(each for each in moving if _reads(each.y, values))
    ]
    return replace(figure, layers=(*figure.layers, *ghosts))


def _reads(program: object, names: Mapping[str, float]) -> bool:
    if isinstance(program, list):
        return any(_reads(argument, names) for argument in program[1:])
    return program in names


def _telling(
    values: Mapping[str, float], others: Sequence[Mapping[str, float]]
) -> dict[str, float]:
    """Those of the values in which the curves differ, or else all."""
    differing = {k: v for k, v in values.items() if any(each.get(k) != v for each in others)}
    return differing or dict(values)


def _crossings(curves: Curves, window: tuple[float, float]) -> Iterator[tuple[float, float]]:
    for found in curves.intersections:
        report = curves.members[found.pair[0]].report
        curve = Curve(report.formula.tree, report.variable, report.values)
        for point in points_between(found, *window, limit=MOST_POINTS):
            x = point.location.approx
            yield x, point.value.approx if point.value else curve.at(x)
