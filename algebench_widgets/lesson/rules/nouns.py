"""Which noun names a point of the report."""

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.wording.lesson.nouns import Noun

_BY_KIND = {
    "zero": Noun.ZERO,
    "maximum": Noun.PEAK,
    "minimum": Noun.TROUGH,
    "inflection": Noun.INFLECTION,
    "jump": Noun.JUMP,
    "infinite": Noun.VERTICAL_ASYMPTOTE,
    "oscillating": Noun.BREAK,
}
_SHARP = {
    Noun.PEAK: Noun.SHARP_PEAK,
    Noun.TROUGH: Noun.SHARP_TROUGH,
    Noun.MINIMUM: Noun.SHARP_MINIMUM,
}


def point_noun(point: Point) -> Noun:
    if point.kind != "removable":
        return _BY_KIND[point.kind]
    # The report calls all of these removable, but only one of them looks like a hole.
    if point.value:
        return Noun.DISPLACED_POINT
    two_sided = point.left and point.left.value and point.right and point.right.value
    return Noun.HOLE if two_sided else Noun.OPEN_END


def breaks(findings: Findings, noun: Noun) -> list[Point]:
    return [point for point in findings.points("singularities") if point_noun(point) is noun]


def turn_noun(*turns: Point, low: Noun = Noun.TROUGH) -> Noun:
    """The noun for turns of one kind. They are sharp only if all of them are."""
    noun = Noun.PEAK if turns[0].kind == "maximum" else low
    return _SHARP[noun] if all(turn.shape in ("corner", "cusp") for turn in turns) else noun
