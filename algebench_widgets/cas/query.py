"""The base of every question that the CAS answers."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar, get_type_hints

import msgspec

Answer = TypeVar("Answer")


class Query(msgspec.Struct, Generic[Answer], frozen=True):
    """A question as data, with the method that answers it. Give one to `ask`.

    A subclass needs no registering, as the worker imports it by name. Its fields and its answer
    travel as JSON, so each must be of a type that msgspec reads back, and no float may be infinite.
    """

    def work(self) -> Answer:
        """Runs in the worker, within the budget. Raise `Undecided` if no method settles it."""
        raise NotImplementedError

    def stages(self) -> tuple[Callable[[], Answer], ...]:
        """Ever better answers, such as decimals and then closed forms. The last to end stands."""
        return (self.work,)

    def answer_type(self) -> Any:
        return _returned_by(type(self).work)


@cache
def _returned_by(method: Callable[..., Any]) -> Any:
    return get_type_hints(method)["return"]
