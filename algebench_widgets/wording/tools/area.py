from algebench_widgets.wording.phrase import Template


class Area(Template):
    TITLE = "Area"
    SUMMARY = "signed and total, the average value and the centroid"
    DRAWN = "The region from ${a}$ to ${b}$ is shaded, in another colour where it is negative."
    TOTAL = r"\text{{total area}}"
    AVERAGE = r"\text{{average}}"
    CENTROID = r"\text{{centroid}}"
    DOT = "centroid"
    SHOW = "What to show"

    GAP = "The total area counts every part as positive. In the integral, parts can cancel."
    RECTANGLE = "The dashed rectangle has the average height, and so the same signed area."
    BALANCE = "The region balances on the dot. Each coordinate is a moment over the total area."
    NO_WIDTH = "The bounds meet, so the region has no width."


class Method(Template):
    TOTAL_NAME = "Total area"
    TOTAL = "Count every part as positive:"
    AVERAGE_NAME = "Average value"
    AVERAGE = "Divide the integral by the width:"
    MOMENT_NAME = "Centroid"
    ACROSS = "Weight each upright strip by its place, and divide by the total area $A$:"
    UP = "Each strip balances halfway up, so weight it by that height:"


class Under(Template):
    ABOVE = "The curve is never below the axis here, so the integral is the area."
    BELOW = "The curve is never above the axis here, so the integral is minus the area."
    BOTH = "The integral is the area above the axis less the area below. The total adds them."
    LEVEL = "The curve lies along the axis here."


class Between(Template):
    ABOVE = "The first curve is on top here, so the integral of the difference is the area."
    BELOW = "The second curve is on top here, so the integral of the difference is minus the area."
    BOTH = "The curves change places, so the area is taken piece by piece, top minus bottom."
    LEVEL = "The curves coincide here."
