"""Where missing brackets were meant, as in 1/2x, e^-kt and sin 2x cos x.

Each rule follows the commoner habit, and leaves a note if the other is plausible too.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from algebench_widgets.formula.build import ONE, ZERO, E, apply, is_a, is_whole, joined, signed
from algebench_widgets.formula.lexing.tokens import Token
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.tree import Node, Numeral, Symbol
from algebench_widgets.formula.walk import size_of, symbols_of

if TYPE_CHECKING:
    from algebench_widgets.formula.parsing.parser import Parser

_OFTEN_FUNCTIONS = ("f", "g", "u", "H", "W", "J_0", "J_1", "delta", "zeta", "Theta", "Phi")
# Letters that are often a whole argument, so that what follows them may lie outside it.
_COMPLETE_ARGUMENTS = {"x", "theta", "phi", "alpha", "beta", "gamma"}
_LONGEST_QUOTE = 60  # characters of typed text, or nodes of a tree, in a note


def shown(node: Node) -> str:
    """A part as a note quotes it."""
    return to_text(node) if size_of(node) <= _LONGEST_QUOTE else "shown in the formula"


def _note_reading(parser: Parser, first: Token, *factors: Node) -> None:
    typed = parser.quote(first, parser.previous)
    if len(typed) > _LONGEST_QUOTE:
        parser.note(f"Check how {typed[:_LONGEST_QUOTE]}… was read: it can be grouped in two ways.")
    elif len(factors) == 1:
        parser.note(f"{typed} is read as {shown(factors[0])}.")
    else:
        rest = shown(apply("mul", ONE, *factors[1:])).removeprefix("1")
        parser.note(f"{typed} is read as ({shown(factors[0])}){rest}.")


def _is_named_function(token: Token) -> bool:
    return token.kind == "function" and token.text != "sqrt"


def check_neighbours(parser: Parser, left: Node, right: Node, before: Token, start: Token) -> None:
    """Refuse or note two factors side by side that may not be a product."""
    if "\n" in parser.source[before.end : start.start] and "\\" not in parser.source:
        parser.fail("Give one formula at a time. To multiply across lines, write *.", start)
    if isinstance(left, Numeral) and before.kind == start.kind == "number":
        parser.fail("Two numbers stand side by side. Put an operator between them.", before, start)
    is_fraction = start.marks("frac") and is_a(right, "div") and all(map(is_whole, right.arguments))
    if is_fraction and is_whole(left) and before.kind == "number":
        parser.fail("A mixed number or a product? Put + or \\cdot before the fraction.", start)
    if isinstance(right, Numeral) and start.kind == "number" and not before.marks("}"):
        parser.note(f"The {right.text} after {parser.quote(before)} is read as a factor.")
    if start.marks("(") and parser.previous.marks(")"):
        _check_not_a_call(parser, left, right)


def _check_not_a_call(parser: Parser, left: Node, bracketed: Node) -> None:
    """Nobody brackets a lone letter to multiply by it, so v(t) is a function that we lack."""
    letter = left.arguments[0] if is_a(left, "pow") else left
    if not isinstance(letter, Symbol) or id(left) not in parser.places:
        return
    name = parser.places[id(left)][1]
    if name.kind != "name" or letter.name in parser.references:
        return
    is_value = bracketed == ZERO or (letter.name == "f" and isinstance(bracketed, Numeral))
    if is_value or (isinstance(bracketed, Symbol) and bracketed != letter):
        parser.fail(
            f"{parser.quote(name, parser.previous)} looks like a function that is not defined "
            "here. Write out its formula, or put * before the bracket to multiply.",
            name,
            parser.previous,
        )
    is_suspect = letter.name in _OFTEN_FUNCTIONS or letter.name.endswith("_prime")
    if letter is left and (is_suspect or isinstance(bracketed, Numeral)):
        parser.note(f"{parser.quote(name)} is read as a number that multiplies the next bracket.")


def quotient(parser: Parser, top: Node, first: Token) -> list[Node]:
    """The factors from a slash on: 1/2x is half of x, but E/kT has kT below the line."""
    negative = parser.signs()
    start = parser.next
    below = [parser.factor()]
    if not parser.at_factor():
        return [apply("div", top, signed(negative, below[0]))]
    last = top.arguments[-1] if is_a(top, "mul") else top
    is_coefficient = isinstance(last, Numeral) and isinstance(below[0], Numeral)
    is_before_pi = parser.next.text == "pi" and not parser.next.spaced
    if top == ONE and is_coefficient and is_before_pi and (n := start.text) in ("2", "4"):
        parser.fail(f"Write 1/({n}π) or (1/{n})π: this could be either.", first, parser.next)
    while not is_coefficient and _continues_denominator(parser, start):
        below.append(parser.factor())
    factors: list[Node] = [apply("div", top, signed(negative, joined("mul", below)))]
    if parser.at_factor():
        factors.append(parser.run())
    _note_reading(parser, first, *factors)
    return factors


def _continues_denominator(parser: Parser, start: Token) -> bool:
    if parser.next.spaced or not parser.at_factor() or _is_named_function(parser.next):
        return False
    # Brackets show where a denominator ends, unless it is factorised: 1/(x+1)(x-2).
    if start.kind in ("mark", "function"):
        return start.marks("(") and parser.next.marks("(")
    return True


def exponent(parser: Parser, base: Node, first: Token) -> Node:
    """What follows a ^. Only on e does it take in attached letters: e^-kt, but x^2y."""
    negative = parser.signs()
    start = parser.next
    parts = [parser.factor()]
    if start.kind not in ("number", "name", "constant"):
        return signed(negative, parts[0])
    is_unclear = parser.at_attached_letter()
    while base == E and parser.at_attached_letter():
        parts.append(parser.factor())
    raised = signed(negative, joined("mul", parts))
    if is_unclear and base == E:
        _note_reading(parser, first, apply("pow", base, raised))
    elif is_unclear and isinstance(base, Numeral):
        parser.note(f"The exponent of {parser.quote(first, parser.previous)} ends there.")
    if parser.next.marks("/") and not parser.next.spaced:
        if parts == [ONE] and parser.peek(1).kind == "number":
            parser.fail("Put a fractional exponent in brackets: x^(1/2).", first, parser.peek(1))
        if negative and (base == E or isinstance(base, Numeral)):
            parser.note(
                f"The exponent of {parser.quote(first, parser.previous)} ends at the slash."
            )
    return raised


def bare_argument(parser: Parser, function: Token) -> tuple[Node, list[Node]]:
    """The argument in `sin 2x cos x`, and any factor that was read but lies outside it."""
    negative = parser.signs()
    is_closed = parser.next.marks("|", "\\left|", "⌊", "⌈") or _is_named_function(parser.next)
    inside = [parser.factor()]
    letters = set(symbols_of(inside[0]))
    after: list[Node] = []
    is_unclear = False
    while not (is_closed or after) and parser.at_factor() and not _is_named_function(parser.next):
        start = parser.next
        gap = parser.gap
        factor = parser.factor()
        if letters:
            is_outside = _ends_argument(letters, gap, start, factor)
            is_unclear |= start.kind != "name" or bool(letters & _COMPLETE_ARGUMENTS)
        else:
            is_outside = function.text in ("ln", "log") and start.spaced  # ln 2 t
        is_unclear |= is_outside
        if is_outside:
            after.append(factor)
        else:
            inside.append(factor)
            letters.update(symbols_of(factor))
    argument = signed(negative, joined("mul", inside))
    below = parser.peek(1)
    # sin x/2 may mean sin(x/2), but sin x/x and sin x/cos x are clear.
    is_unclear |= parser.next.marks("/") and below.kind != "function" and below.text not in letters
    if is_unclear:
        parser.note(f"The argument of {function.text} is read as {shown(argument)}.")
    return argument, after


def _ends_argument(letters: set[str], gap: str, start: Token, factor: Node) -> bool:
    """Whether a factor lies outside an argument that so far has these letters."""
    is_exponential = is_a(factor, "pow") and factor.arguments[0] == E
    if is_exponential or start.kind == "number" or letters & {"theta", "phi", *symbols_of(factor)}:
        return True
    if "x" in letters:
        return start.spaced or start.kind != "name"
    return bool(letters & _COMPLETE_ARGUMENTS) and "\\" in gap  # \cos\alpha\,t
