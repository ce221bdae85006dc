from algebench_widgets.wording.phrase import Template


class Tangent(Template):
    TITLE = "Tangent"
    SUMMARY = "its equation, and the linear approximation"
    DRAWN = "A line touches the curve at ${a}$. A short upright segment shows its error nearby."
    POINT = "Point of tangency"
    STEP = "Step to the approximated point"

    NEAR = "Near ${a}$ the tangent stands in for the curve. The gap between them is the error."
    NONE_FOUND = "No tangent with a slope is found here."

    OVER = "The tangent is above the curve at {near:x}, so the linear approximation is too large."
    UNDER = "The tangent is below the curve at {near:x}, so the linear approximation is too small."
    MEETS = "The tangent meets the curve at {near:x}, so the linear approximation is exact there."
    NO_VALUE = "${f}$ is undefined at {near:x}, so there is nothing to approximate there."
    ONE_SIDED = "The domain ends at {at:x}, so this slope is one-sided."
    NO_SLOPE = "There is no derivative, because {reason}."
