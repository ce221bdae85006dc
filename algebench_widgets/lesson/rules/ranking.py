"""How much each feature is worth teaching for this function, and why."""

from collections.abc import Callable
from itertools import pairwise

from algebench_widgets.lesson.findings import MAIN_FEATURES, POINT_FEATURES, Findings, PointName
from algebench_widgets.lesson.proposal import RankedFeature
from algebench_widgets.lesson.rules.clauses import end_clause
from algebench_widgets.lesson.rules.shapes import bend, legs
from algebench_widgets.lesson.rules.words import Words, capitalised

Verdict = tuple[int, str]


def rank_features(findings: Findings) -> tuple[RankedFeature, ...]:
    """The eight features, best first."""
    ranked = [RankedFeature(name, *_verdict(findings, name)) for name in MAIN_FEATURES]
    return tuple(sorted(ranked, key=lambda feature: -feature.usefulness))


def _verdict(findings: Findings, name: str) -> Verdict:
    window = findings.report.window
    for listing in POINT_FEATURES:
        if (
            name == listing
            and window
            and findings.points(listing)
            and not findings.points_in(window, listing)
        ):
            return 1, "Those that were found lie outside the window."
    return _JUDGES[name](findings) or _unknown(findings, name)


def _unknown(findings: Findings, name: str) -> Verdict:
    if findings.feature(name).status == "windowed":
        return 0, "None in the stretch that was searched; beyond it, unknown."
    return 0, "The analysis could not settle this, which is not the same as none."


def _none(findings: Findings, name: str, usefulness: int, reason: str) -> Verdict | None:
    """The verdict on a feature with no points to show, if that is known."""
    if findings.feature(name).status != "resolved":
        return None
    return usefulness, _scoped(findings, reason)


def _scoped(findings: Findings, clause: str) -> str:
    """A sentence that claims nothing about the curve below the floor."""
    if findings.floor == 0:
        return rf"For ${Words(findings).x} \ge 0$, {clause}."
    return f"{capitalised(clause)}."


def _at(findings: Findings, name: PointName) -> str:
    """Such as " at $x = 1$", or "" if that would be a long or a partial list."""
    points = findings.points(name)
    return (
        f" at {Words(findings).at(*points)}"
        if findings.is_complete(name) and len(points) <= 2
        else ""
    )


def _zeros(findings: Findings) -> Verdict | None:
    zeros = findings.points("zeros")
    if findings.report.features.zeros.stretches:
        return 2, "The function is zero along a whole stretch, not just at single points."
    if not zeros:
        return _none(findings, "zeros", 1, "the curve never meets the horizontal axis")
    turns = {point.location.approx for point in findings.points("extrema")}
    if any(point.location.approx in turns for point in zeros):
        return (
            4,
            "At a zero that is also a turning point, the curve touches the axis without crossing.",
        )
    if len(zeros) == 1 and zeros[0].location.approx == 0:
        return 2, "The curve meets the origin, an easy anchor for a sketch."
    return 4, f"The curve meets the axis{_at(findings, 'zeros')}, which anchors any sketch of it."


def _extrema(findings: Findings) -> Verdict | None:
    turns = findings.points("extrema")
    if not turns:
        if len(route := legs(findings)) == 1 and route[0].sign:
            return _none(
                findings,
                "extrema",
                1,
                f"the curve only ever {'rises' if route[0].sign > 0 else 'falls'}",
            )
        return _none(findings, "extrema", 1, "there is no turning point")
    if any(point.shape in ("corner", "cusp") for point in turns):
        return (
            5,
            "The curve turns at a sharp point, where setting the derivative to zero finds nothing.",
        )
    route = legs(findings)
    # A turn on the floor itself is listed too, but it is not the one between the two legs.
    between = [turn for turn in turns if len(route) == 2 and turn.location.approx == route[0].hi]
    if between:
        extreme = "highest" if between[0].kind == "maximum" else "lowest"
        place = Words(findings).at(*between)
        return 5, _scoped(findings, f"the turn at {place} is the {extreme} point of the curve")
    if findings.period:
        return 4, "The curve turns at the same places in every period."
    if not findings.is_complete("extrema") and len(turns) > 4:
        return 4, "The peaks and troughs show how the size of the swings behaves."
    return (
        5,
        f"The curve changes direction{_at(findings, 'extrema') or ' at each turn'}.",
    )


def _inflections(findings: Findings) -> Verdict | None:
    if not (bends := findings.points("inflections")):
        known = {
            1: "the curve is concave up throughout",
            -1: "the curve is concave down throughout",
        }
        reason = known.get(bend(findings) or 0, "there is no point of inflection")
        return _none(findings, "inflections", 1, reason)
    if len(legs(findings)) == 1:
        usefulness = 5 if len(bends) == 1 else 4
        return usefulness, "With no turning point, the change of bend gives the curve its shape."
    return (
        2 if len(bends) > 4 else 3,
        f"The bend reverses{_at(findings, 'inflections') or ' at each inflection'}.",
    )


def _singularities(findings: Findings) -> Verdict | None:
    kinds = {point.kind for point in findings.points("singularities")}
    if {"infinite", "removable"} <= kinds:
        return (
            5,
            "The formula fails in two different ways: a hole and an asymptote.",
        )
    if "oscillating" in kinds:
        return 5, "At one point the function oscillates too fast to have a limit."
    if "infinite" in kinds:
        return 5, "Near a vertical asymptote the function outgrows every bound."
    if "jump" in kinds:
        return 5, "At a jump, the limits from the left and from the right disagree."
    if kinds:
        return 4, "At a hole the curve closes in on a finite height, but that one point is missing."
    return _none(findings, "singularities", 0, "there is no hole, jump or vertical asymptote")


def _ends(findings: Findings) -> Verdict | None:
    ends = [findings.end(side) for side in (-1, 1)]
    kinds = {end.kind for end in ends} - {"outside_domain"}
    if (clause := end_clause(Words(findings))) and (bend(findings) != 0 or "finite" in kinds):
        alone = not findings.points("extrema") and not findings.points("singularities")
        return 5 if alone else 4, f"Far out, the curve {clause}."
    if "unresolved" in kinds:
        return None
    if not kinds:
        return 0, "The domain stops, so there is no long run to ask about."
    if "none" in kinds:
        return 1, "Far out, the curve never settles."
    if len(kinds) == 2:
        return (
            3,
            "The two ends head in opposite directions.",
        )
    return 2, f"Far out, the curve {'climbs' if '+inf' in kinds else 'falls'} without bound."


def _periodicity(findings: Findings) -> Verdict | None:
    if findings.period:
        return 5, "One period tells the whole story."
    resolved = findings.feature("periodicity").status == "resolved"
    return (0, "The curve does not repeat.") if resolved else None


def _parity(findings: Findings) -> Verdict | None:
    usefulness = 3 if findings.floor < 0 else 1
    return {
        "even": (usefulness, "The left half is the mirror image of the right half."),
        "odd": (usefulness, "A half turn about the origin carries the curve onto itself."),
        "neither": (0, "The function is neither even nor odd."),
        None: None,
    }[findings.report.features.parity.parity]


def _domain(findings: Findings) -> Verdict | None:
    domain = findings.report.features.domain
    if findings.has_gap:
        return 4, "A whole stretch of inputs gives no real value."
    if domain.status != "resolved":
        return None
    if any(a.hi == b.lo for a, b in pairwise(domain.intervals)):
        return 2, "The formula fails at single points, which a sketch must leave out."
    if [(each.lo, each.hi) for each in domain.intervals] == [(None, None)]:
        return 0, "Every real input is allowed."
    return 1, "No stretch of the inputs that matter here is left out."


_JUDGES: dict[str, Callable[[Findings], Verdict | None]] = {
    "zeros": _zeros,
    "extrema": _extrema,
    "inflections": _inflections,
    "singularities": _singularities,
    "limits_at_infinity": _ends,
    "periodicity": _periodicity,
    "parity": _parity,
    "domain": _domain,
}
