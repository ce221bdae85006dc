"""Having nothing to plot and failing to analyse are different results."""

from algebench_widgets.lesson.findings import POINT_FEATURES, Findings
from algebench_widgets.lesson.lesson import Outcome
from algebench_widgets.wording.lesson.reasons import Message


def outcome_of(
    findings: Findings, *, has_views: bool, has_problem: bool = False, has_others: bool = False
) -> tuple[Outcome, str]:
    """The outcome, with a message unless all went well."""
    report = findings.report
    if has_others and has_views:  # whatever the first of several curves is, there is a chart
        return "plotted", ""
    if report.degenerate == "nowhere_real" and findings.has_negative_base:
        why = Message.SEQUENCE if report.formula.kind == "sequence" else Message.NEGATIVE_BASE
        return "nothing_to_plot", findings.write(why()).text
    if report.degenerate == "constant" and has_problem and has_views:
        return "plotted", ""
    if report.degenerate:
        level = report.features.y_intercept.value or findings.end(1).value
        constant = Message.CONSTANT_AT if level else Message.CONSTANT
        message = (constant if report.degenerate == "constant" else Message.NOWHERE_REAL)(
            name=report.variable, level=level, when=Message.AT_THESE_VALUES if report.values else ""
        )
        return "nothing_to_plot", findings.write(message).text
    if not has_views:
        return "no_usable_view", findings.write(Message.NO_VIEW()).text
    if findings.failed:
        reason = next(filter(None, (findings.feature(n).reason for n in POINT_FEATURES)), None)
        return "analysis_failed", findings.write(Message.FAILED(reason=reason)).text
    return "plotted", ""
