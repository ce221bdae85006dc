"""What has been gathered of one thread so far."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import attrgetter

from msgspec.structs import replace

from algebench_widgets.sessions.entries import Counts, Usage
from algebench_widgets.sessions.model import Mark, Response
from algebench_widgets.sessions.reads import ReadCall

# Claude Code's instructions alone are longer, so a smaller input is only part of a count.
_SMALLEST_WHOLE_CONTEXT = 1000
# Times far outside 1971 to 2200 are placeholders, and overflow date libraries.
_EARLIEST, _LATEST = 3.2e7, 7.3e9


@dataclass(slots=True)
class ThreadLog:
    responses: list[Response] = field(default_factory=list)
    calls: list[ReadCall] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    has_messages: bool = False
    # Whether its responses name their parents.
    is_chained: bool = False
    model: str | None = None
    compacted_at_turn: int | None = None
    _counts_reads: bool = False
    _counts_writes: bool = False

    def counts(self, usage: Usage) -> tuple[int, int | None] | None:
        """The cache read and the total context. None if this usage gives no point.

        A cache count that the provider has never given is 0. One that goes missing is unknown,
        since taking it as 0 would show a fall that never happened.
        """
        last: Counts = usage
        if usage.iterations:
            # The usage at the top is their sum, which counts the context several times.
            last = next((it for it in reversed(usage.iterations) if it.type == "message"), usage)
        fresh, cached = last.input_tokens, last.cache_read_input_tokens
        written = last.cache_creation_input_tokens
        if cached is not None:
            self._counts_reads = True
        elif self._counts_reads or (fresh or 0) < _SMALLEST_WHOLE_CONTEXT:
            return None
        else:
            cached = 0
        if written is not None:
            self._counts_writes = True
        elif not self._counts_writes:
            written = 0
        total = None if fresh is None or written is None else fresh + written + cached
        # Errors such as "Prompt is too long" are written as responses with all counts 0.
        return (cached, total) if cached or total else None

    def add_response(
        self,
        line: int,
        time: float | None,
        counts: tuple[int, int | None],
        model: str | None,
        follows: int | None,
    ) -> None:
        """`follows` is the turn that its chain of parents leads to, if that is known."""
        cached, total = counts
        latest, rewound_to = len(self.responses), None
        if follows is not None:
            if follows < latest and self._is_rewind(follows, cached, total):
                rewound_to = follows
                self.marks.append(Mark(line, latest + 1, time, "rewind"))
            self.is_chained = True
        if model and model != self.model:
            if self.model:
                self.marks.append(Mark(line, latest + 1, time, "model_change"))
            self.model = model
        self.responses.append(
            Response(line, latest + 1, time, cached, total, self.model, rewound_to)
        )

    def _is_rewind(self, follows: int, cached: int, total: int | None) -> bool:
        """Compactions and late hooks also fork the chain, while the conversation goes on."""
        kept, latest = cached if follows else total or 0, self.responses[-1]
        return self.compacted_at_turn != latest.turn and kept < (latest.total or latest.cache_read)


def seconds(moment: datetime | None) -> float | None:
    if moment is None:
        return None
    time = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    return time if _EARLIEST < time < _LATEST else None


def merged(logs: list[ThreadLog]) -> ThreadLog:
    """Join the pieces of a subagent's own file, whose chain of parents a damaged line broke."""
    if len(logs) == 1:
        return logs[0]
    events = [event for log in logs for event in (*log.responses, *log.calls, *log.marks)]
    whole = ThreadLog(has_messages=True)
    for event in sorted(events, key=attrgetter("line")):
        turn = len(whole.responses)
        if isinstance(event, Response):
            whole.responses.append(replace(event, turn=turn + 1, rewound_to=None))
        elif isinstance(event, Mark):
            whole.marks.append(replace(event, turn=turn))
        elif isinstance(event, ReadCall):
            whole.calls.append(replace(event, turn=turn))
    return whole
