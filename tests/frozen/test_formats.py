"""The layout of each saved format. docs/file-formats.md says how to change one."""

import json
import os
from pathlib import Path
from typing import Literal

import msgspec
import pytest
from msgspec import inspect

from algebench_widgets.saved.curve import CURVE_FORMAT
from algebench_widgets.saved.graph import GRAPH_FORMAT
from algebench_widgets.saved.hand_ins import ANSWERS_FORMAT, HAND_IN_FORMAT
from algebench_widgets.saved.homework import HOMEWORK_FORMAT
from algebench_widgets.saved.lesson import LESSON_FORMAT

RECORDS = Path(__file__).parent / "formats"


def layout_of(content_type):
    """{record: {key: its alternatives}}. A key that ends in "?" may be left out."""
    layout, names = {}, {}

    def alternatives(kind):
        match kind:
            case inspect.UnionType(types=types):
                return [each for member in types for each in alternatives(member)]
            case inspect.LiteralType(values=values):
                return [repr(value) for value in values]
            case inspect.CollectionType(item_type=item):
                return [{"[]": alternatives(item)}]
            case inspect.DictType(value_type=value):
                return [{"{}": alternatives(value)}]
            case inspect.TupleType(item_types=items):
                return [{f"[{i}]": alternatives(item) for i, item in enumerate(items)}]
            case inspect.StructType():
                return [names.get(kind.cls) or add_record(kind)]
        return [type(kind).__name__.removesuffix("Type").lower()]

    def add_record(kind):
        name = kind.cls.__name__
        while name in layout:
            name += "'"
        names[kind.cls] = name
        keys = layout[name] = {kind.tag_field: [repr(kind.tag)]} if kind.tag else {}
        for field in kind.fields:
            keys[field.encode_name + "?" * (not field.required)] = alternatives(field.type)
        return name

    alternatives(inspect.type_info(content_type))
    return layout


def misfits(old, new):
    """What a file in the old layout may hold that the new one would lose or refuse."""
    compared = set()

    def sort_of(alternative, layout):
        if isinstance(alternative, dict):
            return tuple(alternative)
        if alternative not in layout:
            return alternative
        # A problem is tagged by its one "kind".
        kinds = layout[alternative].get("kind", [])
        is_tag = len(kinds) == 1 and str(kinds[0]).startswith("'")
        return "record", layout[alternative].get("type", kinds if is_tag else None)

    def compare(before, after, place):
        bare = {key.rstrip("?"): kinds for key, kinds in after.items()}
        yield from (f"{place}.{k} is required" for k in after if "?" not in k and k not in before)
        for marked, kinds in before.items():
            if (key := marked.rstrip("?")) not in bare:
                yield f"{place}.{key} is gone"
                continue
            for kind in kinds:
                twin = next((t for t in bare[key] if sort_of(t, new) == sort_of(kind, old)), None)
                if twin is None:
                    yield f"{place}.{key} cannot be {kind}"
                elif isinstance(kind, dict):
                    yield from compare(kind, twin, f"{place}.{key}")
                elif kind in old and (kind, twin) not in compared:
                    compared.add((kind, twin))
                    yield from compare(old[kind], new[twin], f"{place}.{key}")

    return list(compare(next(iter(old.values())), next(iter(new.values())), "content"))


def as_text(layout):
    """JSON with a line for each key, so that a diff shows what changed."""
    records = (
        f'"{name}": {{' + ",".join(f'\n  "{k}": {json.dumps(v)}' for k, v in keys.items()) + "\n}"
        for name, keys in layout.items()
    )
    return "{\n" + ",\n".join(records) + "\n}\n"


@pytest.mark.parametrize(
    "saved_format",
    [LESSON_FORMAT, CURVE_FORMAT, GRAPH_FORMAT, HOMEWORK_FORMAT, HAND_IN_FORMAT, ANSWERS_FORMAT],
    ids=lambda each: each.name,
)
def test_the_layout_is_as_recorded(saved_format):
    record = RECORDS / f"{saved_format.name}-{saved_format.version}.json"
    present = layout_of(saved_format.content_type)
    if record.exists():
        assert not misfits(json.loads(record.read_bytes()), present), "Older files need a migration"
    if os.environ.get("FREEZE"):
        record.write_text(as_text(present), encoding="utf-8")
    has_grown = bool(misfits(present, json.loads(record.read_bytes())))
    assert not has_grown, "Files can now hold more. If that is meant, run `make freeze`."


def holding(*fields, name="Inner"):
    return layout_of(msgspec.defstruct("Outer", [("all", list[msgspec.defstruct(name, fields)])]))


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        (holding(("side", Literal["l", "r"]), name="Renamed"), []),
        (holding(("side", Literal["l", "r"] | None), ("size", int, 0)), []),
        (holding(("side", Literal["l"])), ["content.all.[].side cannot be 'r'"]),
        (holding(("side", Literal["l", "r"]), ("size", int)), ["content.all.[].size is required"]),
        (holding(("hand", Literal["l", "r"], "l")), ["content.all.[].side is gone"]),
    ],
)
def test_only_a_change_that_shuts_older_files_out_is_a_misfit(changed, expected):
    assert misfits(holding(("side", Literal["l", "r"])), changed) == expected
