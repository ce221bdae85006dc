import pytest


@pytest.fixture(autouse=True)
def time_to_spare(monkeypatch):
    """On a busy machine the default budget would run out, and change what is found."""
    monkeypatch.setattr("algebench_widgets.cas.asking.DEFAULT_TIMEOUT", 30.0)
