"""Titles for a curve with no name: its kind, and its two most striking features."""

from collections import Counter
from collections.abc import Iterator

from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.nouns import point_noun
from algebench_widgets.lesson.rules.runs import directions
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.lesson.titles import Highlight, Kind, Title
from algebench_widgets.wording.phrase import Phrase

_MOST_COUNTED_TURNS = 10
_SHAPES = {"cusp": Noun.CUSP, "corner": Noun.CORNER, "vertical_tangent": Noun.VERTICAL_TANGENT}
_TWO_ASYMPTOTES = {
    Highlight.VERTICAL_AND_SLANT: (Noun.VERTICAL_ASYMPTOTE, Noun.SLANT_ASYMPTOTE),
    Highlight.VERTICAL_AND_HORIZONTAL: (Noun.VERTICAL_ASYMPTOTE, Noun.HORIZONTAL_ASYMPTOTE),
    Highlight.SLANT_AND_HORIZONTAL: (Noun.SLANT_ASYMPTOTE, Noun.HORIZONTAL_ASYMPTOTE),
}


def described(findings: Findings, kind: Kind | None) -> Phrase:
    highlights = list(_highlights(findings))[:2]
    if period := findings.report.features.periodicity.period:
        if highlights and not kind:
            return Title.WITH(kind=Kind.PERIODIC(), things=highlights[0])
        return Title.OF_PERIOD(kind=(kind or Kind.WAVE)(), period=period)
    if kind in (Kind.SIN, Kind.COS) and highlights == [Highlight.SWINGS()]:
        return kind()
    opening = (
        kind or {"even": Kind.EVEN, "odd": Kind.ODD}.get(findings.parity or "", Kind.CURVE)
    )()
    for both, nouns in _TWO_ASYMPTOTES.items():
        if highlights == [noun(count=1) for noun in nouns]:
            highlights = [both()]
    if highlights:
        return Title.WITH(kind=opening, things=highlights)
    if (signs := directions(findings)) in ([1], [-1]):
        if kind is Kind.LINE:
            return (Title.RISING_LINE if signs == [1] else Title.FALLING_LINE)()
        return (Title.ONLY_RISES if signs == [1] else Title.ONLY_FALLS)(kind=opening)
    return (kind or Title.FUNCTION)()


def _highlights(findings: Findings) -> Iterator[Phrase]:
    def some(name: PointName, count: int, noun: Noun) -> Phrase:
        return noun(count=count if findings.is_complete(name) or count == 1 else None)

    breaks = [
        point_noun(p) for kind in ("removable", "jump", "infinite") for p in findings.breaks(kind)
    ]
    for noun, count in Counter(breaks).items():
        yield some("singularities", count, noun)
    if findings.breaks("oscillating"):
        yield Highlight.WIGGLES()
        return
    turns = [turn for turn in findings.points("extrema") if turn.location.approx > findings.floor]
    # Only corners that are also turns or inflections are listed, so they cannot be counted.
    for shape, noun in _SHAPES.items():
        points = (*turns, *findings.points("inflections"))
        if places := {point.location.approx for point in points if point.shape == shape}:
            yield noun(count=1 if len(places) == 1 else None)
    ends = [findings.end(side) for side in (-1, 1) if findings.ends_curved(side)]
    if lines := {(e.oblique.slope.approx, e.oblique.intercept.approx) for e in ends if e.oblique}:
        yield Noun.SLANT_ASYMPTOTE(count=len(lines))
    if turns and not findings.period and all(point.shape == "smooth" for point in turns):
        noun = Noun.TURNING_POINT if turns[1:] else point_noun(turns[0])
        many = len(turns) > _MOST_COUNTED_TURNS
        yield Highlight.SWINGS() if many else some("extrema", len(turns), noun)
    if levels := {end.value.approx for end in ends if end.value}:
        yield Noun.HORIZONTAL_ASYMPTOTE(count=len(levels))
    if findings.has_gap and not breaks:
        yield Noun.GAP() if findings.period else Highlight.RESTRICTED_DOMAIN()
