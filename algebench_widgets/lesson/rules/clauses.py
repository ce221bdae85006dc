"""Single facts about a curve, each a clause that is true however much else is unknown."""

from collections.abc import Iterator, Sequence

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.words import (
    Words,
    counted,
    listed,
    point_noun,
    printed_length,
)

_MOST_NAMED = 3
_LONGEST_DOMAIN = 22
_ONE_POLE = {
    ("+inf", "+inf"): "shoots up without bound on both sides of",
    ("-inf", "-inf"): "plunges without bound on both sides of",
    ("-inf", "+inf"): r"flips from $-\infty$ to $+\infty$ across",
    ("+inf", "-inf"): r"flips from $+\infty$ to $-\infty$ across",
    ("finite", "+inf"): "blows up just right of",
    ("finite", "-inf"): "plunges without bound just right of",
    ("+inf", "finite"): "blows up just left of",
    ("-inf", "finite"): "plunges without bound just left of",
}


def clauses(findings: Findings) -> Iterator[str]:
    """What can follow "the curve", most telling first."""
    words = Words(findings)
    domain = findings.is_complete("domain") and findings.report.features.domain.latex
    if domain and findings.has_gap and printed_length(domain) <= _LONGEST_DOMAIN:
        yield f"exists only on ${domain}$"
    yield from break_clauses(words)
    course = _turn_clause(words) or _branch_clause(findings)
    ends = end_clause(words) or _escape_clause(findings)
    yield from filter(None, [course, ends, range_clause(words)])
    if zeros := where(words, "zeros", "zero"):
        yield f"meets the axis at {zeros}"
    elif findings.is_complete("zeros") and not findings.report.features.zeros.stretches:
        yield "never meets the horizontal axis"
    if findings.is_complete("inflections") and (bends := where(words, "inflections", "inflection")):
        yield f"changes its bend at {bends}"


def where(words: Words, name: PointName, kind: str) -> str | None:
    """The places of the points of one kind: a family, a short list, or how many there are."""
    findings = words.findings
    points = [point for point in findings.points(name) if point.kind == kind]
    if not points:
        return None
    if family := words.at_family(name, kind):
        return family
    if findings.is_complete(name):
        few = len({abs(point.location.approx) for point in points}) <= _MOST_NAMED
        return words.at(*points) if few and len(points) <= 4 else counted(len(points), "point")
    nearest = sorted(
        points, key=lambda point: (abs(point.location.approx), -point.location.approx)
    )[:2]
    named = words.at(*sorted(nearest, key=lambda point: point.location.approx))
    return f"points such as {named}" if len(points) > 2 else named


def break_clauses(words: Words) -> Iterator[str]:
    findings = words.findings
    poles, holes, jumps = map(findings.breaks, ("infinite", "removable", "jump"))
    if poles and holes:
        pole, hole = (where(words, "singularities", kind) for kind in ("infinite", "removable"))
        yield f"blows up at {pole} but has only a hole at {hole}"
    elif poles:
        left, right = poles[0].left, poles[0].right
        manner = (
            _ONE_POLE.get((left.kind, right.kind)) if left and right and len(poles) == 1 else None
        )
        yield f"{manner or 'blows up at'} {where(words, 'singularities', 'infinite')}"
    elif holes:
        yield hole_clause(words, holes)
    if jumps:
        sides = [limit.value for limit in (jumps[0].left, jumps[0].right) if limit and limit.value]
        single = len(jumps) == 1 and len(sides) == 2
        step = f"from {words.amount(sides[0])} to {words.amount(sides[1])} " if single else ""
        yield f"jumps {step}at {where(words, 'singularities', 'jump')}"
    if wild := where(words, "singularities", "oscillating"):
        yield f"oscillates without settling as it nears {wild}"


def hole_clause(words: Words, holes: Sequence[Point]) -> str:
    if len(holes) > 2:
        return f"has a hole at {where(words, 'singularities', 'removable')}"
    limits = [limit.value for limit in (holes[0].left, holes[0].right) if limit and limit.value]
    if len(holes) > 1 or not limits:
        return f"has {'a hole' if len(holes) == 1 else 'holes'} at {words.at(*holes)}"
    return f"has a hole at {words.at(*holes)} where its height would be {words.amount(limits[0])}"


def hole_noun(findings: Findings, hole: Point) -> str:
    inside = hole.left and hole.left.value and hole.right and hole.right.value
    return "hole" if inside and hole.location.approx > findings.floor else "open end"


def end_clause(words: Words) -> str | None:
    (left_verb, left), (right_verb, right) = (_asymptote(words, side) for side in (-1, 1))
    if left and (left_verb, left) == (right_verb, right):
        return f"{left_verb} {left} on both sides"
    if left and left_verb == right_verb:
        return f"{left_verb} {left} on the left and {right} on the right"
    sides = ((left_verb, left, "left"), (right_verb, right, "right"))
    return listed(f"{verb} {what} on the {side}" for verb, what, side in sides if what)


def range_clause(words: Words) -> str | None:
    heights = words.findings.report.features.range
    if words.findings.is_complete("range") and len(heights.intervals) == 1:
        lo, hi = heights.intervals[0].lo_number, heights.intervals[0].hi_number
        if lo and hi and lo.approx < hi.approx:
            return f"stays between {words.amount(lo)} and {words.amount(hi)}"
    return None


def is_sharp(point: Point) -> bool:
    return point.shape in ("corner", "cusp")


def _turn_clause(words: Words) -> str | None:
    findings = words.findings
    turns = findings.points("extrema")
    many = len({abs(point.location.approx) for point in turns}) > _MOST_NAMED
    if many and findings.is_complete("extrema"):
        return f"has {counted(len(turns), 'turning point')}"
    if many:
        never_repeats = findings.feature("periodicity").status == "resolved" and not findings.period
        plain = findings.points("singularities") or findings.end(1).kind == "finite"
        if never_repeats and not plain:
            return "turns again and again without ever repeating itself"
        return f"turns again and again{_sample_turn(words, turns)}"
    phrases = []
    for kind in dict.fromkeys(point.kind for point in turns):
        alike = [point for point in turns if point.kind == kind]
        noun = "sharp " * all(map(is_sharp, alike)) + ("peak" if kind == "maximum" else "trough")
        phrases.append(f"{f'a {noun}' if len(alike) == 1 else f'{noun}s'} at {words.at(*alike)}")
    return f"has {listed(phrases)}" if phrases else None


def _sample_turn(words: Words, turns: Sequence[Point]) -> str:
    """Names the first turn to the right of 0, unless the turns crowd towards a break."""
    first = next((turn for turn in turns if turn.location.approx > 0), None)
    if first is None or words.findings.breaks("oscillating"):
        return ""
    return f" (as at the {point_noun(first)} at {words.at(first)})"


def _branch_clause(findings: Findings) -> str | None:
    signs = {span.sign for span in findings.spans("monotonicity")}
    status = findings.feature("monotonicity").status
    if status == "unresolved" or not findings.breaks("infinite") or signs not in ({1}, {-1}):
        return None
    reach = " that was examined" * (status == "windowed")
    return f"{'rises' if signs == {1} else 'falls'} along every branch{reach}"


def _escape_clause(findings: Findings) -> str | None:
    """Where the curve goes on the right, when its turns are too many to lead there."""
    verb = {"+inf": "climbs", "-inf": "falls"}.get(findings.end(1).kind)
    endless = not findings.is_complete("extrema")
    return f"{verb} without bound on the right" if verb and endless else None


def _asymptote(words: Words, side: int) -> tuple[str, str]:
    """A verb and its object, or two empty strings."""
    end, curved = words.findings.end(side), words.findings.ends_curved(side)
    if end.value:
        return "levels off towards" if curved else "stays level at", words.amount(end.value)
    return ("follows the line", words.line(end.oblique)) if end.oblique else ("", "")
