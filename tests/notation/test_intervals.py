import random
from itertools import pairwise

import pytest

from algebench_widgets import InputError
from algebench_widgets.notation.decimals import decimal
from algebench_widgets.notation.intervals import (
    Interval,
    complement,
    intersection,
    read_set,
    set_ascii,
    set_latex,
    set_text,
    union,
)

PLACES = [step / 2 for step in range(-2, 12)]


def random_set(rng):
    def one():
        lo, hi = (rng.choice([None, 0.0, 1.0, 2.0, 3.0, 4.0]) for _ in range(2))
        return Interval(lo, hi, *(end is not None and rng.random() < 0.5 for end in (lo, hi)))

    return [one() for _ in range(rng.randrange(4))]


def members(intervals):
    return {x for x in PLACES if any(x in part for part in intervals)}


def test_the_algebra_agrees_with_membership():
    rng = random.Random(1)
    for _ in range(500):
        a, b = random_set(rng), random_set(rng)
        merged = union(a + b)
        assert members(merged) == members(a) | members(b)
        assert members(complement(a)) == set(PLACES) - members(a)
        assert members(intersection(a, b)) == members(a) & members(b)
        assert all(x.high < y.low or x.high not in members(merged) for x, y in pairwise(merged))
        assert not merged or read_set(set_ascii(merged, repr), float) == merged


def test_a_set_is_written():
    found = read_set(r"[5, 5] U \left(-\infty, 2\right) or [6, 6]", float)
    assert set_text(found, decimal) == "(-∞, 2) ∪ {5, 6}"
    assert set_latex(found[:2], decimal) == r"\left(-\infty,\ 2\right) \cup \left\{5\right\}"


@pytest.mark.parametrize("text", ["x > 2", "(inf, 2)", "(1, 2, 3)"])
def test_other_text_is_refused(text):
    with pytest.raises(InputError):
        read_set(text, float)
