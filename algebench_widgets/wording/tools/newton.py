from algebench_widgets.wording.phrase import Template


class Newton(Template):
    TITLE = "Newton"
    SUMMARY = "tangents that home in on a zero"
    DRAWN = "From each iterate, a line leads to the curve, and its tangent back to the axis."
    START = "First guess"
    STEPS = "Number of steps"

    METHOD = "Each tangent meets the axis at the next iterate."
    STOPPED = "The steps stop: the last tangent is level, or none is found."

    ZERO = "${last}$ is exactly a zero, so there is nowhere further to go."
    CYCLE = "The iterates are caught in a cycle of length {period}, and never reach a zero."
    FLAT = "The tangent at ${last}$ is flat. It never meets the axis, so the method stops."
    NO_SLOPE = "The method stops at ${last}$, because {reason}."
    OUTSIDE = "${last}$ is outside the domain, so the method stops."
    TOO_LARGE = "The iterates run away: the next is too large to write down."
    TOO_FINE = "The iterates after ${last}$ could not be worked out reliably."
    NEAR_CYCLE = "The iterates now very nearly repeat, in a cycle of length {period}."
    GROWING = "Each step is longer than the one before: so far the iterates are not settling."
    CLOSE = "${last}$ is about ${distance}$ from the zero at {zero:x}."
    MATCHES = "${last}$ matches the zero at {zero:x} to every figure shown."
    NO_ZERO = "${f}$ has no zero, so there is nothing to converge to."

    RULE = "Follow the tangent to the axis"
    STEP = "Step {count}"
