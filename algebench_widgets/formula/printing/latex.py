"""Typeset a tree as a textbook would, in LaTeX that KaTeX and our parser both read."""

import re
from collections.abc import Sequence
from functools import lru_cache

from algebench_widgets.formula.build import ONE, is_a, is_whole
from algebench_widgets.formula.printing.brackets import (
    Binding,
    Printed,
    print_difference,
    print_negation,
    print_sum,
)
from algebench_widgets.formula.tree import Apply, Node, Numeral, Symbol
from algebench_widgets.formula.vocabulary import ACCENTS, LETTER_NAMES
from algebench_widgets.formula.walk import fold

_CONSTANTS = {"pi": r"\pi", "e": "e", "true": r"\text{otherwise}"}
_RELATIONS = {"lt": "<", "le": r"\le", "gt": ">", "ge": r"\ge", "eq": "=", "ne": r"\ne"}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor ", r"\rfloor"), "ceil": (r"\lceil ", r"\rceil")}
_SQUARED_ON_THE_NAME = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
_FUNCTIONS = {
    **{name: "\\" + name for name in (*_SQUARED_ON_THE_NAME, "exp", "ln", "min", "max")},
    **{"a" + name: r"\arc" + name for name in ("sin", "cos", "tan")},
    **{"a" + name: rf"\operatorname{{arc{name}}}" for name in ("cot", "sec", "csc")},
    **{"a" + name: rf"\operatorname{{ar{name}}}" for name in ("sinh", "cosh", "tanh")},
    "sign": r"\operatorname{sgn}",
    "gamma": r"\Gamma",
    "lambertw": r"\operatorname{W}",
    "lambertw_lower": r"\operatorname{W}_{-1}",
    "not": r"\neg",
}
_TALL = re.compile(r"\\frac|\\begin|\\sqrt|\\left|\^")
_SIMPLE_FRACTION = re.compile(r"^(-?)\\frac\{(\\?[\w.]+)\}\{(\\?[\w.]+)\}$")
_MARK = re.compile(r"\\htmlData\{part=\d+\}\{")
# Side by side these would read as something else: 2 3, 2 ½, Δ x, d x, Γ(x).
_STARTS_WITH_NUMBER = re.compile(r"[\d.]|\\frac\{\d+\}\{\d+\}")
_JOINS_WHAT_FOLLOWS = re.compile(r"(?:\\Delta|\\Gamma|(?<![A-Za-z])d(?:\^\{\d\})?)$")
_DERIVATIVE = re.compile(r"d(\d?)([A-Za-z]+)_d([A-Za-z]+)\1")


def to_latex(node: Node, marked: Sequence[Node] = ()) -> str:
    r"""LaTeX for a tree, as typed.

    Wherever `marked[i]` occurs it is wrapped in `\htmlData{part=i}{...}`, which KaTeX turns
    into a `data-part` attribute if it is told to trust that command.
    """
    indices = {part: index for index, part in enumerate(marked)}

    def print_marked(part: Node, parts: list[Printed]) -> Printed:
        printed = _print(part, parts)
        if not indices or part not in indices:
            return printed
        return Printed(rf"\htmlData{{part={indices[part]}}}{{{printed.text}}}", printed.binding)

    if is_a(node, "piecewise") and len(node.arguments) == 2 and _is_range(node.arguments[1]):
        return r", \quad ".join(fold(part, print_marked).text for part in node.arguments)
    return fold(node, print_marked).text


def _is_range(condition: Node) -> bool:
    limits = condition.arguments if is_a(condition, "and") else (condition,)
    return all(is_a(limit, "lt", "le", "gt", "ge", "ne") for limit in limits)


@lru_cache(maxsize=512)
def symbol_latex(name: str) -> str:
    r"""LaTeX for a symbol's name: `omega_0` gives `\omega_{0}`."""
    base, *rest = name.split("_")
    derivative = _DERIVATIVE.fullmatch(name)
    if derivative and _is_letter(derivative[2]) and _is_letter(derivative[3]):
        order = f"^{{{derivative[1]}}}" if derivative[1] else ""
        top, bottom = _letter(derivative[2]), _letter(derivative[3])
        return rf"\frac{{d{order}{top}}}{{d{bottom}{order}}}"
    if base == "Delta" and rest and _is_letter(rest[0]):
        return r"\Delta " + symbol_latex("_".join(rest))
    primes = ""
    while rest and rest[-1] == "prime":
        primes += "'"
        rest.pop()
    accent = rest.pop(0) if rest and rest[0] in ACCENTS else None
    if re.fullmatch(r"[A-Za-z]{2,}_\d+", name) and not _is_letter(base):
        return rf"\mathit{{{base}}}_{{{rest[0]}}}"
    if not _is_letter(base) or len(rest) > 1 or name in ("e", "pi") or not name.isascii():
        return r"\mathit{" + re.sub(r"\W", "", name).replace("_", r"\_") + "}"
    latex = rf"\{accent}{{{_letter(base)}}}" if accent else _letter(base)
    if rest:
        subscript = re.sub(r"\W", "", rest[0])
        is_word = len(subscript) > 2 and subscript.isalpha() and not _is_letter(subscript)
        latex += rf"_{{\text{{{subscript}}}}}" if is_word else f"_{{{_letter(subscript)}}}"
    return latex + primes


def _is_letter(name: str) -> bool:
    return name in LETTER_NAMES or (len(name) == 1 and name.isalpha())


def _letter(name: str) -> str:
    return "\\" + name if name in LETTER_NAMES else name


def _fenced(text: str, left: str = "(", right: str = ")") -> str:
    if left != "(" or _TALL.search(text):
        return rf"\left{left}{text}\right{right}"
    return f"({text})"


def _within(part: Printed, binding: Binding) -> str:
    return part.text if part.binding >= binding else _fenced(part.text)


def _called(name: str, *parts: Printed) -> Printed:
    return Printed(name + _fenced(", ".join(part.text for part in parts)), Binding.POWER)


def _numeral(text: str) -> Printed:
    digits, _, exponent = text.partition("e")
    digits = ("0" + digits if digits.startswith(".") else digits).removesuffix(".")
    if not exponent:
        return Printed(digits)
    if digits == "1":
        return Printed(f"10^{{{int(exponent)}}}", Binding.POWER)
    return Printed(rf"{digits} \times 10^{{{int(exponent)}}}", Binding.PRODUCT)


def _product(parts: list[Printed]) -> Printed:
    signed = parts[0].binding == Binding.SIGNED
    text = previous = parts[0].text if signed else _within(parts[0], Binding.PRODUCT)
    for part in parts[1:]:
        factor = _within(part, Binding.PRODUCT)
        needs_dot = _STARTS_WITH_NUMBER.match(_MARK.sub("", factor))
        if needs_dot or _JOINS_WHAT_FOLLOWS.search(previous):
            text += r" \cdot "
        else:  # a thin space shows where a name of several letters ends
            has_long_name = previous.startswith(r"\mathit") or factor.startswith(r"\mathit")
            text += r" \, " if has_long_name else " "
        text += factor
        previous = factor
    return Printed(text, Binding.SIGNED if signed else Binding.PRODUCT)


def _power(node: Apply, base: Printed, exponent: Printed) -> Printed:
    inner, power = node.arguments
    if isinstance(inner, Apply) and inner.operation in _SQUARED_ON_THE_NAME and is_whole(power):
        name = _FUNCTIONS[inner.operation]
        return Printed(base.text.replace(name, f"{name}^{{{power.text}}}", 1), Binding.POWER)
    # A simple fraction is easier to read on one line when it is small.
    raised = _SIMPLE_FRACTION.sub(r"\1\2/\3", exponent.text)
    return Printed(f"{_within(base, Binding.ATOM)}^{{{raised}}}", Binding.POWER)


def _conjunction(node: Apply, parts: list[Printed]) -> Printed:
    match node.arguments:
        case Apply("lt" | "le", (_, middle)), Apply("lt" | "le" as relation, (same, upper)) if (
            middle == same
        ):
            text = f"{parts[0].text} {_RELATIONS[relation]} {fold(upper, _print).text}"
            return Printed(text, Binding.AND)
    text = r" \text{ and } ".join(_within(part, Binding.AND) for part in parts)
    return Printed(text, Binding.AND)


def _print(node: Node, parts: list[Printed]) -> Printed:
    if isinstance(node, Numeral):
        return _numeral(node.text)
    if isinstance(node, Symbol):
        latex = symbol_latex(node.name)
        is_compound = latex.startswith((r"\frac", r"\Delta ")) or latex.endswith("'")
        return Printed(latex, Binding.POWER if is_compound else Binding.ATOM)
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
            return _product(parts)
        case "div":
            return Printed(rf"\frac{{{parts[0].text}}}{{{parts[1].text}}}", Binding.POWER)
        case "pow":
            return _power(node, *parts)
        case "exp" if r"\frac" not in parts[0].text and node.arguments[0] != ONE:
            return Printed(f"e^{{{parts[0].text}}}", Binding.POWER)
        case "sqrt" | "cbrt":
            index = "[3]" if node.operation == "cbrt" else ""
            return Printed(rf"\sqrt{index}{{{parts[0].text}}}", Binding.POWER)
        case "abs" | "floor" | "ceil":
            return Printed(_fenced(parts[0].text, *_FENCES[node.operation]))
        case "ln" if is_a(node.arguments[0], "abs"):
            return Printed(rf"\ln{parts[0].text}", Binding.POWER)
        case "log":
            return _called(rf"\log_{{{parts[1].text}}}", parts[0])
        case "polygamma" if is_whole(node.arguments[0]):
            return _called(rf"\psi^{{({parts[0].text})}}", parts[1])
        case "lt" | "le" | "gt" | "ge" | "eq" | "ne":
            text = f"{parts[0].text} {_RELATIONS[node.operation]} {parts[1].text}"
            return Printed(text, Binding.COMPARISON)
        case "and":
            return _conjunction(node, parts)
        case "or":
            return Printed(r" \text{ or } ".join(part.text for part in parts), Binding.OR)
        case "piecewise":
            pairs = zip(parts[::2], parts[1::2], strict=True)
            rows = r" \\ ".join(f"{value.text} & {condition.text}" for value, condition in pairs)
            return Printed(rf"\begin{{cases}} {rows} \end{{cases}}", Binding.SUM)
        case operation:
            return _called(_FUNCTIONS.get(operation, rf"\operatorname{{{operation}}}"), *parts)
