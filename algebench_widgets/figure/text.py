"""Text for places with no KaTeX: static pictures, plotly.py figures and summaries."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

# As in js/ui/splitProse.ts.
_MATHS = re.compile(
    r"\\\$|\$\$(.+?)\$\$|\\\[(.+?)\\\]|\\\((.+?)\\\)|\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)",
    re.S,
)
_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\.|\S", re.S)
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ATOM = re.compile(r"[\d.]+|∞|[^\W\d][⁰¹²³⁴-⁹₀-₉]*(?:_\w+)?|√?\([^()]*\)|√\w")
_FACTOR = re.compile(r"[\w(^]|\\(?!right|approx|le\b|ge\b)")
_LEIBNIZ = re.compile(r"d([²³⁴-⁹]?)(?:[^\W\d](?:[₀-₉]+)?)?/d\w\1")
_STRAY_SPACE = re.compile(r" (?=[(,^_⁰¹²³⁴-⁹⁻₀-₉])(?<=[a-z]{2} )|(?<=[(\[]) | (?=[)\]])")
_DEEPEST = 100

_SCRIPTS = {
    "^": dict(zip("0123456789−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", strict=True)) | {"′": "′", "∘": "°"},
    "_": dict(zip("0123456789−", "₀₁₂₃₄₅₆₇₈₉₋", strict=True)),
}
_ROOTS = {"2": "√", "3": "∛", "4": "∜"}
_WRAPPERS = {r"\text", r"\mathrm", r"\operatorname", r"\mathit", r"\mathbf", r"\mathbb"}
# fmt: off
_SIGNS = {
    "-": "−", "+": " + ", "=": " = ", "<": " < ", ">": " > ", ",": ", ", "'": "′", "&": ", ",
    r"\approx": " ≈ ", r"\le": " ≤ ", r"\leq": " ≤ ", r"\ge": " ≥ ", r"\geq": " ≥ ",
    r"\ne": " ≠ ", r"\neq": " ≠ ", r"\to": " → ", r"\in": " ∈ ", r"\cup": " ∪ ",
    r"\pm": "±", r"\mp": "∓", r"\infty": "∞", r"\cdot": "·", r"\times": "×", r"\hbar": "ħ",
    r"\prime": "′", r"\circ": "∘", r"\lvert": "|", r"\rvert": "|", r"\ldots": "…",
    r"\lfloor": "⌊", r"\rfloor": "⌋", r"\lceil": "⌈", r"\rceil": "⌉", r"\lambda": "λ",
    r"\Lambda": "Λ", r"\left": "", r"\right": "", r"\displaystyle": "", r"\!": "",
    r"\,": " ", r"\;": " ", r"\quad": " ", r"\\": "; ", r"\begin{cases}": "{", r"\end{cases}": "}",
}
# fmt: on


def printable(text: str) -> str:
    """Control characters would steer a terminal, and are not allowed in SVG."""
    return _FORBIDDEN.sub("\ufffd", text)


def plotly_text(text: str) -> str:
    """Plotly reads HTML, $maths$ and %{fields} in its labels."""
    return html.escape(printable(text), quote=False).replace("$", "&#36;").replace("%", "&#37;")


def plain_prose(prose: str) -> str:
    r"""Prose with its maths in Unicode: "at $\frac{v_0}{2g}$" becomes "at v₀/(2g)"."""
    spans = split_prose(prose)
    return printable("".join(each if kind == "text" else plain_maths(each) for kind, each in spans))


def split_prose(prose: str) -> Iterator[tuple[Literal["text", "inline", "display"], str]]:
    end = 0
    for found in _MATHS.finditer(prose):
        yield "text", prose[end : found.start()]
        if display := found[1] or found[2]:
            yield "display", display
        elif inline := found[3] or found[4]:
            yield "inline", inline
        else:
            yield "text", "$"
        end = found.end()
    yield "text", prose[end:]


def plain_maths(latex: str) -> str:
    # A space counts only inside \text, so there it becomes one that the tokens keep.
    latex = re.sub(r"\\text\{[^{}]*\}", lambda text: text[0].replace(" ", r"\;"), latex)
    tokens = _TOKEN.findall(latex)[::-1]
    parts = []
    while tokens:
        parts.append(_group(tokens, 0))
    return _STRAY_SPACE.sub("", _squeezed("".join(parts)))


def _squeezed(text: str) -> str:
    return " ".join(text.split()).replace(" ,", ",")


def _group(tokens: list[str], depth: int, closing: str = "}") -> str:
    text = ""
    while tokens and tokens[-1] != closing:
        is_fraction, is_root = tokens[-1].endswith("frac"), tokens[-1] == r"\sqrt"
        item = _item(tokens, depth)
        follows_term = re.search(r"[\w)\]|′⌋⌉] ?$", text) is not None
        factor_follows = bool(tokens and _FACTOR.match(tokens[-1]))
        if item == "−" and follows_term:
            item = " − "
        elif item == " + " and not follows_term:
            item = "+"
        elif is_fraction and text[-1:].isdecimal() and re.fullmatch(r"\d+/\d+", item):
            item = f" {item}"  # a mixed number
        elif factor_follows and (is_fraction or (is_root and not item.endswith(")"))):
            item = f"({item})"  # or what follows would read as part of it
        elif is_fraction and follows_term and item[:1].isdecimal():
            item = f"({item})"  # or 3 times 1/x would read as 31/x
        text += item
    del tokens[-1:]
    return text


def _item(tokens: list[str], depth: int) -> str:
    token = tokens.pop() if tokens else ""
    if depth > _DEEPEST:
        return token
    if token in (r"\left", r"\right") and tokens[-1:] == ["."]:
        tokens.pop()  # a bracket that is not drawn
    if token == "{":
        return _group(tokens, depth + 1)
    if token in _WRAPPERS:
        word = _item(tokens, depth + 1)
        return f" {word} " if token == r"\operatorname" else word
    if token in (r"\frac", r"\dfrac", r"\tfrac"):
        top, bottom = _squeezed(_item(tokens, depth + 1)), _item(tokens, depth + 1)
        if _LEIBNIZ.fullmatch(f"{top}/{bottom}"):
            return f" {top}/{bottom} "
        return f"{_enclosed(top) if ' ' in top else top}/{_enclosed(bottom)}"
    if token == r"\int":
        scripts = (_item(tokens, depth + 1) for _ in "_^" if tokens[-1:] in (["_"], ["^"]))
        return f" ∫{''.join(each.strip() for each in scripts)} "
    if tokens[-1:] == [r"\limits"]:
        tokens.pop()
    if token == r"\lim" and tokens[-1:] == ["_"]:
        tokens.pop()
        return f" lim[{_item(tokens, depth + 1).replace(' ', '')}] "
    if token == r"\sqrt":
        index = "2"
        if tokens[-1:] == ["["]:
            tokens.pop()
            index = _group(tokens, depth + 1, "]")
        radicand = _enclosed(_item(tokens, depth + 1))
        return _ROOTS[index] + radicand if index in _ROOTS else f"({radicand}^(1/{index}))"
    if token in _SCRIPTS:
        return _script(token, _squeezed(_item(tokens, depth + 1)))
    return _SIGNS.get(token, _named(token))


def _script(mark: str, text: str) -> str:
    if set(text) <= set(_SCRIPTS[mark]):
        return "".join(_SCRIPTS[mark][character] for character in text)
    return f"_{text} " if mark == "_" else f"^{_enclosed(text)} "


def _enclosed(text: str) -> str:
    text = _squeezed(text)
    return text if _ATOM.fullmatch(text) else f"({text})"


def _named(token: str) -> str:
    name = token.removeprefix("\\")
    if len(name) <= 1:
        return name
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.removeprefix('var').upper()}")
    except KeyError:
        return f" {name} "
