"""A draw that gives no question, and the faults that show before any is worked out."""

import math

from algebench_widgets.formula import (
    Apply,
    Node,
    bottom_up,
    evaluate,
    simplified,
    symbols_of,
    to_text,
)
from algebench_widgets.homework.draws import Draw
from algebench_widgets.homework.templates import (
    fill,
)
from algebench_widgets.saved.homework import DropCause

_TERMS = ("add", "sub", "neg", "mul", "div")


class Unusable(Exception):
    """This draw gives no question to set."""

    def __init__(self, cause: DropCause, reason: str) -> None:
        super().__init__(reason)
        self.cause: DropCause = cause


def check_shape(template: Node, draw: Draw, variable: str) -> None:
    """A term may drop out, but e^(0x) or x^0 would make another, easier question of it."""

    def varies(tree: Node) -> bool:
        return variable in symbols_of(simplified(tree))

    if (tree := fill(template, draw)) == template:
        return
    numbers = (part for part in bottom_up(tree) if not symbols_of(part))
    if not all(math.isfinite(evaluate(part, {})) for part in numbers):
        raise Unusable("degenerate", f"A number in {to_text(tree)} is not real.")
    for part in bottom_up(template):
        is_function = isinstance(part, Apply) and part.operation not in _TERMS
        if (is_function or part == template) and varies(part) and not varies(fill(part, draw)):
            raise Unusable("degenerate", f"{to_text(part)} no longer depends on {variable}.")
