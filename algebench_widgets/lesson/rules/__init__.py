"""The proposer that needs no language model."""

from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.proposal import Proposal
from algebench_widgets.lesson.rules.glosses import gloss_variables
from algebench_widgets.lesson.rules.ranking import rank_features
from algebench_widgets.lesson.rules.story import choose_story
from algebench_widgets.lesson.rules.titles import choose_title
from algebench_widgets.lesson.rules.values import choose_values
from algebench_widgets.lesson.rules.views import propose_views

__all__ = ["choose_values", "propose_views", "propose_wording"]


def propose_wording(findings: Findings) -> Proposal:
    """All of a proposal but its views."""
    has_curve = not findings.report.degenerate
    story = choose_story(findings) if has_curve else None
    return Proposal(
        title=findings.write(choose_title(findings)).text,
        story=findings.write(story).sentence if story else "",
        features=rank_features(findings) if has_curve else (),
        glossary=gloss_variables(findings),
        source="rules",
    )
