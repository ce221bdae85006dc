import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebench_widgets import InputError, parse_evidence_block
from algebench_widgets.graphs import derive_evidence
from algebench_widgets.graphs.evidence import (
    Asymptotes,
    Discontinuity,
    Endpoint,
    Evidence,
    Intercepts,
    Scale,
)
from tests.graphs.sketches import JUMP

BLOCK = """GRAPH_EVIDENCE:
  LEFT_ENDPOINT: x=-5, y=-3, marker=closed
  RIGHT_ENDPOINT: x=5, y=0, marker=closed
  ASYMPTOTES: none
  DISCONTINUITIES: x=-1, kind=jump
  INTERCEPTS: x=-2; x=5; y=3
  KEY_POINTS: none
  SCALE: x_tick=1, y_tick=1
  CONFIDENCE: 1"""


def without(field):
    return "\n".join(line for line in BLOCK.splitlines() if f" {field}:" not in line)


def test_the_block_of_a_graph():
    assert derive_evidence(JUMP).to_block() == BLOCK


def test_anything_else_is_invalid():
    assert Evidence(False).to_block() == "INVALID_GRAPH"
    assert parse_evidence_block(" INVALID_GRAPH\n") == Evidence(False)


numbers = st.floats(allow_nan=False, allow_infinity=False) | st.sampled_from(
    [math.pi, 1.57079632679, -4.71238898038]
)
unclear_or_number = st.none() | numbers
steps = st.none() | st.floats(min_value=1e-300, max_value=1e300)
markers = st.sampled_from(["open", "closed", "arrow", "edge", "plain", None])
ends = st.builds(Endpoint, unclear_or_number, unclear_or_number, markers)
breaks = st.builds(Discontinuity, unclear_or_number, st.sampled_from(["hole", "jump", None]))


def lists(items):
    return st.none() | st.lists(items, max_size=3).map(tuple)


evidences = st.builds(
    lambda *fields, confidence: Evidence(True, *fields, confidence=confidence),
    st.builds(Scale, steps, steps),
    ends,
    ends,
    st.builds(Asymptotes, lists(numbers), lists(numbers)),
    lists(breaks),
    st.builds(Intercepts, lists(numbers), lists(numbers)),
    lists(st.tuples(numbers, numbers)),
    confidence=st.floats(0, 1),
)


@given(evidences)
def test_every_block_reads_back_as_it_was_written(evidence):
    assert parse_evidence_block(evidence.to_block()) == evidence


@given(st.integers(0, len(BLOCK)), st.integers(0, 6), st.text(";,=:()\n-/.e0xπ ", max_size=4))
def test_a_damaged_block_is_refused_or_still_well_formed(start, length, noise):
    try:
        evidence = parse_evidence_block(BLOCK[:start] + noise + BLOCK[start + length :])
    except InputError:
        return
    assert parse_evidence_block(evidence.to_block()) == evidence


@pytest.mark.parametrize(
    "field",
    ["LEFT_ENDPOINT", "RIGHT_ENDPOINT", "ASYMPTOTES", "DISCONTINUITIES", "SCALE", "CONFIDENCE"],
)
def test_each_mandatory_field_is_required(field):
    with pytest.raises(InputError, match=f"lacks {field}"):
        parse_evidence_block(without(field))


def test_an_optional_field_left_out_is_unclear_rather_than_none():
    assert parse_evidence_block(without("KEY_POINTS")).key_points is None
    assert parse_evidence_block(without("INTERCEPTS")).intercepts == Intercepts(None, None)


def test_unknown_fields_fences_and_windows_line_ends_are_ignored():
    text = f"```text\n{BLOCK}\nNOTES: a: b\n```".replace("\n", "\r\n")
    assert parse_evidence_block(text) == parse_evidence_block(BLOCK)


def test_fractions_and_pi():
    scale = parse_evidence_block(
        BLOCK.replace("x_tick=1, y_tick=1", "x_tick=π/2, y_tick=1/4")
    ).scale
    assert (scale.x_tick, scale.y_tick) == pytest.approx((math.pi / 2, 0.25))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must start with"),
        (None, "NoneType"),
        ("Sure! " + BLOCK, "must start with"),
        (BLOCK + "\nSo the domain is [-5, 5].", "Expected FIELD"),
        (BLOCK + "\n" + BLOCK, "Expected FIELD"),
        (BLOCK + "\nSCALE: unclear", "twice"),
        (BLOCK.replace("x=-5", "x=nan"), "LEFT_ENDPOINT: 'nan'"),
        (BLOCK.replace("x=-5", "x=1e999"), "LEFT_ENDPOINT"),
        (BLOCK.replace("x=-5", "x=1/0"), "LEFT_ENDPOINT"),
        (BLOCK.replace("x=-5, ", ""), "LEFT_ENDPOINT: expected"),
        (BLOCK.replace("closed", "filled"), "'filled' is not one of"),
        (BLOCK.replace("x_tick=1", "x_tick=0"), "positive"),
        (BLOCK.replace("CONFIDENCE: 1", "CONFIDENCE: 95"), "between 0 and 1"),
        (BLOCK.replace("ASYMPTOTES: none", "ASYMPTOTES:"), "ASYMPTOTES"),
        ("x" * 200_000, "longer than"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_malformed_block_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_evidence_block(text)
