"""What an answer assumes of its parameters.

A problem is worked at one set of values, and its answer keeps the letters. That answer is then
tested at other values: of either sign, zero, small, large, and close to each number in the problem.
The weakest of a few conditions that rule out every failure are stated with it.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, product
from typing import NamedTuple

from algebench_widgets.cas.algebra.calculus import numeric, subterms
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.rings import factors
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ZERO, Term, multiplicands
from algebench_widgets.cas.steps.derivation import INFINITY, NO_VALUE
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.formula import Node, Numeral, Operation, apply, bottom_up, symbols_of

Values = Mapping[str, float]
# Whether the answer is right at these values; None where the problem itself has no meaning.
Test = Callable[[Scope], bool | None]

_TRIED = (0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 0.5, -0.5, 0.02, 0.98, 1.02, -1.3, 7.3)
_MOST_NUMERALS = 3


class _Condition(NamedTuple):
    """The tree has this sign; or, with a sign of 0, is not zero."""

    tree: Node
    sign: int

    def holds(self, scope: Scope) -> bool:
        try:
            found = sign(numeric(scope.constant(self.tree)))
        except Undecided:
            return False
        return found == self.sign if self.sign else found != 0


def conditions(
    scope: Scope, trees: list[Node], answer: Node, test: Test
) -> tuple[Node, ...] | None:
    """None if no conditions at hand will do, so that the answer is known only at its own values."""
    scopes = [Scope(scope.variable, values) for values in _trials(scope.values, trees)]
    failures = [each for each in scopes if _fails(test, each)]
    divisors = _divisors(scope, answer)
    positives = [_Condition(scope.tree(each), 1) for each in _positives(scope, answer)]
    kept = list(dict.fromkeys((*_candidates(scope, divisors), *positives)))

    def suffices(some: list[_Condition]) -> bool:
        return not any(all(each.holds(failure) for each in some) for failure in failures)

    if not suffices(kept):
        return None
    for condition in list(kept):
        others = [each for each in kept if each != condition]
        is_implied = any(each.tree == condition.tree for each in others)
        is_divisor = not condition.sign and scope.constant(condition.tree) in divisors
        if suffices(others) and (is_implied or not is_divisor) and condition not in positives:
            kept = others
    return tuple(_stated(scope, each) for each in kept)


def _fails(test: Test, scope: Scope) -> bool:
    try:
        return test(scope) is False
    except ZeroDivisionError:
        return True
    except Undecided:
        return False


def _trials(values: Values, trees: list[Node]) -> Iterator[Values]:
    written = {p.value for tree in trees for p in bottom_up(tree) if isinstance(p, Numeral)}
    large = sorted(float(each) for each in written if each > 3)[-_MOST_NUMERALS:]
    tried = [
        *_TRIED,
        *(side * (each + step) for each in large for step in (0, 1) for side in (1, -1)),
    ]
    for name in values:
        yield from ({**values, name: each} for each in tried)
    for a, b in combinations(values, 2):
        yield from ({**values, a: values[b] * each} for each in (1, -1, 0.98, 1.02))
        pairs = product((0, -values[a]), (0, -values[b]))
        yield from ({**values, a: first, b: second} for first, second in pairs)


def _parts(scope: Scope, answer: Node) -> tuple[Term, ...]:
    has_value = not {INFINITY.name, NO_VALUE.name} & set(symbols_of(answer))
    return subterms(scope.term(answer)) if has_value else ()


def _divisors(scope: Scope, answer: Node) -> list[Term]:
    """The factors in the parameters that the answer divides by. For ln a that is a - 1."""
    below = [b for part in _parts(scope, answer) for b, w in multiplicands(part) if w < 0]
    inner = [base.args[0] - 1 if base.op == "ln" else base for base in below if not base.has_x]
    found = (each for term in inner for each, _ in factors(term))
    return [each for each in dict.fromkeys(found) if each.has_params and each.op != "exp"]


def _positives(scope: Scope, answer: Node) -> list[Term]:
    """The parameters of which the answer takes a logarithm, or a root that it divides by."""
    parts = _parts(scope, answer)
    roots = [b for part in parts for b, w in multiplicands(part) if w < 0 and w.q % 2 == 0]
    logs = [part.args[0] for part in parts if part.op == "ln"]
    return [each for each in (*roots, *logs) if each.op == "param"]


def _candidates(scope: Scope, divisors: list[Term]) -> Iterator[_Condition]:
    """The strongest first, as those are the first to be dropped."""
    letters = [scope.symbols[name] for name in scope.values]
    unusual = [
        *(a - b for a, b in combinations(letters, 2)),
        *(a + n for a in letters for n in (-1, 1)),
    ]
    terms = [each for each in dict.fromkeys((*divisors, *letters)) if sign(numeric(each))]
    extra = [
        each for each in unusual if sign(numeric(each)) and each not in terms and -each not in terms
    ]
    for some in (extra, terms):
        yield from (_Condition(scope.tree(each), sign(numeric(each))) for each in some)
    for some in (extra, terms):
        yield from (_Condition(scope.tree(each), 0) for each in some)


def _stated(scope: Scope, condition: _Condition) -> Node:
    """n + 1 ≠ 0 as n ≠ -1."""
    term, side = scope.constant(condition.tree), condition.sign
    left, right = term, ZERO
    if term.op == "add" and all(each.op == "param" for each in term.args):
        letter, weight = next(term.pairs())
        left, right, side = letter, letter - term / weight, side * (1 if weight > 0 else -1)
    relation: Operation = "ne" if not side else "gt" if side > 0 else "lt"
    return apply(relation, scope.tree(left), scope.tree(right))
