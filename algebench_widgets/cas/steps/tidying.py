"""The form in which a book prints an answer."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import rewrite, subterms
from algebench_widgets.cas.algebra.cycles import as_fraction
from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.functions import rebuild
from algebench_widgets.cas.algebra.rings import factored
from algebench_widgets.cas.algebra.terms import PI, Term, mul, multiplicands, num, total
from algebench_widgets.cas.forms.tidy import tidy
from algebench_widgets.cas.steps.expressions import (
    WAVE_POWERS,
    addends,
    as_waves,
    call,
    coefficients,
    common_factor,
    constant_and_rest,
    content,
    everywhere,
    expanded,
    in_one_fraction,
    top_and_bottom,
    without_wave_quotients,
)
from algebench_widgets.cas.steps.identities import by_identities
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.formula import Node, to_latex
from algebench_widgets.formula.algebra.structure import terms
from algebench_widgets.formula.algebra.structure import total as tree_sum

_SIGN_STEPS = 3000
# A regrouped form is worth its extra algebra only if it is this much shorter.
_WORTH_REGROUPING = 0.8


def _forms(term: Term, *changes: Callable[[Term], Term]) -> Iterator[Term]:
    for change in changes:
        with suppress(Undecided, ZeroDivisionError):
            yield change(term)


def tidy_number(scope: Scope, value: Term) -> Node:
    value = rewrite(value, _known_angle)
    opened = total(a * b for each in addends(value) for a, b in _distributed(each))
    return scope.tree(min(tidy(opened), tidy(value), key=scope.size))


def _known_angle(term: Term) -> Term | None:
    is_angle = term.op in ("asin", "acos", "atan") and not term.has_params
    turns = as_fraction(term / PI, 12) if is_angle else None
    return None if turns is None else PI * turns


def _distributed(term: Term) -> list[tuple[Term, Term]]:
    """c (a + b) as the pairs (c, a) and (c, b)."""
    bracket = next((b for b, w in multiplicands(term) if b.op == "add" and w == 1), None)
    return [(term / bracket, each) for each in addends(bracket)] if bracket else [(term, num(1))]


def is_reordering(before: Node, after: Node) -> bool:
    """Whether tidying only moved whole terms about, which is not worth a line."""
    is_flat = to_latex(before) == to_latex(tree_sum(terms(before)))
    return is_flat and Counter(terms(before)) == Counter(terms(after))


def derivative_forms(scope: Scope, term: Term, *, as_fraction: bool) -> list[Term]:
    """Equal forms of a derivative, the best first."""
    plain = min(term, *_forms(term, lambda t: expanded(t, False), expanded), key=scope.size)
    if term.op == "mul" and not as_fraction and scope.size(plain) >= scope.size(term) - 2:
        plain = term
    with suppress(Undecided):
        has_power = any(p.op == "mul" and _has_bracket_power(p) for p in subterms(term))
        if not has_power and coefficients(term) is not None:
            return [expanded(term), term]
    together = [*_forms(term, _together)]
    grouped = [
        *together,
        *(
            form
            for each in together
            for form in _forms(each, _factored_top, _in_lowest_terms, _through_waves)
        ),
    ]
    if not grouped:
        return [plain, term]
    best = min(grouped, key=scope.size)
    has_root_below = any(w < 0 and w.q > 1 for b, w in multiplicands(best) if b.op == "add")
    share = 1 if has_root_below else _WORTH_REGROUPING
    is_worth_it = as_fraction or scope.size(best) <= share * scope.size(plain)
    return [best, plain, term] if is_worth_it else [plain, term]


def _has_bracket_power(term: Term) -> bool:
    return any(base.op == "add" and w > 1 for base, w in term.pairs())


def _together(term: Term) -> Term:
    """One fraction, with none inside it."""

    def joined(part: Term) -> Term:
        if part.op == "add":
            return common_factor(total(map(joined, addends(part))))
        pairs = multiplicands(part)
        return mul(
            (inner(b) ** w if w.q == 1 else _whole_radicand(b, w), fmpq(1)) for b, w in pairs
        )

    def inner(bracket: Term) -> Term:
        if bracket.op != "add":
            return bracket
        is_opened = top_and_bottom(joined(bracket))[1].has_x or bracket in numerators
        return by_identities(joined(bracket)) if is_opened else bracket

    numerators = {base for base, w in multiplicands(term) if w == 1}
    return joined(term)


def _whole_radicand(base: Term, exponent: fmpq) -> Term:
    """√(1 - x²/9) as √(9 - x²)/3."""
    share = content(base) if base.op == "add" and content(base).q > 1 else fmpq(1)
    scale = num(share) ** exponent
    return (base / share) ** exponent * scale if scale.op == "num" else base**exponent


def _factored_top(term: Term) -> Term:
    """With the numerator factored, and so cancelled against the denominator."""
    return mul((factored(b) if b.op == "add" and w == 1 else b, w) for b, w in multiplicands(term))


def _in_lowest_terms(term: Term) -> Term:
    """A quotient of polynomials, with any common factor cancelled."""
    below = top_and_bottom(term)[1]
    if not below.has_x or any(coefficients(b) is None or w.q > 1 for b, w in multiplicands(term)):
        return term
    lowest = factored(term)
    degrees = (max(coefficients(each) or [0]) for each in (top_and_bottom(lowest)[1], below))
    return lowest if next(degrees) < next(degrees) else term


def _through_waves(term: Term) -> Term:
    if not any(part.op in WAVE_POWERS for part in subterms(term)):
        return term
    return without_wave_quotients(by_identities(factored(as_waves(term))))


def antiderivative_forms(scope: Scope, term: Term) -> list[Term]:
    """Antiderivatives that differ from this one by a constant at most, the best first."""
    plain = best = _without_constant(_spread(term))
    for change, longest in _ANTIDERIVATIVE_CHANGES:
        for form in _forms(best, partial(change, scope)):
            form = _without_constant(_spread(form))
            best = form if scope.size(form) <= longest * scope.size(best) else best
    return [everywhere(best, partial(_without_bars, scope)), plain, term]


def _shorter_inside(scope: Scope, term: Term) -> Term:
    """√((x + 2)² + 9) as √(x² + 4x + 13), and likewise inside any function."""

    def opened(inner: Term) -> Term:
        is_polynomial = inner.op in ("add", "mul") and coefficients(inner) is not None
        return (
            expanded(inner)
            if is_polynomial and scope.size(expanded(inner)) <= scope.size(inner) + 1
            else inner
        )

    def changed(part: Term) -> Term:
        if part.op == "mul":
            return mul((opened(b) if w.q > 1 or w < 0 else b, w) for b, w in multiplicands(part))
        return part if part.op in ("x", "add", "ln") else rebuild(part, [*map(opened, part.args)])

    return everywhere(term, changed)


def _joined_fractions(scope: Scope, term: Term) -> Term:
    """The terms over powers of one quadratic, as one fraction."""
    parts = [in_one_fraction(each) for each in addends(term)]
    fractions = [each for each in parts if _is_over_quadratic(each)]
    return total(parts) - total(fractions) + common_factor(total(fractions))


def _is_over_quadratic(term: Term) -> bool:
    top, bottom = top_and_bottom(term)
    below = [coefficients(base) for base, _ in multiplicands(bottom)]
    return coefficients(top) is not None and len(below) == 1 and max(below[0] or [0]) == 2


# Each change, and how much longer it may make the answer.
_ANTIDERIVATIVE_CHANGES: tuple[tuple[Callable[[Scope, Term], Term], float], ...] = (
    (_shorter_inside, 1.1),
    (lambda _, term: expanded(term, False), 1.05),
    (lambda _, term: everywhere(term, _leaner_logarithm), 1.1),
    (_joined_fractions, 0.9),
    (lambda _, term: without_wave_quotients(term), 0.99),
)


def _spread(term: Term) -> Term:
    """With constant factors multiplied into the sums that they stand before."""
    parts = []
    for each in addends(term):
        constant, rest = constant_and_rest(each)
        inner = addends(_spread(rest)) if rest.op == "add" else [rest]
        for part in inner:
            factor, moving = constant_and_rest(constant * part)
            parts.append(moving * (tidy(factor) if factor.args else factor))
    return total(parts)


def _without_constant(term: Term) -> Term:
    return total(each for each in addends(term) if each.has_x)


def _leaner_logarithm(term: Term) -> Term:
    """ln|x/3 + 1/3| as ln|x + 1|, as the ln 3 joins the constant of integration."""
    if term.op != "ln" or term.args[0].op != "abs":
        return term
    rest = constant_and_rest(common_factor(term.args[0].args[0]))[1]
    if rest.op == "add":
        rest /= content(rest)
        rest *= -1 if all(each.number < 0 for each in addends(rest)) else 1
    return call("ln", call("abs", rest))


def _without_bars(scope: Scope, term: Term) -> Term:
    """|u| as u or -u, where u is proved to keep one sign."""
    if term.op != "abs":
        return term
    inner = term.args[0]
    with attempt(_SIGN_STEPS):
        f = scope.function(scope.tree(inner))
        segments = f.chart(0).segments
        known = [each for each in segments if not each.doubt]
        signs = {each.sign for each in known if each.term is not None}
        if len(known) >= len(segments) - 2 * f.repeats and signs in ({1}, {-1}):
            return inner if signs == {1} else -inner
    return term
