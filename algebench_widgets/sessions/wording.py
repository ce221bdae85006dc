"""Numbers and names as the summaries and pictures write them."""

import re

from algebench_widgets.sessions.model import Reset

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def tokens(count: int) -> str:
    """82270 is "82K"."""
    if count < 1000:
        return str(count)
    if count < 999_500:
        return f"{(count + 500) // 1000}K"
    return f"{(count + 50_000) // 100_000 / 10}M"


def reset_label(reset: Reset) -> str:
    """The fall in the cache read or, where the cache shows none, in the total context."""
    if 0 < reset.after < reset.before or reset.total_before is None or reset.total_after is None:
        return f"{tokens(reset.before)} → {tokens(reset.after)}"
    return f"total {tokens(reset.total_before)} → {tokens(reset.total_after)}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def one_line(text: str) -> str:
    """A path with line breaks or control characters could pass for more of the summary."""
    return _CONTROL.sub("\ufffd", text)
