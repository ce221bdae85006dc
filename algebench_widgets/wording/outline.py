"""A report laid out for reading: what the panel, the terminal and the notebook all show."""

from typing import Literal

from msgspec import field

from algebench_widgets.cas.report import Assumed, Certainty, Number, PointKind, Status
from algebench_widgets.records import Record

# Of the removable singularities, only some look like holes. At an open end the domain stops, and
# a displaced point has a value away from the curve.
RowKind = PointKind | Literal["open_end", "displaced"]


class Row(Record, frozen=True):
    """One finding."""

    # A word or two, such as "Maximum" or "Hole".
    label: str
    # Exact forms as $...$ maths, and decimals only where there is no exact form.
    prose: str
    # The same finding in plain text with its decimals, for a terminal or a language model.
    plain: str
    # The numbers in `prose` that are worth a live decimal, each with its name as LaTeX.
    numbers: tuple[tuple[str, Number], ...] = ()
    # Where on the x axis it is, if it is anywhere.
    x: float | None = None
    certainty: Certainty | None = None
    assumed: Assumed = field(default_factory=dict)
    # Set for a point, or for a family of them, whose `x` is that of its first member.
    kind: RowKind | None = None
    is_family: bool = False
    # Set for the intervals on which f or a derivative has this sign.
    sign: int | None = None
    # Under its section's title, the label would add nothing.
    is_label_implied: bool = False


class Section(Record, frozen=True):
    """One feature. With no rows, `note` says whether that is none or unknown."""

    feature: str  # the field of `Features`
    title: str
    status: Status
    rows: tuple[Row, ...] = ()
    # How many further points there are beyond the rows.
    more: int = 0
    # Such as "None.", "None between −10 and 10." or "Unknown: the time ran out."
    note: str | None = None
    reason: str | None = None
    assumed: Assumed = field(default_factory=dict)
