"""A lesson's views with all its curves in them."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from algebench_widgets.figure.scales import Scale
from algebench_widgets.formula import drawable
from algebench_widgets.lesson.checks.views import derivatives_of
from algebench_widgets.lesson.curve import Curve, Floats
from algebench_widgets.lesson.curves.framing import frame_curves, spanning
from algebench_widgets.lesson.curves.survey import Curves
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.framing.logarithmic import on_scales
from algebench_widgets.lesson.lesson import Peer, View
from algebench_widgets.lesson.request import LessonRequest

_PLACES = 41
# As shares of the chart: a label's width and height, and the band that labels keep to.
_CLEAR, _LINE = 0.14, 0.05
_BAND = (0.08, 0.92)


def reframed(view: View, curves: Curves, each: Sequence[Findings], request: LessonRequest) -> View:
    """The rules' main view, widened to all the curves, and with nothing that only one has."""
    physics = request.physics
    x_range, y_range = frame_curves(curves, each, request.window)
    view = replace(view, x_range=x_range, y_range=y_range, companions=(), rationale="")
    view = replace(view, annotations=tuple(a for a in view.annotations if a.marks == "asymptote"))
    if not physics.data and physics.xscale == physics.yscale == "linear":
        return view
    drawn = [one for one in each if not one.report.degenerate] or each
    apart = [on_scales(view, one, physics, keep_x=bool(request.window)) for one in drawn]
    view = replace(apart[0], x_range=spanning(one.x_range for one in apart))
    apart = [on_scales(view, one, physics, keep_x=True) for one in drawn]
    return replace(view, y_range=spanning(one.y_range for one in apart))


def with_peers(view: View, curves: Curves) -> View:
    trees = [each.formula.tree for each in curves.members]
    xs = Scale(view.x_range, kind=view.x_scale).spread(*view.x_range, _PLACES)
    up = Scale(view.y_range, kind=view.y_scale)
    rows = np.array([up.share(Curve(each, view.x_var, view.values)(xs)) for each in trees])
    covered = {each.pair[1] for each in curves.intersections if each.stretches}
    peers = tuple(
        Peer(
            curves.members[index].label.prose,
            drawable(trees[index], view.x_var),
            tuple(each.program for each in derivatives_of(trees[index], view.x_var) if each),
            None if place is None else float(xs[place]),
            index in covered,
        )
        for index, place in enumerate(_label_places(rows))
    )
    return replace(view, peers=peers, has_crossings=bool(curves.intersections))


def _label_places(rows: Floats) -> list[int | None]:
    """For each row of heights, the column at which it is in sight and clearest of the others."""
    places: list[int | None] = []
    across = np.linspace(0, 1, rows.shape[1])
    for index, row in enumerate(rows):
        gaps = np.nan_to_num(np.abs(np.delete(rows, index, axis=0) - row), nan=math.inf).min(axis=0)
        score = np.minimum(gaps, _CLEAR) + 0.02 * np.nan_to_num(row).clip(0, 1) + 0.01 * across
        for other, place in enumerate(places):
            if place is not None:
                beside = abs(across - across[place]) < _CLEAR
                score -= _CLEAR * (beside & (abs(row - rows[other, place]) < _LINE))
        inside = (_BAND[0] < across) & (across < _BAND[1]) & (row > 0) & (row < 0.97)
        places.append(int(np.argmax(np.where(inside, score, -math.inf))) if inside.any() else None)
    return places
