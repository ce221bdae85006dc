"""Have one of the quiz's kinds ask about a function, in the way that homework needs."""

from collections.abc import Mapping
from dataclasses import replace as changed
from itertools import islice
from random import Random
from typing import Any

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.lesson.tools.state import OpenTools
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.quiz import Question, Subject
from algebench_widgets.quiz.draft import check_draft, finish
from algebench_widgets.quiz.facts import NOTHING
from algebench_widgets.quiz.fairness import is_fair
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds import kind_named
from algebench_widgets.quiz.scope import ToolsInUse
from algebench_widgets.quiz.topics import kind_names

SKETCH = "sketch"
# Kinds whose question is always the same, so that a teacher may word it.
_SETTLED = (SKETCH, "graph", "domain", "range", "symmetry", "period")
# A kind chooses by chance how it is answered, and which of its claims it asks.
_TRIES, _CLAIMS_A_TRY = 16, 4


def kind_asked(ask: str) -> Kind[Any, Any] | None:
    """None for a claim. As a kind, "derivative" would ask some students for the second."""
    kind = None if ask == "derivative" else kind_named("graph" if ask == SKETCH else ask)
    return kind if kind and issubclass(Subject, kind.about) else None


def check_ask(ask: str, *, is_reworded: bool, has_settings: bool) -> None:
    """Refuse what cannot work, before any work is done."""
    kind = kind_asked(ask)
    if not kind and " " not in ask and ask not in ("derivative", "parity", "periodicity"):
        raise UnknownNameError.among("kind of question", ask, filter(kind_asked, kind_names()))
    if has_settings and not (kind and kind.tool):
        raise InputError('Only a tool\'s question, such as "riemann-sum", takes settings.')
    if is_reworded and kind and ask not in _SETTLED and not has_settings:
        advice = "its tool's settings" if kind.tool else 'a claim, such as "maximum location"'
        raise InputError(
            f"{ask!r} chooses what to ask, so your prompt might not match its key. Give {advice}."
        )


def at_settings(kind: Kind[Any, Any], subject: Subject, given: Mapping[str, object]) -> Subject:
    """With the kind's tool open, so that its first claim is at the teacher's settings."""
    target = Target(subject.report, subject.frame.x_range, subject.frame.y_range)
    settings = OpenTools().set_to({kind.tool: given}, target).settings
    return Subject.of(subject.report, tools=ToolsInUse(settings))


def asked(kind: Kind[Any, Any], subject: Subject, seed: str, *, typed: bool) -> Question | None:
    """The first of the kind's questions that passes the checker, answered in the wanted way."""
    tried = 1 if subject.tools.settings else _CLAIMS_A_TRY
    for attempt in range(_TRIES):
        chance = Random(f"{seed} {attempt}")
        for claim in islice(kind.claims(subject, chance), tried):
            truth = kind.truth(claim, subject) if is_fair(claim, subject) else None
            draft = truth and kind.write(subject, claim, chance)
            if not truth or not draft or draft.way in ("click", "sketch"):
                continue
            # With units the varied letters stay in the formula, and only numbers would differ.
            if draft.keeps_parameters and subject.values and subject.report.formula.units:
                continue
            if typed == (draft.way == "choice"):
                # Written as a choice, its options look alike. So it is forced only at the last.
                if typed or attempt < _TRIES // 2:
                    continue
                draft = changed(draft, way="choice")
            if checked := check_draft(kind.name, claim, truth, draft, subject):
                return finish(checked, NOTHING, 0)
    return None
