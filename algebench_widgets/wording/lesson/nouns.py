"""The things on a graph that a sentence counts."""

from algebench_widgets.wording.phrase import Template

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Noun(Template):
    """`Noun.HOLE(count=2)` is "two holes". With no count it is "holes", and uncalled, "hole"."""

    POINT = "point"
    ZERO = "zero"
    PEAK = "peak"
    TROUGH = "trough"
    MINIMUM = "minimum"
    SHARP_PEAK = "sharp peak"
    SHARP_TROUGH = "sharp trough"
    SHARP_MINIMUM = "sharp minimum"
    TURNING_POINT = "turning point"
    INFLECTION = "inflection"
    CUSP = "cusp"
    CORNER = "corner"
    VERTICAL_TANGENT = "vertical tangent"
    HOLE = "hole"
    OPEN_END = "open end"
    DISPLACED_POINT = "displaced point"
    JUMP = "jump"
    BREAK = "break"
    GAP = "gap"
    VERTICAL_ASYMPTOTE = "vertical asymptote"
    SLANT_ASYMPTOTE = "slant asymptote"
    HORIZONTAL_ASYMPTOTE = "horizontal asymptote"
    TIME = "time"


def counted(count: int | None, noun: str) -> str:
    """Such as "a hole", "two holes" or, where the count is unknown, "holes"."""
    if count is None:
        return f"{noun}s"
    if noun == Noun.TIME.value and count in (1, 2):
        return ("once", "twice")[count - 1]
    if count == 1:
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    return f"{_COUNTS[count] if count < len(_COUNTS) else 'many'} {noun}s"
