"""Which noun names a point of the report."""

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.wording.lesson.nouns import Noun

_BY_KIND = {
    "zero": Noun.ZERO,
    "maximum": Noun.PEAK,
    "minimum": Noun.TROUGH,
    "inflection": Noun.INFLECTION,
    "removable": Noun.HOLE,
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
    return _BY_KIND[point.kind]


def hole_noun(findings: Findings, hole: Point) -> Noun:
    inside = hole.left and hole.left.value and hole.right and hole.right.value
    return Noun.HOLE if inside and hole.location.approx > findings.floor else Noun.OPEN_END


def turn_noun(*turns: Point, low: Noun = Noun.TROUGH) -> Noun:
    """The noun for turns of one kind. They are sharp only if all of them are."""
    noun = Noun.PEAK if turns[0].kind == "maximum" else low
    return _SHARP[noun] if all(turn.shape in ("corner", "cusp") for turn in turns) else noun
