"""One sentence about this function in particular."""

from itertools import islice

from algebench_widgets.cas import Point
from algebench_widgets.formula import number
from algebench_widgets.formula.algebra.structure import mentions, terms
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.clauses import (
    break_clauses,
    clauses,
    open_end_clause,
    range_clause,
    short_domain,
    sole_family,
    where,
)
from algebench_widgets.lesson.rules.oscillation import Oscillation, oscillation
from algebench_widgets.lesson.rules.rises_and_falls import rises_and_falls
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.lesson.story import Clause, Part, Sentence
from algebench_widgets.wording.lesson.writer import if_short, printed_length, short_form
from algebench_widgets.wording.phrase import Phrase

# In printed symbols: an envelope or a trend, and a list of facts.
_LONGEST_PART = 20
_LONGEST_FACTS = 135


def choose_story(findings: Findings) -> Phrase | None:
    """The story, unless the analysis failed. It prefers forms that stay true as sliders move."""
    kinds = (_single_points, _repetition, _oscillation, rises_and_falls, _facts, _partial_facts)
    sentence = next(filter(None, (kind(findings) for kind in kinds)), None)
    if sentence is None:
        return None if findings.failed else Sentence.TOO_LITTLE()
    almost = any(part.template is Part.ALMOST_ZERO for part in sentence.walk())
    # Any other domain is in the formula, and "for t ≥ 0" would claim more than it.
    domain = findings.report.formula.domain
    is_narrower = (
        domain
        and domain.variable == findings.report.variable
        and (domain.hi or domain.lo != number(0))
    )
    from_zero = findings.floor == 0 and not is_narrower
    if findings.report.values and (almost or findings.write(sentence).rounded):
        dated = Sentence.AT_THESE_VALUES_FROM_ZERO if from_zero else Sentence.AT_THESE_VALUES
        return dated(sentence=sentence)
    return Sentence.FROM_ZERO(sentence=sentence) if from_zero else sentence


def _single_points(findings: Findings) -> Phrase | None:
    domain = findings.report.features.domain
    if not findings.is_discrete:
        return None
    return Sentence.ONLY_ON(domain=domain) if short_domain(findings) else Sentence.ONLY_AT_POINTS()


def _repetition(findings: Findings) -> Phrase | None:
    period = findings.report.features.periodicity.period
    if period is None:
        return None
    facts = [(Clause.REPEATS if short_form(period) else Clause.REPEATS_ABOUT)(period=period)]
    facts += break_clauses(findings)
    if findings.has_gap:
        facts.append(Clause.GAP_EACH_PERIOD())
    facts += filter(None, [range_clause(findings)])
    if peaks := sole_family(findings, "extrema", _peaks(findings)):
        facts.append(Clause.PEAKS(places=peaks))
    elif zeros := sole_family(findings, "zeros", findings.points("zeros")):
        facts.append(Clause.MEETS_AXIS(places=zeros))
    return Sentence.PLAIN(clauses=facts[:3])


def _oscillation(findings: Findings) -> Phrase | None:
    wave = oscillation(findings)
    if wave is None or not (swing := _swing(findings, wave)):
        return None
    facts = [
        swing,
        _long_run(findings, wave),
        next(break_clauses(findings), open_end_clause(findings)),
    ]
    return Sentence.PLAIN(clauses=list(filter(None, facts)))


def _swing(findings: Findings, wave: Oscillation) -> Phrase | None:
    if wave.middle and mentions(wave.middle, findings.curve.variable):
        return Clause.WEAVES(middle=wave.middle) if if_short(wave.middle, _LONGEST_PART) else None
    plain = wave.middle is None and len(terms(wave.amplitude)) == 1
    if plain and if_short(wave.amplitude, _LONGEST_PART):
        return Clause.INSIDE_ENVELOPE(size=wave.amplitude)
    return Clause.INSIDE_AN_ENVELOPE()


def _long_run(findings: Findings, wave: Oscillation) -> Phrase | None:
    if level := findings.end(1).value:
        return (Clause.SWINGS_SETTLE if level.approx else Clause.SWINGS_DIE_AWAY)(level=level)
    if wave.swells:
        return Clause.SWINGS_WIDEN()
    complete, turns = findings.is_complete("extrema"), findings.points("extrema")
    if complete and not turns:
        return Clause.NEVER_TURNS()
    peaks = (where if complete else sole_family)(findings, "extrema", _peaks(findings))
    if peaks and len(turns) > 2:
        return Clause.HAS(things=Part.THINGS_AT(things=Noun.PEAK(), places=peaks))
    return None


def _peaks(findings: Findings) -> list[Point]:
    return [turn for turn in findings.points("extrema") if turn.kind == "maximum"]


def _facts(findings: Findings) -> Phrase | None:
    facts = list(islice(clauses(findings), 3))
    while (
        facts[1:]
        and printed_length(findings.write(Clause.ALL(clauses=facts)).text) > _LONGEST_FACTS
    ):
        facts.pop()
    if not facts:
        return None
    if findings.parity == "even":
        return Sentence.EVEN(clauses=facts[:2])
    return Sentence.PLAIN(clauses=facts)


def _partial_facts(findings: Findings) -> Phrase | None:
    """What little is known when the main features are not."""
    symmetry = {"even": Clause.EVEN(), "odd": Clause.ODD()}.get(findings.parity or "")
    height = findings.report.features.y_intercept.value
    facts = list(filter(None, [symmetry, height and Clause.INTERCEPT(height=height)]))
    return Sentence.PARTLY_KNOWN(clauses=facts) if facts and not findings.failed else None
