"""What goes to a model, and what comes back."""

import re
from dataclasses import dataclass, field
from typing import Any

UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class Prompt:
    """One call. Each of the `inputs`, and then each picture, is sent under its name."""

    instructions: str
    inputs: dict[str, str] = field(default_factory=dict)
    # Earlier messages, each with its reply.
    history: tuple[tuple[str, str], ...] = ()
    # As data URLs.
    pictures: dict[str, str] = field(default_factory=dict)
    # A JSON schema, for the servers that can hold a reply to one.
    schema: dict[str, Any] | None = None
    # False asks the model not to think first. True leaves that to the model.
    reasoning: bool = True

    @property
    def message(self) -> str:
        parts = (f"## {name}\n{text}" for name, text in self.inputs.items() if text)
        return UNPRINTABLE.sub("", "\n\n".join(parts))

    def __str__(self) -> str:
        return f"{self.instructions}\n\n{self.message}"


@dataclass(frozen=True)
class Completion:
    """A reply. The token counts are None where the server does not give them."""

    text: str
    # It met a limit or a filter, or its stream ended without saying that it was whole.
    cut_short: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None


class ModelError(Exception):
    """The model gave nothing usable. The message is plain, and holds no key."""
