from functools import partial

import pytest

from algebench_widgets import analysis


@pytest.fixture(scope="session")
def analyze():
    """With a budget that a busy machine cannot use up."""
    return partial(analysis.analyze, timeout=300)
