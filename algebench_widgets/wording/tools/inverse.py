from algebench_widgets.wording.phrase import Template


class Inverse(Template):
    TITLE = "Inverse"
    SUMMARY = "the mirror image, and its slope"
    DRAWN = "The curve, a point and its tangent are each reflected in the diagonal."
    POINT = "Point to reflect"
    MIRRORED = "Its mirror image"

    SWAPS = (
        "The mirror swaps across and up, so the two slopes are reciprocals. "
        "The solid part is the inverse of ${f}$ near ${a}$."
    )
    NONE_FOUND = "No slope of an inverse is found here."

    WHOLE = "${f}$ is one-to-one, so its mirror image is a function."
    PART = "${f}$ is not one-to-one, but it is on ${branch}$. The solid curve inverts that part."
    AT_LEAST = "${f}$ is one-to-one on ${branch}$. The solid curve inverts that part."
    NO_BRANCH = "${f}$ neither rises nor falls steadily from {at:x}, so no inverse is drawn there."
    UNDEFINED = "${f}$ is undefined at {at:x}, so there is no point to reflect."
    LEVEL = "The tangent is level, so its mirror image is vertical and has no slope."
    UPRIGHT = "The tangent is vertical, so its mirror image is level."
    NO_SLOPE = "There is no tangent to mirror, because {reason}."

    RECIPROCAL = "Take the reciprocal"
