"""The saved file of a GraphEvidence: its picture, measurements, corrections and answers."""

from typing import Literal

from algebench_widgets.files import SavedFormat
from algebench_widgets.graphs.answers.answer import Answer
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.reading import Reading
from algebench_widgets.graphs.study import Action, Study
from algebench_widgets.graphs.witness.testimony import Testimony
from algebench_widgets.records import Record


class SavedGraph(Record, frozen=True):
    picture: Picture | None
    reading: Reading | None
    corrections: tuple[Action, ...] = ()
    testimony: Testimony | None = None
    answers: tuple[Answer, ...] = ()
    mode: Literal["auto", "on", "off"] = "auto"
    is_pinned: bool = False
    reference_text: str = ""

    @property
    def study(self) -> Study | None:
        if self.picture is None or self.reading is None:
            return None
        return Study(self.picture, self.reading, self.corrections, self.testimony)


GRAPH_FORMAT = SavedFormat("algebench-graph", SavedGraph)
