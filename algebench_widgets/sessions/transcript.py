"""Sort the lines of one file into threads, as its bytes arrive."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import attrgetter

from msgspec.structs import replace

from algebench_widgets.sessions.entries import Block, DamagedLineError, Entry, decode_entry
from algebench_widgets.sessions.lines import Line, LineSplitter
from algebench_widgets.sessions.model import Mark, MarkKind, Response, SkippedLine
from algebench_widgets.sessions.reads import ReadCall

_COMPACTIONS: dict[str | None, MarkKind] = {
    "compact_boundary": "compaction",
    "microcompact_boundary": "microcompaction",
}


@dataclass
class ThreadLog:
    responses: list[Response] = field(default_factory=list)
    calls: list[ReadCall] = field(default_factory=list)
    compactions: list[Mark] = field(default_factory=list)
    has_messages: bool = False


class Transcript:
    """The running state of one file. Feed it more at any time."""

    def __init__(self) -> None:
        self.version: str | None = None
        self.session_ids: set[str] = set()
        self.has_messages = False
        self.line_count = 0
        self._splitter = LineSplitter()
        self._main = ThreadLog()
        self._sidechains: dict[str, ThreadLog] = {}
        self._sidechain_by_uuid: dict[str | None, ThreadLog] = {}
        self._calls: dict[str | None, ReadCall] = {}
        # 64-bit hashes take under half the memory of the ids themselves.
        self._seen: set[int] = set()
        self._first_lines_without_usage: dict[str | None, int] = {}
        self._skipped: list[SkippedLine] = []
        self._unfinished_damage: list[SkippedLine] = []
        self._last_line_taken = 0

    @property
    def skipped_lines(self) -> tuple[SkippedLine, ...]:
        return (*self._skipped, *self._unfinished_damage)

    @property
    def is_subagent(self) -> bool:
        return not self._main.has_messages

    def feed(self, chunk: bytes) -> None:
        for line in self._splitter.feed(chunk):
            self.line_count += 1
            self._take(line, self.line_count, self._skipped)

    def settle(self) -> None:
        """Take in a last line that has no line end. If it is cut short, it may yet be finished."""
        self._unfinished_damage = []
        self._take(self._splitter.unfinished, self.line_count + 1, self._unfinished_damage)

    def threads(self) -> tuple[ThreadLog, dict[str, ThreadLog]]:
        """The main thread, and the inline subagents by id."""
        sidechains = {name: log for name, log in self._sidechains.items() if log.has_messages}
        if self.is_subagent:
            return _merged(list(sidechains.values())), {}
        return self._main, sidechains

    def _take(self, line: Line | None, number: int, skipped: list[SkippedLine]) -> None:
        try:
            entry = decode_entry(line)
        except DamagedLineError as error:
            skipped.append(SkippedLine(number, str(error)))
            return
        if entry is None or number == self._last_line_taken:
            return
        self._last_line_taken = number
        log = self._sidechain(entry) if entry.is_sidechain else self._main
        if entry.type == "assistant" or entry.type == "user":
            if self._is_new(entry.uuid):
                self._take_message(entry, number, log)
        elif entry.subtype in _COMPACTIONS and self._is_new(entry.uuid):
            self._take_compaction(entry, number, log)

    def _is_new(self, identifier: str | None) -> bool:
        if not identifier:
            return True
        key = hash(identifier)
        if key in self._seen:
            return False
        self._seen.add(key)
        return True

    def _sidechain(self, entry: Entry) -> ThreadLog:
        known = self._sidechain_by_uuid
        log = None
        if not entry.agent_id:
            log = known.get(entry.uuid) or known.get(entry.parent_uuid or entry.logical_parent_uuid)
        if log is None:
            name = entry.agent_id or f"sidechain-{len(self._sidechains) + 1}"
            log = self._sidechains.get(name) or self._sidechains.setdefault(name, ThreadLog())
        if entry.uuid:
            known[entry.uuid] = log
        return log

    def _take_message(self, entry: Entry, number: int, log: ThreadLog) -> None:
        self.has_messages = log.has_messages = True
        self.version = entry.version or self.version
        if entry.session_id:
            self.session_ids.add(entry.session_id)
        if entry.message is None:
            return
        if entry.type == "assistant":
            self._take_usage(entry, number, log)
        if isinstance(entry.message.content, list):
            for block in entry.message.content:
                if block.type == "tool_result":
                    if call := self._calls.get(block.tool_use_id):
                        call.answer(block)
                elif block.name == "Read" and block.type == "tool_use":
                    self._take_call(block, entry, number, log)

    def _take_usage(self, entry: Entry, number: int, log: ThreadLog) -> None:
        assert entry.message is not None
        usage, response_id = entry.message.usage, entry.message.id
        cached = usage.cache_read_input_tokens if usage else None
        total = usage.total() if usage else None
        # Errors such as "Prompt is too long" are written as responses with all counts 0.
        if cached is None or not (cached or total):
            if response_id:
                self._first_lines_without_usage.setdefault(response_id, number)
        elif self._is_new(response_id):
            first = self._first_lines_without_usage.pop(response_id, number)
            turn = len(log.responses) + 1
            log.responses.append(Response(first, turn, _seconds(entry.timestamp), cached, total))

    def _take_call(self, block: Block, entry: Entry, number: int, log: ThreadLog) -> None:
        if block.id in self._calls:
            return
        path = block.input.file_path if block.input else None
        call = ReadCall(number, len(log.responses), _seconds(entry.timestamp), block.id, path)
        log.calls.append(call)
        if block.id:
            self._calls[block.id] = call

    def _take_compaction(self, entry: Entry, number: int, log: ThreadLog) -> None:
        kind = _COMPACTIONS[entry.subtype]
        log.compactions.append(Mark(number, len(log.responses), _seconds(entry.timestamp), kind))
        if entry.microcompact_metadata:
            for tool_use_id in entry.microcompact_metadata.compacted_tool_ids or ():
                if call := self._calls.get(tool_use_id):
                    call.cleared = True


def _seconds(timestamp: str | None) -> float | None:
    try:
        moment = datetime.fromisoformat(timestamp or "")
    except ValueError:
        return None
    # Years far outside this range are placeholders, and overflow date libraries.
    if not 1971 <= moment.year <= 2200:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _merged(logs: list[ThreadLog]) -> ThreadLog:
    """Join the pieces of a subagent's own file, whose chain of parents a damaged line broke."""
    if len(logs) == 1:
        return logs[0]
    events = [event for log in logs for event in (*log.responses, *log.calls, *log.compactions)]
    merged = ThreadLog(has_messages=True)
    for event in sorted(events, key=attrgetter("line")):
        turn = len(merged.responses)
        if isinstance(event, Response):
            merged.responses.append(replace(event, turn=turn + 1))
        elif isinstance(event, Mark):
            merged.compactions.append(replace(event, turn=turn))
        elif isinstance(event, ReadCall):
            merged.calls.append(replace(event, turn=turn))
    return merged
