"""An expression along one variable, with every other symbol pinned."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algebench_widgets.formula import Node, evaluate

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Curve:
    tree: Node
    variable: str
    values: Mapping[str, float]

    def __call__(self, xs: ArrayLike) -> Floats:
        """The heights at `xs`: NaN where the expression is undefined."""
        return evaluate(self.tree, {**self.values, self.variable: xs}, self.variable)

    def at(self, x: float) -> float:
        return float(self(x))

    def finite_over(self, lo: float, hi: float, samples: int) -> Floats:
        """The finite heights among evenly spaced samples."""
        heights = self(np.linspace(lo, hi, samples))
        return heights[np.isfinite(heights)]

    def of(self, tree: Node) -> "Curve":
        """Another expression, along the same variable and at the same values."""
        return replace(self, tree=tree)
