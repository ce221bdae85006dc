"""What the page is sent so that it can open and run any tool with no kernel."""

from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools.catalogue import TOOLS
from algebench_widgets.lesson.tools.settings import AnySetting, Settings
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.lesson.tools.tool import Sketch, Tool
from algebench_widgets.records import Record


class ToolContent(Record, frozen=True):
    name: str
    title: str
    summary: str
    settings: tuple[AnySetting, ...]
    example: Settings
    sketch: Sketch
    window: tuple[Range, Range] | None

    @classmethod
    def of(cls, tool: Tool, target: Target) -> "ToolContent":
        settings = tuple(each.lettered(target) for each in tool.settings)
        example = dict(tool.example(target))
        sketch, window = tool.sketch(target), tool.ranges(target, example)
        return cls(tool.name, tool.title, tool.summary, settings, example, sketch, window)


def toolbox_of(target: Target) -> list[ToolContent]:
    return [ToolContent.of(tool, target) for tool in TOOLS.values()]
