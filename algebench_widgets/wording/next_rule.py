"""Which rule comes next? The solver's own, beside rules that have nothing to act on.

Many roads lead to one answer, so a rule is never wrong because the solver took another. It is
offered as wrong only where the expression lacks what the rule needs. Substitution and parts can be
tried on any integral, and so are never offered as wrong.
"""

import math
from collections.abc import Iterator
from random import Random

from algebench_widgets.cas.steps.solution import Rule, Step
from algebench_widgets.formula import Apply, Node, Symbol, evaluate, exact_value, expanded
from algebench_widgets.formula.algebra.structure import (
    CIRCULAR,
    PIECEWISE,
    applied,
    core,
    factors,
    mentions,
    terms,
)
from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.problems import Antiderivative, Definite, Derivative, LimitProblem
from algebench_widgets.records import Record
from algebench_widgets.wording.steps import WORDS

_MOST_WRONG = 3
_ARITHMETIC = frozenset({"add", "sub", "neg", "mul", "div"})
_ROOTS = frozenset({"sqrt", "cbrt"})
# Steps that record a fact or an outcome, where there is no method to choose.
_NO_CHOICE: tuple[Rule, ...] = (
    "simplify", "next_order", "at_point", "no_derivative", "verified", "numerical", "evaluate",
    "no_value", "divergent_part", "solve_for_integral", "substitute_back",
)  # fmt: skip
_WHY_NOT: dict[Rule, str] = {
    "sum": "That needs terms that are added, and the outermost operation here is not a sum.",
    "product": "That needs two factors that both vary.",
    "quotient": "That needs a denominator that varies.",
    "chain": "That needs one function inside another.",
    "power": "That needs a varying base with a constant exponent.",
    "sum_integral": "That needs terms that are added.",
    "power_integral": "That needs a power, with nothing else beside it but the base's derivative.",
    "partial_fractions": "That needs a denominator to factor.",
    "long_division": "That needs one polynomial over another.",
    "complete_square": "That needs a quadratic.",
    "trigonometric_identity": "That needs a trigonometric function.",
    "improper": "That needs an infinite bound, or a point where the integrand is not defined.",
    "fundamental_theorem": "That needs an integrand that is continuous on a finite interval.",
    "substitute": "That needs a function that is defined and continuous at the point.",
    "lhopital": r"That needs the form $\frac{0}{0}$ or $\frac{\infty}{\infty}$.",
    "conjugate": "That needs a root, or a trigonometric function, in a sum.",
    "through_logarithm": "That needs an exponent that varies.",
    "one_fraction": "That needs a sum with a fraction in it.",
}

_Lacks = Iterator[tuple[Rule, bool]]


class RuleOption(Record, frozen=True):
    name: str
    # Why it does not apply. It is empty for the right one.
    feedback: str = ""


class RuleChoice(Record, frozen=True):
    # What the rule is to be applied to, as LaTeX.
    goal: str
    options: tuple[RuleOption, ...]
    answer: int


def rule_choice(step: Step) -> RuleChoice | None:
    """None for a step that is not worth asking, or beside which no rule is surely wrong."""
    if step.goal is None or step.routine or step.rule in _NO_CHOICE:
        return None
    right = RuleOption(WORDS[step.rule].name)
    wrong = [
        RuleOption(WORDS[rule].name, _WHY_NOT[rule])
        for rule, is_lacking in _lacking(step)
        if is_lacking and WORDS[rule].name != right.name
    ]
    if not wrong:
        return None
    options = [right, *wrong[:_MOST_WRONG]]
    Random(step.equation).shuffle(options)
    return RuleChoice(step.goal.latex(), tuple(options), options.index(right))


def _lacking(step: Step) -> _Lacks:
    """Rules, the most tempting first, each with whether the goal surely lacks what it needs."""
    match step.goal:
        case Derivative(integral=None) as goal:
            yield from _for_derivative(_Shape(goal.tree, goal.variable))
        case Antiderivative() as goal:
            yield from _for_antiderivative(_Shape(goal.tree, goal.variable))
        case Definite() as goal:
            shape = _Shape(goal.tree, goal.variable)
            is_bounded = not any(isinstance(end, str) for end in goal.places)
            yield "improper", is_bounded and shape.operations <= _Shape.CONTINUOUS - {"div", "pow"}
            yield "improper", is_bounded and shape.is_polynomial and "pow" in shape.operations
            yield "fundamental_theorem", step.rule in ("improper", "improper_bound", "split_ends")
        case LimitProblem() as goal:
            yield from _for_limit(_Shape(goal.tree, goal.variable), goal, step.rule)


class _Shape:
    """What is done to the variable, anywhere in a formula."""

    CONTINUOUS = _ARITHMETIC | {"pow", "exp", "sin", "cos", "atan", "abs", "cbrt"}

    def __init__(self, tree: Node, x: str) -> None:
        self.tree, self.x = tree, x
        self.parts = applied(tree, x)
        self.operations = {part.operation for part in self.parts}
        # The exponents of varying bases; None for one that is no plain number.
        self.exponents = [
            exact_value(part.arguments[1])
            for part in self.parts
            if part.operation == "pow" and self.varies(part.arguments[0])
        ]
        self.has_sum = bool(self.operations & {"add", "sub"})
        self.has_root = bool(self.operations & _ROOTS) or any(
            n is None or n.denominator > 1 for n in self.exponents
        )
        self.has_power = self.has_root or bool(self.exponents)
        self.has_denominator = any(n is None or n < 0 for n in self.exponents) or any(
            part.operation == "div" and self.varies(part.arguments[1]) for part in self.parts
        )
        self.has_varying_exponent = "exp" in self.operations or any(
            part.operation == "pow" and self.varies(part.arguments[1]) for part in self.parts
        )
        self.is_algebraic = (
            self.operations <= _ARITHMETIC | _ROOTS | {"pow"} and not self.has_varying_exponent
        )
        self.is_polynomial = self.is_algebraic and not (self.has_root or self.has_denominator)
        # Each of these is a quotient in disguise.
        self.hides_quotient = bool(
            self.operations & {"tan", "cot", "sec", "csc", "tanh", "coth", "sech", "csch"}
        )

    def varies(self, part: Node) -> bool:
        return mentions(part, self.x)

    def varying_factors(self, part: Node) -> list[Node]:
        return [factor for _, factor in factors(part) if self.varies(factor)]


def _for_derivative(shape: _Shape) -> _Lacks:
    if shape.operations & PIECEWISE:
        return
    outer = core(shape.tree, shape.x)
    is_sum = sum(shape.varies(term) for _, term in terms(outer)) > 1
    # A power such as sin² x is also a product, and e^(x + 1) is one too.
    is_product = any(len(shape.varying_factors(term)) > 1 for _, term in terms(outer))
    may_be_product = is_product or any(
        is_a(part, "pow", "exp") and part.arguments[0] != Symbol(shape.x)
        for _, term in terms(outer)
        for part in shape.varying_factors(term)
    )
    is_nested = any(
        part.operation not in _ARITHMETIC
        and any(isinstance(each, Apply) and shape.varies(each) for each in part.arguments)
        for part in shape.parts
    )
    may_be_sum = is_sum or is_a(outer, "ln", "log") or len(terms(expanded(shape.tree))) > 1
    yield "product", not may_be_product and not is_a(outer, "pow")
    yield "chain", not (is_nested or shape.has_denominator or shape.hides_quotient)
    yield (
        "quotient",
        not (shape.has_denominator or shape.hides_quotient or shape.has_varying_exponent),
    )
    yield "power", not (shape.has_power or shape.is_algebraic or shape.has_denominator)
    yield "sum", not may_be_sum


def _for_antiderivative(shape: _Shape) -> _Lacks:
    may_be_quotient = shape.has_denominator or shape.hides_quotient
    has_waves = bool(shape.operations & CIRCULAR)
    # ∫ sin x cos x dx is the power rule in sin x, so only a lone function or x f(x) is safe.
    functions = [part for part in shape.parts if part.operation not in _ARITHMETIC]
    yield "power_integral", len(functions) == 1 and not (shape.has_power or may_be_quotient)
    yield "partial_fractions", not may_be_quotient
    yield "sum_integral", not (shape.has_sum or has_waves or shape.operations & {"ln", "log"})
    yield "complete_square", not shape.has_sum
    yield "long_division", not may_be_quotient
    yield "trigonometric_identity", shape.is_algebraic and not shape.has_sum


def _for_limit(shape: _Shape, goal: LimitProblem, rule: Rule) -> _Lacks:
    point = goal.point
    if not isinstance(point, str) and not goal.parameters:
        height = float(evaluate(goal.tree, {shape.x: float(evaluate(point, {}))}, shape.x))
        # Substituting does settle the form of 1/0, so only 0/0 and its kin count.
        is_undefined = math.isnan(height) and not shape.operations & PIECEWISE
        yield "substitute", is_undefined and rule not in ("over_zero", "limit_laws", "known_limit")
    yield "lhopital", rule in ("substitute", "over_zero", "constant_limit")
    yield "conjugate", (shape.is_algebraic and not shape.has_root) or not shape.has_sum
    yield "one_fraction", not shape.has_sum
    yield "through_logarithm", shape.is_algebraic
