"""The limits on a formula, and checks for trees and programs that come from a file."""

import math
import re
from typing import get_args

from algebench_widgets.formula.build import CONDITIONS, is_condition
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.tree import Apply, Node, Numeral, Operation, Symbol
from algebench_widgets.formula.walk import bottom_up, depth_of, size_of

MAX_LENGTH = 2_000
MAX_NESTING = 100
# Trees made from a formula, such as its derivatives, may outgrow it.
MAX_DEPTH = 200
MAX_SIZE = 20_000

NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*")
_NUMERAL = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?")

_MANY = range(2, MAX_SIZE)
_ARGUMENT_COUNTS: dict[str, range] = {
    **dict.fromkeys(get_args(Operation), range(1, 2)),
    **dict.fromkeys(["pi", "e", "true"], range(1)),
    **dict.fromkeys(["add", "mul", "min", "max", "and", "or"], _MANY),
    **dict.fromkeys(["sub", "div", "pow", "log", "mod", "polygamma"], range(2, 3)),
    **dict.fromkeys(["lt", "le", "gt", "ge", "eq", "ne"], range(2, 3)),
    "piecewise": _MANY[::2],
}


def takes(operation: str, count: int) -> bool:
    return count in _ARGUMENT_COUNTS.get(operation, ())


def misplaced_argument(node: Apply) -> Node | None:
    """An argument that is a condition where a value belongs, or the reverse."""
    for index, argument in enumerate(node.arguments):
        if node.operation == "piecewise":
            wants_condition = index % 2 == 1
        else:
            wants_condition = node.operation in ("and", "or", "not")
        if is_condition(argument) != wants_condition:
            return argument
    return None


def check_size(node: Node) -> Node:
    if depth_of(node) > MAX_DEPTH or size_of(node) > MAX_SIZE:
        raise FormulaError(
            f"The expression is too large: the limits are {MAX_SIZE:,} parts "
            f"and {MAX_DEPTH} levels."
        )
    return node


def check_tree(node: Node) -> Node:
    """Return the tree if the printers and evaluators can take it, else raise FormulaError."""
    for part in bottom_up(check_size(node)):
        if isinstance(part, Numeral):
            if len(part.text) > MAX_LENGTH or not _NUMERAL.fullmatch(part.text):
                raise FormulaError(f"{part.text[:40]!r} is not a number.")
        elif isinstance(part, Symbol):
            if not NAME.fullmatch(part.name):
                raise FormulaError(f"{part.name[:40]!r} is not the name of a symbol.")
        elif not takes(part.operation, len(part.arguments)) or misplaced_argument(part):
            raise FormulaError(f"The operation {part.operation!r} has the wrong arguments.")
    if isinstance(node, Apply) and node.operation in CONDITIONS:
        raise FormulaError("This is a condition, not a formula.")
    return node


def check_program(program: object) -> None:
    """Raise FormulaError unless this is a program that the page can run."""
    queue = [(program, 0)]
    for part, depth in queue:
        if depth > MAX_DEPTH or len(queue) > MAX_SIZE:
            raise FormulaError("The program is too large.")
        if isinstance(part, list | tuple) and part and isinstance(part[0], str):
            if not takes("pow" if part[0] == "varpow" else part[0], len(part) - 1):
                raise FormulaError(f"No operation {part[0][:40]!r} takes these arguments.")
            queue.extend((argument, depth + 1) for argument in part[1:])
        elif not _is_leaf(part):
            raise FormulaError("A program holds only finite numbers, names and operations.")


def _is_leaf(part: object) -> bool:
    if isinstance(part, str):
        return NAME.fullmatch(part) is not None
    return type(part) is int or (isinstance(part, float) and math.isfinite(part))
