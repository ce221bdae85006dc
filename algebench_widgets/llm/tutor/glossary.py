"""What each feature means, and the words that learners ask about it with."""

# By feature, or by feature and the label of a row.
MEANINGS = {
    "domain": "The domain is every input for which the formula, as typed, has a real value.",
    "range": "The range is every height that the curve reaches.",
    "zeros": "A zero is an input where the function is 0, so the curve meets the horizontal axis.",
    "y_intercept": "This is the value at an input of 0, where the curve meets the vertical axis.",
    "extrema": "At a local extremum the curve turns: it is higher, or lower, than all around it.",
    "extrema maximum": "At a local maximum the curve is higher than at every point nearby. If it "
    "has a slope there, the slope is 0.",
    "extrema minimum": "At a local minimum the curve is lower than at every point nearby. If it "
    "has a slope there, the slope is 0.",
    "end_extrema": "The domain stops here, so this can be a highest or lowest point without the "
    "curve turning.",
    "inflections": "At an inflection the curve changes from bending one way to bending the other.",
    "singularities": "At a singularity the curve breaks: the function is undefined or not "
    "continuous there.",
    "singularities removable": "At a hole the curve approaches a finite height, but the function "
    "does not take that value there. Nothing blows up.",
    "singularities jump": "At a jump the curve approaches different heights from the two sides.",
    "singularities infinite": "Beside a vertical asymptote the function grows in size "
    "without bound, on at least one side.",
    "limits_at_infinity": "End behaviour is what the function does as its input runs far out.",
    "periodicity": "The period is the shortest shift that lays the graph exactly on itself.",
    "parity": "An even function is its own mirror image in the vertical axis. An odd one is "
    "unchanged by a half turn about the origin.",
    "sign": "The function is positive where the curve is above the horizontal axis. It can change "
    "sign only at a zero or a break.",
    "monotonicity": "A function increases on an interval where its derivative is positive, and "
    "decreases where that is negative.",
    "concavity": "A curve is concave up where its slope is increasing, and concave down where its "
    "slope is decreasing.",
}

CERTAINTY = {
    "certified": "No short exact form was found, but it is proved to lie at these decimals.",
    "numeric": "It was seen at high precision, but is not proved.",
}

# The beginnings of words.
WORDS_FOR = {
    "domain": "domain|defined|undefined",
    "range": "range",
    "zeros": "zero|root|x.intercept|cross",
    "y_intercept": "(?<!x.)intercept",
    "extrema": "extrem|max|min|peak|apex|highest|lowest|turn",
    "end_extrema": "endpoint|end point|highest|lowest",
    "inflections": "inflect|inflex",
    "singularities": "singular|hole|jump|pole|asymptot|discontinu|continu|blow",
    "limits_at_infinity": "limit|infinity|end behav|long run|long.term|(?<!vertical )asymptot",
    "periodicity": "period|repeat",
    "parity": r"symmetr|even\b|odd\b|parity",
    "sign": r"sign\b|positive|negative",
    "monotonicity": "increas|decreas|ris[ei]|fall|monoton",
    "concavity": "concav|convex|bend",
}
