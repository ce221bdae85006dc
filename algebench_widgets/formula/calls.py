"""Functions and their arguments, with or without brackets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from algebench_widgets.formula import branches
from algebench_widgets.formula.build import ONE, E, apply, is_a, joined
from algebench_widgets.formula.text import to_text
from algebench_widgets.formula.tokens import Token
from algebench_widgets.formula.tree import Node, Numeral, Symbol
from algebench_widgets.formula.vocabulary import FUNCTIONS, INVERSES, Function, root
from algebench_widgets.formula.walk import symbols_of

if TYPE_CHECKING:
    from algebench_widgets.formula.parser import Parser

_OFTEN_FUNCTIONS = ("f", "g", "u", "H", "W", "J_0", "J_1", "delta", "zeta", "Theta", "Phi")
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
    typed = parser.quote(token)
    if name in ("sqrt", "cbrt") and (typed[0] in "\\√∛∜" or not parser.next.marks("(", "[")):
        return _radical(parser, token)

    index = exponent = None
    while parser.next.marks("_", "^"):
        if parser.take().text == "_":
            index = parser.factor(bare=True)
        else:
            negative = parser.signs()
            exponent = parser.factor(bare=True)
            exponent = apply("neg", exponent) if negative else exponent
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
    index = parser.bracketed() if parser.next.marks("[") and token.text == "sqrt" else None
    if index is not None and not parser.starts_operand(parser.next):
        return apply("sqrt", index)  # √[x + 1]
    is_enclosed = parser.next.marks("{", "(", "|", "\\left|")
    negative = parser.signs()
    radicand = parser.factor(bare=is_enclosed or parser.quote(token).startswith("\\"))
    radicand = apply("neg", radicand) if negative else radicand
    node = root(radicand, index) if index else FUNCTIONS[token.text].build(radicand)
    if not is_enclosed and parser.at_attached_letter():
        parser.note(f"The root in {parser.quote(token, parser.next)} ends before the last letter.")
    return node


def _bare_argument(parser: Parser, token: Token) -> tuple[Node, list[Node]]:
    """The argument in `sin 2x cos x`, and any factor that was read but lies outside it."""
    if parser.next.kind == "end" or parser.next.marks("*", "/", ")", ",", "=", "+"):
        parser.fail(f"{parser.quote(token)} needs an argument, as in {token.text}(x).", token)
    if (
        parser.next.marks("-")
        and parser.peek(1).text == "1"
        and parser.starts_operand(parser.peek(2))
    ):
        parser.fail(f"For the inverse, write {token.text}^-1(x).", token, parser.peek(1))
    if parser.next.text in ("2", "3") and not parser.next.spaced and parser.peek(1).marks("("):
        if parser.peek(3).marks(")") and parser.peek(2).kind == "name":
            parser.fail(
                f"For a power, write {token.text}^{parser.next.text}(x).", token, parser.next
            )
    negative = parser.signs()
    is_closed = parser.next.marks("|", "\\left|", "⌊", "⌈") or parser.next.kind == "function"
    is_closed &= parser.next.text != "sqrt"
    inside = [parser.factor()]
    after: list[Node] = []
    is_unclear = False
    while not is_closed and not after and parser.at_factor():
        start = parser.next
        if start.kind == "function" and start.text != "sqrt":
            break
        factor = parser.factor()
        so_far = set(symbols_of(joined("mul", inside)))
        is_exponential = is_a(factor, "pow") and factor.arguments[0] == E
        is_outside = so_far and (
            is_exponential or start.kind == "number" or so_far & {"x", "theta", *symbols_of(factor)}
        )
        is_unclear |= bool(so_far) and (start.kind != "name" or bool(is_outside))
        (after if is_outside else inside).append(factor)
    argument = joined("mul", inside)
    argument = apply("neg", argument) if negative else argument
    if is_unclear or (parser.next.marks("/") and parser.peek(1).kind in ("number", "constant")):
        parser.note(f"The argument of {token.text} is read as {to_text(argument)}.")
    return argument, after
