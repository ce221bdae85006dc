"""A solution in a sentence or two: a hint at its first step, and a summary of them all."""

from collections.abc import Iterator

from algebench_widgets.cas.steps.solution import Result, Rule, Step, Working
from algebench_widgets.wording.solution import conclusion, remarks
from algebench_widgets.wording.steps import WORDS, sentence

# Their sentences say how to go on, and not where it ends.
_METHODS: tuple[Rule, ...] = (
    "sum", "power", "product", "quotient", "chain", "as_power", "logarithm_laws", "logarithmic",
    "variable_power", "each_branch", "integral_bound", "integral_bounds", "constant_multiple",
    "power_integral", "sum_integral", "constant_factor", "multiply_out", "divide_through",
    "substitution", "parts", "long_division", "complete_square", "trigonometric_identity",
    "save_factor", "half_angle", "product_to_sum", "trigonometric_substitution",
    "secant_substitution", "split", "split_ends", "improper", "improper_bound", "conjugate",
    "dominant_power", "dominant_power_negative",
    "leading_term", "standard_parts", "through_logarithm", "as_quotient",
    "lhopital", "factor", "cancel", "one_fraction", "multiply_through", "as_waves", "one_branch",
)  # fmt: skip
_SIDES = "Take each side by itself."
_SIZES = "What does each part of the formula tend to, and with what sign?"
_HINTS: dict[Rule, str] = {
    "polynomial": "Use the power rule on each term.",
    "linear_inside": "Substitute for the linear function inside.",
    "partial_fractions": "Factor the denominator, and split the fraction into partial fractions.",
    "substitute": "Try putting the point into the formula.",
    "each_side": _SIDES,
    "sides_differ": _SIDES,
    "over_zero": _SIZES,
    "limit_laws": _SIZES,
    "standard_limit": "Can you see a standard limit in it?",
    "squeeze": "Is one part bounded, whatever the variable does?",
    "oscillation": "Is one part bounded, whatever the variable does?",
    "symmetry": "Sketch the integrand between the bounds.",
}
_OTHERWISE = "Does it match a standard form, or can it be rewritten as one?"
_PROPER_NAMES = ("L’Hôpital", "Taylor")
_MOST_NAMED = 5
_BOOKKEEPING: tuple[Rule, ...] = (
    "simplify", "next_order", "at_point", "no_derivative", "substitute_back", "evaluate",
)  # fmt: skip


def hint(result: Result) -> str:
    """The first move, without the answer."""
    steps = list(_in_order(result.working))
    for step in steps[:3]:
        if step.rule in _METHODS:
            return f"{WORDS[step.rule].name}. {sentence(step)}"
        if step.rule in _HINTS:
            return _HINTS[step.rule]
    return _OTHERWISE


def method(result: Result) -> str:
    """The rules by name, in the order of their first use."""
    steps = [step for step in _in_order(result.working) if step.rule not in _BOOKKEEPING]
    notable = [step for step in steps if not step.routine] or steps
    names = list(dict.fromkeys(WORDS[step.rule].name for step in notable))[:_MOST_NAMED]
    names = [name if name.startswith(_PROPER_NAMES) else name.lower() for name in names]
    return f"The method: {', '.join(names)}." if names else ""


def summary(result: Result) -> str:
    headline = f"${result.problem.latex()} {conclusion(result)}$."
    return " ".join(filter(None, [headline, *remarks(result), method(result)]))


def _in_order(working: Working | None) -> Iterator[Step]:
    for step in working.steps if working else ():
        yield step
        for aside in step.asides:
            yield from _in_order(aside)
