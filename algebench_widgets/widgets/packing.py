"""JSON in which each repeated part is written once. js/host/unpack.ts reads it.

A report repeats the same closed forms many times, and a notebook indents every trait that it
saves. Packed into one string, a report takes a quarter of the room.
"""

import json

from algebench_widgets.widgets.page import to_json


def to_packed(value: object, _widget: object = None) -> str:
    """A table whose last row is the value. A row is a scalar, a list of earlier rows' numbers,
    or {"k": the row of an object's keys, "v": the row of its values}.
    """
    rows: dict[str, int] = {}

    def row_of(part: object) -> int:
        if isinstance(part, dict):
            text = f'{{"k":{row_of(list(part))},"v":{row_of(list(part.values()))}}}'
        elif isinstance(part, list):
            text = f"[{','.join([str(row_of(item)) for item in part])}]"
        else:
            text = json.dumps(part, ensure_ascii=False)
        return rows.setdefault(text, len(rows))

    row_of(to_json(value))
    return f"[{','.join(rows)}]"
