"""A proposal that has passed the checks: all that the page needs to draw with no kernel.

Titles, labels, stories, reasons and glosses are plain text with maths between dollar signs.
"""

from typing import Literal

from algebench_widgets.figure.layers.base import Marks
from algebench_widgets.figure.scales import ScaleKind
from algebench_widgets.formula import Drawable, Program
from algebench_widgets.lesson.proposal import Range, RankedFeature, Source
from algebench_widgets.lesson.trail import Construction
from algebench_widgets.quiz import Question
from algebench_widgets.records import Record

AnnotationKind = Literal["vline", "hline", "band"]
Outcome = Literal["plotted", "nothing_to_plot", "no_usable_view", "analysis_failed"]


class Companion(Record, frozen=True):
    label: str
    curve: Drawable
    marks: Marks | None = None


class Peer(Record, frozen=True):
    """One of several curves on equal terms. Its label is written on the chart at `label_at`."""

    label: str
    curve: Drawable
    derivatives: tuple[Program, ...] = ()
    label_at: float | None = None
    # It starts out running along an earlier curve, which would hide it.
    is_covered: bool = False


class Annotation(Record, frozen=True):
    """A line at `at`, or an upright band from `at` to `to`. The legend toggles a `group`.

    One that `marks` a feature of the curve goes when a slider takes the feature away.
    """

    kind: AnnotationKind
    label: str
    group: str
    at: Drawable
    to: Drawable | None = None
    marks: Marks | None = None


class View(Record, frozen=True):
    """One tab. `values` holds every symbol but `x_var`; the derivatives are taken along it."""

    id: str
    label: str
    rationale: str
    x_var: str
    x_range: Range
    y_range: Range
    values: dict[str, float]
    x_label: str
    y_label: str
    curve: Drawable
    first_derivative: Drawable | None
    second_derivative: Drawable | None
    companions: tuple[Companion, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    x_scale: ScaleKind = "linear"
    y_scale: ScaleKind = "linear"
    # With several curves, all of them: `curve` is the first.
    peers: tuple[Peer, ...] = ()
    has_crossings: bool = False


class Variable(Record, frozen=True):
    """A symbol of the formula. `chosen` says that the caller gave no value, so one was picked."""

    name: str
    latex: str
    gloss: str
    chosen: bool
    gloss_source: Source = "rules"


class Lesson(Record, frozen=True):
    """A checked lesson.

    `values` are the parameter values that the story and the reasons were told at. Unless
    `outcome` is "plotted", `outcome_message` says what happened. A failed analysis can still
    have a view, because drawing needs no analysis.
    """

    title: str
    story: str
    source: Source
    outcome: Outcome
    outcome_message: str
    variable: str
    values: dict[str, float]
    variables: tuple[Variable, ...]
    features: tuple[RankedFeature, ...]
    views: tuple[View, ...]
    construction: Construction
    questions: tuple[Question, ...] = ()
    title_source: Source = "rules"
    story_source: Source = "rules"
    ranking_source: Source = "rules"
    views_source: Source = "rules"
    # Numbers in the prose, as written, that neither the report nor the views' values bear out.
    unsupported_numbers: tuple[str, ...] = ()

    def focus(self) -> tuple[tuple[str, ...], Range | None]:
        """What a quiz should ask about: the features, best first, and the main range."""
        # A quiz has linear axes, on which a range of several decades would hide every feature.
        views = (view for view in self.views if view.x_scale == "linear")
        ranges = (view.x_range for view in views if view.x_var == self.variable)
        return tuple(ranked.feature for ranked in self.features), next(ranges, None)
