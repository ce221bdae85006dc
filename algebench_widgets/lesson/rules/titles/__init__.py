"""A title that names the kind of curve and what stands out about it."""

from algebench_widgets.formula import Symbol
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.titles import by_features, by_formula, by_outline
from algebench_widgets.wording.lesson.titles import Title
from algebench_widgets.wording.phrase import Phrase

# The first that has a title gives it.
_RULES = (
    by_formula.wave,
    by_formula.restricted,
    by_formula.polynomial,
    by_formula.exponential,
    by_formula.hyperbola,
    by_outline.staircase,
    by_outline.straight_pieces,
    by_outline.silhouette,
    by_formula.one_function,
    by_formula.two_waves,
    by_outline.branches,
    by_outline.valley,
)


def choose_title(findings: Findings) -> Phrase:
    named = _not_a_function(findings) or _no_curve(findings)
    named = named or next(filter(None, (rule(findings) for rule in _RULES)), None)
    return named or by_features.described(findings, by_formula.kind(findings))


def _not_a_function(findings: Findings) -> Phrase | None:
    """Here the shape would mislead: x² + y² = 25 is a circle, though its chart is a parabola."""
    formula = findings.report.formula
    if formula.rate:
        return (Title.RATE if formula.rate.order == 1 else Title.HIGHER_RATE)()
    if formula.kind == "equation":
        held = [Symbol(name) for name in formula.parameters if name in ("x", "y")]
        return Title.EQUATION_HOLDING(held=held[0]) if held else Title.EQUATION()
    if formula.kind == "sequence":
        has_curve = findings.report.degenerate != "nowhere_real" and not findings.is_discrete
        return (Title.SEQUENCE_AS_CURVE if has_curve else Title.SEQUENCE)()
    return None


def _no_curve(findings: Findings) -> Phrase | None:
    if findings.report.degenerate == "nowhere_real":
        return (Title.NEGATIVE_BASE if findings.has_negative_base else Title.NOWHERE_REAL)()
    if findings.report.degenerate == "constant":
        return Title.CONSTANT()
    return Title.SINGLE_POINTS() if findings.is_discrete else None
