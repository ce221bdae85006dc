"""What is said of a problem and its picture. No sentence gives the answer away."""

from algebench_widgets.wording.phrase import Template


class Task(Template):
    LIMIT = "Find the limit"
    DERIVATIVE = "Find the derivative"
    ANTIDERIVATIVE = "Find the antiderivatives"
    DEFINITE = "Evaluate the integral"


class Picture(Template):
    """`{curve}` is the function's formula, and the other slots are LaTeX too."""

    BOTH_SIDES = "The dots follow ${curve}$ towards ${place}$ from both sides."
    LEFT = "The dots follow ${curve}$ towards ${place}$ from the left."
    RIGHT = "The dots follow ${curve}$ towards ${place}$ from the right."
    FAR_RIGHT = "The dots follow ${curve}$ out to the right."
    FAR_LEFT = "The dots follow ${curve}$ out to the left."
    SLOPES = "Where ${curve}$ has a slope, that slope is the height of ${upper}$."
    HIGHER = "With ${curve}$, each height of ${upper}$ is a slope of ${lower}$."
    TANGENT = "The derivative is the slope of ${curve}$ at ${place}$, if it has one there."
    FAMILY = "The curves ${upper} + C$ differ only in height. Their slope is ${curve}$."
    AREA = "The shading lies between ${curve}$ and the axis, from ${lower}$ to ${upper}$."
    GROWING_AREA = (
        "The shading lies between ${curve}$ and the axis, from ${lower}$ to ${upper}$. "
        "The derivative is how fast its signed area changes with ${place}$."
    )
    CURVE = "The curve is ${curve}$."


class Label(Template):
    VIEW = "The problem"
    APPROACH = "The approach"
    LIMIT = "The limit"
    TANGENT = "Tangent at ${place}$"
    POSITIVE = "Counts as positive"
    NEGATIVE = "Counts as negative"
    BOUND = "a bound of the integral"
