"""Which noun names a point of the report."""

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.sections import row_kind

_BY_KIND = {
    "zero": Noun.ZERO,
    "maximum": Noun.PEAK,
    "minimum": Noun.TROUGH,
    "inflection": Noun.INFLECTION,
    "removable": Noun.HOLE,
    "open_end": Noun.OPEN_END,
    "displaced": Noun.DISPLACED_POINT,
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
    return _BY_KIND[row_kind(point)]


def breaks(findings: Findings, noun: Noun) -> list[Point]:
    return [point for point in findings.points("singularities") if point_noun(point) is noun]


def turn_noun(*turns: Point, low: Noun = Noun.TROUGH) -> Noun:
    """The noun for turns of one kind. They are sharp only if all of them are."""
    noun = Noun.PEAK if turns[0].kind == "maximum" else low
    return _SHARP[noun] if all(turn.shape in ("corner", "cusp") for turn in turns) else noun
