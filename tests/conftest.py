import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def clean_environment(tmp_path_factory):
    """No test, nor any kernel that it starts, sees this machine's keys, models or sessions."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("ALGEBENCH_", "ANTHROPIC_", "OPENAI_")) or "API_KEY" in name:
                patch.delenv(name)
        patch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path_factory.mktemp("claude")))
        yield
