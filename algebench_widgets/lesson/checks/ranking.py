"""A feature ranked near the top must exist, and some view must show it."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from algebench_widgets.lesson.findings import MAIN_FEATURES, POINT_FEATURES, Findings
from algebench_widgets.lesson.lesson import View
from algebench_widgets.lesson.proposal import MAX_FEATURES, MAX_USEFULNESS, RankedFeature
from algebench_widgets.lesson.trail import Note

_TOP = 4  # usefulness
# What a proposer may call each feature.
_NAMES = {
    **{
        name: name
        for name in (
            *MAIN_FEATURES,
            "range",
            "y_intercept",
            "end_extrema",
            "sign",
            "monotonicity",
            "concavity",
        )
    },
    **dict.fromkeys(("zero", "root", "roots"), "zeros"),
    **dict.fromkeys(("extremum", "maximum", "minimum", "maxima", "minima"), "extrema"),
    **dict.fromkeys(("inflection", "inflection_points"), "inflections"),
    **dict.fromkeys(("singularity", "hole", "holes", "pole", "poles"), "singularities"),
    **dict.fromkeys(("limits", "end_behaviour", "end_behavior"), "limits_at_infinity"),
    "period": "periodicity",
    "symmetry": "parity",
}


def check_ranking(
    proposed: Sequence[RankedFeature], findings: Findings, views: Sequence[View], notes: list[Note]
) -> tuple[RankedFeature, ...]:
    """The features that stand, best first."""
    kept: dict[str, RankedFeature] = {}
    for place, ranked in enumerate(sorted(proposed, key=lambda each: -each.usefulness)):
        name = _NAMES.get(ranked.feature.strip().lower().replace(" ", "_"), "")
        top = ranked.usefulness >= _TOP or (place == 0 and ranked.usefulness > 1)
        if not name:
            fault = "the report has no feature of that name"
        elif name in kept:
            fault = "it is ranked twice"
        elif len(kept) == MAX_FEATURES:
            fault = f"a lesson has room for {MAX_FEATURES}"
        else:
            fault = _absence(findings, name) if top else ""
        if fault:
            message = f"Dropped {ranked.feature!r} from the ranking: {fault}."
            notes.append(
                Note("ranking", "dropped", None, message, {"usefulness": ranked.usefulness})
            )
            continue
        usefulness = min(max(ranked.usefulness, 0), MAX_USEFULNESS)
        if usefulness != ranked.usefulness:
            message = f"Usefulness runs from 0 to {MAX_USEFULNESS}, so {name} gets {usefulness}."
            notes.append(
                Note("ranking", "changed", None, message, {"usefulness": ranked.usefulness})
            )
        if top and views and not _is_shown(findings, name, views):
            message = f"The {name} are ranked near the top, but no view shows one."
            notes.append(Note("ranking", "warning", None, message, {"feature": name}))
        kept[name] = replace(ranked, feature=name, usefulness=usefulness)
    return tuple(kept.values())


def _absence(findings: Findings, name: str) -> str:
    """Why the feature cannot lead a lesson, or "" if it can."""
    features, feature = findings.report.features, findings.feature(name)
    if name in (*POINT_FEATURES, "end_extrema"):
        listing = getattr(features, name)
        exists = bool(listing.points or listing.families or listing.stretches)
    elif name == "limits_at_infinity":
        exists = any(
            findings.end(side).kind not in ("outside_domain", "unresolved") for side in (-1, 1)
        )
    else:
        absent = {"periodicity": not findings.period, "parity": features.parity.parity == "neither"}
        exists = feature.status != "unresolved" and not absent.get(name)
    if exists:
        return ""
    return "this function has none" if feature.status == "resolved" else "the analysis found none"


def _is_shown(findings: Findings, name: str, views: Sequence[View]) -> bool:
    report = findings.report
    ranges = [
        view.x_range
        for view in views
        if view.x_var == report.variable and view.values == report.values
    ]
    # A log axis has no place for 0, so the teacher who chose one could not mend that.
    floor = 0 if all(view.x_scale == "log" for view in views) else -math.inf
    return all(
        any(findings.points_in(window, feature) for window in ranges)
        or not any(point.location.approx > floor for point in findings.points(feature))
        for feature in POINT_FEATURES
        if feature == name
    )
