"""Functions and their arguments, with or without brackets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from algebench_widgets.formula.build import ONE, apply, is_whole, signed
from algebench_widgets.formula.lexing.tokens import Token
from algebench_widgets.formula.parsing import conditions, grouping, piecewise
from algebench_widgets.formula.tree import Apply, Node, Numeral
from algebench_widgets.formula.vocabulary import FUNCTIONS, INVERSES, Function, root

if TYPE_CHECKING:
    from algebench_widgets.formula.parsing.parser import Parser

_USUAL_DEGREES = {Numeral(text) for text in ("15", "20", "30", "45", "60", "90", "120", "180")}


def build(parser: Parser, function: Function, arguments: list[Node]) -> Node:
    if function.note:
        parser.note(function.note)
    return function.build(*arguments)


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
        return piecewise.listed(parser)
    if name == "not" and not parser.next.marks("("):
        return conditions.negation(parser)
    typed = parser.quote(token)
    is_spelt_out = typed.isascii() and not typed.startswith("\\")
    if name in ("sqrt", "cbrt") and (not is_spelt_out or not parser.next.marks("(", "[")):
        return _radical(parser, token)

    index = exponent = None
    while parser.next.marks("_", "^"):
        mark = parser.take()
        if mark.text == "_" and not index:
            index = parser.factor(bare=True)
        elif mark.text == "^" and not exponent:
            exponent = signed(parser.signs(), parser.factor(bare=True))
        else:
            parser.fail(
                f"{typed} has a second {mark.text}. Put its argument in brackets first.", mark
            )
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
        is_indexed = typed == "sqrt" and opener.marks("[") and is_whole(arguments[0])
        if is_indexed and parser.next.marks("{", "(") and not parser.next.spaced:
            parser.fail(
                "Write root(x, n) for an nth root, or * for a product.", token, parser.previous
            )
        # Braces are invisible: \sin{x}^2 is typeset as sin x², but SymPy means (sin x)².
        if opener.marks("{") and parser.next.marks("^") and not parser.peek(-2).marks(")"):
            parser.note(f"The power after {parser.quote(token, parser.previous)} is on all of it.")
    else:
        _check_argument_follows(parser, token)
        argument, after = grouping.bare_argument(parser, token)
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
    if name in ("sin", "cos", "tan") and is_whole(arguments[0]) and arguments[0] in _USUAL_DEGREES:
        angle = arguments[0].text
        parser.note(f"{angle} is read in radians. For degrees, write {angle}° or {angle} deg.")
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
    is_latex = parser.quote(token).startswith("\\")
    if parser.next.marks("[") and token.text == "sqrt":
        opener = parser.take()
        index = parser.sum()
        parser.close(opener)
        if not parser.starts_operand(parser.next) or (isinstance(index, Apply) and not is_latex):
            return apply("sqrt", index)  # √[x + 1]
    is_enclosed = parser.next.marks("{", "(", "|", "\\left|")
    negative = parser.signs()
    radicand = signed(negative, parser.factor(bare=is_enclosed or is_latex))
    if not (is_enclosed or is_latex) and parser.at_attached_letter():
        parser.note(f"The root covers only {grouping.shown(radicand)}, not the letters after it.")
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
