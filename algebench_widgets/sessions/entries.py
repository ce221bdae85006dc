"""Decode one line into the few fields that the analysis needs."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import inspect

from algebench_widgets.sessions.lines import MAX_LINE_BYTES, Line

Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
_NO_CONTENT = msgspec.Raw(b'""')


class Counts(msgspec.Struct, gc=False):
    input_tokens: Count | None = None
    cache_creation_input_tokens: Count | None = None
    cache_read_input_tokens: Count | None = None


class Iteration(Counts):
    """One pass of a response that took several, such as a "message" or an "advisor_message"."""

    type: str | None = None


class Usage(Counts):
    iterations: list[Iteration] | None = None


class ToolInput(msgspec.Struct, gc=False):
    file_path: str | None = None


class Block(msgspec.Struct, gc=False):
    type: str | None = None
    id: str | None = None
    name: str | None = None
    input: ToolInput | None = None
    tool_use_id: str | None = None
    # Left undecoded: building strings of the results would double the time.
    content: msgspec.Raw = _NO_CONTENT
    is_error: bool | None = None


class Message(msgspec.Struct, gc=False):
    id: str | None = None
    model: str | None = None
    usage: Usage | None = None
    content: str | list[Block] | None = None


class Microcompaction(msgspec.Struct, rename="camel", gc=False):
    compacted_tool_ids: list[str] | None = None


class Entry(msgspec.Struct, rename="camel", gc=False):
    """The fields are in the order of the files, in which msgspec finds them soonest."""

    # None where a conversation starts afresh, and "" where the record does not say.
    parent_uuid: str | None = ""
    is_sidechain: bool | None = None
    cwd: str | None = None
    session_id: str | None = None
    version: str | None = None
    type: str | None = None
    message: Message | None = None
    uuid: str | None = None
    timestamp: datetime | None = None
    subtype: str | None = None
    agent_id: str | None = None
    logical_parent_uuid: str | None = None
    is_compact_summary: bool | None = None
    microcompact_metadata: Microcompaction | None = None


# Why a line is not one JSON object. It never quotes the line.
Damage = str

_decode: Callable[[Any], Entry] = msgspec.json.Decoder(Entry).decode
_REFUSALS = (TypeError, ValueError, msgspec.DecodeError, RecursionError)
_ENTRY_TYPE = inspect.type_info(Entry)
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode_entries(lines: Sequence[Line | None]) -> Sequence[Entry | Damage | None]:
    """For each line its record, its damage, or None if it is blank."""
    try:
        return list(map(_decode, lines))
    except _REFUSALS:
        return list(map(_decode_entry, lines))


def _decode_entry(line: Line | None) -> Entry | Damage | None:
    if line is None:
        return f"longer than {MAX_LINE_BYTES // 2**20} MB"
    try:
        return _decode(line)
    except _REFUSALS:
        return _decode_leniently(line)


def writable(text: str) -> str:
    """The text with each lone surrogate replaced, so that it can be written as UTF-8."""
    return _SURROGATE.sub("\ufffd", text)


def _decode_leniently(line: Line) -> Entry | Damage | None:
    # msgspec refuses a whole line for one bad byte, lone surrogate or field of a new type.
    text = str(line, "utf-8-sig", "replace")
    if not text.strip():
        return None
    try:
        # As floats, numbers of any length can be read.
        data = json.loads(text, parse_int=float)
        entry: Entry | None = _salvage(data, _ENTRY_TYPE)
    except RecursionError:
        return "nested too deeply"
    except json.JSONDecodeError as error:
        return _damage(text, error)
    return entry or "JSON, but not an object"


def _damage(text: str, error: json.JSONDecodeError) -> str:
    if "\0" in text:
        return "holds NUL bytes"
    if "}\r{" in text:
        return "its records are parted by CR, not by a line feed"
    if not text.lstrip().startswith("{"):
        return "not JSON"
    if error.msg.startswith("Unterminated") or error.pos >= len(text.rstrip()):
        return "cut short"
    return f"broken JSON at column {error.colno}"


def _salvage(value: object, kind: inspect.Type) -> Any:
    """The parts of `value` that fit `kind`, or None if none does."""
    match kind, value:
        case inspect.UnionType(types=options), _:
            fits = (_salvage(value, option) for option in options)
            return next((fit for fit in fits if fit is not None), None)
        case inspect.StructType(cls=struct, fields=fields), dict() as data:
            parts = {
                field.name: _salvage(data[field.encode_name], field.type)
                for field in fields
                if field.encode_name in data
            }
            return struct(**{name: part for name, part in parts.items() if part is not None})
        case inspect.ListType(item_type=item_type), list() as items:
            return [fit for item in items if (fit := _salvage(item, item_type)) is not None]
        case inspect.StrType(), str() as text:
            return writable(text)
        case inspect.DateTimeType(), str() as text:
            with suppress(ValueError):
                return datetime.fromisoformat(text)
        case inspect.RawType(), _:
            return msgspec.Raw(writable(json.dumps(value, ensure_ascii=False)))
        case inspect.BoolType(), bool():
            return value
        case inspect.IntType(), float() | str():
            try:
                return msgspec.convert(value, Count, strict=False)
            except ValueError:
                return None
    return None
