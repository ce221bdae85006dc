import math

import pytest

from algebench_widgets.graphs.measure.numerals import parse_numeral


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("−12", 12),
        ("2.5", 2.5),
        (".5", 0.5),
        ("0,25", 0.25),
        ("05", 0.5),
        ("1O", 10),
        ("4-", 4),
        ("$12,000", 12_000),
        ("1,000,000", 1e6),
        ("0,125", 0.125),
        ("20k", 20_000),
        ("1e-3", 0.001),
        ("40%", 40),
        ("3/4", 0.75),
        ("π", math.pi),
        ("-3π/2", 1.5 * math.pi),
        ("2TT", 2 * math.pi),
    ],
)
def test_a_label_gives_its_size(text, size):
    assert parse_numeral(text).size == pytest.approx(size)


@pytest.mark.parametrize("text", ["", "-", "x", "k", "Mon", "1/0", "1.2.3", "f(2)"])
def test_other_text_is_no_number(text):
    assert parse_numeral(text) is None
