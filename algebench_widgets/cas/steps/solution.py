"""A worked solution as data. `wording/steps.py` has a name and a sentence for each rule."""

from typing import Literal

from msgspec import field

from algebench_widgets.cas.number import Number
from algebench_widgets.cas.report import Interval
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import Node
from algebench_widgets.formula.problems import Problem
from algebench_widgets.records import Record

# fmt: off
DerivativeRule = Literal[
    "constant", "identity", "sum", "constant_multiple", "power", "polynomial", "known_derivative",
    "product",
    "quotient", "chain", "as_power", "logarithm_laws", "logarithmic", "variable_power",
    "each_branch", "next_order", "at_point", "no_derivative", "by_definition",
    "integral_bound", "integral_bounds", "integral_undone",
]
IntegralRule = Literal[
    "constant_integral", "power_integral", "known_integral", "error_function", "linear_inside",
    "sum_integral", "constant_factor", "multiply_out", "divide_through", "pythagorean",
    "substitution", "substitute_back", "parts", "solve_for_integral", "reduction",
    "long_division", "partial_fractions", "part_numerator", "complete_square",
    "trigonometric_identity", "save_factor", "half_angle", "product_to_sum", "rename_waves",
    "as_exponentials", "root_of_square", "trigonometric_substitution", "secant_substitution",
    "whole_tangent", "half_tangent", "join_branches", "verified",
]
DefiniteRule = Literal[
    "no_width", "reverse", "split", "split_ends", "split_antiderivative", "improper_bound",
    "open_end", "fundamental_theorem", "evaluate", "improper", "symmetry",
    "numerical", "comparison", "divergent_part", "no_value",
]
LimitRule = Literal[
    "constant_limit", "substitute", "known_limit", "limit_laws", "exponent_unbounded",
    "each_side", "sides_differ", "one_side_only",
    "over_zero", "conjugate", "dominant_power", "dominant_power_negative",
    "leading_term", "standard_limit", "standard_parts",
    "squeeze", "oscillation", "through_logarithm", "as_quotient", "lhopital", "series", "growth",
]
AlgebraRule = Literal[
    "simplify", "factor", "cancel", "one_fraction", "multiply_through", "as_waves", "one_branch",
]
ImplicitRule = Literal[
    "both_sides", "each_term", "implicit_chain", "implicit_product", "collect_rate",
    "solve_for_rate", "known_values",
]
# fmt: on
Rule = DerivativeRule | ImplicitRule | IntegralRule | DefiniteRule | LimitRule | AlgebraRule
# Why there is no derivative at a point; or that one "exists"; or that an antiderivative "breaks".
Cause = Literal["corner", "steep", "jump", "oscillation", "exists", "breaks"]


class Step(Record, frozen=True):
    """One checked step. Every string is LaTeX."""

    rule: Rule
    # The step by itself: the part that was worked on, and what it became.
    equation: str
    # The whole calculation after the step, from its = or ≈ on. None where no value exists.
    line: str | None
    # The same, with what changed inside \htmlData{part=0}{...}.
    lit: str | None
    # What the rule's sentence speaks of, such as the u and the dv of integration by parts.
    slots: dict[str, str] = field(default_factory=dict)
    # A reader who knows the subject would skip it.
    routine: bool = False
    # The calculations on the side that it rests on.
    asides: tuple["Working", ...] = ()
    # The limit, derivative or integral that the rule was applied to, if it was applied to one.
    goal: Problem | None = None


class Working(Record, frozen=True):
    """A calculation: where it starts, in LaTeX, and its steps."""

    start: str
    steps: tuple[Step, ...] = ()


class Answer(Record, frozen=True):
    """`tree` is set for a function, and for a number with a closed form."""

    kind: Literal["number", "function", "+inf", "-inf", "none", "diverges"]
    latex: str | None = None
    approx: float | None = None
    tree: Node | None = None
    # Where a function holds, if that is not all of the problem's own domain.
    domain: tuple[Interval, ...] | None = None


class SpecialPoint(Record, frozen=True):
    """A point of the function's domain at which the answer's formula does not apply."""

    location: Number
    cause: Cause
    # The derivative, where it exists all the same.
    value: Number | None = None


class Result(Record, frozen=True):
    """What became of a problem. With no answer, `unknown` says why."""

    problem: Problem
    answer: Answer | None = None
    unknown: Unknown | None = None
    working: Working | None = None
    # What the answer assumes of the parameters, as conditions such as n ≠ -1.
    conditions: tuple[Node, ...] = ()
    special_points: tuple[SpecialPoint, ...] = ()
    # The special points go on beyond those listed.
    has_more_points: bool = False
