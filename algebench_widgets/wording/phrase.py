"""Sentences as data: the code picks a template and fills its slots, and a writer makes the text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any


class Template(Enum):
    """A sentence or clause with named slots, such as "has a hole at {place}"."""

    def __call__(self, **slots: object) -> "Phrase":
        return Phrase(self, slots)


@dataclass(frozen=True)
class Phrase:
    """A filled template. A slot holds a finding, another phrase, or a list of phrases."""

    template: Template
    slots: Mapping[str, Any]

    def walk(self) -> Iterator["Phrase"]:
        """This phrase, then those inside it."""
        yield self
        for slot in self.slots.values():
            for part in slot if isinstance(slot, list) else [slot]:
                if isinstance(part, Phrase):
                    yield from part.walk()
