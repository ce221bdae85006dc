"""Explanations that name the part of the formula which causes a feature."""

import math
from collections.abc import Iterator

import numpy as np

from algebench_widgets import cas
from algebench_widgets.cas.number import Number
from algebench_widgets.formula import (
    Apply,
    Node,
    Operation,
    apply,
    number,
    simplified,
    symbols_of,
    to_latex,
)
from algebench_widgets.quiz.fairness import is_disputed
from algebench_widgets.quiz.framing import Samples
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.writing.phrases import a, at, short_latex, spelt_for_sign

_DIVISORS: dict[Operation, Operation] = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin"}
_ALGEBRAIC = ("add", "sub", "neg", "mul", "div", "pow", "sqrt", "cbrt", "abs")


def parts_of(node: Node) -> Iterator[Apply]:
    """Outermost first."""
    queue = [node]
    for part in queue:
        if isinstance(part, Apply):
            yield part
            queue.extend(part.arguments)


def _vanishes(subject: Subject, node: Node, x: float) -> bool:
    step = 1e-4 * (abs(x) or subject.width)
    left, here, right = np.abs(subject.sample(node, [x - step, x, x + step]))
    return subject.variable in symbols_of(node) and bool(here <= 1e-6 * np.fmax(left, right))


def is_zero_over_zero(subject: Subject, x: float) -> bool:
    quotients = (part for part in parts_of(subject.body) if part.operation == "div")
    return any(all(_vanishes(subject, side, x) for side in part.arguments) for part in quotients)


def why_zero(subject: Subject, place: Number) -> str:
    node, role = subject.body, ""
    while isinstance(node, Apply) and node.operation in ("neg", "mul", "div"):
        factors = node.arguments[:1] if node.operation == "div" else node.arguments
        culprit = next((part for part in factors if _vanishes(subject, part, place.approx)), None)
        if culprit is None:
            break
        role = {"div": "numerator", "mul": "factor"}.get(node.operation, role)
        node = culprit
    if role and (latex := short_latex(node)):
        return f"The {role} ${latex}$ is zero at {at(subject, place)}, and so is the whole formula."
    equation = short_latex(subject.body) or f"{subject.f}({subject.x})"
    return f"{at(subject, place)} solves the equation ${equation} = 0$."


def why_turning(subject: Subject, point: cas.Point) -> str:
    signs = "positive to negative" if point.kind == "maximum" else "negative to positive"
    turn = (
        "stops rising and starts to fall"
        if point.kind == "maximum"
        else "stops falling and starts to rise"
    )
    place = at(subject, point.location.tidied)
    if point.shape != "smooth":
        return (
            f"The slope has no value at {place}, but goes from {signs} across it: "
            f"the curve {turn} at a sharp point."
        )
    return (
        f"{spelt_for_sign(subject, 1)} is zero at {place}, and changes from {signs} there: "
        f"the curve {turn}."
    )


def why_inflection(subject: Subject, place: Number) -> str:
    return (
        f"{spelt_for_sign(subject, 2)} changes sign at {at(subject, place)}, "
        "so the curve starts to bend the other way."
    )


def _undefined_part(subject: Subject, x: float) -> str:
    for part in parts_of(subject.body):
        if part.operation == "div" and _vanishes(subject, part.arguments[1], x):
            top, bottom = part.arguments
            below = f"the denominator ${to_latex(bottom)}$"
            if _vanishes(subject, top, x):
                return rf"both the numerator and {below} are zero"
            finite = math.isfinite(subject.sample(top, x))
            return f"{below} is zero" + (" but the numerator is not" if finite else "")
        if part.operation in ("ln", "log") and _vanishes(subject, part.arguments[0], x):
            return f"${to_latex(part)}$ asks for the logarithm of zero"
        if part.operation in _DIVISORS:
            divisor = Apply(_DIVISORS[part.operation], part.arguments)
            if _vanishes(subject, divisor, x):
                return f"${to_latex(part)}$ divides by ${to_latex(divisor)}$, which is zero"
    return ""


def _approach(limit: cas.OneSidedLimit | None) -> str | None:
    if limit and limit.value:
        return f"close in on ${limit.value.tidied.shown}$"
    words = {"+inf": "rise without bound", "-inf": "fall without bound", "none": "never settle"}
    return words.get(limit.kind) if limit else None


def _heading(limit: cas.OneSidedLimit | None) -> float | str | None:
    """What the values do on one side, to compare with the other."""
    if limit is None or limit.kind in ("outside_domain", "unresolved"):
        return None
    return limit.value.approx if limit.value else limit.kind


def why_break(subject: Subject, point: cas.Point) -> str:
    place = point.location.tidied
    cause = _undefined_part(subject, place.approx) if point.value is None else ""
    left, right = _approach(point.left), _approach(point.right)
    if _heading(point.left) == _heading(point.right):
        sides = f"from both sides the values {left or 'break off'}"
    else:
        named = [
            f"{how} from the {side}" for side, how in (("left", left), ("right", right)) if how
        ]
        sides = f"the values {', but '.join(named)}"
    opening = (
        f"At {at(subject, place)}, {cause}. Nearby," if cause else f"Near {at(subject, place)},"
    )
    name = "" if is_disputed(point) or point.kind == "oscillating" else f": {a(point.kind)}"
    return f"{opening} {sides}{name}."


def far_behaviour(subject: Subject, toward: str) -> str | None:
    """The formula with its negligible terms struck out, if that is simpler and agrees far away."""
    edge = math.copysign(subject.width + max(map(abs, subject.x_range)), float(toward))
    for xs in (edge * np.array([1e4, 1e5]), edge * np.array([5.0, 10.0])):
        true = subject.sample(subject.tree, xs)
        if not (np.isfinite(true) & (true != 0)).all():
            continue
        leading = simplified(_leading(subject, xs))
        agrees = np.allclose(subject.sample(leading, xs), true, rtol=1e-2, atol=0)
        latex = short_latex(leading)
        if agrees and latex and leading != simplified(subject.body):
            return latex
    return None


def why_it_dies(subject: Subject, toward: str) -> str | None:
    """For a function that is known to tend to zero at this end."""
    node = subject.body
    if isinstance(node, Apply) and node.operation == "neg":
        node = node.arguments[0]
    if not isinstance(node, Apply) or node.operation not in ("mul", "div"):
        return None
    edge = math.copysign(subject.width + max(map(abs, subject.x_range)), float(toward))
    for position, part in enumerate(node.arguments):
        near, far = np.abs(subject.sample(part, edge * np.array([1.0, 1e4])))
        latex = short_latex(part)
        if latex and node.operation == "div" and position == 1 and near < far > 1e3:
            return f"the denominator ${latex}$ outgrows the numerator"
        if latex and node.operation == "mul" and far < 1e-3 * near:
            return f"the factor ${latex}$ dies away, and the rest cannot make up for it"
    return None


def _leading(subject: Subject, xs: Samples) -> Node:
    def prune(node: Node) -> Node:
        # Inside an exponent or a sine, a small term still matters.
        if not isinstance(node, Apply) or node.operation not in _ALGEBRAIC:
            return node
        if node.operation == "pow":
            fixed = subject.variable not in symbols_of(node.arguments[1])
            return apply("pow", prune(node.arguments[0]), node.arguments[1]) if fixed else node
        parts = [prune(part) for part in node.arguments]
        if node.operation in ("add", "sub"):
            sizes = np.array([np.abs(subject.sample(part, xs)) for part in parts])
            small = (sizes < 1e-3 * sizes.max(axis=0)).all(axis=1)
            parts = [number(0) if drop else part for part, drop in zip(parts, small, strict=True)]
        return Apply(node.operation, tuple(parts))

    return prune(subject.body)
