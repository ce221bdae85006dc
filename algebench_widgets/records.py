"""The base of every value that flows between the packages."""

from typing import Any

import msgspec


class Record(msgspec.Struct, frozen=True):
    """An immutable, typed value that can be written as JSON."""

    def to_dict(self) -> dict[str, Any]:
        """This value as plain JSON data. An infinite or undefined number becomes None."""
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return data
