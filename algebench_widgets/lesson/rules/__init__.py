"""The proposer that needs no language model."""

from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.proposal import Proposal
from algebench_widgets.lesson.rules.glosses import gloss_variables
from algebench_widgets.lesson.rules.ranking import rank_features
from algebench_widgets.lesson.rules.story import tell_story
from algebench_widgets.lesson.rules.title import make_title
from algebench_widgets.lesson.rules.values import choose_values
from algebench_widgets.lesson.rules.views import propose_views

__all__ = ["choose_values", "propose_views", "propose_wording"]


def propose_wording(findings: Findings) -> Proposal:
    """All of a proposal but its views."""
    glossary = gloss_variables(findings)
    if degenerate := findings.report.degenerate:
        title = "A constant" if degenerate == "constant" else "A formula with no real values"
        return Proposal(title=title, glossary=glossary, source="rules")
    return Proposal(
        title=make_title(findings),
        story=tell_story(findings),
        features=rank_features(findings),
        glossary=glossary,
        source="rules",
    )
