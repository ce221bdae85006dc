"""The Pythagorean identities, circular and hyperbolic."""

from collections.abc import Iterator
from itertools import combinations

from algebench_widgets.cas.algebra.terms import Term, make, multiplicands
from algebench_widgets.cas.steps.expressions import addends, everywhere

# name² = offset + sign × partner²
SQUARES = {
    "sin": (1, -1, "cos"),
    "cos": (1, -1, "sin"),
    "sec": (1, 1, "tan"),
    "tan": (-1, 1, "sec"),
    "csc": (1, 1, "cot"),
    "cot": (-1, 1, "csc"),
    "cosh": (1, 1, "sinh"),
    "sinh": (-1, 1, "cosh"),
    "sech": (1, -1, "tanh"),
    "tanh": (1, -1, "sech"),
}


def square_of(wave: Term) -> Term:
    """The square of a function, in terms of its partner."""
    offset, sign, partner = SQUARES[wave.op]
    return make(partner, wave.args) ** 2 * sign + offset


def by_identities(term: Term) -> Term:
    """With each pair of terms that an identity joins, as 3 - 3 sin²x, written as one."""
    return everywhere(term, _joined)


def _joined(term: Term) -> Term:
    for pair in combinations(addends(term) if term.op == "add" else (), 2):
        for first, second in (pair, pair[::-1]):
            for wave in _squared_in(first):
                one = sum(
                    (first / wave**2 * each for each in addends(square_of(wave))), start=second
                )
                if one.op != "add":
                    return _joined(term - first - second + one)
    return term


def _squared_in(term: Term) -> Iterator[Term]:
    return (b for b, w in multiplicands(term) if b.op in SQUARES and w >= 2)
