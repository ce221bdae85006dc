"""A whole session, and its summary as a few lines of text."""

from collections.abc import Sequence
from textwrap import fill

from msgspec.structs import replace

from algebench_widgets.sessions.model import Finding, Reset, Risk, Subagent, Thread
from algebench_widgets.sessions.resets import base_level, clusters, find_resets, risk_of
from algebench_widgets.sessions.wording import counted, one_line, reset_label, tokens

_MOST_LISTED = 12
_WIDTH = 88


class Session(Thread, frozen=True):
    """A Claude Code session: its main thread, its subagents and the finding.

    >>> session = load_session("session.jsonl")  # doctest: +SKIP
    >>> print(session)                           # doctest: +SKIP
    >>> [read.file for read in session.lost_reads]  # doctest: +SKIP

    `base_level` is the median cache read just after a reset. Each of `clusters` holds the
    lines of resets that came within five turns of one another. `warnings` names whatever
    beside the file could not be read.
    """

    name: str
    version: str | None
    threshold: int
    finding: Finding
    risk: Risk
    base_level: int | None
    clusters: tuple[tuple[int, ...], ...]
    subagents: tuple[Subagent, ...]
    warnings: tuple[str, ...]

    def __repr__(self) -> str:
        return (
            f"<Session {self.name!r}: resets={len(self.resets)}, risk={self.risk!r}, "
            f"real_falls={len(self.real_falls)}, lost_reads={len(self.lost_reads)}>"
        )

    def __str__(self) -> str:
        finding = self.finding
        lines = [
            f"{self.name}: {finding.headline}.",
            finding.explanation,
            *_listed(finding.lost_files),
            f"Evidence: {finding.evidence_note}",
            f"{counts(self)}.",
            *_listed([_describe(reset) for reset in self.resets]),
        ]
        resets = set(self.resets)
        if others := [_describe(fall) for fall in self.real_falls if fall not in resets]:
            lines += ["Real falls with no reset:", *_listed(others)]
        if self.base_level is not None:
            lines.append(f"Base level after a reset: {tokens(self.base_level)}.")
        if self.clusters:
            lines.append("Clusters of resets:")
            lines += _listed([f"{len(run)} in lines {run[0]}–{run[-1]}" for run in self.clusters])
        if self.subagents:
            theirs = counted(sum(len(agent.resets) for agent in self.subagents), "reset")
            lines.append(f"{counted(len(self.subagents), 'subagent')}, with {theirs}.")
        if self.skipped_lines:
            lines.append(f"{counted(len(self.skipped_lines), 'damaged line')} skipped:")
            lines += _listed([f"line {skip.line}: {skip.reason}" for skip in self.skipped_lines])
        lines += self.warnings
        if finding.advice:
            lines += ["What to do:", *_listed(finding.advice)]
        return "\n".join(
            line if line.startswith(" ") else fill(line, _WIDTH, break_on_hyphens=False)
            for line in map(one_line, lines)
        )


def at_threshold(session: Session, threshold: int) -> Session:
    """The same session with its resets counted again, without reading the file."""
    resets = find_resets(session.responses, threshold)
    return replace(
        session,
        threshold=threshold,
        resets=resets,
        risk=risk_of(resets),
        base_level=base_level(resets),
        clusters=clusters(resets),
        subagents=tuple(
            replace(agent, resets=find_resets(agent.responses, threshold))
            for agent in session.subagents
        ),
    )


def summarize_several(sessions: Sequence[Session], problems: Sequence[str]) -> str:
    if len(sessions) == 1:
        lines = [str(sessions[0])]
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
    counts = f"{falls}; {resets} of more than {session.threshold:,} tokens"
    # With nothing else amiss, a "high risk" would be a false alarm.
    is_calm = session.finding.verdict == "no_sign"
    return counts if is_calm else f"{counts}: {session.risk} risk by count"


def _describe(reset: Reset) -> str:
    if reset.context_change is None:
        return f"line {reset.line}: {reset_label(reset)}, total context not recorded"
    if reset.kind in ("cache_miss", "rewind"):
        return f"line {reset.line}: {reset_label(reset)}, {reset.kind.replace('_', ' ')}"
    fall = tokens(abs(reset.context_change))
    if reset.kind == "unclear":
        return f"line {reset.line}: {reset_label(reset)}, unclear change of {fall} in total context"
    return f"line {reset.line}: {reset_label(reset)}, real fall of {fall} in total context"


def _listed(items: Sequence[str]) -> list[str]:
    more = [f"and {len(items) - _MOST_LISTED:,} more"] if len(items) > _MOST_LISTED else []
    return [f"  {item}" for item in (*items[:_MOST_LISTED], *more)]
