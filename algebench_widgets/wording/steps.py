"""The name of each rule, and the sentence that says how a step uses it. Slots hold LaTeX."""

from string import Template
from typing import NamedTuple

from algebench_widgets.cas.steps.solution import Rule, Step


class Words(NamedTuple):
    name: str
    # With `@slot` where the step's own mathematics goes.
    sentence: str


class _Sentence(Template):
    delimiter = "@"


_DERIVATIVES: dict[Rule, Words] = {
    "constant": Words("Constant rule", "The derivative of a constant is $0$."),
    "identity": Words("Power rule", "The variable itself has the derivative $1$."),
    "sum": Words("Sum rule", "Differentiate term by term; constant factors stay as they are."),
    "constant_multiple": Words("Constant multiple rule", "A constant factor stays as it is."),
    "power": Words("Power rule", "Bring the exponent down, and lower it by $1$."),
    "polynomial": Words("Power rule", "Differentiate the polynomial term by term."),
    "known_derivative": Words("Standard derivative", "Use the table of derivatives."),
    "product": Words("Product rule", "Differentiate one factor at a time, and add the results."),
    "quotient": Words("Quotient rule", "The numerator is $@top$ and the denominator is $@bottom$."),
    "chain": Words(
        "Chain rule",
        "The inner function is $@inner$. The outer one is $@outer$, with the derivative $@slope$.",
    ),
    "as_power": Words("Rewrite as a power", "Write the fraction with a negative exponent."),
    "logarithm_laws": Words("Laws of logarithms", "Rewrite by the laws of logarithms."),
    "logarithmic": Words(
        "Logarithmic differentiation",
        r"Call the function $y$. Then $\ln|y| = @logarithm$, whose derivative is $y'/y$. "
        "Multiply that by $y$.",
    ),
    "variable_power": Words(
        "Logarithmic differentiation",
        r"Both the base and the exponent vary. With $y = @function$, $\ln y = @logarithm$, "
        "whose derivative is $y'/y$. Multiply that by $y$.",
    ),
    "each_branch": Words("Work by cases", "Between the joins, take each case by itself."),
    "next_order": Words("Differentiate again", "Find the first derivative, and go on from it."),
    "at_point": Words("Substitute", "Find the derivative, and put $@point$ into it."),
    "no_derivative": Words(
        "No derivative here",
        "The rules do not apply at $@point$: the function has no derivative of this order there.",
    ),
    "by_definition": Words(
        "Definition of the derivative",
        "The formula does not apply at $@point$, so take the limit of the difference quotient.",
    ),
    "integral_bound": Words(
        "Fundamental theorem",
        "Where the integral exists and the integrand is continuous, the derivative is the "
        "integrand at the moving bound, with a minus sign for a lower one.",
    ),
    "integral_bounds": Words(
        "Fundamental theorem with the chain rule",
        "Where the integral exists and the integrand is continuous, take the integrand at each "
        "moving bound times that bound's derivative, with a minus sign for the lower one.",
    ),
    "integral_undone": Words("Fundamental theorem", "Differentiating undoes integrating."),
}

_ANTIDERIVATIVES: dict[Rule, Words] = {
    "constant_integral": Words("Constant rule", "Multiply the constant by the variable."),
    "power_integral": Words(
        "Power rule", "Raise the exponent by $1$, and divide by the new exponent."
    ),
    "known_integral": Words("Standard integral", "Use the table of integrals."),
    "error_function": Words(
        "Error function",
        r"This integral defines the error function: the derivative of $\operatorname{erf}(u)$ is "
        r"$\frac{2}{\sqrt{\pi}} e^{-u^{2}}$.",
    ),
    "linear_inside": Words("Substitution", "Use $@fact$ with $@inner$@division."),
    "sum_integral": Words("Sum rule", "Integrate term by term, with constant factors outside."),
    "constant_factor": Words("Constant multiple rule", "Take the constant factor outside."),
    "multiply_out": Words("Multiply out", "Multiply out the brackets."),
    "divide_through": Words("Split the fraction", "Divide each term by the denominator."),
    "pythagorean": Words("Trigonometric identity", "Join two terms by a Pythagorean identity."),
    "substitution": Words("Substitution", r"Let $@inner$, so that $d @new = @slope \, d @old$."),
    "substitute_back": Words("Substitute back", "Go back to the first variable, with $@inner$."),
    "parts": Words(
        "Integration by parts",
        r"Take $@first = @u$ and $d @second = @dv \, d @variable$, so that "
        r"$d @first = @du \, d @variable$ and $@second = @v$.",
    ),
    "solve_for_integral": Words(
        "Solve for the integral",
        "The first integral has come back. Collect it on the left, and divide by $@share$.",
    ),
    "reduction": Words(
        "Reduction formula",
        r"Integrate by parts with $u = @u$ and $dv = @dv \, d @variable$. A Pythagorean identity "
        "brings the first integral back, and solving for it lowers the power by $2$.",
    ),
    "long_division": Words(
        "Long division",
        "The numerator's degree is not the lower, so divide: the quotient is $@quotient$ and "
        "the remainder $@remainder$.",
    ),
    "partial_fractions": Words(
        "Partial fractions",
        "Write $@form$. Clearing the denominators and comparing coefficients gives $@numbers$.",
    ),
    "part_numerator": Words(
        "Split the numerator",
        "Write the numerator as a multiple of $@slope$, the quadratic's slope, and a constant.",
    ),
    "complete_square": Words("Complete the square", "Write $@fact$."),
    "trigonometric_identity": Words("Trigonometric identity", "Use $@fact$."),
    "save_factor": Words(
        "Trigonometric identity",
        "Keep the factor that a substitution will need, and rewrite the rest with $@fact$.",
    ),
    "half_angle": Words("Half-angle identity", "Lower the power with $@fact$."),
    "product_to_sum": Words("Product to sum", "Use $@fact$."),
    "rename_waves": Words(
        "Trigonometric identity", "Write the quotient with tan, cot, sec or csc."
    ),
    "as_exponentials": Words("Rewrite with exponentials", "Use the hyperbolic definitions."),
    "root_of_square": Words("Take the root", "A square comes out of the root: $@fact$."),
    "trigonometric_substitution": Words(
        "Trigonometric substitution",
        r"Let $@inner$, with $@new$ between $-\pi/2$ and $\pi/2$. "
        r"Then $d @old = @slope \, d @new$ and $@radical$.",
    ),
    "secant_substitution": Words(
        "Trigonometric substitution",
        r"Let $@inner$, with $@new$ in the first or the third quadrant. "
        r"Then $d @old = @slope \, d @new$ and $@radical$.",
    ),
    "whole_tangent": Words(
        "Substitution",
        r"Let $@inner$. The angle's squared cosine is then $\frac{1}{1 + @new^{2}}$, its squared "
        r"sine is $\frac{@new^{2}}{1 + @new^{2}}$, and $d @new = @slope \, d @old$.",
    ),
    "half_tangent": Words(
        "Half-angle substitution",
        r"Let $@inner$. The whole angle's sine is then $\frac{2 @new}{1 + @new^{2}}$, its cosine "
        r"is $\frac{1 - @new^{2}}{1 + @new^{2}}$, and $d @new = @slope \, d @old$.",
    ),
    "join_branches": Words("Join the cases", "Choose constants that make the cases meet."),
    "verified": Words(
        "Check by differentiating",
        "No method of a first course was found. This antiderivative was proposed by SymPy, and "
        "its derivative is the integrand.",
    ),
}

_DEFINITE: dict[Rule, Words] = {
    "no_width": Words("Equal bounds", "The interval has no width."),
    "reverse": Words("Swap the bounds", "Swapping the bounds changes the sign."),
    "split": Words(
        "Split the interval", "The integrand breaks or changes its formula at $@places$."
    ),
    "split_ends": Words("Split the interval", "Each end needs a limit, so split at $@places$."),
    "split_antiderivative": Words(
        "Split the interval", "The antiderivative's formula breaks at $@places$."
    ),
    "improper": Words(
        "Improper integral", "The integrand is not defined at $@point$, so take a limit."
    ),
    "improper_bound": Words("Improper integral", "One bound is infinite, so take a limit."),
    "open_end": Words(
        "Take a limit", "The antiderivative's formula does not reach $@point$, so take a limit."
    ),
    "fundamental_theorem": Words(
        "Fundamental theorem",
        "The integrand is continuous between the bounds, so an antiderivative gives the integral.",
    ),
    "evaluate": Words("Evaluate", "Take the value at the upper bound less that at the lower."),
    "symmetry": Words("Symmetry", "The integrand is odd about $@point$, so the two halves cancel."),
    "numerical": Words(
        "Numerical integration",
        "No antiderivative was found for this interval. The value comes from quadrature with "
        "a proved bound on its error.",
    ),
    "comparison": Words(
        "Comparison test",
        "As $@approach$, the integrand keeps one sign and is no smaller in size than a multiple "
        "of $@model$, whose integral diverges there. So this one diverges too.",
    ),
    "divergent_part": Words("Divergence", "One part diverges, so the whole integral does."),
    "no_value": Words("Divergence", "There is no finite limit, so the integral diverges."),
}

_LIMITS: dict[Rule, Words] = {
    "constant_limit": Words("Constant rule", "A constant is its own limit."),
    "substitute": Words("Substitute", "The function is continuous here, so put $@point$."),
    "known_limit": Words("Basic limit", "It is known that $@facts$."),
    "limit_laws": Words("Limit laws", "As $@approach$, $@facts$. The limit laws give the rest."),
    "exponent_unbounded": Words(
        "Basic limit", "The exponent is unbounded, which settles the power."
    ),
    "each_side": Words(
        "One-sided limits", "The limits from the left and the right are both $@left$."
    ),
    "sides_differ": Words(
        "One-sided limits",
        "From the left the function tends to $@left$, and from the right to $@right$. "
        "They differ, so there is no limit.",
    ),
    "one_side_only": Words(
        "One-sided limit", "The function is defined on one side only, so let $@approach$."
    ),
    "over_zero": Words(
        "Infinite limit",
        "The numerator tends to $@top$, and the denominator to $0$ with $@sign$.",
    ),
    "conjugate": Words("Conjugate", "Multiply above and below by the conjugate, $@factor$."),
    "dominant_power": Words("Dominant term", "Divide above and below by $@power$."),
    "dominant_power_negative": Words(
        "Dominant term",
        "Divide above and below by $@power$. The variable is negative, so where it enters a "
        "square root it leaves a minus sign outside.",
    ),
    "leading_term": Words("Dominant term", "Take out $@power$, which grows fastest."),
    "standard_limit": Words("Standard limit", "Use $@facts$."),
    "standard_parts": Words("Standard limit", "Arrange the factors into standard limits."),
    "squeeze": Words(
        "Squeeze theorem",
        r"On the way, $@lower \le @function \le @upper$, and both bounds have the same limit.",
    ),
    "oscillation": Words(
        "Oscillation",
        "The angle $@angle$ grows without bound, so $@wave$ keeps swinging between $-1$ and $1$. "
        "The function settles on no one value, and there is no limit.",
    ),
    "through_logarithm": Words(
        "Take logarithms",
        "This has the form $@form$. Write it as a power of $e$, and find the exponent's limit.",
    ),
    "as_quotient": Words("Rewrite as a quotient", r"This has the form $0 \cdot \infty$."),
    "lhopital": Words(
        "L’Hôpital’s rule",
        "This has the form $@form$. Both parts are differentiable, and the derivative below, "
        "$@bottom$, is not $0$ on the way. So differentiate above and below.",
    ),
    "series": Words(
        "Taylor series",
        r"This has the form $\frac{0}{0}$. The numerator's series begins with $@top$ and the "
        "denominator's with $@bottom$, and the higher powers do not affect the limit.",
    ),
    "growth": Words("Rates of growth", "Compare how fast the terms grow."),
}

_ALGEBRA: dict[Rule, Words] = {
    "simplify": Words("Simplify", "Simplify."),
    "factor": Words("Factor", "Write the numerator and the denominator as products."),
    "cancel": Words("Cancel", "The common factor is not $0$ here, so it cancels."),
    "one_fraction": Words("Common denominator", "Write it as one fraction."),
    "multiply_through": Words("Multiply above and below", "Multiply above and below by $@factor$."),
    "as_waves": Words("Trigonometric identity", "Write it in sines and cosines."),
    "one_branch": Words("Choose the case", "Only one of the function's formulas applies here."),
}

_IMPLICIT: dict[Rule, Words] = {
    "both_sides": Words(
        "Differentiate both sides", "The two sides stay equal as $@variable$ changes."
    ),
    "each_term": Words("Term by term", "Treat $@moving$ as depending on $@variable$."),
    "implicit_chain": Words(
        "Chain rule", "Differentiate as usual, and multiply by the inner rate."
    ),
    "implicit_product": Words(
        "Product and chain rules", "Let one letter vary at a time, and add the results."
    ),
    "collect_rate": Words("Collect", "Put the terms with $@rate$ on one side, and factor it out."),
    "solve_for_rate": Words("Solve", "Divide by what multiplies $@rate$."),
    "known_values": Words("Substitute", "Only now put in the values that are known."),
}

WORDS = _DERIVATIVES | _IMPLICIT | _ANTIDERIVATIVES | _DEFINITE | _LIMITS | _ALGEBRA
# The rules among which a learner could be asked to choose, for each kind of problem.
RULES_OF = {
    "derivative": tuple(_DERIVATIVES),
    "antiderivative": tuple(_ANTIDERIVATIVES),
    "definite": tuple(_DEFINITE),
    "limit": tuple(_LIMITS),
}


def sentence(step: Step) -> str:
    """Prose with $...$ maths."""
    rate = step.slots.get("rate", "1")
    division = "" if rate == "1" else f", and divide by ${rate}$"
    return _Sentence(WORDS[step.rule].sentence).substitute(step.slots, division=division)
