"""Rational functions: long division and partial fractions."""

from collections.abc import Iterator
from math import prod

from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.rings import factored, factors
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ONE, ZERO, Term, X, mul, multiplicands, total
from algebench_widgets.cas.forms.tidy import tidy
from algebench_widgets.cas.steps.antiderivatives.integrand import (
    Integrand,
    Proposal,
    propose,
    rewriting,
)
from algebench_widgets.cas.steps.antiderivatives.table import root
from algebench_widgets.cas.steps.derivation import Equation
from algebench_widgets.cas.steps.expressions import (
    coefficients,
    swapped,
    top_and_bottom,
)
from algebench_widgets.cas.unknown import NO_METHOD
from algebench_widgets.formula import Node, Symbol, apply
from algebench_widgets.formula.algebra.structure import product
from algebench_widgets.formula.algebra.structure import total as tree_sum

_HIGHEST_DEGREE = 12
_LETTERS = "ABCDEFGHJKLMNPQRSTUVW"


def rational(f: Integrand) -> Iterator[Proposal]:
    if any(part.has_x and part.op not in ("x", "add", "mul") for part in subterms(f.term)):
        return
    top, bottom = top_and_bottom(f.term)
    above, below = coefficients(top), coefficients(bottom)
    if above is None or below is None:
        if all(w.q == 1 for part in subterms(f.term) if part.op == "mul" for w in part.weights):
            yield from rewriting(f, "one_fraction", factored(f.term))
        return
    if not 0 < max(below) <= _HIGHEST_DEGREE:
        return
    lowest = top_and_bottom(factored(f.term))[1]
    if max(coefficients(lowest) or [0]) < max(below):
        yield from rewriting(f, "cancel", factored(f.term))
    elif max(above) >= max(below):
        quotient, remainder = _divided(above, below)
        fraction = remainder / bottom
        slots = {"quotient": f.scope.tree(quotient), "remainder": f.scope.tree(remainder)}
        yield propose(f, "long_division", [*_in_order(quotient), fraction], slots)
    elif len(parts := _real_factors(bottom)) > 1 or (
        parts[0][1] > 1 and _needs_fractions(above, parts)
    ):
        yield _partial_fractions(f, top, bottom, parts)
    elif parts[0][1] > 1 and len(multiplicands(bottom)) == 1 and bottom.op == "add":
        yield from rewriting(f, "factor", factored(f.term))


def _needs_fractions(above: dict[int, Term], parts: list[tuple[Term, int]]) -> bool:
    return max(above) >= max(coefficients(parts[0][0]) or [0])


def _in_order(polynomial: Term) -> list[Term]:
    return [c * X**n for n, c in sorted((coefficients(polynomial) or {}).items(), reverse=True)]


def _divided(above: dict[int, Term], below: dict[int, Term]) -> tuple[Term, Term]:
    rest, degree, quotient = dict(above), max(below), ZERO
    for n in range(max(above), degree - 1, -1):
        share = factored(rest.pop(n, ZERO) / below[degree])
        quotient += share * X ** (n - degree)
        for k, c in below.items():
            if k < degree:
                rest[n - degree + k] = rest.get(n - degree + k, ZERO) - share * c
    return quotient, total(factored(c) * X**n for n, c in rest.items())


def _real_factors(polynomial: Term) -> list[tuple[Term, int]]:
    """Its linear and irreducible quadratic factors, each with its power."""
    moving = [(base, int(w.p)) for base, w in factors(polynomial) if base.has_x]
    return [(each, times) for base, times in moving for each in _over_the_reals(base)]


def _over_the_reals(polynomial: Term) -> list[Term]:
    found = coefficients(polynomial) or {}
    c = [found.get(n, ZERO) / found[max(found)] for n in range(max(found))]
    if len(c) == 2 and sign(c[1] ** 2 - 4 * c[0]) > 0:
        spread = root(c[1] ** 2 / 4 - c[0])
        return [X + c[1] / 2 - spread, X + c[1] / 2 + spread]
    if len(c) <= 2:
        return [polynomial]
    if len(c) == 3 and found.keys() == {0, 3}:
        k = tidy((c[0] * sign(c[0])) ** (ONE / 3).number) * sign(c[0])
        return [X + k, X**2 - k * X + k**2]
    if len(c) == 4 and found.keys() <= {0, 2, 4}:
        if sign(c[2] ** 2 - 4 * c[0]) > 0:
            in_squares = _over_the_reals(X**2 + c[2] * X + c[0])
            return [each for part in in_squares for each in _over_the_reals(swapped(part, X, X**2))]
        middle = root(2 * root(c[0]) - c[2])
        return [X**2 + middle * X + root(c[0]), X**2 - middle * X + root(c[0])]
    raise Undecided(NO_METHOD)


def _partial_fractions(
    f: Integrand, top: Term, bottom: Term, parts: list[tuple[Term, int]]
) -> Proposal:
    whole = prod((base**times for base, times in parts), start=ONE)
    below, monic = coefficients(bottom) or {}, coefficients(whole) or {}
    scale = below[max(below)] / monic[max(below)]
    shapes = [
        (base**k, [X**n for n in reversed(range(max(coefficients(base) or [0])))])
        for base, times in parts
        for k in range(1, times + 1)
    ]
    columns = [coefficients(whole / lower * upper) or {} for lower, ups in shapes for upper in ups]
    numbers = iter(_solved(columns, coefficients(top / scale) or {}))
    letters = (Symbol(name) for name in _LETTERS if name not in f.scope.symbols)
    fractions, blanks, found = [], [], []
    for lower, uppers in shapes:
        known = [(next(letters), next(numbers), upper) for upper in uppers]
        found += [Equation(letter, f.scope.tree(number)) for letter, number, _ in known]
        blank = tree_sum([(1, product([(1, a), (1, f.scope.tree(x))])) for a, _, x in known])
        blanks.append((1, apply("div", blank, f.scope.tree(lower))))
        fractions.append(_over(total(number * upper for _, number, upper in known), lower))
    factored_form: Node = apply("div", f.scope.tree(top / scale), f.scope.tree(whole))
    return propose(
        f,
        "partial_fractions",
        [each for each in fractions if each is not ZERO],
        {"form": Equation(factored_form, tree_sum(blanks)), "numbers": tuple(found)},
    )


def _over(top: Term, bottom: Term) -> Term:
    """top / bottom, with the top's constant factor outside it."""
    return mul([*factors(top), *multiplicands(1 / bottom)])


def _solved(columns: list[dict[int, Term]], target: dict[int, Term]) -> list[Term]:
    """The weights of the columns that add up to the target, by Gauss-Jordan elimination."""
    size = len(columns)
    rows = [[factored(each.get(n, ZERO)) for each in (*columns, target)] for n in range(size)]
    for k in range(size):
        pivot = next((n for n in range(k, size) if sign(rows[n][k])), None)
        if pivot is None:
            raise Undecided(NO_METHOD)
        rows[k], rows[pivot] = rows[pivot], rows[k]
        rows[k] = [factored(each / rows[k][k]) for each in rows[k]]
        for n, row in enumerate(rows):
            if n != k and row[k] is not ZERO:
                rows[n] = [factored(a - row[k] * b) for a, b in zip(row, rows[k], strict=True)]
    return [tidy(row[-1]) for row in rows]
