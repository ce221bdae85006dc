"""Saving a GraphEvidence, and opening it again."""

from pathlib import Path

from algebench_widgets.errors import SavedFileError
from algebench_widgets.files import PathLike
from algebench_widgets.saved.graph import GRAPH_FORMAT, SavedGraph
from algebench_widgets.widgets.graph.state import GraphState
from algebench_widgets.widgets.graph.view import view_of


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
    return GRAPH_FORMAT.save(path, saved)


def load_graph(path: PathLike) -> SavedGraph:
    saved = GRAPH_FORMAT.load(path)
    try:  # values of the right types may still make no sense together
        if study := saved.study:
            study.picture.image()
            view_of(study)
    except (ValueError, ArithmeticError, LookupError) as error:
        raise SavedFileError(f"{path} is damaged: {error}") from error
    return saved
