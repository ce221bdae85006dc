"""Implicit differentiation and related rates, in steps.

Each line is an equation in the letters and their rates. It is checked against difference quotients
of the equation as it was typed, at points and rates that are special to nothing.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import Any

import numpy as np

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import approx, sign
from algebench_widgets.cas.plane.numbers import value_of, written
from algebench_widgets.cas.steps.solution import Answer, Result, Rule, Step, Working
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import (
    Apply,
    Node,
    Symbol,
    apply,
    derivative,
    evaluate,
    expanded,
    fold,
    number,
    simplified,
    substitute,
    symbol_latex,
    symbols_of,
    to_latex,
)
from algebench_widgets.formula.algebra.simplify import normal_form
from algebench_widgets.formula.algebra.structure import factors, mentions, product, terms, total
from algebench_widgets.formula.build import ONE, ZERO, is_a, signed
from algebench_widgets.formula.plane.curve import rate_latex, slope_of
from algebench_widgets.formula.plane.rates import ImplicitDerivative

_TRIALS = 400
# Where rounding swamps a term, two quotients can agree with each other and both be wrong.
_AGREEMENT = 0.97


def solve_implicit(problem: ImplicitDerivative, values: Mapping[str, float]) -> Result:
    """Raises Undecided if a line fails its check."""
    return _Solver(problem).result(values)


class _Solver:
    def __init__(self, problem: ImplicitDerivative) -> None:
        self.problem, self.by = problem, problem.variable
        self.rates = {name: Symbol(f"d{name}_d{self.by}") for name in problem.moving}
        self.wanted = self.rates[problem.dependent]
        chance = np.random.default_rng(0)
        names = {*symbols_of(problem.difference), self.by, *(r.name for r in self.rates.values())}
        sizes = np.repeat([0.3, 1, 3, 30], _TRIALS // 4)
        self.trials = {name: sizes * chance.uniform(-1, 2, _TRIALS) for name in sorted(names)}
        self.speeds = {self.by: 1.0} | {n: self.trials[r.name] for n, r in self.rates.items()}

    def _latex(self, tree: Node) -> str:
        def rate_last(part: Node, inner: list[Node]) -> Node:
            if is_a(part, "mul"):
                inner = sorted(inner, key=lambda factor: factor in self.rates.values())
            return Apply(part.operation, tuple(inner)) if isinstance(part, Apply) else part

        text = to_latex(fold(tree, rate_last))
        for name, rate in self.rates.items():
            text = text.replace(symbol_latex(rate.name), rate_latex(name, self.by))
        return text

    def _step(self, rule: Rule, left: str, right: str, asides: tuple[Working, ...] = ()) -> Step:
        line = f"{left} = {right}"
        slots = {
            "variable": symbol_latex(self.by),
            "moving": ", ".join(map(symbol_latex, self.problem.moving)),
            "rate": self._latex(self.wanted),
        }
        return Step(rule, line, line, None, slots, asides=asides)

    def _operator(self, tree: Node) -> str:
        return rf"\frac{{d}}{{d{symbol_latex(self.by)}}}\left[{to_latex(tree)}\right]"

    def _parts(self, term: Node) -> Iterator[tuple[int, Node]]:
        """The terms of its derivative, each with the rate of the letter that it comes from."""
        rates: dict[str, Node] = {self.by: ONE, **self.rates}
        for name, rate in rates.items():
            for side, part in terms(slope_of(term, name)):
                if part != ZERO:
                    yield side, product([(1, part), (1, rate)])

    def _differentiated(self, tree: Node) -> Node:
        parts = [(a * b, part) for a, term in terms(tree) for b, part in self._parts(term)]
        found = total(parts) if parts else ZERO
        self._check(self._quotient(tree, self.speeds), evaluate(found, self.trials))
        return found

    def _quotient(self, tree: Node, speeds: Mapping[str, Any]) -> np.ndarray:
        """NaN wherever two difference quotients disagree, as beside a pole."""

        def moved(by: float) -> np.ndarray:
            return evaluate(tree, {n: v + by * speeds.get(n, 0) for n, v in self.trials.items()})

        with np.errstate(all="ignore"):
            coarse, fine = ((moved(h) - moved(-h)) / (2 * h) for h in (1.7e-5, 1e-5))
            return np.where(np.isclose(coarse, fine, 1e-8, 0), fine, np.nan)

    @staticmethod
    def _check(truth: np.ndarray, claimed: np.ndarray) -> None:
        truth, claimed, _ = np.broadcast_arrays(truth, claimed, np.empty(_TRIALS))
        known = np.isfinite(truth)
        agrees = np.isclose(truth[known], claimed[known], 1e-5, 1e-9)
        if len(agrees) < 3 or agrees.mean() < _AGREEMENT:
            raise Undecided

    def _asides(self) -> Iterator[Working]:
        """One for each term that needs more than the rate itself."""
        for _, term in (*terms(self.problem.tree), *terms(self.problem.right)):
            varying = [
                (side, part)
                for side, part in factors(term)
                if any(mentions(part, name) for name in (self.by, *self.rates))
            ]
            is_plain = len(varying) == 1 and varying[0][0] > 0 and isinstance(varying[0][1], Symbol)
            if not is_plain and any(mentions(term, name) for name in self.rates):
                rule: Rule = "implicit_product" if len(varying) > 1 else "implicit_chain"
                line = f"= {self._latex(self._differentiated(term))}"
                step = Step(rule, f"{self._operator(term)} {line}", line, None)
                yield Working(self._operator(term), (step,))

    def result(self, values: Mapping[str, float]) -> Result:
        problem, wanted = self.problem, self._latex(self.wanted)
        sides = problem.tree, problem.right
        left, right = map(self._differentiated, sides)
        whole = apply("sub", left, right)
        below = slope_of(whole, self.wanted.name)
        above = expanded(apply("neg", substitute(whole, {self.wanted.name: ZERO})), powers=False)
        if below == ZERO:
            raise Undecided
        if all(side < 0 for side, _ in terms(below)):
            above, below = (expanded(apply("neg", part), powers=False) for part in (above, below))
        above, below = _positive_first(above), _positive_first(below)
        collected = product([(1, below), (1, self.wanted)])
        answer = fraction = _over(above, below)
        steps = [
            self._step("both_sides", self._operator(problem.tree), self._operator(problem.right)),
            self._step("each_term", self._latex(left), self._latex(right), tuple(self._asides())),
        ]
        if (left, right) != (collected, above):
            steps.append(self._step("collect_rate", self._latex(collected), self._latex(above)))
        if below != ONE:
            steps.append(self._step("solve_for_rate", wanted, self._latex(fraction)))
            if (answer := _lowest_terms(above, below)) != fraction:
                steps.append(self._step("simplify", wanted, self._latex(answer)))
        own = {problem.dependent: 1.0}
        others = {name: speed for name, speed in self.speeds.items() if name not in own}
        with np.errstate(all="ignore"):
            truth = -self._quotient(problem.difference, others) / self._quotient(
                problem.difference, own
            )
        for claimed in (fraction, answer):
            self._check(truth, evaluate(claimed, self.trials))
        return self._finished(answer, below, steps, values)

    def _finished(
        self, answer: Node, below: Node, steps: list[Step], values: Mapping[str, float]
    ) -> Result:
        problem = self.problem
        given = dict(problem.point) | {self.rates[n].name: rate for n, rate in problem.rates}
        equation, divisor, put = (substitute(t, given) for t in (problem.difference, below, answer))
        conditions = [apply("ne", simplified(divisor), ZERO)] if symbols_of(divisor) else []
        if problem.point and symbols_of(equation):
            sides = (simplified(substitute(side, given)) for side in (problem.tree, problem.right))
            if set(symbols_of(equation)) <= {*problem.parameters, *symbols_of(put)}:
                conditions.insert(0, apply("eq", *sides))
        elif problem.point and ((gap := value_of(equation)) is None or sign(gap)):
            return Result(problem, unknown=Unknown("off_curve"))
        if problem.point and not self._is_regular(divisor):
            return Result(problem, None, Unknown("rate_not_fixed"), Working("", tuple(steps)))
        tree = simplified(put) if given else answer
        if not symbols_of(tree) and (value := value_of(tree)) is not None:
            tree = written(value).tree or tree
        if given:
            shown = self._latex(put)
            shown += "" if shown == to_latex(tree) else f" = {to_latex(tree)}"
            steps.append(self._step("known_values", self._latex(self.wanted), shown))
        is_function = set(symbols_of(tree)) - set(problem.parameters) or not given
        size = None
        if not is_function:
            value = value_of(
                substitute(tree, dict.fromkeys(problem.parameters, 1.0) | dict(values))
            )
            size = None if value is None else approx(value)
        found = Answer("function" if is_function else "number", to_latex(tree), size, tree)
        return Result(problem, found, None, Working("", tuple(steps)), tuple(conditions))

    def _is_regular(self, divisor: Node) -> bool:
        """Whether the equation is smooth at the point, and does fix the rate there."""
        problem = self.problem
        for name in (self.by, *self.rates):
            slope = substitute(derivative(problem.difference, name), dict(problem.point))
            if not symbols_of(slope) and value_of(slope) is None:
                return False
        return bool(symbols_of(divisor) or ((size := value_of(divisor)) and sign(size)))


def _positive_first(tree: Node) -> Node:
    """6y - 3x², not -3x² + 6y."""
    return total(sorted(terms(tree), key=lambda term: term[0] < 0))


def _over(above: Node, below: Node) -> Node:
    if below == ONE:
        return above
    if all(side < 0 for side, _ in terms(above)):
        return signed(True, apply("div", total([(1, part) for _, part in terms(above)]), below))
    return apply("div", above, below)


def _lowest_terms(above: Node, below: Node) -> Node:
    """Without the number that divides every term, or the factors that two products share."""
    if not is_a(above, "add", "sub") and not is_a(below, "add", "sub"):
        return simplified(apply("div", above, below))
    weights = [term.coefficient for part in (above, below) for term in normal_form(part)]
    common = Fraction(gcd(*(w.numerator for w in weights)), lcm(*(w.denominator for w in weights)))
    if common == 1:
        return _over(above, below)
    scaled = (expanded(apply("mul", number(1 / common), p), powers=False) for p in (above, below))
    return _over(*map(_positive_first, scaled))
