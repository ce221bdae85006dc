"""Reading the names and expressions in a proposal. Only our own parser ever sees them."""

import re
from collections.abc import Collection

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import Node, declared_name, parse_expression, read_name, symbols_of

_LEFT_SIDE = re.compile(r"^[^=<>!]{1,20}=(?!=)")


def symbol_name(written: str, known: Collection[str]) -> str:
    """The name of a symbol written as `omega`, `\\omega` or `ω`; unchanged if it is none."""
    bare = written.strip("$ ")
    return written if written in known else read_name(bare) or declared_name(bare) or written


def read_expression(written: str | float, known: Collection[str]) -> Node:
    """An expression over the known symbols, with or without a leading "y ="."""
    text = written if isinstance(written, str) else repr(written)
    tree = parse_expression(_LEFT_SIDE.sub("", text.strip("$ ")), known)
    for name in symbols_of(tree):
        if name not in known:
            raise UnknownNameError.among("symbol", name, known)
    return tree


def first_line(error: InputError) -> str:
    """The cause, without the lines that point at it."""
    return str(error).partition("\n")[0]
