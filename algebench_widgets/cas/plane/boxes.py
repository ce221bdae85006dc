"""Interval arithmetic on arrays: bounds on a tree over many boxes of the plane at once.

Bounds are NaN where the tree is undefined all over a box. Rounding is allowed for by a margin,
not tracked, so what rests on this is "numeric" and not proved.
"""

from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from algebench_widgets.formula import Apply, Node, Symbol, evaluate, exact_value, symbols_of
from algebench_widgets.formula.numeric import OPERATIONS

Floats = NDArray[np.float64]
Bounds = tuple[Floats, Floats]

_RISING = {
    "exp": (-np.inf, np.inf), "atan": (-np.inf, np.inf), "sinh": (-np.inf, np.inf),
    "tanh": (-np.inf, np.inf), "asinh": (-np.inf, np.inf), "erf": (-np.inf, np.inf),
    "cbrt": (-np.inf, np.inf), "sign": (-np.inf, np.inf), "floor": (-np.inf, np.inf),
    "ceil": (-np.inf, np.inf), "sqrt": (0, np.inf), "ln": (5e-324, np.inf), "asin": (-1, 1),
    "acosh": (1, np.inf),
}  # fmt: skip
_MARGIN = 1e-15


def bounds_of(tree: Node, box: Mapping[str, Bounds]) -> Bounds:
    with np.errstate(all="ignore"):
        return _bounds(tree, box)


def _bounds(tree: Node, box: Mapping[str, Bounds]) -> Bounds:
    if isinstance(tree, Symbol):
        return box[tree.name]
    if not symbols_of(tree):
        return (evaluate(tree, {}),) * 2
    assert isinstance(tree, Apply)
    if tree.operation == "piecewise":
        return _piecewise(tree, box)
    parts = [_bounds(argument, box) for argument in tree.arguments]
    lo, hi = _power(tree, *parts) if tree.operation == "pow" else _apply(tree.operation, parts)
    is_undefined = reduce(np.logical_or, (np.isnan(part[0]) for part in parts))
    lo, hi = lo * (1 - _MARGIN * np.sign(lo)), hi * (1 + _MARGIN * np.sign(hi))
    return np.where(is_undefined, np.nan, lo), np.where(is_undefined, np.nan, hi)


def _apply(operation: str, parts: list[Bounds]) -> Bounds:
    u = parts[0]
    if operation in _RISING:
        least, most = _RISING[operation]
        is_outside = (u[1] < least) | (u[0] > most)
        lo, hi = (OPERATIONS[operation](np.clip(end, least, most)) for end in u)
        return np.where(is_outside, np.nan, lo), np.where(is_outside, np.nan, hi)
    if operation in _PAIRWISE:
        return reduce(_PAIRWISE[operation], parts)
    if operation in _UNARY:
        return _UNARY[operation](u)
    return np.full_like(u[0], -np.inf), np.full_like(u[0], np.inf)


def _negated(u: Bounds) -> Bounds:
    return -u[1], -u[0]


def _sum(u: Bounds, v: Bounds) -> Bounds:
    return np.fmax(u[0] + v[0], -np.inf), np.fmin(u[1] + v[1], np.inf)


def _product(u: Bounds, v: Bounds) -> Bounds:
    corners = [np.where((a == 0) | (b == 0), 0, a * b) for a in u for b in v]
    return reduce(np.minimum, corners), reduce(np.maximum, corners)


def _reciprocal(u: Bounds) -> Bounds:
    lo, hi = u
    straddles = (lo < 0) & (hi > 0)
    return (
        np.where(straddles | (hi == 0), -np.inf, 1 / hi),
        np.where(straddles | (lo == 0), np.inf, 1 / lo),
    )


def _size(u: Bounds) -> Bounds:
    return np.maximum(np.maximum(u[0], -u[1]), 0), np.maximum(-u[0], u[1])


def _cosine(u: Bounds) -> Bounds:
    def passes(angle: float) -> NDArray[np.bool_]:
        return np.floor((u[1] - angle) / (2 * np.pi)) >= np.ceil((u[0] - angle) / (2 * np.pi))

    ends = np.cos(u[0]), np.cos(u[1])
    lo, hi = np.minimum(*ends) - _MARGIN, np.maximum(*ends) + _MARGIN
    return np.where(passes(np.pi), -1, lo), np.where(passes(0), 1, hi)


def _sine(u: Bounds) -> Bounds:
    return _cosine((u[0] - np.pi / 2, u[1] - np.pi / 2))


def _power(tree: Apply, base: Bounds, exponent: Bounds) -> Bounds:
    power = exact_value(tree.arguments[1])
    if power is None:
        return _apply("exp", [_product(exponent, _apply("ln", [base]))])
    # 1/cos² is never small, though 1/cos is unbounded both ways.
    inner = tree.arguments[0]
    size = _size(base) if power.numerator % 2 == 0 else base
    if power.denominator % 2 == 0:
        size = _apply("sqrt", [base])
        power *= 2
    elif isinstance(inner, Apply) and inner.operation in ("sec", "csc") and size is not base:
        size = np.maximum(size[0], 1), size[1]
    lo, hi = (np.sign(end) * np.abs(end) ** float(abs(power)) for end in size)
    return _reciprocal((lo, hi)) if power < 0 else (lo, hi)


def _piecewise(tree: Apply, box: Mapping[str, Bounds]) -> Bounds:
    """The hull of every branch, whichever conditions hold."""
    branches = [_bounds(branch, box) for branch in tree.arguments[::2]]
    return reduce(np.fmin, (b[0] for b in branches)), reduce(np.fmax, (b[1] for b in branches))


_PAIRWISE: dict[str, Callable[[Bounds, Bounds], Bounds]] = {
    "add": _sum,
    "sub": lambda u, v: _sum(u, _negated(v)),
    "mul": _product,
    "div": lambda u, v: _product(u, _reciprocal(v)),
    "min": lambda u, v: (np.minimum(u[0], v[0]), np.minimum(u[1], v[1])),
    "max": lambda u, v: (np.maximum(u[0], v[0]), np.maximum(u[1], v[1])),
}
_UNARY: dict[str, Callable[[Bounds], Bounds]] = {
    "neg": _negated,
    "abs": _size,
    "sin": _sine,
    "cos": _cosine,
    "sec": lambda u: _reciprocal(_cosine(u)),
    "csc": lambda u: _reciprocal(_sine(u)),
    "tan": lambda u: _product(_sine(u), _reciprocal(_cosine(u))),
    "cot": lambda u: _product(_cosine(u), _reciprocal(_sine(u))),
    "cosh": lambda u: (np.cosh(_size(u)[0]), np.cosh(_size(u)[1])),
    "acos": lambda u: _sum((np.asarray(np.pi / 2),) * 2, _negated(_apply("asin", [u]))),
}
