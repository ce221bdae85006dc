"""Why a feature is worth teaching, what a view is for, and why there may be nothing to show."""

from algebench_widgets.wording.phrase import Template


class Reason(Template):
    OUTSIDE_WINDOW = "those that were found lie outside the window"
    NONE_SO_FAR = "none in the stretch that was searched; beyond it, unknown"
    UNKNOWN = "the analysis could not settle this, which is not the same as none"

    ZERO_STRETCH = "the function is zero along a whole stretch, not just at single points"
    TOUCH = "at a zero that is also a turning point, the curve touches the axis without crossing"
    ORIGIN = "the curve meets the origin, an easy anchor for a sketch"
    ZEROS = "the curve meets the axis, which anchors any sketch of it"
    ZEROS_AT = "the curve meets the axis at {places}, which anchors any sketch of it"

    NO_TURN = "there is no turning point"
    SHARP_TURN = (
        "the curve turns at a sharp point, where setting the derivative to zero finds nothing"
    )
    HIGHEST = "the turn at {places} is the highest point of the curve"
    LOWEST = "the turn at {places} is the lowest point of the curve"
    PERIODIC_TURNS = "the curve turns at the same places in every period"
    MANY_TURNS = "the peaks and troughs show how the size of the swings behaves"
    TURNS = "the curve changes direction at each turn"
    TURNS_AT = "the curve changes direction at {places}"

    CONCAVE_UP = "the curve is concave up throughout"
    CONCAVE_DOWN = "the curve is concave down throughout"
    NO_INFLECTION = "there is no point of inflection"
    ONLY_BENDS = "with no turning point, the change of bend gives the curve its shape"
    BENDS = "the bend reverses at each inflection"
    BENDS_AT = "the bend reverses at {places}"

    POLE_AND_HOLE = "the formula fails in two different ways: a hole and an asymptote"
    OSCILLATION = "at one point the function oscillates too fast to have a limit"
    POLE = "near a vertical asymptote the function outgrows every bound"
    JUMP = "at a jump, the limits from the left and from the right disagree"
    HOLE = "at a hole the curve closes in on a finite height, but that one point is missing"
    DISPLACED = "the limit exists, but the function's value there is another"
    OPEN_END = "at an open end the curve closes in on a finite height that it does not reach there"
    NO_BREAK = "there is no hole, jump or vertical asymptote"

    FAR_OUT = "far out, the curve {clauses}"
    NO_ENDS = "the domain stops, so there is no long run to ask about"
    NO_CURVE = "the graph is single points, with no curve to follow far out"
    NEVER_SETTLES = "far out, the curve never settles"
    OPPOSITE_ENDS = "the two ends head in opposite directions"

    PERIODIC = "one period tells the whole story"
    NOT_PERIODIC = "the curve does not repeat"
    EVEN = "the left half is the mirror image of the right half"
    ODD = "a half turn about the origin carries the curve onto itself"
    NEITHER = "the function is neither even nor odd"

    GAP = "a whole stretch of inputs gives no real value"
    MISSING_POINTS = "the formula fails at single points, which a sketch must leave out"
    ALL_REALS = "every real input is allowed"
    NO_GAP = "no stretch of the inputs that matter here is left out"


class Rationale(Template):
    WINDOW = "the window that you asked for"
    WINDOW_WITH = "the window that you asked for, which holds {things} {when}"
    PATTERN = "wide enough to see the pattern come round again"
    SWINGS = "a few swings, close enough to compare each with the next"
    FEATURES = "frames {things} {when}, with room to see where the curve goes next"
    NO_FEATURE = "with no zero, turn or break to frame, this shows how the curve gets going"
    NO_KNOWN_FEATURE = "the analysis placed no feature here, so the range comes from the formula"
    CLUSTER = "separates {things}, which run together in the wider view {when}"
    AT_FIRST = "at the starting values"
    FEW_SWINGS = "a few of the swings that fill the wider view"
    ENVELOPE = "far enough out to watch the swings die down"
    LONG_RUN = "far enough out to see the curve head for its limit"


class Message(Template):
    CONSTANT = (
        "Nothing to plot, because the formula is constant {when}: it does not change with {name}."
    )
    CONSTANT_AT = (
        "Nothing to plot, because the formula is constant {when}: it does not change with {name}, "
        "and its value is {level}."
    )
    NOWHERE_REAL = "Nothing to plot, because the formula has no real value for any {name} {when}."
    SEQUENCE = "Nothing to plot: sequences are not drawn, and no curve joins the terms of this one."
    NEGATIVE_BASE = (
        "Nothing to plot: a negative number has real powers only at single points, "
        "and sequences are not drawn."
    )
    AT_THESE_VALUES = "at these values"
    FAILED = (
        "The analysis failed, so the features are unknown, not absent. {reason} "
        "The curve itself is drawn straight from the formula."
    )
    NO_VIEW = "No proposed view passed the checks. The construction trail says why."
