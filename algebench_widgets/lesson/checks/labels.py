"""A line that is labelled as a maximum, an inflection or the like must be at one."""

import math
import re
from collections.abc import Iterator, Sequence

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import Findings, PointName, heights

_CLOSE = 0.02  # a proposer may round
_WORDS = {
    "maximum": r"max(imum|imal)?|peak|apex|highest",
    "minimum": r"minimum|minimal|local min|trough|lowest",  # "min" alone may be a unit
    "inflection": r"inflection|inflexion",
    "asymptote": r"asymptote",
}
# "Half maximum" and "maximum slope" speak of something else.
_QUALIFIED = re.compile(r"half|quarter|third|%|/|slope|rate|acceleration|growth", re.IGNORECASE)


def names_a_feature(label: str) -> bool:
    return any(re.search(rf"(?i)\b(?:{words})s?\b", label) for words in _WORDS.values())


def misnamed_feature(label: str, is_vertical: bool, at: float, findings: Findings) -> str | None:
    """The feature that an English label names, if the curve is known to have none on that line."""
    named = [name for name, words in _WORDS.items() if re.search(rf"(?i)\b(?:{words})\b", label)]
    if len(named) != 1 or _QUALIFIED.search(label):
        return None
    [name] = named
    sources: dict[str, tuple[PointName, ...]] = {
        "inflection": ("inflections",),
        "asymptote": ("singularities",),
    }
    listings = sources.get(name, ("extrema", "end_extrema"))
    if any(
        findings.feature(each).status != "resolved" for each in (*listings, "limits_at_infinity")
    ):
        return None
    points = [point for listing in listings for point in findings.points(listing)]
    if is_vertical:
        points += findings.points_in((at - _CLOSE * abs(at), at + _CLOSE * abs(at)), *listings)
    places = _places(name, is_vertical, points, findings)
    return None if any(math.isclose(at, place, rel_tol=_CLOSE) for place in places) else name


def _places(
    name: str, is_vertical: bool, points: Sequence[Point], findings: Findings
) -> Iterator[float]:
    for point in points:
        if is_vertical and (point.kind == name or point.vertical_asymptote):
            yield point.location.approx
        elif point.kind == name:
            yield from heights(point)
    if name != "inflection" and not is_vertical:
        yield from (end.value.approx for end in map(findings.end, (-1, 1)) if end.value)
    # Time starts at 0, so what the curve starts from may well be its greatest or least.
    if name in ("maximum", "minimum") and (findings.floor == 0 or findings.curve.variable == "t"):
        yield 0.0 if is_vertical else findings.curve.at(0.0)
