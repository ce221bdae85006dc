"""Follow each Read call: was it answered, moved out of the context, and read again?"""

import json
import re
from collections.abc import Sequence, Set

import msgspec

from algebench_widgets.sessions.entries import Block, writable
from algebench_widgets.sessions.model import Read, ReadOutcome

_PERSISTED_MARKER = "<persisted-output>"
_ERROR_MARKER = "<tool_use_error>"
_PLAIN_STRING = re.compile(rb'"[^<\\]')
_NO_PATH = "(no path recorded)"
_SAVED_RESULT = re.compile(r"tool-results[/\\]([^/\\.]+)\.[^/\\]*$")


class ReadCall(msgspec.Struct, gc=False):
    """What is known of a call so far. Its result comes in a later line."""

    line: int
    turn: int
    time: float | None
    id: str | None
    path: str | None
    outcome: ReadOutcome = "unanswered"
    size: int | None = None
    has_marker: bool = False
    cleared: bool = False

    def answer(self, result: Block) -> None:
        if self.outcome != "unanswered":
            return
        opening, size = _opening_and_size(result.content)
        failed = result.is_error or opening.startswith(_ERROR_MARKER)
        self.outcome = "failed" if failed else "ok"
        self.has_marker = opening.startswith(_PERSISTED_MARKER)
        # A marker's length says nothing about the file, and a picture has no text.
        if size and not failed and not self.has_marker:
            self.size = size


def _opening_and_size(content: msgspec.Raw) -> tuple[str, int]:
    """How a result starts, if it may be with a marker, and the bytes that its text takes."""
    if _PLAIN_STRING.match(content):
        return "", len(content) - len('""')
    try:
        value = json.loads(str(content, "utf-8", "replace"), parse_int=float)
    except (ValueError, RecursionError):
        return "", 0
    parts = value if isinstance(value, list) else [value]
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    text = writable("".join(text for text in texts if isinstance(text, str)))
    return text, len(msgspec.json.encode(text)) - len('""')


def follow_reads(calls: Sequence[ReadCall], saved_ids: Set[str]) -> tuple[Read, ...]:
    """`saved_ids` are the tool-use ids that have a file in tool-results/."""
    files: dict[str | None, str] = {}
    sources = []
    for call in calls:
        path = call.path or _NO_PATH
        copy = _SAVED_RESULT.search(path) if "tool-results" in path else None
        copied_id = copy[1] if copy else None
        file = files.get(copied_id, path)
        if call.id:
            files[call.id] = file
        sources.append((call, path, file, copied_id))

    reads = []
    next_by_path: dict[str | None, int] = {}
    next_by_id: dict[str | None, int] = {}
    for call, path, file, copied_id in reversed(sources):
        reread = next_by_id.get(call.id) or next_by_path.get(call.path)
        persisted = call.has_marker or call.id in saved_ids
        lost = (persisted or call.cleared) and reread is None
        reads.append(
            Read(
                line=call.line,
                turn=call.turn,
                time=call.time,
                path=path,
                file=file,
                outcome=call.outcome,
                size=call.size,
                persisted=persisted,
                cleared=call.cleared,
                reread_line=reread,
                lost=lost,
            )
        )
        if call.outcome == "ok" and call.path:
            next_by_path[call.path] = call.line
            if copied_id:
                next_by_id[copied_id] = call.line
    return tuple(reversed(reads))
