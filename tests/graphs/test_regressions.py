"""Pictures that were once misread. They are kept as files, so the generator is free to change."""

import json
from pathlib import Path

import pytest

from algebench_widgets import extract_evidence
from algebench_widgets.graphs import read_picture
from algebench_widgets.graphs.answers import answer
from algebench_widgets.graphs.confidence import CONFIDENT
from algebench_widgets.graphs.corrections import Corrected
from tests.graphs.generator import faults

FOLDER = Path(__file__).with_name("pictures")
CASES = list(map(json.loads, (FOLDER / "truth.jsonl").read_text("utf-8").splitlines()))


def expecting(outcome):
    cases = [pytest.param(c, id=c["image"]) for c in CASES if c["expect"] == outcome]
    assert cases
    return pytest.mark.parametrize("case", cases)


def read(case):
    evidence = extract_evidence(FOLDER / case["image"])
    return evidence, faults(case["truth"], evidence.to_dict())


@expecting("right")
def test_awkward_pictures_are_read_with_confidence(case):
    evidence, misses = read(case)
    assert misses == {}
    assert evidence.confidence >= CONFIDENT


@expecting("right or doubted")
def test_misleading_pictures_are_read_rightly_or_doubted(case):
    evidence, misses = read(case)
    assert misses == {} or evidence.confidence < CONFIDENT


@expecting("nothing false")
def test_decoys_lead_to_nothing_false(case):
    evidence, misses = read(case)
    assert "wrong" not in misses.values()
    assert evidence.curve_count == 1


def test_a_label_of_the_other_axis_does_not_set_the_step():
    # The x axis's "−5" stands just where y = −5 would be labelled.
    scale = extract_evidence(next(FOLDER.glob("label-of-the-other-axis.*"))).scale
    assert (scale.x_tick, scale.y_tick) == (5, 10)


@pytest.mark.parametrize(
    ("name", "question", "finals"),
    [
        ("wave-cut-in-two-by-a-hole", "range", ["[-1, 1]"]),
        ("wave-that-passes-the-height-of-its-hole", "range", ["[-20, 0]"]),
        ("barb-that-is-no-turn", "domain", ["(4, ∞)"]),
        ("dot-level-with-a-corner", "range", ["(-∞, 0]"]),
        ("bend-towards-an-undrawn-level", "range", ["(-∞, 1.5)", "unclear"]),
        ("bend-towards-an-undrawn-pole", "domain", ["(0, ∞)", "unclear"]),
    ],
)
def test_awkward_answers(name, question, finals):
    state = Corrected.of(read_picture(next(FOLDER.glob(f"{name}.*"))))
    assert answer(state, question).final in finals
