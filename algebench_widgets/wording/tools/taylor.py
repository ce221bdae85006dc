from algebench_widgets.wording.phrase import Template


class Taylor(Template):
    TITLE = "Taylor"
    SUMMARY = "the polynomial of any degree, and its error"
    DRAWN = "The polynomial is drawn over the curve. A short upright segment shows its error."
    POINT = "Centre of the polynomial"
    DEGREE = "Degree"
    STEP = "Step to where the error is measured"

    MATCHES = "At ${a}$ the polynomial has the same value as ${f}$, and the same derivatives."
    NONE_FOUND = "No polynomial of this degree is found here."
    TOO_SMALL = "The error is too small for these decimals to show."

    OVER = "It matches ${f}$ to order {degree} at {at:x}, and is too large at {near:x}."
    UNDER = "It matches ${f}$ to order {degree} at {at:x}, and is too small at {near:x}."
    EXACT = "It matches ${f}$ to order {degree} at {at:x}, and is exact at {near:x}."
    NO_VALUE = "It matches ${f}$ to order {degree} at {at:x}, but ${f}$ is undefined at {near:x}."
    ONE_SIDED = "The domain ends here, so the derivatives are one-sided."
    UNDEFINED = "${f}$ is undefined at {at:x}, so it has no Taylor polynomial there."
    TOO_ROUGH = "${label}$ does not exist, so the degree can be at most {most}."

    SHARE = "{value}, so the coefficient is {share}."
    TERM = "Degree {degree}"
    ADD = "Add the terms"
