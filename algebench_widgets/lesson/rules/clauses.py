"""Single facts about a curve, each a clause that is true however much else is unknown."""

from collections.abc import Iterator, Sequence

from algebench_widgets.cas import Family, Number, Point, RealSet
from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.nouns import breaks, point_noun, turn_noun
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
    if findings.is_complete("domain") and findings.has_gap and (domain := short_domain(findings)):
        yield Clause.EXISTS_ONLY_ON(domain=domain)
    yield from break_clauses(findings)
    course = _turn_clause(findings) or _branch_clause(findings)
    ends = end_clause(findings) or _escape_clause(findings)
    yield from filter(None, [course, ends, open_end_clause(findings), range_clause(findings)])
    if zeros := where(findings, "zeros", findings.points("zeros")):
        yield Clause.MEETS_AXIS(places=zeros)
    elif findings.is_complete("zeros") and not findings.report.features.zeros.stretches:
        yield Clause.NEVER_MEETS_AXIS()
    if findings.is_complete("inflections") and (bends := findings.points("inflections")):
        yield Clause.CHANGES_BEND(places=where(findings, "inflections", bends))


def short_domain(findings: Findings) -> RealSet | None:
    """The domain, if it is known and short enough to read in passing."""
    domain = findings.report.features.domain
    known = domain.status == "resolved" and domain.latex
    return domain if known and printed_length(known) <= _LONGEST_DOMAIN else None


def where(
    findings: Findings, name: PointName, points: Sequence[Point]
) -> Family | tuple[Point, ...] | Phrase | None:
    """Some points of a feature, as a family, a short list, a count, or by example."""
    if not points:
        return None
    if family := sole_family(findings, name, points):
        return family
    if findings.is_complete(name):
        few = not _are_many(points) and len(points) <= _MOST_NAMED + 1
        return tuple(points) if few else Noun.POINT(count=len(points))
    plainest = sorted(points, key=_intricacy)[:2]
    named = tuple(point for point in points if point in plainest)
    return Part.SUCH_AS(places=named) if len(points) > 2 else named


def _intricacy(point: Point) -> tuple[bool, float, float]:
    """Whole numbers make the best examples, and then the places nearest to 0."""
    x = point.location.approx
    return not x.is_integer(), abs(x), -x


def sole_family(findings: Findings, name: PointName, points: Sequence[Point]) -> Family | None:
    """The family that consists of just these points and their like, if it is short."""
    index = points[0].family if points else None
    if index is None or list(points) != [p for p in findings.points(name) if p.family == index]:
        return None
    family = findings.listing(name).families[index]
    return family if printed_length(family.latex) <= LONGEST_SYMBOLIC else None


def break_clauses(findings: Findings) -> Iterator[Phrase]:
    """The breaks inside the curve. An open end is not one."""

    def at(points: Sequence[Point]) -> object:
        return where(findings, "singularities", points)

    poles, holes = findings.breaks("infinite"), breaks(findings, Noun.HOLE)
    if poles and holes:
        yield Clause.POLE_AND_HOLE(poles=at(poles), holes=at(holes))
    elif poles:
        yield _manner_of(poles)(places=at(poles))
    elif holes:
        yield hole_clause(findings, holes)
    jumps, displaced = findings.breaks("jump"), breaks(findings, Noun.DISPLACED_POINT)
    if len(jumps) == 1 and len(limits := _limits(jumps[0])) == 2:
        yield Clause.JUMPS_BETWEEN(before=limits[0], after=limits[1], places=jumps[0])
    elif jumps:
        yield Clause.JUMPS(places=at(jumps))
    if wiggles := findings.breaks("oscillating"):
        yield Clause.NEVER_SETTLES(places=at(wiggles))
    if len(displaced) == 1 and (limits := _limits(point := displaced[0])):
        yield Clause.DISPLACED(value=point.value, height=limits[0], places=point)
    elif displaced:
        yield Clause.HAS(things=Part.THINGS_AT(things=Noun.DISPLACED_POINT(), places=at(displaced)))


def hole_clause(findings: Findings, holes: Sequence[Point]) -> Phrase:
    return _missing_points(findings, holes, Clause.HOLE)


def open_end_clause(findings: Findings) -> Phrase | None:
    ends = breaks(findings, Noun.OPEN_END)
    return _missing_points(findings, ends, Clause.OPEN_END) if ends else None


def _missing_points(findings: Findings, points: Sequence[Point], single: Clause) -> Phrase:
    if len(points) == 1 and (limits := _limits(points[0])):
        return single(places=points[0], height=limits[0])
    things = point_noun(points[0])(count=None if points[1:] else 1)
    places = where(findings, "singularities", points)
    return Clause.HAS(things=Part.THINGS_AT(things=things, places=places))


def _limits(point: Point) -> list[Number]:
    return [limit.value for limit in (point.left, point.right) if limit and limit.value]


def _manner_of(poles: Sequence[Point]) -> Clause:
    left, right = poles[0].left, poles[0].right
    if len(poles) == 1 and left and right and (left.kind, right.kind) in _ONE_POLE:
        return _ONE_POLE[left.kind, right.kind]
    kinds = {limit.kind for pole in poles for limit in (pole.left, pole.right) if limit}
    return Clause.PLUNGES if kinds - {"outside_domain"} == {"-inf"} else Clause.BLOWS_UP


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
    # A break or a limit already shows that the curve does not repeat, and sin |x| nearly does.
    obvious = findings.points("singularities") or findings.end(1).kind == "finite"
    if findings.never_repeats and not (obvious or findings.has_pieces or findings.has_gap):
        return Clause.KEEPS_TURNING_UNREPEATED()
    first = next((turn for turn in turns if turn.location.approx > 0), None)
    if first is None or findings.breaks("oscillating"):
        return Clause.KEEPS_TURNING()
    return Clause.KEEPS_TURNING_AS_AT(noun=point_noun(first), places=first)


def _branch_clause(findings: Findings) -> Phrase | None:
    signs = {span.sign for span in findings.spans("monotonicity")}
    status = findings.feature("monotonicity").status
    # A jump may go against the direction of the rest.
    unbroken = findings.breaks("infinite") and not findings.breaks("jump")
    if status == "unresolved" or not unbroken or signs not in ({1}, {-1}):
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
    if findings.is_discrete:
        return None
    if end.value:
        way = Clause.LEVELS_OFF if findings.ends_curved(side) else Clause.LEVEL_AT
        return way(level=end.value)
    return Clause.FOLLOWS_LINE(level=end.oblique) if end.oblique else None
