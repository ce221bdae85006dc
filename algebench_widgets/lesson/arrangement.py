"""What has been done by hand to one view. It is saved and exported with the lesson."""

import math
from collections.abc import Iterable

from msgspec import field
from msgspec.structs import replace

from algebench_widgets.figure.scales import ScaleKind
from algebench_widgets.lesson.lesson import View
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.records import Record

MOST_KEPT = 8


class Arrangement(Record, frozen=True):
    """Whatever is None or left out is as the view starts."""

    x_range: Range | None = None
    y_range: Range | None = None
    # The legend's switches by id, and the sliders' limits by name.
    switches: dict[str, bool] = field(default_factory=dict)
    limits: dict[str, Range] = field(default_factory=dict)
    # As they were when the view's tab was last left.
    values: dict[str, float] = field(default_factory=dict)
    pinned: tuple[float, ...] = ()
    # The sliders' values at which the Keep button left a ghost of the curve.
    kept: tuple[dict[str, float], ...] = ()
    x_scale: ScaleKind | None = None
    y_scale: ScaleKind | None = None

    def __post_init__(self) -> None:
        ranges = filter(None, (self.x_range, self.y_range, *self.limits.values()))
        if not all(0 < hi - lo < math.inf for lo, hi in ranges):
            raise ValueError("A window or a slider has an empty range")
        if len(self.kept) > MOST_KEPT:
            raise ValueError(f"At most {MOST_KEPT} curves can be kept")

    def framed(self, view: View) -> View:
        x_range, y_range = self.x_range or view.x_range, self.y_range or view.y_range
        # A range that reaches 0 cannot be on a log axis.
        x_scale = (self.x_scale or view.x_scale) if x_range[0] > 0 else "linear"
        y_scale = (self.y_scale or view.y_scale) if y_range[0] > 0 else "linear"
        return replace(view, x_range=x_range, y_range=y_range, x_scale=x_scale, y_scale=y_scale)

    def shown(self, at_first: Iterable[str]) -> tuple[str, ...]:
        """The switches that are on, given those that the view starts with."""
        switches = dict.fromkeys(at_first, True) | self.switches
        return tuple(name for name, is_on in switches.items() if is_on)
