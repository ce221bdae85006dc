"""Weigh the signs of lost context, and put them in plain words."""

import re

from algebench_widgets.sessions.model import (
    Evidence,
    Finding,
    Read,
    Reset,
    Subagent,
    Thread,
    Verdict,
)
from algebench_widgets.sessions.resets import DEFAULT_THRESHOLD, TINY_FALL, find_drops, resets_among
from algebench_widgets.sessions.wording import counted, tokens

# Earlier versions cleared results and left nothing on disk.
_FIRST_VERSION_THAT_SAVES = (2, 0, 60)


def weigh(
    main: Thread, subagents: tuple[Subagent, ...], version: str | None, has_folder: bool
) -> Finding:
    """The threshold plays no part, so that another one cannot talk the signs away."""
    evidence, evidence_note = _evidence(main, version, has_folder)
    lost, falls = main.lost_reads, main.real_falls
    lost_in_agents = tuple(read for agent in subagents for read in agent.lost_reads)
    shrunk = [agent for agent in subagents if agent.real_falls]

    verdict: Verdict
    if lost:
        verdict, (headline, explanation) = "lost_reads", _lost_reads(lost, "the context")
    elif falls:
        verdict, (headline, explanation) = "real_falls", _real_falls(falls)
    elif lost := lost_in_agents:
        verdict, (headline, explanation) = "lost_reads", _lost_reads(lost, "a subagent's context")
    elif shrunk:
        verdict = "real_falls"
        headline = f"The context of {counted(len(shrunk), 'subagent')} shrank"
        explanation = "The main thread's did not. This is a sign of lost reads, not proof."
    else:
        verdict, headline, explanation = _without_signs(main)

    explanation += _caveats(main)
    if lost_in_agents and lost is not lost_in_agents:
        explanation += f" In subagents, {counted(len(lost_in_agents), 'read')} may have been lost."
    for agent in shrunk[:1]:
        explanation += f" Subagent {agent.id} shrank at its line {agent.real_falls[0].line}."
    advice = _advice(verdict, falls)
    return Finding(verdict, evidence, headline, explanation, evidence_note, _files(lost), advice)


def _files(reads: tuple[Read, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(read.file for read in reads))


def _lost_reads(reads: tuple[Read, ...], where: str) -> tuple[str, str]:
    count = len(_files(reads))
    they_were, them = ("It was", "it") if count == 1 else ("They were", "them")
    return (
        f"{counted(count, 'file')} may have been lost from {where}",
        f"{they_were} read, moved out to tool-results/ and never read again, so the model may "
        f"have gone on without {them}. This is a sign, not proof.",
    )


def _real_falls(falls: tuple[Reset, ...]) -> tuple[str, str]:
    times = {1: "once", 2: "twice"}.get(len(falls), f"{len(falls):,} times")
    size, line = max((-(fall.context_change or 0), fall.line) for fall in falls)
    return (
        f"The context shrank {times}, so earlier reads may have been lost",
        f"The {'fall' if len(falls) == 1 else 'largest fall'} was {tokens(size)} tokens, at line "
        f"{line}. The transcript does not show all that went. This is a sign, not proof.",
    )


def _without_signs(main: Thread) -> tuple[Verdict, str, str]:
    drops = find_drops(main.responses)
    resets = resets_among(drops, DEFAULT_THRESHOLD)
    unknown: tuple[Verdict, str] = ("unknown", "Too little is recorded to tell")
    if sum(response.total is not None for response in main.responses) < 2 and not resets:
        return *unknown, "It takes two responses with token counts to see a fall."
    for drop in (drop for drop in drops if drop.kind == "unclear"):
        if drop.context_change is not None and drop.context_change < -TINY_FALL:
            return *unknown, (
                f"The total fell by {tokens(-drop.context_change)} tokens at line {drop.line}, "
                "where the model changed. The new one may only count differently."
            )
        if drop in resets:
            gap = f"A token count is missing at the reset in line {drop.line}"
            return *unknown, f"{gap}: it may be a real fall."
    if any(drop.kind == "rewind" for drop in drops):
        reason = "Apart from rewinds, the total context did not shrink."
    elif resets:
        reason = "Every reset was only a cache miss: the total context did not shrink."
    else:
        reason = "The total context did not shrink."
    return (
        "no_sign",
        "No sign of lost reads",
        f"{reason} That does not prove that no read was lost.",
    )


def _evidence(main: Thread, version: str | None, has_folder: bool) -> tuple[Evidence, str]:
    numbers = re.match(r"(\d{1,9})\.(\d{1,9})\.(\d{1,9})", version or "")
    is_old = numbers is not None and tuple(map(int, numbers.groups())) < _FIRST_VERSION_THAT_SAVES
    # Newer versions keep other tools' output there, and clear reads without a trace.
    if has_folder and not is_old and any(read.persisted for read in main.reads):
        return "tool_results", "The transcript and its tool-results/ folder."
    if is_old:
        gap = f"Version {version} clears results without saving them to tool-results/"
    elif has_folder:
        gap = "Its tool-results/ folder holds none of the main thread's reads"
    else:
        gap = "No tool-results/ folder came with it (none was made, or the file was copied alone)"
    if any(read.persisted or read.cleared for read in main.reads):
        rest = "so only the moves that the transcript itself records are known"
    else:
        rest = "so this rests on falls in total context"
    return "transcript", f"The transcript alone. {gap}, {rest}."


def _caveats(main: Thread) -> str:
    text = ""
    moved = sum(bool(read.reread_line) for read in main.reads if read.persisted or read.cleared)
    if moved and not main.lost_reads:
        text += (
            f" The model read again what is known to have been moved ({counted(moved, 'read')})."
        )
    last_lines = {mark.kind: mark.line for mark in main.marks}
    if line := last_lines.get("compaction"):
        text += f" A compaction at line {line} replaced all before it with a summary."
    if line := last_lines.get("rewind"):
        text += (
            f" At line {line} the conversation was rewound to an earlier turn, which is no loss."
        )
    return text


def _advice(verdict: Verdict, falls: tuple[Reset, ...]) -> tuple[str, ...]:
    advice = []
    if verdict == "lost_reads":
        advice.append("Have the model read these files again before you rely on its account.")
    elif falls:
        advice.append(f"Have the model read again what it needs from before line {falls[-1].line}.")
    elif verdict == "real_falls":
        advice.append("Check what that subagent reported against the files themselves.")
    if advice:
        advice.append("Have it read large files in parts, with offset and limit.")
    if falls:
        level = tokens(min(fall.total_before or 0 for fall in falls))
        advice.append(f"Take care as the context nears {level} tokens, where it fell before.")
    return tuple(advice)
