"""The integrals that a student knows by heart."""

from collections.abc import Iterator

from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import (
    HALF,
    ONE,
    PI,
    ZERO,
    Term,
    X,
    exp,
    multiplicands,
    total,
)
from algebench_widgets.cas.forms.tidy import tidy
from algebench_widgets.cas.steps.antiderivatives.integrand import Integrand, Proposal, propose
from algebench_widgets.cas.steps.derivation import Equation
from algebench_widgets.cas.steps.expressions import (
    addends,
    call,
    coefficients,
    constant_and_rest,
    expanded,
    held,
    line,
    ln_abs,
    power_of_x,
    raised,
    swapped,
)
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.formula import Symbol, parse_expression
from algebench_widgets.formula.problems import Antiderivative

_BASIC = {
    "e^x": "e^x",
    "sin x": "-cos x",
    "cos x": "sin x",
    "sec^2 x": "tan x",
    "csc^2 x": "-cot x",
    "sec x tan x": "sec x",
    "csc x cot x": "-csc x",
    "sinh x": "cosh x",
    "cosh x": "sinh x",
    "sech^2 x": "tanh x",
    "csch^2 x": "-coth x",
    "sech x tanh x": "-sech x",
    "csch x coth x": "-csch x",
    "abs(x)": "x abs(x)/2",
}
# A book derives each of these once, and quotes it afterwards.
_DERIVED = {
    "tan x": "-ln|cos x|",
    "cot x": "ln|sin x|",
    "sec x": "ln|sec x + tan x|",
    "csc x": "-ln|csc x + cot x|",
    "tanh x": "ln(cosh x)",
    "coth x": "ln|sinh x|",
    "sech x": "arctan(sinh x)",
    "csch x": "ln|tanh(x/2)|",
}
_NEVER_DERIVED_HERE = ("tanh", "coth", "sech", "csch")
_TREES = {
    is_derived: [(parse_expression(a), parse_expression(b)) for a, b in entries.items()]
    for is_derived, entries in ((False, _BASIC), (True, _DERIVED))
}


def table(f: Integrand) -> Iterator[Proposal]:
    if not f.term.has_x:
        yield propose(f, "constant_integral", done=f.term * X)
        return
    constant, rest = constant_and_rest(f.term)
    if found := _lookup(f, rest):
        yield propose(f, found[0], done=constant * found[1])


def linear_inside(f: Integrand) -> Iterator[Proposal]:
    """A table entry in a x + b. Inside a longer solution, a book does this in its head."""
    constant, rest = constant_and_rest(f.term)
    for inner in reversed(subterms(rest)) if f.is_routine else ():
        if inner is not X and (rates := line(inner)):
            u = f.scope.with_variable("u", "w", "v")
            outer = swapped(rest, inner, held())
            if not outer.has_x and (found := _lookup(f, swapped(outer, held(), X))):
                fact = Antiderivative(u.tree(swapped(outer, held(), X)), u.variable)
                yield propose(
                    f,
                    "linear_inside",
                    (),
                    {
                        "fact": Equation(fact, u.tree(found[1])),
                        "inner": Equation(Symbol(u.variable), f.scope.tree(inner)),
                        "rate": f.scope.tree(rates[0]),
                    },
                    done=constant * swapped(found[1], X, inner) / rates[0],
                )


def _lookup(f: Integrand, term: Term) -> tuple[Rule, Term] | None:
    exponent = term.args[1] if term.op == "pow" and term.args[0] is X else None
    if term is X ** power_of_x(term):
        exponent = ONE * power_of_x(term)
    if exponent is not None and not exponent.has_x:
        if sign(exponent + 1):
            return "power_integral", raised(X, exponent + 1) / (exponent + 1)
        return "known_integral", ln_abs(X)
    if term.op == "pow" and term.args[1] is X and not term.args[0].has_x:
        return "known_integral", term / call("ln", term.args[0])
    rates = [b.op in ("exp", "pow") and line(b.args[-1]) for b, _ in multiplicands(term)]
    if len(rates) > 1 and all(rates):  # 2ˣ eˣ is (2e)ˣ
        rate = total(each / term for each in addends(expanded(f.scope.slope(term))))
        return None if rate.has_x or not sign(rate) else ("known_integral", term / rate)
    known = _entries(f.is_routine or term.op in _NEVER_DERIVED_HERE).get(term)
    if known := known or _of_quadratic(term):
        return "known_integral", known
    if term.op == "exp" and (quadratic := even_quadratic(term.args[0])) and sign(quadratic[0]) < 0:
        rate = root(-quadratic[0])
        return "error_function", exp(quadratic[1]) * PI**HALF * call("erf", rate * X) / (2 * rate)
    return None


@remembered
def _entries(with_derived: bool) -> dict[Term, Term]:
    scope = Scope("x", {})
    pairs = _TREES[False] + _TREES[True] * with_derived
    return {scope.term(integrand): scope.term(known) for integrand, known in pairs}


def root(constant: Term) -> Term:
    return tidy(constant**HALF)


def even_quadratic(term: Term) -> tuple[Term, Term] | None:
    """The a and the c of a x² + c."""
    found = coefficients(term)
    return (found[2], found.get(0, ZERO)) if found and found.keys() - {0} == {2} else None


def _of_quadratic(term: Term) -> Term | None:
    """The inverse trigonometric forms, in x² + k², k² - x² and x² - k²."""
    powers = dict(multiplicands(term))
    bracket = next((base for base in powers if base.op == "add"), None)
    if bracket is None or not (quadratic := even_quadratic(bracket)):
        return None
    a, c = quadratic
    if a not in (ONE, -ONE) or not sign(c):
        return None
    k, beside = root(c * sign(c)), term / bracket ** powers[bracket]
    signs = (sign(a), sign(c))
    if powers[bracket] == -1 and beside is ONE and signs == (1, 1):
        return call("atan", X / k) / k
    if powers[bracket] == -HALF and beside is ONE and signs == (-1, 1):
        return call("asin", X / k)
    if powers[bracket] == -HALF and signs == (1, -1):
        if beside is 1 / X:
            return call("asec", call("abs", X) / k) / k
        if beside is 1 / call("abs", X):
            return call("asec", X / k) / k
    return None
