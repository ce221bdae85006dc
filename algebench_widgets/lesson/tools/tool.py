"""What a tool declares. docs/developing.md shows how to add one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.figure.layers import AnyLayer
from algebench_widgets.formula import Program
from algebench_widgets.formula.problems import Problem
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools.quantities import AnyQuantity
from algebench_widgets.lesson.tools.readouts import Readout, ReadoutTable, Remark
from algebench_widgets.lesson.tools.settings import AnySetting, SettingValue
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.records import Record
from algebench_widgets.wording.tools.common import Common
from algebench_widgets.wording.unknowns import why_unknown
from algebench_widgets.wording.worked import WordedStep


class Sketch(Record, frozen=True):
    """All that the page needs to run a tool with no kernel, at any settings and values.

    Its programs read the sliders, the settings and the `quantities`, which are worked out in
    order. Of the `remarks`, the first that holds is shown.
    """

    layers: tuple[AnyLayer, ...]
    quantities: tuple[AnyQuantity, ...] = ()
    readouts: tuple[Readout, ...] = ()
    table: ReadoutTable | None = None
    remarks: tuple[Remark, ...] = ()
    # A unit is as long on both axes while the tool is open.
    equal: bool = False
    # What is drawn, for one who cannot see it.
    description: str = ""
    # Points that the chart is fitted to when an Axis is set, as INDEX runs from 0 to 1.
    sights: tuple[tuple[Program, Program], ...] = ()


class Table(Record, frozen=True):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Condition(Record, frozen=True):
    """A hypothesis, or a part of a definition, that is ticked or crossed."""

    text: str
    holds: bool


class Card(Record, frozen=True):
    """A tool's exact result. All but `problem` is text with $...$ maths."""

    sentence: str
    lines: tuple[str, ...] = ()
    table: Table | None = None
    # One click away: the problem's worked steps, and after them those of the tool's own method.
    problem: Problem | None = None
    method: tuple[WordedStep, ...] = ()
    # Listed after the sentence.
    conditions: tuple[Condition, ...] = ()
    # Before them, in words alone: how the problem is arrived at.
    setup: tuple[WordedStep, ...] = ()


Exact = Number | float | None


@dataclass(frozen=True)
class Outcome:
    """What the kernel finds at some settings and values.

    `results` become `fa.results`: None for what does not exist, left out for what is unknown.
    `quantities` replace the page's own of the same names, and draw the still picture.
    """

    card: Card
    results: Mapping[str, object] = field(default_factory=dict)
    quantities: Mapping[str, Exact | tuple[Exact, ...]] = field(default_factory=dict)

    @classmethod
    def unknown(cls, why: Unknown) -> "Outcome":
        return cls(Card(Common.UNKNOWN.value.format(why=why_unknown(why))))


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    # A few words for the menu, in which tools come by `order`.
    summary: str
    order: int
    settings: tuple[AnySetting, ...]
    # A value for every setting, that shows the idea well. It reads the report and asks no query.
    example: Callable[[Target], Mapping[str, SettingValue]]
    sketch: Callable[[Target], Sketch]
    # Called with the target and each setting by keyword, as `Setting.resolved` gives it.
    solve: Callable[..., Outcome]
    # The ranges that the chart takes as the tool opens, where the lesson's own would not do.
    window: Callable[[Target, Mapping[str, SettingValue]], tuple[Range, Range]] | None = None

    def ranges(
        self, target: Target, settings: Mapping[str, SettingValue]
    ) -> tuple[Range, Range] | None:
        """Its `window`, which gives way to a teacher's own."""
        return self.window(target, settings) if self.window and not target.report.window else None
