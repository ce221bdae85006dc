"""What passes between the kernel and its worker, as one line of JSON each."""

from typing import Literal

import msgspec

from algebench_widgets.formula import Formula


class Task(msgspec.Struct, frozen=True):
    """Work out one feature, as bare numbers or with closed forms."""

    feature: str
    closed_forms: bool


class Request(msgspec.Struct, frozen=True):
    formula: Formula
    values: dict[str, float]
    window: tuple[float, float] | None
    tasks: tuple[Task, ...]
    seconds: float


class Ready(msgspec.Struct, tag=True):
    pass


class Begun(msgspec.Struct, tag=True):
    """The worker means to spend at most `seconds` on this task."""

    task: Task
    seconds: float


class Found(msgspec.Struct, tag=True):
    """A task is over. `feature` is empty if it added nothing to what was found before."""

    task: Task
    feature: msgspec.Raw = msgspec.Raw(b"null")


class Finished(msgspec.Struct, tag=True):
    degenerate: Literal["constant", "nowhere_real"] | None
    # The worker has grown so large that a fresh one should take over.
    is_spent: bool


Reply = Ready | Begun | Found | Finished
