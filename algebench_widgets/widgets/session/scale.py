"""What the static picture and the plotly.py figure share: positions, colours and read sizes."""

from bisect import bisect_right
from collections.abc import Callable
from math import sqrt

from algebench_widgets.figure.svg import SERIES
from algebench_widgets.sessions import Event, Read, Reset, Thread

AXIS_TITLES = {"line": "Line", "turn": "Turn", "time": "Minutes from the start"}
KIND_NAMES = {
    "real_fall": "Real fall",
    "cache_miss": "Cache miss",
    "unclear": "Unclear reset",
    "compaction": "Compaction",
    "microcompaction": "Microcompaction",
    "full_cache_miss": "Full cache miss",
    "rewind": "Rewind",
    "model_change": "Change of model",
}
CACHE_COLOR, ALARM_COLOR, _, MARK_COLOR, _, TOTAL_COLOR = SERIES
QUIET_COLOR = "#9aa3ae"
KIND_COLORS = {
    "real_fall": ALARM_COLOR,
    "cache_miss": CACHE_COLOR,
    "unclear": TOTAL_COLOR,
    "rewind": MARK_COLOR,
}


def drawn_drops(thread: Thread) -> list[Reset]:
    """The real falls, which matter most, and then the other resets."""
    return [*thread.real_falls, *(each for each in thread.resets if each.kind != "real_fall")]


def height(drop: Reset) -> int:
    """Its marker lies on the cache read or, where that shows no fall, on the total."""
    return drop.after if 0 < drop.after < drop.before else drop.total_after or 0


def positions(thread: Thread, axis: str) -> tuple[Callable[[Event], float], str]:
    """Where each event lies on the axis, and the axis's title. Without times, it is by line."""
    timed = [(each.line, each.time) for each in thread.responses if each.time is not None]
    if axis == "turn":
        return lambda event: event.turn, AXIS_TITLES["turn"]
    if axis == "line" or not timed:
        return lambda event: event.line, AXIS_TITLES["line"]
    start = min(time for _, time in timed)

    def minutes(event: Event) -> float:
        time = event.time
        if time is None:
            time = timed[max(bisect_right(timed, event.line, key=lambda at: at[0]) - 1, 0)][1]
        return (time - start) / 60

    return minutes, AXIS_TITLES["time"]


def read_diameter(read: Read) -> float:
    return min(6 + sqrt(read.size or 0) / 24, 18)


def read_rows(reads: tuple[Read, ...], most: int) -> list[int]:
    """Reads of one turn are stacked, so that none hides another."""
    rows: list[int] = []
    for index, read in enumerate(reads):
        rows.append((rows[-1] + 1) % most if index and reads[index - 1].turn == read.turn else 0)
    return rows
