"""One sentence about this function in particular."""

from itertools import islice

from algebench_widgets.formula import Node, symbol_latex, to_latex
from algebench_widgets.formula.algebra.structure import mentions, terms
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.clauses import break_clauses, clauses, range_clause, where
from algebench_widgets.lesson.rules.journey import tell_journey
from algebench_widgets.lesson.rules.shapes import Oscillation, oscillation
from algebench_widgets.lesson.rules.words import Words, capitalised, listed, printed_length

_TOO_LITTLE = "The analysis settled too little to tell the story of this curve."
_LONGEST_PART = 20
_LONGEST_FACTS = 135


def tell_story(findings: Findings) -> str:
    """The story, or "" if the analysis failed. It prefers forms that stay true as sliders move."""
    tellers = (_repetition, _oscillation, tell_journey, _facts, _scraps)
    sentence = next(filter(None, (teller(findings) for teller in tellers)), None)
    if sentence is None:
        return "" if findings.failed else _TOO_LITTLE
    rounded = any(mark in sentence for mark in (r"\approx", "about $", "almost $"))
    conditions = ["with these values"] * (rounded and bool(findings.report.values))
    conditions += [rf"for ${Words(findings).x} \ge 0$"] * (findings.floor == 0)
    told = ", ".join(
        filter(None, [" and ".join(conditions), _with_index_explained(findings, sentence)])
    )
    return f"{capitalised(told)}."


def _with_index_explained(findings: Findings, sentence: str) -> str:
    """Says what n is, after the last family such as x = nπ."""
    features = findings.report.features
    mentioned = [
        (sentence.rindex(written) + len(written), family.index)
        for listing in (features.zeros, features.extrema, features.singularities)
        for family in listing.families
        if (written := f"= {family.latex}$") in sentence
    ]
    if not mentioned:
        return sentence
    place, index = max(mentioned)
    return f"{sentence[:place]} (${symbol_latex(index)}$ an integer){sentence[place:]}"


def _repetition(findings: Findings) -> str | None:
    period = findings.report.features.periodicity.period
    if period is None:
        return None
    words = Words(findings)
    facts = list(break_clauses(words))
    if findings.has_gap:
        facts.append("is undefined for part of each period")
    facts += filter(None, [range_clause(words)])
    if peaks := words.at_family("extrema", "maximum"):
        facts.append(f"peaks at {peaks}")
    elif zeros := words.at_family("zeros", "zero"):
        facts.append(f"meets the axis at {zeros}")
    repeats = f"repeats every {words.amount(period)}".replace("every about", "about every")
    return f"the curve {listed([repeats, *facts[:2]])}"


def _oscillation(findings: Findings) -> str | None:
    wave = oscillation(findings)
    if wave is None or not (swing := _swing(findings, wave)):
        return None
    words, far_right = Words(findings), findings.end(1)
    if far_right.value:
        fate = f"dies away towards {words.amount(far_right.value)} as ${words.x}$ grows"
        fate = fate if far_right.value.approx == 0 else fate.replace("dies away", "settles")
    elif wave.swells:
        fate = f"swings ever wider as ${words.x}$ grows"
    elif findings.is_complete("extrema") and not findings.points("extrema"):
        fate = "never has a peak or a trough"
    else:
        peaks = words.at_family("extrema", "maximum") or (
            findings.is_complete("extrema") and where(words, "extrema", "maximum")
        )
        fate = f"has peaks at {peaks}" if peaks and findings.points("extrema")[2:] else ""
    return f"the curve {listed(filter(None, [swing, fate, *islice(break_clauses(words), 1)]))}"


def _swing(findings: Findings, wave: Oscillation) -> str | None:
    def short(node: Node) -> str | None:
        latex = to_latex(node)
        return latex if printed_length(latex) <= _LONGEST_PART else None

    if wave.middle and mentions(wave.middle, findings.curve.variable):
        middle = short(wave.middle)
        return middle and f"weaves around ${Words(findings).y} = {middle}$"
    if wave.middle is None and len(terms(wave.amplitude)) == 1 and (size := short(wave.amplitude)):
        return rf"oscillates inside the envelope $\pm {size}$"
    return "oscillates inside an envelope"


def _facts(findings: Findings) -> str | None:
    facts = list(islice(clauses(findings), 3))
    while len(facts) > 1 and printed_length(listed(facts)) > _LONGEST_FACTS:
        facts.pop()
    if not facts:
        return None
    mirrored = findings.report.features.parity.parity == "even" and findings.floor < 0
    if mirrored:
        return f"symmetric about the vertical axis, the curve {listed(facts[:2])}"
    return f"the curve {listed(facts)}"


def _scraps(findings: Findings) -> str | None:
    """What little is known when the main features are not."""
    words, features = Words(findings), findings.report.features
    facts = []
    if features.parity.parity in ("even", "odd") and findings.floor < 0:
        facts.append(f"is {features.parity.parity}")
    if zeros := where(words, "zeros", "zero"):
        facts.append(f"is zero at {zeros}")
    elif features.y_intercept.value:
        facts.append(f"has the value {words.amount(features.y_intercept.value)} at ${words.x} = 0$")
    return (
        f"the function {listed(facts)}; much else about it is unknown"
        if facts and not findings.failed
        else None
    )
