"""Write js/types/: a TypeScript twin of every Record, so that types are declared once.

algebench_widgets/cas/report.py becomes js/types/cas/report.ts. Going through JSON Schema would
lose the tuples and make each field with a default optional.
"""

import json
import posixpath
import shutil
from importlib import import_module
from pathlib import Path

import msgspec.inspect as types

from algebench_widgets.records import Record

ROOT = Path(__file__).parents[1]
OUTPUT = ROOT / "js" / "types"
SCALARS: dict[type, str] = {
    types.BoolType: "boolean",
    types.BytesType: "string",
    types.DateTimeType: "string",
    types.FloatType: "number",
    types.IntType: "number",
    types.NoneType: "null",
    types.StrType: "string",
}


def file_of(module: str) -> str:
    return module.removeprefix("algebench_widgets.").replace(".", "/")


def spell(node: types.Type, here: str) -> str:
    def imported(file: str, name: str) -> str:
        path = posixpath.relpath(file, posixpath.dirname(here) or ".")
        return name if file == here else f'import("./{path}").{name}'

    match node:
        case types.Metadata(extra_json_schema={"title": "Program"}):
            return imported("../math/program", "Program")
        case types.Metadata():
            return spell(node.type, here)
        case types.StructType():
            return imported(file_of(node.cls.__module__), node.cls.__name__)
        case types.UnionType():
            return " | ".join(spell(member, here) for member in node.types)
        case types.LiteralType():
            return " | ".join(json.dumps(value) for value in node.values)
        case types.TupleType():
            return f"readonly [{', '.join(spell(item, here) for item in node.item_types)}]"
        case types.CollectionType():
            return f"ReadonlyArray<{spell(node.item_type, here)}>"
        case types.DictType():
            return f"{{ readonly [key: string]: {spell(node.value_type, here)} }}"
    return SCALARS.get(type(node), "unknown")


def interface(record: type[Record], here: str) -> str:
    info = types.type_info(record)
    assert isinstance(info, types.StructType)
    fields = {info.tag_field: json.dumps(info.tag)} if info.tag_field else {}
    fields |= {field.encode_name: spell(field.type, here) for field in info.fields}
    body = "".join(f"  readonly {name}: {spelling};\n" for name, spelling in fields.items())
    return f"export interface {record.__name__} {{\n{body}}}\n"


def main() -> None:
    shutil.rmtree(OUTPUT, ignore_errors=True)
    for source in sorted((ROOT / "algebench_widgets").rglob("*.py")):
        if "frozen=True" not in source.read_text(encoding="utf-8"):
            continue  # no Record here, and importing it may be slow
        module = import_module(".".join(source.relative_to(ROOT).with_suffix("").parts))
        here = file_of(module.__name__)
        interfaces = [
            interface(value, here)
            for name, value in vars(module).items()
            if isinstance(value, type) and issubclass(value, Record)
            if (value.__module__, value.__name__) == (module.__name__, name)
        ]
        if interfaces:
            target = OUTPUT / f"{here}.ts"
            target.parent.mkdir(parents=True, exist_ok=True)
            header = "// Written by scripts/generate_types.py. Change the Python instead.\n"
            target.write_text("\n".join([header, *interfaces]), encoding="utf-8")


if __name__ == "__main__":
    main()
