"""Random trees, and a way to compare two of them by value."""

from typing import get_args

import numpy as np

from algebench_widgets.formula import Numeral, Operation, Symbol, apply, evaluate, symbols_of
from algebench_widgets.formula.validate import takes

# fmt: off
NAMES = [
    "x", "x", "x", "x", "x", "x", "t", "a", "d", "f", "E", "I", "i", "v_0", "k_B", "v_drag", "a_xy",
    "omega", "gamma", "Gamma", "lambda", "Delta", "Delta_v", "u_prime", "x_dot", "dv_dt", "d2x_dt2",
    "mass", "ab", "half_life", "theta_0_prime", "x_alpha", "hbar", "psi", "sin", "x2",
]
# fmt: on
NUMERALS = ["0", "1", "1", "2", "2", "3", "4", "10", "0.5", "1.25", ".2", "1e-2", "2.5e1"]
COMPARISONS = ["lt", "le", "gt", "ge", "eq", "ne"]
UNARY = [name for name in get_args(Operation) if takes(name, 1) and name != "not"]
ARITHMETIC = ["add", "sub", "mul", "mul", "div", "div", "pow", "neg"]


def random_tree(rng, depth, names=NAMES, unary=UNARY):
    def part():
        return random_tree(rng, depth - rng.randint(1, 2), names, unary)

    def condition(levels=2):
        kind = rng.choice(["and", "or", "not", *COMPARISONS] if levels else COMPARISONS)
        if kind in COMPARISONS:
            return apply(kind, part(), part())
        return apply(kind, *(condition(levels - 1) for _ in range(1 if kind == "not" else 2)))

    roll = rng.random()
    if depth <= 0:
        if roll < 0.1:
            return apply(rng.choice(["pi", "e"]))
        return Numeral(rng.choice(NUMERALS)) if roll < 0.45 else Symbol(rng.choice(names))
    if roll < 0.22:
        return apply(rng.choice(unary), part())
    if roll < 0.26:
        return apply(rng.choice(["min", "max", "log", "mod"]), part(), part())
    if roll < 0.29:
        otherwise = [part(), apply("true")] if rng.random() < 0.6 else []
        return apply("piecewise", part(), condition(), *otherwise)
    operation = rng.choice(ARITHMETIC)
    count = 1 if operation == "neg" else rng.randint(2, 3) if takes(operation, 3) else 2
    return apply(operation, *(part() for _ in range(count)))


def sample_values(tree):
    values = {name: 0.4137 + 0.2713 * index for index, name in enumerate(symbols_of(tree))}
    return values | {"x": np.array([-2.3171, -0.6113, 0.3719, 1.4327, 2.6153])}


def same_values(first, second):
    values = sample_values(first)
    return symbols_of(first) == symbols_of(second) and np.allclose(
        evaluate(first, values), evaluate(second, values), rtol=1e-7, equal_nan=True
    )
