"""Sentences that several tools share."""

from algebench_widgets.wording.phrase import Template


class Common(Template):
    UNKNOWN = "The exact result is unknown. {why}"
    DOES_NOT_EXIST = "${label}$ does not exist"
    UNDEFINED = "${label}$ is undefined"
    IS_UNKNOWN = "${label}$ is unknown"
    FROM = "{what}: first end"
    TO = "{what}: second end"
    ERROR = r"\text{{error}}"


class NoSlope(Template):
    """Why there is no derivative at a place."""

    UNDEFINED = "${f}$ is undefined at {at:x}"
    GAP = "${f}$ is undefined between {at} and {until}"
    BROKEN = "${f}$ is not continuous at {at:x}"
    ISOLATED = "{at:x} is an isolated point of the domain"
    CORNER = "the slope at {at:x} is {left} from the left and {right} from the right: a corner"
    CUSP = "the slopes at {at:x} run off to opposite infinities: a cusp"
    UPRIGHT = "the slopes at {at:x} grow without bound: the tangent is vertical"
    STEEP_SIDE = "the slopes at {at:x} grow without bound on one side only"
    UNSETTLED = "the difference quotient at {at:x} never settles"
