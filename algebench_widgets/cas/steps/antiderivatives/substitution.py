"""Substitution: u = g(x), with x removed from what is left.

For x √(x - 1) and u = x - 1, putting u for x - 1 leaves x √u. That is one *undoing* short: from
u = x - 1 comes x = u + 1. The fewer undoings a substitution needs, the sooner it is tried.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import lcm

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import rewrite, subterms
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.rings import factored
from algebench_widgets.cas.algebra.terms import (
    ONE,
    Term,
    X,
    exp,
    make,
    multiplicands,
    summands,
    total,
)
from algebench_widgets.cas.steps.antiderivatives.integrand import (
    Integrand,
    Proposal,
    Substitution,
    propose,
)
from algebench_widgets.cas.steps.derivation import Equation, Factor, Slot
from algebench_widgets.cas.steps.expressions import (
    addends,
    as_waves,
    call,
    coefficients,
    constant_and_rest,
    held,
    in_one_fraction,
    line,
    merged,
    power_of_x,
    swapped,
    top_and_bottom,
)
from algebench_widgets.cas.steps.identities import SQUARES, square_of
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.formula import Symbol

_INVERSES = {"exp": "ln", "ln": "exp", "asin": "sin", "acos": "cos", "atan": "tan"}
_MOST_UNDOINGS, _MOST_TRIES = 4, 3


def plain_substitution(f: Integrand) -> Iterator[Proposal]:
    """The integrand is a function of u, times u′."""
    parts = [part for part in subterms(f.term) if part.has_x]
    brackets = [b for part in parts if part.op == "mul" for b in part.args if b.op == "add"]
    # u = x² for x/(1 + x⁴). With a logarithm parts do better, and with no denominator algebra.
    has_bracket_below = any(base.op == "add" and w < 0 for base, w in multiplicands(f.term))
    is_wanted = has_bracket_below and not any(part.op == "ln" for part in parts)
    powers = [X ** (power_of_x(f.term) + 1)] if is_wanted and power_of_x(f.term) > -1 else []
    candidates = [*_arguments(f.term), *brackets, *_kernels(f.term), *powers]
    size = _size(f, f.term)
    found = [(u, new) for u, new in _tried(f, candidates, 0) if _size(f, new) <= size]
    # The largest u does the most, but one that leaves nothing but du hides the method.
    found.sort(key=lambda pair: (not pair[1].has_x, _size(f, pair[1]), -f.scope.size(pair[0])))
    return (substituted(f, u, new) for u, new in found[:_MOST_TRIES])


def shifted_substitution(f: Integrand) -> Iterator[Proposal]:
    """u is a bracket, and what is left of x is written by u - 1 or the like."""
    pairs = (pair for part in subterms(f.term) for pair in multiplicands(part))
    sums = [u for u in (*(b for b, w in pairs if w != 1), *_arguments(f.term)) if u.op == "add"]
    for u, new in sorted(_tried(f, sums, 1), key=lambda pair: _size(f, pair[1]))[:_MOST_TRIES]:
        is_over_bracket = any(b.op == "add" and (w < 0 or w.q > 1) for b, w in multiplicands(new))
        if not (is_over_bracket and _root_degrees(new).get(X)):  # the root itself does better
            yield substituted(f, u, new)


def solved_substitution(f: Integrand) -> Iterator[Proposal]:
    """x is solved for, as from u = √(x + 1) or u = eˣ."""
    kernels = _kernels(f.term)
    radicals = [base ** fmpq(1, degree) for base, degree in _root_degrees(f.term).items()]
    partners = [make(SQUARES[k.op][2], k.args) for k in kernels if k.op in SQUARES]
    rates = [exp(part) for k in kernels if k.op == "exp" for part, _ in summands(k.args[0])]
    found = _tried(f, [*radicals, *rates, *kernels, *partners], _MOST_UNDOINGS)
    found.sort(
        key=lambda pair: (
            len(_kernels(pair[1])) + len(_root_degrees(pair[1])),
            f.scope.size(pair[0]),
        )
    )
    return (substituted(f, u, new) for u, new in found[:_MOST_TRIES])


def _tried(f: Integrand, candidates: list[Term], undoings: int) -> list[tuple[Term, Term]]:
    """Each candidate that removes x, and brings in no root, with the integrand that it leaves."""
    found = []
    for u in dict.fromkeys(each for each in candidates if each.has_x and each is not X):
        with suppress(Undecided, ZeroDivisionError):
            new = _in_terms_of(f, u, undoings)
            if new and new is not f.term and len(_root_degrees(new)) <= len(_root_degrees(f.term)):
                found.append((u, new))
    return found


def _size(f: Integrand, term: Term) -> int:
    return f.scope.size(constant_and_rest(term)[1])


def _kernels(term: Term) -> list[Term]:
    return [p for p in subterms(term) if p.has_x and p.op not in ("x", "add", "mul", "abs")]


def _arguments(term: Term) -> list[Term]:
    return [arg for part in subterms(term) if part.op not in ("add", "mul") for arg in part.args]


def _root_degrees(term: Term) -> dict[Term, int]:
    """For each radicand, the root that all its roots are powers of: 6 for √x and ∛x."""
    degrees: dict[Term, int] = {}
    for base, w in (pair for part in subterms(term) for pair in multiplicands(part)):
        if w.q > 1 and base.has_x:
            degrees[base] = lcm(degrees.get(base, 1), int(w.q))
    return degrees


def substituted(f: Integrand, u: Term, new: Term, rule: Rule = "substitution") -> Proposal:
    inner = f.scope.with_variable("u", "w", "v", "s", "z")
    forward = f.scope.tree(u)
    said = Equation(Symbol(inner.variable), forward)
    slots: dict[str, Slot] = {"inner": said, "new": Symbol(inner.variable)}
    slots |= {"slope": Factor(f.scope.tree(f.scope.slope(u))), "old": Symbol(f.scope.variable)}
    proposal = propose(f, rule, [new], slots)
    undo = partial(swapped, old=X, new=u)
    change = Substitution(inner, lambda _: forward, None, undo, {"inner": said})
    return proposal._replace(substitution=change)


def _in_terms_of(f: Integrand, u: Term, undoings: int) -> Term | None:
    """The new integrand, written in x; None if the old x cannot be removed."""
    top, bottom, part, stands_for = f.term, f.scope.slope(u), u, held()
    for _ in range(undoings + 1):
        ratio = _replaced(top, part, stands_for) / _replaced(bottom, part, stands_for)
        top, bottom = _replaced(ratio, part, stands_for), ONE
        if undoings > 1 and part.op in SQUARES:
            top = _by_partner(top, part, stands_for)
        if (new := _cancelled(top)) is not None:
            new = merged(swapped(new, held(), X))
            return in_one_fraction(new) if undoings > 1 else new
        if (undone := _undone(part, stands_for)) is None:
            return None
        part, stands_for = undone
    return None


def _replaced(term: Term, part: Term, new: Term) -> Term:
    """With `new` for a part, and its powers for the part's powers: x⁴ is u² if u is x²."""
    ((base, unit),) = multiplicands(part) if part.op == "mul" and _is_power(part) else [(part, 1)]

    def replacement(each: Term) -> Term | None:
        if each is part:
            return new
        if not each.has_x:
            return each
        if each.op == "exp" and part.op == "exp":
            moving = total(a for a in addends(each.args[0]) if a.has_x)
            if (ratio := moving / part.args[0]).op == "num":
                return new**ratio.number * exp(each.args[0] - moving)
        is_same_base = each.op == part.op == "pow" and each.args[0] is part.args[0]
        if is_same_base and (ratio := each.args[1] / part.args[1]).op == "num":
            return new**ratio.number
        w = dict(multiplicands(each)).get(base)
        if base is not part and w is not None and (w / unit).q == 1:
            return rewrite(each / base**w, replacement) * new ** (w / unit)
        return None

    return rewrite(term, replacement)


def _is_power(term: Term) -> bool:
    return len(multiplicands(term)) == 1


def _by_partner(term: Term, wave: Term, value: Term) -> Term:
    """Given sin x = value, with cos²x as 1 - value²."""
    partner = make(SQUARES[wave.op][2], wave.args)
    if wave.op in ("sin", "cos"):
        term = _replaced(as_waves(term), wave, value)
    return _replaced(term, partner**2, swapped(square_of(partner), wave, value))


def _cancelled(ratio: Term) -> Term | None:
    """The ratio, if its x cancels."""
    constant, rest = constant_and_rest(ratio)
    if not rest.has_x:
        return constant * rest
    if any(part is held() for part in subterms(rest)) or not top_and_bottom(rest)[1].has_x:
        return None
    rest = factored(as_waves(rest))
    return None if rest.has_x else constant * rest


def _undone(part: Term, value: Term) -> tuple[Term, Term] | None:
    """From part = value, the same for what stands one level inside the part."""
    moving = [each for each in addends(part) if each.has_x]
    if len(moving) != 1 or part is X:
        return None
    scale, inner = constant_and_rest(moving[0])
    if inner is not part:
        return inner, (value - (part - moving[0])) / scale
    if part.op in _INVERSES:
        return part.args[0], call(_INVERSES[part.op], value)
    if part.op == "mul" and _is_power(part) and abs(part.weights[0].p) == 1:
        return part.args[0], value ** (1 / part.weights[0])
    above, below = (line(each) for each in top_and_bottom(part))
    if part.op == "mul" and above and below:
        return X, (below[1] * value - above[1]) / (above[0] - below[0] * value)
    return None


def wave_substitution(f: Integrand) -> Iterator[Proposal]:
    """A rational function of sin x and cos x, through u = tan x or else u = tan(x/2)."""
    term = as_waves(f.term)
    angles = {part.args[0] for part in subterms(term) if part.op in ("sin", "cos")}
    if len(angles) != 1 or not (rates := line(angle := angles.pop())):
        return
    sine, cosine, u = make("sin", (angle,)), make("cos", (angle,)), held()
    spread = 1 + u**2
    by_tangent = _replaced(factored(swapped(term, sine, u * cosine)), cosine**2, 1 / spread)
    by_half = swapped(swapped(term, sine, 2 * u / spread), cosine, (1 - u**2) / spread)
    for new, share in ((by_tangent, ONE), (by_half, ONE / 2)):
        if not new.has_x:
            new = factored(swapped(new / (spread * rates[0] * share), u, X))
            if all(coefficients(each) for each in top_and_bottom(new)):
                yield substituted(
                    f,
                    call("tan", angle * share),
                    new,
                    "whole_tangent" if share is ONE else "half_tangent",
                )
                return
