from algebench_widgets.wording.phrase import Template


class Accumulation(Template):
    TITLE = "Accumulation"
    SUMMARY = "the area so far as a function, whose slope is the curve"
    DRAWN = "The area from ${a}$ to ${b}$ is shaded, and ${F}$ is traced with its tangent."
    START = "Start"
    BOUND = "Moving bound"
    HOLDS_ON = "${formula}$ on $[{lower}, {upper}]$"

    THEOREM = "${F}$ is the signed area so far. Where ${f}$ is continuous, its slope is ${f}$."
    RISES = (
        "${f}$ is positive at {at:x}, so ${F}$ is rising there: its slope is the curve's height."
    )
    FALLS = (
        "${f}$ is negative at {at:x}, so ${F}$ is falling there: its slope is the curve's height."
    )
    LEVEL = "${f}$ is zero at {at:x}, so ${F}$ has a level tangent there."
    HOLE = "${f}$ is not continuous at {at:x}, and the slope of ${F}$ is its limit there."
