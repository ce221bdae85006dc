"""Read Claude Code session files, and find where they lost context.

`load_session` and `write_examples` are for users. The other names serve the widget.
"""

from algebench_widgets.sessions.examples import write_examples
from algebench_widgets.sessions.sources import load_session

__all__ = ["load_session", "write_examples"]
