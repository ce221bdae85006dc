"""Every kind of question that the rules can set."""

from typing import Any

from algebench_widgets.quiz.draft import Kind
from algebench_widgets.quiz.kinds import (
    breaks,
    counts,
    derivatives,
    ends,
    graphs,
    locations,
    moved_graphs,
    parameters,
    rates,
    sets,
    signs,
    symmetry,
    transforms,
)

_MODULES = (
    locations,
    counts,
    breaks,
    ends,
    signs,
    symmetry,
    sets,
    moved_graphs,
    parameters,
    transforms,
    rates,
    derivatives,
    graphs,
)

KINDS: tuple[Kind[Any], ...] = tuple(kind for module in _MODULES for kind in module.KINDS)
