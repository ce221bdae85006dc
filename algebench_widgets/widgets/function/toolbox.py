"""What the page is sent so that it can open and run any tool with no kernel."""

from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools.catalogue import TOOLS
from algebench_widgets.lesson.tools.settings import AnySetting, Settings
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.lesson.tools.tool import Sketch, Tool
from algebench_widgets.notation.units import Measure
from algebench_widgets.records import Record


class ToolContent(Record, frozen=True):
    name: str
    title: str
    summary: str
    settings: tuple[AnySetting, ...]
    example: Settings
    sketch: Sketch
    window: tuple[Range, Range] | None
    # By the setting's name, for those that have one.
    units: dict[str, Measure]

    @classmethod
    def of(cls, tool: Tool, target: Target) -> "ToolContent":
        settings = tuple(each.lettered(target) for each in tool.settings)
        example = dict(tool.example(target))
        sketch, window = tool.sketch(target), tool.ranges(target, example)
        units = {s.name: Measure.of(unit) for s in settings if (unit := s.unit(target))}
        return cls(tool.name, tool.title, tool.summary, settings, example, sketch, window, units)


def toolbox_of(target: Target) -> list[ToolContent]:
    return [ToolContent.of(tool, target) for tool in TOOLS.values()]
