"""Square roots: of a perfect square, and of a quadratic, by a trigonometric substitution."""

from collections.abc import Iterator

from algebench_widgets.cas.algebra.calculus import at, rewrite, subterms
from algebench_widgets.cas.algebra.rings import factored, factors
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import HALF, ONE, PI, Term, X, mul, multiplicands
from algebench_widgets.cas.steps.antiderivatives.integrand import (
    Integrand,
    Proposal,
    Substitution,
    propose,
    rewriting,
)
from algebench_widgets.cas.steps.antiderivatives.table import even_quadratic, root
from algebench_widgets.cas.steps.antiderivatives.trigonometric import single_angle
from algebench_widgets.cas.steps.derivation import Equation
from algebench_widgets.cas.steps.expressions import (
    WAVE_POWERS,
    addends,
    as_waves,
    call,
    everywhere,
    expanded,
    held,
    in_one_fraction,
    merged,
    swapped,
    without_wave_quotients,
)
from algebench_widgets.formula import Node, Symbol

# By the signs of a and c in a x² + c: what x is a multiple of, and what the root then is.
_SUBSTITUTIONS = {(-1, 1): ("sin", "cos"), (1, 1): ("tan", "sec"), (1, -1): ("sec", "tan")}


def root_of_square(f: Integrand) -> Iterator[Proposal]:
    """√(u² v) as |u| √v."""
    for base, w in multiplicands(f.term):
        if w.q == 2 and base.has_x:
            parts = factors(base)
            squares = [(b, n.p // 2 if n > 0 else -(-n.p // 2)) for b, n in parts if b.has_x]
            outside = mul((b, ONE.number * k) for b, k in squares if k)
            if outside.has_x:
                inside = expanded(mul(parts) / outside**2)
                size = mul(
                    (b if k % 2 == 0 or b.op == "exp" else call("abs", b), ONE.number * k)
                    for b, k in squares
                    if k
                )
                new = size * (inside**HALF if inside.has_x else root(inside))
                fact = Equation(f.scope.tree(base**HALF), f.scope.tree(new))
                whole = merged(f.term / base**w * new ** (2 * w))
                yield from rewriting(f, "root_of_square", whole, fact=fact)


def conjugate(f: Integrand) -> Iterator[Proposal]:
    """1/(√a + √b) as (√a - √b)/(a - b)."""
    for base, w in multiplicands(f.term):
        parts = addends(base)
        if w == -1 and len(parts) == 2 and all(_has_root(each) for each in parts):
            other = parts[0] - parts[1]
            new = f.term * base * other / expanded(parts[0] ** 2 - parts[1] ** 2)
            yield from rewriting(f, "multiply_through", new, factor=f.scope.tree(other))


def _has_root(term: Term) -> bool:
    return any(base.has_x and w.q == 2 for base, w in multiplicands(term))


def trigonometric_substitution(f: Integrand) -> Iterator[Proposal]:
    brackets = dict.fromkeys(
        base
        for part in subterms(f.term)
        for base, w in multiplicands(part)
        if base.op == "add" and (w.q == 2 or w < -1)
    )
    for bracket in brackets:
        found = even_quadratic(bracket)
        if found and (names := _SUBSTITUTIONS.get((sign(found[0]), sign(found[1])))):
            yield from _substituted(f, bracket, *found, *names)


def _substituted(
    f: Integrand, bracket: Term, a: Term, c: Term, name: str, partner: str
) -> Iterator[Proposal]:
    outer, inner = f.scope, f.scope.with_variable("theta", "phi", "alpha")
    height, k = root(c * sign(c)), root(c / a * sign(c / a))
    x, radical = k * call(name, X), height * call(partner, X)

    def marked(part: Term) -> Term | None:
        w = dict(multiplicands(part)).get(bracket)
        return None if w is None else rewrite(part / bracket**w, marked) * held() ** (2 * w)

    new = swapped(swapped(rewrite(f.term, marked), X, x), held(), radical) * inner.slope(x)
    waves = in_one_fraction(as_waves(new))
    new = min(
        without_wave_quotients(waves),
        new,
        waves,
        key=lambda each: _roughness(inner.size(each), each),
    )
    sides = {name: X / k, partner: bracket**HALF / height}

    def angle(point: Term) -> Node:
        """For x < 0 the secant's angle is in the third quadrant, where tan θ is still the root."""
        if name != "sec":
            return outer.tree(call("a" + name, X / k))
        return outer.tree(call("atan", sides["tan"]) + PI * int(sign(at(X, point)) < 0))

    theta = Symbol(inner.variable)
    said = Equation(Symbol(outer.variable), inner.tree(x))
    triangle = tuple(Equation(inner.tree(call(n, X)), outer.fraction(t)) for n, t in sides.items())
    proposal = propose(
        f,
        "secant_substitution" if name == "sec" else "trigonometric_substitution",
        [new],
        {
            "inner": said,
            "old": Symbol(outer.variable),
            "new": theta,
            "slope": inner.tree(inner.slope(x)),
            "radical": Equation(outer.tree(bracket**HALF), inner.tree(radical)),
        },
    )
    change = Substitution(
        inner, angle, inner.tree(x), lambda term: _undone(term, sides, name), {"inner": triangle}
    )
    yield proposal._replace(substitution=change)


def _roughness(size: int, term: Term) -> tuple[bool, int]:
    """Prefer tan and sec to a quotient of waves, and then the shorter."""
    return any(w < 0 for _, w in multiplicands(term)), size


def _undone(term: Term, sides: dict[str, Term], name: str) -> Term:
    """A term in θ as one in x, by the sides of the right triangle."""
    cosine = sides["cos"] if "cos" in sides else 1 / sides["sec"]
    sine = sides["sin"] if "sin" in sides else sides["tan"] * cosine
    ratio = sides[name]
    theta = call("asec", _size(ratio)) if name == "sec" else call("a" + name, ratio)

    def replacement(part: Term) -> Term | None:
        if part.op in WAVE_POWERS and part.args[0] is X:
            m, n = WAVE_POWERS[part.op]
            return sine**m * cosine**n
        return theta if part is X else None

    return rewrite(everywhere(term, single_angle), replacement)


def _size(ratio: Term) -> Term:
    return call("abs", X) * factored(ratio / X)
