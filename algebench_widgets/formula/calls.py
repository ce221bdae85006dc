"""Functions and their arguments, with or without brackets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from algebench_widgets.formula import branches
from algebench_widgets.formula.build import ONE, E, apply, is_a, joined, signed
from algebench_widgets.formula.text import to_text
from algebench_widgets.formula.tokens import Token
from algebench_widgets.formula.tree import Node, Numeral, Symbol
from algebench_widgets.formula.vocabulary import FUNCTIONS, INVERSES, Function, root
from algebench_widgets.formula.walk import symbols_of

if TYPE_CHECKING:
    from algebench_widgets.formula.parser import Parser

_OFTEN_FUNCTIONS = ("f", "g", "u", "H", "W", "J_0", "J_1", "delta", "zeta", "Theta", "Phi")
_COMPLETE_ARGUMENTS = {"x", "theta", "phi", "alpha", "beta", "gamma"}
_LONGEST_QUOTE = 60


def reading(typed: str, node: Node) -> str:
    """The note for a judgement call about where brackets were meant."""
    if len(typed) > _LONGEST_QUOTE:
        return f"Check how {typed[:_LONGEST_QUOTE]}… was read: it could be grouped in two ways."
    text = to_text(node)
    if is_a(node, "mul") and is_a(node.arguments[0], "div"):
        rest = to_text(apply("mul", ONE, *node.arguments[1:])).removeprefix("1")
        text = f"({to_text(node.arguments[0])}){rest}"
    return f"{typed} is read as {text}."


def build(parser: Parser, function: Function, arguments: list[Node]) -> Node:
    if function.note:
        parser.note(function.note)
    return function.build(*arguments)


def check_not_a_call(parser: Parser, name: Token, bracketed: Node) -> None:
    """Nobody brackets a lone letter to multiply by it, so v(t) is a function that we lack."""
    typed = parser.quote(name, parser.previous)
    if isinstance(bracketed, Symbol) and parser.previous.marks(")") and bracketed.name != name.text:
        parser.fail(
            f"{typed} looks like a function that is not defined here. "
            "Write out its formula, or put * before the bracket to multiply.",
            name,
            parser.previous,
        )
    if (
        name.text in _OFTEN_FUNCTIONS
        or name.text.endswith("_prime")
        or isinstance(bracketed, Numeral)
    ):
        parser.note(
            f"{parser.quote(name)} is read as a number that multiplies the bracket after it."
        )


def stacked(parser: Parser) -> Node:
    r"""\frac or \binom, with its two arguments."""
    command = parser.take()
    parts = []
    for _ in range(2):
        parser.split_digit()
        if not parser.starts_operand(parser.next):
            parser.fail(f"{parser.quote(command)} needs two parts in braces.", command)
        parts.append(parser.factor(bare=True))
    if command.text == "frac":
        return apply("div", *parts)
    return build(parser, FUNCTIONS["binomial"], parts)


def call(parser: Parser) -> Node:
    token = parser.take()
    name = token.text
    if name == "piecewise":
        return branches.listed(parser)
    if name == "not" and not parser.next.marks("("):
        return branches.negation(parser)
    typed = parser.quote(token)
    if name in ("sqrt", "cbrt") and (typed[0] in "\\√∛∜" or not parser.next.marks("(", "[")):
        return _radical(parser, token)

    index = exponent = None
    while parser.next.marks("_", "^"):
        if parser.take().text == "_":
            index = parser.factor(bare=True)
        else:
            exponent = signed(parser.signs(), parser.factor(bare=True))
    if exponent == apply("neg", ONE):
        if name not in INVERSES:
            parser.fail("This could be the inverse or the reciprocal.", token, parser.previous)
        name, exponent = INVERSES[name], None

    opener = parser.next
    after: list[Node] = []
    if opener.marks("(", "[") or (opener.marks("{", "\\{") and not parser.bracket_holds(":")):
        arguments = bracketed_arguments(parser)
        if name == "log" and opener.marks("[") and typed == "Log":
            arguments.reverse()  # Wolfram puts the base first
        if opener.marks("{") and parser.next.marks("^") and exponent is None:
            # Braces are invisible: \sin{x}^2 is typeset as sin x², but SymPy means (sin x)².
            if not parser.tokens[parser.index - 2].marks(")"):
                parser.note(
                    f"The power after {parser.quote(token, parser.previous)} is on all of it."
                )
    else:
        argument, after = _bare_argument(parser, token)
        arguments = [argument]
    if index is not None:
        arguments = [index, *arguments] if name == "polygamma" else [*arguments, index]
    if name == "lambertw" and arguments[1:] == [apply("neg", ONE)]:
        name, arguments = "lambertw_lower", arguments[:1]

    function = FUNCTIONS[name]
    if not function.fewest <= len(arguments) <= function.most:
        parser.fail(_count_fault(typed, function, len(arguments)), token, parser.previous)
    if name == "log" and len(arguments) == 1:
        parser.note("log is read as the natural logarithm. For base 10, write log10.")
    node = build(parser, function, arguments)
    node = apply("pow", node, exponent) if exponent else node
    return apply("mul", node, *after) if after else node


def _count_fault(name: str, function: Function, given: int) -> str:
    if given < function.fewest:
        return f"{name} needs {function.fewest} arguments in brackets, with commas between."
    return f"{name} takes {function.most} argument{'s' * (function.most > 1)}, not {given}."


def bracketed_arguments(parser: Parser) -> list[Node]:
    opener = parser.take()
    outer_bars, parser.open_bars = parser.open_bars, 0
    arguments = [parser.expression()]
    while parser.accept(","):
        arguments.append(parser.expression())
    parser.open_bars = outer_bars
    parser.close(opener)
    return arguments


def _radical(parser: Parser, token: Token) -> Node:
    index = None
    if parser.next.marks("[") and token.text == "sqrt":
        opener = parser.take()
        index = parser.sum()
        parser.close(opener)
        if not parser.starts_operand(parser.next):
            return apply("sqrt", index)  # √[x + 1]
    is_latex = parser.quote(token).startswith("\\")
    is_enclosed = parser.next.marks("{", "(", "|", "\\left|")
    negative = parser.signs()
    radicand = signed(negative, parser.factor(bare=is_enclosed or is_latex))
    if not (is_enclosed or is_latex) and parser.at_attached_letter():
        parser.note(f"The root covers only {to_text(radicand)}, not the letters after it.")
    return root(radicand, index) if index else FUNCTIONS[token.text].build(radicand)


def _check_argument_follows(parser: Parser, token: Token) -> None:
    """Refuse a missing argument, and a power whose superscript was lost: sin2(x), sin-1(x)."""
    first, second = parser.next, parser.peek(1)
    if first.kind == "end" or first.marks("*", "/", ")", ",", "=", "+"):
        parser.fail(f"{parser.quote(token)} needs an argument, as in {token.text}(x).", token)
    if first.marks("-") and second.text == "1" and parser.starts_operand(parser.peek(2)):
        parser.fail(f"For the inverse, write {token.text}^-1(x).", token, second)
    brackets_letter = (
        second.marks("(") and parser.peek(2).kind == "name" and parser.peek(3).marks(")")
    )
    if first.text in ("2", "3") and not first.spaced and brackets_letter:
        parser.fail(f"For a power, write {token.text}^{first.text}(x).", token, first)


def _bare_argument(parser: Parser, token: Token) -> tuple[Node, list[Node]]:
    """The argument in `sin 2x cos x`, and any factor that was read but lies outside it."""
    _check_argument_follows(parser, token)
    negative = parser.signs()
    is_closed = parser.next.marks("|", "\\left|", "⌊", "⌈") or _is_named_function(parser.next)
    inside = [parser.factor()]
    after: list[Node] = []
    is_unclear = False
    while not (is_closed or after) and parser.at_factor() and not _is_named_function(parser.next):
        start = parser.next
        gap = parser.source[parser.previous.end : start.start]
        factor = parser.factor()
        letters = set(symbols_of(joined("mul", inside)))
        if letters:
            is_outside = _ends_argument(letters, gap, start, factor)
            is_unclear |= is_outside or start.kind != "name" or bool(letters & _COMPLETE_ARGUMENTS)
        else:
            is_outside = token.text in ("ln", "log") and start.spaced  # ln 2 t
            is_unclear |= is_outside
        (after if is_outside else inside).append(factor)
    argument = signed(negative, joined("mul", inside))
    if is_unclear or (parser.next.marks("/") and parser.peek(1).kind != "function"):
        if is_unclear or not set(symbols_of(argument)) & {parser.peek(1).text}:  # sin x/x is clear
            parser.note(f"The argument of {token.text} is read as {to_text(argument)}.")
    return argument, after


def _is_named_function(token: Token) -> bool:
    return token.kind == "function" and token.text != "sqrt"


def _ends_argument(letters: set[str], gap: str, start: Token, factor: Node) -> bool:
    """Whether a factor lies outside an argument that so far has these letters."""
    is_exponential = is_a(factor, "pow") and factor.arguments[0] == E
    if is_exponential or start.kind == "number" or letters & set(symbols_of(factor)):
        return True
    if letters & {"theta", "phi"}:
        return True
    if "x" in letters:
        return start.spaced or start.kind != "name"
    return bool(letters & _COMPLETE_ARGUMENTS) and "\\" in gap  # \cos\alpha\,t
