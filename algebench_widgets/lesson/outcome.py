"""Having nothing to plot and failing to analyse are different results."""

from algebench_widgets.lesson.findings import POINT_FEATURES, Findings
from algebench_widgets.lesson.lesson import Outcome
from algebench_widgets.lesson.rules.words import Words


def judge_outcome(findings: Findings, *, has_views: bool) -> tuple[Outcome, str]:
    report = findings.report
    here = " at these values" * bool(report.values)
    if report.degenerate == "constant":
        level = report.features.y_intercept.value or findings.end(1).value
        because = f"the formula is constant{here}: it does not change with {report.variable}"
        if level:
            because += f", and its value is {Words(findings).amount(level)}"
        return "nothing_to_plot", f"Nothing to plot, because {because}."
    if report.degenerate == "nowhere_real":
        because = f"the formula has no real value for any {report.variable}{here}"
        return "nothing_to_plot", f"Nothing to plot, because {because}."
    if not has_views:
        return (
            "no_usable_view",
            "No proposed view passed the checks. The construction trail says why.",
        )
    if findings.failed:
        reasons = (findings.feature(name).reason for name in POINT_FEATURES)
        return "analysis_failed", " ".join(
            [
                "The analysis failed, so the features are unknown, not absent.",
                *list(filter(None, reasons))[:1],
                "The curve itself is drawn straight from the formula.",
            ]
        )
    return "plotted", ""
