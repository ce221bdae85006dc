"""A sum of integrals along arcs: first as a decimal, then certified, and named if it can be."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

import numpy as np
from flint import arb, fmpq
from mpmath import pslq, workdps

from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import approx
from algebench_widgets.cas.algebra.terms import HALF, ONE, PI, ZERO, Term, num, total
from algebench_widgets.cas.forms.printing import to_tree
from algebench_widgets.cas.integrals.improper import UNCERTIFIED, Divergence, integral
from algebench_widgets.cas.integrals.pieces import window_for
from algebench_widgets.cas.plane.numbers import along, value_of, written
from algebench_widgets.cas.plane.report import Measure
from algebench_widgets.cas.plane.track import Arc
from algebench_widgets.cas.report import Number
from algebench_widgets.cas.steps.solver import integrated_by_rules, solve
from algebench_widgets.formula import Apply, Node, Numeral, bottom_up, evaluate, exact_value
from algebench_widgets.formula.problems import Antiderivative, Definite

# An arc, and the sign with which its integral counts.
Part = tuple[Arc, int]

_GAUSS = np.polynomial.legendre.leggauss(20)
_SOLVER_STEPS = 25_000
_ALGEBRAIC = ("add", "sub", "neg", "mul", "div", "pow", "sqrt", "abs", "sin", "cos", "pi")


def estimated(integrand: Node, variable: str, parts: Sequence[Part]) -> Measure:
    """By Gauss's rule on ever more panels, crowded towards the ends, until two sums agree."""

    def summed(panels: int) -> tuple[float, float]:
        shares = ((np.arange(panels)[:, None] + (_GAUSS[0] + 1) / 2) / panels).ravel()
        weights = np.tile(_GAUSS[1], panels) / panels * 3 * shares * (1 - shares)
        values = []
        for (a, b), side in parts:
            lo, width = approx(a), approx(b - a)
            ts = lo + width * shares**2 * (3 - 2 * shares)
            values.append(side * width * weights * evaluate(integrand, {variable: ts}))
        return float(np.sum(values)), float(np.sum(np.abs(values)))

    before = summed(3)[0]
    for panels in (8, 32, 128, 1024):
        value, size = summed(panels)
        if math.isfinite(size) and abs(value - before) <= 1e-9 * size:
            value = value if abs(value) > 1e-13 * size else 0.0
            return Measure(status="resolved", value=Number(value), certainty="numeric")
        before = value
    raise Undecided(UNCERTIFIED)


def worked_out(integrand: Node, variable: str, parts: Sequence[Part], rough: float) -> Measure:
    """In closed form, by the rules of integration. It must agree with the decimal."""
    with attempt(_SOLVER_STEPS):
        # Most lengths are elliptic integrals, on which SymPy would spend all the time there is.
        if integrated_by_rules(Antiderivative(integrand, variable)) is None:
            raise Undecided
        values = []
        for (lo, hi), side in parts:
            if lo.has_unnamed or hi.has_unnamed:
                raise Undecided
            answer = solve(Definite(integrand, variable, to_tree(lo), to_tree(hi)), {}).answer
            if not answer or not answer.tree or (value := value_of(answer.tree)) is None:
                raise Undecided
            values.append(value * side)
        exact = written(total(values))
        if exact.latex and math.isclose(exact.approx, rough, rel_tol=1e-8):
            return Measure(status="resolved", value=exact, certainty="exact")
    raise Undecided


def certified(integrand: Node, variable: str, parts: Sequence[Part]) -> Measure:
    ball = arb(0)
    for (lo, hi), side in parts:
        found = integral(along(integrand, variable, window_for(lo, hi)).function, lo, hi)
        if isinstance(found, Divergence):
            return Measure(status="resolved", lacks="bound")
        ball += found * side
    return Measure(status="resolved", value=Number(float(ball.mid())), certainty="certified")


def recognised(value: float, trees: Sequence[Node]) -> Number | None:
    """A short form, such as 8 or 2π + 3√3/2, that matches the decimal to twelve figures.

    It is only tried for low powers of waves and small numbers, which cannot hide a tiny rest.
    """
    parts = [part for tree in trees for part in bottom_up(tree)]
    operations = {part.operation for part in parts if isinstance(part, Apply)}
    sizes = [part.value for part in parts if isinstance(part, Numeral)]
    powers = [exact_value(p.arguments[1]) for p in parts if getattr(p, "operation", "") == "pow"]  # type: ignore[union-attr]
    if (
        not operations <= set(_ALGEBRAIC)
        or not operations & {"sin", "cos"}
        or any(max(size.numerator, size.denominator) > 100 for size in sizes)
        or any(power is None or abs(power) > 4 for power in powers)
        or not 1e-3 < value < 1e5
    ):
        return None
    surds = [num(2) ** HALF, num(3) ** HALF]
    for unit in (ONE, PI, *surds):
        fraction = Fraction(value / approx(unit)).limit_denominator(200)
        if math.isclose(fraction * approx(unit), value, rel_tol=1e-12):
            return written(unit * fmpq(fraction.numerator, fraction.denominator))
    for unit in (ONE, *surds):
        with workdps(15), suppress(ZeroDivisionError):
            if relation := pslq([value, math.pi, approx(unit)], tol=1e-13, maxcoeff=50):
                form: Term = (ZERO - PI * relation[1] - unit * relation[2]) / relation[0]
                return written(form)
    return None
