"""Running Typst."""

import io
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
import typst

Format = Literal["svg", "png", "pdf"]
_PIXELS_PER_INCH = 192


def typeset(template: str, data: object, format: Format = "pdf") -> bytes:
    """`template` is our own Typst, which reads `data` and may call the functions of prose.typ.

    A picture is of one page.
    """
    source = files(__package__).joinpath("prose.typ").read_text("utf-8") + template
    compiler = typst.Compiler(font_paths=_fonts())
    inputs = {"data": msgspec.json.encode(data).decode()}
    written = compiler.compile(source.encode(), None, format, _PIXELS_PER_INCH, inputs)
    assert isinstance(written, bytes)
    return written


def typeset_in_parts(template: str, parts: Iterable[Mapping[str, object]]) -> bytes:
    """One PDF. Typst needs some megabytes for each page in hand, so a long one is set in parts.

    Each part's data gains `pages-before`.
    """
    from pypdf import PdfWriter

    whole, written = PdfWriter(), io.BytesIO()
    for part in parts:
        whole.append(io.BytesIO(typeset(template, {**part, "pages-before": len(whole.pages)})))
    whole.write(written)
    return written.getvalue()


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, and the system's for the scripts that those lack."""
    return typst.Fonts()
