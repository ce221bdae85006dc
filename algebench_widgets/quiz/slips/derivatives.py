"""Rules of differentiation, misapplied."""

from collections.abc import Iterator
from itertools import islice

from algebench_widgets.formula import (
    Apply,
    Node,
    Symbol,
    apply,
    derivative,
    fold,
    substitute,
    to_latex,
)
from algebench_widgets.formula.algebra.structure import applied, mentions
from algebench_widgets.formula.build import ONE
from algebench_widgets.quiz.slips import Slip

_ARITHMETIC = ("add", "sub", "neg", "mul", "div")
_STAND_IN = Symbol("?")


def misderived(node: Node, x: str) -> Iterator[Slip]:
    """Likeliest first."""
    yield from _without_chain_rule(node, x)
    if isinstance(node, Apply):
        yield from _in_outermost(node, x)
    slope = derivative(node, x)
    yield apply("neg", slope), "A minus sign has slipped."
    yield node, "That has been differentiated one time too few."
    yield (
        apply("mul", Symbol(x), slope),
        f"There is one factor of ${to_latex(Symbol(x))}$ too many: "
        "differentiating lowers each power.",
    )


def _without_chain_rule(node: Node, x: str) -> Iterator[Slip]:
    inners = (
        inner
        for part in applied(node, x)
        if part.operation not in _ARITHMETIC
        for inner in part.arguments
        if isinstance(inner, Apply) and mentions(inner, x)
    )
    for inner in islice(inners, 2):
        masked = _masked(node, inner)
        careless = apply("add", derivative(masked, x), derivative(masked, _STAND_IN.name))
        yield (
            substitute(careless, {_STAND_IN.name: inner}),
            f"The chain rule was left out: multiply by the derivative of ${to_latex(inner)}$.",
        )


def _masked(node: Node, inner: Node) -> Node:
    def rebuilt(part: Node, done: list[Node]) -> Node:
        if part == inner:
            return _STAND_IN
        return Apply(part.operation, tuple(done)) if isinstance(part, Apply) else part

    return fold(node, rebuilt)


def _in_outermost(node: Apply, x: str) -> Iterator[Slip]:
    parts = node.arguments
    varying = [part for part in parts if mentions(part, x)]

    def with_slopes(*of: Node) -> Node:
        done = (derivative(part, x) if part in of else part for part in parts)
        return Apply(node.operation, tuple(done))

    match node.operation, len(varying):
        case "mul", count if count > 1:
            yield (
                with_slopes(*varying),
                "The derivative of a product is not the product of the derivatives.",
            )
            for only in varying[:2]:
                yield with_slopes(only), "That is only one term of the product rule."
        case "div", 2:
            yield (
                apply("neg", derivative(node, x)),
                "The two terms of the quotient rule are the wrong way round.",
            )
            yield (
                with_slopes(*parts),
                "The derivative of a quotient is not the quotient of the derivatives.",
            )
            yield (
                with_slopes(parts[0]),
                "The denominator varies too, so it needs the quotient rule.",
            )
        case "add" | "sub", _:
            for skipped in parts[::-1][:2]:
                yield (
                    with_slopes(*(part for part in parts if part is not skipped)),
                    "One term was not differentiated."
                    if skipped in varying
                    else "A constant term has derivative zero.",
                )
        case "pow", _:
            base, exponent = parts
            lowered = apply("pow", base, apply("sub", exponent, ONE))
            if exponent in varying:
                yield apply("mul", exponent, lowered), "The power rule needs a constant exponent."
            elif base == Symbol(x):
                yield lowered, "The exponent was lowered, but not brought down in front."
