"""Turn what was gathered from a transcript and its folder into a Session."""

from collections.abc import Set
from dataclasses import dataclass, field
from operator import attrgetter

from msgspec.structs import asdict

from algebench_widgets.errors import InputError
from algebench_widgets.sessions.entries import writable
from algebench_widgets.sessions.finding import weigh
from algebench_widgets.sessions.model import SkippedLine, Subagent, Thread
from algebench_widgets.sessions.reads import follow_reads
from algebench_widgets.sessions.resets import (
    base_level,
    clusters,
    find_drops,
    full_cache_misses,
    resets_among,
    rewound_turns,
    risk_of,
)
from algebench_widgets.sessions.session import Session
from algebench_widgets.sessions.thread_log import ThreadLog
from algebench_widgets.sessions.transcript import Transcript
from algebench_widgets.sessions.wording import counted

MAX_LINES_BEFORE_A_MESSAGE = 100_000


@dataclass
class Surroundings:
    """What lies beside a session file. `saved_ids` is None without a tool-results/ folder."""

    saved_ids: Set[str] | None = None
    subagents: dict[str, Transcript] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def feed_checked(transcript: Transcript, chunk: bytes, name: str) -> None:
    """Give up early on a large file of some other kind."""
    transcript.feed(chunk)
    if not transcript.has_messages and transcript.line_count > MAX_LINES_BEFORE_A_MESSAGE:
        raise _foreign(name, f"its first {MAX_LINES_BEFORE_A_MESSAGE:,} lines hold")


def assemble(name: str, transcript: Transcript, beside: Surroundings, threshold: int) -> Session:
    if not transcript.has_messages:
        if not transcript.line_count and not transcript.skipped_lines:
            raise InputError(f"{writable(name)} is empty: it holds no user or assistant record.")
        damage = [
            f"line {at.line} is unreadable ({at.reason})" for at in transcript.skipped_lines[:1]
        ]
        raise _foreign(name, ", and ".join([*damage, "it holds"]))

    def thread(log: ThreadLog, skipped: tuple[SkippedLine, ...]) -> Thread:
        marks = [*log.marks, *full_cache_misses(log.responses)]
        drops, rewound = find_drops(log.responses), rewound_turns(log.responses)
        return Thread(
            resets=resets_among(drops, threshold),
            real_falls=tuple(drop for drop in drops if drop.kind == "real_fall"),
            reads=follow_reads(log.calls, beside.saved_ids or frozenset(), rewound),
            marks=tuple(sorted(marks, key=attrgetter("line"))),
            responses=tuple(log.responses),
            skipped_lines=skipped,
        )

    main_log, inline = transcript.threads()
    main = thread(main_log, transcript.skipped_lines)
    threads = {agent_id: thread(log, ()) for agent_id, log in inline.items()}
    warnings = list(beside.warnings)
    for agent_id, own_file in beside.subagents.items():
        own = thread(own_file.threads()[0], own_file.skipped_lines)
        if agent_id not in threads or len(own.responses) >= len(threads[agent_id].responses):
            threads[agent_id] = own
        if own.skipped_lines:
            damaged = counted(len(own.skipped_lines), "damaged line")
            warnings.append(f"Skipped {damaged} in the file of subagent {agent_id}.")
    subagents = tuple(Subagent(**asdict(each), id=writable(key)) for key, each in threads.items())
    return Session(
        **asdict(main),
        name=writable(name),
        version=transcript.version,
        threshold=threshold,
        finding=weigh(main, subagents, transcript.version, beside.saved_ids is not None),
        risk=risk_of(main.resets),
        base_level=base_level(main.resets),
        clusters=clusters(main.resets),
        subagents=subagents,
        warnings=tuple(map(writable, warnings)),
    )


def _foreign(name: str, where: str) -> InputError:
    return InputError(
        f"{writable(name)} is not a Claude Code session: {where} no user or assistant record. "
        "Sessions are the .jsonl files under ~/.claude/projects, with one JSON object a line."
    )
