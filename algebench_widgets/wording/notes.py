"""The note under a feature's rows, which says how much of it is known."""

from enum import StrEnum

from msgspec.structs import replace

from algebench_widgets.cas import Ends, Feature, Intercept, PointFeature, Signs
from algebench_widgets.notation.decimals import decimal
from algebench_widgets.wording.outline import Section

# The ends of a search are arbitrary, so they get few digits.
_DIGITS = 4


class Note(StrEnum):
    NONE = "None."
    NO_INTERCEPT = "None: 0 is outside the domain."
    UNKNOWN = "Unknown. {reason}"
    INCOMPLETE = "There may be more. {reason}"
    NONE_BETWEEN = "None between {lo} and {hi}; unknown beyond."
    COMPLETE_BETWEEN = "Complete between {lo} and {hi}; unknown beyond."
    REPEATS = "The pattern repeats in every period."
    JUMPS = "Extrema where the curve jumps are not listed."
    LAMBERT = "W is Lambert’s function: W(z) is the number w for which w·exp(w) = z."


def note_on(feature: Feature, *, has_rows: bool) -> str | None:
    if feature.status == "unresolved":
        if has_rows and isinstance(feature, Ends):
            return feature.reason  # there are only two ends, so there cannot be more
        note = Note.INCOMPLETE if has_rows else Note.UNKNOWN
        return note.format(reason=feature.reason or "").strip()
    if feature.status == "windowed" and feature.searched:
        lo, hi = (decimal(end, _DIGITS) for end in feature.searched)
        return (Note.COMPLETE_BETWEEN if has_rows else Note.NONE_BETWEEN).format(lo=lo, hi=hi)
    if feature.searched and _lists_intervals(feature):
        return Note.REPEATS.value
    if has_rows:
        return None
    return (Note.NO_INTERCEPT if isinstance(feature, Intercept) else Note.NONE).value


def _lists_intervals(feature: Feature) -> bool:
    """Unlike a family, a list of intervals does not itself say that it goes on."""
    return isinstance(feature, Signs) or (
        isinstance(feature, PointFeature) and bool(feature.stretches)
    )


def with_note(section: Section, note: Note) -> Section:
    return replace(section, note=f"{section.note or ''} {note}".strip())
