"""A session as a few lines of text."""

from collections.abc import Sequence
from textwrap import fill

from algebench_widgets.sessions.model import Reset, Session
from algebench_widgets.sessions.wording import counted, one_line, reset_label, tokens

_MOST_LISTED = 12
_WIDTH = 88


def summarize(session: Session) -> str:
    finding = session.finding
    lines = [
        f"{session.name}: {finding.headline}.",
        finding.explanation,
        *_listed(finding.lost_files),
        f"Evidence: {finding.evidence_note}",
        f"{counts(session)}.",
        *_listed([_describe(reset) for reset in session.resets]),
    ]
    if session.base_level is not None:
        lines.append(f"Base level after a reset: {tokens(session.base_level)}.")
    if session.clusters:
        lines.append("Clusters of resets:")
        lines += _listed([f"{len(run)} in lines {run[0]}–{run[-1]}" for run in session.clusters])
    if session.subagents:
        resets = counted(sum(len(agent.resets) for agent in session.subagents), "reset")
        lines.append(f"{counted(len(session.subagents), 'subagent')}, with {resets}.")
    if session.skipped_lines:
        lines.append(f"{counted(len(session.skipped_lines), 'damaged line')} skipped:")
        lines += _listed([f"line {skip.line}: {skip.reason}" for skip in session.skipped_lines])
    lines += session.warnings
    if finding.advice:
        lines += ["What to do:", *_listed(finding.advice)]
    return "\n".join(
        line if line.startswith(" ") else fill(line, _WIDTH, break_on_hyphens=False)
        for line in map(one_line, lines)
    )


def summarize_several(sessions: Sequence[Session], problems: Sequence[str]) -> str:
    if len(sessions) == 1:
        lines = [summarize(sessions[0])]
    else:
        signs = sum(each.finding.verdict in ("lost_reads", "real_falls") for each in sessions)
        lines = [f"Signs of lost reads in {signs} of {len(sessions)} sessions."]
        for session in sessions:
            lines += [
                one_line(f"{session.name}: {session.finding.headline}."),
                f"  {counts(session)}.",
            ]
    return "\n".join([*lines, *map(one_line, problems)])


def counts(session: Session) -> str:
    resets = counted(len(session.resets), "reset")
    falls = counted(len(session.real_falls), "real fall")
    return f"{resets} of more than {session.threshold:,} tokens ({falls}): {session.risk} risk"


def _describe(reset: Reset) -> str:
    if reset.context_change is None:
        return f"line {reset.line}: {reset_label(reset)}, total context not recorded"
    if reset.kind == "cache_miss":
        return f"line {reset.line}: {reset_label(reset)}, cache miss"
    fall = tokens(-reset.context_change)
    return f"line {reset.line}: {reset_label(reset)}, real fall of {fall} in total context"


def _listed(items: Sequence[str]) -> list[str]:
    more = [f"and {len(items) - _MOST_LISTED:,} more"] if len(items) > _MOST_LISTED else []
    return [f"  {item}" for item in (*items[:_MOST_LISTED], *more)]
