"""The formula of f′ or f″, among the results of misapplied rules."""

from collections.abc import Iterator
from random import Random

from algebench_widgets.formula import (
    Apply,
    Node,
    derivative,
    symbols_of,
    to_latex,
    to_text,
    unrestricted,
)
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Expression
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.slips.derivatives import misderived
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.writing.phrases import listed, short_latex, spelt_out, uses
from algebench_widgets.quiz.writing.reasons import parts_of

_ARITHMETIC = ("add", "sub", "neg", "mul", "div")
_LONGEST = {1: 70, 2: 40}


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
            *misderived(source, subject.variable),
            (further, "That has been differentiated one time too many."),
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
