from algebench_widgets.wording.phrase import Template


class MeanValue(Template):
    TITLE = "Mean value"
    SUMMARY = "a tangent parallel to the chord"
    DRAWN = "A chord joins two points of the curve. Each parallel tangent between is dashed."
    INTERVAL = "Ends of the chord"

    PARALLEL = "At each ${c}$ the tangent is parallel to the chord."
    NO_CHORD = "No chord is found, as the curve has no point at one end."
    NONE_FOUND = "No such ${c}$ is found. Look for a break or a corner between the ends."

    EVERY = "Every ${c}$ in ${where}$"
    NO_POINT = "No such ${c}$"
    MORE = "and {count} more"
    HOLDS = (
        "${f}$ is continuous on ${closed}$ and differentiable on ${open}$, "
        "so some tangent must be parallel to the chord."
    )
    ROLLE = "The chord is level, so this is Rolle’s theorem."
    BROKEN = "The theorem needs continuity on ${closed}$, but {fault}."
    ROUGH = "The theorem needs a derivative on all of ${open}$, but {fault}."
    ANYWAY = "It promises nothing, though a ${c}$ happens to exist."
    POINTS_UNKNOWN = "The places ${c}$ are unknown. {why}"

    CHORD = "Find the slope of the chord"
    SOLVE = "Set the derivative equal to it"
    SOLUTIONS = "Strictly between the ends, ${f}'({c})$ is {slope} for: {answer}."
