from algebench_widgets.wording.phrase import Template


class Riemann(Template):
    TITLE = "Riemann"
    SUMMARY = "rectangles and their sum, beside the integral"
    DRAWN = "Equal strips stand between the axis and the curve, from ${a}$ to ${b}$."
    COUNT = "Number of strips"
    RULE = "Rule"
    SUM = r"\text{{sum}}"
    ERROR = r"\text{{sum}} - \text{{integral}}"

    ADD_NAME = "Add up the strips"
    ADD = "Take {heights}. Add these, and multiply by ${step}$: {total}."

    CLOSES_IN = "As ${n}$ grows the strips narrow, and the sum closes in on the integral."
    NO_SUM = "No sum is found. The curve may be undefined where a height is needed."
    LARGE = "The {rule} is too large"
    SMALL = "The {rule} is too small"
    EXACT = "The {rule} is exact here"
    AGREES = "The sum and the integral agree to more figures than are shown."
    VERDICT = "{verdict}."
    BECAUSE = "{verdict}, because {reason}."
    BACKWARDS = "The bounds run backwards, so each width is negative."


class Rules(Template):
    LEFT = "left sum"
    RIGHT = "right sum"
    MIDPOINT = "midpoint sum"
    LOWER = "lower sum"
    UPPER = "upper sum"
    TRAPEZOID = "trapezoid sum"
    SIMPSON = "sum by Simpson's rule"


class Heights(Template):
    LEFT = "the height at each strip's left end"
    RIGHT = "the height at each strip's right end"
    MIDPOINT = "the height at each strip's middle"
    LOWER = "the least height on each strip"
    UPPER = "the greatest height on each strip"
    TRAPEZOID = "the heights at the strips' edges, with the first and the last halved"
    SIMPSON = "the heights at the strips' edges, weighted by 1, 4, 2, …, 4, 1 over 3"


class Shape(Template):
    INCREASING = "${f}$ is increasing on the interval"
    DECREASING = "${f}$ is decreasing on the interval"
    CONCAVE_UP = "${f}$ is concave up on the interval"
    CONCAVE_DOWN = "${f}$ is concave down on the interval"
    LOWEST = "no rectangle's height exceeds the curve's"
    HIGHEST = "no rectangle's height falls short of the curve's"


def telling_shape(rule: str, trend: int | None, bend: int | None) -> Shape | None:
    """What settles the side on which a rule errs, from the signs of f′ and f″."""
    if rule in ("left", "right") and trend:
        return Shape.INCREASING if trend > 0 else Shape.DECREASING
    if rule in ("midpoint", "trapezoid") and bend:
        return Shape.CONCAVE_UP if bend > 0 else Shape.CONCAVE_DOWN
    return {"lower": Shape.LOWEST, "upper": Shape.HIGHEST}.get(rule)
