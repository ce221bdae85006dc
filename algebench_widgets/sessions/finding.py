"""Weigh the signs of lost context, and put them in plain words."""

import re

from algebench_widgets.sessions.model import Evidence, Finding, Reset, Thread, Verdict
from algebench_widgets.sessions.resets import DEFAULT_THRESHOLD, find_resets
from algebench_widgets.sessions.wording import counted, tokens

# Earlier versions cleared results and left nothing on disk.
_FIRST_VERSION_THAT_SAVES = (2, 0, 60)


def weigh(
    main: Thread, subagents: tuple[Thread, ...], version: str | None, has_folder: bool
) -> Finding:
    # The signs were measured at the usual threshold, so another one cannot talk them away.
    resets = find_resets(main.responses, DEFAULT_THRESHOLD)
    falls = [reset for reset in resets if reset.kind == "real_fall"]
    lost_files = tuple(dict.fromkeys(read.file for read in main.lost_reads))
    evidence, evidence_note = _evidence(main, version, has_folder)

    verdict: Verdict
    if lost_files:
        verdict, (headline, explanation) = "lost_reads", _lost_reads(len(lost_files))
    elif evidence == "transcript" and falls:
        verdict, (headline, explanation) = "real_falls", _real_falls(falls)
    elif evidence == "transcript" and (gap := _missing_counts(main, resets)):
        verdict, headline, explanation = "unknown", "Too little is recorded to tell", gap
    else:
        verdict, headline = "no_sign", "No sign of lost reads"
        if any(agent.lost_reads for agent in subagents):
            headline = "Signs of lost reads in subagents, but none in the main thread"
        explanation = f"{_reassurance(main, resets)} That does not prove that no read was lost."

    explanation += _caveats(main, subagents)
    advice = _advice(verdict, falls)
    return Finding(verdict, evidence, headline, explanation, evidence_note, lost_files, advice)


def _lost_reads(count: int) -> tuple[str, str]:
    they_were, them = ("It was", "it") if count == 1 else ("They were", "them")
    return (
        f"{counted(count, 'file')} may have been lost from the context",
        f"{they_were} read, moved out to tool-results/ and never read again, so the model may "
        f"have gone on without {them}. This is a sign, not proof.",
    )


def _real_falls(falls: list[Reset]) -> tuple[str, str]:
    times = {1: "once", 2: "twice"}.get(len(falls), f"{len(falls):,} times")
    size, line = max((-(fall.context_change or 0), fall.line) for fall in falls)
    return (
        f"The context shrank {times}, so earlier reads may have been lost",
        f"The {'fall' if len(falls) == 1 else 'largest fall'} was {tokens(size)} tokens, at line "
        f"{line}. The transcript does not show which files went. This is a sign, not proof.",
    )


def _missing_counts(main: Thread, resets: tuple[Reset, ...]) -> str | None:
    if sum(response.cache_read > 0 for response in main.responses) < 2:
        return "It takes two responses that read from the cache to see a reset."
    if unclear := [reset.line for reset in resets if reset.kind == "unclear"]:
        return f"A token count is missing at the reset in line {unclear[0]}: it may be a real fall."
    return None


def _evidence(main: Thread, version: str | None, has_folder: bool) -> tuple[Evidence, str]:
    numbers = re.match(r"(\d{1,9})\.(\d{1,9})\.(\d{1,9})", version or "")
    is_old = numbers is not None and tuple(map(int, numbers.groups())) < _FIRST_VERSION_THAT_SAVES
    if has_folder and not is_old:
        return "tool_results", "The transcript and its tool-results/ folder."
    if is_old:
        gap = f"Version {version} clears results without saving them to tool-results/"
    else:
        gap = "No tool-results/ folder came with it (none was made, or the file was copied alone)"
    if any(read.persisted or read.cleared for read in main.reads):
        rest = "so only the moves that the transcript itself records are known"
    else:
        rest = "so this rests on falls in total context"
    return "transcript", f"The transcript alone. {gap}, {rest}."


def _reassurance(main: Thread, resets: tuple[Reset, ...]) -> str:
    moved = sum(read.persisted or read.cleared for read in main.reads)
    if moved:
        return f"The model read again all that was moved out ({counted(moved, 'read')})."
    if any(reset.kind != "cache_miss" for reset in resets):
        return "No read is among the results that were moved out."
    if resets:
        return "Every reset was only a cache miss: the total context did not shrink."
    return f"There was no reset of more than {DEFAULT_THRESHOLD:,} tokens."


def _caveats(main: Thread, subagents: tuple[Thread, ...]) -> str:
    text = ""
    if compactions := [mark.line for mark in main.marks if mark.kind == "compaction"]:
        text += f" A compaction at line {compactions[-1]} replaced all before it with a summary."
    if lost := sum(len(agent.lost_reads) for agent in subagents):
        text += f" In subagents, {counted(lost, 'read')} may have been lost."
    return text


def _advice(verdict: Verdict, falls: list[Reset]) -> tuple[str, ...]:
    advice = []
    if verdict == "lost_reads":
        advice.append("Have the model read these files again before you rely on its account.")
    elif verdict == "real_falls":
        advice.append(f"Have the model read again what it needs from before line {falls[-1].line}.")
    if advice:
        advice.append("Have it read large files in parts, with offset and limit.")
    if falls:
        level = tokens(min(fall.total_before or 0 for fall in falls))
        advice.append(f"Take care as the context nears {level} tokens, where it fell before.")
    return tuple(advice)
