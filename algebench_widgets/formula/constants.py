"""Find a constant that no floating-point number can hold, such as 9^9^9^9."""

from typing import Any

import numpy as np

from algebench_widgets.formula.numeric import OPERATIONS
from algebench_widgets.formula.tree import Node, Numeral, Symbol
from algebench_widgets.formula.walk import bottom_up


def out_of_range(root: Node) -> Node | None:
    """The innermost constant part that overflows, or that underflows to a false zero."""
    values: dict[int, Any] = {}
    with np.errstate(all="ignore"):
        for node in bottom_up(root):
            if isinstance(node, Symbol):
                continue
            if isinstance(node, Numeral):
                value, cannot_be_zero = np.float64(node.text), node.value != 0
            elif all(id(argument) in values for argument in node.arguments):
                arguments = [values[id(argument)] for argument in node.arguments]
                value = OPERATIONS[node.operation](*arguments)
                cannot_be_zero = node.operation in ("pow", "mul", "div") and all(arguments)
            else:
                continue
            if np.isinf(value) or (cannot_be_zero and value == 0):
                return node
            values[id(node)] = value
    return None
