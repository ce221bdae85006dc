"""The formula of f′ or f″, among the results of misapplied rules."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from algebench_widgets.formula import (
    Apply,
    Node,
    Symbol,
    apply,
    derivative,
    fold,
    substitute,
    symbols_of,
    to_latex,
    to_text,
    unrestricted,
)
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Expression
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.writing.phrases import listed, short_latex, spelt_out, uses
from algebench_widgets.quiz.writing.reasons import parts_of

_ARITHMETIC = ("add", "sub", "neg", "mul", "div")
_LONGEST = {1: 70, 2: 40}
_STAND_IN = Symbol("?")


def _varying(part: Apply, variable: str) -> list[Node]:
    return [argument for argument in part.arguments if variable in symbols_of(argument)]


def _inner_functions(node: Node, variable: str) -> Iterator[Node]:
    for part in parts_of(node):
        if part.operation not in _ARITHMETIC:
            yield from (inner for inner in _varying(part, variable) if isinstance(inner, Apply))


def _rules_needed(node: Node, variable: str) -> list[str]:
    parts = list(parts_of(node))
    needed = {
        "product": any(p.operation == "mul" and len(_varying(p, variable)) > 1 for p in parts),
        "quotient": any(
            p.operation == "div" and variable in symbols_of(p.arguments[1]) for p in parts
        ),
        "chain": any(_inner_functions(node, variable)),
    }
    return [rule for rule, is_needed in needed.items() if is_needed]


def _misderived(node: Node, variable: str) -> Iterator[tuple[Node, str]]:
    def slope(part: Node) -> Node:
        return derivative(part, variable)

    for inner in islice(_inner_functions(node, variable), 2):
        masked = fold(
            node,
            lambda part, done, inner=inner: (
                _STAND_IN
                if part == inner  # type: ignore[misc]
                else Apply(part.operation, tuple(done))
                if isinstance(part, Apply)
                else part
            ),
        )
        careless = apply("add", slope(masked), derivative(masked, _STAND_IN.name))
        yield (
            substitute(careless, {_STAND_IN.name: inner}),
            f"The chain rule was left out: multiply by the derivative of ${to_latex(inner)}$.",
        )
    if not isinstance(node, Apply):
        return
    varying = _varying(node, variable)
    if node.operation == "mul" and len(varying) > 1:
        each = [slope(part) if part in varying else part for part in node.arguments]
        yield (
            apply("mul", *each),
            "The derivative of a product is not the product of the derivatives.",
        )
        for only in varying[:2]:
            half = [slope(part) if part is only else part for part in node.arguments]
            yield apply("mul", *half), "That is only one term of the product rule."
    elif node.operation == "div" and len(varying) == 2:
        top, bottom = node.arguments
        yield (
            apply("neg", slope(node)),
            "The two terms of the quotient rule are the wrong way round.",
        )
        yield (
            apply("div", slope(top), slope(bottom)),
            "The derivative of a quotient is not the quotient of the derivatives.",
        )
        yield (
            apply("div", slope(top), bottom),
            "The denominator varies too, so it needs the quotient rule.",
        )
    elif node.operation in ("add", "sub"):
        for skipped in node.arguments[::-1][:2]:
            terms = tuple(part if part is skipped else slope(part) for part in node.arguments)
            fault = (
                "One term was not differentiated."
                if skipped in varying
                else "A constant term has derivative zero."
            )
            yield Apply(node.operation, terms), fault


def _write(subject: Subject, claim: Expression, chance: Random) -> Draft | None:
    order, x = claim.order, subject.x
    source, key = subject.written(order - 1), subject.written(order)
    if source is None or key is None or not short_latex(key) or uses(source, "abs"):
        return None
    if len(to_text(key)) > _LONGEST[order]:
        return None

    def distractors() -> Iterator[Option]:
        further = derivative(key, subject.variable)
        wrong = [
            *_misderived(source, subject.variable),
            (apply("neg", key), "A minus sign has slipped."),
            (source, "That has been differentiated one time too few."),
            (further, "That has been differentiated one time too many."),
            (
                apply("mul", Symbol(subject.variable), key),
                f"There is one factor of ${x}$ too many: differentiating lowers each power.",
            ),
        ]
        for node, feedback in wrong:
            if latex := short_latex(tidied := unrestricted(node)):
                tells = facts.formula_of(order + 1) if node is further else facts.NOTHING
                yield Option(f"${latex}$", to_text(tidied), feedback, tells=tells)

    rules = _rules_needed(source, subject.variable)
    method = (
        f"By the {listed(rules)} rule{'s' * (len(rules) > 1)}"
        if rules
        else "By the standard derivatives"
    )
    first = f"{spelt_out(subject, 1)}. " if order == 2 else ""
    return Draft(
        f"What is ${subject.primed(order)}({x})$?",
        Option(f"${to_latex(key)}$", to_text(key)),
        distractors(),
        "What is the outermost operation in the formula, and which rule goes with it?",
        f"{first}{method}, {spelt_out(subject, order)}.",
        "formula" if len(to_text(key)) < 30 and chance.random() < 0.6 else "choice",
        general=True,
        tells=facts.formula_of(order - 1),
    )


KINDS = (
    Kind(
        "derivative",
        lambda subject, chance: [Expression(1), Expression(2)],
        _write,
        # Early, since most later explanations print the derivative.
        wait=-0.3,
        pace=0.3,
        derived=True,
    ),
)
