from algebench_widgets.wording.phrase import Template


class Secant(Template):
    TITLE = "Secant"
    SUMMARY = "the difference quotient as h → 0"
    DRAWN = "A line joins two points of the curve, ${h}$ apart. Any tangent at the first is dashed."
    POINT = "Fixed point of the secant"
    STEP = "Step to the second point"
    FORWARDS = "slope for $+{h}$"
    BACKWARDS = "slope for $-{h}$"

    SHRINK = "Drag the second point towards the first, and watch the slope."
    SETTLES = r"As ${h} \to 0$ from either side, the slopes close in on {slope}."
    ONE_SIDED = r"The domain ends here. As ${h} \to 0$ within it, the slopes close in on {slope}."
    NO_SLOPE = "There is no derivative, because {reason}."
