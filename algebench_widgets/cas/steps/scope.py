"""A variable and the parameters' values: all that is needed to read, write and evaluate a tree."""

from collections.abc import Mapping

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.terms import ONE, Term, X, make, mul, num, total
from algebench_widgets.cas.function.branch import Branch, Place, Undefined
from algebench_widgets.cas.function.function import Function, as_rational
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.steps.expressions import call, merged, raised
from algebench_widgets.cas.steps.layout import Layout
from algebench_widgets.cas.unknown import NO_METHOD
from algebench_widgets.formula import (
    Apply,
    Formula,
    Node,
    Symbol,
    derivative,
    split_restriction,
    symbols_of,
)
from algebench_widgets.formula.algebra.structure import factors, is_negated, mentions, terms
from algebench_widgets.formula.build import is_condition
from algebench_widgets.formula.walk import size_of

_ARITHMETIC = ("add", "sub", "neg", "mul", "div", "ln")
_ROOTS = {"sqrt": 2, "cbrt": 3}


class Scope:
    def __init__(self, variable: str, values: Mapping[str, float], decimals: bool = False) -> None:
        self.variable, self.values, self.decimals = variable, dict(values), decimals
        self.symbols = {
            name: make("param", number=as_rational(value), data=name)
            for name, value in values.items()
        } | {variable: X}
        self._spellings: dict[Term, Node] = {}
        self._layout = Layout(variable, self._spellings, decimals)
        self._trees: dict[Term, Node] = {}
        self._slopes: dict[Term, Term] = {}
        self._functions: dict[tuple[Node, tuple[float, float] | None], Function] = {}
        self._branches: dict[tuple[Node, Term | None], Term | None] = {}
        self._taken = {variable, *values}

    def with_variable(self, *preferred: str) -> "Scope":
        """A scope whose variable is the first of these letters that is not yet in use."""
        spare = (f"{preferred[0]}_{n}" for n in range(1, len(self._taken) + 2))
        name = next(name for name in (*preferred, *spare) if name not in self._taken)
        scope = Scope(name, self.values, self.decimals)
        scope._taken |= self._taken
        return scope

    def spell_like(self, tree: Node) -> None:
        """From now on, write each tidy sum in this tree as it stands there."""
        if isinstance(tree, Apply) and mentions(tree, self.variable):
            for argument in tree.arguments:
                self.spell_like(argument)
            if tree.operation in ("add", "sub") and (term := self.term(tree)).op == "add":
                own = self._layout.tree(term, is_argument=True)
                if len(terms(own)) == len(terms(tree)) and size_of(tree) <= size_of(own):
                    self._spellings.setdefault(term, tree)

    def term(self, tree: Node) -> Term:
        """The tree as it is written, with no branch chosen."""
        if not isinstance(tree, Apply):
            return self.symbols[tree.name] if isinstance(tree, Symbol) else self.constant(tree)
        operation = tree.operation
        is_kept = operation in _ARITHMETIC or is_condition(tree) or mentions(tree, self.variable)
        if not is_kept:
            return self.constant(tree)
        if operation in ("mul", "div"):
            # Multiplied in one go, or the 2 of 2(x + 1)/(x + 1) would enter its bracket first.
            pairs = [(self.term(part), fmpq(side)) for side, part in factors(tree)]
            return merged(mul([*pairs, (num(-1 if is_negated(tree) else 1), fmpq(1))]))
        parts = [self.term(argument) for argument in tree.arguments]
        match operation:
            case "add":
                return total(parts)
            case "sub" | "neg":
                return total(parts[:-1]) - parts[-1]
            case "sqrt" | "cbrt":
                return raised(parts[0], ONE / num(_ROOTS[operation]))
            case "pow":
                return merged(raised(*parts))
            case "log":
                return call("ln", parts[0]) / call("ln", parts[1])
        return call(operation, parts[0]) if len(parts) == 1 else make(operation, tuple(parts))

    def tree(self, term: Term) -> Node:
        if term not in self._trees:
            self._trees[term] = self._layout.tree(term)
        return self._trees[term]

    def fraction(self, term: Term) -> Node:
        """With its rational factor as one denominator: (1 - cos 2x)/2."""
        return self._layout.tree(term, is_argument=True)

    def size(self, term: Term) -> int:
        return size_of(self.tree(term))

    def slope(self, term: Term) -> Term:
        if term not in self._slopes:
            body, _ = split_restriction(derivative(self.tree(term), self.variable))
            self._slopes[term] = self.term(body)
        return self._slopes[term]

    def constant(self, tree: Node) -> Term:
        """A tree without the variable. Raises Undecided if it has no real value."""
        if (value := self.branch(tree, AtPoint(ONE))) is None:
            raise Undecided(NO_METHOD)
        return value

    def branch(self, tree: Node, place: Place, **extra: Term) -> Term | None:
        """The smooth term that the tree equals at a place; None outside its domain."""
        try:
            return Branch(self.symbols | extra, place).read(tree)
        except Undefined:
            return None

    def near(self, tree: Node, x: Term) -> Term | None:
        """The branch at the point x, with the parameters' values put in."""
        if (tree, x) not in self._branches:
            term = self.branch(tree, AtPoint(x))
            self._branches[tree, x] = term and numeric(term)
        return self._branches[tree, x]

    def value(self, tree: Node, x: Term) -> Term | None:
        """The tree at the point x, in terms of the parameters."""
        term = self.branch(tree, AtPoint(numeric(x)))
        return term and at(term, x)

    def function(self, tree: Node, window: tuple[float, float] | None = None) -> Function:
        if (tree, window) not in self._functions:
            formula = Formula("", tree, "", self.variable, symbols_of(tree))
            self._functions[tree, window] = Function(formula, self.values, window)
        return self._functions[tree, window]
