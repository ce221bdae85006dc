"""The part that a parameter plays, judged from where it stands in the formula."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from algebench_widgets.formula import Apply, Node
from algebench_widgets.formula.algebra.structure import (
    CIRCULAR,
    applied,
    degree,
    exponent,
    factors,
    mentions,
    product,
    terms,
    walk,
)

RoleKind = Literal[
    "scale",  # a in a g(x)
    "offset",  # a in g(x) + a
    "weight",  # a in a g(x) + h(x); the part is g
    "shift",  # a in g(x - a)
    "stretch",  # a in g(a x)
    "rate",  # a in e^(a x); the part is the exponential
    "width",  # a in e^(-x^2/a)
    "frequency",  # a in sin(a x); the part is the wave
    "phase",  # a in sin(x + a)
    "power",  # a in x^a; the part is the base
    "switch",  # a in the condition of a piece
    "inner",  # anywhere else; the part is the smallest one that holds it and the variable
]
_SUMS = ("add", "sub", "neg")
_CONDITIONS = ("lt", "le", "gt", "ge", "eq", "ne")


@dataclass(frozen=True)
class Role:
    kind: RoleKind
    part: Node


def roles(tree: Node, variable: str, name: str) -> list[Role]:
    """One role for each place where the parameter stands, without repeats."""
    found = (_role(path, place, variable) for path, place in _places(tree, variable, name, ()))
    return list(dict.fromkeys(found))


def _places(
    node: Node, variable: str, name: str, path: tuple[Apply, ...]
) -> Iterator[tuple[tuple[Apply, ...], Node]]:
    """Each largest constant that holds the parameter, under the operations that lead to it."""
    if not mentions(node, variable):
        if mentions(node, name):
            yield path, node
    elif isinstance(node, Apply):
        for argument in node.arguments:
            yield from _places(argument, variable, name, (*path, node))


def _role(path: tuple[Apply, ...], place: Node, variable: str) -> Role:
    if not path:
        return Role("offset", place)
    tree, parent = path[0], path[-1]
    if any(step.operation in _CONDITIONS for step in path):
        return Role("switch", tree)
    if parent.operation == "pow":
        base = parent.arguments[0]
        return Role("rate", parent) if base is place else Role("power", base)
    if all(step.operation in _SUMS for step in path):
        return Role("offset", tree)
    if all(_scales(step, variable) for step in path):
        return Role("scale", tree)
    for _, term in terms(tree):
        below = next((path[index:] for index, step in enumerate(path) if step is term), ())
        if below and all(_scales(step, variable) for step in below):
            moving = [part for part in factors(term) if mentions(part[1], variable)]
            return Role("weight", product(moving))
    return _inner_role(path, variable)


def _inner_role(path: tuple[Apply, ...], variable: str) -> Role:
    tree, parent = path[0], path[-1]
    outside = list(path)
    added = parent.operation in _SUMS and degree(parent, variable) == 1
    while outside and (_scales(outside[-1], variable) or degree(outside[-1], variable) == 1):
        outside.pop()
    holder = outside[-1] if outside else tree
    if holder.operation in CIRCULAR and outside:
        return Role("phase" if added else "frequency", holder)
    if added and _only_through(tree, parent, variable):
        return Role("shift", tree)
    if not added and (power := exponent(holder, variable)) is not None:
        if degree(power, variable) == 1:
            return Role("rate", holder)
        if degree(power, variable) == 2 and len(terms(power)) == 1:
            return Role("width", holder)
    plain = not any(part.operation in ("add", "sub") for part in applied(parent, variable))
    if plain and degree(parent, variable) and _only_through(tree, parent, variable):
        return Role("stretch", tree)
    return Role("inner", parent)


def _scales(step: Apply, variable: str) -> bool:
    """Whether scaling one argument only scales the result."""
    if step.operation == "pow":
        return not mentions(step.arguments[1], variable)
    return step.operation in ("mul", "div", "neg", "sqrt", "cbrt", "abs")


def _only_through(tree: Node, part: Node, variable: str) -> bool:
    """Whether the variable enters the formula through copies of `part` alone."""

    def uses(node: Node) -> int:
        return sum(not isinstance(leaf, Apply) and mentions(leaf, variable) for leaf in walk(node))

    return uses(tree) == uses(part) * sum(node == part for node in walk(tree))
