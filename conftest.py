"""Settings for both tests/ and notebooks/."""

import logging
import os
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """No test, nor any kernel that it starts, sees this machine's keys, models or sessions."""
    for name in list(os.environ):
        if name.startswith(("ALGEBENCH_", "ANTHROPIC_", "OPENAI_")) or "API_KEY" in name:
            del os.environ[name]
    no_sessions = TemporaryDirectory()
    config.add_cleanup(no_sessions.cleanup)
    os.environ["CLAUDE_CONFIG_DIR"] = no_sessions.name


def pytest_collectstart(collector):
    # nbval compares a widget's text summary. Its picture's last digits vary by platform.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)


class _Bugs(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.messages = []

    def emit(self, record):
        self.messages.append(record.getMessage())


_bugs = _Bugs()
logging.getLogger("algebench_widgets.cas").addHandler(_bugs)


@pytest.fixture(autouse=True)
def cas_bugs():
    """A bug in the CAS's worker is "unknown" to a user, but fails the test that meets it."""
    yield _bugs.messages
    messages, _bugs.messages = _bugs.messages, []
    if messages:
        pytest.fail(messages[0], pytrace=False)
