"""The steps behind the features panel's How? buttons. The page names each by a key."""

import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.methods import steps_to_row
from algebench_widgets.methods.workings import Workings
from algebench_widgets.widgets.function.payload import PanelContent
from algebench_widgets.wording.worked import WorkedSolution

DERIVATIVE = "derivative"
# An export spends no longer than this on steps. A row that is left has no button there.
EXPORT_SECONDS = 20.0


def how(panel: PanelContent, feature: str, index: int) -> WorkedSolution:
    """For a row of a section, or for the derivative of that order."""
    if feature == DERIVATIVE and index in (1, 2):
        return Workings(panel.report).solution_of_derivative(index)
    for section in panel.sections:
        if section.feature == feature and index in range(len(section.rows)):
            return steps_to_row(panel.report, section, index)
    raise InputError("That finding is no longer on the page.")


def with_every_how(panels: Sequence[PanelContent]) -> list[PanelContent]:
    """For an export, which has no kernel to ask."""
    deadline = time.monotonic() + EXPORT_SECONDS
    return [_filled(panel, deadline) for panel in panels]


def _filled(panel: PanelContent, deadline: float) -> PanelContent:
    if panel.members:
        members = (replace(m, findings=_filled(m.findings, deadline)) for m in panel.members)
        return replace(panel, members=tuple(members))
    rows = [(each.feature, n) for each in panel.sections for n in range(len(each.rows))]
    found = {}
    for feature, index in [(DERIVATIVE, 1), (DERIVATIVE, 2), *rows]:
        if time.monotonic() < deadline:
            with suppress(InputError):  # too large to write out
                found[f"{feature} {index}"] = how(panel, feature, index)
    return replace(panel, how=found)
