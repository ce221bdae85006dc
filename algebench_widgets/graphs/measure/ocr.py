"""Read a word with the recognition model that ships in `rapidocr`, run directly."""

from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from algebench_widgets.errors import MissingExtraError
from algebench_widgets.graphs.measure.arrays import Plane
from algebench_widgets.graphs.measure.network import open_model

_INPUT_HEIGHT = 48
_TEXT_HEIGHT = 32


def recognise(ink: Plane) -> str:
    """The text in a tight crop of ink."""
    session, alphabet = _model()
    width = max(4, round(ink.shape[1] * _TEXT_HEIGHT / ink.shape[0]))
    text = cv2.resize(ink, (width, _TEXT_HEIGHT), interpolation=cv2.INTER_CUBIC)
    margin = (_INPUT_HEIGHT - _TEXT_HEIGHT) // 2
    page = np.pad(text / max(text.max(), 1), ((margin, margin), (margin, margin + -width % 8)))
    batch = np.broadcast_to(1 - 2 * page, (1, 3, *page.shape)).astype(np.float32)
    [scores] = session.run(None, {session.get_inputs()[0].name: batch})[0]
    return "".join(alphabet[index] for index, _ in groupby(scores.argmax(axis=1)))


@cache
def _model() -> tuple[onnxruntime.InferenceSession, list[str]]:
    # Found without importing rapidocr, which is slow and would fetch any model that it lacks.
    package = find_spec("rapidocr")
    folders = package.submodule_search_locations or [] if package else []
    models = sorted(path for folder in folders for path in Path(folder).glob("models/*_rec_*.onnx"))
    if not models:
        raise MissingExtraError.needed_for("Reading tick labels", "graphs")
    session = open_model(models[-1])
    characters = session.get_modelmeta().custom_metadata_map["character"].splitlines()
    return session, ["", *characters, " "]  # the first class is the blank between characters
