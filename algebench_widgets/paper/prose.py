"""Prose and LaTeX as trees, which prose.typ typesets. No text is ever read as Typst's markup."""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from algebench_widgets.figure.text import printable, split_prose

# The name of an entry of `builders` in prose.typ, and then its arguments.
Tree = tuple[Any, ...]

# The builder for an element with so many children.
_PARTS = {
    ("msub", 2): "sub", ("msup", 2): "sup", ("msubsup", 3): "subsup", ("munder", 2): "under",
    ("mover", 2): "over", ("munderover", 3): "underover", ("mfrac", 2): "fraction",
    ("mroot", 2): "root",
}  # fmt: skip
_WRAPPERS = {"msqrt": "sqrt", "mphantom": "hidden", "menclose": "boxed"}
_LIMITS = {"lim", "max", "min", "sup", "inf"}
_ACCENTS = {
    "¯": "\u0304",
    "→": "\u20d7",
    "˙": "\u0307",
    "¨": "\u0308",
    "^": "\u0302",
    "~": "\u0303",
}
_PRIMES = {"′": 1, "″": 2, "‴": 3, "⁗": 4}
_DEEPEST = 32  # Typst allows 80 nested calls, and a level takes two
# Typst spaces a sign by its character, and knows these look-alikes.
_SIGNS = {"·": "⋅", "*": "∗", "-": "−"}
# latex2mathml forgets the upright style of a single letter, such as a unit.
_UPRIGHT_LETTER = re.compile(r"\\mathrm\{(\w)\}")


def prose(text: str) -> Tree:
    """Plain text with $...$ maths."""
    spans = split_prose(printable(text))
    return (
        "row",
        *(("words", each) if kind == "text" else _set(each, kind) for kind, each in spans),
    )


def maths(latex: str) -> Tree:
    """A formula at full size, which may still break at the end of a line."""
    return _set(latex, "display")


@lru_cache(maxsize=4096)
def _set(latex: str, size: str) -> Tree:
    try:
        tree = _tree(convert_to_element(_UPRIGHT_LETTER.sub(r"\\text{\1}", printable(latex))))
    except Exception:  # latex2mathml's errors share no base. The page shows the source too.
        return ("words", printable(latex))
    return ("equation", (size, tree)) if _depth(tree) <= _DEEPEST else ("words", printable(latex))


def _depth(tree: object) -> int:
    return 1 + max(map(_depth, tree), default=0) if isinstance(tree, tuple | list) else 0


def _tree(node: Element) -> Tree:
    if node.tag in ("mi", "mo", "mn", "mtext"):
        return _token(node)
    if node.tag == "mspace":
        width = node.attrib["width"]
        return ("space", 0 if width.startswith("negative") else float(width.removesuffix("em")))
    if node.tag == "mtable":
        align = node[0][0].get("columnalign", "center")
        return ("table", align, [[_row(cell) for cell in row] for row in node])
    if node.tag == "mover" and (mark := _text(node[1])) in (*_ACCENTS, "―"):
        base = _tree(node[0])
        return ("accent", base, _ACCENTS[mark]) if mark in _ACCENTS else ("overline", base)
    if node.tag == "msup" and (mark := _text(node[1])) in _PRIMES:
        return ("primes", _tree(node[0]), _PRIMES[mark])
    if node.get("linethickness") == "0":
        return ("table", "center", [[_tree(part)] for part in node])
    if builder := _PARTS.get((node.tag, len(node))):
        return (builder, *map(_tree, node))
    if node.tag in _WRAPPERS:
        return (_WRAPPERS[node.tag], _row(node))
    if size := node.get("displaystyle"):
        return ("display" if size == "true" else "inline", _row(node))
    if node.tag in ("math", "mrow", "mstyle"):
        return _row(node)
    raise ValueError(node.tag)


def _row(node: Element) -> Tree:
    children: Sequence[Element] = list(node)
    if children and all(each.get("mathvariant") == "normal" for each in children):
        return ("words", "".join(map(_text, children)))
    if len(children) == 1:
        return _tree(children[0])
    row = ("row", *map(_tree, children))
    return ("fenced", row) if children and children[0].get("fence") else row


def _token(node: Element) -> Tree:
    text = _text(node)
    if node.tag == "mi" and text.startswith(("\\", "&")):
        raise ValueError(text)  # a command, or an alignment, that was not understood
    if node.tag in ("mn", "mtext") or not text:
        return ("words", text)
    if len(text) > 1:
        return ("operator", text, text in _LIMITS)
    if node.get("mathvariant") == "normal" or unicodedata.combining(text):
        return ("words", text)
    if node.get("minsize"):
        return ("stretched", text, float(node.attrib["minsize"].removesuffix("em")))
    return ("bar",) if text == "|" and not node.get("fence") else ("sign", _SIGNS.get(text, text))


def _text(node: Element) -> str:
    return html.unescape(node.text or "")
