"""How much each feature is worth teaching for this function, and why."""

from collections.abc import Callable
from itertools import pairwise

from algebench_widgets.lesson.findings import POINT_FEATURES, Findings, PointName
from algebench_widgets.lesson.proposal import RankedFeature
from algebench_widgets.lesson.rules.clauses import end_clause
from algebench_widgets.lesson.rules.nouns import point_noun
from algebench_widgets.lesson.rules.runs import bend, directions, runs
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.lesson.reasons import Reason
from algebench_widgets.wording.lesson.story import Clause, Sentence
from algebench_widgets.wording.phrase import Phrase

# Usefulness from 0 to 5, and the reason for it.
Rating = tuple[int, Phrase]

# With more turns or inflections than this, no single one stands out.
_FEW = 4
# The most striking first.
_BREAKS = {
    Noun.BREAK: (5, Reason.OSCILLATION),
    Noun.VERTICAL_ASYMPTOTE: (5, Reason.POLE),
    Noun.JUMP: (5, Reason.JUMP),
    Noun.DISPLACED_POINT: (5, Reason.DISPLACED),
    Noun.HOLE: (4, Reason.HOLE),
    Noun.OPEN_END: (4, Reason.OPEN_END),
}


def rank_features(findings: Findings) -> tuple[RankedFeature, ...]:
    """The eight features, best first."""
    ratings = {name: _rating(findings, name) for name in _RULES}
    return tuple(
        RankedFeature(name, usefulness, findings.write(reason).sentence)
        for name, (usefulness, reason) in sorted(ratings.items(), key=lambda item: -item[1][0])
    )


def _rating(findings: Findings, name: str) -> Rating:
    window = findings.report.window
    listed = next((each for each in POINT_FEATURES if each == name), None)
    if window and listed and findings.points(listed) and not findings.points_in(window, listed):
        return 1, Reason.OUTSIDE_WINDOW()
    windowed = findings.feature(name).status == "windowed"
    return _RULES[name](findings) or (0, (Reason.NONE_SO_FAR if windowed else Reason.UNKNOWN)())


def _none(findings: Findings, name: str, usefulness: int, reason: Phrase) -> Rating | None:
    """The rating of a feature with no points to show, if that is known."""
    known = findings.feature(name).status == "resolved"
    return (usefulness, _from_floor(findings, reason)) if known else None


def _from_floor(findings: Findings, reason: Phrase) -> Phrase:
    return Sentence.FROM_ZERO(sentence=reason) if findings.floor == 0 else reason


def _placed(findings: Findings, name: PointName, placed: Reason, otherwise: Reason) -> Phrase:
    """The reason that names the points, unless that would be a long or a partial list."""
    points = tuple(findings.points(name))
    return placed(places=points) if findings.is_complete(name) and not points[2:] else otherwise()


def _zeros(findings: Findings) -> Rating | None:
    zeros = {point.location.approx for point in findings.points("zeros")}
    if findings.report.features.zeros.stretches:
        return 2, Reason.ZERO_STRETCH()
    if not zeros:
        return _none(findings, "zeros", 1, Sentence.PLAIN(clauses=Clause.NEVER_MEETS_AXIS()))
    if any(turn.location.approx in zeros for turn in findings.points("extrema")):
        return 4, Reason.TOUCH()
    if zeros == {0}:
        return 2, Reason.ORIGIN()
    return 4, _placed(findings, "zeros", Reason.ZEROS_AT, Reason.ZEROS)


def _extrema(findings: Findings) -> Rating | None:
    turns, found = findings.points("extrema"), runs(findings)
    if not turns:
        reason = Reason.NO_TURN()
        if (signs := directions(findings)) in ([1], [-1]):
            way = Clause.ONLY_RISES if signs == [1] else Clause.ONLY_FALLS
            reason = Sentence.PLAIN(clauses=way())
        return _none(findings, "extrema", 1, reason)
    if any(point.shape in ("corner", "cusp") for point in turns):
        return 5, Reason.SHARP_TURN()
    for turn in turns:
        # A turn on the floor itself is listed too, but it is not the one between the two runs.
        if len(found) == 2 and turn.location.approx == found[0].hi:
            extreme = Reason.HIGHEST if turn.kind == "maximum" else Reason.LOWEST
            return 5, _from_floor(findings, extreme(places=turn))
    if findings.period:
        return 4, Reason.PERIODIC_TURNS()
    if not findings.is_complete("extrema") and len(turns) > _FEW:
        return 4, Reason.MANY_TURNS()
    return 5, _placed(findings, "extrema", Reason.TURNS_AT, Reason.TURNS)


def _inflections(findings: Findings) -> Rating | None:
    if not (bends := findings.points("inflections")):
        reason = {1: Reason.CONCAVE_UP, -1: Reason.CONCAVE_DOWN}.get(bend(findings) or 0)
        return _none(findings, "inflections", 1, (reason or Reason.NO_INFLECTION)())
    if len(runs(findings)) == 1:
        return 5 if len(bends) == 1 else 4, Reason.ONLY_BENDS()
    usefulness = 2 if len(bends) > _FEW else 3
    return usefulness, _placed(findings, "inflections", Reason.BENDS_AT, Reason.BENDS)


def _singularities(findings: Findings) -> Rating | None:
    nouns = set(map(point_noun, findings.points("singularities")))
    if {Noun.VERTICAL_ASYMPTOTE, Noun.HOLE} <= nouns:
        return 5, Reason.POLE_AND_HOLE()
    ratings = ((worth, reason()) for noun, (worth, reason) in _BREAKS.items() if noun in nouns)
    return next(ratings, None) or _none(findings, "singularities", 0, Reason.NO_BREAK())


def _ends(findings: Findings) -> Rating | None:
    kinds = {findings.end(side).kind for side in (-1, 1)} - {"outside_domain"}
    if (clause := end_clause(findings)) and (bend(findings) != 0 or "finite" in kinds):
        alone = not findings.points("extrema") and not findings.points("singularities")
        return 5 if alone else 4, Reason.FAR_OUT(clauses=clause)
    if findings.is_discrete:
        return 0, Reason.NO_CURVE()
    if "unresolved" in kinds:
        return None
    if not kinds:
        return 0, Reason.NO_ENDS()
    if "none" in kinds:
        return 1, Reason.NEVER_SETTLES()
    if len(kinds) == 2:
        return 3, Reason.OPPOSITE_ENDS()
    way = Clause.CLIMBS_FOR_EVER if "+inf" in kinds else Clause.FALLS_FOR_EVER
    return 2, Reason.FAR_OUT(clauses=way())


def _periodicity(findings: Findings) -> Rating | None:
    if findings.period:
        return 5, Reason.PERIODIC()
    return (0, Reason.NOT_PERIODIC()) if findings.never_repeats else None


def _parity(findings: Findings) -> Rating | None:
    usefulness = 3 if findings.parity else 1
    return {
        "even": (usefulness, Reason.EVEN()),
        "odd": (usefulness, Reason.ODD()),
        "neither": (0, Reason.NEITHER()),
    }.get(findings.report.features.parity.parity or "")


def _domain(findings: Findings) -> Rating | None:
    domain = findings.report.features.domain
    if findings.has_gap:
        return 4, Reason.GAP()
    if domain.status != "resolved":
        return None
    if any(a.hi == b.lo for a, b in pairwise(domain.intervals)):
        return 2, Reason.MISSING_POINTS()
    whole_line = [(each.lo, each.hi) for each in domain.intervals] == [(None, None)]
    return (0, Reason.ALL_REALS()) if whole_line else (1, Reason.NO_GAP())


_RULES: dict[str, Callable[[Findings], Rating | None]] = {
    "zeros": _zeros,
    "extrema": _extrema,
    "inflections": _inflections,
    "singularities": _singularities,
    "limits_at_infinity": _ends,
    "periodicity": _periodicity,
    "parity": _parity,
    "domain": _domain,
}
