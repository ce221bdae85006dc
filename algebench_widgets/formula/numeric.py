"""Evaluate a tree with NumPy. js/math/program.ts gives every operation the same meaning."""

from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algebench_widgets.formula import special
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.special import Array
from algebench_widgets.formula.tree import Node, Numeral, Symbol
from algebench_widgets.formula.walk import fold, usual_variable


def _divide(top: Array | float, bottom: Array) -> Array:
    return np.where(bottom == 0, np.nan, top / bottom)


def _ln(x: Array) -> Array:
    return np.where(x > 0, np.log(x), np.nan)


def _varying_power(base: Array, exponent: Array) -> Array:
    return np.where((base > 0) & ~np.isnan(exponent), base**exponent, np.nan)


def _piecewise(*parts: Array) -> Array:
    result = np.asarray(np.nan)
    for value, condition in zip(parts[-2::-2], parts[::-2], strict=True):
        result = np.where(condition, value, result)
    return result


def _across(pairwise: np.ufunc) -> Callable[..., Any]:
    return lambda *parts: reduce(pairwise, parts)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "pi": lambda: np.float64(np.pi),
    "e": lambda: np.float64(np.e),
    "true": lambda: np.True_,
    "add": _across(np.add),
    "mul": _across(np.multiply),
    "min": _across(np.minimum),
    "max": _across(np.maximum),
    "and": _across(np.logical_and),
    "or": _across(np.logical_or),
    "sub": np.subtract,
    "div": _divide,
    "pow": special.power,
    "varpow": _varying_power,
    "log": lambda x, base: _divide(_ln(x), _ln(base)),
    "mod": np.mod,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "eq": np.equal,
    "ne": lambda left, right: (left < right) | (left > right),
    "neg": np.negative,
    "not": np.logical_not,
    "sqrt": np.sqrt,
    "cbrt": np.cbrt,
    "abs": np.abs,
    "sign": np.sign,
    "floor": np.floor,
    "ceil": np.ceil,
    "exp": np.exp,
    "ln": _ln,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "cot": lambda x: _divide(1, np.tan(x)),
    "sec": lambda x: _divide(1, np.cos(x)),
    "csc": lambda x: _divide(1, np.sin(x)),
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "acot": lambda x: np.arctan2(1, x),
    "asec": lambda x: np.arccos(1 / x),
    "acsc": lambda x: np.arcsin(1 / x),
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "coth": lambda x: _divide(1, np.tanh(x)),
    "sech": lambda x: 1 / np.cosh(x),
    "csch": lambda x: _divide(1, np.sinh(x)),
    "asinh": np.arcsinh,
    "acosh": np.arccosh,
    "atanh": lambda x: np.where(np.abs(x) < 1, np.arctanh(x), np.nan),
    "erf": special.erf,
    "erfc": special.erfc,
    "gamma": special.gamma,
    "lambertw": special.lambertw,
    "lambertw_lower": special.lambertw_lower,
    "polygamma": special.polygamma,
    "piecewise": _piecewise,
}


class _Step(NamedTuple):
    node: Node
    inputs: list[int]  # the steps that computed its arguments
    symbols: frozenset[str]


class _Identity:
    """A cache key for a tree that costs nothing to hash."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def __hash__(self) -> int:
        return id(self.node)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.node is self.node


@lru_cache(maxsize=256)
def _steps(key: _Identity) -> list[_Step]:
    steps: list[_Step] = []

    def record(node: Node, inputs: list[int]) -> int:
        own = frozenset([node.name] if isinstance(node, Symbol) else [])
        steps.append(_Step(node, inputs, own.union(*(steps[index].symbols for index in inputs))))
        return len(steps) - 1

    fold(key.node, record)
    return steps


def evaluate(
    node: Node, values: Mapping[str, ArrayLike], variable: str | None = None
) -> NDArray[np.float64]:
    """The values of a tree, in the broadcast shape of `values`; NaN outside its real domain.

    An overflow is ±inf. A power whose exponent holds the swept variable needs a positive
    base. Left out, that variable is whichever is given as an array, else the usual one.
    """
    steps = _steps(_Identity(node))
    scope = {name: np.asarray(value, dtype=float) for name, value in values.items()}
    names = steps[-1].symbols
    if missing := names - scope.keys():
        raise FormulaError(f"There is no value for {', '.join(sorted(missing))}.")
    arrays = {name for name, value in scope.items() if value.ndim}
    swept = {variable} if variable else arrays or {usual_variable(tuple(names))}

    results: list[Any] = []
    with np.errstate(all="ignore"):
        for part, inputs, _ in steps:
            if isinstance(part, Numeral):
                results.append(np.float64(part.text))
            elif isinstance(part, Symbol):
                results.append(scope[part.name])
            else:
                varies = part.operation == "pow" and swept & steps[inputs[1]].symbols
                operate = OPERATIONS["varpow" if varies else part.operation]
                results.append(operate(*[results[index] for index in inputs]))
    shape = np.broadcast_shapes(*(scope[name].shape for name in arrays))
    return np.full(shape, results[-1], dtype=float)
