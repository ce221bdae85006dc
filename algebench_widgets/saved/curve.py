"""The saved file of a plane curve. It holds what was typed and arranged, and is analysed again."""

from dataclasses import replace
from pathlib import Path

from algebench_widgets.errors import InputError, SavedFileError
from algebench_widgets.files import PathLike, SavedFormat
from algebench_widgets.lesson.arrangement import Arrangement
from algebench_widgets.lesson.plane.state import CurveRequest, CurveState
from algebench_widgets.quiz import QuizState
from algebench_widgets.records import Record
from algebench_widgets.saved.lesson import check_quiz


class SavedCurve(Record, frozen=True):
    request: CurveRequest
    # The sliders and the marks.
    named: dict[str, float]
    arranged: Arrangement = Arrangement()
    quiz: QuizState = QuizState()


CURVE_FORMAT = SavedFormat("algebench-curve", SavedCurve)


def save_curve(path: PathLike, state: CurveState) -> Path:
    return CURVE_FORMAT.save(
        path, SavedCurve(state.request, state.named, state.arranged, state.quiz)
    )


def load_curve(path: PathLike) -> CurveState:
    """Raises SavedFileError if the file is missing, damaged or from a newer release."""
    saved = CURVE_FORMAT.load(path)
    asked = saved.request
    try:
        check_quiz(saved.quiz)
        request = CurveRequest.of(
            asked.source, asked.values, asked.window, asked.title, asked.timeout
        )
        state = CurveState.of(request, saved.quiz).with_named(saved.named)
        return replace(state, arranged=saved.arranged).refreshed()
    except InputError as error:
        raise SavedFileError(f"{path} is damaged: {error}") from error
