"""Single facts about a curve, each a clause that is true however much else is unknown."""

from collections.abc import Iterator, Sequence

from algebench_widgets.cas import Family, Point
from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.nouns import point_noun, turn_noun
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.lesson.story import Clause, Part
from algebench_widgets.wording.lesson.writer import LONGEST_SYMBOLIC, printed_length
from algebench_widgets.wording.phrase import Phrase

# How many places a clause names, with ±2 as one; and the longest domain, in printed symbols.
_MOST_NAMED = 3
_LONGEST_DOMAIN = 22
# By the limits from the left and from the right.
_ONE_POLE = {
    ("+inf", "+inf"): Clause.UP_ON_BOTH_SIDES,
    ("-inf", "-inf"): Clause.DOWN_ON_BOTH_SIDES,
    ("-inf", "+inf"): Clause.FLIPS_UP,
    ("+inf", "-inf"): Clause.FLIPS_DOWN,
    ("finite", "+inf"): Clause.UP_ON_THE_RIGHT,
    ("finite", "-inf"): Clause.DOWN_ON_THE_RIGHT,
    ("+inf", "finite"): Clause.UP_ON_THE_LEFT,
    ("-inf", "finite"): Clause.DOWN_ON_THE_LEFT,
}


def clauses(findings: Findings) -> Iterator[Phrase]:
    """What can follow "the curve", most telling first."""
    domain = findings.report.features.domain
    readable = domain.latex and printed_length(domain.latex) <= _LONGEST_DOMAIN
    if findings.is_complete("domain") and findings.has_gap and readable:
        yield Clause.EXISTS_ONLY_ON(domain=domain)
    yield from break_clauses(findings)
    course = _turn_clause(findings) or _branch_clause(findings)
    ends = end_clause(findings) or _escape_clause(findings)
    yield from filter(None, [course, ends, range_clause(findings)])
    if zeros := where(findings, "zeros", "zero"):
        yield Clause.MEETS_AXIS(places=zeros)
    elif findings.is_complete("zeros") and not findings.report.features.zeros.stretches:
        yield Clause.NEVER_MEETS_AXIS()
    if findings.is_complete("inflections") and findings.points("inflections"):
        yield Clause.CHANGES_BEND(places=where(findings, "inflections", "inflection"))


def where(
    findings: Findings, name: PointName, kind: str
) -> Family | tuple[Point, ...] | Phrase | None:
    """The places of the points of one kind: a family, a short list, a count, or examples."""
    points = tuple(point for point in findings.points(name) if point.kind == kind)
    if not points:
        return None
    if family := sole_family(findings, name, kind):
        return family
    if findings.is_complete(name):
        few = not _are_many(points) and len(points) <= _MOST_NAMED + 1
        return points if few else Noun.POINT(count=len(points))
    nearest = sorted(points, key=lambda p: (abs(p.location.approx), -p.location.approx))[:2]
    named = tuple(point for point in points if point in nearest)
    return Part.SUCH_AS(places=named) if len(points) > 2 else named


def sole_family(findings: Findings, name: PointName, kind: str) -> Family | None:
    """The family that holds every point of this kind, if there is one and it is short."""
    listing = findings.listing(name)
    families = [family for family in listing.families if family.first.kind == kind]
    strays = any(point.kind == kind and point.family is None for point in listing.points)
    if len(families) != 1 or strays or printed_length(families[0].latex) > LONGEST_SYMBOLIC:
        return None
    return families[0]


def break_clauses(findings: Findings) -> Iterator[Phrase]:
    poles, holes, jumps = map(findings.breaks, ("infinite", "removable", "jump"))
    at_poles, at_holes, at_jumps, at_wiggles = (
        where(findings, "singularities", kind)
        for kind in ("infinite", "removable", "jump", "oscillating")
    )
    if poles and holes:
        yield Clause.POLE_AND_HOLE(poles=at_poles, holes=at_holes)
    elif poles:
        left, right = poles[0].left, poles[0].right
        sides = (left.kind, right.kind) if left and right and len(poles) == 1 else ("", "")
        yield _ONE_POLE.get(sides, Clause.BLOWS_UP)(places=at_poles)
    elif holes:
        yield hole_clause(findings, holes)
    if jumps:
        limits = [limit.value for limit in (jumps[0].left, jumps[0].right) if limit and limit.value]
        if len(jumps) == 1 and len(limits) == 2:
            yield Clause.JUMPS_BETWEEN(before=limits[0], after=limits[1], places=at_jumps)
        else:
            yield Clause.JUMPS(places=at_jumps)
    if at_wiggles:
        yield Clause.NEVER_SETTLES(places=at_wiggles)


def hole_clause(findings: Findings, holes: Sequence[Point]) -> Phrase:
    limits = [limit.value for limit in (holes[0].left, holes[0].right) if limit and limit.value]
    if len(holes) == 1 and limits:
        return Clause.HOLE(places=holes[0], height=limits[0])
    places = where(findings, "singularities", "removable") if holes[2:] else tuple(holes)
    things = Noun.HOLE(count=None if len(holes) == 2 else 1)
    return Clause.HAS(things=Part.THINGS_AT(things=things, places=places))


def end_clause(findings: Findings) -> Phrase | None:
    left, right = _asymptote(findings, -1), _asymptote(findings, 1)
    if left and left == right:
        return Clause.ON_BOTH_SIDES(both=left)
    if left and right and left.template is right.template:
        return Clause.ON_EACH_SIDE(left=left, level=right.slots["level"])
    sides = [left and Clause.ON_THE_LEFT(left=left), right and Clause.ON_THE_RIGHT(right=right)]
    return Clause.ALL(clauses=list(filter(None, sides))) if left or right else None


def range_clause(findings: Findings) -> Phrase | None:
    heights = findings.report.features.range
    if findings.is_complete("range") and len(heights.intervals) == 1:
        low, high = heights.intervals[0].lo_number, heights.intervals[0].hi_number
        if low and high and low.approx < high.approx:
            return Clause.STAYS_BETWEEN(low=low, high=high)
    return None


def _are_many(points: Sequence[Point]) -> bool:
    return len({abs(point.location.approx) for point in points}) > _MOST_NAMED


def _turn_clause(findings: Findings) -> Phrase | None:
    turns = findings.points("extrema")
    if _are_many(turns):
        return _many_turns(findings, turns)
    things = []
    for kind in dict.fromkeys(point.kind for point in turns):
        alike = tuple(point for point in turns if point.kind == kind)
        noun = turn_noun(*alike)(count=None if alike[1:] else 1)
        things.append(Part.THINGS_AT(things=noun, places=alike))
    return Clause.HAS(things=things) if things else None


def _many_turns(findings: Findings, turns: Sequence[Point]) -> Phrase:
    if findings.is_complete("extrema"):
        return Clause.HAS(things=Noun.TURNING_POINT(count=len(turns)))
    # A break or a limit already shows that the curve does not repeat.
    obvious = findings.points("singularities") or findings.end(1).kind == "finite"
    if findings.never_repeats and not obvious:
        return Clause.KEEPS_TURNING_UNREPEATED()
    first = next((turn for turn in turns if turn.location.approx > 0), None)
    if first is None or findings.breaks("oscillating"):
        return Clause.KEEPS_TURNING()
    return Clause.KEEPS_TURNING_AS_AT(noun=point_noun(first), places=first)


def _branch_clause(findings: Findings) -> Phrase | None:
    signs = {span.sign for span in findings.spans("monotonicity")}
    status = findings.feature("monotonicity").status
    if status == "unresolved" or not findings.breaks("infinite") or signs not in ({1}, {-1}):
        return None
    if status == "windowed":
        return (Clause.RISES_ON_KNOWN_BRANCHES if 1 in signs else Clause.FALLS_ON_KNOWN_BRANCHES)()
    return (Clause.RISES_ON_BRANCHES if 1 in signs else Clause.FALLS_ON_BRANCHES)()


def _escape_clause(findings: Findings) -> Phrase | None:
    """Where the curve goes on the right, when its turns are too many to lead there."""
    way = {"+inf": Clause.CLIMBS_FOR_EVER, "-inf": Clause.FALLS_FOR_EVER}.get(findings.end(1).kind)
    return Clause.ON_THE_RIGHT(right=way()) if way and not findings.is_complete("extrema") else None


def _asymptote(findings: Findings, side: int) -> Phrase | None:
    end = findings.end(side)
    if end.value:
        way = Clause.LEVELS_OFF if findings.ends_curved(side) else Clause.LEVEL_AT
        return way(level=end.value)
    return Clause.FOLLOWS_LINE(level=end.oblique) if end.oblique else None
