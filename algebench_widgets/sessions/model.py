"""What a session file says, as immutable values. None holds a message or a file's contents."""

from typing import Literal

from algebench_widgets.records import Record

Risk = Literal["low", "medium", "high"]
ResetKind = Literal["real_fall", "cache_miss", "rewind", "unclear"]
MarkKind = Literal["compaction", "microcompaction", "full_cache_miss", "rewind", "model_change"]
ReadOutcome = Literal["ok", "failed", "unanswered", "unchanged"]
Verdict = Literal["lost_reads", "real_falls", "no_sign", "unknown"]
Evidence = Literal["tool_results", "transcript"]


class Event(Record, frozen=True, gc=False):
    """Where something happened.

    `line` counts from 1 in the file that holds it, `turn` counts the thread's responses so
    far, and `time` is in seconds since 1970, or None if the record has none.
    """

    line: int
    turn: int
    time: float | None


class Response(Event, frozen=True):
    """One response of the model: the tokens it read from the cache, and its whole context.

    `total` is None if one of the counts that make it up is missing. After a rewind,
    `rewound_to` is the turn that this response follows, or 0 for the very start.
    """

    cache_read: int
    total: int | None
    model: str | None = None
    rewound_to: int | None = None


class Reset(Event, frozen=True):
    """A fall at one response: in cache-read tokens from `before` to `after`, or in the total.

    It is a "real_fall" if the total context shrank by more than 2,000 tokens, a "rewind" if the
    user went back to an earlier turn, and otherwise only a "cache_miss". It is "unclear" if a
    count is missing, or a change of model may explain the fall.
    """

    before: int
    after: int
    kind: ResetKind
    total_before: int | None
    total_after: int | None
    context_change: int | None


class Mark(Event, frozen=True):
    """A compaction record, a rewind, a change of model, or a cache read of 0 in mid-session."""

    kind: MarkKind


class Read(Event, frozen=True):
    """One call of the Read tool.

    `path` is as recorded. `file` is the same, except that a read of a copy in tool-results/
    names the file it is a copy of. `persisted` says that the result was moved to
    tool-results/, and `cleared` that a microcompaction record names it. The read is `lost` if
    either holds, there is no `reread_line`, and it was not `rewound`: left behind by a rewind.
    An "unchanged" `outcome` is a stub that stands for an earlier read. `size` is the bytes that
    the result's text takes in the transcript, where that is known.
    """

    path: str
    file: str
    outcome: ReadOutcome
    size: int | None
    persisted: bool
    cleared: bool
    reread_line: int | None
    lost: bool
    rewound: bool = False


class SkippedLine(Record, frozen=True, gc=False):
    """A line that could not be read, and why."""

    line: int
    reason: str


class Finding(Record, frozen=True):
    """The signs of lost context in plain words, what they rest on, and what to do."""

    verdict: Verdict
    evidence: Evidence
    headline: str
    explanation: str
    evidence_note: str
    lost_files: tuple[str, ...]
    advice: tuple[str, ...]


class Thread(Record, frozen=True):
    """One context window over time: the main conversation, or a subagent's.

    `real_falls` holds every fall in the total context, whether or not it is among the `resets`.
    """

    resets: tuple[Reset, ...]
    real_falls: tuple[Reset, ...]
    reads: tuple[Read, ...]
    marks: tuple[Mark, ...]
    responses: tuple[Response, ...]
    skipped_lines: tuple[SkippedLine, ...]

    @property
    def lost_reads(self) -> tuple[Read, ...]:
        """The reads that were moved out of the context and never read again."""
        return tuple(read for read in self.reads if read.lost)


class Subagent(Thread, frozen=True):
    """A subagent's own series. Its lines count within the file that holds them."""

    id: str

    def __repr__(self) -> str:
        return f"<Subagent {self.id!r}: resets={len(self.resets)}, reads={len(self.reads)}>"
