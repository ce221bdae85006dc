"""How numbers and sets of numbers are written: `decimals` and `intervals`."""

from algebench_widgets.notation.intervals import Interval

__all__ = ["Interval"]
