"""Read Claude Code session files, and find where they lost context.

`load_session` and `write_examples` are for users. The other names serve the widget.
"""

from algebench_widgets.sessions.collection import SessionCollection
from algebench_widgets.sessions.examples import example_session, write_examples
from algebench_widgets.sessions.layout import RecentSession, recent_sessions
from algebench_widgets.sessions.model import (
    Event,
    Finding,
    Mark,
    Read,
    Reset,
    ResetKind,
    SkippedLine,
    Thread,
)
from algebench_widgets.sessions.resets import (
    DEFAULT_THRESHOLD,
    checked_threshold,
    find_drops,
    find_resets,
)
from algebench_widgets.sessions.session import Session, counts, summarize_several
from algebench_widgets.sessions.sources import SessionUpload, load_session
from algebench_widgets.sessions.tables import rows
from algebench_widgets.sessions.thinning import thin
from algebench_widgets.sessions.wording import reset_label, tokens

__all__ = [
    "DEFAULT_THRESHOLD",
    "Event",
    "Finding",
    "Mark",
    "Read",
    "RecentSession",
    "Reset",
    "ResetKind",
    "Session",
    "SessionCollection",
    "SessionUpload",
    "SkippedLine",
    "Thread",
    "checked_threshold",
    "counts",
    "example_session",
    "find_drops",
    "find_resets",
    "load_session",
    "recent_sessions",
    "reset_label",
    "rows",
    "summarize_several",
    "thin",
    "tokens",
    "write_examples",
]
