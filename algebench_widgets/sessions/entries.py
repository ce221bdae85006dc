"""Decode one line into the few fields that the analysis needs."""

import json
import re
from typing import Annotated, Any

import msgspec
from msgspec import inspect

from algebench_widgets.sessions.lines import MAX_LINE_BYTES, Line

Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
_NO_CONTENT = msgspec.Raw(b'""')


class Usage(msgspec.Struct, gc=False):
    input_tokens: Count | None = None
    cache_creation_input_tokens: Count | None = None
    cache_read_input_tokens: Count | None = None

    def total(self) -> int | None:
        """Taking a missing count as 0 would show a fall that never happened."""
        fresh, created = self.input_tokens, self.cache_creation_input_tokens
        if fresh is None or created is None or self.cache_read_input_tokens is None:
            return None
        return fresh + created + self.cache_read_input_tokens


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
    usage: Usage | None = None
    content: str | list[Block] | None = None


class Microcompaction(msgspec.Struct, rename="camel", gc=False):
    compacted_tool_ids: list[str] | None = None


class Entry(msgspec.Struct, rename="camel", gc=False):
    type: str | None = None
    subtype: str | None = None
    uuid: str | None = None
    parent_uuid: str | None = None
    logical_parent_uuid: str | None = None
    is_sidechain: bool | None = None
    agent_id: str | None = None
    session_id: str | None = None
    version: str | None = None
    cwd: str | None = None
    timestamp: str | None = None
    message: Message | None = None
    microcompact_metadata: Microcompaction | None = None


class DamagedLineError(Exception):
    """The line is not one JSON object. The message says why, and never quotes the line."""


_decode = msgspec.json.Decoder(Entry).decode
_ENTRY_TYPE = inspect.type_info(Entry)
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode_entry(line: Line | None) -> Entry | None:
    """The line's record, or None for a blank line."""
    if line is None:
        raise DamagedLineError(f"longer than {MAX_LINE_BYTES // 2**20} MB")
    try:
        return _decode(line)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return _decode_leniently(line)


def writable(text: str) -> str:
    """The text with each lone surrogate replaced, so that it can be written as UTF-8."""
    return _SURROGATE.sub("\ufffd", text)


def _decode_leniently(line: Line) -> Entry | None:
    # msgspec refuses a whole line for one bad byte, lone surrogate or field of a new type.
    text = str(line, "utf-8-sig", "replace")
    if not text.strip():
        return None
    try:
        # As floats, numbers of any length can be read.
        data = json.loads(text, parse_int=float)
        entry: Entry | None = _salvage(data, _ENTRY_TYPE)
    except RecursionError:
        raise DamagedLineError("nested too deeply") from None
    except json.JSONDecodeError as error:
        raise DamagedLineError(_damage(text, error)) from None
    if entry is None:
        raise DamagedLineError("JSON, but not an object")
    return entry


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
