"""What passes between a runner and its worker, as one line of JSON each."""

from importlib import import_module
from typing import Any

import msgspec

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.unknown import Unknown


class Posed(msgspec.Struct, frozen=True):
    """A query, and where to find its class."""

    module: str
    name: str
    fields: msgspec.Raw

    def query(self) -> Query[Any]:
        kind = getattr(import_module(self.module), self.name)
        query: Query[Any] = msgspec.json.decode(self.fields, type=kind)
        return query


def pose(query: Query[Any]) -> Posed:
    kind = type(query)
    return Posed(kind.__module__, kind.__name__, msgspec.Raw(msgspec.json.encode(query)))


class Task(msgspec.Struct, frozen=True, order=True):
    """One stage of one query, both by index. In sorted order, all first stages come first."""

    stage: int
    query: int


class Request(msgspec.Struct, frozen=True):
    queries: tuple[Posed, ...]
    tasks: tuple[Task, ...]
    seconds: float


class Ready(msgspec.Struct, tag=True):
    pass


class Begun(msgspec.Struct, tag=True):
    """The worker means to spend at most `seconds` on this task."""

    task: Task
    seconds: float


class Extended(msgspec.Struct, tag=True):
    """The clock was stopped or restarted for an import, and the task now has `seconds` left."""

    seconds: float


class Answered(msgspec.Struct, tag=True):
    task: Task
    answer: msgspec.Raw


class Unanswered(msgspec.Struct, tag=True):
    task: Task
    unknown: Unknown
    # Set if the cause is a bug.
    traceback: str | None = None


class Finished(msgspec.Struct, tag=True):
    # The worker has grown so large that a fresh one should take over.
    is_spent: bool


Reply = Ready | Begun | Extended | Answered | Unanswered | Finished
