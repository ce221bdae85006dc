"""What a proposer suggests. Rules, a model and a teacher all write the same thing.

Nothing here is trusted: expressions are still text, and only the checks make a lesson of it.
Prose is plain text with maths between dollar signs.
"""

from typing import Literal

from algebench_widgets.quiz import ProposedQuestion
from algebench_widgets.records import Record

Source = Literal["rules", "model", "teacher"]
Range = tuple[float, float]

MAX_VIEWS = 3
MAX_FEATURES = 10
MAX_COMPANIONS = 3
MAX_ANNOTATIONS = 4
MAX_QUESTIONS = 4
MAX_USEFULNESS = 5


class RankedFeature(Record, frozen=True, forbid_unknown_fields=True):
    """How much a feature of the report, such as "extrema", is worth teaching: 0 to 5."""

    feature: str
    usefulness: int
    reason: str = ""


class ProposedCompanion(Record, frozen=True, forbid_unknown_fields=True):
    """A second curve: an envelope, an asymptote, the leading behaviour near a point."""

    expression: str
    label: str = ""


class ProposedAnnotation(Record, frozen=True, forbid_unknown_fields=True):
    """A "vline" or "hline" at an expression, or an upright "band" from `at` to `to`."""

    kind: str
    at: str | float
    to: str | float | None = None
    label: str = ""
    group: str = ""


class ProposedView(Record, frozen=True, forbid_unknown_fields=True):
    """One tab. Whatever is left out is filled in by the rules."""

    label: str = ""
    rationale: str = ""
    x_var: str | None = None
    x_range: Range | None = None
    y_range: Range | None = None
    values: dict[str, float] = {}  # noqa: RUF012
    companions: tuple[ProposedCompanion, ...] = ()
    annotations: tuple[ProposedAnnotation, ...] = ()


class Proposal(Record, frozen=True, forbid_unknown_fields=True):
    """A whole suggestion, or an `abstention` that says why there is none."""

    title: str = ""
    story: str = ""
    features: tuple[RankedFeature, ...] = ()
    views: tuple[ProposedView, ...] = ()
    glossary: dict[str, str] = {}  # noqa: RUF012
    questions: tuple[ProposedQuestion, ...] = ()
    abstention: str = ""
    source: Source = "teacher"
