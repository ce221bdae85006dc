"""Follow each Read call: was it answered, moved out of the context, and read again?"""

import json
import re
from collections.abc import Sequence, Set

import msgspec

from algebench_widgets.sessions.entries import Block, writable
from algebench_widgets.sessions.model import Read, ReadOutcome

_PERSISTED_MARKER = "<persisted-output>"
_ERROR_MARKER = "<tool_use_error>"
# A file's text starts with a line number, and no marker or stub does.
_NUMBERED_TEXT = re.compile(rb'"[ 0-9]')
_STUB = re.compile(
    r"(<system-reminder>\s*)?(wasted call\W+)?(file )?unchanged since", re.IGNORECASE
)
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
        if not result.is_error and _NUMBERED_TEXT.match(result.content):
            self.outcome, self.size = "ok", len(result.content) - len('""')
            return
        text = _text_of(result.content)
        self.has_marker = text.startswith(_PERSISTED_MARKER)
        if result.is_error or text.startswith(_ERROR_MARKER):
            self.outcome = "failed"
        elif _STUB.match(text):
            self.outcome = "unchanged"
        else:
            self.outcome = "ok"
            # A marker's length says nothing about the file, and a picture has no text.
            if text and not self.has_marker:
                self.size = len(msgspec.json.encode(text)) - len('""')


def _text_of(content: msgspec.Raw) -> str:
    try:
        value = json.loads(str(content, "utf-8", "replace"), parse_int=float)
    except (ValueError, RecursionError):
        return ""
    parts = value if isinstance(value, list) else [value]
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return writable("".join(text for text in texts if isinstance(text, str)))


def follow_reads(
    calls: Sequence[ReadCall], saved_ids: Set[str], rewound_turns: Set[int]
) -> tuple[Read, ...]:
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
        rewound = call.turn in rewound_turns
        moved = (persisted or call.cleared) and call.outcome != "unchanged"
        lost = moved and reread is None and not rewound
        place = (call.line, call.turn, call.time, path, file, call.outcome, call.size)
        reads.append(Read(*place, persisted, call.cleared, reread, lost, rewound))
        if call.outcome == "ok" and call.path and not rewound:
            next_by_path[call.path] = call.line
            if copied_id:
                next_by_id[copied_id] = call.line
    return tuple(reversed(reads))
