"""Visit a tree without recursion, so that no depth can overflow the stack."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from algebench_widgets.formula.build import is_condition, number
from algebench_widgets.formula.tree import Apply, Node, Symbol

T = TypeVar("T")

_USUAL_VARIABLES = ("x", "t", "r", "n", "u", "v")
_MOST_PARTS = 40  # each gets a button on the page


def bottom_up(root: Node) -> Iterator[Node]:
    """Each node after its arguments, left to right. A shared node comes once."""
    seen: set[int] = set()
    stack = [(root, False)]
    while stack:
        node, expanded = stack.pop()
        if expanded:
            yield node
        elif id(node) not in seen:
            seen.add(id(node))
            stack.append((node, True))
            if isinstance(node, Apply):
                stack.extend((argument, False) for argument in reversed(node.arguments))


def fold(root: Node, combine: Callable[[Node, list[T]], T]) -> T:
    """Compute a result for each node from the results of its arguments."""
    results: dict[int, T] = {}
    for node in bottom_up(root):
        arguments = node.arguments if isinstance(node, Apply) else ()
        results[id(node)] = combine(node, [results[id(argument)] for argument in arguments])
    return results[id(root)]


def symbols_of(node: Node) -> tuple[str, ...]:
    """The names of the symbols, sorted."""
    return tuple(sorted({part.name for part in bottom_up(node) if isinstance(part, Symbol)}))


def usual_variable(names: tuple[str, ...]) -> str:
    """The one to sweep when nobody says which."""
    return next((name for name in _USUAL_VARIABLES if name in names), min(names, default="x"))


def size_of(node: Node) -> int:
    return fold(node, lambda _, sizes: 1 + sum(sizes))


def depth_of(node: Node) -> int:
    """How many operations stand inside one another."""
    return fold(node, lambda _, depths: 1 + max(depths, default=-1))


def substitute(node: Node, mapping: Mapping[str, Node | float]) -> Node:
    """Replace symbols by trees or numbers, all at once. Nothing is simplified."""
    trees = {name: new if isinstance(new, Node) else number(new) for name, new in mapping.items()}

    def replace(part: Node, arguments: list[Node]) -> Node:
        if isinstance(part, Apply):
            return Apply(part.operation, tuple(arguments))
        return trees.get(part.name, part) if isinstance(part, Symbol) else part

    return fold(node, replace)


def subexpressions(node: Node, variable: str | None = None) -> tuple[Node, ...]:
    """The distinct proper parts worth analysing alone, outermost first, at most 40.

    Each depends on `variable` (on any symbol, if None) and is more than a signed symbol.
    Pass the result to `to_latex(node, marked=...)` to find them in the typeset formula.
    """
    parts: dict[Node, None] = {}
    queue = list(node.arguments) if isinstance(node, Apply) else []
    for part in queue:
        if not isinstance(part, Apply) or len(parts) == _MOST_PARTS:
            continue
        names = symbols_of(part)
        if not names or (variable is not None and variable not in names):
            continue
        queue.extend(part.arguments)
        if part.operation != "neg" and not is_condition(part):
            parts[part] = None
    return tuple(parts)
