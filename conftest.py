"""Settings for both tests/ and notebooks/."""

import os
from tempfile import TemporaryDirectory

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
