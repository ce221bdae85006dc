"""A title that names the kind of curve and what stands out about it."""

from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.titles import by_features, by_formula, by_outline
from algebench_widgets.wording.lesson.titles import Title
from algebench_widgets.wording.phrase import Phrase

# The first that has a title gives it.
_RULES = (
    by_formula.polynomial,
    by_formula.exponential,
    by_formula.hyperbola,
    by_formula.wave,
    by_formula.staircase,
    by_outline.straight_pieces,
    by_outline.silhouette,
    by_formula.one_function,
    by_formula.two_waves,
    by_outline.branches,
    by_outline.valley,
)


def choose_title(findings: Findings) -> Phrase:
    if degenerate := findings.report.degenerate:
        return (Title.CONSTANT if degenerate == "constant" else Title.NOWHERE_REAL)()
    named = next(filter(None, (rule(findings) for rule in _RULES)), None)
    return named or by_features.described(findings, by_formula.kind(findings))
