"""Sort the lines of one file into threads, as its bytes arrive."""

from collections.abc import Sequence

from algebench_widgets.sessions.entries import Block, Entry, Message, decode_entries
from algebench_widgets.sessions.lines import Line, LineSplitter
from algebench_widgets.sessions.model import Mark, MarkKind, SkippedLine
from algebench_widgets.sessions.reads import ReadCall
from algebench_widgets.sessions.thread_log import ThreadLog, merged, seconds

_COMPACTIONS: dict[str | None, MarkKind] = {
    "compact_boundary": "compaction",
    "microcompact_boundary": "microcompaction",
}


class Transcript:
    """The running state of one file. Feed it more at any time."""

    def __init__(self) -> None:
        self.version: str | None = None
        self.session_ids: set[str] = set()
        # The session, subagent and uuid of its first message: the same in any copy of the file.
        self.identity: tuple[str | None, ...] | None = None
        self.line_count = 0
        self._splitter = LineSplitter()
        self._main = ThreadLog()
        self._sidechains: dict[str, ThreadLog] = {}
        self._sidechain_by_uuid: dict[str | None, ThreadLog] = {}
        self._calls: dict[str | None, ReadCall] = {}
        # For each record and response seen, the turn that it is or descends from. The keys are
        # 64-bit hashes, which take under half the memory of the ids themselves.
        self._turns: dict[int, int] = {}
        self._first_lines_without_usage: dict[str | None, int] = {}
        self._session_id: str | None = None
        self._skipped: list[SkippedLine] = []
        self._unfinished_damage: list[SkippedLine] = []
        self._line_taken_early = 0

    @property
    def skipped_lines(self) -> tuple[SkippedLine, ...]:
        return (*self._skipped, *self._unfinished_damage)

    @property
    def has_messages(self) -> bool:
        return self.identity is not None

    @property
    def is_subagent(self) -> bool:
        return not self._main.has_messages

    def feed(self, chunk: bytes) -> None:
        lines = self._splitter.feed(chunk)
        self._take(lines, self._skipped)
        self.line_count += len(lines)

    def settle(self) -> None:
        """Take in a last line that has no line end. If it is cut short, it may yet be finished."""
        line, self._unfinished_damage = self._splitter.unfinished, []
        self._take([line], self._unfinished_damage)
        if line and line.strip() and not self._unfinished_damage:
            self._line_taken_early = self.line_count + 1

    def threads(self) -> tuple[ThreadLog, dict[str, ThreadLog]]:
        """The main thread, and the inline subagents by id."""
        sidechains = {name: log for name, log in self._sidechains.items() if log.has_messages}
        if self.is_subagent:
            return merged(list(sidechains.values())), {}
        return self._main, sidechains

    def _take(self, lines: Sequence[Line | None], skipped: list[SkippedLine]) -> None:
        """Most of a load's time in Python is spent here, so the usual line makes few calls."""
        turns, calls, main, taken = self._turns, self._calls, self._main, self._line_taken_early
        last_uuid, last_turn = "none yet", 0
        for number, entry in enumerate(decode_entries(lines), self.line_count + 1):
            if type(entry) is not Entry:
                if isinstance(entry, str):
                    skipped.append(SkippedLine(number, entry))
                continue
            log = self._sidechain(entry) if entry.is_sidechain else main
            uuid, parent, kind = entry.uuid, entry.parent_uuid, entry.type
            key = hash(uuid)
            if key in turns or number == taken:
                continue
            turn = last_turn if parent == last_uuid else turns.get(hash(parent))
            if kind == "assistant" or kind == "user":
                if entry.session_id != self._session_id or not log.has_messages:
                    self._note_session(entry, log)
                self.version = entry.version or self.version
                message = entry.message
                if kind == "user":
                    if parent is None and log.is_chained and not entry.is_compact_summary:
                        turn = 0
                elif message is not None:
                    seen = turns.get(hash(message.id))
                    turn = seen or self._take_usage(message, entry, number, log, turn)
                if message is not None and type(message.content) is list:
                    for block in message.content:
                        if block.type == "tool_result":
                            if block.tool_use_id in calls:
                                calls[block.tool_use_id].answer(block)
                        elif block.name == "Read" and block.type == "tool_use":
                            self._take_call(block, entry, number, log)
            elif entry.subtype in _COMPACTIONS:
                self._take_compaction(entry, number, log)
            if uuid:
                last_uuid = uuid
                turns[key] = last_turn = len(log.responses) if turn is None else turn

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

    def _note_session(self, entry: Entry, log: ThreadLog) -> None:
        self.identity = self.identity or (entry.session_id, entry.agent_id, entry.uuid)
        self._session_id, log.has_messages = entry.session_id, True
        if entry.session_id:
            self.session_ids.add(entry.session_id)

    def _take_usage(
        self, message: Message, entry: Entry, number: int, log: ThreadLog, follows: int | None
    ) -> int | None:
        """The turn that this line begins or, if it has no counts, the one that it follows."""
        counts = log.counts(message.usage) if message.usage else None
        if counts is None:
            if message.id:
                self._first_lines_without_usage.setdefault(message.id, number)
            return follows
        first = self._first_lines_without_usage.pop(message.id, number)
        log.add_response(first, seconds(entry.timestamp), counts, message.model, follows)
        turn = len(log.responses)
        if message.id:
            self._turns[hash(message.id)] = turn
        return turn

    def _take_call(self, block: Block, entry: Entry, number: int, log: ThreadLog) -> None:
        if block.id in self._calls:
            return
        path = block.input.file_path if block.input else None
        call = ReadCall(number, len(log.responses), seconds(entry.timestamp), block.id, path)
        log.calls.append(call)
        if block.id:
            self._calls[block.id] = call

    def _take_compaction(self, entry: Entry, number: int, log: ThreadLog) -> None:
        kind, turn = _COMPACTIONS[entry.subtype], len(log.responses)
        log.marks.append(Mark(number, turn, seconds(entry.timestamp), kind))
        if kind == "compaction":
            log.compacted_at_turn = turn
        if entry.microcompact_metadata:
            for tool_use_id in entry.microcompact_metadata.compacted_tool_ids or ():
                if call := self._calls.get(tool_use_id):
                    call.cleared = True
