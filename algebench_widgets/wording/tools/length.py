from algebench_widgets.wording.phrase import Template


class Length(Template):
    TITLE = "Length"
    SUMMARY = "a polyline closing in on the arc"
    DRAWN = "Straight chords join evenly spaced points of the curve, from ${a}$ to ${b}$."
    COUNT = "Number of chords"
    LENGTH = r"\text{{length}}"
    POLYLINE = r"\text{{polyline}}"

    CLOSES_IN = "No chord is longer than its arc. As ${n}$ grows, the polyline closes in on it."
    MAY_JUMP = "A jump adds nothing to the length, though a chord crosses it."
    JUMP = (
        "The curve jumps at {place:x}. That adds nothing to the length, though a chord crosses it."
    )

    ELEMENT_NAME = "Measure a short piece"
    ELEMENT = r"Its length is $\sqrt{{1 + {f}'({x})^2}} \, d{x}$, with ${f}'({x}) = {slope}$."
