"""Single facts about a curve, each a clause that is true however much else is unknown."""

from collections.abc import Iterator, Sequence

from algebench_widgets.cas import End, Point
from algebench_widgets.lesson.findings import Findings, PointName, heights
from algebench_widgets.lesson.rules.words import Words, counted, listed, printed_length

_MOST_NAMED = 3
_LONGEST_DOMAIN = 22


def clauses(findings: Findings) -> Iterator[str]:
    """What can follow "the curve", most telling first."""
    words = Words(findings)
    domain = findings.is_complete("domain") and findings.report.features.domain.latex
    if domain and has_gap(findings) and printed_length(domain) <= _LONGEST_DOMAIN:
        yield f"exists only on ${domain}$"
    yield from break_clauses(words)
    if turns := _turn_clause(words):
        yield turns
    if ends := end_clause(words):
        yield ends
    if zeros := where(words, "zeros", "zero"):
        yield f"meets the axis at {zeros}"
    elif findings.is_complete("zeros") and not findings.report.features.zeros.stretches:
        yield "never meets the horizontal axis"
    if bends := where(words, "inflections", "inflection"):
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
    nearest = sorted(points, key=lambda point: abs(point.location.approx))[:2]
    named = words.at(*sorted(nearest, key=lambda point: point.location.approx))
    return f"points such as {named}" if len(points) > 2 else named


def break_clauses(words: Words) -> Iterator[str]:
    findings = words.findings
    poles, holes, jumps = map(findings.breaks, ("infinite", "removable", "jump"))
    if poles:
        blow_up = f"blows up {_side(poles)} {where(words, 'singularities', 'infinite')}"
        hole = where(words, "singularities", "removable")
        yield f"{blow_up} but has a mere hole at {hole}" if holes else blow_up
    elif holes:
        yield hole_clause(words, holes)
    if len(jumps) == 1 and (left := jumps[0].left) and (right := jumps[0].right):
        if left.value and right.value:
            step = f"from {words.amount(left.value)} to {words.amount(right.value)}"
            yield f"jumps {step} at {words.at(*jumps)}"
    elif jumps:
        yield f"jumps at {where(words, 'singularities', 'jump')}"
    if wild := where(words, "singularities", "oscillating"):
        yield f"oscillates without settling as it nears {wild}"


def hole_clause(words: Words, holes: Sequence[Point]) -> str:
    if len(holes) > 2:
        return f"has a hole at {where(words, 'singularities', 'removable')}"
    limits = [limit.value for limit in (holes[0].left, holes[0].right) if limit and limit.value]
    approach = (
        f", where it approaches {words.amount(limits[0])}" if limits and len(holes) == 1 else ""
    )
    return f"has {'a hole' if len(holes) == 1 else 'holes'} at {words.at(*holes)}{approach}"


def end_clause(words: Words) -> str | None:
    left, right = map(words.findings.end, (-1, 1))
    phrases = [_asymptote(words, end) for end in (left, right)]
    if phrases[0] == phrases[1]:
        return phrases[0] and f"{phrases[0]} on both sides"
    sides = zip(phrases, ("left", "right"), strict=True)
    return listed(f"{phrase} on the {side}" for phrase, side in sides if phrase)


def turn_noun(point: Point) -> str:
    sharp = "sharp " * (point.shape in ("corner", "cusp"))
    return sharp + ("peak" if point.kind == "maximum" else "minimum")


def has_gap(findings: Findings) -> bool:
    """Whether the domain lacks a whole stretch, not just single points."""
    domain = findings.report.features.domain
    if domain.status != "resolved" or not domain.intervals:
        return False
    ends = [end for interval in domain.intervals for end in (interval.lo, interval.hi)]
    inner = any(
        a != b and (b or 0) > findings.floor for a, b in zip(ends[1::2], ends[2::2], strict=False)
    )
    outer = (ends[0] is not None and ends[0] > findings.floor) or ends[-1] is not None
    return inner or (outer and domain.searched is None)


def _side(poles: Sequence[Point]) -> str:
    if len(poles) == 1 and heights(poles[0]) and poles[0].left and poles[0].right:
        if poles[0].left.kind == "finite":
            return "just right of"
        if poles[0].right.kind == "finite":
            return "just left of"
    return "at"


def _turn_clause(words: Words) -> str | None:
    findings = words.findings
    turns = findings.points("extrema")
    places = {abs(point.location.approx) for point in turns}
    if findings.is_complete("extrema") and len(places) > 2:
        return f"has {counted(len(turns), 'turning point')}"
    if len(places) > 2 and not all(words.at_family("extrema", point.kind) for point in turns):
        return "turns again and again"
    phrases = []
    for kind, verb in (("maximum", "peaks"), ("minimum", "dips to a minimum")):
        sharp = [point.shape in ("corner", "cusp") for point in turns if point.kind == kind]
        if sharp:
            verb = (
                verb.replace("peaks", "peaks sharply").replace("a min", "a sharp min")
                if all(sharp)
                else verb
            )
            phrases.append(f"{verb} at {where(words, 'extrema', kind)}")
    return listed(phrases)


def _asymptote(words: Words, end: End) -> str | None:
    if end.value:
        return f"levels off at {words.amount(end.value)}"
    return f"follows the line {words.line(end.oblique)}" if end.oblique else None
