"""How numbers, sets of numbers and units are written: `decimals`, `intervals` and `units`."""

from algebench_widgets.notation.intervals import Interval

__all__ = ["Interval"]
