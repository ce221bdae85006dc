"""A kind of question. docs/developing.md shows how to add one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from algebench_widgets.figure.layers import AnyLayer, CurveLayer
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claims import Claim
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.question import Question
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth

S = TypeVar("S", bound=Scope)
C = TypeVar("C", bound=Claim)

# The named values that js/quiz/Stage.tsx adds for layers: whether the whole curve may be shown,
# whether the answer may, and where a sliding parameter has got to.
WHOLE, ANSWERED, SLID = "#whole", "#answered", "#slid"


@dataclass(frozen=True)
class Kind(Generic[S, C]):
    """One sort of question: the claims that it can make, best first, and how to word one."""

    name: str
    claims: Callable[[S, Random], Iterable[C]]
    write: Callable[[S, C, Random], Draft | None]
    # The features of the report that it teaches.
    features: tuple[str, ...] = ()
    # Kinds take turns, the lowest `wait + pace * uses` first.
    wait: float = 0.0
    pace: float = 1.0
    # It takes some thought even with the whole lesson page in sight.
    derived: bool = False
    # Names by which `kinds=` chooses it, besides its own, its file's and its features'.
    topics: tuple[str, ...] = field(default=(), kw_only=True)
    # The tool that brings it. It is then asked only while that is open, or by name.
    tool: str = field(default="", kw_only=True)
    # The sort of subject that it asks about.
    about: type[Scope] = Subject
    # What truly fills a claim, or None if that is not known. A `Result` needs its own.
    truth: Callable[[Any, Any], Truth | None] = truth_of
    # What it draws beside a question, given the subject's curve. See ANSWERED.
    layers: Callable[[Question, CurveLayer], Iterable[AnyLayer]] | None = None
