"""Reading the names and expressions in a proposal. Only our own parser ever sees them."""

import re
from collections.abc import Collection, Mapping

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import (
    Formula,
    Node,
    declared_name,
    parse_expression,
    read_name,
    symbols_of,
)

_LEFT_SIDE = re.compile(r"^[^=<>!]{1,20}=(?!=)")

# Up to three words, and perhaps a unit in brackets.
_NOUN = re.compile(r"(?:[Tt]he )?([^\W\d_]{2,}(?:[ -][^\W\d_]+){0,2})(?:\s*[(\[].*[)\]])?")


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


def nouns_in(glossary: Mapping[str, str], formula: Formula) -> tuple[tuple[str, str], ...]:
    """The glosses that can stand in a sentence: "Height (m)" gives "height"."""
    known, nouns = {formula.variable, *formula.variables, formula.height_name}, {}
    for written, gloss in glossary.items():
        if found := _NOUN.fullmatch(gloss.strip()):
            noun = found[1]
            nouns[symbol_name(written, known)] = (
                noun.lower() if noun.istitle() and " " not in noun else noun
            )
    return tuple((name, noun) for name, noun in nouns.items() if name in known)
