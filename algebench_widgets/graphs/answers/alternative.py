"""The reading as it might be if something doubtful in it were misread.

An answer that comes out the same from both does not rest on that doubt. So a smudge on the
y labels withholds the range but not the domain, and one on the left end does not withhold f(3).
"""

import math
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from algebench_widgets.graphs.calibration import AxisScale
from algebench_widgets.graphs.confidence import NEARBY
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.curve import cut_at
from algebench_widgets.graphs.corrections.kinds import CorrectionError
from algebench_widgets.graphs.reading import Doubt, Stroke, TracedCurve


def if_misread(state: Corrected, doubt: Doubt) -> Corrected | None:
    """None if the doubt leaves nothing of the reading."""
    if doubt.about == "curve" or state.curve is None:
        return None
    if doubt.about in ("x", "y"):
        axis = getattr(state.calibration, doubt.about)
        calibration = structs.replace(state.calibration, **{doubt.about: axis and _other(axis)})
        return replace(state, calibration=calibration)
    return state.with_curve(_without(state.curve, doubt))


def _other(axis: AxisScale) -> AxisScale:
    """A scale that shares no value with this one, not even its zero."""
    return structs.replace(axis, origin=axis.origin + 17, per_pixel=axis.per_pixel * 1.7)


def _without(curve: TracedCurve, doubt: Doubt) -> TracedCurve:
    if (at := doubt.at) is None:
        return structs.replace(curve, **{f"{doubt.about}_asymptotes": None})
    if doubt.about == "dot":
        others = tuple(dot for dot in curve.key_points if math.dist(dot, at) > NEARBY)
        return structs.replace(
            curve, key_points=(*others, at) if others == curve.key_points else others
        )
    if doubt.about == "trace":
        with suppress(CorrectionError):  # the place may be at an end
            curve = cut_at(curve, at)
    strokes = tuple(
        Stroke(
            stroke.points,
            stroke.start if math.dist(stroke.points[0], at) > NEARBY else None,
            stroke.end if math.dist(stroke.points[-1], at) > NEARBY else None,
        )
        for stroke in curve.strokes
    )
    return structs.replace(curve, strokes=strokes)
