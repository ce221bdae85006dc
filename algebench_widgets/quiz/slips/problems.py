"""The wrong answers to a whole problem."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from algebench_widgets.cas import Unknown, ask
from algebench_widgets.cas.queries.solution import ByRulesQuery
from algebench_widgets.formula import (
    Node,
    Operation,
    apply,
    derivative,
    number,
    substitute,
    to_latex,
    unrestricted,
)
from algebench_widgets.formula.algebra.structure import mentions, terms
from algebench_widgets.formula.build import ONE, ZERO, is_a
from algebench_widgets.formula.problems import (
    Antiderivative,
    Definite,
    Derivative,
    LimitProblem,
    Problem,
)
from algebench_widgets.quiz.posed import Posed
from algebench_widgets.quiz.slips import Slip
from algebench_widgets.quiz.slips.antiderivatives import misintegrated
from algebench_widgets.quiz.slips.derivatives import misderived


def slips_in(problem: Problem, posed: Posed) -> Iterator[Slip]:
    """Likeliest first. `problem` is the one posed, or a part of it."""
    match problem:
        case Derivative(integral=None):
            return _derivative(problem)
        case Derivative():
            return _derivative_of_integral(problem)
        case Antiderivative():
            return _antiderivative(problem.tree, problem.variable)
        case Definite():
            return _definite(problem, posed)
    return _limit(problem, posed)


def _derivative(problem: Derivative) -> Iterator[Slip]:
    x, source = problem.variable, problem.tree
    for _ in range(problem.order - 1):
        source = unrestricted(derivative(source, x))
    for wrong, fault in misderived(source, x):
        yield substitute(wrong, {x: problem.at}) if problem.at else wrong, fault
    if problem.at:
        yield ZERO, "Differentiate first, and only then put in the point."


def _derivative_of_integral(problem: Derivative) -> Iterator[Slip]:
    integral, x = problem.integral, problem.variable
    if not isinstance(integral, Definite):
        yield from misderived(problem.tree, x)
        return
    t, f = integral.variable, integral.tree
    bounds = [bound for bound in integral.places[::-1] if not isinstance(bound, str)]
    for bound in (each for each in bounds if mentions(each, x)):
        yield (
            substitute(f, {t: bound}),
            f"That is the integrand at ${to_latex(bound)}$. Each moving bound brings its own "
            "derivative as a factor, and a lower one a minus sign.",
        )
        yield (
            substitute(unrestricted(derivative(f, t)), {t: bound}),
            "Differentiating undoes the integral, so the integrand itself is not differentiated.",
        )
    if len(bounds) == 2:
        yield (
            apply("sub", *(substitute(f, {t: bound}) for bound in bounds)),
            "Each bound's term is multiplied by that bound's derivative, which may be 0.",
        )


def _integrated(tree: Node, x: str) -> Node | None:
    found = ask(ByRulesQuery(Antiderivative(tree, x)))
    return None if isinstance(found, Unknown) else found


def _antiderivative(tree: Node, x: str) -> Iterator[Slip]:
    if key := _integrated(tree, x):
        yield from misintegrated(tree, x, key, partial(_integrated, x=x))


def _definite(problem: Definite, posed: Posed) -> Iterator[Slip]:
    x, f, a, b = problem.variable, problem.tree, problem.lower, problem.upper
    if isinstance(a, str) or isinstance(b, str):
        yield ZERO, "The integral is the limit of the areas, and not of the heights."
        return

    def between(tree: Node, operation: Operation = "sub") -> Node:
        return apply(operation, substitute(tree, {x: b}), substitute(tree, {x: a}))

    answer = posed.result.answer
    if whole := _integrated(f, x):
        yield between(whole), "The fundamental theorem does not apply across a break."
        if answer and answer.kind == "number":
            yield substitute(whole, {x: b}), "Take away the antiderivative at the lower bound."
            for wrong, fault in islice(_antiderivative(f, x), 2):
                yield (
                    between(wrong),
                    f"That comes from a wrong antiderivative, ${_shown(wrong)}$. {fault}",
                )
            yield between(whole, "add"), "The value at the lower bound is taken away, not added."
    yield between(f), "The bounds go into an antiderivative, and not into the integrand."
    yield ZERO, "The areas above and below the axis do not cancel here."


def _shown(tree: Node) -> str:
    return to_latex(unrestricted(tree))


def _limit(problem: LimitProblem, posed: Posed) -> Iterator[Slip]:
    tree, x, answer = problem.tree, problem.variable, posed.result.answer
    for side in () if isinstance(problem.point, str) else ("left", "right"):
        is_other = problem.side != side and answer and (problem.side != "both" or not answer.latex)
        if is_other and (other := posed.solved(replace(problem, side=side))) and other.tree:
            yield other.tree, f"That is the limit from the {side}."

    def tends(part: Node) -> str:
        found = posed.solved(replace(problem, tree=part))
        return "" if found is None else "inf" if "inf" in found.kind else found.latex or ""

    if is_a(tree, "div", "pow") and all(mentions(part, x) for part in tree.arguments):
        form = (tree.operation, *map(tends, tree.arguments))
        yield from _FORMS.get(form, ())
        if tree.operation == "div" and answer and answer.tree and answer.approx:
            yield apply("div", ONE, answer.tree), "That is the limit of the fraction upside down."
    elif len(parts := terms(tree)) == 2 and all(tends(part) == "inf" for _, part in parts):
        yield ZERO, r"$\infty - \infty$ need not be $0$: it depends on how fast each part grows."
    if not isinstance(problem.point, str):
        yield problem.point, "That is what the variable approaches, and not the function."
    for guess in (0, 1):
        yield number(guess), f"It does not close in on ${guess}$. Try an input on the way."


_RATIO = "it depends on how fast each part gets there."
_FORMS: dict[tuple[str, ...], tuple[Slip, ...]] = {
    ("div", "0", "0"): (
        (ZERO, "The numerator tends to $0$, but so does the denominator."),
        (ONE, rf"The form $\frac{{0}}{{0}}$ need not be $1$: {_RATIO}"),
    ),
    ("div", "inf", "inf"): (
        (ONE, rf"The form $\frac{{\infty}}{{\infty}}$ need not be $1$: {_RATIO}"),
        (ZERO, "The denominator grows without bound, but so does the numerator."),
    ),
    ("pow", "1", "inf"): ((ONE, rf"The form $1^{{\infty}}$ need not be $1$: {_RATIO}"),),
    ("pow", "0", "0"): ((ZERO, f"The form $0^{{0}}$ need not be $0$: {_RATIO}"),),
}
