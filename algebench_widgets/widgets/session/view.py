"""What the page is told about the sessions: numbers, paths and the finding, never contents."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from algebench_widgets.records import Record
from algebench_widgets.sessions import (
    Event,
    Finding,
    Mark,
    Read,
    Reset,
    ResetKind,
    Session,
    SkippedLine,
    Thread,
    find_drops,
    thin,
)

POINTS_FOR_ALL_SESSIONS = 4000
FEWEST_POINTS = 200
MOST_SKIPPED_LINES_SHOWN = 200

Axis = Literal["line", "turn", "time"]
ReadState = Literal["lost", "read_again", "kept", "failed", "unanswered", "unchanged", "rewound"]

# Rows, not objects: field names would make a long session's state four times as large.
# Each starts with the line, the turn and the time.
_PointRow = tuple[int, int, int | None, int, int | None]  # cache read, total
_DropRow = tuple[int, int, int | None, int, int, int | None, int | None, ResetKind]
_ReadRow = tuple[int, int, int | None, int, int, int | None, ReadState, int | None]


class ThreadView(Record, frozen=True):
    """`drops` holds every fall, so that the page can apply any threshold.

    A drop's row goes on with the cache read and the total, each before and after, and its kind.
    A read's goes on with its path and file (as places in `paths`), size, state and reread line.
    """

    subagent: str | None
    turns: int
    points: tuple[_PointRow, ...]
    drops: tuple[_DropRow, ...]
    reads: tuple[_ReadRow, ...]
    paths: tuple[str, ...]
    marks: tuple[Mark, ...]


class SessionView(Record, frozen=True):
    name: str
    version: str | None
    finding: Finding
    main: ThreadView
    subagents: tuple[ThreadView, ...]
    skipped_lines: tuple[SkippedLine, ...]
    skipped_count: int
    warnings: tuple[str, ...]


class Board(Record, frozen=True):
    sessions: tuple[SessionView, ...] = ()
    problems: tuple[str, ...] = ()
    can_refresh: bool = False


class Pick(Record, frozen=True):
    """What was clicked: a place in the `drops` or `reads` of one thread."""

    session: str
    subagent: str | None
    kind: Literal["reset", "read"]
    index: int


def session_views(sessions: Sequence[Session]) -> tuple[SessionView, ...]:
    budget = max(POINTS_FOR_ALL_SESSIONS // max(len(sessions), 1), FEWEST_POINTS)
    return tuple(
        SessionView(
            name=session.name,
            version=session.version,
            finding=session.finding,
            main=_thread_view(session, None, budget),
            subagents=tuple(_thread_view(sub, sub.id, FEWEST_POINTS) for sub in session.subagents),
            skipped_lines=session.skipped_lines[:MOST_SKIPPED_LINES_SHOWN],
            skipped_count=len(session.skipped_lines),
            warnings=session.warnings,
        )
        for session in sessions
    )


def picked_event(picked: object, session: Session | None) -> Reset | Read | None:
    """What the page's Pick names, unless it is gone or the threshold has passed over it."""
    pick = msgspec.convert(picked, Pick | None)
    if pick is None or session is None or pick.session != session.name:
        return None
    agents = {agent.id: agent for agent in session.subagents}
    thread = session if pick.subagent is None else agents.get(pick.subagent)
    if thread is None:
        return None
    events: Sequence[Reset | Read] = (
        thread.reads if pick.kind == "read" else find_drops(thread.responses)
    )
    event = events[pick.index] if 0 <= pick.index < len(events) else None
    is_hidden = isinstance(event, Reset) and event not in (*thread.resets, *thread.real_falls)
    return None if is_hidden else event


def _thread_view(thread: Thread, subagent: str | None, budget: int) -> ThreadView:
    paths: dict[str, int] = {}

    def place(path: str) -> int:
        return paths.setdefault(path, len(paths))

    reads = tuple(
        (
            *_when(read),
            place(read.path),
            place(read.file),
            read.size,
            _state(read),
            read.reread_line,
        )
        for read in thread.reads
    )
    return ThreadView(
        subagent=subagent,
        turns=len(thread.responses),
        points=tuple(
            (*_when(at), at.cache_read, at.total) for at in thin(thread.responses, budget)
        ),
        drops=tuple(
            (*_when(drop), drop.before, drop.after, drop.total_before, drop.total_after, drop.kind)
            for drop in find_drops(thread.responses)
        ),
        reads=reads,
        paths=tuple(paths),
        marks=thread.marks,
    )


def _when(event: Event) -> tuple[int, int, int | None]:
    return event.line, event.turn, None if event.time is None else int(event.time)


def _state(read: Read) -> ReadState:
    if read.lost:
        return "lost"
    if read.rewound:
        return "rewound"
    if (read.persisted or read.cleared) and read.outcome != "unchanged":
        return "read_again"
    return "kept" if read.outcome == "ok" else read.outcome
