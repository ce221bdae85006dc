"""Sums, constant factors, and the algebra that turns a product into a sum."""

from collections.abc import Iterator

from algebench_widgets.cas.algebra.terms import ONE, X
from algebench_widgets.cas.steps.antiderivatives.integrand import (
    Integrand,
    Proposal,
    propose,
    rewriting,
)
from algebench_widgets.cas.steps.expressions import (
    addends,
    constant_and_rest,
    expanded,
    power_of_x,
    top_and_bottom,
)
from algebench_widgets.cas.steps.identities import by_identities
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.formula.algebra.structure import terms

_FEW_TERMS = 6


def term_by_term(f: Integrand) -> Iterator[Proposal]:
    if f.term.op == "add":
        if (joined := by_identities(f.term)).op != "add" or len(joined.args) < len(f.term.args) - 1:
            yield from rewriting(f, "pythagorean", joined)
        written = [f.scope.term(tree) * side for side, tree in terms(f.tree)]
        is_as_written = len(written) == len(addends(f.term))
        yield propose(f, "sum_integral", written if is_as_written else addends(f.term))


def constant_factor(f: Integrand) -> Iterator[Proposal]:
    if constant_and_rest(f.term)[0] is not ONE:
        yield propose(f, "constant_factor", [f.term])


def into_powers(f: Integrand) -> Iterator[Proposal]:
    """A product that comes to a few powers of x."""
    parts = addends(expanded(f.term))
    is_plain = all(constant_and_rest(each)[1] is X ** power_of_x(each) for each in parts)
    if is_plain and len(parts) <= _FEW_TERMS:
        yield from into_sum(f)


def into_sum(f: Integrand) -> Iterator[Proposal]:
    rule: Rule = "divide_through" if top_and_bottom(f.term)[1].has_x else "multiply_out"
    yield from rewriting(f, rule, expanded(f.term))
