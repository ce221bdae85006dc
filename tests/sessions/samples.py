"""Single records, for tests that need exact counts or odd fields."""

import json
from itertools import count

HOSTILE = "</script><img src=x onerror=alert(1)><b>$x$ &amp; %{y}<!--"

_ids = count(1)


def record(kind, **fields):
    return {"type": kind, "uuid": f"u{next(_ids)}", "sessionId": "s1", "version": "2.1.6", **fields}


def prompt(text="Hello", **fields):
    return record("user", message={"role": "user", "content": text}, **fields)


def response(cached, total=None, *, content=(), message_id=None, model=None, **fields):
    created = 1000 if total is None else total - cached
    usage = {
        "input_tokens": 0,
        "cache_read_input_tokens": cached,
        "cache_creation_input_tokens": created,
    }
    message = {"id": message_id or f"m{next(_ids)}", "usage": usage, "content": list(content)}
    return record("assistant", message={**message, "model": model}, **fields)


def chain(parent, *records):
    """Each record follows the one before it, and the first follows `parent`, which may be None."""
    for before, each in zip((parent, *records), records, strict=False):
        each["parentUuid"] = before and before["uuid"]
    return records


def call(tool_id, path, cached=30_000, **fields):
    block = {"type": "tool_use", "id": tool_id, "name": "Read", "input": {"file_path": path}}
    return response(cached, content=[block], **fields)


def result(tool_id, content="     1→text", *, is_error=False, **fields):
    block = {"type": "tool_result", "tool_use_id": tool_id, "content": content}
    return record("user", message={"content": [{**block, "is_error": is_error}]}, **fields)


def read(tool_id, path, **fields):
    return [call(tool_id, path, **fields), result(tool_id, **fields)]


def as_bytes(*lines):
    """A dict becomes JSON; bytes stand as they are."""
    encoded = (line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines)
    return b"".join(line + b"\n" for line in encoded)


def write(path, *lines, saved=None):
    """Write a transcript and, if `saved` lists ids, a tool-results/ folder for them."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(*lines))
    if saved is not None:
        folder = path.with_suffix("") / "tool-results"
        folder.mkdir(parents=True)
        for tool_id in saved:
            (folder / f"{tool_id}.txt").write_text("moved")
    return path


def levels(resets):
    return [(reset.line, reset.before, reset.after) for reset in resets]


def write_hostile(folder):
    """A session with markup in its name and in every field of it that is ever shown."""
    fields = {"version": HOSTILE, "cwd": HOSTILE}
    inline = {"isSidechain": True, "agentId": HOSTILE}
    return write(
        folder / "<img src=x onerror=alert(2)>&amp;.jsonl",
        *read("a", f"/repo/{HOSTILE}", **fields),
        *read("b", "/repo/<b>$x$ &amp; %{y}<i>.md", **fields),
        response(60_000, **inline),
        response(9_000, **inline),
        HOSTILE.encode(),
        response(90_000, **fields),
        response(20_000, **fields),
        saved=["a", "b"],
    )
