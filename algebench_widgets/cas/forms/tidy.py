"""The shortest form of a constant that a few cheap rewritings can find."""

from collections.abc import Iterator
from contextlib import suppress

from flint import arb, ctx, fmpq, fmpz, fmpz_mat

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.cycles import as_fraction
from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.functions import ln, rebuild
from algebench_widgets.cas.algebra.rings import Ring, factored, factors
from algebench_widgets.cas.algebra.signs import PRECISIONS, compare, rough, sign
from algebench_widgets.cas.algebra.terms import PI, Term, mul, multiplicands, num, summands, total
from algebench_widgets.cas.forms.printing import length
from algebench_widgets.cas.forms.radicals import polynomial_roots

# A constant with more parts is left as it is.
_MAX_PARTS = 150
# By `length`. Nothing shorter is sought for 2a or a + 1.
_SHORT_ENOUGH = 3


@remembered
def tidy(constant: Term) -> Term:
    """An equal constant. It may rest on the signs of the parameters, as √(a²) = a does."""
    if not constant.args or len(subterms(constant)) > _MAX_PARTS:
        return constant
    term = _open_radicals(rebuild(constant, [tidy(arg) for arg in constant.args]))
    if length(term) <= _SHORT_ENOUGH and term.op in ("mul", "add", "num", "param"):
        return term
    forms = [term]
    with suppress(Undecided, ZeroDivisionError):
        for form in _other_forms(term):
            forms.append(form)
            if form.op == "num":
                break
    return min(forms, key=length)


def _other_forms(term: Term) -> Iterator[Term]:
    if not term.has_params:
        yield from _recognised(term)
    if term.op == "ln" and any(arg.op == "exp" for arg, _ in multiplicands(term.args[0])):
        yield total(ln(arg * sign(arg)) * w for arg, w in multiplicands(term.args[0]))
    if term.op in ("add", "mul") and any(part.op == "add" for part in subterms(term)):
        yield _open_radicals(factored(term))
        ring = Ring(term)
        top, bottom = (ring.term(poly) for poly in ring.lowest_terms(term))
        yield top / bottom
        yield total(part * weight / bottom for part, weight in summands(top))


def _recognised(term: Term) -> Iterator[Term]:
    """A fraction, a fraction of π, or a + b√c that the number turns out to equal."""
    if (fraction := as_fraction(term, 10_000)) is not None:
        yield num(fraction)
    operations = {part.op for part in subterms(term)}
    if operations & {"asin", "acos", "atan"} and (turns := as_fraction(term / PI, 120)) is not None:
        yield PI * turns
    if length(term) > 8 and not operations & {"exp", "ln"} and 1e-4 < abs(rough(term)) < 1e6:
        yield from (root for root in _quadratic_roots(term) if compare(root, term) == 0)


def _quadratic_roots(term: Term) -> Iterator[Term]:
    """Find small integers with a + bt + ct² = 0 to 160 bits, by lattice reduction, and solve."""
    with ctx.workprec(PRECISIONS[1]):
        value = enclose(term)
        scaled = [int((value**k * arb(2) ** 160).mid().fmpq().floor()) for k in range(3)]
    rows = [[fmpz(int(k == j)) for j in range(3)] + [fmpz(scaled[k])] for k in range(3)]
    relation = fmpz_mat(rows).lll().tolist()[0][:3]
    if max(abs(each) for each in relation) < 2**36:
        yield from polynomial_roots({k: num(fmpq(each)) for k, each in enumerate(relation)})


def _open_radicals(term: Term) -> Term:
    """Take squares out from under roots."""
    if term.op != "mul" or all(weight.q == 1 for weight in term.weights):
        return term
    parts = []
    for base, exponent in multiplicands(term):
        inner = factors(base) if exponent.q != 1 and sign(base) else ()
        if base.op == "add" and all(abs(power) == 1 for each, power in inner if each.op != "num"):
            inner = ()
        parts += [(each * sign(each), power * exponent) for each, power in inner] or [
            (base, exponent)
        ]
    return mul(parts)
