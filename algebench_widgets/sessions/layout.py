"""Where Claude Code keeps sessions, their subagents and their saved results."""

import os
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from algebench_widgets.errors import InputError
from algebench_widgets.records import Record
from algebench_widgets.sessions.entries import Entry, decode_entries, writable
from algebench_widgets.sessions.lines import LineSplitter

MAX_FOLDER_DEPTH = 3
_PEEKED_LINES = 50
_PEEK_CHUNK_BYTES = 2**15


class RecentSession(Record, frozen=True):
    path: str
    project: str
    modified: float
    size: int


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in str(path):
        raise InputError(f"Expected the path of a session file, not {path!r:.80}.")
    return Path(os.path.abspath(os.path.expanduser(path)))


def session_folder(file: Path, session_ids: Set[str]) -> Path | None:
    """The folder named after the file or, if the file was renamed, after its session."""
    names = [file.stem, *sorted(each for each in session_ids if each.replace("-", "").isalnum())]
    return next((file.parent / name for name in names if os.path.isdir(file.parent / name)), None)


def saved_result_ids(folder: Path) -> set[str] | None:
    try:
        return {name.partition(".")[0] for name in os.listdir(folder / "tool-results")}
    except (FileNotFoundError, NotADirectoryError):
        return None


def subagent_files(file: Path, folder: Path | None, session_ids: Set[str]) -> dict[str, Path]:
    siblings = [
        sibling
        for sibling in sorted(file.parent.glob("agent-*.jsonl"))
        if sibling != file and _opening(sibling).session_id in session_ids
    ]
    nested = sorted(folder.glob("subagents/**/agent-*.jsonl")) if folder else []
    return {agent_id(path): path for path in (*siblings, *nested)}


def agent_id(file: Path) -> str:
    return file.stem.removeprefix("agent-")


def session_files(folder: Path, depth: int = MAX_FOLDER_DEPTH) -> list[Path]:
    """The .jsonl files in a folder and the folders below it, without the subagents' files."""
    found = []
    for path in sorted(folder.iterdir()):
        if not os.path.isdir(path):
            if path.suffix.lower() == ".jsonl" and not path.name.startswith(("agent-", "._")):
                found.append(path)
        elif depth > 1 and path.name not in ("subagents", "tool-results", ".ipynb_checkpoints"):
            with suppress(OSError):
                found += session_files(path, depth - 1)
    return found


def project_folders() -> list[Path]:
    if configured := os.environ.get("CLAUDE_CONFIG_DIR"):
        return [as_path(configured) / "projects"]
    return [as_path("~/.claude/projects"), as_path("~/.config/claude/projects")]


def recent_sessions(limit: int = 12) -> list[RecentSession]:
    """The newest sessions that hold a message."""
    stats = {}
    for folder in project_folders():
        with suppress(OSError):
            for path in session_files(folder, depth=2):
                with suppress(OSError):
                    stats[path] = path.stat()
    newest = sorted(stats, key=lambda path: stats[path].st_mtime, reverse=True)
    # A project's folder name cannot be decoded, so the name comes from the records.
    offers = (
        RecentSession(
            writable(str(path)),
            opening.cwd or writable(path.parent.name),
            stats[path].st_mtime,
            stats[path].st_size,
        )
        for path in newest
        if (opening := _opening(path)).session_id
    )
    return list(islice(offers, limit))


def _opening(path: Path) -> Entry:
    """The session id and working directory that a file starts with, if it can be read."""
    try:
        return _cached_opening(path, path.stat().st_mtime_ns) if path.is_file() else Entry()
    except OSError:
        return Entry()


# In the flat layout every session of a folder asks about every subagent file in it.
@lru_cache(maxsize=8192)
def _cached_opening(path: Path, _modified: int) -> Entry:
    for entry in islice(_entries(path), _PEEKED_LINES):
        if isinstance(entry, Entry) and entry.session_id and entry.type in ("user", "assistant"):
            return Entry(session_id=entry.session_id, cwd=entry.cwd)
    return Entry()


def _entries(path: Path) -> Iterator[object]:
    splitter = LineSplitter()
    with path.open("rb") as file:
        while chunk := file.read(_PEEK_CHUNK_BYTES):
            yield from decode_entries(splitter.feed(chunk))
    yield from decode_entries([splitter.unfinished])
