"""Put a draw's numbers into formulas, problems, claims and prose, and tidy what results."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import asdict, replace

from algebench_widgets.errors import InputError
from algebench_widgets.figure.text import split_prose
from algebench_widgets.formula import (
    Apply,
    Node,
    Numeral,
    fold,
    parse_expression,
    simplified,
    substitute,
    symbol_latex,
    symbols_of,
    tidied,
    to_latex,
    to_text,
)
from algebench_widgets.formula.problems import Problem, is_problem, read_problem
from algebench_widgets.homework.draws import Draw

P = TypeVar("P", bound=Problem)

_ARITHMETIC = ("add", "sub", "neg", "mul", "div", "pow")
_WORDS = r"\\(?:text\w*|mathrm(?!\{[ed]\})|operatorname)\s*\{[^{}]*\}"
# What stands between two formulas in one piece of maths: a relation, a comma, words or a unit.
_JOINT = re.compile(
    rf"{_WORDS}|[=<>≤≥≠≈,;:°]|\^\{{?\\circ\}}?|\\%"
    r"|\\(?:[lgn]eq?|[lg]t|approx|to|in|cup|q?quad|implies|Rightarrow|pm)(?![a-zA-Z])"
)
_TOKEN = re.compile(rf"(?P<joint>{_JOINT.pattern})|\\[a-zA-Z]+|\\.|.", re.S)
_PADDED = re.compile(r"((?:\s|\\[,;:! ]|~)*)(.*?)((?:\s|\\[,;:! ]|[~.?])*)", re.S)
_BRACKETED = re.compile(r"([^()\[\]]*?(?:\\left)?[(\[])(.*?)((?:\\right)?[)\]])", re.S)
# A value such as f'(a), which the parser would refuse, or a bare bracket around a pair.
_CALL = re.compile(r"(?:(?P<name>[a-zA-Z])(?:'*|\^\{-1\}))?\s*(?:\\left)?[(\[]")
_NO_OPERATION = re.compile(r"-?[\w\s]*|-?\d*\s*\\(?!frac|sqrt)\w+|\{.*\}", re.S)
_CLAIM_PLACE = re.compile(r"(?<= at )(?:(?! from ).)+|(?<=[(\[])[^,]+(?=,)|(?<=,)[^,]+(?=[)\]]$)")


def fill(tree: Node, draw: Draw) -> Node:
    """With no 1x, + -3 or √4, and on the same domain."""
    if draw.keys().isdisjoint(symbols_of(tree)):
        return tree

    def put(node: Node, parts: list[Node]) -> Node:
        if not isinstance(node, Apply):
            return substitute(node, draw)
        whole = Apply(node.operation, tuple(parts))
        is_new_number = whole != node and not symbols_of(whole)
        return simplified(whole) if is_new_number and node.operation not in _ARITHMETIC else whole

    return tidied(fold(tree, put))


def fill_problem(problem: P, draw: Draw) -> P:
    parts = asdict(problem).items()
    trees = {name: fill(part, draw) for name, part in parts if isinstance(part, Node)}
    inner = {name: fill_problem(part, draw) for name, part in parts if isinstance(part, Problem)}
    return replace(problem, **trees, **inner)


def fill_key(key: str, draw: Draw) -> str:
    """A typed answer, such as "y = 2a x", worked out."""
    name, equals, formula = key.replace("$", "").rpartition("=")
    tree = parse_expression(formula, draw)
    if draw.keys().isdisjoint(symbols_of(tree)):
        return key
    tree = fill(tree, draw)
    return name + equals + to_text(tree if symbols_of(tree) else simplified(tree))


def fill_claim(claim: str, draw: Draw) -> str:
    """The places in a claim, as in "tangent at 2a" or "trend on (0, a)"."""

    def place(found: re.Match[str]) -> str:
        return fill_key(found[0], draw) if mentions(found[0], draw) else found[0]

    return _CLAIM_PLACE.sub(place, claim.strip())


def fill_settings(settings: Mapping[str, object], draw: Draw) -> dict[str, object]:
    """A tool's settings, as in {"on": (0, "2a"), "n": "n", "rule": "left"}."""

    def filled(value: object) -> object:
        if isinstance(value, list | tuple):
            return tuple(map(filled, value))
        if not isinstance(value, str) or (value.isalpha() and len(value) > 2 and value not in draw):
            return value
        text = fill_key(value, draw)
        return int(text) if text.isdecimal() else text

    return {name: filled(value) for name, value in settings.items()}


def fill_prose(prose: str, draw: Draw, *, worked_out: bool = False) -> str:
    """Varied letters become numbers inside $...$, and inside {...} in the words.

    "$a + b$" becomes "$2 + 3$", so that a question keeps its sum. In braces, or if `worked_out`,
    it becomes 5.
    """

    def braces(found: re.Match[str]) -> str:
        if not (tree := _formula(found[1], draw)):
            return found[0]
        value = fill(tree, draw)
        return value.text if isinstance(value, Numeral) else f"${to_latex(value)}$"

    def span(kind: str, source: str) -> str:
        if kind == "text":
            return re.sub(r"\{([^{}]+)\}", braces, source.replace("$", r"\$"))
        maths = _fill_maths(source, draw, worked_out)
        return f"$${maths}$$" if kind == "display" else f"${maths}$"

    return "".join(span(*each) for each in split_prose(prose)) if draw else prose


def mentions(text: str, names: Iterable[str]) -> bool:
    """Whether any of these letters may be in the text. It errs toward yes."""
    bare = re.sub(_WORDS, " ", text)
    return any(name.partition("_")[0] in bare or symbol_latex(name) in bare for name in names) or (
        not bare.isascii()
    )


def is_shown(name: str, prose: str) -> bool:
    """Whether a letter stands in the maths of this prose."""
    maths = " ".join(source for kind, source in split_prose(prose) if kind != "text")
    tokens = {token[0] for token in _TOKEN.finditer(maths)}
    return not tokens.isdisjoint((name, symbol_latex(name).partition("_")[0]))


def _formula(text: str, draw: Draw) -> Node | None:
    """None unless it is a formula with a varied letter in it."""
    try:
        tree = parse_expression(text, draw)
    except InputError:
        return None
    return None if draw.keys().isdisjoint(symbols_of(tree)) else tree


def _fill_maths(latex: str, draw: Draw, worked_out: bool) -> str:
    if is_problem(latex) and not latex.rstrip().endswith("="):
        try:
            problem = read_problem(latex)
        except InputError:
            pass  # it may be the first of several sides
        else:
            is_varied = not draw.keys().isdisjoint(problem.parameters)
            return fill_problem(problem, draw).latex() if is_varied else latex
    pieces = list(_pieces(latex))
    if len(pieces) == 1:
        return _fill_piece(latex, draw, worked_out)
    for n in range(0, len(pieces), 2):
        is_named = pieces[n + 1 : n + 2] == ["="] and (not n or pieces[n - 1] != "=")
        # The a of "a = {a}" is the number's name.
        if not (is_named and _is_letter(pieces[n], draw)):
            pieces[n] = _fill_maths(pieces[n], draw, worked_out)
    return "".join(pieces)


def _is_letter(latex: str, draw: Draw) -> bool:
    tree = _formula(latex, draw)
    return tree is not None and not isinstance(tree, Apply) and not latex.strip().startswith("{")


def _pieces(latex: str) -> Iterator[str]:
    """Formulas and the joints between them, in turn. Nothing in brackets is a joint."""
    depth = start = 0
    for token in _TOKEN.finditer(latex):
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if token["joint"] and not depth:
            yield from (latex[start : token.start()], token[0])
            start = token.end()
    yield latex[start:]


def _fill_piece(latex: str, draw: Draw, worked_out: bool) -> str:
    padded = _PADDED.fullmatch(latex)
    assert padded is not None
    before, text, after = padded.groups()
    if (call := _BRACKETED.fullmatch(text)) and _holds_arguments(call, draw):
        return before + call[1] + _fill_maths(call[2], draw, worked_out) + call[3] + after
    if tree := _formula(text, draw):
        plain = substitute(tree, draw)
        keeps_sum = not (symbols_of(plain) or worked_out or _NO_OPERATION.fullmatch(text))
        return before + to_latex(plain if keeps_sum else fill(tree, draw)) + after
    if _is_unread(text, draw):
        raise InputError(
            f"The numbers cannot be put into ${text}$, which is not a plain formula. "
            "Give each formula in it a $...$ of its own."
        )
    return latex


def _holds_arguments(call: re.Match[str], draw: Draw) -> bool:
    opening = _CALL.fullmatch(call[1])
    if not opening or re.match(r"[^(\[]*[)\]]", call[2]):
        return False
    return opening["name"] not in draw if opening["name"] else len(list(_pieces(call[2]))) > 1


def _is_unread(text: str, draw: Draw) -> bool:
    """Whether a varied letter stands in maths that the parser cannot read."""
    try:
        parse_expression(text, draw)
    except InputError:
        tokens = {token[0] for token in _TOKEN.finditer(text)}
        return any(symbol_latex(name).partition("_")[0] in tokens for name in draw)
    return False
