"""Tell a rate or a sequence from a plain function, by the name that it defines."""

import re

from algebench_widgets.formula.parsing.definitions import Head
from algebench_widgets.formula.tree import FormulaKind, Rate

_LEIBNIZ = re.compile(r"d(\d?)(\w+?)_d(\w+?)\1")
_NEWTON = re.compile(r"(\w+?)_(d?dot)")
_LAGRANGE = re.compile(r"(\w+?)((?:_prime)+)")
_INDICES = ("n", "k", "i", "j")
# Beside these, a prime marks another frame of reference: x' = γ(x - vt), f' = f c/(c - v).
_RELATIVE_MOTION = {"v", "c", "gamma"}
_USUAL_UNKNOWNS = ("y", "P", "N", "T")


def rate_of(head: Head, names: tuple[str, ...]) -> Rate | None:
    defined = head.dependent or ""
    if found := _LEIBNIZ.fullmatch(defined):
        return Rate(found[2], found[3], int(found[1] or 1))
    if found := _NEWTON.fullmatch(defined):
        return Rate(found[1], "t", 1 if found[2] == "dot" else 2)
    if not (found := _LAGRANGE.fullmatch(defined)):
        return None
    unknown, order = found[1], found[2].count("_prime")
    could_be_frame = not head.arguments and order == 1 and unknown not in _USUAL_UNKNOWNS
    if could_be_frame and _RELATIVE_MOTION & (set(names) - {unknown}):
        return None
    variables = (*head.arguments, *(name for name in ("x", "t") if name in names))
    return Rate(unknown, next((name for name in variables if name != unknown), None), order)


def kind_of(head: Head, variable: str, rate: Rate | None) -> FormulaKind:
    if rate:
        return "rate"
    is_term = variable in _INDICES and (head.dependent or "").endswith(f"_{variable}")
    return "sequence" if is_term else "function"
