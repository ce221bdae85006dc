"""Sessions as flat rows, ready for `pandas.DataFrame`."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import asdict

from algebench_widgets.errors import UnknownNameError
from algebench_widgets.sessions.model import Thread
from algebench_widgets.sessions.session import Session

Row = dict[str, Any]

TABLES = ("sessions", "resets", "real_falls", "reads", "responses", "marks", "skipped_lines")


def rows(
    table: str, sessions: Iterable[Session], labels: Mapping[str, str], *, subagents: bool
) -> list[Row]:
    if table not in TABLES:
        raise UnknownNameError.among("table", table, TABLES)
    if table == "sessions":
        return [_overview(session, labels.get(session.name)) for session in sessions]
    found: list[Row] = []
    for session in sessions:
        owner: Row = {"session": session.name, **({"subagent": None} if subagents else {})}
        found += _events(session, table, owner)
        for agent in session.subagents if subagents else ():
            found += _events(agent, table, {**owner, "subagent": agent.id})
    return found


def _overview(session: Session, label: str | None) -> Row:
    is_blind = session.finding.evidence == "transcript" or session.real_falls
    unknown = is_blind and not session.lost_reads
    return {
        "session": session.name,
        "resets": len(session.resets),
        "real_falls": len(session.real_falls),
        "lost_reads": None if unknown else len(session.lost_reads),
        "risk": session.risk,
        "verdict": session.finding.verdict,
        "evidence": session.finding.evidence,
        "version": session.version,
        "label": label,
    }


def _events(thread: Thread, table: str, owner: Row) -> Iterator[Row]:
    for event in getattr(thread, table):
        row = {**owner, **asdict(event)}
        if row.get("time") is not None:
            row["time"] = datetime.fromtimestamp(row["time"], UTC)
        yield row
