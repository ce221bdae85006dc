"""What the tools that integrate have in common."""

from algebench_widgets.cas import Number
from algebench_widgets.cas.integrals.measure import Absence, Measure
from algebench_widgets.formula.problems.problem import place_latex
from algebench_widgets.notation.decimals import decimal_latex
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.common import Common
from algebench_widgets.wording.tools.writer import DIGITS, equals, readable
from algebench_widgets.wording.unknowns import why_unknown


class Integrals(Template):
    BOUNDS = "Bounds"
    FIRST_BOUND = "First bound"
    SECOND_BOUND = "Second bound"

    NOT_FOUND = "No value is found. The curve may run off, or be undefined, between these bounds."
    IMPROPER = "The curve is unbounded near {place:x}, but the improper integral converges."
    MIXED_UNITS = "The axes' units differ, so a distance along the curve has no physical meaning."
    BACKWARDS = "The bounds run backwards, which changes the integral's sign."


class Absences(Template):
    DIVERGES = "The curve is unbounded near {place:x}, and the integral diverges there."
    DIVERGES_SOMEWHERE = "The integral diverges."
    NOT_REAL = "The curve is undefined on part of this interval, so there is no integral."
    UNDEFINED = "The curve is undefined at {place:x}, where its height is needed."
    UNBOUNDED = "The curve is unbounded near {place:x}, so no rectangle can bound it there."
    ENDLESS = "The curve runs off to infinity near {place:x}, so its length is infinite."
    NO_SLOPE = "${f}$ has no finite limit at {place:x}, so ${F}$ has no slope there."
    NO_WIDTH = "The bounds meet, so there is no width to average over."
    NO_MOMENT = "A moment of the region diverges, so there is no centroid."
    NO_AREA = "The region has no area, and so no centroid."
    ODD_COUNT = "Simpson's rule takes the strips in pairs, so ${n}$ must be even."


def why_absent(absence: Absence) -> Phrase:
    if absence.lack == "diverges" and absence.place is None:
        return Absences.DIVERGES_SOMEWHERE()
    return Absences[absence.lack.upper()](place=absence.place)


def why_missing(measure: Measure) -> Phrase | None:
    if measure.unknown:
        return Common.UNKNOWN(why=why_unknown(measure.unknown))
    return why_absent(measure.absence) if measure.absence else None


def measured(label: str, measure: Measure, unit: Unit = PURE) -> str:
    """A line of a card."""
    missing = Common.IS_UNKNOWN if measure.unknown else Common.DOES_NOT_EXIST
    return equals(label, measure.value, missing, unit)


def point(label: str, x: Measure, y: Measure, units: tuple[Unit, Unit]) -> str:
    """A line of a card, for a pair of coordinates."""
    if x.value is None or y.value is None:
        return measured(label, x if x.absence or y.value else y)
    pair = x.value, y.value
    exact = [form for each in pair if (form := readable(each).latex)]
    parts = exact if len(exact) == 2 else [decimal_latex(each.approx, DIGITS) for each in pair]
    inside = ", ".join(unit.after_latex(part) for unit, part in zip(units, parts, strict=True))
    relation = "=" if parts is exact else r"\approx"
    return rf"${label} {relation} \left({inside}\right)$"


def bound(end: Number) -> str:
    """LaTeX that is small enough for an integral sign."""
    tree = readable(end).tree
    return place_latex(tree) if tree else decimal_latex(end.approx, DIGITS)
