"""Titles for the outline that the report gives, whatever the formula."""

import numpy as np

from algebench_widgets.lesson.findings import Findings, heights
from algebench_widgets.lesson.rules.nouns import breaks
from algebench_widgets.lesson.rules.runs import bend, directions, runs
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.lesson.titles import Title
from algebench_widgets.wording.phrase import Phrase

# With more known poles than this, and no end to them in sight, the branches are the story.
_FEW_POLES = 4
_FEWEST_STEPS = 3


def staircase(findings: Findings) -> Phrase | None:
    """Level steps that lead one way, or down and then up again."""
    ways = [np.sign(heights(jump)[-1] - heights(jump)[-2]) for jump in findings.breaks("jump")]
    spans = findings.spans("monotonicity")
    poles = findings.breaks("infinite")
    level = spans and not any(span.sign for span in spans)
    steady = len(ways) >= _FEWEST_STEPS and np.count_nonzero(np.diff(ways)) <= 1
    return Title.STAIRCASE() if level and steady and not (findings.period or poles) else None


def straight_pieces(findings: Findings) -> Phrase | None:
    spans, signs = findings.spans("concavity"), directions(findings)
    if len(spans) < 2 or any(span.sign for span in spans) or not findings.is_complete("concavity"):
        return None
    if len(spans) == 2 and signs in ([-1, 1], [1, -1]):
        return (Title.V_SHAPE if signs[0] < 0 else Title.UPSIDE_DOWN_V)()
    return Title.STRAIGHT_PIECES() if signs and bend(findings) is None else None


def silhouette(findings: Findings) -> Phrase | None:
    signs, turns = directions(findings), findings.points("extrema")
    if not (signs and findings.is_complete("inflections") and _turns_smoothly(findings)):
        return None
    left, right = (findings.end(side).value for side in (-1, 1))
    tail = right and findings.ends_curved(1)
    bends = len(findings.points("inflections"))
    if holes := breaks(findings, Noun.HOLE):
        planck_like = tail and not left and len(holes) == len(turns) == 1 and signs[-2:] == [1, -1]
        return Title.HOLE_PEAK_AND_TAIL() if planck_like else None
    bounded = findings.has_gap or findings.floor == 0
    slanted = any(findings.end(side).oblique for side in (-1, 1))
    between_levels = tail and (left or findings.floor == 0)
    match signs:
        case [1] | [-1] if between_levels and bends == 1 and not findings.has_pieces:
            return None if findings.points("singularities") else Title.S_SHAPE()
        case [1] if tail and bend(findings) == -1:
            return Title.SATURATION()
        case [1, -1] if tail and left == right and bends == 2:
            return Title.BELL()
        case [1, -1] if tail and not left:
            return Title.PEAK_AND_TAIL()
        case [1, -1] if bend(findings) == -1:
            return Title.ARCH()
        case [-1, 1] if tail:
            return Title.DIP() if left == right else Title.WELL()
        case [-1, 1] if bend(findings) == 1 and not (bounded or slanted):
            return Title.U_SHAPE()
        case [-1, 1, -1] if tail:
            return Title.TROUGH_PEAK_AND_TAIL()
        case [1, -1, 1, -1]:
            return Title.TWO_PEAKS()
        case [-1, 1, -1, 1]:
            return Title.DOUBLE_WELL()
    return None


def branches(findings: Findings) -> Phrase | None:
    points = findings.points("singularities")
    kinds = sorted(point.kind for point in points)
    if findings.period:
        return None
    if not findings.is_complete("singularities"):
        many_poles = set(kinds) == {"infinite"} and len(kinds) > _FEW_POLES
        return Title.MANY_BRANCHES() if many_poles else None
    if kinds == ["oscillating"]:
        return Title.WIGGLES(places=points[0])
    if findings.has_gap or findings.floor == 0:
        return None
    if kinds == ["infinite", "removable"] and breaks(findings, Noun.HOLE):
        return Title.POLE_AND_HOLE()
    left, right = (findings.end(side).oblique for side in (-1, 1))
    if kinds == ["infinite"] and left and left == right and findings.ends_curved(1):
        return Title.SLANTED_BRANCHES()
    return None


def valley(findings: Findings) -> Phrase | None:
    if directions(findings) != [-1, 1] or not _turns_smoothly(findings):
        return None
    fall, rise = runs(findings)
    walls = [pole.location.approx for pole in findings.breaks("infinite")]
    if walls == [fall.lo, rise.hi]:
        return Title.VALLEY_BETWEEN_WALLS()
    if findings.end(1).kind != "+inf":
        return None
    if walls == [fall.lo]:
        return Title.VALLEY_BESIDE_WALL()
    if findings.end(-1).kind != "+inf":
        return Title.DIP_AND_CLIMB()
    if findings.points("singularities"):
        return None
    lopsided = bool(findings.end(-1).oblique) != bool(findings.end(1).oblique)
    return Title.LOPSIDED_VALLEY() if lopsided else Title.VALLEY()


def _turns_smoothly(findings: Findings) -> bool:
    return all(turn.shape == "smooth" for turn in findings.points("extrema"))
