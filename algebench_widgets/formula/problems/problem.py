"""The four kinds of problem, and how each is typeset."""

from collections.abc import Callable
from typing import Literal

from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.printing.latex import symbol_latex, to_latex
from algebench_widgets.formula.tree import Node
from algebench_widgets.formula.walk import symbols_of
from algebench_widgets.records import Record

Infinity = Literal["+inf", "-inf"]
Place = Node | Infinity
Side = Literal["both", "left", "right"]
Printer = Callable[[Node], str]


class _Problem(Record, frozen=True, tag_field="kind"):
    tree: Node
    variable: str

    @property
    def places(self) -> tuple[Place, ...]:
        """The bounds, or the point."""
        return ()

    @property
    def parameters(self) -> tuple[str, ...]:
        trees = [self.tree, *(place for place in self.places if not isinstance(place, str))]
        return tuple(sorted({name for t in trees for name in symbols_of(t)} - {self.variable}))


class Antiderivative(_Problem, frozen=True, tag="antiderivative"):
    def latex(self, write: Printer = to_latex) -> str:
        return rf"\int {_operand(self.tree, write)} \, d{symbol_latex(self.variable)}"


class Definite(_Problem, frozen=True, tag="definite"):
    """A bound may be a symbol, even the variable's own letter."""

    lower: Place
    upper: Place

    @property
    def places(self) -> tuple[Place, ...]:
        return self.lower, self.upper

    def latex(self, write: Printer = to_latex) -> str:
        bounds = f"_{{{place_latex(self.lower)}}}^{{{place_latex(self.upper)}}}"
        return rf"\int{bounds} {_operand(self.tree, write)} \, d{symbol_latex(self.variable)}"


class Derivative(_Problem, frozen=True, tag="derivative"):
    """Of `tree`; or, if `integral` is set, of that integral, and `tree` is its integrand."""

    order: int = 1
    at: Node | None = None
    integral: Definite | Antiderivative | None = None

    @property
    def places(self) -> tuple[Place, ...]:
        return (*([self.at] if self.at else []), *(self.integral.places if self.integral else ()))

    @property
    def parameters(self) -> tuple[str, ...]:
        dummy = self.integral.variable if self.integral else None
        return tuple(name for name in super().parameters if name != dummy)

    def latex(self, write: Printer = to_latex) -> str:
        x, order = symbol_latex(self.variable), f"^{{{self.order}}}" * (self.order > 1)
        body = f" {self.integral.latex()}" if self.integral else rf"\left[{write(self.tree)}\right]"
        text = rf"\frac{{d{order}}}{{d{x}{order}}}{body}"
        return rf"\left.{text}\right|_{{{x} = {place_latex(self.at)}}}" if self.at else text


class LimitProblem(_Problem, frozen=True, tag="limit"):
    point: Place
    side: Side = "both"

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.point,)

    @property
    def approach_latex(self) -> str:
        point = place_latex(self.point)
        if self.side != "both":
            is_compound = not isinstance(self.point, str) and is_a(self.point, "add", "sub", "div")
            point = f"({point})" if is_compound else f"{{{point}}}" if "^" in point else point
            point += "^{+}" if self.side == "right" else "^{-}"
        return rf"{symbol_latex(self.variable)} \to {point}"

    def latex(self, write: Printer = to_latex) -> str:
        return rf"\lim_{{{self.approach_latex}}} {_operand(self.tree, write)}"


Problem = Antiderivative | Definite | Derivative | LimitProblem


def place_latex(place: Place) -> str:
    if isinstance(place, str):
        return r"\infty" if place == "+inf" else r"-\infty"
    if is_a(place, "div") and not any(is_a(part, "add", "sub") for part in place.arguments):
        top, bottom = place.arguments
        if not is_a(bottom, "mul", "div", "neg"):  # a stacked fraction is too small in a bound
            return f"{to_latex(top)}/{to_latex(bottom)}"
    return to_latex(place)


def _operand(tree: Node, write: Printer) -> str:
    return rf"\left({write(tree)}\right)" if is_a(tree, "add", "sub", "neg") else write(tree)
