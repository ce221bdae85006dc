from algebench_widgets.wording.phrase import Template


class Extremes(Template):
    TITLE = "Extremes"
    SUMMARY = "the absolute maximum and minimum on an interval"
    DRAWN = "The interval is shaded. Level lines pass through its highest and lowest points."
    INTERVAL = "Interval for the extremes"
    HIGHEST = "absolute maximum"
    LOWEST = "absolute minimum"
    WHY = "Candidate as"

    COMPARE = "An absolute extreme lies at an end, at a critical point or at a break."
    NONE_FOUND = "The curve may only approach its highest or lowest height here."

    REACHED = "Absolute {extreme} {value}, {places}"
    AT = "at {places}"
    PLACE = "{at:x}"
    ALONG = "all along ${where}$"
    MANY = "{count} places"
    MISSING = "No absolute {extreme}"
    MAXIMUM = "maximum"
    MINIMUM = "minimum"

    GUARANTEED = "${f}$ is continuous on ${on}$, so it must reach both. Compare the candidates."
    ANYWAY = "{fault}, so nothing promises the extremes, but here both are reached."
    NOT_GUARANTEED = "{fault}, so nothing promises the extremes."
    APPROACHES = "The curve approaches the height {value} near {near:x}, and never reaches it."
    RISES = "The curve rises without bound near {near:x}."
    FALLS = "The curve falls without bound near {near:x}."
    NOWHERE = "${f}$ is undefined on all of ${on}$."
    SOME_LISTED = "Only the first {count} candidates are listed."

    CRITICAL = "Find the critical points"
    CRITICAL_AT = "Inside the interval, ${f}'$ is zero or does not exist at {places}."
    NO_CRITICAL = "There is no isolated one inside the interval."
    EVALUATE = "Evaluate the candidates"
    CONCLUDE = "Compare"


class Role(Template):
    """Why a place is a candidate."""

    END = "end"
    LEVEL = "${f}' = 0$"
    NO_SLOPE = "no ${f}'$"
    BREAK = "break"
