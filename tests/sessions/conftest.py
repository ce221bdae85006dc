import pytest

from algebench_widgets import load_session
from tests.sessions.samples import write


@pytest.fixture
def load(tmp_path):
    def load(*lines, saved=None, **options):
        return load_session(write(tmp_path / "s1.jsonl", *lines, saved=saved), **options)

    return load
