"""Walking, substituting and differentiating terms."""

from collections.abc import Callable

from flint import fmpq

from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.functions import cos, polygamma, rebuild, sin
from algebench_widgets.cas.algebra.terms import (
    BY_AGE,
    HALF,
    ONE,
    PI,
    ZERO,
    Term,
    X,
    add,
    exp,
    mul,
    multiplicands,
    num,
    total,
)
from algebench_widgets.cas.unknown import Unknown


@remembered
def subterms(term: Term) -> tuple[Term, ...]:
    """Each distinct part of a term, every one after its own arguments."""
    seen, pending = {term}, [term]
    while pending:
        for arg in pending.pop().args:
            if arg not in seen:
                seen.add(arg)
                pending.append(arg)
    return tuple(sorted(seen, key=BY_AGE))


def parameters_of(term: Term) -> set[str]:
    return {part.data for part in subterms(term) if part.op == "param"}


def rewrite(term: Term, replacement: Callable[[Term], Term | None]) -> Term:
    """Replace the outermost parts for which `replacement` gives a term."""
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        result = done.get(part) or replacement(part)
        if result is None:
            args = [visit(arg) for arg in part.args]
            result = part if tuple(args) == part.args else rebuild(part, args)
        done[part] = result
        return result

    return visit(term)


@remembered
def at(term: Term, x: Term) -> Term:
    return rewrite(term, lambda part: x if part is X else None if part.has_x else part)


def _with_parameters(term: Term, value_of: Callable[[Term], fmpq]) -> Term:
    def replacement(part: Term) -> Term | None:
        if part.op == "param":
            return num(value_of(part))
        return None if part.has_params else part

    return rewrite(term, replacement)


@remembered
def numeric(term: Term) -> Term:
    """The term with each parameter's value in its place."""
    return _with_parameters(term, lambda parameter: parameter.number)


def nudged(term: Term) -> Term:
    """The term at nearby parameter values, where a coincidence no longer holds."""
    names = sorted(parameters_of(term))

    def value_of(parameter: Term) -> fmpq:
        # About a thousandth, and unlike for each, so that equal values part.
        step = fmpq(1, 1009 + 37 * names.index(parameter.data) ** 2)
        return parameter.number + step * (parameter.number or 1)

    return _with_parameters(term, value_of)


@remembered
def derivative(term: Term, by: Term = X) -> Term:
    if term is by:
        return ONE
    if not term.args or not (term.has_x if by is X else term.has_params):
        return ZERO
    if term.op == "add":
        return add((derivative(arg, by), weight) for arg, weight in term.pairs())
    if term.op == "mul":
        factors, one = multiplicands(term), fmpq(1)
        return total(
            mul([*factors, (arg, -one), (inner, one), (num(exponent), one)])
            for arg, exponent in term.pairs()
            if (inner := derivative(arg, by)) is not ZERO
        )
    return outer_derivative(term, term.args[0]) * derivative(term.args[0], by)


def outer_derivative(term: Term, u: Term) -> Term:
    """g′(u), for the term g(u)."""
    match term.op:
        case "exp":
            return term
        case "ln":
            return 1 / u
        case "sin":
            return cos(u)
        case "cos":
            return -sin(u)
        case "atan":
            return 1 / (1 + u**2)
        case "asin":
            return (1 - u**2) ** -HALF
        case "acos":
            return -((1 - u**2) ** -HALF)
        case "erf":
            return 2 * exp(-(u**2)) / PI**HALF
        case "gamma":
            return term * polygamma(u, 0)
        case "polygamma":
            return polygamma(u, term.data + 1)
        case "lambertw":
            return exp(-term) / (1 + term)
    raise Undecided(Unknown("no_derivative"))


def rate_of(term: Term) -> Term | None:
    """The slope of a term that is plainly linear in x."""
    if any(part.has_x and part.op not in ("x", "add", "mul") for part in subterms(term)):
        return None
    slope = derivative(term)
    return None if slope.has_x else slope
