from algebench_widgets.wording.phrase import Template


class Limit(Template):
    TITLE = "Limit"
    SUMMARY = "a table, ε and δ, and continuity"
    DRAWN = (
        r"A level band reaches $\varepsilon$ above and below, and an upright one $\delta$ each way."
    )
    POINT = "Point that is approached"
    BAND = "Half-height of the band, epsilon"

    BOTH_BANDS = r"Within $\delta$ of ${a}$, the curve stays within $\varepsilon$ of the limit."
    NONE_FOUND = r"No finite limit is found here, so there is no band to stay in."

    LARGEST = r"The curve first leaves the band at {place:x}, so no larger $\delta$ works."
    ANY_DELTA = r"The curve never leaves the band, so every $\delta$ works."
    DELTA_UNKNOWN = r"The largest $\delta$ is unknown. {why}"
    JUMP = (
        r"The two sides are {gap} apart. No band narrower than that holds both, "
        r"whatever $\delta$ is."
    )
    UNBOUNDED = r"The curve is unbounded near {at:x}. It leaves every band, whatever $\delta$ is."
    SWINGS = r"The curve keeps swinging near {at:x}. It leaves a thin band, whatever $\delta$ is."
    OUTSIDE = "${f}$ is undefined on both sides of {at:x}, so there is no limit to take."
    UNKNOWN = "Whether there is a limit is unknown."
    ONE_SIDED = "The domain lies on one side only."

    CONTINUOUS = "${f}$ is continuous at {at:x}:"
    NOT_CONTINUOUS = "${f}$ is not continuous at {at:x}:"
    HAS_VALUE = "The value is defined"
    HAS_LIMIT = "A finite limit exists"
    AGREE = "The two are equal"
