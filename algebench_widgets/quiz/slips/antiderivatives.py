"""Rules of integration, misapplied."""

from collections.abc import Callable, Iterator

from algebench_widgets.formula import (
    Apply,
    Node,
    Symbol,
    apply,
    derivative,
    fold,
    number,
    to_latex,
    unrestricted,
)
from algebench_widgets.formula.algebra.structure import (
    factors,
    is_negated,
    mentions,
    product,
    terms,
    total,
)
from algebench_widgets.formula.build import ONE, is_a, signed
from algebench_widgets.quiz.slips import Slip

# The true antiderivative of a part, if one is found.
Integrate = Callable[[Node], Node | None]

_MOST_TERMS = 4


def misintegrated(tree: Node, x: str, key: Node, integrate: Integrate) -> Iterator[Slip]:
    """Likeliest first. `key` is the true antiderivative."""
    yield from _in_one_term(tree, x, key, integrate)
    parts = terms(key)
    if len(parts) > 1:
        last = len(parts) - 1
        flipped = [(-sign if n == last else sign, part) for n, (sign, part) in enumerate(parts)]
        yield total(flipped), "One term has the wrong sign. Differentiate it to check."
    yield unrestricted(derivative(tree, x)), "That is the derivative, and not an antiderivative."
    yield apply("neg", key), "A minus sign has slipped. Differentiate it to check."
    if len(parts) > 1:
        yield total(parts[:-1]), "A term is missing. Differentiate it to check."
    yield (
        apply("mul", Symbol(x), tree),
        "Only a constant is integrated by multiplying it by the variable.",
    )
    yield apply("mul", number(2), key), "Its derivative is twice the integrand."


def without_bars(key: Node) -> Slip:
    """ln x for ln|x|. It is too near the key to be an option, but learners type it."""

    def bare(node: Node, parts: list[Node]) -> Node:
        if is_a(node, "ln") and is_a(parts[0], "abs"):
            return apply("ln", *parts[0].arguments)
        return Apply(node.operation, tuple(parts)) if isinstance(node, Apply) else node

    return fold(key, bare), "That holds on only part of the domain: the logarithm needs its bars."


def _in_one_term(tree: Node, x: str, key: Node, integrate: Integrate) -> Iterator[Slip]:
    parts = terms(tree)
    if len(parts) == 1:
        yield from _in_product(tree, x, integrate)
        return
    for sign, term in parts[:_MOST_TERMS]:
        if (right := integrate(term)) is not None:
            for wrong, fault in _in_product(term, x, integrate):
                yield total([(1, key), (-sign, right), (sign, wrong)]), fault


def _in_product(term: Node, x: str, integrate: Integrate) -> Iterator[Slip]:
    fixed = [part for part in factors(term) if not mentions(part[1], x)]
    varying = [part for part in factors(term) if mentions(part[1], x)]
    slips: Iterator[Slip]
    if not varying:
        slips = iter([(ONE, "A constant is integrated too: multiply it by the variable.")])
    elif len(varying) == 1:
        slips = _in_factor(*varying[0], x)
    else:
        slips = _factor_by_factor(varying, integrate)
    for wrong, fault in slips:
        yield signed(is_negated(term), product([(1, wrong), *fixed])), fault


def _factor_by_factor(varying: list[tuple[int, Node]], integrate: Integrate) -> Iterator[Slip]:
    done = [(side, whole) for side, part in varying[:3] if (whole := integrate(part))]
    if len(done) < len(varying):
        return
    noun = "product" if all(side > 0 for side, _ in varying) else "quotient"
    yield product(done), f"The integral of a {noun} is not the {noun} of the integrals."
    if noun == "product":
        yield (
            product([*varying[:-1], done[-1]]),
            "Only one factor was integrated, though the other is no constant.",
        )


def _in_factor(side: int, factor: Node, x: str) -> Iterator[Slip]:
    match factor:
        case Apply("pow", (base, exponent)) if not mentions(exponent, x):
            yield from _in_power(base, signed(side < 0, exponent), x)
        case Apply("sqrt", (base,)):
            yield from _in_power(base, apply("div", number(side), number(2)), x)
        case _ if side < 0:
            yield from _without_inner(apply("ln", apply("abs", factor)), factor, x)
        case Apply("exp", (inner,)) | Apply("pow", (Apply("e"), inner)):
            yield from _without_inner(factor, inner, x)
            raised = apply("add", inner, ONE)
            yield (
                apply("div", apply("pow", apply("e"), raised), raised),
                "The power rule needs a constant exponent.",
            )
        case Apply("pow", (base, _)) if not mentions(base, x):
            yield factor, f"An exponential must be divided by $\\ln {to_latex(base)}$."
        case Apply("sin", (inner,)):
            yield from _without_inner(apply("neg", apply("cos", inner)), inner, x)
        case Apply("cos", (inner,)):
            yield from _without_inner(apply("sin", inner), inner, x)
        case Symbol():
            yield from _in_power(factor, ONE, x)


def _in_power(base: Node, exponent: Node, x: str) -> Iterator[Slip]:
    raised = apply("add", exponent, ONE)
    power = apply("pow", base, raised)
    yield from _without_inner(apply("div", power, raised), base, x)
    if base == Symbol(x):
        yield power, "The exponent was raised, but the power was not divided by it."
        yield apply("div", power, exponent), "Divide by the new exponent, and not by the old."
    if is_a(exponent, "neg"):
        yield (
            apply("ln", apply("abs", apply("pow", base, *exponent.arguments))),
            "A reciprocal gives a logarithm only if the denominator's derivative stands above it.",
        )


def _without_inner(outer: Node, inner: Node, x: str) -> Iterator[Slip]:
    """`outer` would be right if `inner` were the variable itself."""
    if inner == Symbol(x):
        return
    slope, shown = unrestricted(derivative(inner, x)), to_latex(inner)
    yield outer, f"Differentiate it: the chain rule brings out the derivative of ${shown}$."
    if mentions(slope, x):
        yield (
            apply("div", outer, slope),
            f"Dividing by the derivative of ${shown}$ works only where that is a constant.",
        )
    else:
        yield apply("mul", outer, slope), f"Divide by the derivative of ${shown}$; do not multiply."
