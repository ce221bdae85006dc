"""The four kinds of plane curve, and how each is typeset."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec.structs import asdict, replace

from algebench_widgets.formula.algebra.simplify import unrestricted
from algebench_widgets.formula.algebra.structure import mentions, restricted
from algebench_widgets.formula.build import ZERO, apply
from algebench_widgets.formula.differentiate import derivative
from algebench_widgets.formula.printing.latex import symbol_latex, to_latex
from algebench_widgets.formula.tree import Node, Symbol
from algebench_widgets.formula.walk import substitute, symbols_of
from algebench_widgets.records import Record

CurveKind = Literal["implicit", "parametric", "polar", "slope_field"]


def slope_of(tree: Node, variable: str) -> Node:
    """The derivative as a student writes it. The tree itself says where that holds."""
    return unrestricted(derivative(tree, variable))


def rate_latex(name: str, variable: str) -> str:
    return rf"\frac{{d{symbol_latex(name)}}}{{d{symbol_latex(variable)}}}"


class _Curve(Record, frozen=True, kw_only=True, tag_field="kind"):
    # The names of the level axis and the upright one.
    axes: tuple[str, str] = ("x", "y")

    @property
    def trees(self) -> tuple[Node, ...]:
        raise NotImplementedError

    @property
    def variables(self) -> tuple[str, ...]:
        """The names that have no slider."""
        return self.axes

    @property
    def parameters(self) -> tuple[str, ...]:
        names = {name for tree in self.trees for name in symbols_of(tree)}
        return tuple(sorted(names - set(self.variables)))

    def at_values(self, values: Mapping[str, float]) -> Self:
        """With numbers in place of its parameters."""

        def put(part: object) -> object:
            if isinstance(part, tuple):
                return tuple(map(put, part))
            return substitute(part, values) if isinstance(part, Node) else part

        return replace(self, **{name: put(part) for name, part in asdict(self).items()})


class Implicit(_Curve, frozen=True, tag="implicit"):
    """The points at which `left` equals `right`, and any `condition` holds."""

    left: Node
    right: Node
    condition: Node | None = None

    @property
    def difference(self) -> Node:
        return self.left if self.right == ZERO else apply("sub", self.left, self.right)

    @property
    def tree(self) -> Node:
        """Zero on the curve, and undefined where the condition fails."""
        return restricted(self.difference, self.condition)

    @property
    def trees(self) -> tuple[Node, ...]:
        return (self.tree,)

    @property
    def gradient(self) -> tuple[Node, Node]:
        return slope_of(self.difference, self.axes[0]), slope_of(self.difference, self.axes[1])

    def latex(self) -> str:
        where = rf",\quad {to_latex(self.condition)}" if self.condition else ""
        return f"{to_latex(self.left)} = {to_latex(self.right)}{where}"


class _Path(_Curve, frozen=True, kw_only=True):
    variable: str
    # None where no range was given.
    over: tuple[Node, Node] | None = None

    @property
    def variables(self) -> tuple[str, ...]:
        return (self.variable,)

    @property
    def position(self) -> tuple[Node, Node]:
        raise NotImplementedError

    @property
    def velocity(self) -> tuple[Node, Node]:
        x, y = self.position
        return slope_of(x, self.variable), slope_of(y, self.variable)

    @property
    def trees(self) -> tuple[Node, ...]:
        return (*self.position, *(self.over or ()))

    def _range_latex(self) -> str:
        if self.over is None:
            return ""
        lo, hi = map(to_latex, self.over)
        return rf",\quad {lo} \le {symbol_latex(self.variable)} \le {hi}"


class Parametric(_Path, frozen=True, tag="parametric"):
    x: Node
    y: Node

    @property
    def position(self) -> tuple[Node, Node]:
        return self.x, self.y

    def latex(self) -> str:
        return rf"x = {to_latex(self.x)},\quad y = {to_latex(self.y)}{self._range_latex()}"


class Polar(_Path, frozen=True, tag="polar"):
    r: Node

    @property
    def position(self) -> tuple[Node, Node]:
        angle = Symbol(self.variable)
        return apply("mul", self.r, apply("cos", angle)), apply("mul", self.r, apply("sin", angle))

    def latex(self) -> str:
        return f"r = {to_latex(self.r)}{self._range_latex()}"


class SlopeField(_Curve, frozen=True, tag="slope_field"):
    """y′ = `rate`. `starts` are the initial values that were typed with it."""

    rate: Node
    starts: tuple[tuple[Node, Node], ...] = ()

    @property
    def trees(self) -> tuple[Node, ...]:
        return (self.rate,)

    @property
    def is_autonomous(self) -> bool:
        return not mentions(self.rate, self.axes[0])

    def latex(self) -> str:
        return f"{rate_latex(self.axes[1], self.axes[0])} = {to_latex(self.rate)}"


Path = Parametric | Polar
Curve = Implicit | Parametric | Polar | SlopeField


def kind_of(curve: Curve) -> CurveKind:
    return curve.__struct_config__.tag  # type: ignore[return-value]
