"""Print a tree as plain text that the parser reads back."""

from functools import lru_cache

from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.lexing.names import read_name
from algebench_widgets.formula.printing.brackets import (
    Binding,
    Printed,
    print_difference,
    print_negation,
    print_sum,
)
from algebench_widgets.formula.tree import Node, Numeral, Symbol
from algebench_widgets.formula.walk import fold

_CONSTANTS = {"pi": "pi", "e": "e", "true": "True"}
_FUNCTIONS = {"asin": "arcsin", "acos": "arccos", "atan": "arctan"}
_RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}


def to_text(node: Node) -> str:
    """Calculator-style text, such as `x^3/(e^x - 1)`."""
    return fold(node, _print).text


@lru_cache(maxsize=512)
def _symbol_text(name: str) -> str:
    if name.endswith((")", "]")):  # it stands in for a call of an earlier curve
        return name
    base, _, subscript = name.partition("_")
    # Unbraced, two letters would be split if LaTeX stood elsewhere in the text.
    plain = [] if len(subscript) == 2 and subscript.isalpha() and len(base) != 2 else [name]
    spellings = [*plain, f"{base}_{{{subscript}}}"]
    return next((text for text in spellings if read_name(text) == name), rf"\mathit{{{name}}}")


def _within(part: Printed, binding: Binding) -> str:
    return part.text if part.binding >= binding else f"({part.text})"


def _print(node: Node, parts: list[Printed]) -> Printed:
    if isinstance(node, Numeral):
        return Printed(node.text, Binding.POWER if "e" in node.text else Binding.ATOM)
    if isinstance(node, Symbol):
        return Printed(_symbol_text(node.name))
    match node.operation:
        case "pi" | "e" | "true":
            return Printed(_CONSTANTS[node.operation])
        case "add":
            return print_sum(parts, _within)
        case "sub":
            return print_difference(parts[0], parts[1], _within)
        case "neg":
            return print_negation(parts[0], _within)
        case "mul":
            factors = [_within(part, Binding.PRODUCT) for part in parts]
            return Printed("*".join(factors), Binding.PRODUCT)
        case "div":
            # x^1/2 is refused as a likely slip for x^(1/2).
            top = Binding.ATOM if parts[0].text.endswith("^1") else Binding.PRODUCT
            text = f"{_within(parts[0], top)}/{_within(parts[1], Binding.POWER)}"
            return Printed(text, Binding.PRODUCT)
        case "pow":
            return Printed("^".join(_within(part, Binding.ATOM) for part in parts), Binding.POWER)
        case "lt" | "le" | "gt" | "ge" | "eq" | "ne":
            text = f"{parts[0].text} {_RELATIONS[node.operation]} {parts[1].text}"
            return Printed(text, Binding.COMPARISON)
        case "and" | "or":
            text = f" {node.operation} ".join(_within(part, Binding.COMPARISON) for part in parts)
            return Printed(text, Binding.AND if is_a(node, "and") else Binding.OR)
        case "piecewise":
            pairs = zip(parts[::2], parts[1::2], strict=True)
            branches = ", ".join(f"({value.text}, {condition.text})" for value, condition in pairs)
            return Printed(f"Piecewise({branches})")
        case _:
            name = _FUNCTIONS.get(node.operation, node.operation)
            return Printed(f"{name}({', '.join(part.text for part in parts)})")
