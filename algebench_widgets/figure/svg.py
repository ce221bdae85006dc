"""The parts that the widgets' static pictures share."""

import html
from math import ceil, floor, log10

from algebench_widgets.figure.text import printable

# The light theme of js/ui/theme.ts.
INK, MUTED, AXIS, GRID = "#1b2129", "#565f6b", "#6b7480", "#e9ecf0"
SERIES = ("#0072b2", "#d55e00", "#009e73", "#b8578d", "#b87f00", "#6b7480")


def paint(color: int | str) -> str:
    """The colour that a layer's style names."""
    if isinstance(color, int):
        return SERIES[color % len(SERIES)]
    return AXIS if color == "axis" else INK


def document(width: int, height: int, title: str, body: str) -> str:
    """A picture on white, which reads on a dark page too."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" role="img">'
        f'<title>{escaped(title)}</title><rect width="100%" height="100%" fill="#fff"/>'
        f"{body}</svg>"
    )


def text(
    x: float, y: float, words: str, *, anchor: str = "middle", color: str = MUTED, size: int = 12
) -> str:
    style = f'text-anchor="{anchor}" fill="{color}" font-size="{size}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escaped(words)}</text>'


def escaped(words: str) -> str:
    return html.escape(printable(words))


def ticks(lo: float, hi: float, most: int = 8) -> list[float]:
    """The multiples of a round step that lie between `lo` and `hi`."""
    least = (hi - lo) / most
    power = 10.0 ** floor(log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= least)
    return [index * step for index in range(ceil(lo / step), floor(hi / step) + 1)]
