"""The saved file of a GraphEvidence: its picture, measurements, corrections and answers."""

from pathlib import Path

from algebench_widgets.errors import SavedFileError
from algebench_widgets.files import PathLike, SavedFormat
from algebench_widgets.graphs.answers.answer import Answer
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.reading import Reading
from algebench_widgets.graphs.study import Action, Study
from algebench_widgets.graphs.witness.testimony import Testimony
from algebench_widgets.records import Record
from algebench_widgets.widgets.graph.state import GraphState, Mode
from algebench_widgets.widgets.graph.view import view_of


class SavedGraph(Record, frozen=True):
    picture: Picture | None
    reading: Reading | None
    corrections: tuple[Action, ...] = ()
    testimony: Testimony | None = None
    answers: tuple[Answer, ...] = ()
    mode: Mode = "auto"
    is_pinned: bool = False
    reference_text: str = ""

    @property
    def study(self) -> Study | None:
        if self.picture is None or self.reading is None:
            return None
        return Study(self.picture, self.reading, self.corrections, self.testimony)


_FORMAT = SavedFormat("algebench-graph", 1, SavedGraph)


def save_graph(path: PathLike, state: GraphState) -> Path:
    study = state.study
    saved = SavedGraph(
        picture=study.picture if study else None,
        reading=study.reading if study else None,
        corrections=study.actions if study else (),
        testimony=study.testimony if study else None,
        answers=state.answers,
        mode=state.mode,
        is_pinned=state.is_pinned,
        reference_text=state.reference_text,
    )
    return _FORMAT.save(path, saved)


def load_graph(path: PathLike) -> SavedGraph:
    saved = _FORMAT.load(path)
    try:  # values of the right types may still make no sense together
        if study := saved.study:
            study.picture.image()
            view_of(study)
    except (ValueError, ArithmeticError, LookupError) as error:
        raise SavedFileError(f"{path} is damaged: {error}") from error
    return saved
