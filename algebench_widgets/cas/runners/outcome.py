"""The answers to a batch of queries, gathered from the worker's replies."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.runners.protocol import Answered, Reply, Request, Task, Unanswered, pose
from algebench_widgets.cas.unknown import CRASHED, NO_WORKER, OUT_OF_TIME, Unknown

log = logging.getLogger("algebench_widgets.cas")


@dataclass(frozen=True)
class Outcome:
    # For each query, its answer or an `Unknown`.
    answers: tuple[Any, ...]
    # The budget in seconds, and whether a longer one might find more.
    timeout: float
    timed_out: bool
    crashed: bool


class Progress:
    """A batch under way. It outlives a worker, so that the next can take up what is left."""

    def __init__(self, queries: Sequence[Query[Any]], timeout: float) -> None:
        self._queries, self._timeout = queries, timeout
        self.waiting = sorted(
            Task(stage, index)
            for index, query in enumerate(queries)
            for stage in range(len(query.stages()))
        )
        self.setbacks: set[Unknown] = set()
        self._found: dict[int, msgspec.Raw | Unknown] = {}

    def request(self, seconds: float) -> Request:
        return Request(tuple(map(pose, self._queries)), tuple(self.waiting), seconds)

    def note(self, reply: Reply) -> None:
        """A later stage replaces an earlier one's answer, unless it has none."""
        if isinstance(reply, Answered):
            self.waiting.remove(reply.task)
            self._found[reply.task.query] = reply.answer
        elif isinstance(reply, Unanswered):
            self.waiting.remove(reply.task)
            self._found.setdefault(reply.task.query, reply.unknown)
            if reply.traceback:
                query = self._queries[reply.task.query]
                log.error("A bug left this query unanswered: %.500r\n%s", query, reply.traceback)

    def give_up(self, query: int, why: Unknown) -> None:
        """Keep the query's earlier answer if it has one, and try nothing more for it."""
        self.setbacks.add(why)
        self._found.setdefault(query, why)
        self.waiting = [task for task in self.waiting if task.query != query]

    def outcome(self, why_unfinished: Unknown = OUT_OF_TIME) -> Outcome:
        while self.waiting:
            self.give_up(self.waiting[0].query, why_unfinished)
        return Outcome(
            tuple(map(self._answer, range(len(self._queries)))),
            self._timeout,
            timed_out=OUT_OF_TIME in self.setbacks,
            crashed=bool(self.setbacks & {CRASHED, NO_WORKER}),
        )

    def _answer(self, index: int) -> Any:
        found = self._found[index]
        if isinstance(found, Unknown):
            return found
        return msgspec.json.decode(found, type=self._queries[index].answer_type())
